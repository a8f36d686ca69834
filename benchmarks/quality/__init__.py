"""The quality figures, from a folder of books and gold files. docs/benchmarks.md defines each."""
