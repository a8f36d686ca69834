"""Finding a book's chapters."""
