"""The model's facts and the readers' corrections, in the books that their words have gone to."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from ..base.facts import Fact, Located, SceneLine, Sighting, Utterance, forms_in
from ..graph import MODEL_BATCH, USER_BATCH
from ..graph.model_batches import SCENES_BATCH, WINDOW_BATCH, same_people_batch, scenes_batch, window_batch
from ..graph.name_occurrences import occurrences
from ..store.protocols import Batches
from .relocation import Move, Relocation


def carried_facts(relocation: Relocation, stored: Mapping[str, Batches]) -> dict[str, Batches]:
    """Both by book. The rules' facts are left out, since they are made again."""
    carried: dict[str, Batches] = defaultdict(dict)
    for book, batches in stored.items():
        for key, facts in batches.items():
            place = max(map(_place, facts))
            move = relocation.at(book, place)
            if key.startswith(USER_BATCH):
                for target in _corrected(relocation, move, place, facts):
                    carried[target.new.book.id].setdefault(key, [_moved(fact, target) for fact in facts])
            elif key.startswith(MODEL_BATCH) and place <= move.stretch[1]:
                kept = [_moved(fact, move) for fact in facts if _still_holds(fact, move)]
                carried[move.new.book.id].setdefault(_model_key(key, place, move), []).extend(kept)
    return carried


def _place(fact: Fact) -> int:
    return max(fact.known_at, fact.end if isinstance(fact, Located) else 0)


def _corrected(relocation: Relocation, move: Move, place: int, facts: list[Fact]) -> list[Move]:
    """A correction that holds from the start of a joined book goes to every volume that has the name."""
    if place:
        return [move]
    name = forms_in(facts[0])[0]
    return [other for other in relocation.out_of(move.old.book.id) if name in other.new.text] or [move]


def _still_holds(fact: Fact, move: Move) -> bool:
    """A revised sentence no longer vouches for a tie. A speech or a scene is still itself."""
    if isinstance(fact, Utterance | SceneLine):
        start, end = move.span(fact.start, fact.end)
        return start < end
    return not isinstance(fact, Located) or move.keeps_words(fact.start, fact.end)


def _moved(fact: Fact, move: Move) -> Fact:
    known_at = move.reach(fact.known_at)
    if not isinstance(fact, Located):
        return replace(fact, known_at=known_at)
    start, end = move.span(fact.start, fact.end)
    if isinstance(fact, Sighting) and (start == end or not move.keeps_words(fact.start, fact.end)):
        return _found_again(fact, move.new.text)
    return replace(fact, start=start, end=end, known_at=max(known_at, end) if fact.known_at >= fact.end else known_at)


def _found_again(added: Sighting, text: str) -> Sighting:
    """A name that a reader added. While the text lacks it, it waits beyond the end."""
    if place := next(occurrences(added.form, text), None):
        return replace(added, start=place[0], end=place[1], known_at=place[1])
    return replace(added, start=len(text), end=len(text), known_at=len(text) + 1)


def _model_key(key: str, place: int, move: Move) -> str:
    for pattern, key_of in ((WINDOW_BATCH, window_batch), (SCENES_BATCH, scenes_batch)):
        if window := pattern.fullmatch(key):
            return key_of(move.window(int(window[1]), int(window[2]))) + key[window.end(2) :]
    return same_people_batch(move.reach(place))
