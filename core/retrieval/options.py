"""What can be adjusted about one question."""

from dataclasses import dataclass

from ..base.errors import InputError

DEEPEST = 3


@dataclass(frozen=True, kw_only=True)
class Options:
    budget: int = 4096  # characters of passages in all
    top_k: int | None = None  # at most this many passages
    passage_length: int | None = None  # by default, what suits the book's language
    depth: int = 2  # hops in the graph
    relation_types: tuple[str, ...] = ()  # the only ones that `traverse` follows
    relation_property: str = ""  # that they must have: NAME, or NAME=TEXT for one whose value holds the text
    word_weight: float = 1.0
    gram_weight: float = 1.0
    vector_weight: float = 1.0
    graph_weight: float = 1.0
    rerank: bool = False  # with a cross-encoder on this machine
    fuller: bool = False  # explain, instead of answering in brief
    allow_scan: bool = False  # the agent may read a whole book without asking first
    explain: bool = False  # keep each stage's ranking in the answer

    @property
    def filters_relations(self) -> bool:
        return bool(self.relation_types or self.relation_property.strip())

    def __post_init__(self) -> None:
        if not 1 <= self.depth <= DEEPEST:
            raise InputError("The depth must be 1, 2 or 3.")
        if isinstance(self.relation_types, str):
            raise InputError('Give the types as a tuple, such as ("parent",).')
        if self.relation_property.strip().startswith("="):
            raise InputError("Write a property as NAME or NAME=TEXT, such as role=mother.")
        sizes = (self.budget, self.top_k, self.passage_length)
        weights = (self.word_weight, self.gram_weight, self.vector_weight, self.graph_weight)
        if any(size is not None and size < 1 for size in sizes) or min(weights) < 0:
            raise InputError("Sizes must be positive, and weights cannot be negative.")
