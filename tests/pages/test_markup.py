"""Text is escaped once on its way into HTML, and never on its way into Markdown."""

import re

import pytest
from markupsafe import Markup

from core.base.book import Span
from pages.widgets.common.address import link
from pages.widgets.common.markup import heading, highlighted, quiet, table, tag
from support.app import App
from support.family import STORY

TITLE = 'Salt & <Pepper\'s> "Inn"'
NAME = 'Ann & <O\'Grey> "Nan"'
ESCAPED_TWICE = re.compile(r"&amp;(amp|lt|gt|quot|#\d+);")
ESCAPED_TAG = re.compile(r"&lt;/?(a|b|br|div|i|mark|p|ruby|small|span)\b")


def test_plain_text_is_escaped_and_markup_is_not():
    assert tag("p", "", "<i>\n", Markup("<b>\n</b>")) == '<p class="">&lt;i&gt;<br><b>\n</b></p>'


@pytest.mark.parametrize(
    "html",
    [quiet(NAME), heading(NAME, 1), tag("p", NAME), table([NAME], [[NAME]]), link(NAME, "Read", NAME, q=NAME)],
)
def test_every_helper_escapes_once(html):
    assert isinstance(html, Markup)
    assert NAME in html.unescape() and "<O" not in html
    assert not ESCAPED_TWICE.search(html)


def test_a_title_and_a_name_are_shown_as_they_are_written(library):
    reader = library.for_local_user()
    book = library.add("Greys.txt", data=STORY.encode())[0].book
    reader.editor.edit(book, TITLE, NAME, book.encoding)
    library.corrections(library.view(book.id)).rename(library.graph(book.id).by_form["Ann"], NAME)
    ann = library.graph(book.id).by_form["Ann"].id

    def check(app, expected):
        assert expected in app.text
        assert not ESCAPED_TWICE.search(app.html) and not ESCAPED_TAG.search(app.html)
        assert "&amp;" not in app.text

    app = App().ask("Who is Ann's mother?")
    check(app, TITLE)
    check(app.go("pages/Library.py"), TITLE)
    check(app.go("pages/Read.py", {"who": ann, "q": "go"}), NAME)
    check(app.go("pages/Compare.py", {"q": "Who is Ann's mother?", "evidence": NAME}), NAME)
    for view in ("network", "cast", "two"):
        check(app.go("pages/Graph.py", {"view": view, "focus": ann}), NAME)


@pytest.mark.parametrize(
    ("words", "marks", "shown"),
    [
        ("I saw _him_, father.", [], "I saw <i>him</i>, father."),
        ("_Not <one>_ came.", [(5, 16)], "<i>Not </i><mark><i>&lt;one&gt;</i> came</mark>."),
        ("Mr. ____ of snake_case_names (^_^) (^_^)", [], "Mr. ____ of snake_case_names (^_^) (^_^)"),
    ],
)
def test_typed_italics_are_shown_as_italics(words, marks, shown):
    assert highlighted(Span("book", 0, len(words), words), marks) == shown
