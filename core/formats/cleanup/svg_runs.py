"""SVG places runs of text, and knows no paragraphs. A run may be a line, a word or one letter."""

import re

from ..chapters.unmarked_headings import is_heading

SENTENCE_END = re.compile(r"[.!?。！？」』][”’\"']?$|[”\"]$")
POSITIONS = frozenset(("x", "y", "dy"))
LONGEST_TITLE = 30  # characters. A longer line with no stop was broken to fit.


def is_run(tag: str, attributes: dict[str, str]) -> bool:
    name = tag.removeprefix("svg:")
    return name == "text" or (name == "tspan" and not POSITIONS.isdisjoint(attributes))


def starts_paragraph(before: str, run: str) -> bool:
    if run[:1].islower():
        return False
    is_title = len(before) <= LONGEST_TITLE and " " in run and before.istitle() and run[:1].isupper()
    return is_title or is_heading(before) or bool(SENTENCE_END.search(before[-2:]))
