"""Books that grow: later downloads, appended episodes and joined volumes."""
