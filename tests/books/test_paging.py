from core.books.paging import pages_of, passages_about
from support import JAPANESE


def test_pages_cover_the_book_and_passages_cover_the_mentions(samples):
    view = samples.view(JAPANESE)
    assert "".join(view.text[start:end] for start, end in pages_of(view)) == view.text
    entity = view.graph.by_form["静江"]
    assert sum(passage.text.count("静江") for passage in passages_about(view, entity)) == view.text.count("静江")
