import pytest

from support import ENGLISH, JAPANESE
from support.scripted import answer

WEIGHT = "How much did the bell weigh?"


def test_a_quote_is_shown_in_the_books_own_words(modelled, model):
    model.in_turn(answer("Forty pounds.", "it  weighed, forty pounds!", "It weighed a ton"))
    found = modelled.ask(WEIGHT, strategy="combined")
    assert (found.status, [span.text for span in found.evidence]) == ("answered", ["It weighed forty pounds"])
    assert "dropped" in str(found.notes[0]) and found.usage.tokens == 110


@pytest.mark.parametrize(
    ("reply", "status", "text"),
    [
        (answer('It was "as heavy as sin".', "as heavy as sin"), "unverified", "It was as heavy as sin."),
        (
            answer("「私が『鐘』を捨てた」 'I sank it'", "Tobias Wren … fifth plate"),
            "unverified",
            "私が鐘を捨てた I sank it",
        ),
        (answer("Forty pounds.", "It weighed … Nobody put that"), "answered", "Forty pounds."),
        (answer("A ton of gold.", "weighed"), "unverified", "A ton of gold."),
        (answer("Ninety stone.", "Agnes laid a fifth plate for supper"), "unverified", "Ninety stone."),
        (
            answer("Forty pounds, says Napoleon.", "It weighed forty pounds"),
            "unverified",
            "Forty pounds, says Napoleon.",
        ),
        (answer("I cannot tell from these passages."), "not_found", "Not found in the book."),
        (answer("Who knows", status="not_found"), "not_found", "Not found in the book."),
        (answer("No.", "It was cracked", status="false_premise"), "false_premise", "No."),
        (answer("No.", status="false_premise"), "unverified", "No."),
        ('He says "It weighed forty pounds".', "unverified", 'He says "It weighed forty pounds".'),
    ],
)
def test_the_status_follows_the_evidence(modelled, model, reply, status, text):
    model.in_turn(reply)
    found = modelled.ask(WEIGHT, strategy="combined")
    assert (found.status, found.answer) == (status, text)


UNSOUND = {
    "gives up in prose": "I cannot tell from these passages, they only say 「It weighed forty pounds」",
    "gives up in the form": answer("I cannot tell from these passages.", "It weighed forty pounds"),
    "a tool call as text": '<tool_call>{"name": "find", "arguments": {"text": "It weighed forty pounds"}}</tool_call>',
    "a bare tool call": '{"name": "find", "arguments": {"text": "It weighed forty pounds"}}',
    "unclosed thought": '<think>The book says "It weighed forty pounds", so',
    "thought in the answer": answer("<think>Forty pounds?", "It weighed forty pounds"),
    "one word of evidence": answer("Two tons.", "weighed"),
}


@pytest.mark.parametrize("strategy", ["combined", "agent"])
@pytest.mark.parametrize("name", UNSOUND)
def test_an_unsound_reply_is_never_called_checked(modelled, model, name, strategy):
    model.reply = lambda request: UNSOUND[name]
    found = modelled.ask(WEIGHT, strategy=strategy)
    assert found.status != "answered" and "<t" not in found.answer and "arguments" not in found.answer


def test_under_the_guard_not_found_says_so_far(modelled, model):
    found = modelled.ask(WEIGHT, book=ENGLISH, until=100, strategy="combined")
    assert (found.status, found.answer) == ("not_found", "Not found in the book so far.")


@pytest.mark.parametrize(
    ("book", "reply", "quote", "status"),
    [
        (JAPANESE, "He is 47 and sells pianos.", "徳兵衛の妹のお民", "unverified"),
        (JAPANESE, "お民 sells pianos.", "徳兵衛の妹のお民", "unverified"),
        (ENGLISH, "四十七歳のピアノ売りです。", "It weighed forty pounds", "unverified"),
        (ENGLISH, "Forty pounds, even in December.", "It weighed forty pounds", "answered"),
        (ENGLISH, "Forty pounds, say the Wrens.", "It weighed forty pounds", "answered"),
        (ENGLISH, "Forty pounds, say the Tobiases.", "It weighed forty pounds", "answered"),
        (ENGLISH, "Forty pounds, says Mr. Quill.", "It weighed forty pounds", "unverified"),
    ],
)
def test_a_quote_vouches_only_for_words_that_can_be_compared_with_it(modelled, model, book, reply, quote, status):
    model.in_turn(answer(reply, quote))
    found = modelled.ask(WEIGHT if book == ENGLISH else "徳兵衛の妹は？", book=book, strategy="combined")
    assert (found.status, len(found.evidence)) == (status, 1)
