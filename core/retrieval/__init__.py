"""Choosing the book, and finding its passages and triples."""
