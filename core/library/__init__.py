"""The facade: all that the pages, the commands and other programs do to a library, and what it hands out."""

from ..answering.strategies import AUTO, STRATEGIES, STRATEGY_NAMES
from ..base.citations import status_label
from ..base.limits import QUESTION_CHARACTERS
from ..base.settings import Settings, is_loopback, variable
from ..books.add_and_edit import Added
from ..books.catalog import plain_title
from ..books.character_cards import Card, card_of, passages_csv, passages_markdown, scenes_of
from ..books.paging import cast_in, names_in, pages_of
from ..books.view import View
from ..formats.encoding import ENCODINGS
from ..graph.drawing.network_picture import Picture, line_word, network_script
from ..graph.drawing.node_selection import MAIN_CAST, Selection
from ..graph.gathering.corrections import Correction, Corrections
from ..language import role_word
from ..models.local_model_table import MEGABYTES, RERANKER
from ..models.model_errors import STOPPED
from ..models.providers import Provider
from ..retrieval.lookup.concordance import NARRATION, UNKNOWN, WordUse, concordance_csv
from ..retrieval.options import Options
from ..users.bookmarks import Place
from ..users.conversations import Request, Turn, new_id
from ..users.sign_ins import SIGN_IN_SECONDS, Visitor
from .api import Library
from .chats import AnswerProgress, Comparison
from .jobs import Job
from .maintenance.backups import CopyReport
from .maintenance.check_and_repair import CheckReport
from .maintenance.damage_notices import Problem
from .maintenance.maintenance_jobs import Backup
from .members import Member
from .preloading import warm_up
from .user_library import Preference, UserLibrary

__all__ = [
    "AUTO",
    "ENCODINGS",
    "MAIN_CAST",
    "MEGABYTES",
    "NARRATION",
    "QUESTION_CHARACTERS",
    "RERANKER",
    "SIGN_IN_SECONDS",
    "STOPPED",
    "STRATEGIES",
    "STRATEGY_NAMES",
    "UNKNOWN",
    "Added",
    "AnswerProgress",
    "Backup",
    "Card",
    "CheckReport",
    "Comparison",
    "CopyReport",
    "Correction",
    "Corrections",
    "Job",
    "Library",
    "Member",
    "Options",
    "Picture",
    "Place",
    "Preference",
    "Problem",
    "Provider",
    "Request",
    "Selection",
    "Settings",
    "Turn",
    "UserLibrary",
    "View",
    "Visitor",
    "WordUse",
    "card_of",
    "cast_in",
    "concordance_csv",
    "is_loopback",
    "line_word",
    "names_in",
    "network_script",
    "new_id",
    "pages_of",
    "passages_csv",
    "passages_markdown",
    "plain_title",
    "role_word",
    "scenes_of",
    "status_label",
    "variable",
    "warm_up",
]
