"""Joining the forms of one person's name. When in doubt they stay apart."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ...base.book import Ruby
from ..spelling_folds import fold
from ..words import Word
from .ja_candidates import HIRAGANA, Candidate
from .ja_lexicon import FEMALE_ENDING, FEMALE_TITLES, KIN, ROLE_ENDING, ROLES, TITLES, VAGUE
from .ja_mentions import KANJI
from .ja_words import NAME_TAGS

PROPER_TAGS = NAME_TAGS | {"place", "proper"}
TITLE_ENDING = re.compile(f"(?:{'|'.join(sorted(TITLES, key=len, reverse=True))})$")
TOGETHER = 0.08  # of the rarer name's sentences; one person's two names share fewer
DOMINANT_FOR_TITLE = 0.8  # the share of a title's uses that one bearer must have
# At most this many uses of the short form for each use of the long one.
PET_NAME_RATIO = 4
BARE_TITLE_RATIO = 12
APPOSITION_RATIO = 20
GIVEN_NAME_RATIO = 4  # one who goes by the surname is called by his given name this many times less than the next


@dataclass
class NameParts:
    candidate: Candidate
    surname: str = ""
    given: str = ""
    title: str = ""

    @property
    def is_full(self) -> bool:
        return bool(self.surname and self.given)


def group_people(
    people: list[Candidate], sentence_starts: Sequence[int], ruby: Sequence[Ruby]
) -> list[list[NameParts]]:
    """Each person's names."""
    cores = {person.core: person for person in people}
    names = [_parse(person, cores) for person in people]
    _settle_halves(names)
    joiner = _JapaneseNameJoiner(names, sentence_starts)
    joiner.same_parts()
    joiner.given_names()
    joiner.pet_names()
    joiner.surnames()
    joiner.readings(ruby)
    joiner.bare_titles()
    joiner.appositions()
    groups: dict[Candidate, list[NameParts]] = defaultdict(list)
    for name in names:
        groups[joiner.sets[name.candidate]].append(name)
    return list(groups.values())


def formal_name(group: list[NameParts]) -> str:
    """The full name, or failing that anything but a bare title."""
    full = [n for n in group if n.is_full and len(n.candidate.core) <= len(n.surname + n.given) + 1]
    full = [n for n in full if n.candidate.count > 1 or n.candidate.words[0].tag in PROPER_TAGS]
    full = [n for n in full if n.surname[-1] not in "父母妻娘"]  # 実母春子 is no full name
    named = [n for n in group if n.surname or n.given]
    commonest = max(group, key=lambda name: name.candidate.count)
    choices = full or ([] if commonest in named else named)
    return max(choices, key=lambda name: name.candidate.count).candidate.core if choices else ""


def _parse(person: Candidate, cores: dict[str, Candidate]) -> NameParts:
    if person.stem in ROLES:
        return NameParts(person, title=person.stem)
    words = person.words
    title = ""
    last = person.words[-1]
    if (
        len(words) > 1
        and last.tag not in NAME_TAGS
        and (last.surface in ROLES | TITLES or ROLE_ENDING.search(last.surface))
    ):
        # The name is the part before the rank, however many words the rank has.
        tagged = next(at for at, word in enumerate(words) if word.tag not in PROPER_TAGS or word is last)
        known = [at for at in range(1, len(words)) if _is_name(cores.get(_text(words[:at])))]
        if not (size := max([tagged, *known])):
            return NameParts(person)
        words = words[:size]
        title = found[0] if (found := TITLE_ENDING.search(last.surface)) else last.surface
    text = _text(words)
    if "・" in text:
        return NameParts(person, text.split("・")[-1], text.split("・")[0], title)
    if at := _surname_length(words, cores):
        return NameParts(person, text[:at], text[at:], title)
    if len(words) == 1 and words[0].tag in ("surname", "place"):
        return NameParts(person, surname=text, title=title)
    if title and words[-1].tag != "given" and not text.startswith("お"):
        return NameParts(person, surname=text, title=title)
    if person.is_role and not title:
        is_surname = text.endswith("屋") and any(core.startswith(text) and not cores[core].is_role for core in cores)
        return NameParts(person, surname=text if is_surname else "")
    return NameParts(person, given=text, title=title)


def _text(words: list[Word]) -> str:
    return "".join(word.surface for word in words)


