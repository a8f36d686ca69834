import os
import unicodedata
from contextlib import suppress

import pytest

from core.base import limits
from core.base.errors import InputError
from core.formats import read_book
from core.formats.encoding import EncodingError, decode
from support import files
from support.files import aozora, epub, pdf, read, xhtml, zipped

STORY = aozora("　峠の茶屋で、髙橋さんが①番の団子をたべた。\n　ばあさんは笑った。")
PLAIN = STORY.replace("髙", "高").replace("①", "一")


def only(library, name, data):
    (added,) = library.add(name, data=data)
    assert added.error is None
    return added.book, library.text(added.book.id)


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932", "euc_jp", "nfd"])
@pytest.mark.parametrize("markup", ["text", "html"])
def test_the_same_book_however_it_was_saved(library, markup, encoding, ending):
    source = PLAIN if markup == "text" else xhtml("\n<p>ばあさんは、\n笑った。</p>\n", "<title>峠</title>")
    first, _ = only(library, "a.txt", source.encode())
    saved = source.replace("\n", ending)
    data = unicodedata.normalize("NFD", saved).encode() if encoding == "nfd" else saved.encode(encoding)
    (again,) = library.add("b.txt", data=data)
    assert again.known and again.book.id == first.id


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (STORY, "cp932"),
        (aozora("　鷗がとんでいった。それを見て、𠮟られたことを思った。"), "shift_jis_2004"),
        ("“Café,” said Zoë — and she left the room for good.", "cp1252"),
    ],
)
def test_rare_characters_survive(text, encoding):
    assert read_book(text.encode(encoding), "a.txt")[1].text == read_book(text.encode(), "a.txt")[1].text


def test_plain_text_loses_no_line_to_a_title(library):
    book, text = only(library, "C:\\Books\\峠.txt", "朝\n太郎\n\n峠を越えた。".encode())
    assert (book.title, text) == ("峠", "朝\n太郎\n\n峠を越えた。")


@pytest.mark.parametrize("version", [2, 3])
def test_epub(library, version):
    book, text = only(library, "a.epub", epub(version))
    assert (book.title, book.author, text.split()) == (
        "峠の茶屋",
        "山田太郎",
        ["峠に日がのぼった。", "そして月が出た。"],
    )
    assert [chapter.title for chapter in book.chapters] == ["朝", "夜"]
    assert library.view(book.id).ruby == [(0, 1, "とうげ")]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.docx", files.docx()),
        ("a.md", "#\u3000朝\n\n｜峠《とうげ》に**日**がのぼった。".encode()),
        ("a.txt", "第1話　朝\n｜峠《とうげ》に日がのぼった。\n\n第2話　夜\n月が出た。".encode()),
        ("a.html", xhtml("<h2>朝</h2><script>x</script><ruby>峠<rt>とうげ</rt></ruby>に日がのぼった。").encode()),
    ],
    ids=["docx", "markdown", "web novel", "html"],
)
def test_ruby_and_headings_in_other_formats(name, data):
    document, body = read_book(data, name)
    assert "峠に日がのぼった。" in body.text.split("\n")
    assert [(body.text[start:end], reading) for start, end, reading in body.ruby] == [("峠", "とうげ")]
    assert "朝" in document.title + "".join(chapter.title for chapter in body.chapters)


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.md", "She typed <help me> and <title> too.\n\n[Ann]: hello\n\n1984. That was the year."),
        ("a.txt", "「おい、待て」\n「いやだ」\n\n底本：と書いた。\n「まだ続く」"),
        ("a.txt", "HP|100 と出て、俺は《鑑定》を使った。"),
    ],
)
def test_prose_that_looks_like_markup_stays(name, source):
    assert read_book(source.encode(), name)[1].text.split() == source.split()


def test_the_verses_of_a_song_are_no_chapters():
    prose = "　峠を越えて歩いた。\n" * 200
    assert read_book(f"{prose}一\n山よ川よ\n二\n海よ空よ\n{prose}".encode(), "a.txt")[1].chapters == ()


