"""Entities from facts: their names, types, mentions and rank."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from ...base.book import Range
from ...base.digests import digest
from ...base.facts import Fact, Hide, Naming, References, Rename, Retype, Sighting, Statement, Unrelate
from ...base.kinship import Sex, kin_with_role
from ...base.story_graph import Entity
from ..name_occurrences import occurrences
from .identity import group_forms, listed_apart

TYPE_WEIGHTS = {"character": 1.0, "place": 0.6, "group": 0.6}
OTHER_WEIGHT = 0.4
UNCONFIRMED_WEIGHT = 0.3
LISTED_BY_MODEL = 2  # mentions' worth, for each window in which a model listed the entity
DESCRIPTIONS = 3
ENTITY_ID_LENGTH = 10
NAMINGS = get_args(Naming)


def resolve_entities(book: str, text: str, facts: Sequence[Fact]) -> dict[str, Entity]:
    """The entity that each form stands for."""
    about: dict[str, list[tuple[int, Fact]]] = defaultdict(list)
    for order, fact in enumerate(facts):
        if isinstance(fact, Sighting | Rename | Retype | Hide | References):
            about[fact.form].append((order, fact))
    sightings = [fact for fact in facts if isinstance(fact, Sighting)]
    mentions = _mentions(text, sightings)
    read_by_model = max((sighting.known_at for sighting in sightings if sighting.origin == "model"), default=0)
    sexes = _stated_sexes(facts)
    firmly = {form: group for group in group_forms(facts, guessing=False) for form in group}
    apart = _held_apart(facts)
    owners: dict[str, Entity] = {}
    for forms in group_forms(facts):
        own = [fact for _, fact in sorted(item for form in forms for item in about[form])]
        if any(isinstance(fact, Hide) for fact in own):
            continue
        entity = _entity(book, {form: mentions[form] for form in forms}, own, firmly, read_by_model, len(text))
        stated = {sex for form in forms for sex in sexes[form]}
        if len(stated) == 1:
            entity = replace(entity, sex=stated.pop(), sex_is_stated=True)
        if others := {other for form in forms for other in apart[form]}:
            entity = replace(entity, apart_from=frozenset(others))
        owners |= dict.fromkeys(forms, entity)
    return owners


def _held_apart(facts: Sequence[Fact]) -> dict[str, set[str]]:
    refused = [(fact.source, fact.target) for fact in facts if isinstance(fact, Unrelate) and fact.type == "same_as"]
    apart: dict[str, set[str]] = defaultdict(set)
    for form, other in [*refused, *listed_apart(facts)]:
        apart[form].add(other)
        apart[other].add(form)
    return apart


def _stated_sexes(facts: Sequence[Fact]) -> dict[str, set[Sex]]:
    """What titles and stated ties say of each form."""
    said: dict[str, set[Sex]] = defaultdict(set)
    for fact in facts:
        match fact:
            case Sighting(sex_is_inferred=False) if fact.sex:
                said[fact.form].add(fact.sex)
            case Statement(inferred=False):
                if fact.target_sex:
                    said[fact.target].add(fact.target_sex)
                if (kin := kin_with_role(fact.role)) and kin.sex:
                    said[fact.source].add(kin.sex)
    return said


def _entity(
    book: str,
    mentions: dict[str, list[Range]],
    facts: list[Fact],
    firmly: dict[str, list[str]],
    read_by_model: int,
    until: int,
) -> Entity:
    sightings = [fact for fact in facts if isinstance(fact, Sighting)]
    modelled = [sighting for sighting in sightings if sighting.origin == "model"]
    new_names = [fact.name for fact in facts if isinstance(fact, Rename)]
    new_types = [fact.type for fact in facts if isinstance(fact, Retype)]
    references = [at for fact in facts if isinstance(fact, References) for at in fact.mentions if at < until]
    forms = sorted(mentions, key=lambda form: (-len(mentions[form]), form))
    namings = {sighting.form: sighting.naming for sighting in reversed(sightings)}
    # Of two names that are joined only by inference, the label comes from the fitter and commoner.
    main = min(forms, key=lambda f: (NAMINGS.index(namings[f]), -sum(len(mentions.get(g, ())) for g in firmly[f])))
    label = _label([form for form in forms if form in firmly[main]], namings, sightings)
    name = new_names[-1] if new_names else label
    type_votes = Counter(sighting.type for sighting in modelled or sightings)
    kind = new_types[-1] if new_types else type_votes.most_common(1)[0][0]
    first = min(sightings, key=lambda sighting: (sighting.known_at, sighting.start, sighting.form))
    spans = sorted(span for found in mentions.values() for span in found) or [(first.start, first.end)]
    standing = len(spans) + LISTED_BY_MODEL * sum(sighting.formal for sighting in modelled)
    groups = _firm_groups(sightings, firmly, label)
    return Entity(
        id=digest(book, first.form, length=ENTITY_ID_LENGTH),
        name=name,
        first_form=first.form,
        type=kind,
        aliases=tuple(form for form in forms if form != name),
        description=_description(modelled),
        importance=standing * _weight(sightings, spans, read_by_model) * TYPE_WEIGHTS.get(kind, OTHER_WEIGHT),
        spans=tuple(spans),
        named=any(sighting.weight >= 1 for sighting in sightings),
        naming="name" if new_names else namings[label],
        sex=max(sightings, key=lambda sighting: (bool(sighting.sex), len(sighting.mentions))).sex,
        guessed=frozenset(form for group in groups[1:] for form in group),
        references=tuple(sorted(references)),
        groups=groups,
        uses={form: tuple(sorted(mentions[form])) for form in forms},
    )


def _firm_groups(sightings: list[Sighting], firmly: dict[str, list[str]], label: str) -> tuple[tuple[str, ...], ...]:
    in_order = sorted(sightings, key=lambda sighting: (sighting.known_at, sighting.start, sighting.form))
    groups: dict[str, list[str]] = {firmly[label][0]: []}
    for form in dict.fromkeys(sighting.form for sighting in in_order):
        groups.setdefault(firmly[form][0], []).append(form)
    return tuple(map(tuple, groups.values()))


def _weight(sightings: list[Sighting], spans: list[Range], read_by_model: int) -> float:
    """Someone whom a model read about and did not list counts for less."""
    origins = {sighting.origin for sighting in sightings}
    if "model" in origins:
        return 1.0
    weight = max(sighting.weight for sighting in sightings)
    was_passed_over = "user" not in origins and spans[len(spans) // 2][0] < read_by_model
    return weight * UNCONFIRMED_WEIGHT if was_passed_over else weight


def _description(modelled: list[Sighting]) -> str:
    """The first ones say who someone is, and the latest what has become of them."""
    descriptions = list(dict.fromkeys(sighting.description for sighting in modelled if sighting.description))
    return " / ".join(descriptions[: DESCRIPTIONS - 1] + descriptions[DESCRIPTIONS - 1 :][-1:])


def _label(forms: list[str], namings: dict[str, Naming], sightings: list[Sighting]) -> str:
    """A name before a role or a pronoun; then the full name, the model's choice, and the commonest form."""
    votes = Counter(sighting.form for sighting in sightings if sighting.formal)
    full = {sighting.form for sighting in sightings if sighting.formal and sighting.origin == "quick"}
    return min(forms, key=lambda f: (NAMINGS.index(namings[f]), f not in full, len(f) * (f in full), -votes[f]))


def _mentions(text: str, sightings: list[Sighting]) -> dict[str, list[Range]]:
    mentions: dict[str, list[Range]] = {fact.form: [] for fact in sightings}
    for fact in sightings:
        size = fact.end - fact.start
        mentions[fact.form] += [(start, start + size) for start in fact.mentions if start + size <= len(text)]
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
