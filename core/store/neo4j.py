"""A library in Neo4j. The database may hold other data, so every label and index name says Yomitoki."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any
from uuid import uuid4

from neo4j import ManagedTransaction
from neo4j.exceptions import DriverError, Neo4jError

from ..base.errors import StoreError
from ..base.settings import Settings
from ..base.types import Book, Fact, Graph, digest
from ..language.index import Index
from . import codec
from .neo4j_connection import Connection
from .neo4j_graph import chunk_id, unwind, write_graph, write_structure
from .protocol import FORMAT_VERSION, Batches, Entry, Part, check_version, removed

UNIQUE = ("Library", "Book", "Chunk", "Entity", "Part", "Facts", "Record", "Lock")
OF_A_BOOK = ("Chapter", "Chunk", "Entity", "Part", "Facts")
SCHEMA = [
    *(
        f"CREATE CONSTRAINT yomitoki_{n.lower()}_id IF NOT EXISTS FOR (n:Yomitoki{n}) REQUIRE n.id IS UNIQUE"
        for n in UNIQUE
    ),
    *(f"CREATE INDEX yomitoki_{n.lower()}_book IF NOT EXISTS FOR (n:Yomitoki{n}) ON (n.book)" for n in OF_A_BOOK),
    "CREATE INDEX yomitoki_record_kind IF NOT EXISTS FOR (n:YomitokiRecord) ON (n.kind)",
    """CREATE FULLTEXT INDEX yomitoki_terms IF NOT EXISTS FOR (n:YomitokiPart) ON EACH [n.words]
       OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace'}}""",
]
CYPHER_SECONDS = 5
MOST_DIMENSIONS = 4096
MOST_TERMS = 500  # Lucene refuses a query of more than 1,024


