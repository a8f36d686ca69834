"""What a question may ask for, of the things that can be answered with no model."""

from dataclasses import dataclass

from ...base.book import Book
from ...base.kinship import Kin
from ...language.wordings import CountRequest


@dataclass(frozen=True)
class CountWords:
    request: CountRequest
    titled: list[list[Book]]  # for each title in the question, the books that have it

    @property
    def clues(self) -> str:
        """All that tells which book is meant."""
        titles = (f"『{books[0].title}』" for books in self.titled)
        return " ".join([self.request.clues, *titles, *self.request.words]).strip()


@dataclass(frozen=True)
class UnclearCount:
    """How often words occur, put in a way that leaves open what to count."""


@dataclass(frozen=True)
class StorySoFar:
    pass


@dataclass(frozen=True)
class Ending:
    pass


@dataclass(frozen=True)
class ChapterRecap:
    chapter: int | str | None  # its number or its name. None is the latest one


@dataclass(frozen=True)
class WholeStory:
    """Themes and the like, which no sentence states."""


@dataclass(frozen=True)
class RelativesOf:
    name: str
    kin: Kin


@dataclass(frozen=True)
class HowRelated:
    first: str
    second: str


@dataclass(frozen=True)
class MainCast:
    pass


@dataclass(frozen=True)
class WhoIs:
    name: str


Recap = StorySoFar | Ending | ChapterRecap
AboutText = CountWords | UnclearCount | Recap | WholeStory  # answered without a search
AboutPeople = RelativesOf | HowRelated | MainCast | WhoIs  # answered from the graph, beside what a search found
Intent = AboutText | AboutPeople
