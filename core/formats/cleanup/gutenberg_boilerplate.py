"""Project Gutenberg's header and licence, in whichever format they come."""

import re
from itertools import pairwise

from ..chapters.unmarked_headings import is_heading
from ..document import Document, Line

START = re.compile(r"\s*\*{3} ?START OF (?:THE|THIS) PROJECT GUTENBERG|.*\*END\*? ?THE SMALL PRINT", re.I)
END = re.compile(r"\s*(?:\*{3} ?)?END OF (?:THE |THIS )?PROJECT GUTENBERG", re.I)
PRODUCER = re.compile(
    r"\s*(?:Produced by|Transcribed (?:from|by)|Scanned (?:and \w+ )?by|E-?(?:text|book) (?:prepared|produced) by"
    r"|This (?:e-?(?:book|text)|file) was (?:produced|prepared|transcribed)|Note: Project Gutenberg also has)",
    re.I,
)
MORE_CREDIT = re.compile(r"Proofread|pgdp|Internet Archive|made available|https?://|gutenberg\.(?:org|net)", re.I)
START_WITHIN = 600  # lines
WRAPPED = range(45, 81)  # the lengths of a line that was broken to fit
LONGEST_CREDIT = 600  # characters
MOST_CREDIT_LINES = 8
FIELD = re.compile(r"\b(Title|Author|Translator): *(.+?)(?= +[A-Z][a-z]+(?: [A-Za-z]+){0,2}: |$)", re.M)


def strip_boilerplate(document: Document) -> None:
    lines = document.lines
    start = next((at for at, line in enumerate(lines[:START_WITHIN]) if START.match(line.text)), None)
    if start is not None:
        header = "\n".join(line.text.strip() for line in lines[:start])
        for name, value in FIELD.findall(header):
            setattr(document, name.lower(), value.strip())
        following = lines[start + 1].text if start + 1 < len(lines) else ""
        if not lines[start].text.rstrip().endswith("*") and "***" in following:
            start += 1  # the marker was wrapped
        document.leave_out("front matter", lines[: start + 1])
        lines = lines[start + 1 :]
        document.credits = "Project Gutenberg"
        while credit := _credit(lines):
            document.credits += "\n" + " ".join(" ".join(line.text for line in credit).split())
            document.leave_out("front matter", credit)
            lines = lines[len(credit) :]
    dropped: list[Line] = []
    document.lines = []
    inside = True
    for line in lines:  # several volumes may follow one another
        is_marker = START.match(line.text) or END.match(line.text)
        if is_marker:
            inside = not END.match(line.text) and (inside or line.text.lstrip().startswith("***"))
        if inside and not is_marker:
            document.lines.append(line)
        else:
            dropped.append(line)
    document.leave_out("front matter", dropped)


def _credit(lines: list[Line]) -> list[Line]:
    """The producers' paragraph at the top, which is several lines where the text was not joined."""
    end = next((at for at, line in enumerate(lines) if line.text.strip()), len(lines))
    if end == len(lines) or not PRODUCER.match(lines[end].text) or len(lines[end].text) > LONGEST_CREDIT:
        return []
    for previous, line in pairwise(lines[end : end + MOST_CREDIT_LINES]):
        is_full = len(previous.text) in WRAPPED or previous.text.endswith((",", " and", " by", " the"))
        is_wrapped = is_full and len(line.text) <= WRAPPED[-1] and not line.heading
        goes_on = is_wrapped and not previous.text.endswith((".", ")")) and not is_heading(line.text.strip())
        if not line.text.strip() or not (goes_on or MORE_CREDIT.search(line.text[:LONGEST_CREDIT])):
            break
        end += 1
    return lines[: end + 1]
