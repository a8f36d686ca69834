"""Which Japanese names may be one person's. Each rule only proposes, with what it knows for and against."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from math import log1p

from ...base.kinship import Sex
from ..doc import Doc
from ..identity.name_groups import Group
from ..identity.name_joiner import NameJoiner, Proposal
from ..identity.usage_evidence import Signs
from ..sentences import UNSPACED
from ..spelling_folds import fold
from .ja_candidates import HIRAGANA
from .ja_lexicon import FEMALE_ENDING, FEMALE_TITLES, KIN, TITLES, VAGUE
from .ja_mentions import KANJI, Phrase
from .ja_name_parts import NameParts, root
from .ja_sexes import sex_by_signs, sex_by_title

Person = Group[NameParts]
LARGEST_FAMILY = 40  # forms of one surname or given name that are compared, the commonest first
SELDOM = 0.15
INTRODUCED_WITHIN = 1200  # characters
AGES_APART = {"少年", "老人"}
PET_ENDING = re.compile("(?:[公坊吉]|[姉兄]|叔父|伯父|叔母|伯母)$")  # what is left of 三公 and 雪姉 begins a name
LONGEST_PET_NAME = 2


def join_names(doc: Doc[Phrase], names: Sequence[NameParts]) -> NameJoiner[NameParts]:
    """The plainest kinds come first, so that the harder ones are weighed between fuller groups."""
    rules = _Rules(doc, names)
    joiner = NameJoiner(doc, names, UNSPACED.scale, rules.in_conflict)
    for name, other in rules.spellings():
        joiner.join_spellings(name, other)
    for proposals in (
        rules.given_name_forms(),
        rules.given_names(),
        rules.readings(),
        rules.pet_names(),
        rules.titled_surnames(),
        rules.surnames(),
        rules.bare_titles(),
        rules.appositions(),
        joiner.by_company(rules.company_signs),
    ):
        for proposal in proposals:
            joiner.decide(proposal)
    return joiner


def _index(names: Iterable[NameParts], key: Callable[[NameParts], str]) -> dict[str, list[NameParts]]:
    found: dict[str, list[NameParts]] = defaultdict(list)
    for name in names:
        if key(name) and len(found[key(name)]) < LARGEST_FAMILY:
            found[key(name)].append(name)
    return found


class _Rules:
    def __init__(self, doc: Doc[Phrase], names: Sequence[NameParts]) -> None:
        self._doc = doc
        self._names = sorted(names, key=lambda name: -len(name.uses))
        self._by_root = _index(self._names, lambda name: root(name.given))
        self._by_surname = _index(self._names, lambda name: name.surname)
        self._sex = cache(self._sex_of)

    def in_conflict(self, kind: str, one: Person, other: Person) -> bool:
        if kind == "spelling":
            return False
        if {name.title for name in (*one.names, *other.names)} >= AGES_APART:
            return True
        if kind == "given name":  # a woman may have two surnames, her father's and her husband's
            return False
        if kind in ("company", "apposition", "bare title") and {self._sex(one), self._sex(other)} == {"f", "m"}:
            return True
        if kind == "company" and (_is_vague(one) or _is_vague(other) or (_givens(one) and _givens(other))):
            return True
        if kind in ("surname", "titled surname") and _givens(one) and _givens(other):
            return _givens(one).isdisjoint(_givens(other))
        return bool(_surnames(one) and _surnames(other)) and _surnames(one).isdisjoint(_surnames(other))

    def spellings(self) -> Iterator[tuple[NameParts, NameParts]]:
        """Names with the same parts. 太郎夫人 is not 太郎."""
        first: dict[tuple[str, str, str], NameParts] = {}
        for name in self._names:
            is_wife = name.title == "夫人" and not FEMALE_ENDING.search(name.given) and KANJI.fullmatch(name.given)
            title = name.title if is_wife or not name.given else ""
            if name.given or name.surname or name.title:
                yield name, first.setdefault((name.surname, name.given, title), name)

    def given_name_forms(self) -> Iterator[Proposal[NameParts]]:
        """お春 may be 春子."""
        for name in self._lone_givens():
            others = [other for other in self._by_root[root(name.given)] if not other.surname]
            yield Proposal(
                "form of a given name", name, [other for other in others if len(other.uses) > len(name.uses)]
            )

    def given_names(self) -> Iterator[Proposal[NameParts]]:
        for name in self._lone_givens():
            bearers = [other for other in self._by_root[root(name.given)] if other.surname]
            yield Proposal("given name", name, bearers, partial(_bearer_signs, name, bearers))

    def readings(self) -> Iterator[Proposal[NameParts]]:
        """A name in kana may be the name in kanji that is read that way, by the book's ruby or the dictionary."""
        printed = {(start, end): fold(reading) for start, end, reading in self._doc.ruby}
        plain = [name for name in self._names if not name.title and not name.is_full]
        in_kana = [name for name in plain if HIRAGANA.fullmatch(fold(name.candidate.core))]
        read_as: dict[str, list[NameParts]] = defaultdict(list)
        for name in (name for name in plain if name not in in_kana):
            own = {printed.get((use.start, use.start + len(use.core)), "") for use in name.uses} - {""}
            for reading in own or {"".join(word.reading for word in name.candidate.words)}:
                read_as[reading].append(name)
        for name in in_kana:
            yield Proposal("reading", name, read_as[fold(name.candidate.core)])

    def pet_names(self) -> Iterator[Proposal[NameParts]]:
        """健ちゃん and 健坊 may be 健太郎."""
        by_initial = _index(self._names, lambda name: name.given.removeprefix("お")[:1])
        for name in (name for name in self._names if not name.is_full and name.title not in FEMALE_TITLES):
            core = name.candidate.core
            short = PET_ENDING.sub("", name.surname or (core if core not in KIN else ""))
            is_familiar = bool(name.title) or short != core or _is_mostly_polite(name)
            if 0 < len(short) <= LONGEST_PET_NAME and (is_familiar or len(short) == LONGEST_PET_NAME):
                longer = [
                    o for o in by_initial[short[0]] if o.given.startswith(short) and o.given not in (short, name.given)
                ]
                yield Proposal("pet name", name, longer, partial(_pet_signs, name, is_familiar))

    def titled_surnames(self) -> Iterator[Proposal[NameParts]]:
        """山田先生 may be 山田."""
        for name in self._lone_surnames():
            others = [other for other in self._by_surname[name.surname] if not other.given and other is not name]
            others = [
                other for other in others if other.title not in FEMALE_TITLES and len(other.uses) >= len(name.uses)
            ]
            yield Proposal("titled surname", name, others)

    def surnames(self) -> Iterator[Proposal[NameParts]]:
        for name in self._lone_surnames():
            family = [other for other in self._by_surname[name.surname] if other.given]
            yield Proposal("surname", name, family, partial(self._surname_signs, name, family))

    def bare_titles(self) -> Iterator[Proposal[NameParts]]:
        """警部 may be 山田警部."""
        bearers = _index((name for name in self._names if name.surname or name.given), lambda name: name.title)
        for name in self._names:
            if not name.surname and not name.given and name.title in TITLES - VAGUE:
                others = bearers[name.title]
                yield Proposal("bare title", name, others, partial(_bare_title_signs, name, others))

    def appositions(self) -> Iterator[Proposal[NameParts]]:
        """The 船長 may be 太郎, if the book says 船長の太郎."""
        named = [name for name in self._names if name.surname or name.given]
        named_at = {use.first: name for name in named for use in name.uses if use.subject or use.of}
        for name in self._names:
            role = name.candidate
            if not name.surname and not name.given and role.stem not in KIN and role.core not in VAGUE:
                bearers = [named_at[use.after + 1] for use in name.uses if use.of and use.after + 1 in named_at]
                yield Proposal("apposition", name, bearers, partial(_apposition_signs, name, bearers))

    def company_signs(self, one: Person, other: Person) -> Signs:
        """A given name and a surname make one whole name."""
        halves = {(bool(_givens(group)), bool(_surnames(group))) for group in (one, other)}
        return {
            "two halves": float(halves == {(True, False), (False, True)}),
            "one is whole": float((True, True) in halves),
            "one is a role": float((False, False) in halves),
            "same sex": float(self._sex(one) == self._sex(other) != ""),
        }

    def _surname_signs(self, name: NameParts, family: list[NameParts], bearer: Person, until: int) -> Signs:
        """Whoever goes by the surname is seldom called by the given name in the same voice."""
        by_given = sum(len(other.uses) for other in bearer.names if not other.surname)
        goes_by_given = by_given / (by_given + len(name.uses))
        return _bearer_signs(name, family, bearer, until) | {
            "goes by given name": goes_by_given,
            "seldom goes by given name": float(goes_by_given < SELDOM),
            "a woman": float(self._sex(bearer) == "f"),
            "sex is known": float(bool(self._sex(bearer))),
        }

    def _lone_givens(self) -> list[NameParts]:
        return [name for name in self._names if name.given and not name.surname and name.title != "夫人"]

    def _lone_surnames(self) -> list[NameParts]:
        return [name for name in self._names if name.surname and not name.given and name.title not in FEMALE_TITLES]

    def _sex_of(self, person: Person) -> Sex:
        return sex_by_title(person.names) or sex_by_signs(self._doc.text, person.names)


