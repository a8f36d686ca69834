"""What is said or quoted: in quotation marks, after a dash, or after a name in a script."""

import re
from collections.abc import Iterator

from ..doc import Doc, Quotation
from .en_dashed_speech import dashed_speeches
from .en_mentions import NameUse
from .en_scripts import scripted_speeches

# A straight mark is told by its neighbours, so that one lost mark does not turn a paragraph inside out.
DOUBLE_OPENER = re.compile(r'“|"(?!(?<=\S")(?:\s|$)|")')
ANY_OPENER = re.compile(rf"{DOUBLE_OPENER.pattern}|(?<![^\s(\[—–-])[‘']")
DOUBLE_CLOSERS = {"“": re.compile("[”\n]"), '"': re.compile(r'"(?!(?<= ")\w)| (?="\w)|\n')}
DOUBLE_MARK = re.compile('[“”"]')
LATE_CLOSER = re.compile(r"(?<=\S)(?:”|\"(?![^\s,.;)]))")
SINGLE_MARK = re.compile("[‘’'\n]")
# Words that have lost their first letters, or their last. An apostrophe there is no quotation mark.
CLIPPED_START = re.compile(
    r"[‘'](?:t(?:is|was|were|will|would|ain)|em|im|er|e|ere|ow|ave|ad|cause|cos|bout|til+|un|\d\ds?)\b", re.I
)
CLIPPED_END = re.compile(r"(?:s|in|\b(?:o|an|wi|th|t|ol|ha|i|d))$", re.I)
ENDS_AS_SPEECH = re.compile(r"[.,;:!?—…-]_?[”\"’']?$|[^”\"’']$")
DOUBLE_ONLY_RATIO = 5  # lines that open with a double mark, for each that opens with a single one
# In characters.
ENDING_LENGTH = 4
CLIPPED_LENGTH = 4
LONGEST_ACROSS_LINES = 2000
LONGEST_IN_SINGLE_MARKS = 8000  # which bounds the search for a better closing mark


def find_quotations(doc: Doc[NameUse]) -> None:
    text = doc.text
    # Where speech stands in double marks, a single one that opens a word only drops its letters: 'em.
    double = len(re.findall('^[“"]', text, re.M))
    single = len(re.findall("^[‘']", text, re.M))
    opener = DOUBLE_OPENER if double > single * DOUBLE_ONLY_RATIO else ANY_OPENER
    at = 0
    for unmarked in scripted_speeches(text) or dashed_speeches(text, double + single):
        doc.quotations += _in_marks(text, opener, at, unmarked.start)
        doc.quotations.append(unmarked)
        at = unmarked.end
    doc.quotations += _in_marks(text, opener, at, len(text))


def _in_marks(text: str, opener: re.Pattern[str], at: int, limit: int) -> Iterator[Quotation]:
    while found := opener.search(text, at, limit):
        start = found.start()
        opens_a_line = not start or text[start - 1] == "\n"
        if found[0] in DOUBLE_CLOSERS:
            at, is_open = _double_end(text, start, limit)
        elif CLIPPED_START.match(text, start) and not text[start + 1].isupper():
            at = found.end()
            continue
        else:
            at, is_open = _single_end(text, start, min(limit, start + LONGEST_IN_SINGLE_MARKS))
            if is_open and CLIPPED_START.match(text, start):
                at = found.end()
                continue
        ends_as_speech = bool(ENDS_AS_SPEECH.search(text[max(start, at - ENDING_LENGTH) : at]))
        yield Quotation(start, at, opens_a_line or ends_as_speech, is_open=is_open)


def _double_end(text: str, start: int, limit: int) -> tuple[int, bool]:
    """The end, and whether it was left open."""
    found = DOUBLE_CLOSERS[text[start]].search(text, start + 1, limit)
    if not found:
        return limit, True
    if found[0] == " ":
        return found.start(), False
    if found[0] != "\n":
        return found.end(), False
    # Verse, or a speech whose later lines have no mark of their own.
    mark = DOUBLE_MARK.search(text, found.end(), min(limit, start + LONGEST_ACROSS_LINES))
    if mark and LATE_CLOSER.match(text, mark.start()):
        return mark.end(), False
    return found.start(), True


def _single_end(text: str, start: int, limit: int) -> tuple[int, bool]:
    """A mark after punctuation closes. One after a letter does so only if no such mark follows."""
    after_a_word = 0
    after_a_clipped_word = 0
    end = limit
    is_held_up = text[start + 1 : start + 2].islower() and text[max(start - 2, 0) : start - 1].isalpha()
    for mark in SINGLE_MARK.finditer(text, start + 1, limit):
        at = mark.start()
        before = text[at - 1]
        after = text[at + 1 : at + 2]
        if mark[0] == "\n" or ((after_a_word or after_a_clipped_word) and _opens_another(text, at)):
            end = at
            break
        if mark[0] == "‘" or after.isalnum() or at == start + 1 or (before == " " and after.strip()):
            continue
        if not before.isalnum():
            return mark.end(), False
        if CLIPPED_END.search(text, max(at - CLIPPED_LENGTH, start), at):
            after_a_clipped_word = after_a_clipped_word or mark.end()
        elif is_held_up:
            return mark.end(), False
        else:
            after_a_word = after_a_word or mark.end()
    opens_a_line = not start or text[start - 1] == "\n"
    runs_to_line_end = text[end : end + 1] in "\n" and after_a_clipped_word != end
    closed = after_a_word or (0 if opens_a_line and runs_to_line_end else after_a_clipped_word)
    return closed or end, not closed


def _opens_another(text: str, at: int) -> bool:
    if text[at] == "’" or text[at - 1] != " " or CLIPPED_START.match(text, at):
        return False
    return text[at + 1 : at + 2].isupper() or text[at - 2] in ",:"
