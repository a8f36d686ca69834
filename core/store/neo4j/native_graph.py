"""A book as Neo4j nodes and relationships, for Cypher and for Neo4j Browser."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from neo4j import ManagedTransaction

from ...base.book import Book, Range
from ...base.story_graph import Graph, Relation

BATCH = 1000
STRUCTURAL = ("PART_OF", "MENTIONS")


def unwind(tx: ManagedTransaction, statement: str, rows: Sequence[Mapping[str, Any]], **parameters: Any) -> None:
    for at in range(0, len(rows), BATCH):
        tx.run(statement, parameters, rows=rows[at : at + BATCH]).consume()


def write_chapters(tx: ManagedTransaction, book: Book) -> None:
    tx.run("MATCH (c:YomitokiChapter {book: $book}) DETACH DELETE c", book=book.id).consume()
    unwind(
        tx,
        """MATCH (b:YomitokiBook {id: $book}) UNWIND $rows AS row
           CREATE (c:YomitokiChapter {book: $book})-[:PART_OF]->(b) SET c += row""",
        [{"title": chapter.label, "start": chapter.start} for chapter in book.chapters],
        book=book.id,
    )


def write_chunks(tx: ManagedTransaction, book: str, text: str, chunks: Sequence[Range]) -> None:
    tx.run("MATCH (c:YomitokiChunk {book: $book}) DETACH DELETE c", book=book).consume()
    unwind(
        tx,
        """MATCH (b:YomitokiBook {id: $book}) UNWIND $rows AS row
           CREATE (c:YomitokiChunk {book: $book})-[:PART_OF]->(b) SET c += row""",
        [{"id": chunk_id(book, at), "text": text[s:e], "start": s, "end": e} for at, (s, e) in enumerate(chunks)],
        book=book,
    )


def chunk_id(book: str, number: int) -> str:
    return f"{book}:{number}"


def write_graph(tx: ManagedTransaction, graph: Graph, text: str, chunks: Sequence[Range]) -> None:
    tx.run("MATCH (e:YomitokiEntity {book: $book}) DETACH DELETE e", book=graph.book).consume()
    unwind(
        tx,
        "UNWIND $rows AS row CREATE (e:YomitokiEntity {book: $book}) SET e += row",
        [entity.to_json() for entity in graph.entities],
        book=graph.book,
    )
    starts = [start for start, _ in chunks]
    mentions = Counter((bisect_right(starts, at) - 1, e.id) for e in graph.entities for at, _ in e.spans)
    unwind(
        tx,
        """UNWIND $rows AS row MATCH (c:YomitokiChunk {id: row.chunk}), (e:YomitokiEntity {id: row.entity})
           CREATE (c)-[:MENTIONS {count: row.count}]->(e)""",
        [{"chunk": chunk_id(graph.book, at), "entity": e, "count": n} for (at, e), n in mentions.items()],
    )
    unwind(
        tx,
        """UNWIND $rows AS row MATCH (a:YomitokiEntity {id: row.source}), (b:YomitokiEntity {id: row.target})
           CREATE (a)-[r:$(row.label)]->(b) SET r = row.values""",
        [
            {
                "source": relation.source,
                "target": relation.target,
                "label": _label(relation.type),
                "values": _values(relation, text),
            }
            for relation in graph.relations
        ],
    )


def _values(relation: Relation, text: str) -> dict[str, object]:
    return {
        **{f"property_{name}": value for name, value in relation.properties.items()},
        "id": relation.id,
        "type": relation.type,
        "weight": relation.weight,
        "origin": relation.origin,
        "role": relation.role,
        "inferred": relation.inferred,
        "start": relation.start,
        "end": relation.end,
        "sentence": text[relation.start : relation.end],
    }


def _label(kind: str) -> str:
    label = re.sub(r"\W+", "_", kind).strip("_").upper() or "RELATED"
    return f"IS_{label}" if label in STRUCTURAL else label
