"""Who someone's relative is, where the graph does not know: a first search around the kin word."""

import re

import numpy as np

from ...base.kinship import Kin
from ...base.story_graph import Entity
from ...books.view import View
from ...language.keyword_index import Floats, Ints
from ...language.spelling_folds import fold

# Japanese characters over which a name's bearing on a kin word halves. Set on the tuning questions.
OWNING = 6
BESIDE = 25
CAST = 60
FAINT = 0.05  # a claim that counts at all
RIVAL = 0.75  # of the best claim, for another to count beside it
CLAIMS_COUNTED = 3
MENTIONS_ANYWAY = 8  # added to each person's, so that a rare name does not win by being rare
SENTENCES = 4
PRONOUN_OWNING = 0.6  # beside a name's 1
PRONOUN_BESIDE = 0.3
NOWHERE = -(10**9)


def search_for_kin(view: View, owner: Entity, wanted: Kin, word: str) -> list[tuple[Entity, list[int]]]:
    """The likeliest first, each with the sentences that point to them."""
    family = {other.id for other, kin, _ in view.graph.relatives(owner.id) if kin.is_family and wanted.is_family}
    found = []
    for other in view.graph.characters[:CAST]:
        if other is not owner and other.named and other.id not in family and other.sex in (wanted.sex or other.sex, ""):
            places, claims = tie_claims(view, owner, wanted, word, other)
            # Someone who is named everywhere is named here too.
            claim = float(np.sort(claims)[-CLAIMS_COUNTED:].sum()) / np.log(MENTIONS_ANYWAY + other.mentions)
            if claim > FAINT:
                found.append((claim, other, best_sentences(view, places, claims)))
    found.sort(key=lambda item: -item[0])
    return [(other, sentences) for claim, other, sentences in found if claim > found[0][0] * RIVAL]


def tie_claims(view: View, owner: Entity, wanted: Kin, word: str, other: Entity) -> tuple[Ints, Floats]:
    """Each use of the kin word, or of its inverse, and how strongly it joins these two."""
    own = _uses(view, wanted, word)
    inverse = _uses(view, wanted.inverse(owner.sex), "")
    forward = _nearness(view, own, owner, OWNING, owning=True) * _nearness(view, own, other, BESIDE)
    backward = _nearness(view, inverse, other, OWNING, owning=True) * _nearness(view, inverse, owner, BESIDE)
    return np.concatenate([own, inverse]), np.concatenate([forward, backward])


def best_sentences(view: View, places: Ints, claims: Floats) -> list[int]:
    best = (at for at in np.argsort(-claims, kind="stable")[:SENTENCES] if claims[at] > FAINT)
    return list(dict.fromkeys(view.index.sentence_at(places[at]) for at in best))


def _uses(view: View, wanted: Kin, word: str) -> Ints:
    def find() -> Ints:
        fitting = [
            fold(w)
            for w, kin in view.language.kin.items()
            if kin.place == wanted.place and {kin.sex, wanted.sex} != {"f", "m"}
        ]
        pattern = "|".join(map(re.escape, sorted({*fitting, word} - {""}, key=len, reverse=True))) or "(?!)"
        found = re.finditer(rf"(?<![a-z-])(?:{pattern})(?![a-rt-z-])", view.folded)
        return np.array([use.start() for use in found], np.int64)

    return view.derived(("kin word", wanted, word), find, bytes_each=0)


def _nearness(view: View, places: Ints, entity: Entity, half: int, owning: bool = False) -> Floats:
    """A pronoun may own a kin word, but only a name says who it is."""

    def edges() -> tuple[Ints, Ints]:
        named = np.array(entity.spans, np.int64).ravel()
        return np.sort(named), np.array(entity.references or (NOWHERE,), np.int64)

    def to(marks: Ints) -> Floats:
        at = marks.searchsorted(places)
        distance = np.minimum(
            abs(marks[np.maximum(at - 1, 0)] - places), abs(marks[np.minimum(at, len(marks) - 1)] - places)
        )
        fading: Floats = 0.5 ** (distance / (half * view.language.script.scale))
        return fading

    named, referred = view.derived(("edges", entity.id), edges, bytes_each=0)
    nearness: Floats = np.maximum(to(named), to(referred) * (PRONOUN_OWNING if owning else PRONOUN_BESIDE))
    return nearness
