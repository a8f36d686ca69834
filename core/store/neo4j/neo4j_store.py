"""The store protocol on Neo4j."""

import time
import zlib
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any
from uuid import uuid4

from neo4j import ManagedTransaction

from ...base.book import Book
from ...base.digests import digest
from ...base.errors import StoreError
from ...base.facts import Fact
from ...base.settings import Settings
from ...base.story_graph import Graph
from .. import codec
from ..damage import Damage, DamageLog, checksum, damaged_book
from ..own_changes import ChangeLog
from ..protocols import OF_THE_SERVER, UNFINISHED, Batches, Entry, Part, Rewrite, changed_meanwhile, removed
from .connection import Connection
from .native_graph import chunk_id, unwind, write_chapters, write_chunks, write_graph
from .neo4j_schema import CHANGES, INDEXES, OF_A_BOOK

PUT_RECORD = "MERGE (r:YomitokiRecord {id: $id}) SET r.kind = $kind, r.key = $key, r.value = $value, r.checksum = $sum"
DELETE_RECORD = "MATCH (r:YomitokiRecord {kind: $kind, key: $key}) DETACH DELETE r"
CYPHER_SECONDS = 5
MOST_DIMENSIONS = 4096
MOST_TERMS = 500  # Lucene refuses a query of more than 1,024
CHUNKS_A_BOOK = 20  # near chunks fetched for each book wanted, since many may be of one book
SEALED_AT_ONCE = {"Record": 500, "Book": 500, "Part": 5}  # nodes. A part can hold a whole book.
CREATE_AGAIN_SECONDS = 1
# In characters. Both are stored, so neither may change.
VECTOR_NAME_DIGEST = 8
RECORD_ID_DIGEST = 32


