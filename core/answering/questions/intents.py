"""What a question may ask for, of the things that can be answered with no model."""

from dataclasses import dataclass
from typing import Literal

from ...base.book import Book, Range
from ...base.kinship import Kin
from ...language.wordings import CountRequest, Trait

Occasions = Literal["first", "last", "all"]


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
class ChaptersRecap:
    numbers: Range  # of the first and the last


@dataclass(frozen=True)
class BookDetail:
    detail: Literal["author", "length", "chapters"]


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


@dataclass(frozen=True)
class Narrator:
    pass


@dataclass(frozen=True)
class Hero:
    pass


@dataclass(frozen=True)
class TraitOf:
    name: str
    trait: Trait


@dataclass(frozen=True)
class Appearances:
    name: str
    which: Occasions


@dataclass(frozen=True)
class Meetings:
    first: str
    second: str
    which: Occasions


@dataclass(frozen=True)
class WordPlaces:
    words: str
    which: Occasions
    is_quoted: bool  # otherwise the words may only describe a scene


@dataclass(frozen=True)
class WhoSaid:
    words: str


@dataclass(frozen=True)
class SaidAbout:
    speaker: str
    words: tuple[str, ...]
    people: tuple[str, ...]


Recap = StorySoFar | Ending | ChapterRecap | ChaptersRecap
AboutText = CountWords | UnclearCount | Recap | WholeStory | BookDetail  # answered without a search
# Answered from the graph, beside what a search found.
WhoIsWho = RelativesOf | HowRelated | MainCast | WhoIs | Narrator | Hero | TraitOf
AboutPeople = WhoIsWho | Appearances | Meetings | WordPlaces | WhoSaid | SaidAbout
Intent = AboutText | AboutPeople
