"""Questions that need no model: stated ties, tagged speeches and their topics, and sentences with a gap."""

import random
import re
from collections.abc import Iterator, Sequence
from typing import TypeVar

from ...base.book import Range
from ...base.kinship import Kin
from ...base.story_graph import Entity, Relation
from ...books.timeline import lines_of
from ...books.view import View
from ...language import asked_in
from ...language.quote_locating import places_of
from ...language.spelling_folds import fold_query
from ...language.wordings import Wordings
from ...library.access import LibraryAccess
from ..answer_matching import holds, is_edge
from ..question import Question
from .question_drafts import gives_away, in_turn, interleaved, of_the_book

T = TypeVar("T")
BLANK = "____"
SHORTEST = 18  # of a sentence, in Japanese characters
LONGEST = 70
CAST = 60
FEWEST_MENTIONS = 3  # a rarer name is too often not a person's
TALKERS = 12
SPEECHES_TRIED = 60  # of each
COMMON = 10  # occurrences, which is about as many as a search gives
CLOSE = ("spouse", "parent", "child", "sibling")
SMALLEST_NUMBER = 3  # one and two are mostly turns of phrase
EDGES = '「」『』“”"‘’ 　'
SENTENCES_A_TIE = 3
RANGE_REACH = 4  # Japanese characters, within which another number makes a range


def make_by_rule(library: LibraryAccess, view: View, count: int) -> list[Question]:
    wordings = view.language.wordings or asked_in(view.text[:LONGEST])[1]
    makers = (_topics, _relatives, _relatives_topics, _ties, _speakers, _missing_names, _missing_numbers)
    kinds = ((q for q in maker(view, wordings) if _is_fair(q, view)) for maker in makers if view.size)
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
    forms = (form for form in entity.aliases if form not in entity.guessed and _is_a_name(form, view))
    return (entity.name, *forms)


def _is_a_name(form: str, view: View) -> bool:
    return form[0].isupper() or bool(view.language.names(form))


def _words(view: View, place: Range) -> str:
    return " ".join(view.text[slice(*place)].split()).strip(EDGES)


def _stands_alone(words: str, view: View) -> bool:
    """Long enough to search for, and in one place only."""
    scale = view.language.script.scale
    return SHORTEST * scale <= len(words) <= LONGEST * scale and len(places_of(words, view.folded)) == 1


def _stated(view: View) -> list[tuple[Entity, Entity, Kin, Relation]]:
    """Someone, their relative, what that one is to them, and the tie."""
    cast = _cast(view)
    return [
        (owner, other, kin, tie)
        for owner in cast
        for other, kin, tie in view.graph.relatives(owner.id)
        if kin.place in CLOSE and not tie.inferred and tie.origin != "user"
        if other in cast and other.sex_is_stated
    ]


def _sentences(view: View, tie: Relation) -> list[str]:
    return list(dict.fromkeys(_words(view, view.sentence_around(*span)) for span in tie.spans[:SENTENCES_A_TIE]))


def _is_the_only(owner: Entity, kin: Kin, view: View) -> bool:
    """With two sisters, a question would have two answers."""
    return sum(k.place == kin.place and k.sex in (kin.sex, "") for _, k, _ in view.graph.relatives(owner.id)) == 1


def _topics(view: View, wordings: Wordings) -> Iterator[Question]:
    people = _cast(view)[:TALKERS]
    yield from interleaved(_said_once(view, wordings, entity, entity.name, "topic") for entity in people)


def _relatives_topics(view: View, wordings: Wordings) -> Iterator[Question]:
    """The speaker is not named, so the question takes two steps."""
    called = {
        other.id: (other, wordings.suggested.someones.format(name=owner.name, role=wordings.replies.role(kin)))
        for owner, other, kin, _ in reversed(_stated(view))
        if _is_the_only(owner, kin, view)
    }
    yield from interleaved(_said_once(view, wordings, *who, "relative's topic") for who in called.values())


def _said_once(view: View, wordings: Wordings, speaker: Entity, called: str, kind: str) -> Iterator[Question]:
    """About a word that is common in the book, and that they say once. The words alone do not find the place."""
    speeches = lines_of(view, speaker)
    all_said = fold_query(" ".join(speech.text for speech in speeches))
    for speech in _shuffled([speech for speech in speeches if not speech.inferred], view)[:SPEECHES_TRIED]:
        words = _words(view, (speech.start, min(view.sentence_around(speech.start, speech.start + 1)[1], speech.end)))
        topics = (noun for noun in wordings.suggested.topic.findall(words) if all_said.count(fold_query(noun)) == 1)
        topic = next((noun for noun in topics if view.folded.count(fold_query(noun)) >= COMMON), None)
        if topic and _stands_alone(words, view):
            asked = wordings.suggested.says_about.format(name=called, word=topic)
            yield Question(0, asked, answers=(words,), evidence=((words,),), kind=kind, favours="ties")


