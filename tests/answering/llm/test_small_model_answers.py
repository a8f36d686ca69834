import re

import pytest

from core.library.api import Library
from core.models.token_estimates import estimate_tokens
from support import ENGLISH, JAPANESE
from support.scripted import completion

QUESTION = "How much did the bell weigh?"


@pytest.fixture
def ask(modelled, model):
    def with_reply(reply, question=QUESTION, book=ENGLISH):
        """{} in the reply is the number of the sentence that gives the weight."""

        def numbered(request):
            found = re.search(r"\[(\d+)\] .It weighed", request.text)
            return reply.format(found and found[1]) if isinstance(reply, str) else reply

        model.reply = numbered
        return Library(context_tokens=4096).ask(question, book=book)

    return with_reply


@pytest.mark.parametrize(
    "reply",
    [
        "Forty pounds. [{}]",
        "Forty pounds. {}",
        "({}) Forty pounds.",
        "Forty pounds. [99]",
        "Forty pounds. This is in sentence {}.",
    ],
)
def test_the_sentence_that_holds_the_answer_is_its_evidence(ask, reply):
    found = ask(reply)
    assert (found.status, found.likely, found.answer) == ("unverified", False, "Forty pounds.")
    assert "It weighed forty pounds" in found.evidence[0].text


@pytest.mark.parametrize(("question", "book"), [(QUESTION, ENGLISH), ("時計はどこにあった？", JAPANESE)])
def test_it_takes_one_short_request_with_no_tools_and_no_schema(ask, model, question, book):
    ask("Not found.", question, book)
    (request,) = model.requests
    assert estimate_tokens(request.text) < 900 and not request.body.keys() & {"tools", "response_format"}


@pytest.mark.parametrize("reply", ["“Ninety tons” exactly. [{}]", "The bell. [{}]"])
def test_an_answer_that_no_sentence_holds_gives_way_to_the_excerpt(ask, reply):
    found = ask(reply)
    assert found.status == "excerpt" and "forty pounds" in found.answer
    assert "is not in the sentences" in str(found.notes[-1]) and "“" not in str(found.notes[-1])


def test_not_found_is_believed(ask):
    assert ask("Not found.").status == "not_found"


def test_a_model_that_talks_past_its_limit_has_still_answered(ask):
    assert ask(completion({"content": "Forty pounds, and"}, "length")).answer.startswith("Forty pounds")