def _surname_length(words: list[Word], cores: dict[str, Candidate]) -> int:
    text = _text(words)
    for at in range(1, len(words)):
        head = _text(words[:at])
        tail = _text(words[at:])
        known = _is_name(cores.get(tail)) or f"{tail}子" in cores
        if HIRAGANA.fullmatch(head) or head == "御" or (HIRAGANA.fullmatch(tail) and not known):
            continue
        family = words[at - 1].tag in ("surname", "place") or _is_name(cores.get(head))
        if (known and (family or (len(head) > 1 and len(tail) > 1))) or (
            family and len(head) > 1 and words[at].tag in NAME_TAGS
        ):
            return len(head)
    # The dictionary has the famous as one word.
    if len(words) == 1 and words[0].tag == "person":
        return next((at for at in range(1, len(text) - 1) if _is_name(cores.get(text[at:]))), 0)
    return 0


def _is_name(candidate: Candidate | None) -> bool:
    """A word in 屋 may be a trade or a surname."""
    return (
        candidate is not None and len(candidate.core) > 1 and (not candidate.is_role or candidate.core.endswith("屋"))
    )


def _settle_halves(names: list[NameParts]) -> None:
    """A full name shows which half a lone name is, better than the dictionary does."""
    surnames = {name.surname for name in names if name.is_full}
    givens = {name.given for name in names if name.is_full}
    surnames |= {name.surname for name in names if name.title} - givens
    for name in names:
        lone = "" if name.is_full else name.surname or name.given
        if lone and (lone in surnames) != (lone in givens):
            name.surname, name.given = (lone, "") if lone in surnames else ("", lone)


def _root(given: str) -> str:
    """お春, 春子 and 春 share one."""
    return given.removeprefix("お").removesuffix("子") or given


