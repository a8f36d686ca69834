"""Work that must not grow faster than its input. It is counted here, and timed in the benchmarks."""

import pytest

from core.base import limits
from core.books import book_cache, guarded_source
from core.formats.readers import html, plain_text
from core.language.sentences import SPACED, UNSPACED, split_sentences
from core.library.api import Library
from support import ENGLISH


def test_adding_a_book_does_not_read_the_others_again(any_store, library, monkeypatch):
    library = Library()
    read = []
    entries = library.store.entries
    monkeypatch.setattr(library.store, "entries", lambda *only: read.extend(found := entries(*only)) or found)
    for number in range(20):
        library.add(f"{number}.txt", data=f"The mill stood still for {number} years.".encode())
    assert len(library.books()) == 20 and len(read) <= 2 * 20
    Library().remove("7")
    library.add("last.txt", data=b"The last mill stood still.")
    assert library.books() == Library().books()


@pytest.mark.parametrize(("script", "run"), [(SPACED, "." * 10**6 + "x"), (UNSPACED, "。" * 10**6 + "と")], ids="ab")
def test_a_million_stops_are_cut_into_sentences(script, run):
    assert "".join(run[start:end] for start, end in split_sentences(run, script)) == run


@pytest.mark.parametrize(("name", "line"), [("a.txt", "{}\n"), ("a.md", "{}\n\n"), ("a.html", "<p>{}</p>")])
def test_an_overlong_book_is_refused_before_it_is_parsed(library, monkeypatch, name, line):
    monkeypatch.setattr(limits, "BOOK_CHARACTERS", 1000)
    monkeypatch.delattr(plain_text, "read_lines")
    monkeypatch.delattr(html, "mended")
    (added,) = library.add(name, data=line.format("The mill stood still.").encode() * 60)
    assert "longer than the limit" in str(added.error)


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("a.txt", "｜水車《すいしゃ》だ。\n"),
        ("a.html", "<p>  <ruby>水車<rt>すいしゃすいしゃ</rt></ruby>&#12384;。</p>"),
    ],
)
def test_markup_does_not_count_toward_the_limit(library, monkeypatch, name, line):
    monkeypatch.setattr(limits, "BOOK_CHARACTERS", 1000)
    assert library.add(name, data=line.encode() * 190)[0].book.length == 949


def test_the_longest_book_stays_in_the_cache(samples, monkeypatch):
    """The sample stands for it: the cache is shrunk by as much as the sample is shorter."""
    scale = limits.BOOK_CHARACTERS // samples.book(ENGLISH).length
    monkeypatch.setattr(book_cache, "CACHE_BYTES", book_cache.CACHE_BYTES // scale)
    monkeypatch.setattr(guarded_source, "LONGEST_COUNTED", guarded_source.LONGEST_COUNTED // scale)
    library = Library()
    library.ask("Who took the bell?", book=ENGLISH)
    monkeypatch.delattr(type(library.store), "part")
    assert library.ask("Who mended the bell?", book=ENGLISH).passages
