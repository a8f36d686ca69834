"""A book under its guard: its text, its people and its words."""

from ..books.character_cards import Card, card_of, passages_csv, passages_markdown, scenes_of
from ..books.paging import cast_in, names_in
from ..books.view import View
from ..language import role_word
from ..retrieval.lookup.concordance import NARRATION, UNKNOWN, WordUse, concordance_csv

__all__ = [
    "NARRATION",
    "UNKNOWN",
    "Card",
    "View",
    "WordUse",
    "card_of",
    "cast_in",
    "concordance_csv",
    "names_in",
    "passages_csv",
    "passages_markdown",
    "role_word",
    "scenes_of",
]
