"""From a file's bytes to a stored book that can be asked: clean text, keyword index and quick graph."""

import json
from dataclasses import dataclass

from ..base.types import Book, digest
from ..formats import PARSER_VERSION, file_name, read_book
from ..formats.document import Body, one_line
from ..graph import QUICK_BATCH
from ..graph.quick import quick_facts
from ..graph.resolve import resolve
from ..language import detect_language, tokenize
from ..language.index import build_index, library_terms
from ..language.sentences import split_sentences
from ..store import codec
from ..store.protocol import Part, Store

# Encodings disagree on these, and saving a file in another encoding does not make it another book.
SAME_SIGNS = str.maketrans("〜—‖−¢£¬¥‾", "～―∥－￠￡￢\\~")


@dataclass(frozen=True)
class Draft:
    book: Book
    body: Body
    original: bytes
    name: str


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
    return Draft(book, body, data, name)


def redraft(store: Store, book: Book, encoding: str) -> Draft:
    name = json.loads(store.part(book.id, "origin"))["name"]
    return read_draft(store.part(book.id, "original"), name, book.source, encoding)


def store_draft(store: Store, draft: Draft) -> None:
    book, text, ruby = draft.book, draft.body.text, draft.body.ruby
    tokens = tokenize(text, book.language)
    sentences = split_sentences(text, book.language)
    index = build_index(text, book.language, tokens, sentences, ruby, [chapter.start for chapter in book.chapters])
    facts = quick_facts(text, book.language, tokens, sentences, ruby)
    parts: dict[Part, bytes] = {
        "text": text.encode(),
        "ruby": codec.dump_ruby(ruby),
        "index": index.to_bytes(),
        "terms": " ".join(library_terms(tokens)).encode(),
        "original": draft.original,
        "origin": json.dumps({"name": draft.name, "parser": PARSER_VERSION}).encode(),
    }
    store.add_book(book, parts, {QUICK_BATCH: facts} if facts else {}, lambda: resolve(book.id, text, index, facts))
