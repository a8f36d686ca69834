"""Choosing the book that a question is about."""
