"""From a file's bytes to what is stored for a book: clean text, and all that the rules derive from it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..base.book import Book, Cuts, Ruby
from ..base.digests import digest, file_digest
from ..base.errors import InputError, Message
from ..base.progress import Progress, no_progress
from ..formats import file_name, read_book
from ..formats.document import Body, one_line
from ..graph import RULE_BATCH
from ..graph.gathering.rule_facts import rule_facts
from ..language import detect_language, language_named
from ..language.keyword_index import build_index, library_terms
from ..store import codec
from ..store.protocols import Batches, BookStore, Part, Stamp
from .text_marks import marks_of
from .versions import parser_version, rules_version

# Encodings disagree on these, and saving a file in another encoding does not make it another book.
SAME_SIGNS = str.maketrans("〜—‖−¢£¬¥‾", "～―∥－￠￡￢\\~")


@dataclass(frozen=True)
class Draft:
    book: Book
    body: Body
    original: bytes
    name: str
    left_out: tuple[Message, ...]
    warnings: tuple[Message, ...]
    reads_as: str  # the id that the text gives, which a private copy does not take


@dataclass(frozen=True)
class Derived:
    parts: dict[Part, bytes]
    facts: Batches
    cuts: Cuts  # stored only with a new text


def read_draft(data: bytes, name: str, source: str, encoding: str = "") -> Draft:
    document, body = read_book(data, name, encoding)
    book = Book(
        id=digest(document.title, document.author, body.text.translate(SAME_SIGNS)),
        title=document.title or one_line(file_name(name).stem) or "?",
        author=document.author,
        language=detect_language(body.text),
        length=len(body.text),
        chapters=body.chapters,
        source=source,
        subtitle=document.subtitle,
        translator=document.translator,
        credits=document.credits,
        encoding=document.encoding,
    )
    return Draft(book, body, data, name, tuple(document.omissions.left_out()), tuple(document.warnings()), book.id)


def read_again(store: BookStore, book: Book, encoding: str) -> Draft:
    if not {"origin", "original"} <= set(store.part_names(book.id)):
        raise InputError("The library no longer has this book's original file.")
    name = json.loads(store.part(book.id, "origin"))["name"]
    return read_draft(store.part(book.id, "original"), name, book.source, encoding)


def derive(book: Book, text: str, ruby: Sequence[Ruby], progress: Progress = no_progress) -> Derived:
    language = language_named(book.language)
    doc = language.read(text, ruby, tuple(map(book.within_volume, book.chapters)), progress)
    index = build_index(doc, language)
    parts: dict[Part, bytes] = {
        "ruby": codec.dump_ruby(ruby),
        "index": index.to_bytes(),
        "terms": " ".join(library_terms(doc.tokens)).encode(),
    }
    cuts = Cuts(index.starts.tolist(), [chapter.start for chapter in book.chapters], index.chunk_ranges)
    return Derived(parts, {RULE_BATCH: rule_facts(doc)}, cuts)


def store_draft(store: BookStore, draft: Draft, progress: Progress = no_progress) -> None:
    book = draft.book
    text = draft.body.text
    derived = derive(book, text, draft.body.ruby, progress)
    stamp = Stamp(file_digest(draft.original), parser_version(), draft.reads_as, rules_version())
    stamp = replace(stamp, marks=marks_of(book, text))
    parts: dict[Part, bytes] = {
        "original": draft.original,
        "origin": json.dumps({"name": draft.name}).encode(),
        "text": text.encode(),
        "cuts": codec.dump_cuts(derived.cuts),
        "stamp": codec.dump_stamp(stamp),
    }
    store.add_book(book, parts | derived.parts, derived.facts)
