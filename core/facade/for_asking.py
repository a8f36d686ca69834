"""Questions, conversations and strategies."""

from ..answering.strategies import AUTO, STRATEGIES, STRATEGY_NAMES
from ..base.citations import status_label
from ..base.limits import QUESTION_CHARACTERS
from ..library.answer_pool import AnswerProgress, Comparison
from ..models.local_model_table import MEGABYTES, RERANKER
from ..models.model_errors import STOPPED
from ..retrieval.options import Options
from ..users.conversations import Request, Turn, new_id

__all__ = [
    "AUTO",
    "MEGABYTES",
    "QUESTION_CHARACTERS",
    "RERANKER",
    "STOPPED",
    "STRATEGIES",
    "STRATEGY_NAMES",
    "AnswerProgress",
    "Comparison",
    "Options",
    "Request",
    "Turn",
    "new_id",
    "status_label",
]
