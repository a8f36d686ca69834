"""The answers that a model writes, and their checks."""
