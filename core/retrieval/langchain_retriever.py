"""Our retrieval as a LangChain retriever."""

from collections.abc import Callable

from langchain_core.callbacks import CallbackManagerForRetrieverRun
from langchain_core.documents import Document
from langchain_core.retrievers import BaseRetriever
from pydantic import SkipValidation

from ..books.guarded_books import GuardedBooks
from .pipeline import Pipeline
from .query import Query
from .routing.book_choice import route
from .routing.title_mentions import without_titles


class PassageRetriever(BaseRetriever):
    library: GuardedBooks
    pipeline: SkipValidation[Pipeline]
    books: list[str]  # none lets each question choose
    make_query: Callable[[str], SkipValidation[Query]]

    def _get_relevant_documents(self, query: str, *, run_manager: CallbackManagerForRetrieverRun) -> list[Document]:
        asked = self.make_query(query)
        books = self.books or route(asked, self.library).books
        views = {book: self.library.view(book) for book in books}
        opened = list(views.values())
        return [
            Document(
                id=f"{passage.book}:{passage.start}-{passage.end}",
                page_content=passage.text,
                metadata={
                    "book": passage.book,
                    "title": views[passage.book].book.title,
                    "chapter": views[passage.book].book.chapter_label(passage.start),
                    "start": passage.start,
                    "end": passage.end,
                    "score": passage.score,
                },
            )
            for passage in self.pipeline.run(asked.reworded(without_titles(query, opened)), opened).passages
        ]
