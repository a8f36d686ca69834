"""The store protocol on Neo4j."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any
from uuid import uuid4

from neo4j import ManagedTransaction
from neo4j.exceptions import DriverError, Neo4jError

from ...base.errors import StoreError
from ...base.settings import Settings
from ...base.types import Book, Fact, Graph, digest
from .. import codec
from ..damage import Damage, DamageLog
from ..protocol import UNFINISHED, Batches, Entry, Part, removed
from .connection import Connection
from .native_graph import chunk_id, unwind, write_chapters, write_chunks, write_graph
from .schema import CHANGES, INDEXES, OF_A_BOOK

PUT_RECORD = "MERGE (r:YomitokiRecord {id: $id}) SET r.kind = $kind, r.key = $key, r.value = $value"
CYPHER_SECONDS = 5
MOST_DIMENSIONS = 4096
MOST_TERMS = 500  # Lucene refuses a query of more than 1,024


class Neo4jStore:
    runs_cypher = True

    def __init__(self, settings: Settings) -> None:
        self._db = Connection(settings)
        self.location = self._db.address
        self.damage = DamageLog()

    def format(self) -> int:
        return max((row["n"] for row in self._db.read("MATCH (l:YomitokiLibrary) RETURN l.format AS n")), default=0)

    def change_schema(self, version: int) -> None:
        def transaction(tx: ManagedTransaction) -> None:
            library = """MERGE (l:YomitokiLibrary {id: 'library'}) ON CREATE SET l.format = 0 SET l.revision = $revision
                         WITH l WHERE l.format < $version SET l.format = $version RETURN 1"""
            if tx.run(library, version=version, revision=uuid4().hex).data():
                for statement in CHANGES[version]:
                    tx.run(statement)
                key = str(version)
                tx.run(PUT_RECORD, id=_record_id(UNFINISHED, key), kind=UNFINISHED, key=key, value="yes")

        for statement in INDEXES[version]:
            self._create(statement)
        self._db.write(transaction)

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
            """MATCH (b:YomitokiBook) OPTIONAL MATCH (p:YomitokiPart {id: b.id + ':stamp'})
               RETURN b.id AS id, b.details AS details, b.revision AS revision, b.embedders AS embedders,
                      p.data AS stamp ORDER BY b.added"""
        )
        entries = []
        for row in rows:
            try:
                book, stamp = codec.load_book(row["details"]), codec.load_stamp(row["stamp"])
                entries.append(Entry(book, row["revision"], stamp, frozenset(row["embedders"] or ())))
            except codec.UNREADABLE:
                self.damage.note(Damage(row["id"], "details"))
        return entries

    def add_book(self, book: Book, parts: Mapping[Part, bytes], facts: Batches) -> None:
        revision = uuid4().hex

        def transaction(tx: ManagedTransaction) -> None:
            stored = tx.run(
                """MERGE (b:YomitokiBook {id: $id})
                   ON CREATE SET b.added = $added, b.revision = $revision, b.mirrored = ''
                   RETURN b.revision AS revision""",
                {"id": book.id, "added": time.time_ns(), "revision": revision},
            ).single(strict=True)
            if stored["revision"] == revision:
                _write(tx, book, parts, facts)
                _touch(tx)

        self._db.write(transaction)

    def replace_parts(self, book: Book, parts: Mapping[Part, bytes], facts: Batches) -> None:
        self._change(book.id, lambda tx: _write(tx, book, parts, facts))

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

    def part_names(self, book: str) -> list[Part]:
        rows = self._db.read("MATCH (p:YomitokiPart {book: $book}) RETURN p.id AS id ORDER BY id", {"book": book})
        names = [row["id"].removeprefix(f"{book}:") for row in rows]
        return [name for name in names if not name.startswith("vectors:")]

    def facts(self, book: str) -> Batches:
        statement = "MATCH (f:YomitokiFacts {book: $book}) RETURN f.key AS key, f.data AS data ORDER BY key"
        batches = {}
        for row in self._db.read(statement, {"book": book}):
            try:
                batches[row["key"]] = codec.load_facts(row["data"])
            except codec.UNREADABLE:
                self.damage.note(Damage(book, "facts", row["key"]))
        return batches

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
        text, chunks = self.part(book, "text").decode(), codec.load_cuts(self.part(book, "cuts")).chunks
        resolved = graph()

        def work(tx: ManagedTransaction) -> None:
            if tx.run(f"{stale} SET b.mirrored = $revision RETURN 1", values).data():
                write_graph(tx, resolved, text, chunks)

        self._change(book, work)

    def vectors(self, book: str, embedder: str) -> bytes | None:
        statement = "MATCH (p:YomitokiPart {id: $id}) RETURN p.data AS data"
        rows = self._db.read(statement, {"id": f"{book}:vectors:{embedder}"})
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
            listed = """MATCH (b:YomitokiBook {id: $id})
                        SET b.embedders = [other IN coalesce(b.embedders, []) WHERE other <> $embedder] + $embedder"""
            tx.run(listed, id=book, embedder=embedder)
            # Also kept packed: reading thousands of lists of floats through the driver takes seconds.
            _put_part(tx, book, f"vectors:{embedder}", vectors)
            statement = """UNWIND $rows AS row MATCH (c:YomitokiChunk {id: row.id})
                           CALL db.create.setNodeVectorProperty(c, $name, row.vector)"""
            unwind(tx, statement, rows, name=name)

        self._change(book, work)

    def remove_vectors(self, book: str, embedder: str) -> None:
        statement = """MATCH (b:YomitokiBook {id: $id}), (p:YomitokiPart {id: $id + ':vectors:' + $embedder})
                       SET b.embedders = [other IN b.embedders WHERE other <> $embedder] DELETE p"""
        self._change(book, lambda tx: tx.run(statement, id=book, embedder=embedder))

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
        self._db.run(PUT_RECORD, id=_record_id(kind, key), kind=kind, key=key, value=value)

    def delete(self, kind: str, key: str) -> None:
        self._db.run("MATCH (r:YomitokiRecord {id: $id}) DETACH DELETE r", id=_record_id(kind, key))

    def records(self, kind: str | None = None) -> Iterator[tuple[str, str, str]]:
        every = "MATCH (r:YomitokiRecord) RETURN DISTINCT r.kind AS kind ORDER BY kind"
        statement = "MATCH (r:YomitokiRecord {kind: $kind}) RETURN r.key AS key, r.value AS value ORDER BY key"
        for name in [kind] if kind else [row["kind"] for row in self._db.read(every)]:
            yield from ((name, row["key"], str(row["value"])) for row in self._db.read(statement, {"kind": name}))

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


def _write(tx: ManagedTransaction, book: Book, parts: Mapping[Part, bytes], facts: Batches) -> None:
    values = _properties(book) | {"revision": uuid4().hex}
    if "text" in parts:
        tx.run("MATCH (p:YomitokiPart {book: $id}) WHERE p.id CONTAINS ':vectors:' DELETE p", id=book.id)
        values["embedders"] = []
        write_chunks(tx, book.id, parts["text"].decode(), codec.load_cuts(parts["cuts"]).chunks)
    tx.run("MATCH (b:YomitokiBook {id: $id}) SET b += $values", id=book.id, values=values)
    write_chapters(tx, book)
    for name, data in parts.items():
        _put_part(tx, book.id, name, data)
    for key, batch in facts.items():
        _put_facts(tx, book.id, key, batch)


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
