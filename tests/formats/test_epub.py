import random

import pytest

from support.files import epub_of, read

TITLES = ["Chapter 1", "Chapter 2", "Chapter 3"]
HEADED = {f"{at}.xhtml": f"<h2>{title}</h2><p>The kiln smoked.</p>" for at, title in enumerate(TITLES)}


@pytest.mark.parametrize(
    "listed",
    [
        [],
        [("0.xhtml", "Cover"), ("2.xhtml", "Colophon")],
        [(name, f"section_00{at}") for at, name in enumerate(HEADED)],
        [("0.xhtml", "Chapter 1"), ("1.xhtml#nowhere", "Chapter 2")],
    ],
)
def test_a_poor_table_of_contents_yields_to_the_headings(listed):
    assert read(epub_of(HEADED, listed), "a.epub")[1] == TITLES


def test_a_malformed_table_still_names_pages_with_odd_addresses():
    pages = {"朝 1.xhtml": "<p>The kiln smoked.</p>", "b.xhtml": "<p>It cooled.</p>"}
    assert read(epub_of(pages, [("./朝%201.xhtml", "Fire"), ("B.XHTML", "Ash")]), "a.epub")[1] == ["Fire", "Ash"]


def test_a_missing_page_is_named_and_the_rest_is_read(library):
    (added,) = library.add("a.epub", data=epub_of(HEADED, absent=["cover.xhtml"]))
    assert len(added.book.chapters) == 3 and "cover.xhtml" in str(added.warnings[0])


@pytest.mark.parametrize(
    ("markup", "shown"),
    [
        ('<img src="w.png" alt="W"/>ren woke.', "Wren woke."),
        ('その<img src="g.png" alt="𠮷"/>田が来た。', "その𠮷田が来た。"),
        ('Wren<sup><a href="n.xhtml#1">1</a></sup> woke.', "Wren woke."),
        ('Wren woke.<span class="linenum">15</span>', "Wren woke."),
        ('Wren <span class="draft">never </span><span hidden="">ever </span>woke.', "Wren woke."),
        ("Mrs.\u00a0Wren\u2060 woke.", "Mrs. Wren woke."),
    ],
)
def test_a_page_reads_as_it_shows(markup, shown):
    assert read(epub_of({"a.xhtml": f"<p>{markup}</p>"}, style=".draft { display: none }"), "a.epub")[0] == [shown]


def test_a_scrambled_book_is_refused_as_drm(library):
    (added,) = library.add("a.epub", data=epub_of({"a.xhtml": random.Random(1).randbytes(4000)}))
    assert "DRM" in str(added.error)
