import sqlite3
import subprocess
import sys
from contextlib import closing
from string import Formatter

import pytest
import streamlit as st
from streamlit import config

from core.answering import tools
from core.samples import STORIES
from pages.widgets.common.language import japanese
from pages.widgets.shell import sign_in
from support import ENGLISH, JAPANESE, ROOT, free_port, wait_for
from support.app import PAGES, App
from support.messages import templates
from support.scripted import answer, calls, failure


@pytest.fixture(autouse=True)
def fresh_server():
    st.cache_resource.clear()
    config.set_option("server.address", "localhost")


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize("page", PAGES)
def test_every_page_opens_empty_and_filled(page, language, library):
    empty = App(page, language=language)
    assert empty.test.title and not empty.test.error
    library.add(STORIES[0])
    filled = App(page, language=language)
    assert not filled.test.error and filled.widget("selectbox", "I have read" if language == "en" else "読んだ")


def test_the_first_paint_imports_nothing_heavy(samples):
    script = "import sys; from support.app import App; App(); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT / "tests", capture_output=True, text=True, check=True
    )
    imported = set(done.stdout.split())
    assert "core.library.api" in imported
    assert not imported & {"pandas", "langchain", "openai", "sudachipy", "ctranslate2", "neo4j", "networkx"}


def test_every_wording_has_its_japanese():
    def fields(template):
        return {name for _, name, _, _ in Formatter().parse(template) if name}

    table = japanese()["text"]
    assert set(templates()) == table.keys()
    assert [english for english in table if fields(english) != fields(table[english])] == []


def test_the_first_screen_leads_to_an_answer():
    app = App().click("Load two sample")
    wait_for(lambda: any("宗一郎の妻" in button.label for button in app.run().test.button))
    app.click("宗一郎の妻")
    assert all(part in app.html for part in ("panel triples", "panel passages", "<mark>宗一郎の妻の静江"))


def test_a_conversation_is_saved_reopened_and_deleted(samples):
    app = App().ask("Who is Tobias's daughter?").ask("And his wife?")
    assert app.html.count("panel answer") == 1 and "Understood as: Who is Tobias" in app.text
    (saved,) = samples.reader().conversations()
    later = App().set("selectbox", "Open", saved)
    assert "Agnes" in later.text and "Agnes" in App(query={"talk": saved}).text
    assert "Agnes" not in later.click("Delete this").text and samples.reader().conversations() == {}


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
    monkeypatch.setattr(tools, "FREE_TOKENS", 1)
    model.reply = lambda r: calls(("scan", {"question": "q"})) if "tools" in r.body and not r.tool_results else None
    app = App().ask("Every animal in the ferry story?")
    assert not any(request.schema == "Findings" for request in model.requests)
    app.click("Read the whole book")
    assert any(request.schema == "Findings" for request in model.requests)


def test_the_story_so_far(modelled, model):
    model.reply = lambda request: answer("時計が消えた。", "親父の形見の銀時計") if request.schema == "Reply" else None
    assert "時計が消えた。" in App().click("The story so far").text


def test_the_spoiler_guard_holds_on_every_page(samples):
    book = samples.book(JAPANESE)
    app = App().ask("鳴海先生の正体は？")
    assert "宗次郎" in app.text
    app.set("selectbox", "I have read", book.stops[0])
    assert samples.reader().positions() == {book.id: book.stops[0]} and "is hidden" in app.text
    for page in PAGES:
        app.go(page, {"book": book.id, "start": "5000", "end": "5010"})
        shown = app.text + str([menu.options for menu in app.test.selectbox])
        assert not any(secret in shown for secret in ("宗次郎", "徳兵衛", "消えた時計", "命日の朝"))


def test_uploading_noticing_and_removing(library):
    files = [("a.md", STORIES[1].read_bytes(), "text/plain"), ("b.md", STORIES[1].read_bytes(), "text/plain")]
    app = App("pages/Library.py").set("file_uploader", "Drop", [*files, ("c.txt", b"\0\1\2", "text/plain")])
    app.wait_for("c.txt: The file is binary")
    assert f"Already in the library: {ENGLISH}" in app.text and "Books: 1" in app.text
    app.click("Details").set("text_input", "Author", "Someone").click("Save").click("Remove")
    assert [book.author for book in library.books()] == ["Someone"]
    app.click("Yes, remove")
    assert library.books() == []


def test_pasted_text_goes_in_and_a_path_does_not(library):
    app = App("pages/Library.py")
    app.widget("text_input", "A card").set_value(str(STORIES[0]))
    assert "Only addresses on" in app.click("Add").text
    app.widget("text_input", "Title").set_value("Mill/Race")
    app.widget("text_area", "Text").set_value("The mill stood still.")
    [button for button in app.test.button if button.label == "Add"][-1].click()
    app.wait_for("Books: 1")
    assert [book.title for book in library.books()] == ["Mill／Race"]


def test_a_damaged_book_can_be_removed(samples, home):
    with closing(sqlite3.connect(home / "library.sqlite")) as db, db:
        db.execute("UPDATE facts SET data = x'00' WHERE book = ?", (samples.book(ENGLISH).id,))
    app = App("pages/Library.py")
    assert "damaged" in app.text and "damaged" not in app.click("Remove").click("Yes, remove").text


def test_building_shows_its_cost_first(modelled, model):
    app = App("pages/Library.py").click("Build graph")
    assert app.test.metric[0].value == "1" and not model.requests
    assert "Built 1 of 1 parts" in app.click("Build with").wait_for("Built").text


