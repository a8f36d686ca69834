from core.graph.drawing.family_tree import COLUMN, ROW, draw_tree


def test_generations_stand_in_rows_and_couples_side_by_side(greys):
    graph = greys.graph("Greys")
    picture = draw_tree(graph, graph.by_form["Ann"].id)
    at = {node["label"]: (node["x"], node["y"]) for node in picture.nodes if "label" in node}
    assert [at[name] for name in ("Ann Grey", "Mr. Holt", "Cora Grey")] == [
        (1 + n * COLUMN - COLUMN / 2, 0) for n in range(3)
    ]
    assert at["Mr. Grey"][1] == at["Mrs. Grey"][1] == -ROW and abs(at["Mr. Grey"][0] - at["Mrs. Grey"][0]) == COLUMN
    ties = {relation.id for relation in graph.relations}
    assert all(edge["dashes"] and edge["id"].partition(">")[0] in ties for edge in picture.edges)


def test_parents_who_are_no_couple_each_have_a_line_to_their_child(greys):
    view = greys.view("Greys")
    parents = [view.graph.by_form[name].id for name in ("Mr. Grey", "Mrs. Grey")]
    greys.corrections(view).unrelate(next(r for r in view.graph.between(*parents) if r.type == "spouse"))
    for parent in parents:
        greys.corrections(view).relate(view.graph.by_id[parent], "parent", view.graph.by_form["Ann"], None)
    graph = greys.graph("Greys")
    picture = draw_tree(graph, graph.by_form["Ann"].id)
    assert set(parents) <= {edge["from"] for edge in picture.edges}
    assert {node["id"] for node in picture.nodes if node["y"] == -ROW} == set(parents)
