"""Answers from a small model. It cannot copy a quote, so it reads numbered sentences and cites them by number."""

import re

from ..base.errors import say
from ..base.types import Span
from ..models import prompts
from ..models.chat import said
from ..models.dialects import Order
from ..models.replies import MACHINERY, UnreadableReplyError, without_thoughts
from ..models.tokens import estimate_tokens
from ..retrieval.stages import Retrieval
from .inquiry import Inquiry, Verdict, not_found

TOKENS = 500
CITATION = re.compile(r"\s*\[(\d+)\]")


def answer_by_numbers(inquiry: Inquiry, found: Retrieval) -> Verdict:
    shown: list[Span] = []
    for passage in found.passages:
        if shown and sum(estimate_tokens(span.text) for span in (*shown, passage)) > TOKENS:
            break
        shown.append(passage)
    prompt = prompts.answer_by_numbers(inquiry.question, [span.text for span in shown])
    order = Order([said("system", prompt.system), said("user", prompt.user)], prompt.reply_tokens, greedy=True)
    reply = without_thoughts(inquiry.query.model().converse(order, inquiry.drafts.listener(_words)).text)
    if MACHINERY.search(reply):
        raise UnreadableReplyError(reply)
    if not _words(reply):
        return not_found(inquiry)
    evidence = [shown[number - 1] for number in map(int, CITATION.findall(reply)) if 0 < number <= len(shown)]
    note = say("A small model wrote this. Read the sentence to be sure.")
    return Verdict("unverified", _words(reply), tuple(dict.fromkeys(evidence)), (note,), likely=bool(evidence))


def _words(reply: str) -> str:
    return CITATION.sub("", without_thoughts(reply)).strip()
