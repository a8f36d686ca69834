"""Answers that a model writes from passages."""

from dataclasses import replace

from pydantic import BaseModel

from ...base.book import Range
from ...base.errors import ModelError
from ...base.story_graph import MEETINGS, Triple
from ...language.spelling_folds import fold_query
from ...models import prompts
from ...models.reply_parsing import UnreadableReplyError
from ...models.token_estimates import estimate_tokens
from ...retrieval.name_linking import link_entities
from ...retrieval.options import Options
from ...retrieval.stages import Retrieval
from ..answer_context import AnswerContext, Verdict, not_found
from ..rules.closest_excerpt import closest_excerpt
from .prompt_scenes import REACH, cited, scenes_around
from .small_model_answers import answer_by_numbers
from .verify_quotes import Reply, check_prose, check_reply

RAMBLING_TOKENS = 200
PROMPT_TOKENS = 700
SCENE_TOKENS = 3400  # at the default budget of passages
TIES = 5
ALIASES = 3
LONGEST_FINDINGS = 3000


class Condensed(BaseModel):
    answer: str


def answer_from_passages(context: AnswerContext, found: Retrieval) -> Verdict:
    if context.query.chat is None:
        return closest_excerpt(context, found)
    if not found.passages and not found.findings:
        return not_found(context)
    if context.query.chat.is_small and not found.findings:
        return answer_by_numbers(context, found)
    read = scenes_for(context, found, SCENE_TOKENS, PROMPT_TOKENS)
    return write_answer(context, read, material_for(context, read), context.query.options.fuller)


def write_answer(context: AnswerContext, found: Retrieval, material: str, fuller: bool) -> Verdict:
    prompt = prompts.answer(context.question.typed, material, context.earlier_turns, fuller)
    try:
        reply = context.query.model().ask(prompt, Reply, on_text=context.drafts.listener())
    except UnreadableReplyError as error:
        return check_prose(error, context, found)
    return check_reply(reply if fuller else condensed(reply, context), context, found)


def condensed(reply: Reply, context: AnswerContext) -> Reply:
    if reply.status == "not_found" or estimate_tokens(reply.answer) <= RAMBLING_TOKENS:
        return reply
    try:
        short = (
            context.query.model().ask(prompts.condense(context.question.typed, reply.answer), Condensed).answer.strip()
        )
    except ModelError:
        return reply  # long is better than lost
    return reply.model_copy(update={"answer": short}) if 0 < len(short) < len(reply.answer) else reply


def scenes_for(context: AnswerContext, found: Retrieval, tokens: int, reserved: int, reach: Range = REACH) -> Retrieval:
    """With scenes in place of its passages. Whoever asks for more passages gets more scenes, if they fit."""
    reserved += estimate_tokens(context.question.text + context.earlier_turns + found.findings[:LONGEST_FINDINGS])
    tokens = min(tokens * context.query.options.budget // Options.budget, context.query.model().spare(reserved))
    return replace(found, passages=tuple(scenes_around(found.passages, context, tokens, reach)))


def material_for(context: AnswerContext, found: Retrieval) -> str:
    head = [books_line(context), found.findings[:LONGEST_FINDINGS], *_other_names(context), *_stated_ties(found)]
    return prompts.fenced("\n".join([*filter(None, head), "", cited(found.passages, context)]))


def _other_names(context: AnswerContext) -> list[str]:
    """Of those whom the question names, but for names that are plainly theirs and names that are a guess."""
    lines = []
    for view in context.views:
        for entity in (link.entity for link in link_entities(context.query.text, view) if link.sure):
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


def books_line(context: AnswerContext) -> str:
    return "\n".join(
        f"Book: {view.book.title} by {view.book.author or '?'}, {view.until} characters"
        + (" so far. The reader has stopped there: say nothing of what follows." if view.is_cut else ".")
        for view in context.views
    )


def triple_line(triple: Triple) -> str:
    word = f"{triple.role} of" if triple.role else triple.relation
    line = f"{triple.subject} -{word}-> {triple.object}" + (f" {triple.properties}" if triple.properties else "")
    return f"{line} (a guess)" if triple.inferred and triple.relation not in MEETINGS else line
