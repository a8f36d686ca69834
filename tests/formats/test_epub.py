import random

import pytest

from support.files import epub_of, read, xhtml, zipped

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


def packaged(items, spine, files):
    """`items` are the id, address, media type and fallback of each."""
    manifest = "".join(f'<item id="{i}" href="{h}" media-type="{m}" fallback="{f}"/>' for i, h, m, f in items)
    order = "".join(f'<itemref idref="{name}"/>' for name in spine)
    package = f"<package><manifest>{manifest}</manifest><spine>{order}</spine></package>"
    return zipped({"mimetype": "application/epub+zip", "book.opf": package} | files)


def svg(content):
    return f'<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg"><title>Page</title>{content}</svg>'


@pytest.mark.parametrize(
    ("drawn", "lines"),
    [
        (
            "<text>Chapter 2</text><text>It cooled.</text><text>Wren woke.</text>",
            ["Chapter 2", "It cooled.", "Wren woke."],
        ),
        ('<text><tspan x="0">The kiln had</tspan><tspan dy="9">cooled.</tspan></text>', ["The kiln had cooled."]),
        ("<text>The k<tspan>i</tspan>ln cooled.</text>", ["The kiln cooled."]),
        ("".join(f"<text>{letter}</text>" for letter in "It cooled."), ["It cooled."]),
        ("<text>窯の火が</text><text>消えた。</text>", ["窯の火が消えた。"]),
    ],
)
def test_a_page_drawn_in_svg_is_read(drawn, lines):
    assert read(packaged([("a", "a.svg", "image/svg+xml", "")], "a", {"a.svg": svg(drawn)}), "a.epub")[0] == lines
    assert read(epub_of({"a.xhtml": f"<svg>{drawn}</svg>"}), "a.epub")[0] == lines


def test_fallbacks_are_followed_to_the_first_with_text_and_a_page_with_none_is_named():
    items = [
        ("a", "a.png", "image/png", "b"),
        ("b", "b.svg", "image/svg+xml", "c"),
        ("c", "c.xhtml", "application/xhtml+xml", ""),
        ("d", "d.json", "application/json", "d"),
    ]
    files = {"a.png": "?", "b.svg": svg("<path/>"), "c.xhtml": xhtml("<p>It cooled.</p>"), "d.json": "{}"}
    lines, _, document = read(packaged(items, "acd", files), "a.epub")
    assert (lines, document.omissions.missing) == (["It cooled."], ["d.json"])


def test_the_cover_is_no_chapter_but_a_chapter_may_be_called_so():
    pages = dict.fromkeys("abcd", "<p>The kiln smoked.</p>")
    lines, chapters, _ = read(epub_of(pages, zip(pages, ["表紙", "Fire", "Cover", "Ash"], strict=True)), "a.epub")
    assert (len(lines), chapters) == (4, ["Fire", "Cover", "Ash"])
