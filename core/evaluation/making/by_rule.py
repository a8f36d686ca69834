"""Questions that need no model: stated ties, tagged speeches, and sentences with a name or a number left out."""

import random
import re
from collections.abc import Iterator, Sequence
from typing import TypeVar

from ...base.types import Entity, Range
from ...books.view import View
from ...language import asked_in
from ...language.locating import places_of
from ...language.wordings import Wordings
from ...library import Library
from ..matching import holds, is_edge
from ..questions import Question
from .drafts import gives_away, in_turn, of_the_book

T = TypeVar("T")
BLANK = "____"
SHORTEST, LONGEST = 18, 70  # of a sentence, in Japanese characters
CAST = 30
SMALLEST_NUMBER = 3  # one and two are mostly turns of phrase
EDGES = '「」『』“”"‘’ 　'


def make_by_rule(library: Library, view: View, count: int) -> list[Question]:
    wordings = view.language.wordings or asked_in(view.text[:LONGEST])[1]
    makers = (_ties, _speakers, _missing_names, _missing_numbers) if view.size else ()
    kinds = ((q for q in maker(view, wordings) if _is_fair(q, view)) for maker in makers)
    return of_the_book(library, view, in_turn(kinds, count))


def _is_fair(question: Question, view: View) -> bool:
    placed = all(places_of(quote, view.folded) for fact in question.evidence for quote in fact)
    return placed and not gives_away(question.question, question.answers, view)


def _shuffled(items: Sequence[T], view: View) -> list[T]:
    """The same each time for one book."""
    return random.Random(view.id).sample(items, len(items))


def _cast(view: View) -> list[Entity]:
    return [entity for entity in view.graph.characters[:CAST] if entity.named and entity.naming == "name"]


def _names(entity: Entity, view: View) -> tuple[str, ...]:
    """Those of their forms that are surely theirs, and are names."""
    forms = (form for form in entity.aliases if form not in entity.guessed and view.language.names(form))
    return (entity.name, *forms)


def _words(view: View, place: Range) -> str:
    return " ".join(view.text[slice(*place)].split()).strip(EDGES)


def _stands_alone(words: str, view: View) -> bool:
    """Long enough to search for, and in one place only."""
    scale = view.language.script.scale
    return SHORTEST * scale <= len(words) <= LONGEST * scale and len(places_of(words, view.folded)) == 1


def _ties(view: View, wordings: Wordings) -> Iterator[Question]:
    cast = _cast(view)
    for owner in cast:
        relatives = [found for found in view.graph.relatives(owner.id) if found[1].is_family]
        for other, kin, tie in relatives:
            # With two sisters, the question would have two answers.
            alone = sum(k.place == kin.place and k.sex in (kin.sex, "") for _, k, _ in relatives) == 1
            role, names = wordings.replies.role(kin), _names(other, view)
            sentences = [_words(view, view.sentence_around(*span)) for span in tie.spans[:3]]
            quotes = tuple(dict.fromkeys(s for s in sentences if any(holds(s, name) for name in names)))
            if alone and quotes and not tie.inferred and other in cast and other.sex_is_stated:
                asked = wordings.suggested.relative.format(name=owner.name, role=role)
                yield Question(0, asked, answers=names, evidence=(quotes,), kind="relation", favours="ties")


def _speakers(view: View, wordings: Wordings) -> Iterator[Question]:
    cast = {entity.id: entity for entity in _cast(view)}
    for speech in _shuffled([s for s in view.graph.speeches if not s.inferred and s.speaker in cast], view):
        start, end = view.sentence_around(speech.start, speech.start + 1)
        words, names = _words(view, (speech.start, min(end, speech.end))), _names(cast[speech.speaker or ""], view)
        # The evidence must show who speaks, so the tag has to stand in the same sentence.
        sentence = _words(view, (start, end))
        if any(holds(sentence, name) for name in names) and _stands_alone(words, view):
            asked = wordings.suggested.who_says.format(words=words)
            yield Question(0, asked, answers=names, evidence=((sentence,),), kind="speaker", favours="words")


def _missing_names(view: View, wordings: Wordings) -> Iterator[Question]:
    people = [_shuffled([(entity, span) for span in entity.spans], view) for entity in _cast(view)]
    # Each person in turn, or the hero would be the answer to most.
    for at in range(max(map(len, people), default=0)):
        for entity, span in (mentions[at] for mentions in people if at < len(mentions)):
            answers = tuple(dict.fromkeys([view.text[slice(*span)], *_names(entity, view)]))
            if view.language.names(answers[0]):
                yield from _with_a_blank(view, span, answers, wordings.suggested.missing_name, "missing name")


def _missing_numbers(view: View, wordings: Wordings) -> Iterator[Question]:
    digits = [(*found.span(), SMALLEST_NUMBER) for found in re.finditer(r"\b\d+(?:[.,]\d+)*\b", view.text)]
    names = [span for entity in view.graph.entities for span in entity.spans]
    for start, end, value in _shuffled([*view.language.amounts(view.text), *digits], view):
        first, last = view.sentence_around(start, end)
        whole = all(is_edge(view.text[first:last], at - first) for at in (start, end))
        if value >= SMALLEST_NUMBER and whole and not any(a < end and start < b for a, b in names):
            answers = (view.text[start:end],)
            yield from _with_a_blank(view, (start, end), answers, wordings.suggested.missing_number, "missing number")


def _with_a_blank(view: View, gap: Range, answers: tuple[str, ...], wording: str, kind: str) -> Iterator[Question]:
    start, end = view.sentence_around(*gap)
    sentence, chapter = _words(view, (start, end)), view.book.chapter_at(start)
    if not (chapter and chapter.start + len(chapter.title) > start) and _stands_alone(sentence, view):
        blanked = " ".join((view.text[start : gap[0]] + BLANK + view.text[gap[1] : end]).split()).strip(EDGES)
        asked = wording.format(sentence=blanked)
        yield Question(0, asked, answers=answers, evidence=((sentence,),), kind=kind, favours="words")
