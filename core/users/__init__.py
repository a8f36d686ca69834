"""What belongs to a person: an account, reading positions, preferences and conversations."""
