"""A graph as a file: JSON, GraphML, CSV or one self-contained page."""

import json
import re
from collections.abc import Callable
from pathlib import Path
from string import Template

import networkx as nx
from markupsafe import escape

from ...base.book import Book, Range
from ...base.errors import InputError
from ...base.spreadsheet import to_csv
from ...base.story_graph import Entity, Graph
from .network_picture import DrawnBook, draw, network_script, script_json
from .node_selection import EXPORTED

HERE = Path(__file__).parent
SENTENCES_SHOWN = 8
CSV_COLUMNS = "source type target weight properties chapter start end sentence role inferred".split()
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
PYTHON_BOOLEAN = re.compile('<data key="inferred">(?:True|False)')


def export_graph(
    graph: Graph, book: Book, text: str, sentence: Callable[[int, int], tuple[Range, str]], form: str
) -> str:
    if form == "json":
        return json.dumps(graph.to_json(), ensure_ascii=False) + "\n"
    if form == "csv":
        return _csv(graph, book, text)
    if form == "graphml":
        return _graphml(graph, text)
    if form == "html":
        return _page(DrawnBook(graph, graph, sentence), book, text)
    raise InputError("The format must be json, graphml, csv or html.")


def _csv(graph: Graph, book: Book, text: str) -> str:
    rows = []
    for relation in graph.relations:
        triple = graph.triple(relation)
        properties = "; ".join(f"{name}: {value}" for name, value in relation.properties.items())
        what = (triple.subject, triple.relation, triple.object, relation.weight, properties)
        where = (book.chapter_label(triple.start), triple.start, triple.end, text[triple.start : triple.end])
        rows.append((*what, *where, relation.role, "true" if relation.inferred else "false"))
    return to_csv(CSV_COLUMNS, rows)


def _graphml(graph: Graph, text: str) -> str:
    net: nx.MultiDiGraph[str] = nx.MultiDiGraph()
    for entity in graph.entities:
        described = {
            "type": entity.type,
            "mentions": entity.mentions,
            "first": entity.first,
            "label": entity.name,
            "aliases": " | ".join(entity.aliases),
            "guessed": " | ".join(sorted(entity.guessed)),
            "description": entity.description,
        }
        net.add_node(entity.id, **_fit_for_xml(described))
    for relation in graph.relations:
        values = {
            "label": relation.type,
            "weight": relation.weight,
            "start": relation.start,
            "end": relation.end,
            "sentence": text[relation.start : relation.end],
            "properties": json.dumps(relation.properties, ensure_ascii=False),
            "role": relation.role,
            "inferred": relation.inferred,
        }
        net.add_edge(relation.source, relation.target, relation.id, **_fit_for_xml(values))
    xml = "\n".join(nx.generate_graphml(net, named_key_ids=True))
    # networkx writes Python's True and False, which GraphML's other readers do not all take.
    xml = PYTHON_BOOLEAN.sub(lambda found: found[0].lower(), xml)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{xml}\n'


def _fit_for_xml(values: dict[str, object]) -> dict[str, object]:
    return {name: NOT_IN_XML.sub("", value) if isinstance(value, str) else value for name, value in values.items()}


def _described(entity: Entity, subject: DrawnBook) -> str:
    _, first_sentence = subject.sentence(*entity.spans[0])
    paragraphs = (" / ".join(entity.marked_forms), entity.description, first_sentence)
    return "\n\n".join(filter(None, paragraphs))


def _page(subject: DrawnBook, book: Book, text: str) -> str:
    graph = subject.graph
    picture = draw([subject], EXPORTED, by_community=False)
    drawn = {part["id"] for part in picture.nodes + picture.edges}
    details = {entity.id: _described(entity, subject) for entity in graph.entities if entity.id in drawn}
    for relation in (relation for relation in graph.relations if relation.id in drawn):
        triple = graph.triple(relation)
        sentences = [text[start:end] for start, end in relation.spans[:SENTENCES_SHOWN]]
        statement = f"{triple.subject} — {triple.role or triple.relation} — {triple.object}"
        details[relation.id] = "\n\n".join([statement + (" (inferred)" if relation.inferred else ""), *sentences])
    return Template((HERE / "page.html").read_text("utf-8")).substitute(
        language=book.language,
        title=escape(book.title),
        scripts=network_script(),
        picture=script_json(vars(picture) | {"details": details}),
    )
