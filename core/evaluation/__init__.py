"""Making test questions, running them under several configurations, and judging the results."""

from .configurations import Configuration, configuration
from .evidence import Finding, expected_places, finding, places_in, rank_of
from .experiment import Results, cautions, leanings
from .making.by_model import Made
from .making.drafts import MOST_COUNT, USUAL_COUNT
from .predictions import contest_csv, predictions_csv
from .questions import UNANSWERABLE, Question, questions_csv, questions_jsonl
from .saved_runs import Run
from .scoring import Scored
from .sets import ASKED, QuestionSet
from .verdicts import Versus, figure, kinds_in, recall_by_characters, summary, versus
from .workbench import PLAIN_AGAINST_GRAPH, Workbench

__all__ = [
    "ASKED",
    "MOST_COUNT",
    "PLAIN_AGAINST_GRAPH",
    "UNANSWERABLE",
    "USUAL_COUNT",
    "Configuration",
    "Finding",
    "Made",
    "Question",
    "QuestionSet",
    "Results",
    "Run",
    "Scored",
    "Versus",
    "Workbench",
    "cautions",
    "configuration",
    "contest_csv",
    "expected_places",
    "figure",
    "finding",
    "kinds_in",
    "leanings",
    "places_in",
    "predictions_csv",
    "questions_csv",
    "questions_jsonl",
    "rank_of",
    "recall_by_characters",
    "summary",
    "versus",
]
