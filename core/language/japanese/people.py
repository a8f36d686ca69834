"""Who each phrase is."""

from ..doc import Doc, Figure
from .aliases import group_people
from .candidates import Candidate, candidates_of, is_place, narrator_of, people_among
from .mentions import Phrase


def find_people(doc: Doc[Phrase]) -> None:
    people = people_among(doc.mentions)
    for group, formal in group_people(people, doc.sentence_starts, doc.ruby):
        named = not all(c.is_role or (c.is_animal and not c.is_tagged_name) for c in group)
        _cast(Figure(formal=formal, weight=max(candidate.weight for candidate in group), named=named), group)
    if narrator := narrator_of(doc.mentions, len(doc.text)):
        doc.narrator = Figure()
        _cast(doc.narrator, [narrator])
    taken = {person.core for person in people}
    for candidate in candidates_of(doc.mentions):
        if candidate.core not in taken and is_place(candidate):
            _cast(Figure("place", weight=0.5), [candidate])


def _cast(figure: Figure, candidates: list[Candidate]) -> None:
    for candidate in candidates:
        for phrase in candidate.phrases:
            phrase.figure = figure
