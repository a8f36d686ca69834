"""What only Neo4j does: the native graph, Cypher questions, and a server that fails."""

import pytest
from neo4j import ManagedTransaction, Transaction
from neo4j.exceptions import Neo4jError

from core.base.errors import StoreError
from core.library.api import Library
from core.retrieval.retrievers.cypher_patterns import Pattern
from core.retrieval.retrievers.cypher_search import run_pattern
from core.samples import STORIES
from core.store.neo4j import connection as neo4j_connection
from core.store.neo4j import neo4j_store as neo4j_store
from support import ENGLISH, JAPANESE, free_port, yomitoki
from support.files import TRICKY_NAME
from support.neo4j_server import PASSWORD
from support.scripted import calls

pytestmark = pytest.mark.neo4j


@pytest.fixture
def shared(neo4j, model):
    with Library() as library:
        for story in STORIES:
            library.add(story)
        yield library


def pattern(edges, returns="b", count=False, **names):
    edges = [{"source": s, "target": t, "types": kinds.split(), "directed": kinds == "parent"} for s, kinds, t in edges]
    nodes = [{"variable": variable, "name": name} for variable, name in names.items()]
    return {"wording": "w", "nodes": nodes, "edges": edges, "returns": list(returns), "count": count}


def rows(library, wanted, until=None):
    return sorted(run_pattern(Pattern(**wanted), library.view(JAPANESE, until)).rows)


def test_the_graph_is_native_and_follows_the_facts(shared, neo4j):
    wives = """MATCH (:YomitokiBook {title: $title})<-[:PART_OF]-(:YomitokiChunk)-[:MENTIONS]->(e)-[:SPOUSE]-(w)
               WHERE e.name = 'Tobias Wren' RETURN DISTINCT w.name AS name"""
    assert neo4j.query(wives, title=ENGLISH) == [{"name": "Agnes"}]
    marks = "MATCH (:YomitokiEntity {name: 'Agnes'})-[r:SPOUSE]-() RETURN r.inferred AS inferred, r.role AS role"
    assert neo4j.query(marks) in ([{"inferred": False, "role": role}] for role in ("wife", "husband"))
    view = shared.view(ENGLISH)
    agnes = view.graph.by_form["Agnes"]
    shared.corrections(view).rename(agnes, TRICKY_NAME)
    shared.corrections(view).relate(agnes, "`]->() DELETE n //", view.graph.by_form["Edwin"], (0, 9))
    assert neo4j.query(wives, title=ENGLISH) == [{"name": TRICKY_NAME}]


def test_other_peoples_data_is_untouched(shared, neo4j):
    book = shared.book(JAPANESE).id
    neo4j.query(
        """MATCH (e:YomitokiEntity {name: '静江'})
           CREATE (e)-[:SPOUSE {type: 'spouse'}]->(:Entity {book: $book, name: 'theirs'}), (:Book {id: $book})""",
        book=book,
    )
    assert rows(shared, pattern([("a", "spouse", "b")], a="静江")) == ["柏木宗一郎"]
    for stored in shared.books():
        shared.remove(stored.id)
    left = neo4j.query("MATCH (n) RETURN labels(n)[0] AS label ORDER BY label")
    assert [row["label"] for row in left] == ["Book", "Entity", "YomitokiLibrary"]


@pytest.mark.parametrize(
    ("wanted", "expected"),
    [
        (pattern([("a", "parent", "b")], a="宗一郎"), ["修平", "小夜子"]),
        (pattern([("a", "spouse sibling", "b")], a="宗一郎"), ["宗次郎", "静江"]),
        (pattern([("a", "spouse", "c"), ("c", "sibling", "b")], a="静江"), ["宗次郎"]),
        (pattern([("a", "parent", "b"), ("c", "追う", "b")], a="宗一郎", c="真壁"), ["修平"]),
        (pattern([("a", "parent", "b")], count=True, a="宗一郎"), ["count: 2"]),
    ],
    ids=["look-up", "several types", "two hops", "intersection", "count"],
)
def test_patterns(shared, wanted, expected):
    assert rows(shared, wanted) == expected