class Neo4jStore:
    runs_cypher = True

    def __init__(self, settings: Settings) -> None:
        self._db = Connection(settings)
        self.location = self._db.address
        self.damage = DamageLog()
        self.changes = ChangeLog()

    def format(self) -> int:
        return max((row["n"] for row in self._db.read("MATCH (l:YomitokiLibrary) RETURN l.format AS n")), default=0)

    def change_schema(self, version: int) -> None:
        def transaction(tx: ManagedTransaction) -> None:
            library = """MERGE (l:YomitokiLibrary {id: 'library'}) ON CREATE SET l.format = 0 SET l.revision = $revision
                         WITH l WHERE l.format < $version SET l.format = $version RETURN 1"""
            if tx.run(library, version=version, revision=uuid4().hex).data():
                for statement in CHANGES[version]:
                    tx.run(statement)
                tx.run(PUT_RECORD, _record(UNFINISHED, str(version), "yes"))

        for statement in INDEXES[version]:
            self._create(statement)
        self._db.write(transaction)

    def seal(self) -> None:
        sums: dict[str, Callable[[Any], int]] = {
            "Record": lambda node: checksum(node["kind"], node["key"], str(node["value"])),
            "Book": lambda node: checksum(str(node["details"])),
            "Part": lambda node: zlib.crc32(_bytes(node["data"])),
        }
        for label, at_once in SEALED_AT_ONCE.items():
            while rows := self._db.read(f"MATCH (n:Yomitoki{label}) WHERE n.checksum IS NULL RETURN n LIMIT {at_once}"):
                self._db.run(
                    f"""UNWIND $rows AS row MATCH (n:Yomitoki{label} {{id: row.id}})
                        SET n.checksum = coalesce(n.checksum, row.sum)""",
                    rows=[{"id": row["n"]["id"], "sum": sums[label](row["n"])} for row in rows],
                )

    def is_sound(self) -> bool:
        """The server looks after its own files."""
        return True

    def rescued(self) -> "Neo4jStore":
        return self

    def rebuild(self, keep: Path) -> None:
        """There is no structure of ours to rebuild."""

    def _create(self, statement: str) -> None:
        try:
            self._db.run(statement)
        except StoreError:  # two processes starting at once can both find it missing
            time.sleep(CREATE_AGAIN_SECONDS)
            self._db.run(statement)

    def _change(self, book: str, work: Callable[[ManagedTransaction], object]) -> None:
        def transaction(tx: ManagedTransaction) -> None:
            # Writing to the book locks it, so that a removal cannot run alongside and leave orphans.
            if not tx.run("MATCH (b:YomitokiBook {id: $id}) SET b.id = $id RETURN 1", id=book).data():
                raise removed()
            work(tx)
            self._touch(tx, book)

        self._db.write(transaction)

    def _touch(self, tx: ManagedTransaction, book: str) -> None:
        """A transaction that fails afterwards has noted a revision that never comes, which does no harm."""
        after = uuid4().hex
        # The first SET takes the lock, so that the revision read is the one replaced.
        statement = """MATCH (l:YomitokiLibrary) SET l.id = l.id WITH l, l.revision AS before
                       SET l.revision = $after RETURN before"""
        for row in tx.run(statement, after=after).data():
            self.changes.note(row["before"], after, book)

    def revision(self) -> str:
        return "".join(
            row["revision"] for row in self._db.read("MATCH (l:YomitokiLibrary) RETURN l.revision AS revision")
        )

    def entries(self, only: str | None = None) -> list[Entry]:
        books = "MATCH (b:YomitokiBook {id: $only})" if only else "MATCH (b:YomitokiBook)"
        rows = self._db.read(
            books
            + """ OPTIONAL MATCH (p:YomitokiPart {id: b.id + ':stamp'})
               RETURN b.id AS id, b.details AS details, b.revision AS revision, b.embedders AS embedders,
                      b.checksum AS sum, p.data AS stamp ORDER BY b.added""",
            {"only": only},
        )
        entries = []
        for row in rows:
            try:
                if row["sum"] not in (None, checksum(str(row["details"]))):
                    raise ValueError
                book = codec.load_book(row["details"])
                stamp = codec.load_stamp(row["stamp"])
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
                self._touch(tx, book.id)

        self._db.write(transaction)

    def replace_parts(self, book: Book, parts: Mapping[Part, bytes], facts: Batches) -> None:
        self._change(book.id, lambda tx: _write(tx, book, parts, facts))

    def rewrite(self, change: Rewrite) -> None:
        staying = {whole.book.id for whole in change.books}
        locked = """MERGE (b:YomitokiBook {id: $id}) ON CREATE SET b.added = $added, b.mirrored = ''
                    SET b.id = $id RETURN b.revision AS revision"""

        def transaction(tx: ManagedTransaction) -> None:
            for book in dict.fromkeys([*change.revisions, *(whole.book.id for whole in change.books)]):
                stored = tx.run(locked, id=book, added=time.time_ns()).single(strict=True)
                if stored["revision"] != change.revisions.get(book):
                    raise changed_meanwhile()
                (_empty if book in staying else _remove)(tx, book)
            for whole in change.books:
                _write(tx, whole.book, whole.parts, whole.facts)
            for (kind, key), value in change.records.items():
                if value is None:
                    tx.run(DELETE_RECORD, kind=kind, key=key)
                else:
                    tx.run(PUT_RECORD, _record(kind, key, value))
            tx.run("MATCH (l:YomitokiLibrary) SET l.revision = $revision", revision=uuid4().hex)

        self._db.write(transaction)

    def update_book(self, book: Book) -> None:
        statement = "MATCH (b:YomitokiBook {id: $id}) SET b += $values"
        self._change(book.id, lambda tx: tx.run(statement, id=book.id, values=_properties(book)))

    def remove_book(self, book: str) -> None:
        self._change(book, lambda tx: _remove(tx, book))

    def part(self, book: str, name: Part) -> bytes:
        if (data := self._part(f"{book}:{name}", Damage(book, "part", name))) is None:
            raise removed()
        return data

    def _part(self, name: str, damage: Damage) -> bytes | None:
        statement = "MATCH (p:YomitokiPart {id: $id}) RETURN p.data AS data, p.checksum AS sum"
        for row in self._db.read(statement, {"id": name}):
            data = _bytes(row["data"])
            if row["sum"] not in (None, zlib.crc32(data)):
                self.damage.note(replace(damage, remains=data))
                raise damaged_book()
            return data
        return None

    def remove_parts(self, book: str, names: Sequence[Part]) -> None:
        statement = "MATCH (p:YomitokiPart) WHERE p.id IN $ids DELETE p"
        self._change(book, lambda tx: tx.run(statement, ids=[f"{book}:{name}" for name in names]))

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
                self.damage.note(Damage(book, "facts", row["key"], _bytes(row["data"])))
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
        text = self.part(book, "text").decode()
        chunks = codec.load_cuts(self.part(book, "cuts")).chunks
        resolved = graph()

        def work(tx: ManagedTransaction) -> None:
            if tx.run(f"{stale} SET b.mirrored = $revision RETURN 1", values).data():
                write_graph(tx, resolved, text, chunks)

        self._change(book, work)

    def edges_at(self, book: str, revision: str, entities: Collection[str], types: Collection[str]) -> set[str] | None:
        mirrored = "MATCH (:YomitokiBook {id: $book, mirrored: $revision})"
        statement = f"""{mirrored} RETURN COLLECT {{
                            MATCH (e:YomitokiEntity)-[r]-(:YomitokiEntity)
                            WHERE e.id IN $entities AND (size($types) = 0 OR r.type IN $types) RETURN r.id }} AS ids"""
        values = {"book": book, "revision": revision, "entities": list(entities), "types": list(types)}
        rows = self._db.read(statement, values)
        # A read sees what is committed while it runs, so the copy may have been replaced.
        return set(rows[0]["ids"]) if rows and self._db.read(f"{mirrored} RETURN 1", values) else None

    def embedders(self, book: str) -> list[str]:
        statement = "MATCH (b:YomitokiBook {id: $id}) UNWIND b.embedders AS name RETURN name ORDER BY name"
        return [row["name"] for row in self._db.read(statement, {"id": book})]

    def vectors(self, book: str, embedder: str) -> bytes | None:
        return self._part(f"{book}:vectors:{embedder}", Damage(book, "vectors", embedder))

    def put_vectors(self, book: str, embedder: str, vectors: bytes) -> None:
        matrix = codec.load_vectors(vectors)
        name = _vector_name(embedder)
        size = int(matrix.shape[1])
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

    def books_with(self, terms: Sequence[str], limit: int) -> list[str]:
        statement = """CALL db.index.fulltext.queryNodes('yomitoki_terms', $terms, {limit: $limit}) YIELD node
                       RETURN node.book AS book"""
        rows = self._db.read(statement, {"terms": " ".join(terms[:MOST_TERMS]), "limit": limit}) if terms else []
        return [row["book"] for row in rows]

    def books_near(self, embedder: str, vector: Sequence[float], limit: int) -> list[str]:
        values = {"name": _vector_name(embedder), "vector": list(vector), "limit": limit}
        if not self._db.read("SHOW VECTOR INDEXES YIELD name WHERE name = $name RETURN name", values):
            return []
        statement = """CALL db.index.vector.queryNodes($name, $chunks, $vector) YIELD node, score
                       RETURN node.book AS book, max(score) AS best ORDER BY best DESC LIMIT $limit"""
        rows = self._db.read(statement, values | {"chunks": CHUNKS_A_BOOK * limit})
        return [row["book"] for row in rows]

    def cypher(self, statement: str, parameters: Mapping[str, Any]) -> list[dict[str, Any]]:
        return self._db.read(statement, parameters, CYPHER_SECONDS)

    def get(self, kind: str, key: str) -> str | None:
        statement = "MATCH (r:YomitokiRecord {id: $id}) RETURN r.value AS value, r.checksum AS sum"
        rows = self._db.read(statement, {"id": _record_id(kind, key)})
        return self.damage.checked(kind, key, str(rows[0]["value"]), rows[0]["sum"]) if rows else None

    def put(self, kind: str, key: str, value: str) -> None:
        self._db.run(PUT_RECORD, **_record(kind, key, value))
        self.damage.forget(kind, key)

    def delete(self, kind: str, key: str) -> None:
        self._db.run(DELETE_RECORD, kind=kind, key=key)
        self.damage.forget(kind, key)

    def records(self, kind: str | None = None) -> Iterator[tuple[str, str, str]]:
        every = """MATCH (r:YomitokiRecord) WHERE NOT r.kind STARTS WITH $other
                   RETURN DISTINCT r.kind AS kind ORDER BY kind"""
        statement = """MATCH (r:YomitokiRecord {kind: $kind})
                       RETURN r.key AS key, r.value AS value, r.checksum AS sum ORDER BY key"""
        for name in [kind] if kind else [row["kind"] for row in self._db.read(every, {"other": OF_THE_SERVER})]:
            for row in self._db.read(statement, {"kind": name}):
                yield name, row["key"], self.damage.checked(name, row["key"], str(row["value"]), row["sum"])

    @contextmanager
    def lock(self, name: str) -> Iterator[None]:
        """A transaction that is never committed holds the lock, and the server ends it if this process dies."""
        with self._db.holding("MERGE (l:YomitokiLock {id: $name}) SET l.held = true", name=name):
            yield

    def close(self) -> None:
        self._db.close()


