"""How many times a word occurs: counted in the text, with no model."""

import re

from ..base.errors import say
from ..base.types import Passage, Span
from ..books.shelf import View
from ..graph.entities import occurrences
from ..language import UNSPACED
from ..language.folding import fold_query
from .inquiry import Inquiry, Verdict

SHOWN = 30


def find_word(word: str, view: View) -> list[Span]:
    """Japanese is counted as written. Spaced languages are counted by whole words, in any case."""
    if view.language in UNSPACED:
        places = [found.span() for found in re.finditer(re.escape(word), view.text)]
        if not places and not re.search("[ぁ-ヺ]", word):  # the same word in another width, or in old kanji
            places = [found.span() for found in re.finditer(re.escape(fold_query(word)), view.folded)]
    else:
        places = list(occurrences(fold_query(word), view.folded))
    return [view.span(*place) for place in places]


def count_answer(inquiry: Inquiry) -> Verdict | None:
    if inquiry.count is None:
        return None
    word = inquiry.count.word
    found = {view.id: find_word(word, view) for view in inquiry.views}
    spans = [span for spans in found.values() for span in spans]
    if not spans and not inquiry.count.explicit:
        return None
    answer = f"{len(spans)}回" if inquiry.in_japanese else f"{len(spans)} time{'s' * (len(spans) != 1)}"
    if len(found) > 1:
        answer += " (" + ", ".join(f"{view.book.title}: {len(found[view.id])}" for view in inquiry.views) + ")"
    sentences = dict.fromkeys((s.book, inquiry.view(s.book).sentence_around(s.start, s.end)) for s in spans[:SHOWN])
    inquiry.found.passages = [Passage(**vars(inquiry.view(book).span(*at)), score=1.0) for book, at in sentences]
    inquiry.step(say("Counted occurrences"), word)
    return Verdict("answered", answer, spans, counted=word)
