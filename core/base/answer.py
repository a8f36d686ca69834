"""An answer, with its evidence and how it was found."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from .book import Passage, Range, Span
from .errors import Message
from .story_graph import Triple

Status = Literal["answered", "excerpt", "unverified", "not_found", "false_premise"]


@dataclass(frozen=True)
class Usage:
    requests: int = 0
    input_tokens: int = 0
    output_tokens: int = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.requests + other.requests,
            self.input_tokens + other.input_tokens,
            self.output_tokens + other.output_tokens,
        )

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens


@dataclass(frozen=True)
class Step:
    """One line in the trace of what a strategy did."""

    action: Message
    detail: str = ""


@dataclass(frozen=True)
class Stage:
    """The passages that retrieval would have given, had it ended here."""

    name: Message
    book: str
    passages: tuple[Range, ...]


@dataclass(frozen=True)
class Trace:
    """How an answer was found."""

    steps: tuple[Step, ...] = ()
    stages: tuple[Stage, ...] = ()
    seconds: float = 0.0


@dataclass(frozen=True)
class Prose:
    """Words of ours or of a model, with quotes as evidence."""


@dataclass(frozen=True)
class WordCount:
    """The evidence lists the occurrences."""

    words: str


@dataclass(frozen=True)
class Excerpt:
    """The book's own words, which are their own evidence."""

    phrase: Span | None = None  # those that seem to answer


@dataclass(frozen=True)
class Extracts:
    """The evidence is the key sentences of a stretch, in order."""


AnswerForm = Prose | WordCount | Excerpt | Extracts


@dataclass(frozen=True)
class Interpretation:
    """What the question was taken to mean, for follow-ups."""

    understood: str = ""  # a follow-up, reworded to stand alone
    subjects: tuple[str, ...] = ()  # whom it was about


@dataclass(frozen=True)
class More:
    """The view that shows more of an answer."""

    view: Literal["cast", "timeline", "two", "search"]
    words: tuple[str, ...] = ()  # people's names, or what to search for


@dataclass(frozen=True)
class NextSteps:
    """What the reader is offered after an answer."""

    offers: tuple[str, ...] = ()  # questions that can be answered, where this one cannot
    runners_up: tuple[str, ...] = ()  # other books that it may be about
    scan_tokens: int = 0  # the cost of a scan that waits for consent
    more: More | None = None


@dataclass
class Answer:
    # These are in its JSON, and docs/commands.md promises them.
    question: str
    books: list[str]
    strategy: str
    status: Status
    answer: str
    evidence: list[Span] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)
    triples: list[Triple] = field(default_factory=list)
    usage: Usage = field(default_factory=Usage)
    dollars: float | None = None  # None if no price is known
    notes: list[Message] = field(default_factory=list)
    error: Message | None = None  # the model failed, and the answer is the excerpt that needs none

    form: AnswerForm = Prose()
    likely: bool = False  # unverified because it was inferred, and the notes say from what
    seen: dict[str, int] = field(default_factory=dict)  # how far each book was open
    interpretation: Interpretation = Interpretation()
    next_steps: NextSteps = NextSteps()
    trace: Trace = Trace()

    @property
    def phrase(self) -> Span | None:
        return self.form.phrase if isinstance(self.form, Excerpt) else None

    @property
    def standalone_question(self) -> str:
        return self.interpretation.understood or self.question

    def spoils(self, positions: Mapping[str, int]) -> bool:
        """Whether it drew on text beyond where the reader now says they are."""
        return any(until > positions.get(book, until) for book, until in self.seen.items())

    def to_json(self) -> dict[str, Any]:
        return {
            "question": self.question,
            "books": self.books,
            "strategy": self.strategy,
            "status": self.status,
            "answer": self.answer,
            "evidence": [asdict(span) for span in self.evidence],
            "passages": [asdict(passage) for passage in self.passages],
            "triples": [asdict(triple) for triple in self.triples],
            "usage": asdict(self.usage),
            "dollars": self.dollars,
            "notes": [str(note) for note in self.notes],
        } | ({"error": str(self.error)} if self.error else {})
