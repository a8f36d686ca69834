"""The searches that are made of other stages."""
