import pytest
import streamlit as st

from support import ENGLISH, JAPANESE
from support.app import App


def test_reading_with_ruby_search_and_a_bookmark(samples):
    book = samples.book(JAPANESE)
    at = samples.text(JAPANESE).index("灯台の日誌")
    app = App("pages/Read.py", {"book": book.id, "start": str(at), "end": str(at + 5)})
    assert "<mark>灯台の日誌</mark>" in app.html and "<ruby>林檎<rt>りんご</rt></ruby>" in app.html
    assert app.set("text_input", "Search", "銀時計").test.expander[0].label == "Found: 4"
    app.click("I have read up to here")
    assert samples.for_local_user().reading.guards() == {book.id: book.stops[2]}
    assert "質屋" in app.click("Read on").text and samples.for_local_user().reading.guards() == {book.id: book.stops[3]}


def test_the_book_and_the_place_survive_a_restart(samples):
    App("pages/Read.py").set("selectbox", "Book", samples.book(ENGLISH).id).click("Next")
    st.cache_resource.clear()
    assert "That afternoon Matilda walked" in App("pages/Read.py").text


def test_a_name_opens_a_card_and_a_speech_shows_its_speaker(greys):
    ann = greys.graph("Greys").by_form["Ann"].id
    app = App("pages/Read.py").set("toggle", "Show who speaks", True)
    assert f'who={ann}">Ann Grey</a>' in app.html and '<span class="speaker">Ann Grey</span>“Papa' in app.html
    assert "motherMrs. Grey" in app.go("pages/Read.py", app.query | {"who": ann}).text


def test_the_concordance_is_filtered_by_speaker_and_survives_a_reload(greys):
    ann = greys.graph("Greys").by_form["Ann"].id
    app = App("pages/Read.py").set("text_input", "Search", "go")
    assert "went ×6 · go ×6" in app.text
    text = app.set("selectbox", "Said by", ann).reload().text
    assert "go ×6" in text and "went ×6" not in text


def test_looking_something_up_leaves_the_place_alone(samples):
    book = samples.book(ENGLISH)
    app = App("pages/Read.py", {"book": book.id}).click("Next")
    place = samples.for_local_user().reading.place(book.id)
    app.go("pages/Read.py", {"book": book.id, "start": "30", "end": "40"}).click("Next").click("Next")
    app.set("text_input", "Search", "bell")
    assert samples.for_local_user().reading.place(book.id) == place
    assert "That afternoon Matilda walked" in app.click("Back to my place").text


def test_the_button_under_a_chapter_can_be_undone(samples):
    app = App("pages/Read.py").click("I have read up to here")
    assert samples.for_local_user().reading.guards()
    app.click("Undo")
    assert not samples.for_local_user().reading.guards()


def test_with_no_guard_its_menu_names_no_chapter_that_is_unread(samples):
    book = samples.book(ENGLISH).id
    assert "Hook" not in str(App("pages/Graph.py", {"book": book}).widget("selectbox", "I have read").options)
    options = str(App("pages/Read.py", {"book": book}).run().widget("selectbox", "I have read").options)
    assert "The Empty Hook" in options and "A Truer Note" not in options


@pytest.mark.parametrize("page", ["app.py", "pages/Read.py", "pages/Graph.py", "pages/Compare.py"])
def test_a_link_to_a_removed_book_opens_no_other(samples, page):
    gone = samples.book(JAPANESE).id
    samples.remove(gone)
    app = App(page, {"book": gone, "q": "bell"}).reload()
    assert "no longer in the library" in app.text and "Tobias" not in app.text
    assert "no longer" not in app.set("selectbox", "Open another", samples.book(ENGLISH).id).text


def test_only_a_link_to_unread_text_is_called_beyond_the_guard(samples):
    book = samples.book(ENGLISH)
    samples.for_local_user().reading.set_guard(book.id, book.stops[0])
    app = App("pages/Read.py", {"book": book.id}).click("Read on").click("Undo")
    assert "beyond where you have read" not in app.text
    assert "beyond where you have read" in app.go("pages/Read.py", {"book": book.id, "start": str(book.stops[1])}).text


def test_a_reader_who_returns_after_a_break_is_told_the_last_scenes_and_no_more(samples):
    book = samples.book(ENGLISH)
    samples.for_local_user().reading.set_place(book.id, book.chapters[1].start, book.chapters[1].start)
    assert "Previously" not in App("pages/Read.py", {"book": book.id}).text
    samples.store.put("place:", book.id, f'{{"opened": {book.chapters[1].start}, "reached": {book.chapters[1].start}}}')
    app = App("pages/Read.py", {"book": book.id})
    told = app.html.partition("Previously")[2].partition("<article")[0]
    assert "Tobias" in told and "Jonas" not in told
    assert "Previously" not in app.click("Go on reading").text + app.reload().text
