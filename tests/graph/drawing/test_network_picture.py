from core.graph.drawing.network_picture import DrawnBook, draw
from core.graph.drawing.node_selection import Selection, select
from support import ENGLISH, JAPANESE


def test_focus_and_path(samples):
    graph = samples.graph(JAPANESE)
    priest = graph.by_form["了念和尚"].id
    sister = graph.by_form["千秋"].id
    near, far = (select(graph, Selection(focus=priest, depth=depth))[0] for depth in (1, 2))
    assert near[0].id == priest and len(near) < len(far)
    path, relations = select(graph, Selection(focus=priest, path_to=sister))
    assert (path[0].id, path[-1].id) == (priest, sister) and len(relations) >= len(path) - 1


def test_nodes_stay_still_as_the_story_grows(samples):
    whole = samples.view(JAPANESE)
    early = samples.view(JAPANESE, 1500)
    pictures = [
        draw([DrawnBook(v.graph, whole.graph, v.quote_around)], Selection(size=30), False) for v in (early, whole)
    ]
    before, after = ({node["id"]: (node["y"]) for node in picture.nodes} for picture in pictures)
    assert 3 < len(before) < len(after) and before.items() <= after.items()


def test_several_books_stand_apart_under_their_titles(samples):
    views = [samples.view(title) for title in (JAPANESE, ENGLISH)]
    picture = draw([DrawnBook(v.graph, v.graph, v.quote_around, v.book.title) for v in views], Selection(), True)
    left, right = ([node["x"] for node in picture.nodes if node["id"] in view.graph.by_id] for view in views)
    assert max(left) < min(right) and {JAPANESE, ENGLISH} <= {node["label"] for node in picture.nodes}