def _relatives(view: View, wordings: Wordings) -> Iterator[Question]:
    for owner, other, kin, tie in _stated(view):
        names = _names(other, view)
        quotes = tuple(words for words in _sentences(view, tie) if any(holds(words, name) for name in names))
        if quotes and _is_the_only(owner, kin, view):
            asked = wordings.suggested.relative.format(name=owner.name, role=wordings.replies.role(kin))
            yield Question(0, asked, answers=names, evidence=(quotes,), kind="relation", favours="ties")


def _ties(view: View, wordings: Wordings) -> Iterator[Question]:
    """Either side of the tie is a right answer, in any word that the book's language has for it."""
    for owner, other, kin, tie in {found[-1].id: found for found in _stated(view)}.values():
        sides = (kin, kin.inverse()._replace(sex=owner.sex))
        fitting = (w for w, k in wordings.kin.items() for s in sides if k.place == s.place and k.sex in (s.sex, ""))
        answers = tuple(dict.fromkeys([wordings.replies.role(kin), *fitting]))
        quotes = tuple(words for words in _sentences(view, tie) if any(holds(words, word) for word in answers))
        if quotes and not gives_away(owner.name, [other.name], view):
            asked = wordings.suggested.related.format(first=other.name, second=owner.name)
            yield Question(0, asked, answers=answers, evidence=(quotes,), kind="relation", favours="ties")


def _speakers(view: View, wordings: Wordings) -> Iterator[Question]:
    cast = {entity.id: entity for entity in _cast(view)}
    for speech in _shuffled([s for s in view.graph.speeches if not s.inferred and s.speaker in cast], view):
        start, end = view.sentence_around(speech.start, speech.start + 1)
        words = _words(view, (speech.start, min(end, speech.end)))
        names = _names(cast[speech.speaker or ""], view)
        # The evidence must show who speaks, so the tag has to stand in the same sentence.
        sentence = _words(view, (start, end))
        if any(holds(sentence, name) for name in names) and _stands_alone(words, view) and not words[0].islower():
            asked = wordings.suggested.who_says.format(words=words)
            yield Question(0, asked, answers=names, evidence=((sentence,),), kind="speaker", favours="words")


def _missing_names(view: View, wordings: Wordings) -> Iterator[Question]:
    known = [entity for entity in _cast(view) if len(entity.spans) >= FEWEST_MENTIONS]
    people = [_shuffled([(entity, span) for span in entity.spans], view) for entity in known]
    # Each person in turn, or the hero would be the answer to most.
    for at in range(max(map(len, people), default=0)):
        for entity, span in (mentions[at] for mentions in people if at < len(mentions)):
            answers = tuple(dict.fromkeys([view.text[slice(*span)], *_names(entity, view)]))
            if _is_a_name(answers[0], view):
                yield from _with_a_blank(view, span, answers, wordings.suggested.missing_name, "missing name")


def _missing_numbers(view: View, wordings: Wordings) -> Iterator[Question]:
    digits = [(*found.span(), SMALLEST_NUMBER) for found in re.finditer(r"\b\d+(?:[.,]\d+)*\b", view.text)]
    names = [span for entity in view.graph.entities for span in entity.spans]
    reach = int(RANGE_REACH * view.language.script.scale)
    for start, end, value in _shuffled([*view.language.amounts(view.text), *digits], view):
        first, last = view.sentence_around(start, end)
        joined = "-" in view.text[max(start - 1, 0) : start] + view.text[end : end + 1]  # "four-and-twenty"
        whole = not joined and all(is_edge(view.text[first:last], at - first) for at in (start, end))
        in_a_range = len(view.language.amounts(view.text[max(start - reach, 0) : end + reach])) > 1  # "four or five"
        if value >= SMALLEST_NUMBER and whole and not in_a_range and not any(a < end and start < b for a, b in names):
            answers = (view.text[start:end],)
            yield from _with_a_blank(view, (start, end), answers, wordings.suggested.missing_number, "missing number")


def _with_a_blank(view: View, gap: Range, answers: tuple[str, ...], wording: str, kind: str) -> Iterator[Question]:
    start, end = view.sentence_around(*gap)
    sentence = _words(view, (start, end))
    chapter = view.book.chapter_at(start)
    if not (chapter and chapter.start + len(chapter.title) > start) and _stands_alone(sentence, view):
        blanked = " ".join((view.text[start : gap[0]] + BLANK + view.text[gap[1] : end]).split()).strip(EDGES)
        asked = wording.format(sentence=blanked)
        yield Question(0, asked, answers=answers, evidence=((sentence,),), kind=kind, favours="words")
