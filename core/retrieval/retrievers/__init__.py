"""The stages that score a book's sentences, a file for each strategy."""
