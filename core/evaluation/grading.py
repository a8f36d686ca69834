"""A model's judgement of each answer."""

from collections.abc import Sequence
from contextlib import closing
from functools import partial
from typing import Literal

from ..base.errors import Message, ModelError, say
from ..base.progress import Progress
from ..models import prompts
from ..models.chat import Chat
from ..models.parallel_requests import side_by_side
from ..models.saved_replies import SavedReply
from .scoring import ScoredAnswer

GRADES = {"perfect": 1.0, "acceptable": 0.5, "missing": 0.0, "wrong": -1.0}


class Grade(SavedReply):
    saved_as = "Grade"

    grade: Literal["perfect", "acceptable", "missing", "wrong"]


def grade_all(chat: Chat, rows: Sequence[ScoredAnswer], progress: Progress) -> None:
    """Each row that can be graded ends with a grade or an error."""
    rows = [row for row in rows if row.answer_match is not None and not row.error]
    progress(0, len(rows))
    try:
        with closing(side_by_side(chat, partial(_grade, chat), rows)) as grades:
            for done, (row, grade) in enumerate(grades, 1):
                if isinstance(grade, ModelError):
                    row.error = _failed(grade)
                else:
                    row.grade = grade
                progress(done, len(rows))
    except ModelError as error:
        for row in (row for row in rows if row.grade is None):
            row.error = row.error or _failed(error)


def _failed(error: ModelError) -> Message:
    return say("Grading failed: {reason}", reason=error.message)


def _grade(chat: Chat, row: ScoredAnswer) -> float:
    if row.question.is_unanswerable:
        return GRADES["perfect" if row.answer_match else "missing" if row.status == "excerpt" else "wrong"]
    prompt = prompts.grade(row.question.question, " / ".join(row.question.answers), row.answer)
    return GRADES[chat.ask_once(prompt, Grade, book="").grade]
