"""Close ties that may be inferred together: one mother, one father, one spouse, and generations that line up."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from itertools import combinations, product

from ...base.kinship import Sex
from .clue_weights import Claim, claim

GENERATIONS = {"spouse": 0, "sibling": 0, "parent": 1}  # that the second stands below the first


class Households:
    def __init__(self, sexes: Mapping[str, Sex], ruled_out: Collection[Claim]) -> None:
        self.sexes = sexes
        self.ruled_out = ruled_out
        self.ties: dict[frozenset[str], Claim] = {}
        self._of: dict[str, list[Claim]] = defaultdict(list)

    def add(self, tie: Claim) -> None:
        if frozenset(tie.people) not in self.ties:
            self.ties[frozenset(tie.people)] = tie
            self._of[tie.first].append(tie)
            self._of[tie.second].append(tie)

    def __contains__(self, tie: Claim) -> bool:
        return self.ties.get(frozenset(tie.people)) == tie

    def beside(self, person: str, kind: str) -> list[str]:
        return [t.first if t.second == person else t.second for t in self._of[person] if t.type == kind]

    def parents(self, person: str) -> list[str]:
        return [tie.first for tie in self._of[person] if tie.type == "parent" and tie.second == person]

    def children(self, person: str) -> list[str]:
        return [tie.second for tie in self._of[person] if tie.type == "parent" and tie.first == person]

    def implied_by(self, tie: Claim) -> list[Claim] | None:
        """All that is new if the tie holds, itself included. None if it cannot hold."""
        if not self.lines_up(tie):
            return None
        new = [tie] if tie.type == "spouse" else self._household(tie)
        if new is None or any(one in self.ruled_out for one in new):
            return None
        new = [one for one in dict.fromkeys([tie, *new]) if one not in self]
        if any(frozenset(one.people) in self.ties for one in new):
            return None
        return new if all(self._may_marry(one) for one in new if one.type == "spouse") else None

    def _household(self, tie: Claim) -> list[Claim] | None:
        """Siblings share their parents, and a parent's children are siblings."""
        seeds = [tie.second, *(self.children(tie.first) if tie.type == "parent" else [tie.first])]
        children = list(dict.fromkeys(one for seed in seeds for one in (seed, *self.beside(seed, "sibling"))))
        parents = [parent for child in children for parent in self.parents(child)]
        parents = list(dict.fromkeys(parents + ([tie.first] if tie.type == "parent" else [])))
        if len(parents) > 2 or self._is_unlikely_couple(parents) or set(parents) & set(children):
            return None
        ties = [claim(a, "sibling", b) for a, b in combinations(children, 2)]
        ties += [Claim(parent, "parent", child) for parent, child in product(parents, children)]
        return ties + [claim(a, "spouse", b) for a, b in combinations(parents, 2)]

    def _is_unlikely_couple(self, parents: list[str]) -> bool:
        """Two mothers or two fathers are more often a misreading, unless the book has married them."""
        if len(parents) != 2 or claim(parents[0], "spouse", parents[1]) in self:
            return False
        return self.sexes[parents[0]] == self.sexes[parents[1]] != ""

    def has_remarried(self, person: str) -> bool:
        return len(self.beside(person, "spouse")) > 1

    def _may_marry(self, tie: Claim) -> bool:
        same_sex = self.sexes[tie.first] == self.sexes[tie.second] != ""
        return not (same_sex or self.beside(tie.first, "spouse") or self.beside(tie.second, "spouse"))

    def lines_up(self, tie: Claim) -> bool:
        wanted = GENERATIONS[tie.type]
        return self.generations(tie.first).get(tie.second, wanted) == wanted

    def generations(self, person: str) -> dict[str, int]:
        """Everyone joined to the person, and how many generations below them each stands."""
        rows = {person: 0}
        waiting = [person]
        for here in waiting:
            for tie in self._of[here]:
                other, sign = (tie.second, 1) if tie.first == here else (tie.first, -1)
                if other not in rows:
                    rows[other] = rows[here] + sign * GENERATIONS[tie.type]
                    waiting.append(other)
        return rows