class Neo4jStore:
    runs_cypher = True

    def __init__(self, settings: Settings) -> None:
        self._db = Connection(settings)
        self.location = self._db.address
        if rows := self._db.read("MATCH (l:YomitokiLibrary) RETURN l.format AS format"):
            check_version(rows[0]["format"])
            return
        for statement in SCHEMA:
            self._create(statement)
        self._db.run(
            "MERGE (l:YomitokiLibrary {id: 'library'}) ON CREATE SET l.format = $format, l.revision = ''",
            format=FORMAT_VERSION,
        )

    def _create(self, statement: str) -> None:
        try:
            self._db.run(statement)
        except StoreError:  # two processes starting at once can both find it missing
            time.sleep(1)
            self._db.run(statement)

    def _change(self, book: str, work: Callable[[ManagedTransaction], object]) -> None:
        def transaction(tx: ManagedTransaction) -> None:
            # Writing to the book locks it, so that a removal cannot run alongside and leave orphans.
            if not tx.run("MATCH (b:YomitokiBook {id: $id}) SET b.id = $id RETURN 1", id=book).data():
                raise removed()
            work(tx)
            _touch(tx)

        self._db.write(transaction)

    def revision(self) -> str:
        return "".join(
            row["revision"] for row in self._db.read("MATCH (l:YomitokiLibrary) RETURN l.revision AS revision")
        )

    def entries(self) -> list[Entry]:
        rows = self._db.read(
            """MATCH (b:YomitokiBook)
               RETURN b.details AS details, b.revision AS revision, b.embedder AS embedder ORDER BY b.added"""
        )
        return [Entry(codec.load_book(row["details"]), row["revision"], row["embedder"] or "") for row in rows]

    def add_book(self, book: Book, parts: Mapping[Part, bytes], facts: Batches, graph: Callable[[], Graph]) -> None:
        text, chunks = parts["text"].decode(), Index.from_bytes(parts["index"]).chunk_ranges
        resolved, revision = graph(), uuid4().hex

        def transaction(tx: ManagedTransaction) -> None:
            stored = tx.run(
                """MERGE (b:YomitokiBook {id: $id})
                   ON CREATE SET b += $values, b.added = $added, b.revision = $revision, b.mirrored = $revision
                   RETURN b.revision AS revision""",
                {"id": book.id, "values": _properties(book), "added": time.time_ns(), "revision": revision},
            ).single(strict=True)
            if stored["revision"] != revision:
                return
            for name, data in parts.items():
                _put_part(tx, book.id, name, data)
            for key, batch in facts.items():
                _put_facts(tx, book.id, key, batch)
            write_structure(tx, book, text, chunks)
            write_graph(tx, resolved, text, chunks)
            _touch(tx)

        self._db.write(transaction)

    def update_book(self, book: Book) -> None:
        statement = "MATCH (b:YomitokiBook {id: $id}) SET b += $values"
        self._change(book.id, lambda tx: tx.run(statement, id=book.id, values=_properties(book)))

    def remove_book(self, book: str) -> None:
        def work(tx: ManagedTransaction) -> None:
            for label in OF_A_BOOK:
                tx.run(f"MATCH (n:Yomitoki{label} {{book: $id}}) DETACH DELETE n", id=book)
            tx.run("MATCH (b:YomitokiBook {id: $id}) DETACH DELETE b", id=book)

        self._change(book, work)

    def part(self, book: str, name: Part) -> bytes:
        for row in self._db.read("MATCH (p:YomitokiPart {id: $id}) RETURN p.data AS data", {"id": f"{book}:{name}"}):
            return bytes(row["data"])
        raise removed()

    def facts(self, book: str) -> Batches:
        statement = "MATCH (f:YomitokiFacts {book: $book}) RETURN f.key AS key, f.data AS data ORDER BY key"
        return {row["key"]: codec.load_facts(row["data"]) for row in self._db.read(statement, {"book": book})}

    def put_facts(self, book: str, key: str, facts: Sequence[Fact]) -> None:
        def work(tx: ManagedTransaction) -> None:
            _put_facts(tx, book, key, facts)
            tx.run("MATCH (b:YomitokiBook {id: $id}) SET b.revision = $revision", id=book, revision=uuid4().hex)

        self._change(book, work)

    def mirror_graph(self, book: str, revision: str, graph: Callable[[], Graph]) -> None:
        stale = "MATCH (b:YomitokiBook {id: $id, revision: $revision}) WHERE b.mirrored <> $revision"
        values = {"id": book, "revision": revision}
        if not self._db.read(f"{stale} RETURN 1", values):
            return
        text, chunks = self.part(book, "text").decode(), Index.from_bytes(self.part(book, "index")).chunk_ranges
        resolved = graph()

        def work(tx: ManagedTransaction) -> None:
            if tx.run(f"{stale} SET b.mirrored = $revision RETURN 1", values).data():
                write_graph(tx, resolved, text, chunks)

        self._change(book, work)

    def vectors(self, book: str, embedder: str) -> bytes | None:
        rows = self._db.read(
            "MATCH (:YomitokiBook {id: $book, embedder: $embedder}), (p:YomitokiPart {id: $id}) RETURN p.data AS data",
            {"book": book, "embedder": embedder, "id": f"{book}:vectors"},
        )
        return bytes(rows[0]["data"]) if rows else None

    def put_vectors(self, book: str, embedder: str, vectors: bytes) -> None:
        matrix = codec.load_vectors(vectors)
        name, size = _vector_name(embedder), int(matrix.shape[1])
        if size <= MOST_DIMENSIONS:
            self._create(
                f"""CREATE VECTOR INDEX {name} IF NOT EXISTS FOR (c:YomitokiChunk) ON c.{name}
                    OPTIONS {{indexConfig: {{`vector.dimensions`: {size}, `vector.similarity_function`: 'cosine'}}}}"""
            )
        rows = [{"id": chunk_id(book, at), "vector": row.tolist()} for at, row in enumerate(matrix) if row.any()]

        def work(tx: ManagedTransaction) -> None:
            for old in tx.run("MATCH (b:YomitokiBook {id: $id}) RETURN b.embedder", id=book).value():
                if old:
                    tx.run("MATCH (c:YomitokiChunk {book: $id}) REMOVE c[$name]", id=book, name=_vector_name(old))
            tx.run("MATCH (b:YomitokiBook {id: $id}) SET b.embedder = $embedder", id=book, embedder=embedder)
            # Also kept packed: reading thousands of lists of floats through the driver takes seconds.
            _put_part(tx, book, "vectors", vectors)
            statement = """UNWIND $rows AS row MATCH (c:YomitokiChunk {id: row.id})
                           CALL db.create.setNodeVectorProperty(c, $name, row.vector)"""
            unwind(tx, statement, rows, name=name)

        self._change(book, work)

    def books_with(self, terms: Sequence[str], limit: int) -> list[str]:
        statement = """CALL db.index.fulltext.queryNodes('yomitoki_terms', $terms, {limit: $limit}) YIELD node
                       RETURN node.book AS book"""
        rows = self._db.read(statement, {"terms": " ".join(terms[:MOST_TERMS]), "limit": limit}) if terms else []
        return [row["book"] for row in rows]

    def books_near(self, embedder: str, vector: Sequence[float], limit: int) -> list[str]:
        values = {"name": _vector_name(embedder), "vector": list(vector), "limit": limit}
        if not self._db.read("SHOW VECTOR INDEXES YIELD name WHERE name = $name RETURN name", values):
            return []
        statement = """CALL db.index.vector.queryNodes($name, 20 * $limit, $vector) YIELD node, score
                       RETURN node.book AS book, max(score) AS best ORDER BY best DESC LIMIT $limit"""
        return [row["book"] for row in self._db.read(statement, values)]

    def cypher(self, statement: str, parameters: Mapping[str, Any]) -> list[dict[str, Any]]:
        return self._db.read(statement, parameters, CYPHER_SECONDS)

    def get(self, kind: str, key: str) -> str | None:
        rows = self._db.read(
            "MATCH (r:YomitokiRecord {id: $id}) RETURN r.value AS value", {"id": _record_id(kind, key)}
        )
        return str(rows[0]["value"]) if rows else None

    def put(self, kind: str, key: str, value: str) -> None:
        statement = "MERGE (r:YomitokiRecord {id: $id}) SET r.kind = $kind, r.key = $key, r.value = $value"
        self._db.run(statement, id=_record_id(kind, key), kind=kind, key=key, value=value)

    def delete(self, kind: str, key: str) -> None:
        self._db.run("MATCH (r:YomitokiRecord {id: $id}) DETACH DELETE r", id=_record_id(kind, key))

    def records(self, kind: str | None = None) -> Iterator[tuple[str, str, str]]:
        every = "MATCH (r:YomitokiRecord) RETURN DISTINCT r.kind AS kind ORDER BY kind"
        statement = "MATCH (r:YomitokiRecord {kind: $kind}) RETURN r.key AS key, r.value AS value ORDER BY key"
        for name in [kind] if kind else [row["kind"] for row in self._db.read(every)]:
            yield from ((name, row["key"], row["value"]) for row in self._db.read(statement, {"kind": name}))

    @contextmanager
    def lock(self, name: str) -> Iterator[None]:
        """A transaction that is never committed holds the lock, and the server ends it if this process dies."""
        with self._db.session() as session:
            tx = session.begin_transaction(timeout=0)
            tx.run("MERGE (l:YomitokiLock {id: $name}) SET l.held = true", name=name).consume()
            try:
                yield
            finally:
                with suppress(DriverError, Neo4jError):  # a lost connection has released it already
                    tx.rollback()

    def close(self) -> None:
        self._db.close()


