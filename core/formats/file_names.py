"""A file's name, from a path written on any system."""

from pathlib import PureWindowsPath


def file_name(source: str) -> PureWindowsPath:
    """Windows rules split at both kinds of slash."""
    return PureWindowsPath(PureWindowsPath(source).name)


def suffix_of(source: str) -> str:
    return file_name(source).suffix.lower()
