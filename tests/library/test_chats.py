import threading

import pytest

from core.library import Library, Request
from support import ENGLISH, wait_for
from support.scripted import answer


def ask(reader, *questions):
    for question in questions:
        reader.chats.ask("talk", Request(question, "auto"))
    reader.chats.wait("talk", 60)


def answers(reader):
    return [turn.answer and turn.answer.answer for turn in reader.chats.turns("talk").values()]


@pytest.fixture
def held(model):
    """The model answers once this is set."""
    release = threading.Event()
    model.reply = lambda request: release.wait(60) and answer("Forty pounds.", "It weighed forty pounds")
    yield release
    release.set()


def test_conversations_are_each_persons_own(either_store, library):
    library.add("a.txt", data=b"The *mill* stood still.")
    mine = library.reader("me")
    ask(mine, "mill")
    assert answers(mine) == ["The *mill* stood still."] and answers(library.reader("you")) == []
    assert "> The \\*mill\\* stood still.\n>\n> — a, 0–23" in mine.chats.as_markdown("talk")
    mine.chats.delete("talk")
    assert mine.chats.titles() == {}


def test_two_tabs_keep_each_others_turns(samples):
    first, second = samples.reader(), Library().reader()
    ask(first, "Who is Tobias's wife?")
    ask(second, "Who is Tobias's daughter?")
    ask(first, "Who is Matilda's brother?")
    assert answers(first) == answers(second) == ["Agnes", "Matilda", "Edwin"]


def test_a_question_is_stored_before_it_is_answered_and_only_once(modelled, model, held):
    reader = modelled.reader()
    for _ in range(2):
        reader.chats.ask("talk", Request("How much did the bell weigh?", "combined"))
    wait_for(lambda: model.requests)
    assert answers(Library().reader()) == [None]
    held.set()
    reader.chats.wait("talk", 60)
    assert answers(Library().reader()) == ["Forty pounds."] and len(model.requests) == 1


def test_a_question_cut_off_by_a_restart_is_taken_up(samples):
    samples.store.put(
        "turn::talk", "1", '{"request": {"question": "Who is Tobias\'s wife?", "strategy": "auto"}, "waiting": true}'
    )
    ask(reader := Library().reader())
    assert answers(reader) == ["Agnes"]


def test_an_export_says_what_it_hides_and_words_its_statuses(samples):
    reader = samples.reader()
    ask(reader, "Who is Tobias's wife?")
    assert "*Checked against the book*" in reader.chats.as_markdown("talk")
    reader.set_guard(samples.book(ENGLISH).id, 100)
    assert reader.chats.as_markdown("talk") == (
        "## Who is Tobias's wife?\n\n*This answer is hidden, because it drew on text beyond where you have read.*\n"
    )
