"""The library as one user has it in the app: under their guards, and with long work done in the background."""

from collections.abc import Mapping

from ..answering import strategies
from ..answering.llm.summaries import summary_cost
from ..answering.questions.suggested_questions import questions_for
from ..base.book import Range
from ..base.digests import digest
from ..base.errors import Message
from ..books.paging import pages_of
from ..books.view import View
from ..graph.drawing.family_tree import draw_tree
from ..graph.drawing.network_picture import DrawnBook, Picture, draw
from ..graph.drawing.node_selection import Selection
from ..graph.gathering.corrections import Corrections
from ..retrieval.lookup.concordance import WordUse, concordance
from ..samples import sample_questions
from .access import LibraryAccess
from .book_editor import BookEditor
from .chats import Chats
from .maintenance.damage_notices import Problem, problems_in
from .maintenance.maintenance_jobs import MaintenanceJobs
from .members import Members
from .model_jobs import ModelJobs
from .model_setup import ModelSetup
from .notebook import Notebook
from .reading_state import ReadingState
from .series_jobs import SeriesJobs
from .user_jobs import UserJobs

PICTURE_BYTES = 100_000


class UserLibrary:
    def __init__(self, access: LibraryAccess) -> None:
        self.access = access  # which knows no guard, and so is not for the pages
        self.user = access.user
        self.settings = access.settings
        self.location = access.store.location
        self.reading = ReadingState(access)
        self.jobs = UserJobs(access)
        self.model_jobs = ModelJobs(access, self.reading, self.jobs)
        self.editor = BookEditor(access, self.reading, self.model_jobs)
        self.series = SeriesJobs(access, self.reading, self.model_jobs)
        self.notebook = Notebook(access)
        self.chats = Chats(access, self.reading, self.model_jobs)
        self.model_setup = ModelSetup(access)
        self.maintenance = MaintenanceJobs(access)
        self.members = Members(access.shared, access.user)

    def pages(self, book: str) -> list[Range]:
        """Where each page of the whole book starts and ends."""
        return pages_of(self.access.view(book))

    def corrections(self, book: str) -> Corrections:
        return self.access.corrections(self.reading.view(book))

    def find(self, book: str, words: str) -> list[WordUse]:
        view = self.reading.view(book)
        return view.derived(("found", words), lambda: concordance(words, view))

    def picture(
        self, views: list[View], selection: Selection, by_community: bool, labels: Mapping[str, str]
    ) -> Picture:
        """Nodes stand where they will at the guard, so that they stay still as the story grows."""
        frames = [self.reading.view(view.id) for view in views]

        def paint() -> Picture:
            subjects = [
                DrawnBook(v.graph, f.graph, v.quote_around, v.book.title) for v, f in zip(views, frames, strict=True)
            ]
            return draw(subjects, selection, by_community, lambda word: labels.get(word, word))

        state = [(view.id, view.until, view.revision, view.book.title) for view in views + frames]
        return self.access.loader.cache.get(
            digest(repr((state, selection, by_community, labels))), PICTURE_BYTES, paint
        )

    def family_tree(self, view: View, person: str) -> Picture:
        return view.derived(("tree", person), lambda: draw_tree(view.graph, person), bytes_each=0)

    def suggested_questions(self, book: str) -> list[str]:
        return sample_questions(self.access.book(book).title) or questions_for(self.reading.view(book))

    def summary_cost(self, book: str) -> tuple[int, float | None]:
        """The tokens and dollars of having the model tell the story so far."""
        return summary_cost(self.access.chat(), self.reading.view(book))

    def lacks(self, strategy: str) -> Message | None:
        return strategies.lacks(strategy, self.settings)

    def problems(self) -> list[Problem]:
        return problems_in(self.access.loader, self.reading.bookmarks, self.settings.home)
