from core.base.types import Answer
from core.evaluation.questions import Question, read_questions
from core.evaluation.runs import Outcome, predictions_csv
from core.evaluation.scoring import evaluate, summary
from core.library import Library
from core.samples import QUESTIONS
from support import ENGLISH
from support.scripted import answer, failure


def test_the_figures_tell_a_hit_from_a_miss(samples):
    hit = Question(1, "Who is Tobias's wife?", (ENGLISH,), answers=("Agnes",), evidence=(("Tobias's wife, Agnes",),))
    miss = Question(2, "宗一郎の妻は誰？", (ENGLISH,), answers=("Agnes",), evidence=(("Tobias's wife, Agnes",),))
    scored = evaluate(samples, [hit, miss], ["combined"])
    (row,) = summary(scored)
    assert [result.missed for result in scored] == [False, True]
    assert (row["right_book"], row["evidence_recall"], row["answer_match"], row["grade"]) == (0.5, 0.5, 0.5, None)


def test_the_sample_questions_are_true_to_the_stories(samples):
    (row,) = summary(evaluate(samples, read_questions(QUESTIONS.read_bytes()), ["auto"]))
    assert row["right_book"] == row["evidence_recall"] == 1 and row["answer_match"] > 0.7


def test_the_model_grades(modelled, model):
    grades = ["perfect", "acceptable", "missing", "wrong"]
    model.reply = lambda r: {"grade": r.text.split("Ground truth: ")[1].split()[0]} if r.schema == "Grade" else None
    scored = evaluate(modelled, [Question(grade, "bell", answers=(grade,)) for grade in grades], ["keyword"])
    assert [row.grade for row in scored] == [1, 0.5, 0, -1]


def test_a_question_file_does_not_lift_the_spoiler_guard(modelled, model):
    question = Question(1, "Why was the bell taken?", (ENGLISH,), until=2600, answers=("It was cracked",))
    evaluate(modelled, [question], ["keyword"], positions={modelled.book(ENGLISH).id: 300})
    assert len(model.requests) == 1 and "cracked" not in model.requests[0].text


def test_a_run_resumes_without_paying_twice(modelled, model):
    library, questions = Library(concurrency=1), [Question(at, f"bell {at}") for at in range(8)]
    model.reply = lambda request: failure(401) if len(model.requests) > 3 else answer("Yes.", "It was cracked")
    errors = [str(row.outcome.error) for row in evaluate(library, questions, ["keyword"])]
    assert len(model.requests) == 6 and ["Not asked" in error for error in errors] == [False] * 6 + [True] * 2
    model.requests.clear()
    model.reply = lambda request: None
    assert len(evaluate(library, questions, ["keyword"])) == 8 and len(model.requests) == 5


def test_predictions_are_safe_in_a_spreadsheet():
    outcome = Outcome(Question("@a", "q"), "auto", Answer("q", [], "auto", "answered", "=SUM(1)"))
    assert predictions_csv([outcome]) == 'index,answer,evidence\r\n"\'@a","\'=SUM(1)",""\r\n'
