"""A book's keyword index as it would be if the book ended at the guard."""

from collections.abc import Sequence

import numpy as np

from ..base.book import Ruby
from ..language.definition import Language
from ..language.doc import Doc
from ..language.keyword_index import Index, Ints, build_index


def cut_index(whole: Index, text: str, ruby: Sequence[Ruby], language: Language) -> Index:
    """`text` and `ruby` end at the guard. Of a sentence that it cuts, only the words before it are indexed."""
    begun = int(whole.starts.searchsorted(len(text)))
    finished = int(whole.ends.searchsorted(len(text), "right"))
    is_read = whole.postings < finished
    keys = _key_of_each_posting(whole)[is_read]
    postings = whole.postings[is_read]
    if finished < begun:
        last_keys = _keys_from(int(whole.starts[finished]), text, ruby, language)
        places = keys.searchsorted(last_keys, "right")
        keys = np.insert(keys, places, last_keys)
        postings = np.insert(postings, places, finished)
    distinct, offsets = np.unique(keys, return_index=True)
    return Index(
        starts=whole.starts[:begun].copy(),
        ends=np.minimum(whole.ends[:begun], len(text)),
        chunks=whole.chunks[whole.chunks < begun],
        keys=distinct,
        offsets=np.append(offsets, len(keys)),
        postings=postings,
    )


def _key_of_each_posting(index: Index) -> Ints:
    return np.repeat(index.keys, np.diff(index.offsets))


def _keys_from(start: int, text: str, ruby: Sequence[Ruby], language: Language) -> Ints:
    words = text[start:]
    readings = [Ruby(one.start - start, one.end - start, one.reading) for one in ruby if one.start >= start]
    index = build_index(Doc(words, readings, (), language.tokenize(words), [(0, len(words))]), language)
    return _key_of_each_posting(index)
