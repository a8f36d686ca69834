"""The signs that two entities are one person: in their names, and in how the story uses them."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from math import hypot, log, log1p

from ..base.story_graph import MEETINGS, TALKS_WITH, Entity
from .view import View

NEAR = 600  # Japanese characters
NEIGHBOURS = (-1, 1)  # the speeches before and after one
FEW = 2  # added to a count before a share is taken of it, so that one case proves little
PART_OF_THE_BOOK = re.compile(r" \(.*\)$")
KANJI = re.compile("[㐀-鿿]")
Signs = dict[str, float]


@dataclass(frozen=True)
class Profile:
    entity: Entity
    names: frozenset[str]  # with no title or honorific
    titled: float  # the share of their mentions that have one
    has_full_name: bool
    starts: list[int]
    sentences: frozenset[int]
    reach: float  # the share of the book that lies near a mention
    spoken: int  # mentions that stand in a speech
    said_by: Counter[str | None]
    said_beside: Counter[str | None]  # who speaks just before or after the speeches that name them
    company: Counter[str]
    rank: int


def profile_of(view: View, entity: Entity) -> Profile:
    speeches = view.graph.speeches
    starts = [start for start, _ in entity.spans]
    latest = [(bisect_right(speeches, start, key=lambda speech: speech.start) - 1, start) for start in starts]
    naming = [at for at, start in latest if at >= 0 and start < speeches[at].end]
    said_beside: Counter[str | None] = Counter()
    for at in naming:
        around = {speeches[at + step].speaker for step in NEIGHBOURS if 0 <= at + step < len(speeches)}
        said_beside.update(around - {speeches[at].speaker})
    company: Counter[str] = Counter()
    for relation in view.graph.relations_of(entity.id):
        if relation.type in MEETINGS:
            company[relation.source if relation.target == entity.id else relation.target] += relation.weight
    written = {form: PART_OF_THE_BOOK.sub("", form) for form in entity.uses}
    bare = {form: _bare(view, words) for form, words in written.items()}
    width = 2 * NEAR * view.language.script.scale
    covered = width + sum(min(after - before, width) for before, after in pairwise(starts))
    return Profile(
        entity=entity,
        names=frozenset(bare.values()),
        titled=sum(len(entity.uses[form]) for form in bare if bare[form] != written[form].casefold()) / len(starts),
        has_full_name=any(a != b and a in b for a in bare.values() for b in bare.values()),
        starts=starts,
        sentences=frozenset(view.index.starts.searchsorted(starts, "right").tolist()),
        reach=min(covered / view.until, 1),
        spoken=len(naming),
        said_by=Counter(speeches[at].speaker for at in naming),
        said_beside=said_beside,
        company=company,
        rank=list(view.graph.by_id).index(entity.id),
    )


def _bare(view: View, form: str) -> str:
    words = [word for word in form.split() if word.rstrip(".").capitalize() not in view.language.titles]
    return view.language.bare_name(" ".join(words) or form).casefold()


def signs_of(view: View, greater: Profile, lesser: Profile) -> Signs:
    return _name_signs(view, greater, lesser) | _scene_signs(view, greater, lesser) | _speech_signs(greater, lesser)


def _name_signs(view: View, first: Profile, second: Profile) -> Signs:
    spaced = view.language.script.spaced

    def parts(name: str) -> set[str]:
        return set(name.split() if spaced else KANJI.findall(name))

    def is_within(name: str, other: str) -> bool:
        return parts(name) <= parts(other) if spaced else name in other

    both = (first.entity, second.entity)
    names = [(a, b) for a in first.names for b in second.names]
    are_names = all(entity.naming == "name" for entity in both)
    within = any(is_within(a, b) or is_within(b, a) for a, b in names)
    shared = any(parts(a) & parts(b) for a, b in names)
    sexes = {entity.sex for entity in both}
    return {
        "any pair": 1,
        "two names": are_names,
        "no name": all(entity.naming != "name" for entity in both),
        "name within name": are_names and within,
        "name within name, unspaced": are_names and within and not spaced,
        "names share a part": are_names and shared,
        "names share a kanji": shared and not spaced,
        "role within role": not are_names and within,
        "one has a title": abs(first.titled - second.titled) * spaced,
        "both have titles": min(first.titled, second.titled) * spaced,
        "both have full names": first.has_full_name and second.has_full_name,
        "neither has a full name": are_names and not first.has_full_name and not second.has_full_name,
        "same sex": sexes in ({"f"}, {"m"}),
        "both women": sexes == {"f"},
        "other sex": sexes == {"f", "m"},
        "may be several people": not all(entity.named for entity in both),
    }


def _scene_signs(view: View, greater: Profile, lesser: Profile) -> Signs:
    between = view.graph.between(greater.entity.id, lesser.entity.id)
    near = NEAR * view.language.script.scale
    starts = greater.starts
    beside = sum(bisect_left(starts, at - near) < bisect_left(starts, at + near) for at in lesser.starts)
    count = len(lesser.starts)
    return {
        "tied": any(r.role for r in between),
        "talk": log1p(sum(r.weight for r in between if r.type == TALKS_WITH)),
        "in one sentence": len(greater.sentences & lesser.sentences) / (beside + FEW),
        "in the same scenes": beside / (count + FEW),
        "nearer than by chance": log((beside + FEW) / (count * greater.reach + FEW)),
        "same company": _same_company(greater, lesser),
        "mentions of the greater": log1p(len(starts)),
        "mentions of the lesser": log1p(count),
        "rank of the greater": log1p(greater.rank),
    }


def _same_company(first: Profile, second: Profile) -> float:
    """The cosine of whom each meets, apart from each other."""
    others = sorted((first.company.keys() | second.company.keys()) - {first.entity.id, second.entity.id})
    mine = [first.company[other] ** 0.5 for other in others]
    theirs = [second.company[other] ** 0.5 for other in others]
    return sum(a * b for a, b in zip(mine, theirs, strict=True)) / (hypot(*mine) * hypot(*theirs) or 1)


def _speech_signs(first: Profile, second: Profile) -> Signs:
    """People answer to their own names, and seldom say them."""
    turns = ((first, second), (second, first))
    shares = [profile.spoken / len(profile.starts) for profile in (first, second)]
    return {
        "one is what people say": abs(shares[0] - shares[1]),
        "both are what people say": min(shares),
        "one answers to the other": max(a.said_beside[b.entity.id] / (a.spoken + FEW) for a, b in turns),
        "one says the other": max(a.said_by[b.entity.id] / (a.spoken + FEW) for a, b in turns),
    }
