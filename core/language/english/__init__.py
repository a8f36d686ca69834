"""English: the cast, and how its members are related."""