def test_relation_properties_and_the_spoiler_point(shared, model):
    loan = {"source": "修平", "type": "借りる", "target": "源蔵", "quote": "源さんから十五円借りました"}
    model.in_turn({"entities": [], "relations": [loan | {"properties": {"amount": "十五円"}}]})
    shared.build(JAPANESE)
    wanted = pattern([("a", "借りる", "b")], a="修平")
    wanted["edges"][0] |= {"property": "amount", "contains": "十五"}
    assert rows(shared, wanted) == ["源蔵 {'amount': '十五円'}"]
    anyone = pattern([("a", "", "b")], a="鳴海先生")
    assert rows(shared, anyone) == ["宗次郎"] and rows(shared, anyone, 3000) == []


def test_the_strategy_feeds_an_error_back_once_and_shows_its_query(shared, model):
    attack = pattern([("a", "spouse", "b")], a="x'}) DETACH DELETE a //")
    model.in_turn({"patterns": [attack]}, {"patterns": [pattern([("a", "spouse", "b")], a="宗一郎")]})
    found = shared.ask("宗一郎の妻は？", strategy="cypher")
    assert "relation types: " in model.requests[0].text and "no entity called" in model.requests[1].text
    assert found.trace.steps[-2].detail.startswith("MATCH") and found.trace.steps[-1].detail == "静江"
    assert "宗一郎の妻の静江" in model.requests[2].text and found.triples[0].relation == "spouse"


def test_the_agent_has_it_as_a_tool(shared, model):
    model.in_turn(calls(("cypher", pattern([("a", "spouse", "b")], a="宗一郎"))))
    shared.ask("宗一郎の妻は？")
    assert model.requests[-1].tool_results[0].startswith("<book>\n静江")


def test_copying_there_and_back_gives_the_same_answers(samples, neo4j, tmp_path):
    expected = samples.ask("修平の借金").to_json()
    yomitoki("copy", "--to", "neo4j")
    yomitoki("copy", "--to", "sqlite", YOMITOKI_HOME=str(tmp_path / "back"))
    with Library(neo4j_uri=neo4j.uri.replace("bolt", "neo4j")) as routed:
        assert routed.ask("修平の借金").to_json() == expected
    assert Library(tmp_path / "back", neo4j_uri="").ask("修平の借金").to_json() == expected


def test_failures_are_plain_and_never_fall_back(neo4j, home):
    assert "refused the user name or password" in yomitoki("books", ok=False, NEO4J_PASSWORD="wrong").err
    assert "cannot be reached" in yomitoki("books", ok=False, NEO4J_URI=f"bolt://127.0.0.1:{free_port()}").err
    assert "NEO4J_URI must look like" in yomitoki("books", ok=False, NEO4J_URI="http://127.0.0.1").err
    neo4j.query("CREATE (:YomitokiLibrary {format: 99})")
    assert "newer Yomitoki" in yomitoki("books", ok=False, NEO4J_PASSWORD=PASSWORD).err
    assert not home.exists()


def test_a_restart_in_mid_import_leaves_no_half_book(neo4j, library, monkeypatch):
    monkeypatch.setattr(neo4j_connection, "RETRY_SECONDS", 0)
    write_chunks = neo4j_store.write_chunks
    with monkeypatch.context() as patch, Library() as doomed, pytest.raises(StoreError, match="cannot be reached"):
        patch.setattr(neo4j_store, "write_chunks", lambda *arguments: (neo4j.kill(), write_chunks(*arguments)))
        doomed.add(STORIES[1])
    neo4j.start()
    assert neo4j.query("MATCH (n) RETURN labels(n) AS labels") == [{"labels": ["YomitokiLibrary"]}]
    assert library.add(STORIES[1])[0].book.title == ENGLISH


def test_a_transient_error_is_tried_again_and_then_called_what_it_is(neo4j, library, monkeypatch):
    monkeypatch.setattr(neo4j_connection, "RETRY_SECONDS", 2)
    failures = []
    run = Transaction.run

    def deadlocked(*arguments, **parameters):
        if failures and failures.pop():
            code = "Neo.TransientError.Transaction.DeadlockDetected"
            raise Neo4jError._hydrate_neo4j(code=code, message="A deadlock was found.")
        return run(*arguments, **parameters)

    with Library() as shared:
        for kind in (Transaction, ManagedTransaction):
            monkeypatch.setattr(kind, "run", deadlocked)
        failures.append(True)
        with shared.store.lock("name"):
            failures.append(True)
            shared.store.put("kind", "key", "value")
        assert shared.store.get("kind", "key") == "value"
        failures += [True] * 1000
        with pytest.raises(StoreError, match=r"is running, but.*A deadlock"):
            shared.store.put("kind", "key", "other")
        failures.clear()
