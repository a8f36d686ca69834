"""From the facts known by a position to the graph at that position."""
