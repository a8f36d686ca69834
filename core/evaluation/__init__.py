"""Making test questions, running them under several configurations, and judging the results."""

from .configurations import Configuration, configuration
from .expected_evidence import EvidenceRank, evidence_rank, expected_places, places_in, rank_of
from .experiment import Results, cautions, leanings
from .making.question_drafts import MOST_COUNT, USUAL_COUNT
from .prediction_csv import contest_csv, predictions_csv
from .question import UNANSWERABLE, Question, questions_csv, questions_jsonl
from .question_sets import ASKED, QuestionSet
from .saved_runs import Run
from .scoring import ScoredAnswer
from .significance import Versus, figure, kinds_in, recall_by_characters, summary, versus
from .user_evaluation import PLAIN_AGAINST_GRAPH, QuestionsWritten, UserEvaluation, evaluation_recipes

__all__ = [
    "ASKED",
    "MOST_COUNT",
    "PLAIN_AGAINST_GRAPH",
    "UNANSWERABLE",
    "USUAL_COUNT",
    "Configuration",
    "EvidenceRank",
    "Question",
    "QuestionSet",
    "QuestionsWritten",
    "Results",
    "Run",
    "ScoredAnswer",
    "UserEvaluation",
    "Versus",
    "cautions",
    "configuration",
    "contest_csv",
    "evaluation_recipes",
    "evidence_rank",
    "expected_places",
    "figure",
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
