"""From what was retrieved to an answer whose evidence has been checked."""