def _properties(book: Book) -> dict[str, object]:
    details = codec.dump_book(book)
    shown = {"title": book.title, "author": book.author, "language": book.language}
    return {**shown, "details": details, "checksum": checksum(details)}


def _record(kind: str, key: str, value: str) -> dict[str, Any]:
    return {"id": _record_id(kind, key), "kind": kind, "key": key, "value": value, "sum": checksum(kind, key, value)}


def _bytes(value: object) -> bytes:
    return bytes(value) if isinstance(value, bytes | bytearray) else str(value).encode()


def _vector_name(embedder: str) -> str:
    return f"yomitoki_vector_{digest(embedder, length=VECTOR_NAME_DIGEST)}"


_record_id = partial(digest, length=RECORD_ID_DIGEST)


def _empty(tx: ManagedTransaction, book: str) -> None:
    for label in OF_A_BOOK:
        tx.run(f"MATCH (n:Yomitoki{label} {{book: $id}}) DETACH DELETE n", id=book)


def _remove(tx: ManagedTransaction, book: str) -> None:
    _empty(tx, book)
    tx.run("MATCH (b:YomitokiBook {id: $id}) DETACH DELETE b", id=book)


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
    words = data.decode() if name == "terms" else None
    tx.run(
        "MERGE (p:YomitokiPart {id: $id}) SET p.book = $book, p.data = $data, p.words = $words, p.checksum = $sum",
        {"id": f"{book}:{name}", "book": book, "data": data, "words": words, "sum": zlib.crc32(data)},
    )


def _put_facts(tx: ManagedTransaction, book: str, key: str, facts: Sequence[Fact]) -> None:
    values = {"id": f"{book}:{key}", "book": book, "key": key, "data": codec.dump_facts(facts)}
    if facts:
        tx.run("MERGE (f:YomitokiFacts {id: $id}) SET f.book = $book, f.key = $key, f.data = $data", values)
    else:
        tx.run("MATCH (f:YomitokiFacts {id: $id}) DETACH DELETE f", values)
