"""Drawing and correcting a graph."""

from ..books.cast_review import ROUND, CastQuestion, Side, cast_questions
from ..books.review_sentences import Example, examples_for
from ..graph.drawing.network_picture import Picture, line_word, network_script
from ..graph.drawing.node_selection import MAIN_CAST, Selection
from ..graph.gathering.corrections import Correction, Corrections

__all__ = [
    "MAIN_CAST",
    "ROUND",
    "CastQuestion",
    "Correction",
    "Corrections",
    "Example",
    "Picture",
    "Selection",
    "Side",
    "cast_questions",
    "examples_for",
    "line_word",
    "network_script",
]
