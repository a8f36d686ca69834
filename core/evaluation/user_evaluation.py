"""Evaluation as one person does it in the app: in the background, and up to their guards."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..base.answer import Answer, Extracts, Usage, WordCount
from ..base.book import Span
from ..base.errors import InputError, Message, ModelError, say
from ..library.job_recipes import recipe
from ..library.jobs.job import INTERRUPTED, Job, Kind
from ..library.jobs.server_jobs import Recipe
from ..library.shared_state import SharedState
from ..library.user_library import UserLibrary
from ..models.model_errors import STOPPED
from .batch_runs import paid_answers
from .configurations import configuration
from .expected_evidence import expected_places
from .experiment import cautions, evaluate
from .making.by_model import estimate, make_by_model
from .making.by_rule import make_by_rule
from .making.question_drafts import NOTHING_TO_ASK, of_the_book
from .question import UNANSWERABLE, Question
from .question_sets import QuestionSet, QuestionSets
from .saved_runs import Run, SavedRuns

PLAIN_AGAINST_GRAPH = ["hybrid", "combined"]  # which differ only in the graph


@dataclass(frozen=True)
class QuestionsWritten:
    count: int
    dropped: int
    usage: Usage
    dollars: float | None
    error: Message | None


class UserEvaluation:
    def __init__(self, library: UserLibrary) -> None:
        self._library = library
        self._access = library.access
        self.sets = QuestionSets(library)
        self.runs = SavedRuns(library)

    @property
    def model_can_write(self) -> bool:
        """A small model cannot copy a quote."""
        return self._library.settings.has_model and not self._access.chat().is_small

    def latest_job(self) -> Job | None:
        return next(reversed(self._library.jobs.own("evaluate")), None)

    def cautions(self, questions: Sequence[Question]) -> list[Message]:
        return cautions(self._access, questions)

    def expected_places(self, question: Question) -> list[list[Span]]:
        """Of each fact, as far as its book has been read."""
        guards = self._library.reading.guards()
        facts = expected_places(self._access, question)
        return [[span for span in fact if span.end <= guards.get(span.book, span.end)] for fact in facts]

    def cost_of_making(self, book: str, count: int) -> tuple[Usage, float | None]:
        return estimate(self._access, self._library.reading.view(book), count)

    def make_by_rule(self, book: str, count: int) -> str:
        view = self._library.reading.view(book)
        if not (questions := make_by_rule(self._access, view, count)):
            raise InputError(NOTHING_TO_ASK)
        same = (key for key, found in self.sets.all().items() if found.questions == questions)
        return next(same, "") or self.sets.add(say("{title}, made by rule", title=view.book.title), questions)

    def make_by_model(self, book: str, count: int) -> Job:
        return self._library.jobs.start("evaluate", self._access.book(book).id, self.run, count=count)

    def question_from(self, answer: Answer) -> Question:
        """What the answer says, for its reader to correct."""
        words = answer.phrase.text if answer.phrase else "" if answer.status == "excerpt" else answer.answer
        question = Question(0, answer.standalone_question, favours=answer.strategy)
        if answer.status == "not_found":
            question = replace(question, kind=UNANSWERABLE, favours="")
        else:
            quotes = () if isinstance(answer.form, WordCount | Extracts) else answer.evidence
            evidence = tuple(dict.fromkeys((" ".join(span.text.split()),) for span in quotes))
            question = replace(question, answers=(words,) if words else (), evidence=evidence)
        book = answer.books[0]
        return of_the_book(self._access, self._access.view(book, answer.seen.get(book)), [question])[0]

    def start_run(self, key: str, configurations: Sequence[str]) -> Job:
        """It waits for vectors, since a score without them would mislead."""
        for name in configurations:
            if lacking := self._library.lacks(configuration(name).strategy):
                raise InputError(lacking)
        self._to_run(key, configurations)
        return self._library.jobs.start("evaluate", key, self.run, configurations=list(configurations))

    def run(self, job: Job) -> QuestionsWritten | str:
        """Of a run it gives the key."""
        return self._write_questions(job) if "count" in job.order else self._run_questions(job)

    def _write_questions(self, job: Job) -> QuestionsWritten:
        view = self._library.reading.view(job.subject)
        made = make_by_model(self._access, view, job.order["count"], job.during(say("Writing questions")), job.stop)
        if not made.questions:
            raise ModelError(made.error or say("The book bore out none of the questions that the model wrote."))
        name = say("{title}, written by {model}", title=view.book.title, model=self._library.settings.model)
        self._library.reading.prefer("set", self.sets.add(name, made.questions))
        return QuestionsWritten(len(made.questions), made.dropped, made.usage, made.dollars, made.error)

    def _to_run(self, key: str, configurations: Sequence[str]) -> tuple[QuestionSet, list[Question]]:
        found = self.sets.all().get(key)
        if not found or not (questions := self.sets.visible(found.questions)) or not configurations:
            raise InputError("There is nothing to run.")
        return found, questions

    def _run_questions(self, job: Job) -> str:
        configurations = job.order["configurations"]
        found, questions = self._to_run(job.subject, configurations)
        conditions = self.runs.conditions(questions)
        guards = self._library.reading.guards()
        # The answers that a dead process paid for are found only while the library and the guards are as they were.
        state = paid_answers(self._access, [], guards).kind
        if job.order.get("state", state) != state and self._library.settings.has_model:
            raise InputError(INTERRUPTED)
        job.order = job.order | {"state": state}
        results, answers = evaluate(
            self._access,
            questions,
            configurations,
            progress=job.during(say("Answering")),
            grading=job.during(say("Grading")),
            stop=job.stop,
            positions=guards,
        )
        if not results.rows:
            raise ModelError(STOPPED)
        done = len(results.rows) // len(configurations)
        run = Run(job.subject, found.name, time.time(), configurations, conditions, len(questions), done)
        return self.runs.save(run, results, answers)


def evaluation_recipes(shared: SharedState) -> dict[Kind, Recipe]:
    return {"evaluate": recipe(shared, lambda own: UserEvaluation(own).run, QuestionsWritten | str, may_cost=True)}
