"""Chapters from marked headings. Heading marks also dress title pages, and part a chapter's number from its title."""

import re

from ..document import Line
from ..omissions import letters
from .unmarked_headings import PART, TITLED, is_heading

NO_CHAPTER = re.compile(
    r"\W*(?:(?:table of )?contents|(?:list of )?illustrations|foot-?notes?|the end|end of .*|finis|by\b.*"
    r"|transcriber.?s? notes?|cover|title ?page|copyright|colophon|toc|start|表紙|本?扉|目次|奥付|本文)\W*",
    re.I,
)
YEAR = re.compile(r"\W*\d{4}\W*")
# A number with no title after it.
ONLY_A_NUMBER = re.compile(r"\W*(?:[^\W\d]+\.? (?:the )?)?[\w-]+\W*")
SHORTEST_FRONT_CHAPTER = 600  # letters
FEWEST_NUMBERED = 2
NUMBERED_ONE_IN = 3  # at least, of a numbered book's headings


def tidy_headings(lines: list[Line], title: str) -> None:
    """Only in a book whose chapters are numbered, where a heading with no number is seldom one."""
    runs = _runs(lines)
    numbered = [run for run, _ in runs if any(map(_is_numbered, run))]
    if len(numbered) < FEWEST_NUMBERED or len(numbered) * NUMBERED_ONE_IN < len(runs):
        return
    in_front = True
    for run, length in runs:
        first = next((at for at, line in enumerate(run) if _is_numbered(line)), len(run))
        loose = [line for line in run[:first] if not NO_CHAPTER.fullmatch(line.heading)]
        loose = [line for line in loose if _plain(line.heading) not in _plain(title)]
        is_a_part = bool(loose) and first < len(run) and loose[0].level <= run[first].level
        is_only_a_part = is_a_part and len(loose) == first
        lacks_own_text = first < len(run) or length < SHORTEST_FRONT_CHAPTER
        if in_front and lacks_own_text and not is_only_a_part:
            loose = []  # a title page
        for line in run[:first]:
            if not any(line is kept for kept in loose):
                line.heading = ""
        _join(loose)
        _join_titles(run[first:])
        in_front &= first == len(run)


def _runs(lines: list[Line]) -> list[tuple[list[Line], int]]:
    """Headings with no text between them, and the letters that follow."""
    runs: list[list[Line]] = []
    lengths: list[int] = []
    for line in lines:
        if line.heading and (not runs or lengths[-1]):
            runs.append([])
            lengths.append(0)
        if line.heading:
            runs[-1].append(line)
        elif runs:
            lengths[-1] += letters(line.text)
    return list(zip(runs, lengths, strict=True))


def _is_numbered(line: Line) -> bool:
    return bool(is_heading(line.heading) or TITLED.fullmatch(line.heading)) and not YEAR.fullmatch(line.heading)


def _join_titles(run: list[Line]) -> None:
    groups: list[list[Line]] = []
    for at, line in enumerate(run):
        number = groups[-1][0].heading if groups else ""
        # Under a part, a last heading is that of its first chapter.
        opens_a_part = bool(PART.fullmatch(number)) and at == len(run) - 1
        if _is_numbered(line) or opens_a_part or not ONLY_A_NUMBER.fullmatch(number):
            groups.append([])
        groups[-1].append(line)
    for group in groups:
        _join(group)


def _join(group: list[Line]) -> None:
    for line in group[1:]:
        group[0].heading = f"{group[0].heading} {line.heading}"
        line.heading = ""


def _plain(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
