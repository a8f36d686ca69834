"""A book's people and their ties, with the family solved. "A's wife" joins the woman who turns out to be that."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from ...base.facts import Alias, Fact, FamilyClue, PossibleAlias, Rename, Retype, Sighting, Statement
from ...base.kinship import Kin, Sex, kin_with_role
from ...base.story_graph import FAMILY, Entity, Relation
from ..family.clue_weights import Claim, weigh
from ..family.extended_family import wider_family
from ..family.family_solver import solve
from .entities import resolve_entities
from .stated_relations import key_of, statements

ONE_PERSON = 0.5  # the weight below which a form, such as a bare "mother", is several people
OTHER_SEX: dict[Sex, Sex] = {"f": "m", "m": "f", "": ""}


@dataclass(frozen=True)
class Kindred:
    owners: dict[str, Entity]  # by form
    relations: list[Relation]
    suggestions: list[Relation]
    removed: set[Claim]


def find_kindred(book: str, text: str, facts: Sequence[Fact]) -> Kindred:
    telling = [fact for fact in facts if _tells_who_is_who(fact)]
    owners = resolve_entities(book, text, telling)
    joins: list[Fact] = []
    if any(entity.naming == "relative" for entity in owners.values()):
        joins += _named_relatives(_kindred(telling, owners, named_only=True), telling)
    if joins or len(telling) < len(facts):
        owners = resolve_entities(book, text, [*facts, *joins])
    return _kindred(facts, owners, named_only=False)


def _tells_who_is_who(fact: Fact) -> bool:
    """A new label must not split a person, nor a reader's "B is A's brother" make B the brother already known."""
    match fact:
        case Rename():
            return False
        case Retype():
            return fact.type == "character"
        case Statement(origin="user"):
            return fact.type == "spouse"
        case _:
            return True


def _kindred(facts: Sequence[Fact], owners: dict[str, Entity], named_only: bool) -> Kindred:
    stated, removed = statements(facts, owners)
    people = {entity.id: entity for entity in owners.values()}
    single = {f.form for f in facts if isinstance(f, Sighting) and f.weight >= ONE_PERSON and f.form in owners}
    single = {owners[form].id for form in single if not (named_only and owners[form].naming == "relative")}
    cast = {form: entity for form, entity in owners.items() if entity.id in single and entity.type == "character"}
    clues = [fact for fact in facts if isinstance(fact, FamilyClue)]
    close = [r for r in stated if r.type in FAMILY and {r.source, r.target} <= single]
    # Whoever is stated to be an aunt is not also a mother.
    pairs = [(r.source, r.target) for r in stated if r.type == "relative" and not r.inferred]
    pairs += [(r.source, r.target) for r in stated if r.role.startswith("step")]
    ruled_out = {key_of(a, kind, b) for pair in pairs for a, b in (pair, pair[::-1]) for kind in ("parent", "sibling")}
    cases = weigh(clues, cast)
    within_one = _within_one_person(facts, owners, removed) - {tie for tie in cases if cases[tie].is_worded}
    cases = {tie: case for tie, case in cases.items() if tie not in within_one}
    # Two names of one daughter may both join her household, but are not drawn as sisters.
    ruled_out |= {tie for tie in within_one if tie.type != "sibling"}
    solution = solve(close, cases, people, removed | ruled_out, _renamed(facts, owners))
    ties = [r for r in solution.ties if r in close or key_of(r.source, r.type, r.target) not in within_one]
    relations = [relation for relation in stated if relation not in close] + ties
    relations += [r for r in wider_family(ties, relations) if key_of(r.source, r.type, r.target) not in removed]
    return Kindred(_with_sexes(owners, relations), relations, solution.suggestions, removed)


def _renamed(facts: Sequence[Fact], owners: Mapping[str, Entity]) -> set[str]:
    """Those with two names that the rules guessed or offered as one, whether or not a reader has since agreed."""
    links = [f for f in facts if isinstance(f, PossibleAlias) or (isinstance(f, Alias) and f.inferred)]
    pairs = [(owners[link.form], owners[link.other]) for link in links if {link.form, link.other} <= owners.keys()]
    return {one.id for one, other in pairs if one is other}


def _within_one_person(facts: Sequence[Fact], owners: Mapping[str, Entity], removed: set[Claim]) -> set[Claim]:
    """A shared surname ties no two who may be one person, until the reader has said that they are not."""
    offers = [fact for fact in facts if isinstance(fact, PossibleAlias) and {fact.form, fact.other} <= owners.keys()]
    pairs = [(owners[offer.form].id, owners[offer.other].id) for offer in offers]
    pairs = [(one, other) for one, other in pairs if key_of(one, "same_as", other) not in removed]
    return {key_of(a, kind, b) for pair in pairs for a, b in (pair, pair[::-1]) for kind in FAMILY}


def _with_sexes(owners: Mapping[str, Entity], relations: list[Relation]) -> dict[str, Entity]:
    """Where nothing else tells, a wife's spouse is taken for a man."""
    people = {entity.id: entity for entity in owners.values()}
    for relation in (relation for relation in relations if relation.type == "spouse"):
        for one, other in ((relation.source, relation.target), (relation.target, relation.source)):
            if not people[one].sex:
                people[one] = replace(people[one], sex=OTHER_SEX[people[other].sex])
    return {form: people[entity.id] for form, entity in owners.items()}


def _named_relatives(kindred: Kindred, facts: Sequence[Fact]) -> Iterator[Fact]:
    """Someone known as "A's sister" is the one named person who is that."""
    people = {entity.id: entity for entity in kindred.owners.values()}
    holders: dict[tuple[str, str, Sex], dict[str, Kin]] = defaultdict(dict)
    for tie in (r for r in kindred.relations if r.type in FAMILY):
        kin = kin_with_role(tie.role) or Kin(tie.type)
        for holder, owner, what in ((tie.source, tie.target, kin), (tie.target, tie.source, kin.inverse())):
            if people[holder].naming in ("name", "role"):
                holders[owner, what.place, people[holder].sex][holder] = what
    for fact in _ties_by_rule(facts):
        if (stated := kin_with_role(fact.role)) and fact.source in kindred.owners and fact.target in kindred.owners:
            first = kindred.owners[fact.source]
            second = kindred.owners[fact.target]
            for relative, whose, word in ((first, second, stated), (second, first, stated.inverse())):
                named = holders[whose.id, word.place, relative.sex]
                if relative.naming == "relative" and whose.naming != "relative" and len(named) == 1:
                    ((holder, what),) = named.items()
                    if what.qualifier == word.qualifier or (not what.qualifier and word.qualifier != "step"):
                        yield Alias(relative.first_form, people[holder].first_form, inferred=True, origin="quick")


def _ties_by_rule(facts: Sequence[Fact]) -> Iterator[Statement | FamilyClue]:
    for fact in facts:
        match fact:
            case Statement(origin="quick") | FamilyClue(sign="implied"):
                yield fact
