"""Fitting the rules' weights on labelled books, and judging them on books left out."""