def test_pdf_lines_are_rejoined_without_page_numbers():
    data = pdf(
        ["︵山の上の茶屋で︑ばあさんが団子を", "1"], ["焼いていると︑旅の人がやってきた︶", "﹁一つください︒﹂", "2"]
    )
    text = read_book(data, "a.pdf")[1].text
    assert text == "（山の上の茶屋で、ばあさんが団子を焼いていると、旅の人がやってきた）\n「一つください。」"


def test_gutenberg_loses_its_boilerplate_and_its_wrapping():
    lines = "The miller walked down to the river in the morning, and there he\nfound that the wheel had stopped.\n"
    marker = "*** {} OF THE PROJECT GUTENBERG EBOOK THE MILL ***"
    chapters = "".join(f"CHAPTER {number}.\n\n{lines}\n{lines}\n" for number in ("I", "II"))
    source = (
        f"Title: The Mill\n\nAuthor: A. Lee\n\n{marker.format('START')}\n\n{chapters}{marker.format('END')}\nLicence"
    )
    document, body = read_book(source.encode(), "a.txt")
    assert (document.title, document.author, len(body.chapters)) == ("The Mill", "A. Lee", 2)
    assert read_book(f"{source}\n\n{source}".encode(), "a.txt")[1].text.count("CHAPTER") == 4
    assert "there he found that" in body.text and body.text.endswith("stopped.")


def test_a_zip_gives_each_of_its_books_and_names_the_bad_one(library):
    data = zipped(
        {"a.txt": PLAIN.encode("cp932"), "b.epub": epub(3), "c.txt": "", "d.png": "x", "__MACOSX/._a.txt": "x"}
    )
    results = library.add("many.zip", data=data)
    assert [str(added.error) for added in results if added.error] == ["c.txt: The file is empty."]
    assert len(library.books()) == 2


@pytest.mark.parametrize(
    ("text", "language", "question"),
    [
        ("老王在河边钓鱼。他的儿子在山上放羊。", "zh", "谁在放羊？"),
        ("Le meunier dormait dans la grange. Sa fille est partie avec les moutons et le chien.", "fr", "les moutons"),
    ],
)
def test_another_language_is_searchable_with_a_note(library, text, language, question):
    book, _ = only(library, "a.txt", text.encode())
    answer = library.ask(question)
    assert book.language == language and answer.passages
    assert "neither Japanese nor English" in str(answer.notes[0])


