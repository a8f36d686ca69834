"""Text that must stay text in Markdown and in file names."""

import re


def escape_markdown(text: str) -> str:
    """Most ASCII signs mean something to one dialect or another."""
    return re.sub(r"([!#$&()*+:<=>@\[-`{-~-]|(?<=\d)\.)", r"\\\1", text)


def safe_file_name(text: str) -> str:
    name = re.sub(r"[^\w]+", "-", text).strip("-")[:60]
    return name if name and not re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", name) else "yomitoki"
