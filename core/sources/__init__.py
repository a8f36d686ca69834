"""Books from the web. Nothing here runs unless the user asks for it."""
