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


@dataclass
class Answer:
    question: str
    books: list[str]
    strategy: str
    status: Status
    answer: str
    evidence: list[Span] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)
    triples: list[Triple] = field(default_factory=list)
    usage: Usage = field(default_factory=Usage)
    seconds: float = 0.0
    runners_up: list[str] = field(default_factory=list)
    trace: list[Step] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    error: Message | None = None  # the model failed, and the answer is the excerpt that needs none
    counted: str = ""  # the words counted; `evidence` then lists their occurrences
    likely: bool = False  # unverified because it was inferred, and the notes say from what
    phrase: Span | None = None  # the words of an excerpt that seem to answer
    extracts: bool = False  # `evidence` is the key sentences of a stretch, in order
    offers: list[str] = field(default_factory=list)  # questions that can be answered, where this one cannot
    understood: str = ""  # a follow-up, reworded to stand alone
    subjects: list[str] = field(default_factory=list)  # who the question was about, for follow-ups
    seen: dict[str, int] = field(default_factory=dict)  # how far each book was open
    scan_tokens: int = 0  # the cost of a scan that waits for consent
    dollars: float | None = None  # None if no price is known
    stages: tuple[Stage, ...] = ()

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
