"""A book's graph as plain rows, for `traverse` and for cqlsh. An edge is in the partition of each of its ends."""

from collections import defaultdict
from collections.abc import Callable, Collection

from ...base.story_graph import Graph
from .cassandra_connection import Connection, Row

ADD_ENTITY = """INSERT INTO yomitoki_entities (book, id, name, type, aliases, mentions, first, description)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?)"""
ADD_EDGE = """INSERT INTO yomitoki_edges (
                  book, entity, type, id, source, source_name, target, target_name, role, inferred, weight, properties,
                  start, end, sentence) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"""
EDGES = "SELECT id FROM yomitoki_edges WHERE book = ? AND entity = ?"
UNMARK = "DELETE revision FROM yomitoki_entities WHERE book = ?"
LONGEST_SENTENCE = 2000  # characters


class GraphRows:
    """Whoever writes or clears a book's rows holds its lock."""

    def __init__(self, db: Connection) -> None:
        self._db = db

    def revision(self, book: str) -> str | None:
        """That of the facts which the rows show. None while they are being written."""
        rows = self._db.run("SELECT revision FROM yomitoki_entities WHERE book = ? LIMIT 1", book)
        return rows[0][0] if rows else None

    def write(self, graph: Graph, text: str, revision: str, check: Callable[[], None]) -> None:
        """The entities come first and go last, since their edges are found through them."""
        check()
        self.clear(graph.book)
        entities = [
            (graph.book, one.id, one.name, one.type, one.aliases, one.mentions, one.first, one.description)
            for one in graph.entities
        ]
        self._db.run_all(self._db.batches(ADD_ENTITY, entities))
        self._db.run_all(batch for rows in _edges(graph, text).values() for batch in self._db.batches(ADD_EDGE, rows))
        # If this stalled, the next holder has marked rows that are now mixed with these.
        self._db.run(UNMARK, graph.book)
        check()
        self._db.run("UPDATE yomitoki_entities SET revision = ? WHERE book = ?", revision, graph.book)

    def clear(self, book: str) -> None:
        if rows := self._db.run("SELECT id FROM yomitoki_entities WHERE book = ?", book):
            self._db.run(UNMARK, book)
            statement = "DELETE FROM yomitoki_edges WHERE book = ? AND entity = ?"
            self._db.run_all(self._db.bound(statement, book, entity) for (entity,) in rows if entity)
            self._db.run("DELETE FROM yomitoki_entities WHERE book = ?", book)

    def edges_at(self, book: str, entities: Collection[str], types: Collection[str]) -> set[str]:
        statement, filters = (f"{EDGES} AND type IN ?", [list(types)]) if types else (EDGES, [])
        found = self._db.run_all(self._db.bound(statement, book, entity, *filters) for entity in entities)
        return {edge for rows in found for (edge,) in rows}


def _edges(graph: Graph, text: str) -> dict[str, list[Row]]:
    rows = defaultdict(list)
    for edge in graph.relations:
        ends = (edge.source, graph.by_id[edge.source].name, edge.target, graph.by_id[edge.target].name)
        evidence = (edge.start, edge.end, text[edge.start : edge.end][:LONGEST_SENTENCE])
        about = (edge.role, edge.inferred, edge.weight, edge.properties)
        for entity in {edge.source, edge.target}:
            rows[entity].append((graph.book, entity, edge.type, edge.id, *ends, *about, *evidence))
    return rows
