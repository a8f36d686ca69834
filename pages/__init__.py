"""One thin script for each page. What they share is in `widgets`."""
