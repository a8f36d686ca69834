"""`traverse` gives the same triples on every store, since each is held to the book's own graph."""

import json

import pytest

from core.base.errors import InputError
from core.evaluation.configurations import Configuration, configuration
from core.library.api import Library
from core.retrieval.options import Options
from core.samples import STORIES
from support import JAPANESE, yomitoki

WIFE = frozenset(("静江", "柏木宗一郎"))
BROTHER = frozenset(("柏木宗一郎", "宗次郎"))


@pytest.fixture
def library(any_store):
    with Library() as opened:
        opened.add(STORIES[0])
        yield opened


def triples(library, question, until=None, **options):
    return library.ask(question, book=JAPANESE, strategy="traverse", until=until, options=Options(**options)).triples


def pairs(*arguments, **options):
    return {frozenset((one.subject, one.object)) for one in triples(*arguments, **options)}


def test_it_goes_as_deep_as_asked_through_the_types_asked(library):
    assert pairs(library, "静江", depth=1, relation_types=("spouse", "sibling")) == {WIFE}
    assert pairs(library, "静江", depth=2, relation_types=("Spouse", "sibling")) == {WIFE, BROTHER}
    filters = ("--type", "spouse", "--type", "sibling", "--depth", "2")
    shown = json.loads(yomitoki("ask", "静江", "--strategy", "traverse", *filters, "--json").out)["triples"]
    assert {triple["relation"] for triple in shown} == {"spouse", "sibling"}


def test_it_keeps_to_a_property(library, server):
    assert pairs(library, "静江", depth=1, relation_property="role", relation_types=("spouse", "talks_with")) == {WIFE}
    loan = {"source": "修平", "type": "借りる", "target": "源蔵", "quote": "源さんから十五円借りました"}
    server.in_turn({"entities": [], "relations": [loan | {"properties": {"amount": "十五円"}}]})
    with Library(openai_base_url=server.url) as modelled:
        modelled.build(JAPANESE)
    assert pairs(library, "修平", relation_property="amount") == {frozenset(("修平", "源蔵"))}
    assert pairs(library, "修平", relation_property="Amount = 十五") == {frozenset(("修平", "源蔵"))}
    assert pairs(library, "修平", relation_property="amount=百") == set()


def test_every_store_gives_the_same_triples_and_none_past_the_guard(any_store, library, tmp_path):
    local = Library(tmp_path / "local", neo4j_uri="", cassandra_hosts="")
    local.maintenance.copy_from(library.store)
    view = library.view(JAPANESE)
    stored = library.store.edges_at(view.id, view.revision, list(view.graph.by_id), [])
    assert stored == (None if any_store == "sqlite" else {relation.id for relation in view.graph.relations})
    assert library.store.edges_at(view.id, "an earlier revision", list(view.graph.by_id), []) is None
    for until in (None, 1500, 3000):
        for depth in (1, 2, 3):
            found = triples(library, "宗一郎が時計のことで怒った相手", until, depth=depth)
            assert found == triples(local, "宗一郎が時計のことで怒った相手", until, depth=depth)
            assert max(one.end for one in found) <= (until or view.until)


def test_filters_are_part_of_a_configurations_name():
    chosen = Configuration("traverse", Options(depth=3, relation_types=("parent", "a+b"), relation_property="at=1:30,"))
    assert chosen.name == "traverse:depth=3:relation_types=parent+a%2Bb:relation_property=at=1%3A30%2C"
    assert configuration(chosen.name) == chosen


def test_a_rule_answers_if_its_ties_pass_the_filters(samples):
    def asked(kind):
        return samples.ask("宗一郎の妻は誰？", strategy="traverse", options=Options(relation_types=(kind,)))

    assert asked("spouse").answer == "静江"
    assert {triple.relation for triple in asked("parent").triples} == {"parent"}
    assert "This book's types: " in str(asked("parents").notes[0])


def test_filters_that_would_do_nothing_are_refused(samples):
    for refused in (
        lambda: samples.ask("bell", options=Options(relation_types=("parent",))),
        lambda: configuration("combined:relation_property=role"),
        lambda: Options(relation_types="parent"),
        lambda: Options(relation_property="=mother"),
    ):
        with pytest.raises(InputError):
            refused()