def _properties(book: Book) -> dict[str, object]:
    return {"title": book.title, "author": book.author, "language": book.language, "details": codec.dump_book(book)}


def _vector_name(embedder: str) -> str:
    return f"yomitoki_vector_{digest(embedder, length=8)}"


_record_id = partial(digest, length=32)


def _touch(tx: ManagedTransaction) -> None:
    tx.run("MATCH (l:YomitokiLibrary) SET l.revision = $revision", revision=uuid4().hex)


def _put_part(tx: ManagedTransaction, book: str, name: str, data: bytes) -> None:
    tx.run(
        "MERGE (p:YomitokiPart {id: $id}) SET p.book = $book, p.data = $data, p.words = $words",
        {"id": f"{book}:{name}", "book": book, "data": data, "words": data.decode() if name == "terms" else None},
    )


def _put_facts(tx: ManagedTransaction, book: str, key: str, facts: Sequence[Fact]) -> None:
    values = {"id": f"{book}:{key}", "book": book, "key": key, "data": codec.dump_facts(facts)}
    if facts:
        tx.run("MERGE (f:YomitokiFacts {id: $id}) SET f.book = $book, f.key = $key, f.data = $data", values)
    else:
        tx.run("MATCH (f:YomitokiFacts {id: $id}) DETACH DELETE f", values)
