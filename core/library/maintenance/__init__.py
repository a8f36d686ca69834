"""Backups, checks and repairs."""
