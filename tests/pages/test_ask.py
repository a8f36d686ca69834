import threading

from core.answering.agent import agent_state
from support import ENGLISH, JAPANESE, wait_for
from support.app import App
from support.scripted import answer, calls, failure, pausing


def test_the_first_screen_leads_to_an_answer():
    app = App().click("Load two sample")
    wait_for(lambda: any("宗一郎の妻" in button.label for button in app.run().test.button))
    app.click("宗一郎の妻")
    assert all(part in app.html for part in ("panel triples", "panel passages", "<mark>宗一郎の妻の静江"))


def test_a_runner_up_is_one_click_away(samples):
    samples.add("Mill.txt", data=b"The mill had a bell too.")
    app = App().ask("How much did the bell weigh?").click("Mill")
    assert "Book: Mill" in app.text and app.html.count('class="question"') == 1 and app.widget("button", ENGLISH)


def test_a_strategy_that_cannot_run_says_what_it_lacks(samples):
    app = App().set("selectbox", "Strategy", "cypher")
    assert "needs Neo4j" in app.text and app.test.chat_input[0].disabled


def test_a_failing_model_leaves_the_panels(modelled, model):
    model.reply = lambda request: failure(401)
    app = App().ask("How much did the bell weigh?")
    assert "refused the key" in app.text and "forty pounds" in app.text


def test_a_costly_scan_waits_for_a_click(modelled, model, monkeypatch):
    monkeypatch.setattr(agent_state, "FREE_TOKENS", 1)
    model.reply = lambda r: calls(("scan", {"question": "q"})) if "tools" in r.body and not r.tool_results else None
    app = App().ask("Every animal in the ferry story?")
    assert not any(request.schema == "Findings" for request in model.requests)
    app.click("Read the whole book")
    assert any(request.schema == "Findings" for request in model.requests)


def test_the_story_so_far(modelled, model):
    model.reply = lambda request: answer("時計が消えた。", "親父の形見の銀時計") if request.schema == "Reply" else None
    app = App().click("The story so far")
    assert "This takes about" in app.text and not model.requests
    assert "時計が消えた。" in app.click("Summarise it").answered().text


def test_a_conversation_is_there_after_a_reload_and_is_deleted_only_after_asking(samples):
    app = App().ask("Who is Tobias's daughter?").ask("And his wife?")
    assert app.html.count("panel answer") == 1 and "Understood as: Who is Tobias" in app.text
    chats = samples.for_local_user().chats
    (conversation,) = chats.titles()
    assert "Agnes" in app.reload().text and "Agnes" in App().text
    assert "Agnes" not in App().click("New conversation").text
    later = App().set("selectbox", "Open", conversation).click("Delete this")
    assert "cannot be brought back" in later.text and list(chats.titles()) == [conversation]
    assert "Agnes" not in later.click("Yes, delete").text and chats.titles() == {}


def test_a_reload_while_the_answer_is_written_loses_nothing(modelled, model):
    release = threading.Event()
    model.reply = lambda request: release.wait(60) and answer("Forty pounds.", "It weighed forty pounds")
    app = App().ask("How much did the bell weigh?", wait=False).reload()
    assert "How much did the bell weigh?" in app.text and "Forty pounds." not in app.text
    release.set()
    assert app.wait_for("Forty pounds.").html.count('class="question"') == 1 and len(model.requests) == 1


def test_two_tabs_keep_each_others_turns(samples):
    first = App().ask("Who is Tobias's daughter?")
    second = first.reload()
    first.ask("Who is Tobias's wife?")
    second.ask("Who is Matilda's brother?")
    (conversation,) = samples.for_local_user().chats.titles()
    assert [turn.answer.answer for turn in samples.for_local_user().chats.turns(conversation).values()] == [
        "Matilda",
        "Agnes",
        "Edwin",
    ]


def test_an_unreadable_turn_is_skipped_and_can_be_cleared(samples):
    app = App().ask("Who is Tobias's wife?")
    samples.store.put(f"turn::{app.query['talk']}", "0", "{")
    assert app.run().text.count("cannot be read") == 1 and "Agnes" in app.text
    assert "cannot be read" not in app.click("Clear it").text and "Agnes" in app.text


def test_an_error_is_gone_after_the_next_action(samples):
    app = App().ask("  ")
    assert [error.value for error in app.test.error] == ["The question is empty."]
    assert not app.ask("Who is Tobias's wife?").test.error


def test_a_declined_question_offers_others(greys):
    app = App().ask("What are the themes?").click("What has happened so far").answered()
    assert "Extracts from the book" in app.text and "Who has appeared" in app.text


def test_the_excerpt_comes_first_and_is_not_repeated(samples):
    page = App().ask("How much did the bell weigh?").html.partition("<details")[0]
    assert page.count("forty pounds") == 1 and page.index("<mark>forty pounds</mark>") < page.index("panel passages")


def test_suggestions_come_from_the_graph_up_to_the_guard(greys):
    book = greys.book("Greys")
    assert App().widget("button", "What happened in chapter 1")
    greys.for_local_user().reading.set_guard(book.id, 0)
    assert not any(button.label.startswith(("Who", "What")) for button in App().test.button)


def test_an_answer_is_shown_as_it_is_written_and_can_be_stopped(modelled, model):
    release = threading.Event()
    model.reply = lambda request: pausing(answer("Some <b>forty</b> pounds.", "It weighed forty"), "</b>", release)
    app = App().ask("How much did the bell weigh?", wait=False).wait_for("Some <b>forty</b>")
    assert "not checked yet" in app.text and "It weighed forty pounds" in app.text and "Checked" not in app.text
    app.click("Stop").answered()
    release.set()
    assert "Stopped." in app.text and not app.test.error and "Some <b>" not in app.text


def test_an_answer_says_what_it_cost(model, samples, monkeypatch):
    monkeypatch.setenv("YOMITOKI_INPUT_PRICE", "10")
    monkeypatch.setenv("YOMITOKI_OUTPUT_PRICE", "100")
    assert "tokens: 110 · $0.0020" in App().ask("How much did the bell weigh?").text


def test_a_count_over_all_books_leaves_the_book_in_hand(samples):
    reader = samples.for_local_user()
    book = samples.book(JAPANESE).id
    reader.reading.prefer("book", book)
    assert "2 times" in App().ask('How many times does "goat" appear in all books?').text
    assert reader.reading.preferences()["book"] == book


def test_conversations_outlast_the_last_book(samples):
    app = App().ask("Who is Tobias's wife?")
    for book in samples.books():
        samples.remove(book.id)
    app = app.reload()
    assert "Agnes" in app.text and app.test.get("download_button")
    app.click("Delete this").click("Yes, delete it")
    assert not samples.for_local_user().chats.titles()


def test_a_conversation_opens_after_its_book_is_removed_and_no_other_book_does(samples):
    gone = samples.book(ENGLISH).id
    app = App(query={"book": gone}).ask("Who is Tobias's wife?")
    samples.remove(gone)
    app = app.reload()
    assert "no longer in the library" in app.text and "Agnes" not in app.text
    app = app.click("Open the conversation").reload()
    assert "Agnes" in app.text
    assert app.query["book"] == gone and not app.test.chat_input
    unknown = App(query={"book": gone, "talk": "0"})
    assert "Open the conversation" not in [button.label for button in unknown.test.button]
