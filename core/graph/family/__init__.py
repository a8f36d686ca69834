"""A family solved as a whole, from the ties that are stated and the clues to the rest."""
