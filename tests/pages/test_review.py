from core.books.cast_review import ROUND
from support.app import App
from support.guessed import BEFORE_SHE_IS_NAMED, OSUMI, WIFE, add_story

QUESTION = f"Are “{WIFE}” and “{OSUMI}” the same person?"


def review(library, **query):
    return App("pages/Graph.py", {"book": add_story(library), "view": "check", **query})


def test_an_answer_survives_a_reload_and_can_be_undone(library):
    app = review(library)
    assert QUESTION in app.text and "Question 1 of" in app.text
    assert f"<mark>{WIFE}</mark>" in app.html and f"<mark>{OSUMI}</mark>" in app.html
    again = app.click("No").reload()
    assert "Question 2 of" in again.text and QUESTION not in again.text
    assert QUESTION not in review(library).text
    assert QUESTION in again.click("Undo the last answer").text and "Question 1 of" in again.text


def test_a_skipped_question_waits_for_the_next_review(library):
    assert QUESTION not in review(library).click("Skip").reload().text
    assert QUESTION in review(library).text


def test_the_reader_may_rest_after_a_round(library):
    app = review(library, asked=",".join(map(str, range(ROUND))))
    assert "matter most" in app.text
    assert "Question 1 of" in app.click("Ask me more").text


def test_the_review_obeys_the_guard(library):
    library.for_local_user().reading.set_guard(add_story(library), BEFORE_SHE_IS_NAMED)
    assert OSUMI not in review(library).text


def test_a_card_leads_to_the_questions_about_its_character(library):
    heisuke = library.graph(add_story(library)).by_form["平助さん"].id
    assert f"view=check&amp;focus={heisuke}" in App("pages/Graph.py", {"picked": heisuke}).html
    assert "平助さん" in review(library, focus=heisuke).text.partition("Question 1")[2][:60]


def test_a_name_is_split_off_from_the_card_in_one_step(library):
    book = add_story(library)
    app = App("pages/Graph.py", {"book": book, "picked": library.graph(book).by_form[OSUMI].id})
    assert f"{WIFE} (a guess)" in app.text
    app.click("Not this person")
    osumi = library.graph(book).by_form[OSUMI]
    assert osumi.aliases == () and app.query["picked"] == osumi.id
    assert f"{WIFE} (a guess)" in app.click("Undo").text


def test_a_guess_is_marked_in_menus_and_casts(library):
    book = add_story(library)
    app = App("pages/Graph.py", {"book": book, "view": "cast"})
    assert f"{WIFE} (a guess)" in app.text
    assert f"{OSUMI} ({WIFE} (a guess))" in app.widget("selectbox", "Focus on").options
    assert f"{WIFE} (a guess)" in App("pages/Read.py", {"book": book}).text
