"""Answers that a model writes from passages."""

from dataclasses import replace

from pydantic import BaseModel

from ..base.errors import ModelError
from ..base.types import MEETINGS, Triple
from ..language.folding import fold_query
from ..models import prompts
from ..models.replies import UnreadableReplyError
from ..models.tokens import estimate_tokens
from ..retrieval.linking import link_entities
from ..retrieval.options import Options
from ..retrieval.stages import Retrieval
from .checking import Reply, check_prose, check_reply
from .excerpt import closest_excerpt
from .inquiry import Inquiry, Verdict, not_found
from .numbered import answer_by_numbers
from .scenes import cited, scenes_around

RAMBLING_TOKENS = 200
PROMPT_TOKENS = 700
SCENE_TOKENS = 3400  # at the default budget of passages
TIES, ALIASES = 5, 3
LONGEST_FINDINGS = 3000


class Condensed(BaseModel):
    answer: str


def answer_from_passages(inquiry: Inquiry, found: Retrieval) -> Verdict:
    if inquiry.query.chat is None:
        return closest_excerpt(inquiry, found)
    if not found.passages and not found.findings:
        return not_found(inquiry)
    if inquiry.query.chat.is_small and not found.findings:
        return answer_by_numbers(inquiry, found)
    read = scenes_for(inquiry, found, SCENE_TOKENS, PROMPT_TOKENS)
    return write_answer(inquiry, read, context_of(inquiry, read), inquiry.query.options.fuller)


def write_answer(inquiry: Inquiry, found: Retrieval, context: str, fuller: bool) -> Verdict:
    prompt = prompts.answer(inquiry.typed, context, inquiry.earlier_turns, fuller)
    try:
        reply = inquiry.query.model().ask(prompt, Reply, on_text=inquiry.drafts.listener())
    except UnreadableReplyError as error:
        return check_prose(error, inquiry, found)
    return check_reply(reply if fuller else condensed(reply, inquiry), inquiry, found)


def condensed(reply: Reply, inquiry: Inquiry) -> Reply:
    if reply.status == "not_found" or estimate_tokens(reply.answer) <= RAMBLING_TOKENS:
        return reply
    try:
        short = inquiry.query.model().ask(prompts.condense(inquiry.typed, reply.answer), Condensed).answer.strip()
    except ModelError:
        return reply  # long is better than lost
    return reply.model_copy(update={"answer": short}) if 0 < len(short) < len(reply.answer) else reply


def scenes_for(inquiry: Inquiry, found: Retrieval, tokens: int, reserved: int) -> Retrieval:
    """With scenes in place of its passages. Whoever asks for more passages gets more scenes, if they fit."""
    reserved += estimate_tokens(inquiry.question + inquiry.earlier_turns + found.findings[:LONGEST_FINDINGS])
    tokens = min(tokens * inquiry.query.options.budget // Options.budget, inquiry.query.model().spare(reserved))
    return replace(found, passages=tuple(scenes_around(found.passages, inquiry, tokens)))


def context_of(inquiry: Inquiry, found: Retrieval) -> str:
    head = [books_line(inquiry), found.findings[:LONGEST_FINDINGS], *_other_names(inquiry), *_stated_ties(found)]
    return prompts.fenced("\n".join([*filter(None, head), "", cited(found.passages, inquiry)]))


def _other_names(inquiry: Inquiry) -> list[str]:
    """Of those whom the question names, but for names that are plainly theirs and names that are a guess."""
    lines = []
    for view in inquiry.views:
        for entity in (link.entity for link in link_entities(inquiry.query.text, view) if link.sure):
            bare = {form: view.language.bare_name(fold_query(form)) for form in entity.forms}
            name = bare[entity.name]
            others = [
                f for f in entity.aliases if f not in entity.guessed and bare[f] not in name and name not in bare[f]
            ]
            lines += [f"Likely one person: {' = '.join([entity.name, *others[:ALIASES]])}"] if others else []
    return lines


def _stated_ties(found: Retrieval) -> list[str]:
    """Only those that the model can check in what it reads. A wrong hint is believed."""
    lines = [
        triple_line(triple)
        for triple in found.triples
        if (triple.role or triple.properties) and not triple.inferred
        if any(p.book == triple.book and p.start <= triple.start < p.end for p in found.passages)
    ]
    return [f"Read from these scenes by rule: {'; '.join(lines[:TIES])}"] if lines else []


def books_line(inquiry: Inquiry) -> str:
    return "\n".join(
        f"Book: {view.book.title} by {view.book.author or '?'}, {view.until} characters"
        + (" so far. The reader has stopped there: say nothing of what follows." if view.is_cut else ".")
        for view in inquiry.views
    )


def triple_line(triple: Triple) -> str:
    word = f"{triple.role} of" if triple.role else triple.relation
    line = f"{triple.subject} -{word}-> {triple.object}" + (f" {triple.properties}" if triple.properties else "")
    return f"{line} (a guess)" if triple.inferred and triple.relation not in MEETINGS else line
