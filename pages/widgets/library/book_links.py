"""The links from a book on the Library page to the pages that open it."""

from markupsafe import Markup

from core.base.book import Book

from ..common.address import link
from ..common.translation import t


def ways_in(book: Book) -> list[Markup]:
    pages = ((t("Ask"), "./"), (t("Read"), "Read"), (t("Graph"), "Graph"))
    return [link(name, page, book=book.id) for name, page in pages]
