"""Entities from facts: their names, types, mentions and rank."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import get_args

from ...base.book import Range
from ...base.digests import digest
from ...base.facts import Fact, Naming
from ...base.kinship import Sex, kin_with_role
from ...base.story_graph import Entity
from ...language.sentences import ABBREVIATIONS
from .identity import group_forms

TYPE_WEIGHTS = {"character": 1.0, "place": 0.6, "group": 0.6}
OTHER_WEIGHT = 0.4
UNCONFIRMED_WEIGHT = 0.3
DESCRIPTIONS = 3
NAMINGS = get_args(Naming)
LETTER_RUNS = (re.compile(r"[^\W_぀-鿿가-힣]{2}"), re.compile("[ァ-ヺー]{2}"))
KANJI_RUN = re.compile("[㐀-鿿々]{2}")


def resolve_entities(book: str, text: str, facts: Sequence[Fact]) -> dict[str, Entity]:
    """The entity that each form stands for."""
    about: dict[str, list[tuple[int, Fact]]] = defaultdict(list)
    for order, fact in enumerate(facts):
        if fact.kind in ("entity", "rename", "retype", "hide", "reference"):
            about[fact.subject].append((order, fact))
    mentions = _mentions(text, [fact for fact in facts if fact.kind == "entity"])
    read_by_model = max((f.known_at for f in facts if f.kind == "entity" and f.origin == "model"), default=0)
    sexes = _stated_sexes(facts)
    firmly = {form: group for group in group_forms(facts, guessing=False) for form in group}
    owners: dict[str, Entity] = {}
    for forms in group_forms(facts):
        own = [fact for _, fact in sorted(item for form in forms for item in about[form])]
        if not any(fact.kind == "hide" for fact in own):
            entity = _entity(book, {form: mentions[form] for form in forms}, own, firmly, read_by_model, len(text))
            if len(said := {sex for form in forms for sex in sexes[form]}) == 1:
                entity = replace(entity, sex=said.pop(), sex_is_stated=True)
            if guessed := set(forms) - set(firmly.get(entity.name) or firmly[entity.first_form]):
                entity = replace(entity, guessed=frozenset(guessed))
            owners |= dict.fromkeys(forms, entity)
    return owners


def _stated_sexes(facts: Sequence[Fact]) -> dict[str, set[Sex]]:
    """What titles and stated ties say of each form."""
    said: dict[str, set[Sex]] = defaultdict(set)
    for fact in (fact for fact in facts if fact.kind in ("entity", "relation") and not fact.inferred):
        if fact.sex:
            said[fact.subject if fact.kind == "entity" else fact.object].add(fact.sex)
        if (kin := kin_with_role(fact.role)) and kin.sex:
            said[fact.subject].add(kin.sex)
    return said


def _entity(
    book: str,
    mentions: dict[str, list[Range]],
    facts: list[Fact],
    firmly: dict[str, list[str]],
    read_by_model: int,
    until: int,
) -> Entity:
    sightings = [fact for fact in facts if fact.kind == "entity"]
    modelled = [fact for fact in sightings if fact.origin == "model"]
    corrected = {fact.kind: fact.value for fact in facts if fact.origin == "user"}
    forms = sorted(mentions, key=lambda form: (-len(mentions[form]), form))
    namings = {fact.subject: fact.naming for fact in reversed(sightings)}
    # Of two names that are joined only by inference, the label comes from the fitter and commoner.
    main = min(forms, key=lambda f: (NAMINGS.index(namings[f]), -sum(len(mentions.get(g, ())) for g in firmly[f])))
    label = _label([form for form in forms if form in firmly[main]], namings, sightings)
    name = corrected.get("rename") or label
    kind = corrected.get("retype") or Counter(fact.value for fact in modelled or sightings).most_common(1)[0][0]
    first = min(sightings, key=lambda fact: (fact.known_at, fact.start, fact.subject))
    spans = sorted(span for found in mentions.values() for span in found) or [(first.start, first.end)]
    weight = 1.0 if modelled else max(fact.weight for fact in sightings)
    if not modelled and "entity" not in corrected and spans[len(spans) // 2][0] < read_by_model:
        weight *= UNCONFIRMED_WEIGHT
    descriptions = list(dict.fromkeys(fact.description for fact in modelled if fact.description))
    # The first says who someone is, and the latest what has become of them.
    chosen = descriptions[: DESCRIPTIONS - 1] + descriptions[DESCRIPTIONS - 1 :][-1:]
    return Entity(
        id=digest(book, first.subject, length=10),
        name=name,
        first_form=first.subject,
        type=kind,
        aliases=tuple(form for form in forms if form != name),
        description=" / ".join(chosen),
        importance=(len(spans) + 2 * sum(f.formal for f in modelled)) * weight * TYPE_WEIGHTS.get(kind, OTHER_WEIGHT),
        spans=tuple(spans),
        named=any(fact.weight >= 1 for fact in sightings),
        naming="name" if "rename" in corrected else namings[label],
        sex=max(sightings, key=lambda fact: (bool(fact.sex), len(fact.mentions))).sex,
        references=tuple(sorted(at for f in facts if f.kind == "reference" for at in f.mentions if at < until)),
    )


def _label(forms: list[str], namings: dict[str, Naming], sightings: list[Fact]) -> str:
    """A name before a role or a pronoun; then the full name, the model's choice, and the commonest form."""
    votes = Counter(fact.subject for fact in sightings if fact.formal)
    full = {fact.subject for fact in sightings if fact.formal and fact.origin == "quick"}
    return min(forms, key=lambda f: (NAMINGS.index(namings[f]), f not in full, len(f) * (f in full), -votes[f]))


def _mentions(text: str, sightings: list[Fact]) -> dict[str, list[Range]]:
    mentions: dict[str, list[Range]] = {fact.subject: [] for fact in sightings}
    for fact in sightings:
        size = fact.end - fact.start
        mentions[fact.subject] += [(start, start + size) for start in fact.mentions if start + size <= len(text)]
    # A form that only the model knows is searched for, and takes no place that a longer form holds.
    searched = {form for form, found in mentions.items() if not found}
    if not searched:
        return mentions
    taken = bytearray(len(text))
    for form in sorted(mentions, key=lambda form: (-len(form), form)):
        if form in searched:
            mentions[form] = [(start, end) for start, end in occurrences(form, text) if not taken[start]]
        for start, end in mentions[form]:
            taken[start:end] = b"\1" * (end - start)
    return mentions


def occurrences(form: str, text: str) -> Iterator[Range]:
    """Where a name stands as a word: not Ann in Anne, nor a one-kanji name inside a compound.

    Between its words, any space will do, as will the underscores of italics, and Mr. is Mr with or without its stop.
    """
    runs = (*LETTER_RUNS, KANJI_RUN) if len(form) == 1 else LETTER_RUNS
    for found in re.finditer(r"_*\s+_*".join(map(_word_pattern, form.split() or [form])), text):
        start, end = found.span()
        if not any(run.match(text, edge - 1) for run in runs for edge in (start, end) if edge):
            yield start, end


def _word_pattern(word: str) -> str:
    short = word.removesuffix(".")
    return (
        rf"{short}(?:\.(?=\s+\w))?"
        if short.capitalize() in ABBREVIATIONS and short.lower() != "no"
        else re.escape(word)
    )
