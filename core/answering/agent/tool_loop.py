"""The `agent` strategy: a model that reads with tools, within bounds."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from pydantic import ValidationError

from ...base.answer import Step
from ...base.book import Passage
from ...base.errors import YomitokiError, say
from ...models import prompts
from ...models.chat import tokens_of
from ...models.chat_request import Call, ChatRequest, Completion, Json, result_of, said
from ...models.model_errors import FatalModelError
from ...models.reply_parsing import UnreadableReplyError, parse_arguments, parse_reply
from ...retrieval.stages import Retrieval
from ..answer_context import AnswerContext, Verdict
from ..llm.prompt_scenes import FAR_REACH
from ..llm.verify_quotes import Reply, check_prose, check_reply
from ..llm.written_answers import condensed, material_for, scenes_for
from .agent_state import AgentState, bounded
from .graph_tools import GraphTools
from .model_tools import ModelTools
from .text_tools import TextTools

if TYPE_CHECKING:
    from langchain.tools import BaseTool

TURNS = 7
CALLS_A_TURN = 6
TOKEN_BUDGET = 150_000
FIXED_TOKENS = 1100  # the instructions and the tools' descriptions
OPENING_TOKENS = 1600  # of scenes. They are sent again with every turn.
RESULT_SHARE = 0.2  # of the context, which is left for what the tools return
LEAST_ROOM = 400  # characters, without which another call is of no use
ERRORS_TOLD = 3


def read_with_tools(context: AnswerContext, found: Retrieval) -> Verdict:
    from langchain.tools import tool

    chat = context.query.model()
    fuller = context.query.options.fuller
    read = scenes_for(context, found, OPENING_TOKENS, FIXED_TOKENS + int(chat.context * RESULT_SHARE), FAR_REACH)
    state = AgentState(context, read)
    functions = [*TextTools(state).all(), *GraphTools(state).all(), *ModelTools(state, context).all()]
    tools = {made.name: made for made in map(tool, functions)}
    opening = prompts.asked(context.question.typed, material_for(context, read), context.earlier_turns)
    messages: list[Json | Completion] = [
        said("system", prompts.agent(fuller, state.has_one_book)),
        said("user", opening),
    ]
    chat_request = ChatRequest(
        messages, prompts.answer_tokens(fuller), [_offered(made, state) for made in tools.values()]
    )
    spent = 0
    for turn in range(TURNS + 1):
        context.drafts.show(state.found)
        is_full = turn > 0 and chat.room(opening, tokens_of(chat_request)) < LEAST_ROOM
        last = turn == TURNS or spent > TOKEN_BUDGET or is_full
        if last:
            messages.append(said("user", prompts.CONCLUDE))
        reply = chat.converse(replace(chat_request, may_call=not last), context.drafts.listener())
        spent += tokens_of(chat_request)
        if last or not reply.calls:
            break
        messages.append(reply)
        for at, call in enumerate(reply.calls):
            room = chat.room(opening, tokens_of(chat_request)) // min(len(reply.calls) - at, CALLS_A_TURN)
            result = _run(call, tools, context, room) if at < CALLS_A_TURN else "Error: too many calls in one turn."
            messages.append(result_of(call, result))
    return _conclude(reply.text, context, state, found.passages)


def _offered(made: "BaseTool", state: AgentState) -> Json:
    from langchain_core.utils.function_calling import convert_to_openai_function

    offered = convert_to_openai_function(made)
    fields = offered["parameters"]["properties"]
    if state.has_one_book:
        fields.pop("book", None)
    for field in fields.values():
        field.pop("default", None)
    return offered


def _conclude(text: str, context: AnswerContext, state: AgentState, retrieved: Sequence[Passage]) -> Verdict:
    found = state.found
    try:
        reply = parse_reply(text, Reply)
    except UnreadableReplyError as error:
        verdict = check_prose(error, context, found)
    else:
        reply = reply if context.query.options.fuller else condensed(reply, context)
        verdict = check_reply(reply, context, found, state.calculated)
    if tokens := state.refused_tokens:
        note = say("A full scan, of about {tokens} tokens, was not made without consent.", tokens=tokens)
        verdict = replace(verdict, notes=(*verdict.notes, note), scan_tokens=tokens)
    quoted_first = sorted(found.passages, key=lambda passage: not any(map(passage.overlaps, verdict.evidence)))
    unread = [passage for passage in retrieved if not any(map(passage.overlaps, found.passages))]
    return replace(verdict, found=replace(found, passages=(*quoted_first, *unread)))


def _run(call: Call, tools: dict[str, "BaseTool"], context: AnswerContext, room: int) -> str:
    from langsmith import tracing_context

    arguments = parse_arguments(call.arguments)
    if call.name not in tools:
        return f"Error: there is no such tool. There are: {', '.join(tools)}."
    if arguments is None:
        return f"Error: the arguments were not a JSON object. {_usage(tools[call.name])}"
    context.report(Step(say("Tool: {name}", name=call.name), json.dumps(arguments, ensure_ascii=False)))
    try:
        with tracing_context(enabled=False):  # or LANGSMITH_TRACING would upload the book's text
            result = str(tools[call.name].invoke(arguments))
    except FatalModelError:
        raise
    except YomitokiError as error:
        return f"Error: {error}"
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors()[:ERRORS_TOLD])
        return f"Error: {'; '.join(faults)}. {_usage(tools[call.name])}"
    return bounded(result, room)


def _usage(made: "BaseTool") -> str:
    """Such as `Call it as read(position: integer, length?: integer).`"""
    fields = (f"{name}{'?' * ('default' in field)}: {field.get('type', 'object')}" for name, field in made.args.items())
    return f"Call it as {made.name}({', '.join(fields)})."
