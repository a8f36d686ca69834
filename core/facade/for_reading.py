"""A book under its guard: its text, its people and its words."""

from ..books.character_cards import Card, card_of, meetings_of, opening_of, passages_csv, passages_markdown
from ..books.paging import cast_in, names_in
from ..books.timeline import Scene, scenes_in, scenes_with
from ..books.view import View
from ..language import role_word
from ..library.notebook import LONGEST_NOTE
from ..retrieval.lookup.concordance import NARRATION, UNKNOWN, WordUse, concordance_csv
from ..users.notes import Note

__all__ = [
    "LONGEST_NOTE",
    "NARRATION",
    "UNKNOWN",
    "Card",
    "Note",
    "Scene",
    "View",
    "WordUse",
    "card_of",
    "cast_in",
    "concordance_csv",
    "meetings_of",
    "names_in",
    "opening_of",
    "passages_csv",
    "passages_markdown",
    "role_word",
    "scenes_in",
    "scenes_with",
]
