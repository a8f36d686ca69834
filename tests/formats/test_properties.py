"""Any input gives a book or a refusal, and prose comes through each format whole."""

import io
import zipfile
from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.base.errors import InputError
from core.books.deriving import read_draft
from core.formats import unpack
from support import files

MARKS = r"""
    ｜ | 《 》 《《 ［＃ ］ ※ （ ） 「 」 漢 かな 。 第一章 【本文】 【タイトル】 【後書き】 底本： ／＼ 〔 e' 〕
    ［＃区切り線］ ［＃中見出し］ ［＃中見出し終わり］ 「漢」に傍点 ［＃ここから前書き］ U+D800 1-2-3
    <p> </p> <h1> <h2> </h2> <ruby> <rt> </ruby> <!-- --> <pre> <br> <table> <script> <sup> &#0;
    # - > ``` --- [^1] * { } \par \u-1? \u55357? \'82 \bin9 \ansicpg932 word Chapter I
"""
PIECES = (
    *MARKS.split(),
    *("\n", "\n\n", " ", "　", "\0", "\u0301", "\ufeff", "-" * 55, "*" * 44),
    *("<div hidden>", "<a href=x>", "<img alt='漢'>", "*** START OF THE PROJECT GUTENBERG EBOOK X ***"),
)
SOUP = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=60).map("".join)
WRAPPERS = {
    "txt": str.encode,
    "aozora.txt": lambda text: files.aozora(text).encode(),
    "md": str.encode,
    "html": str.encode,
    "epub": lambda text: files.epub_of({"a.xhtml": text, "b.xhtml": text}, [("a.xhtml", text), ("b.xhtml", "b")], text),
    "docx": lambda text: files.docx(f"<w:p>{files.run(escape(text))}</w:p>"),
    "rtf": lambda text: f"{{\\rtf1 {text}}}".encode(),
    "pdf": lambda text: files.pdf(*(page.split("\n") for page in text.split("\n\n"))),
}
SAMPLES = {"epub": files.epub(3), "docx": files.docx(), "pdf": files.pdf(["It rained."]), "rtf": files.rtf("雨だ。")}


def sentences(words, between, end):
    return st.lists(st.sampled_from(words.split()), min_size=2, max_size=8).map(lambda w: between.join(w) + end)


PROSE = st.lists(
    sentences("Wren saw the kiln, café “yes” it's R&D 3<4 well-lit", " ", "."), min_size=1, max_size=8
) | st.lists(sentences("澪は 灯を 見た、 「はい」 𠮷田と ——ふと 3度 ゆっくり", "", "。"), min_size=1, max_size=8)


def paragraphs(prose):
    return "".join(f"<p>{escape(line)}</p>" for line in prose)


WRITERS = {
    "txt": "\n\n".join,
    "md": "\n\n".join,
    "html": paragraphs,
    "epub": lambda prose: files.epub_of({"a.xhtml": paragraphs(prose)}),
    "docx": lambda prose: files.docx("".join(f"<w:p>{files.run(escape(line))}</w:p>" for line in prose)),
    "rtf": lambda prose: files.rtf(*prose),
    "pdf": lambda prose: files.pdf([line.replace("𠮷", "吉") for line in prose]),
}


def assert_book_or_refusal(data, name):
    try:
        drafts = [read_draft(d, member, name, "") for member, d in unpack(data, name) if isinstance(d, bytes)]
    except InputError as error:
        assert str(error).strip()
        return
    for draft in drafts:
        text = draft.body.text
        starts = [chapter.start for chapter in draft.book.chapters]
        assert text.encode() and draft.book.title.encode() and len(text) == draft.book.length
        assert starts == sorted(set(starts)) and all(0 <= start < len(text) for start in starts)
        assert all(0 <= ruby.start < ruby.end <= len(text) for ruby in draft.body.ruby)


def changed(data, edits):
    data = bytearray(data)
    for at, put, cut in edits:
        at %= len(data) + 1
        data[at : at + cut] = put
    return bytes(data)


@pytest.mark.parametrize("suffix", WRAPPERS)
@given(SOUP)
def test_any_markup_gives_a_book_or_a_refusal(suffix, soup):
    assert_book_or_refusal(WRAPPERS[suffix](soup), f"a.{suffix}")


@pytest.mark.parametrize("suffix", SAMPLES)
@given(st.lists(st.tuples(st.integers(0, 3000), st.binary(max_size=4), st.integers(0, 4)), max_size=4), st.booleans())
def test_any_damage_gives_a_book_or_a_refusal(suffix, edits, inside):
    data = SAMPLES[suffix]
    if inside and data.startswith(b"PK"):
        archive = zipfile.ZipFile(io.BytesIO(data))
        names = archive.namelist()
        data = files.zipped({n: changed(archive.read(n), edits[at :: len(names)]) for at, n in enumerate(names)})
    else:
        data = changed(data, edits)
    assert_book_or_refusal(data, f"a.{suffix}")


@pytest.mark.parametrize("suffix", WRITERS)
@given(PROSE)
def test_prose_survives_whole(suffix, prose):
    lines = files.read(WRITERS[suffix](prose), f"a.{suffix}")[0]
    if suffix == "pdf":  # which has no paragraphs, and whose font here ends with the BMP
        assert "".join(lines).replace(" ", "") == "".join(prose).replace(" ", "").replace("𠮷", "吉")
    else:
        assert lines == prose
