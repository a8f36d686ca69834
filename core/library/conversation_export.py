"""A conversation as Markdown, without what lies beyond the reader's guards."""

from collections.abc import Callable, Iterable, Iterator

from ..base.answer import Answer, WordCount
from ..base.book import Span
from ..base.citations import block_quote, markdown_line, status_label
from ..base.errors import Message, say
from ..base.escaping import escape_markdown
from ..users.conversations import Turn
from .reading_state import ReadingState


def conversation_markdown(
    turns: Iterable[Turn | None], reading: ReadingState, translate: Callable[[Message], str]
) -> str:
    blocks = (block for turn in turns for block in _blocks(turn, reading))
    written = (f"*{markdown_line(translate(block))}*" if isinstance(block, Message) else block for block in blocks)
    return "\n\n".join(written) + "\n"


def _blocks(turn: Turn | None, reading: ReadingState) -> Iterator[str | Message]:
    """Each is Markdown already, or a remark of ours."""
    if turn is None:
        yield say("A question and its answer cannot be read, and were skipped.")
        return
    yield f"## {markdown_line(turn.request.question)}"
    answer = turn.answer
    if answer is None:
        yield turn.error or say("Not answered yet.")
    elif answer.spoils(reading.guards()):
        yield say("This answer is hidden, because it drew on text beyond where you have read.")
    else:
        if answer.status != "excerpt":
            yield escape_markdown(answer.answer)
        yield status_label(answer)
        yield from answer.notes
        books = reading.books()
        yield from (block_quote(span, books.get(span.book)) for span in _sources(answer, reading))


def _sources(answer: Answer, reading: ReadingState) -> list[Span]:
    """A counted word means little without its sentence."""
    if not isinstance(answer.form, WordCount):
        return answer.evidence
    books = reading.books()
    views = {book: reading.view(book, answer.seen.get(book)) for book in answer.books if book in books}
    spans = (views[s.book].sentence_span(s.start, s.end) if s.book in views else s for s in answer.evidence)
    return list(dict.fromkeys(spans))
