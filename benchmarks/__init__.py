"""Speed, measured beside a baseline. Run with `make bench`."""
