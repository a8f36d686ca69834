"""Answers that a model writes. Its quotes are looked up in the book, and only the book's words are shown."""

import re
from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel

from ..base.errors import ModelError, say
from ..base.types import FIXED_RELATIONS, Span, Triple
from ..language.folding import fold_query
from ..language.quotes import locate
from ..models import prompts
from ..models.chat import UnreadableReplyError
from ..models.tokens import estimate_tokens
from .excerpt import closest_excerpt
from .inquiry import Inquiry, Verdict, not_found

RAMBLING_TOKENS = 200
PROMPT_TOKENS = 700
MOST_QUOTES = 20
QUOTED = [
    re.compile(pair)
    for pair in (
        "「([^「」]+)」",
        "『([^『』]+)』",
        '["“]([^"“”]+)["”]',
        r"(?<!\w)['‘]((?:[^'‘’]|['’](?=\w))+)['’](?!\w)",
    )
]


class Reply(BaseModel):
    quotes: list[str] = []
    status: Literal["answered", "not_found", "false_premise"] = "answered"
    answer: str


class Condensed(BaseModel):
    answer: str


def answer_from_passages(inquiry: Inquiry) -> Verdict:
    if inquiry.query.chat is None:
        return closest_excerpt(inquiry)
    if not inquiry.found.passages and not inquiry.found.findings:
        return not_found(inquiry)
    return write_answer(inquiry, context_of(inquiry, PROMPT_TOKENS), inquiry.query.options.fuller)


def write_answer(inquiry: Inquiry, context: str, fuller: bool) -> Verdict:
    try:
        reply = inquiry.query.model().ask(
            prompts.answer(inquiry.question, context, inquiry.earlier_turns, fuller), Reply
        )
    except UnreadableReplyError as error:
        reply = from_prose(error)
    return checked(reply, inquiry, fuller)


def from_prose(error: UnreadableReplyError) -> Reply:
    """A model that ignores the form has still answered. What it put in quotation marks is checked like any quote."""
    if not error.text or error.text.lstrip("`json \n").startswith("{"):
        raise error
    return Reply(answer=error.text, quotes=[q for pair in QUOTED for q in pair.findall(error.text) if len(q) > 9])


def context_of(inquiry: Inquiry, reserved: int) -> str:
    """The best passages that fit, put in the book's order, after what the graph says."""
    found = inquiry.found
    # A lone verb says less than its sentence does, and misleads more often.
    facts = [triple_line(t) for t in found.triples if t.relation in FIXED_RELATIONS or t.properties][:8]
    head = "\n".join(filter(None, [books_line(inquiry), found.findings[:3000]]))
    if facts:
        head += "\nThe graph suggests, not always rightly:\n" + "\n".join(facts)
    spent = reserved + estimate_tokens(head + inquiry.question + inquiry.earlier_turns)
    room = inquiry.query.model().room(inquiry.views[0].text, spent)
    chosen: list[Span] = []
    for passage in found.passages:
        room -= len(passage.text) + 20
        if room >= 0 or not chosen:
            chosen.append(passage)
    return prompts.fenced(f"{head}\n\n{cited(sorted(chosen, key=lambda p: (p.book, p.start)), inquiry)}")


def books_line(inquiry: Inquiry) -> str:
    return "\n".join(
        f"Book: {view.book.title} by {view.book.author or '?'}, {view.until} characters"
        + (" so far. The reader has stopped there: say nothing of what follows." if view.is_cut else ".")
        for view in inquiry.views
    )


def triple_line(triple: Triple) -> str:
    return f"{triple.subject} -{triple.relation}-> {triple.object}" + (
        f" {triple.properties}" if triple.properties else ""
    )


def cited(spans: Sequence[Span], inquiry: Inquiry) -> str:
    lines = []
    for span in spans:
        book = inquiry.view(span.book).book
        elsewhere = len(inquiry.views) > 1 or span.book != inquiry.views[0].id
        where = " ".join(filter(None, [book.title * elsewhere, book.chapter_label(span.start)[:24], f"@{span.start}"]))
        lines.append(f"[{where}] {span.text}")
    return "\n".join(lines)


def checked(reply: Reply, inquiry: Inquiry, fuller: bool) -> Verdict:
    if reply.status == "not_found" or not reply.answer.strip():
        return not_found(inquiry)
    located = [spans_of(quote, inquiry) for quote in reply.quotes[:MOST_QUOTES]]
    if dropped := sum(not spans for spans in located):
        inquiry.found.notes.append(say("Quotes dropped because the book does not contain them: {count}", count=dropped))
    evidence = list(dict.fromkeys(span for spans in located for span in spans))
    answer = reply.answer.strip()
    if not fuller and estimate_tokens(answer) > RAMBLING_TOKENS:
        answer = _condensed(answer, inquiry)
    for pair in QUOTED:
        answer = pair.sub(lambda quote: quote[0] if _may_quote(quote[1], inquiry) else quote[1], answer)
    return Verdict(reply.status if evidence else "unverified", answer, evidence)


def spans_of(quote: str, inquiry: Inquiry) -> list[Span]:
    passages = inquiry.found.passages
    for book in dict.fromkeys([*(view.id for view in inquiry.views), *(passage.book for passage in passages)]):
        view = inquiry.view(book)
        if found := locate(quote, view.folded, [(p.start, p.end) for p in passages if p.book == book]):
            return [view.span(*place) for place in found]
    return []


def _may_quote(words: str, inquiry: Inquiry) -> bool:
    """Quotation marks inside an answer also claim the book's authority."""
    known = " ".join([inquiry.question, *(view.book.title for view in inquiry.views)])
    return words in known or any(fold_query(words) in v.folded for v in inquiry.views) or bool(spans_of(words, inquiry))


def _condensed(answer: str, inquiry: Inquiry) -> str:
    try:
        short = inquiry.query.model().ask(prompts.condense(inquiry.question, answer), Condensed).answer.strip()
    except ModelError:
        return answer  # long is better than lost
    return short if 0 < len(short) < len(answer) else answer
