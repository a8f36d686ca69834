import csv
import io
import json

import networkx as nx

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
