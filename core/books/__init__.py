"""Stored books: importing one, keeping what is derived from it current, and opening it at a position."""
