"""The one way from any released format to the current one, for every store.

Format N is a schema change, which each store makes in one transaction, and then a step here. A step may be killed
anywhere and run again: it writes the new before it deletes the old. A released step is never edited.
"""

import io
import json
from collections.abc import Callable
from contextlib import suppress

from ..base.book import Book, Cuts
from ..base.digests import file_digest
from ..base.errors import StoreError
from . import codec
from .damage import DamagedError
from .protocols import UNFINISHED, Part, Stamp, Store


def _to_format_2(store: Store) -> None:
    has_replies = next(store.records("reply"), None) is not None
    for entry in store.entries():
        if not entry.stamp.file:
            store.replace_parts(entry.book, _parts_of_format_2(store, entry.book, has_replies), {})
    for kind, conversation, value in list(store.records()):
        if kind.startswith("conversation:"):
            for number, turn in enumerate(_turns(value)):
                store.put(f"turn:{kind.removeprefix('conversation:')}:{conversation}", f"{number:020d}", turn)
            store.delete(kind, conversation)


def _parts_of_format_2(store: Store, book: Book, has_replies: bool) -> dict[Part, bytes]:
    import numpy as np

    parts: dict[Part, bytes] = {}
    with suppress(DamagedError):  # then it is made anew from the text
        index = io.BytesIO(store.part(book.id, "index"))
        starts, ends, firsts = (np.load(index).tolist() for _ in range(3))
        lasts = [first - 1 for first in (*firsts[1:], len(starts))]
        chunks = [(starts[first], ends[last]) for first, last in zip(firsts, lasts, strict=True)]
        parts["cuts"] = codec.dump_cuts(Cuts(starts, [chapter.start for chapter in book.chapters], chunks))
    with suppress(DamagedError):
        parts["stamp"] = codec.dump_stamp(Stamp(file_digest(store.part(book.id, "original")), reads_as=book.id))
    if has_replies:  # format 1 keyed them by hints from its rules, which are about to be replaced
        parts["hints"] = codec.dump_facts(store.facts(book.id).get("0-quick", []))
    return parts


def _turns(conversation: str) -> list[str]:
    try:
        return [
            json.dumps({"request": {"question": answer["question"], "strategy": answer["strategy"]}, "answer": answer})
            for answer in json.loads(conversation)
        ]
    except (ValueError, LookupError, TypeError):
        return [conversation]  # kept, and shown to its owner as unreadable


def _to_format_3(store: Store) -> None:
    with suppress(DamagedError):  # a damaged library must open, to be repaired
        store.seal()


STEPS: dict[int, Callable[[Store], None]] = {
    1: lambda store: None,
    2: _to_format_2,
    3: _to_format_3,
    4: lambda store: None,  # it only adds fields, which earlier releases would take for damage
}
FORMAT_VERSION = max(STEPS)


def migrate(store: Store) -> None:
    found = store.format()
    if found > FORMAT_VERSION:
        raise StoreError(
            "This library is from a newer Yomitoki (format {found}; this one reads up to {known}). Upgrade to open it.",
            found=found,
            known=FORMAT_VERSION,
        )
    for version in range(found + 1, FORMAT_VERSION + 1):  # all of them first, since the steps use today's store
        store.change_schema(version)
    for version in STEPS:
        if store.get(UNFINISHED, str(version)):
            with store.lock(UNFINISHED):
                if store.get(UNFINISHED, str(version)):  # another process may have been first
                    STEPS[version](store)
                    store.delete(UNFINISHED, str(version))
