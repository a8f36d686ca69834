import csv
import io
import json

import networkx as nx

from core.base.facts import Rename
from support.files import TRICKY_BOOK, TRICKY_NAME


def test_exports_keep_text_as_text(library):
    book = library.add("a.md", data=TRICKY_BOOK)[0].book.id
    library.corrections(library.view(book)).rename(library.graph(book).by_form["Anna"], TRICKY_NAME)
    exported = {form: library.view(book).export(form) for form in ("json", "graphml", "csv", "html")}
    assert TRICKY_NAME in [entity["name"] for entity in json.loads(exported["json"])["entities"]]
    assert TRICKY_NAME in dict(nx.parse_graphml(exported["graphml"]).nodes("label")).values()
    cells = [cell for row in csv.reader(io.StringIO(exported["csv"])) for cell in row]
    assert f"'{TRICKY_NAME}" in cells and not any(cell.startswith("=") for cell in cells)
    assert exported["html"].count("</script>") == 2 and "<img src=x" not in exported["html"]


def test_a_guess_leaves_as_a_guess(greys):
    view = greys.view("Greys")
    rows = [row for row in csv.DictReader(io.StringIO(view.export("csv"))) if row["type"] == "parent"]
    edges = [
        edge for *_, edge in nx.parse_graphml(view.export("graphml")).edges(data=True) if edge["label"] == "parent"
    ]
    assert {(row["role"], row["inferred"]) for row in rows} == {("mother", "true"), ("father", "true")}
    assert {(edge["role"], edge["inferred"]) for edge in edges} == {("mother", True), ("father", True)}


def test_characters_that_xml_forbids_are_left_out(greys):
    greys.store.put_facts(greys.book("Greys").id, "2-user", [Rename("Ann", "A\ufffen\x1bn", origin="user")])
    assert "Ann" in dict(nx.parse_graphml(greys.view("Greys").export("graphml")).nodes("label")).values()


def test_a_readers_relation_is_no_evidence_and_is_not_checked(greys):
    graph = greys.graph("Greys")
    greys.corrections(greys.view("Greys")).relate(graph.by_form["Mr. Holt"], "uncle", graph.by_form["Cora"], None)
    found = greys.ask("Who is Cora's uncle?")
    assert (found.answer, found.status, found.evidence) == ("Mr. Holt", "unverified", [])