class _JapaneseNameJoiner:
    def __init__(self, names: list[NameParts], sentence_starts: Sequence[int]) -> None:
        from networkx.utils import UnionFind  # slow to import

        self.names = names
        self.sets = UnionFind(name.candidate for name in names)
        self.by_initial: dict[str, list[NameParts]] = defaultdict(list)
        for name in names:
            self.by_initial[name.given[:1]].append(name)
        self.sentences = {
            name.candidate: {
                bisect_right(sentence_starts, phrase.start) for phrase in name.candidate.phrases if not phrase.spoken
            }
            for name in names
        }

    def join(self, names: Iterable[NameParts]) -> None:
        self.sets.union(*(name.candidate for name in names))

    def people(self, names: Iterable[NameParts]) -> Counter[Candidate]:
        counts: Counter[Candidate] = Counter()
        for name in names:
            counts[self.sets[name.candidate]] += name.candidate.count
        return counts

    def seen_together(self, some: Iterable[NameParts], person: Candidate) -> bool:
        """Two names that share the narrator's sentences are two people."""
        these = set().union(*(self.sentences[name.candidate] for name in some))
        root = self.sets[person]
        those = set().union(*(self.sentences[c] for c in self.sentences if self.sets[c] is root))
        return len(these & those) > max(1, min(len(these), len(those)) * TOGETHER)

    def join_if_sole(self, some: list[NameParts], others: Iterable[NameParts]) -> None:
        people = self.people(others)
        people.pop(self.sets[some[0].candidate], None)
        if len(people) == 1 and not self.seen_together(some, person := next(iter(people))):
            self.sets.union(person, *(name.candidate for name in some))

    def same_parts(self) -> None:
        groups: dict[tuple[str, str, str], list[NameParts]] = defaultdict(list)
        for name in self.names:
            if name.given:
                wife = name.title == "夫人" and not FEMALE_ENDING.search(name.given)
                title = name.title if wife and KANJI.fullmatch(name.given) else ""
                groups[name.surname, name.given, title].append(name)
            elif name.surname or name.title:
                groups[name.surname, "", name.title].append(name)
        for group in groups.values():
            self.join(group)

    def given_names(self) -> None:
        roots: dict[str, list[NameParts]] = defaultdict(list)
        for name in self.names:
            if name.given:
                roots[_root(name.given)].append(name)
        for group in roots.values():
            lone = [n for n in group if not n.surname]
            full = [n for n in group if n.surname]
            self.join(lone)
            # A woman may have two surnames, her father's and her husband's.
            if lone and (len(self.people(full)) == 1 or any(n.given.startswith("お") for n in lone)):
                self.join(group)

    def pet_names(self) -> None:
        """健ちゃん is 健太郎, if nobody else's name begins that way."""
        for name in sorted(self.names, key=lambda name: -len(name.given or name.surname)):
            short = name.given or name.surname
            polite = sum(phrase.polite for phrase in name.candidate.phrases) * 2 > name.candidate.count
            if (
                short
                and not name.is_full
                and ((len(short) == 1 and (polite or name.title)) or (len(short) == 2 and not name.title))
            ):
                longer = [n for n in self.by_initial[short[0]] if n.given.startswith(short) and n.given != short]
                clipped = any(n.given == f"{short}郎" for n in longer) and len(short) > 1
                if clipped or sum(n.candidate.count for n in longer) >= name.candidate.count / PET_NAME_RATIO:
                    self.join_if_sole([name], longer)

    def surnames(self) -> None:
        families: dict[str, list[NameParts]] = defaultdict(list)
        for name in self.names:
            if name.surname:
                families[name.surname].append(name)
        for family in families.values():
            lone = [n for n in family if not n.given and n.title not in FEMALE_TITLES]
            if not lone:
                continue
            head = max(lone, key=lambda name: name.candidate.count)
            for name in lone:
                if {name.title, head.title} != {"少年", "老人"}:
                    self.join_if_sole([name], [head])
            men = [n for n in family if n.given and not FEMALE_ENDING.search(n.given) and n.title not in FEMALE_TITLES]
            if len(self.people(n for n in family if n.given)) == 1 and not any(n.title for n in family):
                men = [n for n in family if n.given]
            if bearer := self._goes_by_surname(men):
                self.join_if_sole([n for n in lone if self.sets[n.candidate] is self.sets[head.candidate]], [bearer])

    def _goes_by_surname(self, bearers: list[NameParts]) -> NameParts | None:
        """Of several who bear a surname, the only one who is not called by their given name."""
        by_given = self.people(name for name in self.names if name.given and not name.surname)
        ranked = sorted({self.sets[n.candidate]: n for n in bearers}.items(), key=lambda item: by_given[item[0]])
        if len(ranked) > 1 and by_given[ranked[0][0]] * GIVEN_NAME_RATIO >= by_given[ranked[1][0]]:
            return None
        return ranked[0][1] if ranked else None

    def readings(self, ruby: Sequence[Ruby]) -> None:
        """A name in kana is the name in kanji that is read that way, by the book's ruby or the dictionary."""
        printed = {(start, end): fold(reading) for start, end, reading in ruby}
        read_as: dict[str, list[NameParts]] = defaultdict(list)
        kana = []
        for name in self.names:
            person = name.candidate
            if name.title or name.is_full:
                continue
            if HIRAGANA.fullmatch(fold(person.core)):
                kana.append(name)
                continue
            own = {printed.get((p.start, p.start + len(p.core)), "") for p in person.phrases} - {""}
            for reading in own or {"".join(word.reading for word in person.words)}:
                read_as[reading].append(name)
        for name in kana:
            self.join_if_sole([name], read_as.get(fold(name.candidate.core), []))

    def bare_titles(self) -> None:
        """警部 is 山田警部, if he is nearly the only one ever given that title."""
        for name in self.names:
            if name.surname or name.given or name.title not in TITLES - VAGUE:
                continue
            bearers = [n for n in self.names if n.title == name.title and (n.surname or n.given)]
            counts = self.people(bearers)
            for person, count in counts.most_common(1):
                if count >= max(2, counts.total() * DOMINANT_FOR_TITLE, name.candidate.count / BARE_TITLE_RATIO):
                    self.sets.union(person, name.candidate)

    def appositions(self) -> None:
        """The 船長 is 太郎, if 船長の太郎 is the only one whom the book puts that way."""
        named = [name for name in self.names if name.surname or name.given]
        named_at = {
            phrase.first: name for name in named for phrase in name.candidate.phrases if phrase.subject or phrase.of
        }
        for name in self.names:
            person = name.candidate
            if name.surname or name.given or person.stem in KIN or person.core in VAGUE:
                continue
            bearers = [named_at[p.after + 1] for p in person.phrases if p.of and p.after + 1 in named_at]
            if (
                bearers
                and len(bearers) * APPOSITION_RATIO >= person.count
                and (name.title not in TITLES or len(bearers) > 1)
            ):
                self.join_if_sole([name], bearers)
