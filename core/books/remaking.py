"""Making a stored book's derived parts again, when the code that made them has changed."""

from contextlib import suppress
from dataclasses import replace

from ..base.book import Book
from ..base.digests import file_digest
from ..base.errors import InputError
from ..graph import RULE_BATCH
from ..models.local_model_table import is_local
from ..store import codec
from ..store.damage import DamagedError
from ..store.protocols import Entry, Part, Store
from .deriving import Derived, Draft, derive, read_again
from .text_marks import marks_of
from .versions import parser_version, rules_version

LOOSE_RECORDS = ("place:", "preference:")  # nothing is lost if these are a little off


def remake(store: Store, entry: Entry, keep_text: bool = False) -> tuple[Book, Derived]:
    """The text is replaced only while nothing that a user made or paid for points into it."""
    book = entry.book
    text = store.part(entry.book.id, "text").decode()
    stamp = replace(entry.stamp, parser=parser_version(), rules=rules_version())
    draft = _read_again(store, book) if entry.stamp.parser != stamp.parser and not keep_text else None
    if draft:
        stamp = replace(stamp, file=file_digest(draft.original), reads_as=draft.book.id)
    if draft and (draft.body.text == text or not _is_pointed_into(store, entry)):
        book = replace(book, length=draft.book.length, chapters=draft.book.chapters, language=draft.book.language)
        derived = derive(book, draft.body.text, draft.body.ruby)
        if draft.body.text != text:
            derived.parts["text"] = draft.body.text.encode()
    else:
        derived = derive(book, text, codec.load_ruby(_sound_part(store, book, "ruby") or b"[]"))
    if "text" in derived.parts or not _sound_part(store, book, "cuts"):
        derived.parts["cuts"] = codec.dump_cuts(derived.cuts)
    stamp = replace(stamp, marks=marks_of(book, derived.parts["text"].decode() if "text" in derived.parts else text))
    derived.parts["stamp"] = codec.dump_stamp(stamp)
    return book, derived


def _read_again(store: Store, book: Book) -> Draft | None:
    try:
        return read_again(store, book, book.encoding)
    except (InputError, DamagedError):  # a stricter parser is no reason to lose a book
        return None


def _sound_part(store: Store, book: Book, name: Part) -> bytes | None:
    with suppress(DamagedError):
        if name in store.part_names(book.id):
            return store.part(book.id, name)
    return None


def _is_pointed_into(store: Store, entry: Entry) -> bool:
    book = entry.book.id
    return (
        bool(entry.stamp.edition)
        or bool(store.facts(book).keys() - {RULE_BATCH})
        or not all(map(is_local, entry.embedders))
        or any(book in key + value for kind, key, value in store.records() if not kind.startswith(LOOSE_RECORDS))
    )
