"""Work that goes on in the background, whatever becomes of the page or the process that started it."""
