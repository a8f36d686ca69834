import json

import pytest

from core.library.api import Library
from core.users.conversations import Request
from support import ENGLISH, JAPANESE
from support.family import STORY
from support.scripted import answer, calls

OPENING = "Mr. Grey said nothing. Mrs. Grey sighed"


def ask_before(library, book, words, strategy="combined"):
    until = library.text(book).index(words)
    return library.ask(library.text(book)[40:80], book=book, until=until, strategy=strategy)


@pytest.mark.parametrize("strategy", ["combined", "agent"])
@pytest.mark.parametrize(
    ("book", "name", "reply"),
    [
        (ENGLISH, "Jonas", "Jonas took it."),
        (ENGLISH, "Jonas", "It was taken by Jonas."),
        (JAPANESE, "お民", "お民が持っていた。"),
    ],
)
def test_an_answer_that_names_someone_unmet_is_withheld(modelled, model, strategy, book, name, reply):
    model.reply = lambda request: answer(reply, modelled.text(book)[40:80])
    found = ask_before(modelled, book, name, strategy)
    assert found.status == "not_found" and "withheld" in str(found.notes[-1])
    assert name not in json.dumps(found.to_json(), ensure_ascii=False)


@pytest.mark.parametrize(
    ("book", "name", "reply", "withheld"),
    [
        (JAPANESE, "お民", "Otami waits for him.", True),
        (JAPANESE, "お民", "His sister (Otami) does", True),
        (JAPANESE, "お民", "He waits for 真壁. Nobody comes.", False),
        (ENGLISH, "Jonas", "It was JONAS.", True),
        (ENGLISH, "Jonas", "it was jonas", True),
        (ENGLISH, "Jonas", "Это был Джонас.", True),
        (ENGLISH, "Jonas", "ジョナスです。", True),
    ],
)
def test_so_is_a_name_in_another_script_or_case(modelled, model, book, name, reply, withheld):
    model.in_turn(answer(reply))
    assert (ask_before(modelled, book, name).status == "not_found") == withheld


@pytest.mark.parametrize(("reply", "shown"), [("She becomes Mrs. Holt.", False), ("Ann waits until December.", True)])
def test_a_married_name_is_a_spoiler_and_a_month_is_not(greys, model, reply, shown):
    model.in_turn(answer(reply, OPENING))
    found = Library().ask("What of Ann?", book="Greys", until=STORY.index("Chapter 2"), strategy="combined")
    assert (found.answer == reply) == shown


def test_nor_does_the_trace_show_whom_the_model_looked_for(modelled, model):
    model.in_turn(calls(("find", {"text": "Jonas"})))
    found = ask_before(modelled, ENGLISH, "Jonas", "agent")
    assert "Tool: find" in [str(step.action) for step in found.trace.steps] and "Jonas" not in repr(found.trace.steps)


def test_under_the_guard_no_words_are_shown_before_they_are_searched(modelled, model):
    reader = modelled.for_local_user()
    reader.reading.set_guard(modelled.book(ENGLISH).id, 500)
    reader.chats.ask("talk", Request("Who took the bell?", "combined", (modelled.book(ENGLISH).id,)))
    reader.chats.wait("talk", 30)
    assert [request.body.get("stream", False) for request in model.requests] == [False]
