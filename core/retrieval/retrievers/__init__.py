"""The stages that score a book's sentences, each in one way."""
