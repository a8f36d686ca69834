"""The one step that decides whether two names are one person: joined, offered to the reader, or apart.

A veto holds for whole groups. A guess, which is a join of names that have no word in common, holds only from the
point at which the text before it gives reason enough, so that it spoils nothing.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal

from ...base.book import Range
from ..doc import Doc
from .join_weights import WEIGHTS
from .name_groups import Group, Groups, N
from .usage_evidence import Signs, UsageEvidence

Basis = Literal["like names", "guess", "marriage"]  # the use of two names weighs otherwise for each
MARRIED_NAME = "married name"
# Log odds. A wrong join spoils every card and answer, and a missed one costs a click.
JOINED: dict[Basis, float] = {"like names": 0.7, "guess": 3.0, "marriage": 0.7}
OFFERED: dict[Basis, float] = {"like names": -1.0, "guess": -1.5, "marriage": -0.5}
LEAD = 1.0  # over the next candidate, for a join
CAST = 50  # the most often named, among whom a name with no word in common is sought
FEWEST_NEAR = 3
LIKELIEST = 4  # of those near a name, that are weighed
CHECKPOINT_GROWTH = 1.5


def no_signs(group: Any, until: int) -> Signs:
    return {}


@dataclass(frozen=True)
class Proposal(Generic[N]):
    """A rule's claim that a name is one of these others."""

    kind: str
    name: N
    others: Sequence[N]
    signs: Callable[[Group[N], int], Signs] = no_signs  # the rule's own evidence for a candidate, before a position
    basis: Basis = "like names"

    @property
    def is_guess(self) -> bool:
        return self.basis != "like names"


@dataclass(frozen=True)
class Decision(Generic[N]):
    kind: str
    name: N
    other: N
    span: Range
    known_at: int
    is_guess: bool
    odds: float


