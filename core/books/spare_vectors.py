"""Vectors of a book's earlier text, kept until each model has made those that the new text lacks."""

import io
from contextlib import suppress

import numpy as np

from ..base.digests import FILE_DIGEST_LENGTH, digest
from ..models.embedders import Vectors
from ..store.damage import DamagedError
from ..store.protocols import BookStore

Spare = dict[str, dict[str, Vectors]]  # by model, and then by the key of a chunk


def chunk_key(text: str) -> str:
    return digest(text, length=FILE_DIGEST_LENGTH)


def dump_spare(spare: Spare) -> bytes:
    buffer = io.BytesIO()
    np.save(buffer, np.array(list(spare)))
    for rows in spare.values():
        np.save(buffer, np.array(list(rows), "S"))
        np.save(buffer, np.array(list(rows.values()), "<f2"))
    return buffer.getvalue()


def stored_spare(store: BookStore, book: str) -> Spare:
    spare: Spare = {}
    with suppress(DamagedError):
        if "spare" in store.part_names(book):
            buffer = io.BytesIO(store.part(book, "spare"))
            for model in np.load(buffer).tolist():
                keys = np.load(buffer).astype(str).tolist()
                spare[model] = dict(zip(keys, np.load(buffer), strict=True))
    return spare
