"""The fold: the graph that follows from the facts known by some point of a book."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ...base.book import Range, Span
from ...base.facts import Fact, PossibleAlias
from ...base.kinship import kin_with_role
from ...base.story_graph import FAMILY, Entity, Graph, Relation
from ...language.keyword_index import Index
from .identity import listed_apart
from .kindred import Kindred
from .meetings import appearances, conversations, speeches_of
from .shared_names import with_bearers
from .stated_relations import key_of
from .unconfirmed_ties import kindred_as_read

LEADS = 6  # the characters whose close family is ranked up
FAMILY_OF_A_LEAD = 2.0
EVIDENCE = 3  # sentences that a relation carries with their text
SUGGESTIONS = 20


def resolve(book: str, text: str, index: Index, facts: Sequence[Fact], windows: Sequence[Range] = ()) -> Graph:
    """`text` is the book as far as it has been read. Facts from beyond its end do not exist.

    `windows` are the ranges that a model has read.
    """
    known = with_bearers([fact for fact in facts if fact.known_at <= len(text)], text)
    known = [fact for fact in known if fact.known_at <= len(text)]
    kindred = kindred_as_read(book, text, known, windows)
    entities = _ranked(kindred)
    speeches = speeches_of(book, text, known, kindred.owners)
    met = conversations(speeches) + appearances(entities, index.starts.tolist(), index.ends.tolist(), len(text))
    relations = kindred.relations + [r for r in met if (r.source, r.type, r.target) not in kindred.removed]
    people = {entity.id: entity for entity in entities}
    merges = {frozenset((r.source, r.target)): r for r in reversed(list(_maybe_the_same(known, kindred)))}
    suggestions = [*reversed(merges.values()), *kindred.suggestions][:SUGGESTIONS]
    drawn, suggested = (tuple(_finished(r, people, book, text) for r in group) for group in (relations, suggestions))
    return Graph(book, tuple(entities), drawn, suggested, tuple(speeches))


def _ranked(kindred: Kindred) -> list[Entity]:
    def in_order(entities: Iterator[Entity]) -> list[Entity]:
        return sorted(entities, key=lambda entity: (-entity.importance, entity.first, entity.id))

    entities = in_order(iter({entity.id: entity for entity in kindred.owners.values()}.values()))
    leads = {entity.id: entity.importance for entity in entities[:LEADS]}
    ties = [(r.source, r.target) for r in kindred.relations if r.type in FAMILY]
    close = {person for tie in ties for person in tie if person not in leads and not leads.keys().isdisjoint(tie)}
    most = min(leads.values(), default=0)
    return in_order(
        replace(e, importance=min(e.importance * FAMILY_OF_A_LEAD, (most + e.importance) / 2)) if e.id in close else e
        for e in entities
    )


def _maybe_the_same(facts: Sequence[Fact], kindred: Kindred) -> Iterator[Relation]:
    """Unless a reader or a model has held the two apart."""
    apart = listed_apart(facts)
    owners = kindred.owners
    for fact in facts:
        if isinstance(fact, PossibleAlias) and fact.form in owners and fact.other in owners:
            first = owners[fact.form]
            second = owners[fact.other]
            if first is not second and key_of(first.id, "same_as", second.id) not in kindred.removed:
                if not any((a, b) in apart for a in first.forms for b in second.forms):
                    yield Relation(first.id, second.id, "same_as", "quick", ((fact.start, fact.end),), inferred=True)


def _finished(relation: Relation, people: Mapping[str, Entity], book: str, text: str) -> Relation:
    """With its role word fitted to the person, and its first sentences."""
    kin = kin_with_role(relation.role)
    role = kin._replace(sex=people[relation.source].sex or kin.sex).role if kin else ""
    sentences = [(start, end) for start, end in relation.spans if start < end]  # a reader need not give one
    evidence = tuple(Span(book, start, end, text[start:end]) for start, end in sentences[:EVIDENCE])
    return replace(relation, role=role, evidence=evidence)
