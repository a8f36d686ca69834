"""The `agent` strategy: a model that reads with tools, within bounds."""

import json
from dataclasses import replace
from typing import TYPE_CHECKING

from pydantic import ValidationError

from ..base.errors import YomitokiError, say
from ..base.types import Step
from ..models import prompts
from ..models.replies import UnreadableReplyError, parse_reply
from ..models.server import FatalModelError
from ..models.tokens import estimate_tokens
from ..retrieval.stages import Retrieval
from .checking import Reply, check_prose, check_reply
from .inquiry import Inquiry, Verdict
from .tools import Toolbox
from .written import condensed, context_of

if TYPE_CHECKING:
    from langchain.messages import AnyMessage, ToolCall
    from langchain.tools import BaseTool

TURNS = 7
CALLS_A_TURN = 6
TOKEN_BUDGET = 150_000
FIXED_TOKENS = 1400  # the instructions and the tools' descriptions
LONGEST_RESULT = 12_000


def read_with_tools(inquiry: Inquiry, found: Retrieval) -> Verdict:
    from langchain.messages import HumanMessage, SystemMessage, ToolMessage
    from langchain.tools import tool

    chat, fuller = inquiry.query.model(), inquiry.query.options.fuller
    toolbox = Toolbox(inquiry, found)
    tools = {made.name: made for made in map(tool, toolbox.tools())}
    # A third of the room is left for what the tools return.
    opening = prompts.asked(
        inquiry.question, context_of(inquiry, found, FIXED_TOKENS + chat.settings.context // 5), inquiry.earlier_turns
    )
    messages: list[AnyMessage] = [SystemMessage(prompts.agent(fuller, TURNS)), HumanMessage(opening)]
    held = FIXED_TOKENS + estimate_tokens(opening)
    spent = 0
    for turn in range(TURNS + 1):
        last = turn == TURNS or spent > TOKEN_BUDGET or (turn > 0 and chat.room(opening, held) < 400)
        if last:
            messages.append(HumanMessage(prompts.CONCLUDE))
        reply = chat.converse(messages, list(tools.values()), **({"tool_choice": "none"} if last else {}))
        spent += held
        if last or not (reply.tool_calls or reply.invalid_tool_calls):
            break
        messages.append(reply)
        messages += [
            ToolMessage("Error: the arguments were not JSON.", tool_call_id=c["id"]) for c in reply.invalid_tool_calls
        ]
        for at, call in enumerate(reply.tool_calls):
            room = min(chat.room(opening, held) // min(len(reply.tool_calls) - at, CALLS_A_TURN), LONGEST_RESULT)
            result = _run(call, tools, inquiry, room) if at < CALLS_A_TURN else "Error: too many calls in one turn."
            messages.append(ToolMessage(result, tool_call_id=call["id"]))
            held += estimate_tokens(result) + 40
    return _conclude(reply.text, inquiry, toolbox)


def _conclude(text: str, inquiry: Inquiry, toolbox: Toolbox) -> Verdict:
    found = Retrieval(tuple(toolbox.passages), tuple(toolbox.triples))
    try:
        reply = parse_reply(text, Reply)
    except UnreadableReplyError as error:
        verdict = check_prose(error, inquiry, found)
    else:
        reply = reply if inquiry.query.options.fuller else condensed(reply, inquiry)
        verdict = check_reply(reply, inquiry, found, toolbox.calculated)
    if tokens := toolbox.refused_tokens:
        note = say("A full scan, of about {tokens} tokens, was not made without consent.", tokens=tokens)
        verdict = replace(verdict, notes=(*verdict.notes, note), scan_tokens=tokens)
    quoted_first = sorted(found.passages, key=lambda passage: not any(map(passage.overlaps, verdict.evidence)))
    return replace(verdict, found=replace(found, passages=tuple(quoted_first)))


def _run(call: "ToolCall", tools: dict[str, "BaseTool"], inquiry: Inquiry, room: int) -> str:
    inquiry.report(Step(say("Tool: {name}", name=call["name"]), json.dumps(call["args"], ensure_ascii=False)))
    if call["name"] not in tools:
        return f"Error: there is no such tool. There are: {', '.join(tools)}."
    try:
        result = str(tools[call["name"]].invoke(call["args"]))
    except FatalModelError:
        raise
    except YomitokiError as error:
        return f"Error: {error}"
    except ValidationError as error:
        return "Error: " + "; ".join(f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors()[:3])
    return prompts.fenced(result if len(result) <= room else f"{result[:room]}… (cut short)")
