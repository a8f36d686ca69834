"""Text that must stay text in Markdown and in file names."""

import re

LONGEST_FILE_NAME = 60


def escape_markdown(text: str) -> str:
    """Most ASCII signs mean something to one dialect or another."""
    return re.sub(r"([!#$&()*+:<=>@\[-`{-~-]|(?<=\d)\.)", r"\\\1", text)


def safe_file_name(text: str) -> str:
    name = re.sub(r"[^\w]+", "-", text).strip("-")[:LONGEST_FILE_NAME]
    return name if name and not re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", name) else "yomitoki"
