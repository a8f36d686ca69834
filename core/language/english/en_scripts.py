"""Speech in script form: "Ann: Come in." or "ANN. Come in."."""

import re

from ...base.book import Range
from ..doc import Doc, Quotation
from ..shared.script_labels import cast_labels, in_script
from .en_mentions import NameUse

TITLE = r"(?:(?i:mr|mrs|ms|dr|st)\. )?"
CAPITALS = rf"{TITLE}(?!(?:MRS?|MS|DR|ST|[IVXLC]+)\.)[A-ZÀ-Þ][A-ZÀ-Þ'’-]+(?: [A-ZÀ-Þ][A-ZÀ-Þ'’-]+){{0,2}}"
NAME = rf"{TITLE}[A-ZÀ-Þ][\w'’-]*(?: [A-ZÀ-Þ][\w'’-]*){{0,2}}"
DIRECTION = r"(?: ?[(\[][^)\]\n]{1,80}[)\]])?"
LINE = re.compile(
    rf"^(?:(?P<name>{NAME}){DIRECTION}:|(?P<capitals>{CAPITALS}){DIRECTION}\.){DIRECTION} +(?P<said>\S.*)", re.M
)
ENDS_AS_SPEECH = re.compile(r"[.!?…—–\-”\"’')\]]$")
# These head the lines of forms, letters and notes.
HEADINGS = frozenset(
    """act answer author book cc chapter class date day example footnote from item level location name note notes
    page part place ps q a question re scene sent setting source status step subject summary time title to volume
    warning monday tuesday wednesday thursday friday saturday sunday""".split()
)
CROWDS = frozenset("all both everyone everybody chorus crowd voices together".split())
SENTENCES_SHARE = 0.5  # of a script's lines, which end as sentences do


def scripted_speeches(text: str) -> list[Quotation]:
    lines = []
    for line in LINE.finditer(text):
        group = "name" if line["name"] else "capitals"
        if line[group].split()[0].lower() not in HEADINGS:
            lines.append(Quotation(*line.span("said"), label=line.span(group)))
    lines = in_script(text, lines)
    sentences = sum(bool(ENDS_AS_SPEECH.match(text[line.end - 1])) for line in lines)
    return lines if sentences >= len(lines) * SENTENCES_SHARE else []


def find_script_speakers(doc: Doc[NameUse]) -> None:
    def new_mention(label: Range) -> NameUse:
        form = doc.text[slice(*label)]
        return NameUse(label[0], form, subject=True, parts=tuple(form.title().split()))

    cast_labels(doc, new_mention, lambda label: label not in CROWDS)
