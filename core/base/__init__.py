"""What every other folder shares: types, errors, settings, limits and escaping."""
