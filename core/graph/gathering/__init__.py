"""Where facts come from: the rules, a model and the reader."""
