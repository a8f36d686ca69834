"""Speech that opens with a dash. Nothing marks its end, so the tag must be told from the words spoken."""

import re
from collections.abc import Iterator

from ..doc import Quotation
from ..sentences import SPACED
from .en_tags import ADVERB, SAYS

DASH = "(?:[—–―‒]{1,3}|--?)"
LINE = re.compile(r"^(?:[—–―‒]+ ?|-- ?|- )(?=[^\s—–―‒-]).+", re.M)
NAME = r"(?:(?:old|young|little|poor) )?(?:(?:Mr|Mrs|Ms|Dr|St)\. )?[A-ZÀ-Þ][\w'’-]*(?: [A-ZÀ-Þ][\w'’-]*){0,2}"
WHO = rf"(?:s?he|they|I|(?:[Tt]he|his|her|my|their|an?)(?: [\w-]+){{1,2}}?|{NAME})"
MANNER = r"\w+ly|again|then|back|to|at|in|with|from|as|after|over|through|under|without|behind|when|and"
HEARER = rf"(?: (?:him|her|them|me|us|{NAME}))?"
# A tag is followed by a pause or by how it was said. In "Well, he said nothing" the speech goes on.
TAG = re.compile(
    rf"(?:(?<=[,?!…])|(?<=\.\.\.)|(?P<dash> ?{DASH}))(?(dash) ?| )"
    rf"(?P<words>(?:{SAYS}|says) {WHO}|{WHO} (?:{ADVERB} )?(?:{SAYS}|says|told(?= )){HEARER})"
    rf"(?=[.,;:]|$| ?{DASH}| (?:{MANNER})\b)"
)
DASH_AGAIN = re.compile(rf"(?:(?<=[.,:;]) ?{DASH}| {DASH}|[—–―‒])[,.]? ?(?=\w)")
PAUSE = re.compile("[,;:] ")
NARRATES_ON = re.compile(r"(?:and|as|then|who|while|with|without|his|her|not \w+ing|\w+ing|\w+ly|\w+ed)\b")
NARRATES_ANEW = re.compile(
    rf"(?:He|She|(?!I |It |We |You |They |That |This |The |There ){NAME})"
    r" (?:\w+ly )?(?:\w+ed\b|\w+ (?:\w+ )?h(?:is|er)\b)"
)
PERSONAL = re.compile(r"\b(?:you|your|I|me|my|we|us|our)\b|[?!]", re.I)
ASKS = re.compile(r"[—–―‒].*\?$")
FEWEST_LINES = 2


def dashed_speeches(text: str, quoted_lines: int) -> list[Quotation]:
    """None where speech mostly has quotation marks, or no line has a tag or asks: those dashes make a list."""
    lines = list(LINE.finditer(text))
    talks = any(TAG.search(line[0]) or ASKS.match(line[0]) for line in lines)
    if len(lines) < max(FEWEST_LINES, quoted_lines) or not talks:
        return []
    return [speech for line in lines for speech in _speeches(text, *line.span())]


def _speeches(text: str, start: int, end: int) -> Iterator[Quotation]:
    tag = TAG.search(text, start + 2, end)
    yield Quotation(start, tag.start() if tag else end)
    if tag and (again := _resumes(text, tag, end)) < end:
        yield Quotation(again, end)


def _resumes(text: str, tag: re.Match[str], end: int) -> int:
    """Where the speech goes on after its tag, or the end of the line."""
    stop = SPACED.sentence_end.search(text, tag.end(), end)
    sentence_end = stop.end() if stop else end
    dash = DASH_AGAIN.search(text, tag.end(), end)
    if dash and (tag["dash"] or dash.start() <= sentence_end):
        return dash.end()
    if tag["dash"]:
        return end
    is_narrators = "I" in tag["words"].split()
    for pause in PAUSE.finditer(text, tag.end(), sentence_end):
        clause = text[pause.end() : sentence_end].split(",")[0]
        if not NARRATES_ON.match(clause) or (PERSONAL.search(clause) and not is_narrators):
            return pause.end()
    start = min(sentence_end + 1, end)
    while NARRATES_ANEW.match(text, start, end):
        stop = SPACED.sentence_end.search(text, start, end)
        sentence_end = stop.end() if stop else end
        if PERSONAL.search(text, start, sentence_end):
            break
        start = min(sentence_end + 1, end)
    return start
