"""The graph that needs no model: the cast, corrections, drawing and export."""

import csv
import io
import json

import networkx as nx
import pytest

from core.base.errors import InputError
from core.books.paging import pages_of, passages_about
from core.graph.drawing import Subject, draw
from core.graph.selection import Selection, select
from support import ENGLISH, JAPANESE
from support.files import TRICKY_BOOK, TRICKY_NAME


def ties(graph):
    found = {(t.subject, t.relation, t.object) for t in map(graph.triple, graph.relations)}
    return found | {(b, kind, a) for a, kind, b in found if kind in ("spouse", "sibling", "same_as")}


def graph_of(library, text):
    return library.graph(library.add("a.txt", data=text.encode())[0].book.id)


def test_the_japanese_cast_and_family(samples):
    graph = samples.graph(JAPANESE)
    assert graph.by_form["源さん"] is graph.by_form["源蔵"]
    assert graph.by_form["宗一郎"].name == "柏木宗一郎"
    assert graph.by_form["白浜"].type == "place"
    assert not {"顔", "時計", "声"} & graph.by_form.keys()
    assert ties(graph) >= {
        ("柏木宗一郎", "spouse", "静江"),
        ("柏木宗一郎", "parent", "修平"),
        ("修平", "sibling", "小夜子"),
        ("鳴海先生", "same_as", "宗次郎"),
        ("真壁恭介", "追う", "修平"),
    }


def test_the_english_cast_and_family(samples):
    assert ties(samples.graph(ENGLISH)) >= {
        ("Tobias Wren", "spouse", "Agnes"),
        ("Tobias Wren", "parent", "Matilda"),
        ("Matilda", "sibling", "Edwin"),
        ("Mr. Pollard", "spouse", "Mrs. Pollard"),
    }


def test_a_shared_surname_fuses_nobody(library):
    text = "山田太郎は笑った。山田次郎は答えた。太郎は言った。次郎は叫んだ。山田は黙った。\n" * 4
    graph = graph_of(library, text)
    assert graph.by_form["太郎"] is graph.by_form["山田太郎"]
    assert graph.by_form["太郎"] is not graph.by_form["次郎"]


def test_a_narrator_is_a_character(library):
    assert graph_of(library, "私は駅まで歩いた。私の妻の春子は笑った。\n" * 8).by_form["私"].type == "character"


def test_every_span_holds_what_it_claims(samples):
    for book in samples.books():
        graph, text = samples.graph(book.id), samples.text(book.id)
        assert all(text[start:end] in entity.forms for entity in graph.entities for start, end in entity.spans)
        for relation in (relation for relation in graph.relations if not relation.inferred):
            assert any(form in text[relation.start : relation.end] for form in graph.by_id[relation.target].forms)


def test_a_disguise_is_unknown_until_its_reveal(samples):
    reveal = samples.text(JAPANESE).index("鳴海先生の正体")
    assert ("鳴海先生", "same_as", "宗次郎") not in ties(samples.graph(JAPANESE, until=reveal))
    assert ("鳴海先生", "same_as", "宗次郎") in ties(samples.graph(JAPANESE, until=reveal + 20))


CORRECTIONS = {
    "add": (lambda c, e, g: c.add("goat", "A goat"), lambda g: "goat" in g.by_form and g.by_form["goat"].mentions == 2),
    "merge": (lambda c, e, g: c.merge(e["Matilda"], e["Edwin"]), lambda g: g.by_form["Edwin"].name == "Matilda"),
    "split": (lambda c, e, g: c.split(e["Jonas"], ["Jonas"]), lambda g: not g.by_form["Jonas"].aliases),
    "rename": (lambda c, e, g: c.rename(e["Jonas"], "Smith"), lambda g: g.by_form["Jonas"].name == "Smith"),
    "retype": (lambda c, e, g: c.retype(e["Jonas"], "group"), lambda g: g.by_form["Jonas"].type == "group"),
    "hide": (lambda c, e, g: c.hide(e["Jonas"]), lambda g: "Jonas" not in g.by_form),
    "relate": (
        lambda c, e, g: c.relate(e["Agnes"], "parent", e["Edwin"], (0, 9)),
        lambda g: ("Agnes", "parent", "Edwin") in ties(g),
    ),
    "unrelate": (
        lambda c, e, g: c.unrelate(next(r for r in g.relations_of(e["Agnes"].id) if r.type == "spouse")),
        lambda g: ("Agnes", "spouse", "Tobias Wren") not in ties(g),
    ),
}


