import threading

import pytest

from core.library.api import Library
from core.users.conversations import Request
from support import ENGLISH, wait_for
from support.scripted import answer, pausing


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


def test_conversations_are_each_persons_own(any_store, library):
    library.add("a.txt", data=b"The *mill* stood still.")
    mine = library.for_account("me")
    ask(mine, "mill")
    assert answers(mine) == ["The *mill* stood still."] and answers(library.for_account("you")) == []
    assert "> The \\*mill\\* stood still.\n>\n> — a, 0–23" in mine.chats.as_markdown("talk")
    mine.chats.delete("talk")
    assert mine.chats.titles() == {}


def test_two_tabs_keep_each_others_turns(samples):
    first = samples.for_local_user()
    second = Library().for_local_user()
    ask(first, "Who is Tobias's wife?")
    ask(second, "Who is Tobias's daughter?")
    ask(first, "Who is Matilda's brother?")
    assert answers(first) == answers(second) == ["Agnes", "Matilda", "Edwin"]


def test_a_question_is_stored_before_it_is_answered_and_only_once(modelled, model, held):
    reader = modelled.for_local_user()
    for _ in range(2):
        reader.chats.ask("talk", Request("How much did the bell weigh?", "combined"))
    wait_for(lambda: model.requests)
    assert answers(Library().for_local_user()) == [None]
    held.set()
    reader.chats.wait("talk", 60)
    assert answers(Library().for_local_user()) == ["Forty pounds."] and len(model.requests) == 1


def test_a_question_cut_off_by_a_restart_is_taken_up(samples):
    samples.store.put(
        "turn::talk", "1", '{"request": {"question": "Who is Tobias\'s wife?", "strategy": "auto"}, "waiting": true}'
    )
    ask(reader := Library().for_local_user())
    assert answers(reader) == ["Agnes"]


def test_an_export_says_what_it_hides_and_words_its_statuses(samples):
    reader = samples.for_local_user()
    ask(reader, "Who is Tobias's wife?")
    assert "*Checked against the book*" in reader.chats.as_markdown("talk")
    reader.reading.set_guard(samples.book(ENGLISH).id, 100)
    assert reader.chats.as_markdown("talk") == (
        "## Who is Tobias's wife?\n\n*This answer is hidden, because it drew on text beyond where you have read.*\n"
    )


@pytest.mark.parametrize("strategy", ["combined", "agent"])
def test_a_draft_has_the_passages_and_the_words_so_far_but_no_quotation_marks(modelled, model, held, strategy):
    reply = answer("It was “forty tons” in all.", "It weighed forty pounds")
    model.reply = lambda request: pausing(reply, "tons”", held)
    chats = modelled.for_local_user().chats
    chats.ask("talk", Request("How much did the bell weigh?", strategy))
    work = chats.underway("talk", *chats.turns("talk"))
    wait_for(lambda: work.draft and work.draft.answer)
    assert (work.draft.answer, work.draft.status) == ("It was forty tons", "unverified")
    assert work.draft.passages and work.draft.spoils({modelled.book(ENGLISH).id: 10})


def test_stop_ends_a_turn_and_keeps_its_passages(modelled, model, held):
    chats = modelled.for_local_user().chats
    chats.ask("talk", Request("How much did the bell weigh?", "auto"))
    wait_for(lambda: model.requests)
    chats.underway("talk", *chats.turns("talk")).stop.set()
    chats.wait("talk", 30)
    (turn,) = chats.turns("talk").values()
    assert str(turn.answer.error) == "Stopped." and turn.answer.passages and len(model.requests) == 1


def test_deleting_a_conversation_stops_its_questions(modelled, model, held):
    chats = modelled.for_local_user().chats
    for question in ("How much did the bell weigh?", "Who rang the bell?"):
        chats.ask("talk", Request(question, "auto"))
    wait_for(lambda: model.requests)
    works = [chats.underway("talk", key) for key in chats.turns("talk")]
    chats.delete("talk")
    assert [work.done.result(30) for work in works] == [None, None] and len(model.requests) == 1
