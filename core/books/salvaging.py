"""A whole book from what is sound of a damaged one. The text and the original file can each stand in for the other."""

import json
from dataclasses import replace

from ..base.book import Book
from ..base.errors import InputError
from ..graph import RULE_BATCH
from ..language import detect_language
from ..store import codec
from ..store.book_snapshots import BookSnapshot
from ..store.damage import Damage
from ..store.protocols import Part
from .deriving import Draft, derive, read_draft
from .versions import rules_version

LONGEST_TITLE = 60
NOT_DERIVED = ("original", "origin", "hints", "volumes", "previous", "spare")


def can_be_remade(damage: Damage) -> bool:
    if damage.kind == "facts":
        return damage.name == RULE_BATCH
    return damage.kind == "details" or (damage.kind == "part" and damage.name not in NOT_DERIVED)


def salvaged(snapshot: BookSnapshot) -> BookSnapshot | None:
    """None if the text cannot be had as it was, since corrections and citations point into it."""
    if not any(map(can_be_remade, snapshot.damage)):
        return snapshot
    draft = _read_again(snapshot)
    stamp = codec.load_stamp(snapshot.parts.get("stamp"))
    if "text" in snapshot.parts:
        text = snapshot.parts["text"].decode()
    elif draft and (draft.book.id == snapshot.id or (draft.book.id == stamp.reads_as and _is_as_long(draft, snapshot))):
        text = draft.body.text
    else:
        return None
    draft = draft if draft and draft.body.text == text else None
    # Whose it was is lost with its details, so it is kept from all but the administrators.
    book = snapshot.book or replace(draft.book if draft else _nameless(snapshot.id, text), id=snapshot.id, private=True)
    ruby = draft.body.ruby if draft else codec.load_ruby(snapshot.parts.get("ruby", b"[]"))
    derived = derive(book, text, ruby)
    parts: dict[Part, bytes] = {"cuts": codec.dump_cuts(derived.cuts), **snapshot.parts, **derived.parts}
    parts |= {"text": text.encode(), "stamp": codec.dump_stamp(replace(stamp, rules=rules_version()))}
    chunks = len(codec.load_cuts(parts["cuts"]).chunks)
    vectors = {name: data for name, data in snapshot.vectors.items() if len(codec.load_vectors(data)) == chunks}
    return replace(snapshot, book=book, parts=parts, facts=snapshot.facts | derived.facts, vectors=vectors)


def file_name_of(snapshot: BookSnapshot) -> str:
    return str(json.loads(snapshot.parts["origin"])["name"]) if "origin" in snapshot.parts else "book"


def _read_again(snapshot: BookSnapshot) -> Draft | None:
    name = file_name_of(snapshot)
    try:
        return read_draft(
            snapshot.parts.get("original", b""), name, name, snapshot.book.encoding if snapshot.book else ""
        )
    except InputError:
        return None


def _is_as_long(draft: Draft, snapshot: BookSnapshot) -> bool:
    return snapshot.book is not None and snapshot.book.length == draft.book.length


def _nameless(book: str, text: str) -> Book:
    title = text.strip().partition("\n")[0][:LONGEST_TITLE]
    return Book(
        id=book, title=title, author="", language=detect_language(text), length=len(text), chapters=(), source=""
    )
