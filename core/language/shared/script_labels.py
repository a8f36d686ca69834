"""The names that head the lines of a script, and who they are."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from ...base.book import Range
from ..doc import Doc, Figure, Mention, Quotation

FEWEST_LINES = 2  # of one label, for it to show a script
FEWEST_VOICES = 2
BEFORE_A_LABEL = "\n\t 　【〈"


def in_script(text: str, lines: Sequence[Quotation]) -> list[Quotation]:
    """Of lines that look labelled, those of a script: its labels recur and answer each other, as a form's do not."""
    labels = [text[slice(*line.label)] if line.label else "" for line in lines]
    counts = Counter(labels)
    beside: list[set[str]] = [set() for _ in lines]
    for at in range(1, len(lines)):
        label = lines[at].label
        if label and not text[lines[at - 1].end : label[0]].strip(BEFORE_A_LABEL) and labels[at] != labels[at - 1]:
            beside[at].add(labels[at - 1])
            beside[at - 1].add(labels[at])
    voices = {label for label, others in zip(labels, beside, strict=True) if others and counts[label] >= FEWEST_LINES}
    if len(voices) < FEWEST_VOICES:
        return []
    return [line for line, label, others in zip(lines, labels, beside, strict=True) if voices & {label, *others}]


def cast_labels(doc: Doc[Any], new_mention: Callable[[Range], Mention], is_one_person: Callable[[str], bool]) -> None:
    """Gives each labelled speech its speaker. Whoever has a line is a character, with or without other signs."""
    labelled = [(quotation, quotation.label) for quotation in doc.quotations if quotation.label]
    if not labelled:
        return
    people = {mention.form.casefold(): mention.person for mention in doc.mentions if mention.person}
    starts = [mention.start for mention in doc.mentions]
    replaced = set()
    added = []
    for quotation, (start, end) in labelled:
        label = doc.text[start:end].casefold()
        if not is_one_person(label):
            quotation.speaker = Figure("stranger")
            continue
        replaced.update(doc.mentions[bisect_left(starts, start) : bisect_left(starts, end)])
        mention = new_mention((start, end))
        mention.figure = people.setdefault(label, Figure())
        quotation.speaker = mention.figure
        added.append(mention)
    labels = {mention.form.casefold() for mention in added}
    for mention in doc.mentions:
        if not mention.person and mention.form.casefold() in labels:
            mention.figure = people[mention.form.casefold()]
    kept = [mention for mention in doc.mentions if mention not in replaced]
    doc.mentions = sorted(kept + added, key=lambda mention: mention.start)
