"""The `agent` strategy: a model that reads with tools, within bounds."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from pydantic import ValidationError

from ..base.errors import YomitokiError, say
from ..base.types import Passage, Step
from ..models import prompts
from ..models.chat import said, tokens_of
from ..models.dialects import Call, Json, Order
from ..models.failures import FatalModelError
from ..models.replies import UnreadableReplyError, parse_arguments, parse_reply
from ..retrieval.stages import Retrieval
from .checking import Reply, check_prose, check_reply
from .desk import Desk
from .graph_tools import GraphTools
from .inquiry import Inquiry, Verdict
from .tools import TextTools
from .written import condensed, context_of, scenes_for

if TYPE_CHECKING:
    from langchain.tools import BaseTool

TURNS = 7
CALLS_A_TURN = 6
TOKEN_BUDGET = 150_000
FIXED_TOKENS = 1100  # the instructions and the tools' descriptions
OPENING_TOKENS = 1300  # of scenes. They are sent again with every turn.
LONGEST_RESULT = 12_000


def read_with_tools(inquiry: Inquiry, found: Retrieval) -> Verdict:
    from langchain.tools import tool

    chat, fuller = inquiry.query.model(), inquiry.query.options.fuller
    # A fifth of the context is left for what the tools return.
    read = scenes_for(inquiry, found, OPENING_TOKENS, FIXED_TOKENS + chat.context // 5)
    desk = Desk(inquiry, read)
    tools = {made.name: made for made in map(tool, [*TextTools(desk).all(), *GraphTools(desk).all()])}
    opening = prompts.asked(inquiry.typed, context_of(inquiry, read), inquiry.earlier_turns)
    messages = [said("system", prompts.agent(fuller, TURNS, desk.has_one_book)), said("user", opening)]
    order = Order(messages, prompts.answer_tokens(fuller), [_offered(made, desk) for made in tools.values()])
    spent = 0
    for turn in range(TURNS + 1):
        inquiry.drafts.show(desk.found)
        last = turn == TURNS or spent > TOKEN_BUDGET or (turn > 0 and chat.room(opening, tokens_of(order)) < 400)
        if last:
            messages.append(said("user", prompts.CONCLUDE))
        reply = chat.converse(replace(order, may_call=not last), inquiry.drafts.listener())
        spent += tokens_of(order)
        if last or not reply.calls:
            break
        messages += reply.messages
        for at, call in enumerate(reply.calls):
            room = chat.room(opening, tokens_of(order)) // min(len(reply.calls) - at, CALLS_A_TURN)
            result = _run(call, tools, inquiry, room) if at < CALLS_A_TURN else "Error: too many calls in one turn."
            messages.append(chat.dialect.result(call, result))
    return _conclude(reply.text, inquiry, desk, found.passages)


def _offered(made: "BaseTool", desk: Desk) -> Json:
    from langchain_core.utils.function_calling import convert_to_openai_function

    offered = convert_to_openai_function(made)
    fields = offered["parameters"]["properties"]
    if desk.has_one_book:
        fields.pop("book", None)
    for field in fields.values():
        field.pop("default", None)
    return offered


def _conclude(text: str, inquiry: Inquiry, desk: Desk, retrieved: Sequence[Passage]) -> Verdict:
    found = desk.found
    try:
        reply = parse_reply(text, Reply)
    except UnreadableReplyError as error:
        verdict = check_prose(error, inquiry, found)
    else:
        reply = reply if inquiry.query.options.fuller else condensed(reply, inquiry)
        verdict = check_reply(reply, inquiry, found, desk.calculated)
    if tokens := desk.refused_tokens:
        note = say("A full scan, of about {tokens} tokens, was not made without consent.", tokens=tokens)
        verdict = replace(verdict, notes=(*verdict.notes, note), scan_tokens=tokens)
    quoted_first = sorted(found.passages, key=lambda passage: not any(map(passage.overlaps, verdict.evidence)))
    unread = [passage for passage in retrieved if not any(map(passage.overlaps, found.passages))]
    return replace(verdict, found=replace(found, passages=(*quoted_first, *unread)))


def _run(call: Call, tools: dict[str, "BaseTool"], inquiry: Inquiry, room: int) -> str:
    from langsmith import tracing_context

    arguments = parse_arguments(call.arguments)
    room = min(room, LONGEST_RESULT)
    if arguments is None:
        return "Error: the arguments were not a JSON object."
    inquiry.report(Step(say("Tool: {name}", name=call.name), json.dumps(arguments, ensure_ascii=False)))
    if call.name not in tools:
        return f"Error: there is no such tool. There are: {', '.join(tools)}."
    try:
        with tracing_context(enabled=False):  # or LANGSMITH_TRACING would upload the book's text
            result = str(tools[call.name].invoke(arguments))
    except FatalModelError:
        raise
    except YomitokiError as error:
        return f"Error: {error}"
    except ValidationError as error:
        return "Error: " + "; ".join(f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors()[:3])
    return prompts.fenced(result if len(result) <= room else f"{result[:room]}… (cut short)")
