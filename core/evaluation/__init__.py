"""Running a file of questions, and scoring the answers."""

from ..samples import QUESTIONS as SAMPLE_QUESTIONS
from ..samples import sample_questions
from .questions import read_questions
from .runs import predictions_csv
from .scoring import Scored, start_evaluation, summary

__all__ = [
    "SAMPLE_QUESTIONS",
    "Scored",
    "predictions_csv",
    "read_questions",
    "sample_questions",
    "start_evaluation",
    "summary",
]
