"""Who appears with whom, and who talks with whom."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations

from ...base.book import Range
from ...base.facts import Fact, Utterance
from ...base.story_graph import APPEARS_WITH, TALKS_WITH, Entity, Relation, Speech

CROWD = 8  # a sentence that names more is a list, and not a meeting
Pair = tuple[str, str]


def speeches_of(book: str, text: str, facts: Sequence[Fact], owners: Mapping[str, Entity]) -> list[Speech]:
    """The rules find the speeches, and a model's speaker outranks theirs. Nobody speaks before the book names them."""
    utterances = [fact for fact in facts if isinstance(fact, Utterance)]
    by_model = {
        fact.start: owners[fact.speaker]
        for fact in utterances
        if fact.origin == "model" and fact.speaker in owners and owners[fact.speaker].type == "character"
    }
    found = []
    for fact in (fact for fact in utterances if fact.origin != "model"):
        by_rule = owners.get(fact.speaker)
        speaker = by_model.get(fact.start, by_rule)
        addressee = owners.get(fact.addressee)
        if addressee is speaker:  # the rules had the turns the wrong way round
            addressee = by_rule
        addressees = (addressee.id,) if addressee and addressee is not speaker else ()
        words = text[fact.start : fact.end]
        inferred = fact.inferred or speaker is None or speaker is not by_rule
        found.append(Speech(book, fact.start, fact.end, words, speaker.id if speaker else None, addressees, inferred))
    return found


def conversations(speeches: Sequence[Speech]) -> list[Relation]:
    """One stray guess makes no conversation: each must have spoken to the other."""
    said: dict[Pair, list[Range]] = defaultdict(list)
    for speech in speeches:
        for addressee in speech.addressees if speech.speaker else ():
            said[speech.speaker or "", addressee].append((speech.start, speech.end))
    return [
        Relation(a, b, TALKS_WITH, "quick", tuple(sorted(spans + said[b, a])), inferred=True)
        for (a, b), spans in said.items()
        if a < b and (b, a) in said
    ]


def appearances(entities: list[Entity], starts: Sequence[int], ends: Sequence[int], until: int) -> list[Relation]:
    """Two entities appear together when one sentence names both, or, for people, two sentences in a row do."""
    present: dict[int, dict[str, Entity]] = defaultdict(dict)
    for entity in entities:
        for start, _ in entity.spans:
            present[bisect_right(starts, start) - 1][entity.id] = entity
    together: dict[Pair, list[Range]] = defaultdict(list)
    adjacent: dict[Pair, list[Range]] = defaultdict(list)
    for at, here in sorted(present.items()):
        if len(here) > CROWD:
            continue
        end = min(ends[at], until)
        for a, b in combinations(here.values(), 2):
            if "character" in (a.type, b.type):
                together[_pair(a, b)].append((starts[at], end))
        before = present.get(at - 1, {})
        for a in before.values() if len(before) <= CROWD else ():
            for b in here.values():
                if a.type == b.type == "character" and a.id not in here and b.id not in before:
                    adjacent[_pair(a, b)].append((starts[at - 1], end))
    return [
        Relation(*pair, APPEARS_WITH, "quick", tuple(together.get(pair, []) + adjacent.get(pair, [])))
        for pair in together | adjacent
    ]


def _pair(a: Entity, b: Entity) -> Pair:
    return (a.id, b.id) if a.id < b.id else (b.id, a.id)
