from support import ENGLISH, JAPANESE
from support.app import App


def test_details_and_the_story_slider_are_in_the_address(samples):
    graph = samples.graph(JAPANESE)
    app = App("pages/Graph.py", {"book": graph.book, "picked": graph.by_form["源蔵"].id, "view": "cast", "size": 30})
    assert "源さん ×" in app.text and "徳兵衛" in app.text
    again = app.set("slider", "The story up to", 1).reload()
    assert "源さん ×" in again.text and "徳兵衛" not in again.text


def test_a_line_shows_its_sentence(samples):
    graph = samples.graph(JAPANESE)
    spouse = next(relation for relation in graph.relations if relation.type == "spouse")
    app = App("pages/Graph.py", {"book": graph.book, "picked": spouse.id})
    assert "宗一郎の妻の静江は、小柄" in app.text.partition("Sentences")[2][:40]


def test_hiding_selects_nobody_else_and_can_be_undone(samples):
    graph = samples.graph(JAPANESE)
    app = App("pages/Graph.py", {"book": graph.book, "picked": graph.by_form["源蔵"].id}, opened=["correcting"])
    app.set("segmented_control", "Correction", "hide").click("Apply")
    assert {e.name for e in graph.entities} - {e.name for e in samples.graph(JAPANESE).entities} == {"源蔵"}
    assert app.widget("button", "Apply").disabled
    app.click("Undo")
    assert samples.graph(JAPANESE) == graph


def test_each_view_of_a_family(greys):
    ann = greys.graph("Greys").by_form["Ann"].id
    app = App("pages/Graph.py", {"book": greys.book("Greys").id, "focus": ann})
    assert "motherMrs. Greylikely" in app.text and "Their lines 6" in app.text
    assert "Click a line for its evidence" in app.set("segmented_control", "View", "tree").text
    assert "Mr. Grey “Ask your mother,”" in app.set("segmented_control", "View", "two").reload().text
    assert "wife: Ann Grey?" in app.set("segmented_control", "View", "cast").text


def test_the_timeline_stops_at_the_guard_and_follows_one_person(samples):
    book = samples.book(ENGLISH)
    samples.set_guard(book.id, book.chapters[2].start)
    app = App("pages/Graph.py", {"book": book.id, "view": "timeline"})
    assert 'class="track"' in app.html and "Chapter 1" in app.text and "Chapter 3" not in app.html
    focus = samples.graph(book.id).by_form["Mrs. Pollard"].id
    assert "Scenes with Mrs. Pollard 1" in app.go("pages/Graph.py", {**app.query, "focus": focus}).text
