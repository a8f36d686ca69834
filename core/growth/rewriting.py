"""Replacing books by others in one transaction, with all that points into them. Every kind of growth ends here."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from uuid import uuid4

from ..base.book import Book, Cuts
from ..base.progress import Progress
from ..books.deriving import derive
from ..books.loader import BookLoader
from ..books.spare_vectors import Spare, chunk_key, dump_spare, stored_spare
from ..books.text_marks import marks_of
from ..books.versions import rules_version
from ..graph import MODEL_BATCH
from ..models.saved_replies import PAID_FOR
from ..store import codec
from ..store.damage import DamagedError, damaged_book
from ..store.protocols import Batches, Part, Rewrite, WholeBook
from .carried_cuts import carried_cuts
from .carried_facts import carried_facts
from .carried_records import carried_records
from .editions import Edition, source_parts, source_stamp, stored_edition
from .relocation import Relocation

LOCKS = ("build", "vectors", "book", "corrections")  # in the order in which other work nests them


class Rewriter:
    def __init__(
        self, loader: BookLoader, readers: Callable[[Book], Iterable[str]], prepare: Callable[[str], None]
    ) -> None:
        """`readers` gives the ids of all who can see a book. `prepare` is given each book before it is changed."""
        self._loader = loader
        self._store = loader.store
        self._readers = readers
        self._prepare = prepare

    @contextmanager
    def holding(self, *books: str) -> Iterator[list[Edition]]:
        """The books as they stand, while nothing else changes them. It waits for a build that is under way."""
        for book in books:
            self._loader.catalog.user.check_owns(self._loader.current(book).book.owner)
            self._prepare(book)
        with ExitStack() as stack:
            for name in LOCKS:
                for book in sorted(books):
                    stack.enter_context(self._store.lock(f"{name}:{book}"))
            yield [stored_edition(self._store, self._loader.catalog.entry(book)) for book in books]

    def rewrite(self, relocation: Relocation, progress: Progress, extra: Mapping[Part, bytes] | None = None) -> None:
        """For books that are being held. `extra` is stored with each new one."""
        revisions = {book: self._loader.catalog.entry(book).revision for book in relocation.old}
        old_facts = {book: self._sound_facts(book) for book in relocation.old}
        old_cuts = {book: codec.load_cuts(self._store.part(book, "cuts")) for book in relocation.old}
        paid = {book for book in relocation.old if self._is_paid_for(book, old_facts[book])}
        vectors = self._vectors(relocation, old_cuts)
        facts = carried_facts(relocation, old_facts)
        books = []
        for book, edition in relocation.new.items():
            derived = derive(edition.book, edition.text, edition.ruby, progress)
            cuts = carried_cuts(edition, derived.cuts, relocation.into(book), old_cuts, paid)
            parts = source_parts(edition) | derived.parts | dict(extra or {}) | self._hints(book, relocation)
            parts |= {"cuts": codec.dump_cuts(cuts), "stamp": _new_stamp(edition), **_spare(edition, cuts, vectors)}
            books.append(WholeBook(edition.book, parts, facts[book] | derived.facts))
        # Read last, since users go on reading and asking while the text is worked on.
        readers = {reader for edition in relocation.new.values() for reader in self._readers(edition.book)}
        self._store.rewrite(Rewrite(revisions, books, carried_records(self._store, relocation, readers)))
        for book in relocation.old:
            self._loader.cache.unsaved.pop(book, None)
            self._store.damage.forget(book)
        for book in relocation.new:
            self._loader.mirror(book)

    def _sound_facts(self, book: str) -> Batches:
        """A damaged correction would be lost for good, where a repair sets it aside."""
        facts = self._store.facts(book)
        if any(met.holder == book and met.kind == "facts" for met in self._store.damage.all()):
            raise damaged_book()
        return facts

    def _is_paid_for(self, book: str, facts: Batches) -> bool:
        return any(key.startswith(MODEL_BATCH) for key in facts) or any(self._store.records(PAID_FOR + book))

    def _vectors(self, relocation: Relocation, cuts: Mapping[str, Cuts]) -> Spare:
        vectors: Spare = {}
        for book, edition in relocation.old.items():
            for model, rows in stored_spare(self._store, book).items():
                vectors.setdefault(model, {}).update(rows)
            keys = [chunk_key(edition.text[start:end]) for start, end in cuts[book].chunks]
            for model in self._store.embedders(book):
                with suppress(DamagedError):
                    if data := self._store.vectors(book, model):
                        vectors.setdefault(model, {}).update(zip(keys, codec.load_vectors(data), strict=True))
        return vectors

    def _hints(self, book: str, relocation: Relocation) -> dict[Part, bytes]:
        """By which replies of format 1 are found."""
        has_hints = book in relocation.old and "hints" in self._store.part_names(book)
        return {"hints": self._store.part(book, "hints")} if has_hints else {}


def _new_stamp(edition: Edition) -> bytes:
    marks = marks_of(edition.book, edition.text)
    return codec.dump_stamp(replace(source_stamp(edition), rules=rules_version(), edition=uuid4().hex, marks=marks))


def _spare(edition: Edition, cuts: Cuts, vectors: Spare) -> dict[Part, bytes]:
    keys = [chunk_key(edition.text[start:end]) for start, end in cuts.chunks]
    spare = {model: {key: rows[key] for key in keys if key in rows} for model, rows in vectors.items()}
    return {"spare": dump_spare(spare)} if spare else {}
