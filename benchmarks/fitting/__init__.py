"""Scripts that fit the weights of the rules to labelled books."""
