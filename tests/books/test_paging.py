from core.books.paging import names_in, pages_of
from support import JAPANESE


def test_pages_cover_the_book(samples):
    view = samples.view(JAPANESE)
    assert "".join(view.text[start:end] for start, end in pages_of(view)) == view.text


def test_the_names_on_a_page(greys):
    view = greys.view("Greys")
    assert [view.text[start:end] for (start, end), _ in names_in(view, 0, 60)] == ["Mr. Grey", "Mrs. Grey"]
