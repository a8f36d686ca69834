"""How things are written down. Every store uses these forms, so changing one means a new format version."""

import io
import json
import zlib
from collections.abc import Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING

from ..base.book import Book, Chapter, Cuts, Instalment, Ruby, Volume
from ..base.facts import Fact
from .fact_rows import fact_of, row_of
from .protocols import Stamp

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

UNREADABLE = (ValueError, TypeError, LookupError, zlib.error)  # what loading raises for damaged data


def dump_book(book: Book) -> str:
    return json.dumps(asdict(book))


def load_book(text: str) -> Book:
    fields = json.loads(text)
    fields["chapters"] = tuple(Chapter(**chapter) for chapter in fields["chapters"])
    fields["volumes"] = tuple(Volume(**volume) for volume in fields.get("volumes", ()))
    fields["former_ends"] = tuple(fields.get("former_ends", ()))
    return Book(**fields)


def dump_facts(facts: Sequence[Fact]) -> bytes:
    return zlib.compress(json.dumps(list(map(row_of, facts))).encode(), 1)


def load_facts(data: bytes) -> list[Fact]:
    return list(map(fact_of, json.loads(zlib.decompress(data))))


def dump_stamp(stamp: Stamp) -> bytes:
    return json.dumps(vars(stamp)).encode()


def load_stamp(data: bytes | None) -> Stamp:
    """A book without a readable stamp is simply stale."""
    try:
        return Stamp(**json.loads(data or b"{}"))
    except UNREADABLE:
        return Stamp()


def dump_cuts(cuts: Cuts) -> bytes:
    return zlib.compress(json.dumps(cuts, default=vars).encode(), 1)


def load_cuts(data: bytes) -> Cuts:
    fields = json.loads(zlib.decompress(data))
    chunks = [(start, end) for start, end in fields["chunks"]]
    instalments = [Instalment(**instalment) for instalment in fields.get("instalments", ())]
    return Cuts(fields["sentences"], fields["chapters"], chunks, instalments)


def dump_ruby(ruby: Sequence[Ruby]) -> bytes:
    return json.dumps(ruby, ensure_ascii=False).encode()


def load_ruby(data: bytes) -> list[Ruby]:
    return [Ruby(*row) for row in json.loads(data)]


def dump_vectors(vectors: "NDArray[np.float32]") -> bytes:
    import numpy as np

    buffer = io.BytesIO()
    np.save(buffer, vectors.astype("<f2"))
    return buffer.getvalue()


def load_vectors(data: bytes) -> "NDArray[np.float32]":
    import numpy as np

    return np.asarray(np.load(io.BytesIO(data)), np.float32)
