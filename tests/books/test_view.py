"""A view holds nothing from beyond its guard."""

import numpy as np
import pytest

from core.base.book import Book, Chapter
from core.language.keyword_index import term_key
from core.store import codec

OPENING = "Chapter 1. The Mill\n\nAnna met Ben at the mill. Anna waved.\n\nChapter 2. The Ford\n\nBen crossed the"
ENDINGS = (
    " river and drowned. Cora wept.\n\nChapter 3. The Funeral\n\nAnna buried Ben. Cora said nothing.\n",
    " field and married. Dora sang.\n\nChapter 3. The Wedding\n\nAnna kissed Ben. Dora said plenty..\n",
)


def all_that_it_gives(view):
    index = {name: value.tolist() for name, value in vars(view.index).items()}
    entities = [(entity.forms, entity.spans) for entity in view.graph.entities]
    chapters = view.book.chapters, view.outline.chapters, view.outline.length
    return view.text, view.folded, view.ruby, index, view.cuts, view.windows(40), entities, chapters


@pytest.mark.parametrize("until", [0, 5, 30, OPENING.index("Chapter 2") + 12, len(OPENING)])
def test_two_books_that_differ_only_later_give_the_same_view(library, until):
    books = [library.add("story.txt", data=(OPENING + ending).encode())[0].book for ending in ENDINGS]
    first, second = (all_that_it_gives(library.view(book.id, until)) for book in books)
    assert books[0].id != books[1].id and len(books[0].chapters) == 3
    assert first == second


def test_the_read_half_of_a_sentence_is_still_searched(library):
    book = library.add("story.txt", data=(OPENING + ENDINGS[0]).encode())[0].book
    view = library.view(book.id, library.text(book.id).index(" river"))
    assert view.sentences_with(term_key("wcross")).tolist() == [view.size - 1]
    assert view.sentences_with(term_key("wdrown")).tolist() == []


def test_a_chunk_that_is_half_read_gives_no_vector(library):
    book = library.add("story.txt", data=(OPENING + ENDINGS[0]).encode())[0].book
    chunks = len(library.view(book.id).cuts.chunks)
    library.store.put_vectors(book.id, "model", codec.dump_vectors(np.eye(chunks, dtype=np.float32)))
    view = library.view(book.id, library.text(book.id).index(" river"))
    assert view.vectors("model").tolist() == np.eye(chunks)[:1].tolist()
    assert not library.view(book.id, 5).vectors("model").any()


def test_a_page_is_given_no_heading_beyond_the_guard(library):
    book = library.add("story.txt", data=(OPENING + ENDINGS[0]).encode())[0].book
    reading = library.for_local_user().reading
    reading.set_guard(book.id, book.chapters[1].start)
    shown = reading.books()[book.id]
    assert "Mill" in repr(shown.chapters) and "Ford" not in repr(shown) and "Funeral" not in repr(shown)
    assert shown.stops == book.stops


@pytest.mark.parametrize(
    ("heading", "number"),
    [
        ("Chapter 12. The Death of Ann", "Chapter 12"),
        ("XII", "XII"),
        ("I Am Found Out", ""),
        ("第三章　春子の死", "第三章"),
        ("一の二", "一の二"),
        ("中編", "中編"),
        ("三人の死", ""),
        ("中尉の死", ""),
    ],
)
def test_an_unread_heading_keeps_only_its_number(heading, number):
    book = Book("id", "Mill", "", "en", 100, (Chapter("One", 0), Chapter(heading, 50)), "")
    assert book.withheld(10).chapters[1] == Chapter(number, 50)
