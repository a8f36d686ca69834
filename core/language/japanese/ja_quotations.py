"""What stands in 「」 or 『』."""

import re
from bisect import bisect_right

from ..doc import Doc, Quotation
from .ja_mentions import Phrase
from .ja_scripts import label_speeches

OPENER = re.compile("[「『]")
MARK = re.compile("[「『」』\n]")
PARTICLE = re.compile("[はがをにのとでもやだな、。]")
QUOTED_AS_SAID = re.compile("\n|$|[　「『]|(?:と|って|など)(?![いい云言]う[㐀-鿿ァ-ヺのも]|は|の|[「『]|題|書|記)")
NEXT_LINE = re.compile(r"\s*(.)")
# A bracket that is not closed within these was left open.
MOST_LINES = 40
LONGEST_ACROSS_LINES = 2000  # characters


def find_quotations(doc: Doc[Phrase]) -> None:
    text = doc.text
    chapter_ends = [*(chapter.start for chapter in doc.chapters), len(text)]
    at = 0
    while found := OPENER.search(text, at):
        start = found.start()
        at, is_open = _end(text, start, chapter_ends[bisect_right(chapter_ends, start)])
        doc.quotations.append(Quotation(start, at, _is_speech(text, start, at), is_open=is_open))
    label_speeches(doc)


def _end(text: str, start: int, limit: int) -> tuple[int, bool]:
    """The end, and whether it was left open. Old books open each paragraph afresh, and some never close."""
    depth = 0
    line_ends: list[int] = []
    for mark in MARK.finditer(text, start, limit):
        if line_ends and mark.start() - start > LONGEST_ACROSS_LINES:
            break
        if mark[0] == "\n":
            line_ends.append(mark.start())
            following = NEXT_LINE.match(text, mark.end())
            if not following or following[1] == text[start] or len(line_ends) > MOST_LINES:
                break
        else:
            depth += 1 if mark[0] in "「『" else -1
            if not depth:
                return mark.end(), False
    return line_ends[0] if line_ends else limit, True


def _is_speech(text: str, start: int, end: int) -> bool:
    stands_alone = text[start - 1 : start] in "\n　。、" and not PARTICLE.match(text, end)
    return (
        stands_alone or text[end - 2] in "。！？…" or bool(QUOTED_AS_SAID.match(text, end)) or "。" in text[start:end]
    )
