"""From a file's bytes to lines, a file for each format."""
