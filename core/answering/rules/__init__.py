"""The answers that need no model, a file for each kind of question."""
