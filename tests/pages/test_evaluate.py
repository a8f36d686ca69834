import html
import re
from urllib.parse import parse_qsl

from core.evaluation import UserEvaluation
from support import ENGLISH, JAPANESE
from support.app import App

PAGE = "pages/Evaluate.py"


def uploaded(table):
    return App(PAGE).set("file_uploader", "Your questions", ("q.csv", table.encode("cp932"), "text/csv"))


def choose(app, field, header):
    next(menu for menu in app.test.selectbox if menu.label == field).set_value(header)
    return app.run()


def test_a_run_gives_a_verdict_and_a_grid_and_survives_a_reload(samples):
    app = (
        uploaded("problem;ground_truth\n宗一郎の妻は誰？;静江\n犬の名は？;ポチ\n")
        .click("Run")
        .wait_for("Too few questions")
    )
    app = App(PAGE, app.query | {"cell": "3"})
    assert "Expected answer: ポチ" in app.text and "50%" in app.text and not app.test.warning


def test_results_say_when_they_are_of_other_settings_or_questions(samples):
    app = App(PAGE).click("Run").wait_for("Too few questions")
    assert "the strategies chosen" in app.set("pills", "Strategies", ["keyword", "fusion"]).text
    evaluation = UserEvaluation(samples.for_local_user())
    evaluation.sets.remove_question("samples", evaluation.sets.all()["samples"].questions[0])
    assert "Changed since these results: the questions" in app.run().text
    app.set("file_uploader", "Your questions", ("q.csv", b"question,answer\nWho?,Ann", "text/csv"))
    assert "Too few questions" not in app.text
    assert "of other questions" in App(PAGE, app.query | {"run": next(iter(evaluation.runs.all()))}).text


def test_unknown_columns_are_shown_and_can_be_chosen(samples):
    app = uploaded("Ask,Key\nWho is Tobias's wife?,Agnes\n")
    assert "Choose the column" in app.text and app.widget("button", "Run").disabled
    assert "no answer is scored" in choose(app, "Question", "Ask").text
    assert "Expected answer ← “Key”" in choose(app, "Expected answer", "Key").text and not app.test.warning


def test_one_click_asks_whether_the_graph_helps(greys):
    app = App(PAGE).click("Does the graph help?").wait_for("Question by question")
    assert "combined" in app.text and "hybrid" in app.text and "questions favour" in app.text


def test_a_variant_joins_the_strategies(samples):
    app = App(PAGE)
    app.widget("number_input", "Graph depth").set_value(1)
    assert app.click("Add").query["strategies"].endswith(",combined:depth=1")


def test_the_guard_hides_questions_and_results_beyond_it(samples):
    app = App(PAGE, opened=["editing"]).click("Run").wait_for("Too few questions")
    assert "正体" in app.text
    samples.for_local_user().reading.set_guard(samples.book(JAPANESE).id, 300)
    assert "正体" not in app.run().text and "hidden by the spoiler guard" in app.text
    assert all("宗次郎" not in App(PAGE, {"cell": str(cell)}).html for cell in (0, 18))
    assert "正体" not in app.click("Run").wait_for("under the spoiler guard").text


def test_an_answer_on_ask_becomes_a_question_that_can_be_edited(samples):
    assert "Saved as a test question" in App().ask("Who is Tobias's wife?").click("Save").text
    app = App(PAGE, {"set": "asked"}, opened=["editing"]).click("Edit")
    app.widget("text_area", "Right answers").set_value("Agnes\nMrs. Wren")
    app.click("Save")
    (question,) = UserEvaluation(samples.for_local_user()).sets.all()["asked"].questions
    assert (question.books, question.answers) == ((ENGLISH,), ("Agnes", "Mrs. Wren")) and question.evidence
    assert UserEvaluation(samples.for_account("password:ann")).sets.saved() == {}


def test_one_configurations_misses_are_listed_and_open_in_compare(samples):
    app = uploaded("problem;ground_truth\n宗一郎の妻は誰？;静江\n犬の名は？;ポチ\n").click("Run").wait_for("Too few")
    app = App(PAGE, app.query | {"missed": "combined"})
    assert "犬の名は" in app.text and "宗一郎の妻は誰" not in app.text
    [link] = re.findall(r'href="Compare\?([^"]+)"', "".join(part.proto.body for part in app.test.get("html")))
    compared = App("pages/Compare.py", dict(parse_qsl(html.unescape(link))))
    assert compared.query["strategies"].startswith("combined") and compared.test.text_input[0].value == "犬の名は？"
