"""What the use of two names shows, whatever they are: whether they keep company, and whether they meet.

One person's two names are found near each other, and yet hardly ever in one sentence or as two sides of a talk.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise, product
from math import log, log1p
from typing import Any, Generic, Literal

import numpy as np
from numpy.typing import NDArray

from ..doc import Doc, Mention, Quotation
from .name_groups import Group, N

Signs = dict[str, float]
Encounter = Literal["listed", "take turns", "speaks of", "answers to"]
# In Japanese characters.
NEAR = 200
SCENE = 2000
NEXT_TURN = 120
TAG_WITHIN = 14  # characters after a speech, in either language
SHARED_IF_TWO = 0.2  # of the times that two people are near, they share a sentence
MET_IF_TWO = 0.05  # and are listed together, take turns in a talk, or one speaks of the other
PRIOR_COUNT = 1.0  # added to both sides of a ratio of small counts
# Past both of these, two names are two people whatever else is known.
SURELY_TWO_TIMES = 3
SURELY_TWO_SHARE = 0.12
LISTED = re.compile(r",? (?:and|or) |[とや]、?")
ENDS_A_CALL = re.compile(r"[,!?.、。！？」”\"]")
BEFORE_A_TAG = re.compile(r"[^\n]*|\s*と[^\n]*")


class UsageEvidence(Generic[N]):
    def __init__(self, doc: Doc[Any], names: Iterable[N], scale: float) -> None:
        self._doc = doc
        self._scale = scale
        self._sentence_starts = np.array(doc.sentence_starts, np.int64)
        self._uses = sorted(((use, name) for name in names for use in name.uses), key=lambda pair: pair[0].start)
        self._starts = [use.start for use, _ in self._uses]
        self._encounters: dict[tuple[Encounter, N, N], list[int]] = defaultdict(list)
        self._note_lists()
        self._note_talks()

    def signs(self, one: Group[N], other: Group[N], until: int) -> Signs:
        """From the text before `until` alone."""
        rarer, commoner = sorted((_before(one.starts, until), _before(other.starts, until)), key=len)
        near = self._times_near(rarer, commoner, NEAR)
        shared = self.shared_sentences(one, other, until)
        spoken_shares = [float(group.spoken[: len(_before(group.starts, until))].mean()) for group in (one, other)]
        met = sum(self._count(encounter, one, other, until) for encounter in ("listed", "take turns", "speaks of"))
        in_scene = self._times_near(rarer, commoner, SCENE) / len(rarer)
        return {
            "rare": 1 / len(rarer),
            "near": near / (len(rarer) + PRIOR_COUNT) - self._covered(commoner, NEAR, until),
            "in one scene": in_scene - self._covered(commoner, SCENE, until),
            "often near": log1p(near),
            "share sentences": log((shared + PRIOR_COUNT) / (near * SHARED_IF_TWO + PRIOR_COUNT)),
            "meet": log((met + PRIOR_COUNT) / (near * MET_IF_TWO + PRIOR_COUNT)),
            "answers to": log1p(self._count("answers to", one, other, until)),
            "other voice": abs(spoken_shares[0] - spoken_shares[1]),
        }

    def times_near(self, one: Group[N], other: Group[N]) -> int:
        rarer, commoner = sorted((one.starts, other.starts), key=len)
        return self._times_near(rarer, commoner, NEAR)

    def are_surely_two(self, one: Group[N], other: Group[N]) -> bool:
        shared = self.shared_sentences(one, other, len(self._doc.text))
        return shared > max(SURELY_TWO_TIMES, min(one.count, other.count) * SURELY_TWO_SHARE)

    def shared_sentences(self, one: Group[N], other: Group[N], until: int) -> int:
        """A speech and its tag are two voices, which may well call one person by two names."""

        def voices(group: Group[N]) -> NDArray[np.int64]:
            starts = _before(group.starts, until)
            return self._sentence_starts.searchsorted(starts, "right") * 2 + group.spoken[: len(starts)]

        return len(np.intersect1d(voices(one), voices(other)))

    def _times_near(self, starts: NDArray[np.int64], others: NDArray[np.int64], reach: int) -> int:
        distance = reach * self._scale
        return int((others.searchsorted(starts + distance) > others.searchsorted(starts - distance)).sum())

    def _covered(self, starts: NDArray[np.int64], reach: int, until: int) -> float:
        """The share of the text that is within reach of a name, which is how often another is near it by chance."""
        width = 2 * reach * self._scale
        return min(float(np.minimum(np.diff(starts), width).sum() + width) / until, 1.0)

    def _count(self, encounter: Encounter, one: Group[N], other: Group[N], until: int) -> int:
        pairs = [pair for a, b in product(one.names, other.names) for pair in ((a, b), (b, a))]
        return sum(bisect_left(self._encounters.get((encounter, *pair), ()), until) for pair in pairs)

    def _note_lists(self) -> None:
        for (left, first), (right, second) in pairwise(self._uses):
            if LISTED.fullmatch(self._doc.text, left.end, right.start):
                self._encounters["listed", first, second].append(right.start)

    def _note_talks(self) -> None:
        turns = self._turns()
        for speaker, speeches in turns:
            for use, name in self._named_in(speeches) if speaker else ():
                if not use.form.endswith(speaker.uses[0].form.split()[-1]):  # some people say their own full names
                    self._encounters["speaks of", speaker, name].append(speeches[-1].end)
        for (first, earlier), (second, later) in pairwise(turns):
            if later[0].start - earlier[-1].end > NEXT_TURN * self._scale:
                continue
            if first and second:
                self._encounters["take turns", first, second].append(later[-1].end)
            for hearer, speeches in ((second, earlier), (first, later)):
                for use, name in self._named_in(speeches) if hearer else ():
                    if ENDS_A_CALL.match(self._doc.text, use.end):
                        self._encounters["answers to", hearer, name].append(later[-1].end)

    def _turns(self) -> list[tuple[Any, list[Quotation]]]:
        """The speeches of each paragraph, with the name in their tag if they have one."""
        paragraphs: dict[tuple[int, int], list[Quotation]] = defaultdict(list)
        for quotation in self._doc.quotations:
            if quotation.is_speech:
                paragraphs[self._doc.paragraph_at(quotation.start)].append(quotation)
        return [(next(filter(None, map(self._tag, speeches)), None), speeches) for speeches in paragraphs.values()]

    def _tag(self, speech: Quotation) -> N | None:
        for use, name in self._between(speech.end, speech.end + TAG_WITHIN)[:1]:
            if use.subject and not use.spoken and BEFORE_A_TAG.fullmatch(self._doc.text, speech.end, use.start):
                return name
        return None

    def _named_in(self, speeches: list[Quotation]) -> list[tuple[Mention, N]]:
        return [pair for speech in speeches for pair in self._between(speech.start, speech.end)]

    def _between(self, start: int, end: int) -> list[tuple[Mention, N]]:
        return self._uses[bisect_left(self._starts, start) : bisect_left(self._starts, end)]


def _before(starts: NDArray[np.int64], until: int) -> NDArray[np.int64]:
    return starts[: starts.searchsorted(until)]
