"""Making a set of questions for a book, as far as it has been read."""
