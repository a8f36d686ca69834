"""The sentences that say what someone is: their age, trade or home, or what they are to others."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from math import exp, sqrt

from ..base.book import Range, Span
from ..base.story_graph import Entity
from ..language.wordings import Trait
from .timeline import is_narrated, signs_of
from .view import View

# How surely a word in a sentence is about someone whom the sentence names.
JOINED = 1.0  # “Ann, the cook”
NEAR = 0.45  # at most, fading with the distance
FADES_OVER = 18  # Japanese characters
OF_THEIRS = 0.1  # “Ann's cook”
BY_PRONOUN = 0.6
ONLY_A_PERSON = 0.8
PAST_ANOTHER = 0.15  # someone else is named in between, or is joined to the word
IN_SPEECH = 0.85
# A book says what people are when it brings them in.
EARLY_BONUS = 0.6
EARLY_MENTIONS = 8
REPEATED = 0.15  # of what other sentences with the same word count
MOST_REPEATED = 0.6
LEAST = 0.2
# For a word near two people.
BOTH_WITHIN = 100  # Japanese characters
ANY_BOND = 0.1
RARE_WORD = 5  # uses that are added, so that one use proves little
PLAINLY = 0.7  # the weight from which a sentence says it in so many words
PRONOUN = re.compile(r"[Ss]?[Hh]e\b|I\b|彼女?")
OWNED_TRAITS = ("home", "illness", "looks")  # “Ann's house” does tell of Ann


@dataclass(frozen=True)
class Description:
    sentence: Span
    words: Range  # that describe
    name: Range  # or the pronoun
    weight: float


def stated_trait(view: View, entity: Entity, trait: Trait) -> list[Description]:
    """The likeliest first."""
    pattern = view.language.descriptions.traits.get(trait)
    return _ranked(view, _each(view, entity, pattern, trait in OWNED_TRAITS)) if pattern else []


def stated_standing(view: View, entity: Entity) -> list[Description]:
    """Whose relative or friend they are, their trade, or what kind of person. The likeliest first."""
    descriptions = view.language.descriptions
    kinds = [found for found in _each(view, entity, descriptions.person, may_own=False) if found.weight >= PLAINLY]
    weaker = [replace(found, weight=found.weight * ONLY_A_PERSON) for found in kinds]
    return _ranked(view, [*_each(view, entity, descriptions.standing, may_own=False), *weaker])


def said_of_both(view: View, first: Entity, second: Entity) -> list[Description]:
    """Sentences with a word for a tie that the book uses more near these two than elsewhere. The likeliest first."""
    bonds = view.language.descriptions.bonds
    reach = BOTH_WITHIN * view.language.script.scale
    by_word: dict[str, dict[Range, Description]] = defaultdict(dict)
    for one, other in ((first, second), (second, first)):
        places = sorted(start for (start, _), _ in [*signs_of(view, other), *((span, 0) for span in other.spans)])
        for name in one.spans:
            at = bisect_left(places, name[0])
            apart = min(abs(place - name[0]) for place in places[max(at - 1, 0) : at + 1])
            sentence = view.sentence_span(*name)
            for word in bonds.finditer(view.text, sentence.start, sentence.end) if apart < reach else ():
                bond = _bond(view, one, name, word.span(), may_own=True)
                if _is_a_whole_word(view, word.span(), (sentence.start, sentence.end)):
                    found = Description(sentence, word.span(), name, (ANY_BOND + bond) * exp(-apart / reach))
                    known = by_word[word[0].lower()].setdefault(word.span(), found)
                    by_word[word[0].lower()][word.span()] = replace(found, weight=max(known.weight, found.weight))
    uses = view.derived("words for ties", lambda: Counter(word.lower() for word in bonds.findall(view.text)))
    best = []
    for spelling, alike in by_word.items():
        weight = sum(found.weight for found in alike.values()) / sqrt(uses[spelling] + RARE_WORD)
        best.append(replace(max(alike.values(), key=lambda found: found.weight), weight=weight))
    return sorted(best, key=lambda found: -found.weight)


def _ranked(view: View, descriptions: Iterable[Description]) -> list[Description]:
    """The best sentence for each word, and each sentence once."""
    by_word: dict[str, list[Description]] = defaultdict(list)
    for found in descriptions:
        by_word[view.text[slice(*found.words)].lower()].append(found)
    best = []
    for alike in by_word.values():
        first, *others = sorted(alike, key=lambda found: -found.weight)
        repeated = min(REPEATED * sum(other.weight for other in others), MOST_REPEATED)
        best.append(replace(first, weight=first.weight * (1 + repeated)))
    ranked = sorted((found for found in best if found.weight >= LEAST), key=lambda found: -found.weight)
    by_sentence: dict[int, Description] = {}
    for found in ranked:
        by_sentence.setdefault(found.sentence.start, found)
    return list(by_sentence.values())


def _each(view: View, entity: Entity, pattern: re.Pattern[str], may_own: bool) -> Iterator[Description]:
    pronouns = (PRONOUN.match(view.text, at) for at in entity.references)
    anchors = [(span, 1.0) for span in entity.spans] + [(found.span(), BY_PRONOUN) for found in pronouns if found]
    for name, sureness in anchors:
        start, end = view.sentence_around(*name)
        early = 1 + EARLY_BONUS * exp(-bisect_left(entity.spans, name) / EARLY_MENTIONS)
        for word in pattern.finditer(view.text, start, end):
            voice = 1 if is_narrated(view, word.start()) else IN_SPEECH
            weight = sureness * early * voice * _bond(view, entity, name, word.span(), may_own)
            if weight >= LEAST / 2 and _is_a_whole_word(view, word.span(), (start, end)):
                yield Description(view.span(start, end), word.span(), name, weight)


def _is_a_whole_word(view: View, word: Range, sentence: Range) -> bool:
    """One kanji for a relative is part of many other words."""
    if word[1] - word[0] > 1:
        return True
    starts = view.language.tokenize(view.text[slice(*sentence)]).starts
    return {word[0] - sentence[0], word[1] - sentence[0]} <= {*starts, sentence[1] - sentence[0]}


def _bond(view: View, entity: Entity, name: Range, word: Range, may_own: bool) -> float:
    descriptions = view.language.descriptions
    if name[0] <= word[0] < name[1]:  # a title tells less than a sentence does
        return NEAR if word != name else 0
    owns = bool(descriptions.owning.match(view.text, name[1])) and not may_own
    follows = word[0] >= name[1]
    gap = (name[1], word[0]) if follows else (word[1], name[0])
    if owns:
        return OF_THEIRS
    others = [span for span in _names_between(view, gap[0], max(gap[1], word[1] + 1)) if span not in entity.spans]
    # Another's name in between does no harm if it only says whose: “Ann, Tom's cook”.
    rivals = [span for span in others if not descriptions.owning.match(view.text, span[1]) and span != word]
    is_predicate = descriptions.as_subject.fullmatch(view.text, *gap) and descriptions.copula.match(view.text, word[1])
    is_apposed = (descriptions.after_name if follows else descriptions.before_name).fullmatch(view.text, *gap)
    if is_apposed or (follows and is_predicate):
        bond = JOINED
    else:
        bond = NEAR * exp(-(gap[1] - gap[0]) / (FADES_OVER * view.language.script.scale))
    return bond * (PAST_ANOTHER if rivals else 1)


def _names_between(view: View, start: int, end: int) -> list[Range]:
    def every_name() -> list[Range]:
        return sorted(span for one in view.graph.characters if one.naming == "name" for span in one.spans)

    names = view.derived("every name", every_name)
    return names[bisect_left(names, (start, 0)) : bisect_right(names, (end, end))]