LOCKED = {"META-INF/encryption.xml": '<encryption><CipherReference URI="book/a.xhtml"/></encryption>'}
REFUSED = {
    "empty.txt": (b"", "empty"),
    "blank.txt": (b" \n\n", "no text"),
    "binary.txt": (bytes(range(256)) * 20, "binary"),
    "cut.txt": (PLAIN.encode()[:-3], "truncated"),
    "damaged.txt": (PLAIN.encode().replace(b"\n", b"\xff", 1), "damaged"),
    "cut.epub": (epub(3)[:-80], "truncated"),
    "locked.epub": (epub(3, **LOCKED), "DRM"),
    "cut.pdf": (pdf(["text"])[:60], "truncated"),
    "scan.pdf": (pdf([], []), "no text layer"),
    "pictures.txt": (aozora("［＃挿絵（fig1.png）入る］").encode(), "only pictures"),
    "crowd.zip": (zipped({f"{at}.txt": "" for at in range(5001)}), "5,000 members"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_bad_file_is_refused_with_its_cause(samples, name):
    data, cause = REFUSED[name]
    before = samples.store.revision()
    (added,) = samples.add(name, data=data)
    assert cause in str(added.error)
    assert samples.store.revision() == before


def test_limits_are_named(library, tmp_path, monkeypatch):
    (tmp_path / "huge.txt").touch()
    os.truncate(tmp_path / "huge.txt", limits.FILE_BYTES + 1)
    assert "100 MB" in str(library.add("huge.txt")[0].error)
    monkeypatch.setattr(limits, "ARCHIVE_BYTES", 1000)
    assert "500 MB" in str(library.add("a.zip", data=zipped({"a.txt": "a" * 2000}))[0].error)
    assert "10 million" in str(library.add("a.txt", data=b"a" * (limits.BOOK_CHARACTERS + 1))[0].error)


def test_a_very_long_line_without_punctuation(library):
    book, text = only(library, "a.txt", ("𠮷田さんと山の犬" * 25_000).encode())
    passages = library.ask("𠮷田の犬").passages
    assert book.length == 200_000 and passages
    assert all(passage.text == text[passage.start : passage.end] for passage in passages)


def test_title_author_and_encoding_can_be_corrected(library):
    (added,) = library.add("a.txt", data="Zoë said café.".encode(), encoding="cp1252")
    assert library.for_local_user().editor.preview(added.book.id, "utf-8") == "Zoë said café."
    library.for_local_user().editor.edit(added.book, "Coffee", "Lee", "utf-8")
    assert [(book.title, book.author, library.text(book.id)) for book in library.books()] == [
        ("Coffee", "Lee", "Zoë said café.")
    ]


@pytest.mark.parametrize(
    "headings",
    [
        ["IV: The Fire", "V: Mr. Wren Returns", "VI: Who Goes There?"],
        ["1 - Fire", "2 - Ash"],
        ["I—FIRE", "II—ASH"],
        ["III", "IV", "V: The Ash"],
    ],
)
def test_a_number_and_a_title_make_a_heading(headings):
    text = "".join(f"{heading}\n\nThe kiln smoked all night, and nobody slept.\n\n" for heading in headings)
    assert read(text, "a.txt")[1] == headings


def test_the_speakers_of_a_script_are_no_headings():
    speeches = ["I: Is it lit?", "V: It is lit.", "I: Good!"]
    assert read("\nThe kiln smoked all night, and nobody slept.\n".join(speeches), "a.txt")[1] == []


@pytest.mark.parametrize("encoding", ["euc_jp", "cp932"])
@pytest.mark.parametrize(
    "text", ["雨が降る。", "窯に火が入った。", "「おはよう」と母が言った。", "峠の茶屋で団子を食べた。" * 40]
)
def test_a_short_japanese_file_is_read_in_its_own_encoding(text, encoding):
    assert read(text.encode(encoding), "a.txt")[0] == [text]


@pytest.mark.parametrize("encoding", ["euc_jp", "cp932"])
def test_euc_jp_and_shift_jis_are_never_taken_for_each_other(encoding):
    text = "峠の茶屋でカステラを食べた。"
    other = {"euc_jp": ("cp932", "shift_jis_2004"), "cp932": ("euc_jis_2004",)}[encoding]
    for end in range(1, len(text)):
        with suppress(InputError):
            assert decode(text[:end].encode(encoding))[1] not in other


def test_a_file_too_short_to_judge_is_refused_rather_than_garbled():
    data = "カタカナのメモをポケットに".encode("euc_jp")
    with pytest.raises(EncodingError, match="must be named"):
        decode(data)
    assert decode(data, "euc_jp")[0] == "カタカナのメモをポケットに"


def test_page_numbers_and_a_signature_are_no_chapters():
    page = "The road went on between the hedges for a long way.\n\n"
    paged = "".join(f"{number}\n\n{page}" for number in range(13, 60, 3))
    assert read_book(paged.encode(), "a.txt")[1].chapters == ()
    signed = f"L. Ann Grey\n\n{page}1. The Hedge\n\n{page}2. The Gate\n\n{page}"
    assert [chapter.title for chapter in read_book(signed.encode(), "a.txt")[1].chapters] == [
        "1. The Hedge",
        "2. The Gate",
    ]
