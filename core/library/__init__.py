"""The facade: all that the pages, the commands and other programs do to a library, and what it hands out."""

from ..answering.strategies import AUTO, STRATEGIES, STRATEGY_NAMES
from ..base.citations import status_label
from ..base.limits import QUESTION_CHARACTERS
from ..base.settings import Settings, is_loopback, variable
from ..books.adding import Added
from ..books.catalog import plain_title
from ..books.paging import cast_in, names_in, pages_of
from ..books.people import Card, card_of, passages_csv, passages_markdown, scenes_of
from ..books.view import View
from ..formats.encoding import ENCODINGS
from ..graph.corrections import Correction, Corrections
from ..graph.drawing import Picture, line_word, network_script
from ..graph.selection import MAIN_CAST, Selection
from ..language import role_word
from ..models.failures import STOPPED
from ..models.providers import Provider
from ..models.table import MEGABYTES, RERANKER
from ..retrieval.concordance import NARRATION, UNKNOWN, Use, concordance_csv
from ..retrieval.options import Options
from ..users.bookmarks import Place
from ..users.conversations import Request, Turn, new_id
from ..users.sign_ins import SIGN_IN_SECONDS, Visitor
from .api import Library
from .backups import Copied
from .chats import Comparison, Underway
from .checking import Findings
from .jobs import Job
from .members import Member
from .problems import Problem
from .reader import Preference, Reader
from .upkeep import Backup
from .warming import warm_up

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
    "Backup",
    "Card",
    "Comparison",
    "Copied",
    "Correction",
    "Corrections",
    "Findings",
    "Job",
    "Library",
    "Member",
    "Options",
    "Picture",
    "Place",
    "Preference",
    "Problem",
    "Provider",
    "Reader",
    "Request",
    "Selection",
    "Settings",
    "Turn",
    "Underway",
    "Use",
    "View",
    "Visitor",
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
