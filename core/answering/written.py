"""Answers that a model writes from passages."""

from collections.abc import Sequence

from pydantic import BaseModel

from ..base.errors import ModelError
from ..base.types import FIXED_RELATIONS, Span, Triple
from ..models import prompts
from ..models.replies import UnreadableReplyError
from ..models.tokens import estimate_tokens
from ..retrieval.stages import Retrieval
from .checking import Reply, check_prose, check_reply
from .excerpt import closest_excerpt
from .inquiry import Inquiry, Verdict, not_found

RAMBLING_TOKENS = 200
PROMPT_TOKENS = 700


class Condensed(BaseModel):
    answer: str


def answer_from_passages(inquiry: Inquiry, found: Retrieval) -> Verdict:
    if inquiry.query.chat is None:
        return closest_excerpt(inquiry, found)
    if not found.passages and not found.findings:
        return not_found(inquiry)
    return write_answer(inquiry, found, context_of(inquiry, found, PROMPT_TOKENS), inquiry.query.options.fuller)


def write_answer(inquiry: Inquiry, found: Retrieval, context: str, fuller: bool) -> Verdict:
    try:
        reply = inquiry.query.model().ask(
            prompts.answer(inquiry.question, context, inquiry.earlier_turns, fuller), Reply
        )
    except UnreadableReplyError as error:
        return check_prose(error, inquiry, found)
    return check_reply(reply if fuller else condensed(reply, inquiry), inquiry, found)


def condensed(reply: Reply, inquiry: Inquiry) -> Reply:
    if reply.status == "not_found" or estimate_tokens(reply.answer) <= RAMBLING_TOKENS:
        return reply
    try:
        short = inquiry.query.model().ask(prompts.condense(inquiry.question, reply.answer), Condensed).answer.strip()
    except ModelError:
        return reply  # long is better than lost
    return reply.model_copy(update={"answer": short}) if 0 < len(short) < len(reply.answer) else reply


def context_of(inquiry: Inquiry, found: Retrieval, reserved: int) -> str:
    """The best passages that fit, put in the book's order, after what the graph says."""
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
    return f"{triple.subject} -{f'{triple.role} of' if triple.role else triple.relation}-> {triple.object}" + (
        f" {triple.properties}" if triple.properties else ""
    )


def cited(spans: Sequence[Span], inquiry: Inquiry) -> str:
    lines = []
    for span in spans:
        book = inquiry.view(span.book).book
        elsewhere = len(inquiry.views) > 1 or span.book != inquiry.views[0].id
        where = " ".join(
            filter(None, [book.title if elsewhere else "", book.chapter_label(span.start)[:24], f"@{span.start}"])
        )
        lines.append(f"[{where}] {span.text}")
    return "\n".join(lines)
