"""The cast of a Japanese book."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from ...base.types import Range, Ruby
from ..cast import Cast, Figure
from ..words import Tokens
from .actions import find_actions
from .aliases import group_people
from .kinship import find_kinship
from .lexicon import KIN
from .people import Candidate, candidates_of, find_people, is_place, narrator_of
from .phrases import Phrase, find_phrases
from .scene import Scene


def japanese_cast(text: str, tokens: Tokens, sentences: list[Range], ruby: Sequence[Ruby]) -> Cast:
    phrases = find_phrases(tokens)
    people = find_people(phrases)
    scene = Scene(text, tokens, sentences, phrases)
    for group, formal in group_people(people, scene.sentence_starts, ruby):
        weight = max(candidate.weight for candidate in group)
        scene.cast(Figure("character", formal=formal, weight=weight), group)
    if narrator := narrator_of(phrases, len(text)):
        scene.narrator = Figure("character")
        scene.cast(scene.narrator, [narrator])
    taken = {person.core for person in people}
    for candidate in candidates_of(phrases):
        if candidate.core not in taken and is_place(candidate):
            scene.cast(Figure("place", weight=0.5), [candidate])
    links = find_kinship(scene)
    _qualify_roles(scene, people)
    return Cast(scene.figures(), links + find_actions(scene))


def _qualify_roles(scene: Scene, people: list[Candidate]) -> None:
    """A 大将 who is mostly 海賊の大将 is known by that too."""
    for person in people:
        if not person.is_role or person.stem in KIN:
            continue
        uses: dict[str, list[tuple[Phrase, Phrase]]] = defaultdict(list)
        for phrase in person.phrases:
            if (owner := scene.owner_of(phrase)) and owner.words[-1].tag not in (
                "numeral",
                "counter",
                "time",
                "suffix",
            ):
                uses[owner.form].append((owner, phrase))
        for form, count in Counter({form: len(pairs) for form, pairs in uses.items()}).most_common(1):
            if count >= max(2, person.count * 0.3):
                for owner, phrase in uses[form]:
                    scene.extend(phrase, owner)
