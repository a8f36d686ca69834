"""Whom Mrs. Brown may have been before: the women who are spoken of as marrying Mr. Brown."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from math import log1p

from ..doc import Doc, Mention
from ..identity.name_groups import Group, Groups
from ..identity.name_joiner import MARRIED_NAME, Proposal
from ..identity.usage_evidence import Signs
from .en_mentions import NameUse
from .en_name_parts import MAIDENS_TITLES, givens, is_wife, surnames
from .en_names import Name, sex_of

CAST = 70  # the most often named, who are all that is compared
MARRYING = re.compile(r"\b(?:marri(?:ed|age)|marry(?:ing)?|wedding|bride|engage(?:d|ment)|wife|husband|match)\b")
FORMERLY = re.compile(r",? \(?(?:now|afterwards|formerly|née|late|who (?:was|is) now|(?:had )?bec[oa]me) ")
OF_AN_ELDER = re.compile(r"\b(?:mother|sons?|daughters?|widow|late|died|death|dead)\b")
HE_WITHIN = 500  # characters back, within which the man last named is the "he" of a sentence
PAIRED = 0.4  # "Ann and Ben", beside a sentence about marrying
TALK_FADES = 60_000  # characters; talk from long before may be of a match that came to nothing
STRAY_TALK = 0.4  # that is about nobody in the cast
STILL_THERE = 20  # sentences in which she acts
STILL_CALLED = 10  # times
LIKELIEST = 3
Person = Group[Name]


@dataclass(frozen=True)
class _Talk:
    bride: Person
    end: int
    share: float


def married_names(doc: Doc[NameUse], groups: Groups[Name]) -> Iterator[Proposal[Name]]:
    cast = groups.commonest(CAST)
    named = sorted(((use, person) for person in cast for use in person.uses), key=lambda pair: pair[0].start)
    maidens = {person for person in cast if sex_of(person.names) == "f" and not is_wife(person)}
    men = [person for person in cast if sex_of(person.names) == "m"]
    talks = _wedding_talk(doc, named, maidens, set(men))
    renamed = _said_outright(doc, named)
    for wife in (person for person in cast if is_wife(person) and not givens(person)):
        talk = [one for man in men if _may_be_husband(man, wife) for one in talks[man]]
        outright = {bride: at for (one, bride), at in renamed.items() if one is wife and bride in maidens}
        wedding = _wedding(wife, len(doc.text))
        claims = _claims(talk, wedding, len(doc.text))
        brides = [*outright, *sorted(claims, key=lambda bride: -claims[bride])[:LIKELIEST]]
        others = [bride.names[0] for bride in brides if not is_wife(groups[bride.names[0]])]
        as_elder = [use.start for use in wife.uses if OF_AN_ELDER.search(doc.text, *doc.sentence_at(use.start))]
        signs = partial(_signs, wife, as_elder, talk, outright)
        yield Proposal(MARRIED_NAME, wife.names[0], others, signs, "marriage")


def _may_be_husband(man: Person, wife: Person) -> bool:
    if husbands := {name.husband for name in wife.names} - {""}:
        return bool(husbands & givens(man))
    return bool(surnames(man) & surnames(wife))


def _wedding_talk(
    doc: Doc[NameUse], named: list[tuple[Mention, Person]], maidens: set[Person], men: set[Person]
) -> dict[Person, list[_Talk]]:
    """For each man, the unmarried women who share a sentence about marrying with him, or are named as a pair."""
    starts = [use.start for use, _ in named]

    def between(start: int, end: int) -> list[Person]:
        return [person for _, person in named[bisect_left(starts, start) : bisect_left(starts, end)]]

    talks: dict[Person, list[_Talk]] = defaultdict(list)
    for start, end in dict.fromkeys(doc.sentence_at(word.start()) for word in MARRYING.finditer(doc.text)):
        present = dict.fromkeys(between(start, end))
        brides = [person for person in present if person in maidens]
        grooms = [person for person in present if person in men]
        grooms = grooms or [person for person in between(start - HE_WITHIN, start) if person in men][-1:]
        for groom in grooms:
            talks[groom] += [_Talk(bride, end, 1 / len(brides) / len(grooms)) for bride in brides]
    for (left, first), (right, second) in pairwise(named):
        if doc.text[left.end : right.start] == " and ":
            for groom, bride in ((first, second), (second, first)):
                if groom in men and bride in maidens:
                    talks[groom].append(_Talk(bride, right.end, PAIRED))
    return talks


def _said_outright(doc: Doc[NameUse], named: list[tuple[Mention, Person]]) -> dict[tuple[Person, Person], int]:
    """Miss Grey, now Mrs. Brown."""
    found: dict[tuple[Person, Person], int] = {}
    for (left, first), (right, second) in pairwise(named):
        if not right.spoken and FORMERLY.fullmatch(doc.text, left.end, right.start):
            found.setdefault((first, second), right.end)
            found.setdefault((second, first), right.end)
    return found


def _wedding(wife: Person, until: int) -> int:
    """Until the narration calls her by his name, it may be only someone's hope."""
    return next((use.start for use in wife.uses if not use.spoken and use.start < until), wife.uses[0].start)


def _claims(talk: list[_Talk], wedding: int, until: int) -> dict[Person, float]:
    claims: dict[Person, float] = defaultdict(float)
    for one in talk:
        if one.end <= until:
            claims[one.bride] += one.share * 0.5 ** (abs(wedding - one.end) / TALK_FADES)
    return {bride: claim * (1 - _still_miss(bride, wedding, until)) ** 2 for bride, claim in claims.items()}


def _still_miss(bride: Person, wedding: int, until: int) -> float:
    """How surely she goes on in the story unmarried. People may still speak of a wife by her old name."""
    as_miss = [use.start for name in bride.names if name.title in MAIDENS_TITLES for use in name.uses]
    as_miss = [start for start in as_miss if start < until]
    acts = _acts_since(bride, wedding, until)
    since = sum(start > wedding for start in as_miss)
    return since / min(len(as_miss) + 1, max(since, STILL_CALLED)) * min(acts / STILL_THERE, 1)


def _acts_since(bride: Person, wedding: int, until: int) -> int:
    return sum(use.subject and not use.spoken and wedding < use.start < until for use in bride.uses)


def _signs(
    wife: Person, as_elder: list[int], talk: list[_Talk], outright: dict[Person, int], bride: Person, until: int
) -> Signs:
    wedding = _wedding(wife, until)
    claims = _claims(talk, wedding, until)
    own = claims.get(bride, 0.0)
    return {
        "talk": log1p(own),
        "share of the talk": own / (sum(claims.values()) + STRAY_TALK),
        "said outright": float(outright.get(bride, until + 1) <= until),
        "met before": float(bride.starts[0] < wife.starts[0]),
        "still Miss": _still_miss(bride, wedding, until),
        "old name fades": float(bride.starts.searchsorted(wedding) / bride.starts.searchsorted(until)),
        "acts on by her own name": log1p(_acts_since(bride, wedding, until) / STILL_THERE) / 2,
        "named as an elder": bisect_left(as_elder, until) / (int(wife.starts.searchsorted(until)) + 1),
        "narrated": float(any(not use.spoken and use.start < until for use in wife.uses)),
    }
