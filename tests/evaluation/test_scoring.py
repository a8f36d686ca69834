import pytest

from core.evaluation import Question, ScoredAnswer, cautions, predictions_csv, summary, versus
from core.evaluation.experiment import evaluate
from core.evaluation.question_files import read_questions
from core.library.api import Library
from core.samples import QUESTIONS
from support import ENGLISH
from support.scripted import answer, failure


def run(library, questions, *names, **more):
    return evaluate(library, questions, names, **more)[0]


def test_the_figures_tell_a_hit_from_a_miss(samples):
    hit = Question(1, "Who is Tobias's wife?", (ENGLISH,), answers=("Agnes",), evidence=(("Tobias's wife, Agnes",),))
    miss = Question(2, "宗一郎の妻は誰？", (ENGLISH,), answers=("Agnes",), evidence=(("Tobias's wife, Agnes",),))
    results = run(samples, [hit, miss], "combined")
    row = summary(results, "combined")
    assert [result.score for result in results.rows] == [1, 0]
    assert (row["right_book"], row["evidence_recall"], row["answer_match"], row["grade"]) == (0.5, 0.5, 0.5, None)


def test_the_sample_questions_are_true_to_the_stories(samples):
    questions = read_questions(QUESTIONS.read_bytes())
    row = summary(run(samples, questions, "auto"), "auto")
    assert row["right_book"] == row["evidence_recall"] == 1 and row["answer_match"] > 0.7
    assert cautions(samples, questions) == []


def test_a_strategy_is_compared_with_itself(samples):
    starved = "keyword:top_k=1:passage_length=1"
    found = versus(run(samples, read_questions(QUESTIONS.read_bytes()), "keyword", starved), starved, "keyword")
    assert found.losses > found.wins


def test_what_would_mislead_is_said(samples):
    questions = [Question("a", "q", evidence=(("The bell was of gold",),)), Question("b", "q", ("Unknown",))]
    answers, books, quotes = map(str, cautions(samples, questions))
    assert "no answer is scored" in answers and books.endswith("library: #b") and quotes.endswith("scores: #a")


def test_a_mistake_in_the_file_is_not_held_against_a_strategy(samples):
    quotes = (("Tobias's wife, Agnes",), ("The bell was of gold",))
    (row,) = run(samples, [Question(1, "Who is Tobias's wife?", ("Unknown",), evidence=quotes)], "combined").rows
    assert (row.evidence_recall, row.right_book) == (1, None)


def test_without_evidence_the_passages_are_searched_for_the_answer(samples):
    questions = [Question(1, "Who is Tobias?", answers=(words,)) for words in ("Agnes", "Zanzibar", "No")]
    rows = run(samples, questions, "keyword").rows
    assert [row.answer_found for row in rows] == [1, 0, None] and rows[0].score > rows[1].score


def test_the_model_grades_with_progress(modelled, model):
    grades = ["perfect", "acceptable", "missing", "wrong"]
    steps = []
    model.reply = lambda r: {"grade": r.text.split("Ground truth: ")[1].split()[0]} if r.schema == "Grade" else None
    questions = [*(Question(g, "bell", answers=(g,)) for g in grades), Question(5, "bell", kind="unanswerable")]
    results = run(modelled, questions, "keyword", grading=lambda *step: steps.append(step))
    assert [row.grade for row in results.rows] == [1, 0.5, 0, -1, 1] and steps[-1] == (5, 5)


@pytest.mark.parametrize("reply", ["no grade here", {}, failure(401)])
def test_a_grading_that_failed_shows_as_failed(modelled, model, reply):
    model.reply = lambda r: reply if r.schema == "Grade" else answer("Forty pounds.", "It weighed forty pounds")
    results = run(modelled, [Question(1, "How heavy was the bell?", answers=("forty pounds",))], "keyword")
    assert results.rows[0].score is None and "Grading failed" in predictions_csv(results.rows)
    assert (summary(results, "keyword")["grade"], summary(results, "keyword")["errors"]) == (None, 1)


def test_a_question_file_does_not_lift_the_spoiler_guard(modelled, model):
    question = Question(1, "Why was the bell taken?", (ENGLISH,), until=2600)
    run(modelled, [question], "keyword", positions={modelled.book(ENGLISH).id: 300})
    assert len(model.requests) == 1 and "cracked" not in model.requests[0].text


def test_a_run_resumes_without_paying_twice(modelled, model):
    library = Library(concurrency=1)
    questions = [Question(at, f"bell {at}") for at in range(8)]
    model.reply = lambda request: failure(401) if len(model.requests) > 3 else answer("Yes.", "It was cracked")
    errors = [str(row.error) for row in run(library, questions, "keyword").rows]
    assert len(model.requests) == 6 and ["Not asked" in error for error in errors] == [False] * 6 + [True] * 2
    model.requests.clear()
    model.reply = lambda request: None
    assert len(run(library, questions, "keyword").rows) == 8 and len(model.requests) == 5


def test_predictions_hold_the_question_and_are_safe_in_a_spreadsheet():
    row = ScoredAnswer(Question("@a", "Who?", answers=("Ann",)), "auto", "answered", "=SUM(1)", answer_match=0.0)
    assert '"\'@a","auto","","Who?","Ann","\'=SUM(1)","","answered",0.0,' in predictions_csv([row])


@pytest.mark.parametrize("expected", ["分かりません", "わかりません。", "不明", "Not stated in the book"])
def test_a_decline_is_right_where_one_is_expected(samples, expected):
    asked = [Question(at, text, answers=(expected,)) for at, text in enumerate(["Who is Zebedee?", "Who is Jonas?"])]
    assert [row.score for row in run(samples, asked, "combined").rows] == [1, 0]


def test_a_run_that_failed_has_no_score(modelled, model):
    model.reply = lambda request: failure(401)
    row = summary(run(modelled, [Question(1, "bell", answers=("Zanzibar",))], "keyword"), "keyword")
    assert (row["answer_match"], row["answer_found"], row["errors"]) == (None, None, 1)


def test_a_count_is_matched_by_its_figure_alone(samples):
    asked = [Question(n, "第二章で「銀時計」は何回出てきますか？", answers=(n,)) for n in "12"]
    assert [row.answer_match for row in run(samples, asked, "keyword").rows] == [1, 0]