class NameJoiner(Generic[N]):
    def __init__(
        self, doc: Doc[Any], names: Sequence[N], scale: float, conflict: Callable[[str, Group[N], Group[N]], bool]
    ) -> None:
        """`conflict` tells whether two groups' sexes, titles or names rule out a kind of join."""
        self.groups = Groups(names)
        self.joins: list[Decision[N]] = []
        self._offers: list[Decision[N]] = []
        self._asked: set[tuple[str, Group[N]]] = set()  # a group gets one chance of each kind, however many its names
        self._doc = doc
        self._usage = UsageEvidence(doc, names, scale)
        self._conflict = conflict

    @property
    def offers(self) -> list[Decision[N]]:
        """Those that no later join has settled or ruled out."""
        pairs = ((offer, self.groups[offer.name], self.groups[offer.other]) for offer in self._offers)
        return [offer for offer, one, other in pairs if one is not other and not self._vetoes(offer.kind, one, other)]

    def join_spellings(self, name: N, other: N) -> None:
        """Two ways to write one name need no evidence."""
        one = self.groups[name]
        if one is not self.groups[other] and not self._conflict("spelling", one, self.groups[other]):
            self._join(self._decision(Proposal("spelling", name, [other]), self.groups[other], 0.0, 0.0))

    def decide(self, proposal: Proposal[N]) -> None:
        one = self.groups[proposal.name]
        others = self.groups.of(proposal.others)
        if one in others or not others or (proposal.kind, one) in self._asked:
            return
        self._asked.add((proposal.kind, one))
        candidates = [other for other in others if not self._vetoes(proposal.kind, one, other)]
        odds = self._odds(proposal, candidates, len(self._doc.text))
        ranked = sorted(odds, key=odds.__getitem__, reverse=True)
        if not ranked:
            return
        best = ranked[0]
        to_join = JOINED[proposal.basis]
        to_offer = OFFERED[proposal.basis]
        if odds[best] >= to_join and all(odds[best] - odds[rival] >= LEAD for rival in ranked[1:]):
            self._join(self._decision(proposal, best, odds[best], to_join))
        elif odds[best] >= to_offer:
            self._offers.append(self._decision(proposal, best, odds[best], to_offer))

    def by_company(self, signs: Callable[[Group[N], Group[N]], Signs]) -> Iterator[Proposal[N]]:
        """Each name of the cast may be a commoner one that it is often near. They come one at a time, rarest first."""
        cast = [group.names[0] for group in self.groups.commonest(CAST)]
        for name in reversed(cast):
            one = self.groups[name]
            commoner = [other for other in self.groups.of(cast) if other is not one and other.count >= one.count]
            near = {other: self._usage.times_near(one, other) for other in commoner}
            often = sorted((other for other in near if near[other] >= FEWEST_NEAR), key=lambda other: -near[other])
            fitting = [other.names[0] for other in often if not self._conflict("company", one, other)][:LIKELIEST]

            def own_signs(other: Group[N], until: int, one: Group[N] = one) -> Signs:
                return signs(one, other)

            yield Proposal("company", name, fitting, own_signs, "guess")

    def weigh(self, one: Group[N], other: Group[N], signs: Signs) -> float:
        """Fitting the weights puts the labels in this method's place."""
        return sum(WEIGHTS.get(sign, 0.0) * value for sign, value in signs.items())

    def _vetoes(self, kind: str, one: Group[N], other: Group[N]) -> bool:
        """A bride's two names do share sentences, which tell of the change."""
        return self._conflict(kind, one, other) or (kind != MARRIED_NAME and self._usage.are_surely_two(one, other))

    def _odds(self, proposal: Proposal[N], candidates: list[Group[N]], until: int) -> dict[Group[N], float]:
        one = self.groups[proposal.name]
        usage = {other: self._usage.signs(one, other, until) for other in candidates if other.starts[0] < until}
        total = sum(other.count for other in usage)
        odds = {}
        for other, signs in usage.items():
            rivals = [usage[rival]["near"] for rival in usage if rival is not other]
            general = signs | {
                "nearer than rivals": signs["near"] - max(rivals, default=signs["near"]),
                "share of candidates": other.count / total,
            }
            if proposal.basis == "marriage":  # one name follows on the other, so their company says little
                general = {"meet": signs["meet"]}
            named = {f"{proposal.basis}: {sign}": value for sign, value in general.items()}
            named |= {f"{proposal.kind}: {sign}": value for sign, value in proposal.signs(other, until).items()}
            odds[other] = self.weigh(one, other, {proposal.kind: 1.0, **named})
        return odds

    def _join(self, decision: Decision[N]) -> None:
        self.joins.append(decision)
        self.groups.join(decision.name, decision.other)

    def _decision(self, proposal: Proposal[N], best: Group[N], odds: float, needed: float) -> Decision[N]:
        if proposal.is_guess:
            name = _commonest(self.groups[proposal.name].names)
            other = _commonest(best.names)
        else:
            name = proposal.name
            other = min((one for one in proposal.others if one in best.names), key=lambda one: one.uses[0].start)
        both_met = max(name.uses[0], other.uses[0], key=lambda use: use.start)
        known_at = self._first_enough(proposal, best, both_met.end, needed) if proposal.is_guess else both_met.end
        span = self._doc.sentence_at(both_met.start)
        return Decision(proposal.kind, name, other, span, max(known_at, both_met.end), proposal.is_guess, odds)

    def _first_enough(self, proposal: Proposal[N], best: Group[N], both_met: int, needed: float) -> int:
        one = self.groups[proposal.name]
        rivals = [other for other in self.groups.of(proposal.others) if not self._conflict(proposal.kind, one, other)]
        later = [use for use in min(one, best, key=lambda group: group.count).uses if use.end >= both_met]
        at = 0
        while at < len(later):
            until = self._doc.paragraph_at(later[at].start)[1]
            if self._odds(proposal, rivals, until)[best] >= needed:
                return until
            at = int(at * CHECKPOINT_GROWTH) + 1
        return len(self._doc.text)


def _commonest(names: Sequence[N]) -> N:
    return max(names, key=lambda name: len(name.uses))
