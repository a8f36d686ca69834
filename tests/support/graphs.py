"""Graphs in a form that a test can compare."""


def ties(graph):
    found = {(t.subject, t.relation, t.object) for t in map(graph.triple, graph.relations)}
    return found | {(b, kind, a) for a, kind, b in found if kind in ("spouse", "sibling", "same_as")}


def graph_of(library, text):
    return library.graph(library.add("a.txt", data=text.encode())[0].book.id)
