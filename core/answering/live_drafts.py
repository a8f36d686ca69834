"""An answer while it is being made, for whoever is watching."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from ..base.answer import Answer
from ..books.view import View
from ..models.chat import OnText
from ..models.reply_parsing import MACHINERY, field_so_far
from ..retrieval.stages import Retrieval

OnDraft = Callable[[Answer], None]
# Nothing may look like a quote until it has been found in the book.
QUOTATION_MARKS = str.maketrans("", "", '「」『』"“”‘')


def answer_field(reply: str) -> str:
    return field_so_far(reply, "answer")


class Drafts:
    def __init__(self, blank: Answer, opened: Mapping[str, View], watcher: OnDraft | None) -> None:
        self._draft = blank
        self._opened = opened
        self._watcher = watcher

    def show(self, found: Retrieval) -> None:
        self._tell(replace(self._draft, passages=list(found.passages), triples=list(found.triples), answer=""))

    def listener(self, words_of: Callable[[str], str] = answer_field) -> OnText | None:
        """None if nobody is watching, and then the reply need not be streamed.

        Under the guard no words are shown before the whole answer has been searched for spoilers.
        """

        def listen(reply: str) -> None:
            words = words_of(reply)
            self._tell(replace(self._draft, answer="" if MACHINERY.search(words) else words.translate(QUOTATION_MARKS)))

        is_guarded = any(view.is_cut for view in list(self._opened.values()))
        return listen if self._watcher and not is_guarded else None

    def _tell(self, draft: Answer) -> None:
        self._draft = replace(draft, seen={book: view.until for book, view in list(self._opened.items())})
        if self._watcher:
            self._watcher(self._draft)