def _givens(person: Person) -> set[str]:
    return {root(name.given) for name in person.names if name.given}


def _surnames(person: Person) -> set[str]:
    return {name.surname for name in person.names if name.surname}


def _is_vague(person: Person) -> bool:
    return all(name.candidate.core in VAGUE for name in person.names)


def _is_mostly_polite(name: NameParts) -> bool:
    return sum(use.polite for use in name.uses) * 2 > len(name.uses)


def _uses_of(names: Iterable[NameParts]) -> int:
    return sum(len(name.uses) for name in names)


def _bearer_signs(name: NameParts, bearers: list[NameParts], bearer: Person, until: int) -> Signs:
    own = [other for other in bearers if other in bearer.names]
    first = min(other.uses[0].start for other in own)
    return {
        "introduced together": float(abs(first - name.uses[0].start) < INTRODUCED_WITHIN),
        "first bearer": float(first == min(other.uses[0].start for other in bearers)),
        "share in full": _uses_of(own) / _uses_of(bearers),
    }


def _pet_signs(name: NameParts, is_familiar: bool, bearer: Person, until: int) -> Signs:
    return {"familiar": float(is_familiar), "outnumbers the name": log1p(len(name.uses) / bearer.count)}


def _bare_title_signs(name: NameParts, bearers: list[NameParts], bearer: Person, until: int) -> Signs:
    own = _uses_of(other for other in bearers if other in bearer.names)
    return {"share of the title": own / _uses_of(bearers), "outnumbers the titled name": log1p(len(name.uses) / own)}


def _apposition_signs(name: NameParts, bearers: list[NameParts], bearer: Person, until: int) -> Signs:
    times = sum(other in bearer.names for other in bearers)
    return {"times": log1p(times), "share of the role": times / len(name.uses)}
