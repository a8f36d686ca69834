"""A whole book from what is sound of a damaged one. The text and the original file can each stand in for the other."""

import json
from dataclasses import replace

from ..base.errors import InputError
from ..base.types import Book
from ..graph import QUICK_BATCH
from ..language import detect_language
from ..store import codec
from ..store.damage import Damage
from ..store.holdings import Holding
from ..store.protocol import Part
from .importing import Draft, derive, read_draft
from .versions import rules_version

LONGEST_TITLE = 60


def can_be_remade(damage: Damage) -> bool:
    if damage.kind == "facts":
        return damage.name == QUICK_BATCH
    return damage.kind == "details" or (damage.kind == "part" and damage.name not in ("original", "origin", "hints"))


def salvaged(held: Holding) -> Holding | None:
    """None if the text cannot be had as it was, since corrections and citations point into it."""
    if not any(map(can_be_remade, held.damage)):
        return held
    draft, stamp = _read_again(held), codec.load_stamp(held.parts.get("stamp"))
    if "text" in held.parts:
        text = held.parts["text"].decode()
    elif draft and (draft.book.id == held.id or (draft.book.id == stamp.reads_as and _is_as_long(draft, held))):
        text = draft.body.text
    else:
        return None
    draft = draft if draft and draft.body.text == text else None
    # Whose it was is lost with its details, so it is kept from all but the administrators.
    book = held.book or replace(draft.book if draft else _nameless(held.id, text), id=held.id, private=True)
    ruby = draft.body.ruby if draft else codec.load_ruby(held.parts.get("ruby", b"[]"))
    derived = derive(book, text, ruby)
    parts: dict[Part, bytes] = {"cuts": codec.dump_cuts(derived.cuts), **held.parts, **derived.parts}
    parts |= {"text": text.encode(), "stamp": codec.dump_stamp(replace(stamp, rules=rules_version()))}
    chunks = len(codec.load_cuts(parts["cuts"]).chunks)
    vectors = {name: data for name, data in held.vectors.items() if len(codec.load_vectors(data)) == chunks}
    return replace(held, book=book, parts=parts, facts=held.facts | derived.facts, vectors=vectors)


def file_name_of(held: Holding) -> str:
    return str(json.loads(held.parts["origin"])["name"]) if "origin" in held.parts else "book"


def _read_again(held: Holding) -> Draft | None:
    name = file_name_of(held)
    try:
        return read_draft(held.parts.get("original", b""), name, name, held.book.encoding if held.book else "")
    except InputError:
        return None


def _is_as_long(draft: Draft, held: Holding) -> bool:
    return held.book is not None and held.book.length == draft.book.length


def _nameless(book: str, text: str) -> Book:
    title = text.strip().partition("\n")[0][:LONGEST_TITLE]
    return Book(
        id=book, title=title, author="", language=detect_language(text), length=len(text), chapters=(), source=""
    )
