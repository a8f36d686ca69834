"""A graph as a picture or a file."""