@pytest.mark.parametrize("name", CORRECTIONS)
def test_a_correction_survives_a_build_and_can_be_undone(modelled, name):
    correct, holds = CORRECTIONS[name]
    view = modelled.view(ENGLISH)
    assert not holds(view.graph)
    correct(modelled.corrections(view), view.graph.by_form, view.graph)
    modelled.build(ENGLISH)
    assert holds(modelled.graph(ENGLISH))
    modelled.corrections(modelled.view(ENGLISH)).undo()
    assert modelled.graph(ENGLISH) == view.graph


def test_retrieval_uses_corrections(samples):
    view = samples.view(ENGLISH)
    samples.corrections(view).rename(view.graph.by_form["Tobias"], "Charon")
    assert samples.ask("Who is Charon's wife?", book=ENGLISH).answer == "Agnes"
    with pytest.raises(InputError, match="between 1 and 80"):
        samples.corrections(view).rename(view.graph.entities[0], " ")


def test_focus_and_path(samples):
    graph = samples.graph(JAPANESE)
    priest, sister = graph.by_form["了念和尚"].id, graph.by_form["千秋"].id
    near, far = (select(graph, Selection(focus=priest, depth=depth))[0] for depth in (1, 2))
    assert near[0].id == priest and len(near) < len(far)
    path, relations = select(graph, Selection(focus=priest, path_to=sister))
    assert (path[0].id, path[-1].id) == (priest, sister) and len(relations) >= len(path) - 1


def test_nodes_stay_still_as_the_story_grows(samples):
    whole, early = samples.view(JAPANESE), samples.view(JAPANESE, 1500)
    pictures = [
        draw([Subject(v.graph, whole.graph, v.quote_around)], Selection(size=30), False) for v in (early, whole)
    ]
    before, after = ({node["id"]: (node["y"]) for node in picture.nodes} for picture in pictures)
    assert 3 < len(before) < len(after) and before.items() <= after.items()


def test_several_books_stand_apart_under_their_titles(samples):
    views = [samples.view(title) for title in (JAPANESE, ENGLISH)]
    picture = draw([Subject(v.graph, v.graph, v.quote_around, v.book.title) for v in views], Selection(), True)
    left, right = ([node["x"] for node in picture.nodes if node["id"] in view.graph.by_id] for view in views)
    assert max(left) < min(right) and {JAPANESE, ENGLISH} <= {node["label"] for node in picture.nodes}


def test_exports_keep_text_as_text(library):
    book = library.add("a.md", data=TRICKY_BOOK)[0].book.id
    library.corrections(library.view(book)).rename(library.graph(book).by_form["Anna"], TRICKY_NAME)
    exported = {form: library.export(library.view(book), form) for form in ("json", "graphml", "csv", "html")}
    assert TRICKY_NAME in [entity["name"] for entity in json.loads(exported["json"])["entities"]]
    assert TRICKY_NAME in dict(nx.parse_graphml(exported["graphml"]).nodes("label")).values()
    cells = [cell for row in csv.reader(io.StringIO(exported["csv"])) for cell in row]
    assert f"'{TRICKY_NAME}" in cells and not any(cell.startswith("=") for cell in cells)
    assert exported["html"].count("</script>") == 2 and "<img src=x" not in exported["html"]


def test_pages_cover_the_book_and_passages_cover_the_mentions(samples):
    view = samples.view(JAPANESE)
    assert "".join(view.text[start:end] for start, end in pages_of(view)) == view.text
    entity = view.graph.by_form["静江"]
    assert sum(passage.text.count("静江") for passage in passages_about(view, entity)) == view.text.count("静江")
