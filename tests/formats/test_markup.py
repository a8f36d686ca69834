"""HTML and Markdown, however badly they are closed."""

import pytest

from core.formats.readers import html
from support.files import read, xhtml

LINES = [f"The tide rose for the {number}th time." for number in range(4, 3004)]


@pytest.mark.parametrize(
    "source",
    [
        "".join(f"<html><body><p>{line}</p></body></html>" for line in LINES),
        "<html><body>" + "".join(f"<font color=red>{line}<br>" for line in LINES),
        "<html><body>" + "".join(f"<div><b>{line}" for line in LINES),
        "<html><body><!-- draft ->" + "".join(f"<p>{line}" for line in LINES),
        "<html><title>Tides<body>" + "".join(f"<p>{line}" for line in LINES),
    ],
    ids=["joined", "fonts", "blocks", "comment", "title"],
)
def test_badly_closed_html_is_read_to_its_end(source):
    assert read(source, "a.html")[0][-len(LINES) :] == LINES


def test_markdown_keeps_deep_lists_and_what_follows_a_mistyped_comment():
    heirs = [f"Heir {depth}" for depth in range(30)]
    tree = "\n".join(f"{'  ' * depth}- {heir}" for depth, heir in enumerate(heirs))
    lines = read(f"{tree}\n\n<!-- check this ->\n\nThe line ended there.", "a.md")[0]
    assert lines[:30] == heirs and lines[-1] == "The line ended there."


def test_a_gutenberg_page_has_no_page_numbers_credits_or_doubled_chapters():
    chapter = '<h2>CHAPTER {}.</h2><h3>{}</h3><p>The boat <span class="pagenum">[Pg 7]</span>drifted.</p>'
    lines, chapters, _ = read(
        xhtml(
            "<p>*** START OF THE PROJECT GUTENBERG EBOOK TIDES ***</p><p>Produced by A. Person and<br/>a team</p>"
            f"<h1>TIDES</h1><h2>BY A SAILOR</h2>{chapter.format('I', 'Ebb')}{chapter.format('II', 'Flood')}"
            "<p>*** END OF THE PROJECT GUTENBERG EBOOK TIDES ***</p><p>The licence.</p>"
        ),
        "a.html",
    )
    assert chapters == ["CHAPTER I. Ebb", "CHAPTER II. Flood"]
    assert (lines[0], lines[-1], lines.count("The boat drifted.")) == ("TIDES", "The boat drifted.", 2)


def test_text_that_a_reader_loses_is_reported(library, monkeypatch):
    whole = html.lines_of
    monkeypatch.setattr(html, "lines_of", lambda *arguments: whole(*arguments)[:10])
    (added,) = library.add("a.html", data="".join(f"<p>{line}</p>" for line in LINES[:50]).encode())
    assert "could not be read" in str(added.warnings[0])