def test_the_graph_page_shows_details_rewinds_and_corrects(samples):
    graph = samples.graph(JAPANESE)
    app = App("pages/Graph.py", {"book": graph.book, "entity": graph.by_form["源蔵"].id}, correcting=True)
    assert "also: 源さん" in app.text and "徳兵衛" in app.text
    assert "徳兵衛" not in app.set("slider", "The story up to", 1).text
    app.test.session_state["correcting"] = True
    app.set("pills", "Correction", "hide")
    app.test.session_state["correcting"] = True
    app.click("Apply")
    assert "源蔵" not in samples.graph(JAPANESE).by_form
    spouse = next(relation for relation in graph.relations if relation.type == "spouse")
    assert "宗一郎の妻の静江は、小柄" in App("pages/Graph.py", picked=spouse.id).text.partition("Sentences")[2][:40]


def test_reading_with_ruby_search_and_a_bookmark(samples):
    book, at = samples.book(JAPANESE), samples.text(JAPANESE).index("灯台の日誌")
    app = App("pages/Read.py", {"book": book.id, "start": str(at), "end": str(at + 5)})
    assert "<mark>灯台の日誌</mark>" in app.html and "<ruby>林檎<rt>りんご</rt></ruby>" in app.html
    assert app.set("text_input", "Search", "銀時計").test.expander[0].label == "Found: 4"
    app.click("I have read up to here")
    assert samples.reader().positions() == {book.id: book.stops[2]}
    assert "質屋" in app.click("Read on").text and samples.reader().positions() == {book.id: book.stops[3]}


def test_one_failing_strategy_leaves_the_others(samples):
    app = App("pages/Compare.py").set("pills", "Strategies", ["keyword", "graph", "agent"])
    app.widget("text_input", "Question").set_value("What did Matilda find?")
    app.click("Compare")
    assert app.text.count("Only this strategy found") == 2 and "needs a chat model" in app.test.error[0].value


def test_evaluating_an_uploaded_file(samples):
    table = "problem;ground_truth\n宗一郎の妻は誰？;静江\n犬の名は？;ポチ\n".encode("cp932")
    app = App("pages/Evaluate.py").set("file_uploader", "Your questions", ("q.csv", table, "text/csv"))
    app.click("Run q").wait_for("Expected answer: ポチ")
    assert list(app.test.dataframe[0].value["Answer match"]) == [0.5] * 3


def test_a_typed_key_stays_in_its_session_and_the_environments_stays_home(model, home):
    app = App("pages/Settings.py")
    app.widget("text_input", "Server").set_value(model.url.replace("127.0.0.1", "localhost"))
    assert "answers." in app.click("Save and test").text and "small" in app.widget("selectbox", "Model").options
    app.widget("text_input", "Key").set_value("typed-key")
    app.click("Save and test")
    assert [request.key for request in model.requests] == ["none", "none", "typed-key", "typed-key"]
    assert "typed-key" not in app.test.code[0].value and b"-key" not in (home / "library.sqlite").read_bytes()
    assert "-key" not in str([field.proto for field in App("pages/Settings.py").test.text_input])


@pytest.mark.parametrize(
    ("refusal", "message"),
    [
        (failure(401), "refused the key"),
        (failure(404, code="model_not_found"), "no model"),
        (None, "cannot be reached"),
    ],
)
def test_the_connection_test_names_the_fault(server, refusal, message):
    server.reply = lambda request: refusal
    app = App("pages/Settings.py")
    app.widget("text_input", "Server").set_value(server.url if refusal else f"http://127.0.0.1:{free_port()}/v1")
    assert message in app.click("Save and test").text


@pytest.mark.parametrize("guard", ["password", "oidc", "nothing"])
@pytest.mark.parametrize("page", PAGES)
def test_beyond_localhost_every_page_needs_sign_in(samples, monkeypatch, page, guard):
    config.set_option("server.address", "0.0.0.0")
    monkeypatch.setenv("YOMITOKI_PASSWORD", "open sesame" * (guard == "password"))
    monkeypatch.setattr(sign_in, "uses_oidc", lambda: guard == "oidc")
    app = App(page, {"book": samples.book(JAPANESE).id})
    assert [button.label for button in app.test.button] == ["Sign in"] * (guard != "nothing")
    assert not app.test.selectbox and JAPANESE not in app.text


def test_each_person_has_their_own_and_none_can_change_the_server(samples, monkeypatch):
    monkeypatch.setenv("YOMITOKI_PASSWORD", "open sesame")
    monkeypatch.setattr(sign_in, "WAIT_AFTER_FAILURE", 0)

    def enter(*answers):
        app = App()
        for field, value in zip(app.test.text_input, answers, strict=True):
            field.set_value(value)
        return app.click("Sign in")

    assert "not this library's password" in enter("guess", "Ann", "secret1").text
    ann = (
        enter("open sesame", "Ann", "secret1")
        .ask("時計")
        .set("selectbox", "I have read", samples.book(JAPANESE).stops[0])
    )
    assert "That name is taken" in enter("open sesame", "ann", "secret2").text
    ben = enter("open sesame", "Ben", "secret2")
    assert [len(app.widget("selectbox", "Open").options) for app in (ann, ben)] == [2, 1]
    assert ben.widget("selectbox", "I have read").value == samples.book(JAPANESE).length
    assert "made on the server" in ben.go("pages/Settings.py").text and not ben.test.text_input
