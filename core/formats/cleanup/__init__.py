"""Taking out of a file what is not its story, and reading its notation."""
