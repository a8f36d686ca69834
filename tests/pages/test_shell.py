import ast
import subprocess
import sys
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from core.base.errors import InputError
from core.samples import STORIES
from pages.widgets import LOCALES
from pages.widgets.common.session import shared_library
from support import ENGLISH, JAPANESE, ROOT
from support.app import PAGES, App
from support.messages import templates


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


def test_the_spoiler_guard_holds_on_every_page(samples):
    book = samples.book(JAPANESE)
    app = App().ask("鳴海先生の正体は？")
    assert "宗次郎" in app.text
    app.set("selectbox", "I have read", book.stops[0])
    assert samples.for_local_user().reading.guards() == {book.id: book.stops[0]} and "is hidden" in app.text
    for page in PAGES:
        app.go(page, {"book": book.id, "start": "5000", "end": "5010"})
        shown = app.text + str([menu.options for menu in app.test.selectbox])
        assert not any(secret in shown for secret in ("宗次郎", "徳兵衛", "消えた時計", "命日の朝"))


def test_every_wording_has_its_japanese():
    def fields(template):
        return {name for _, name, _, _ in Formatter().parse(template) if name}

    with (LOCALES / "ja.po").open("rb") as file:
        table = {message.id: message.string for message in read_po(file) if message.id and not message.context}
    assert set(templates()) == table.keys()
    assert [english for english in table if fields(english) != fields(table[english])] == []


@pytest.mark.parametrize("page", PAGES)
def test_a_label_stored_as_a_position_hides_the_book_until_it_is_cleared(samples, page):
    book = samples.book(JAPANESE).id
    samples.store.put("position:", book, "一 岬の宿 · 15%")
    app = App(page, {"book": book})
    assert app.text.count("is damaged, so all of it is hidden") == 1
    assert "宗一郎" not in app.text and samples.for_local_user().reading.guards() == {book: 0}
    assert "cannot be read" not in app.click("Clear it").text and samples.for_local_user().reading.guards() == {}


@pytest.mark.parametrize("value", ["Chapter 1", -1, 10**9, 1.5, True])
def test_only_a_place_in_the_book_is_stored_as_a_guard(samples, value):
    with pytest.raises(InputError, match="not a place"):
        samples.for_local_user().reading.set_guard(samples.book(JAPANESE).id, value)
    assert samples.for_local_user().reading.guards() == {}


@pytest.mark.parametrize("page", PAGES)
def test_any_address_opens(samples, page):
    names = "talk start end results focus picked path steps moment size kinds relations beside top depth words shelf"
    for value in ("-1", "9" * 30, "nan", "<b>", ""):
        assert not App(page, dict.fromkeys(names.split(), value) | {"book": samples.book(ENGLISH).id}).test.error


def test_the_language_survives_a_reload(samples):
    App().set("segmented_control", "Language", "ja")
    assert App("pages/Library.py").test.title[0].value == "本棚"


@pytest.mark.parametrize("page", ["app.py", "pages/Library.py", "pages/Graph.py"])
def test_a_download_is_announced_with_its_size_before_the_first_book(page, monkeypatch, tmp_path):
    assert "download of" not in App(page).text
    monkeypatch.setenv("YOMITOKI_EMBEDDINGS", "local")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    shared_library.clear()
    assert "download of 480 MB" in App(page).text


def test_no_page_reaches_for_the_unguarded_library():
    uses = [
        f"{source.relative_to(ROOT)}:{node.lineno}"
        for source in (ROOT / "app.py", *ROOT.glob("pages/**/*.py"))
        for node in ast.walk(ast.parse(source.read_text("utf-8")))
        if isinstance(node, ast.Attribute) and node.attr in ("access", "_access")
    ]
    assert uses == []
