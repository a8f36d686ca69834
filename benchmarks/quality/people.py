"""Casts, families and speakers."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from scipy.cluster.hierarchy import DisjointSet

from core.base.kinship import Kin, Sex
from core.base.story_graph import FAMILY, Graph, Relation
from core.language import role_word
from core.library.api import Library

from .tally import Tally, find_quote, plain

ASKING = {"ja": "{name}の{role}は誰ですか？", "en": "Who is {name}'s {role}?"}
SEXES: tuple[Sex, ...] = ("f", "m")


def _names(forms: Iterable[str]) -> set[str]:
    return {plain(re.sub(r"^(?:[Tt]he|[Aa]) |\.", "", form)) for form in forms}


def tie_key(source: str, kind: str, target: str) -> tuple[str, ...]:
    return (kind, *((source, target) if kind == "parent" else sorted((source, target))))


def people_called(forms: Iterable[str], gold: dict[str, Any]) -> list[str]:
    """The gold characters who have any of these names, the closest first."""
    own = _names(forms)
    shared = {one["name"]: len(own & _names([one["name"], *one["aliases"]])) for one in gold["characters"]}
    return sorted(filter(shared.__getitem__, shared), key=lambda name: -shared[name])


def gold_ties(gold: dict[str, Any]) -> set[tuple[str, ...]]:
    return {tie_key(*tie) for tie in gold["relations"] if tie[1] in FAMILY}


def _same_pairs(relations: Iterable[Relation]) -> list[set[str]]:
    return [{relation.source, relation.target} for relation in relations if relation.type == "same_as"]


def _are_joined(nodes: set[str], pairs: list[set[str]]) -> bool:
    groups = DisjointSet(nodes)
    for pair in (pair for pair in pairs if pair <= nodes):
        groups.merge(*pair)
    return bool(groups.n_subsets == 1)


def score_nodes(graph: Graph, gold: dict[str, Any], tally: Tally) -> None:
    cast = [person["name"] for person in gold["characters"]]
    shown = graph.characters[: 2 * len(cast)]
    matches = {entity.id: names for entity in shown if (names := people_called(entity.forms, gold))}
    disguises = _same_pairs(graph.relations)
    offers = _same_pairs(graph.suggestions)
    for pair in (pair for pair in offers if pair <= matches.keys()):
        tally.add("offered_merges_right", len({matches[node][0] for node in pair}) == 1)
    for names in matches.values():
        tally.add("not_wrongly_merged", len(names) == 1)
    for name in cast:
        nodes = {node for node, names in matches.items() if names[0] == name}
        tally.add("cast_found", nodes)
        if nodes:
            tally.add("one_node_each", _are_joined(nodes, disguises))
            tally.add("one_node_or_offered", _are_joined(nodes, disguises + offers))
    wanted = gold_ties(gold)
    among = [r for r in graph.relations if r.type in FAMILY and r.source in matches and r.target in matches]
    drawn = {tie_key(matches[r.source][0], r.type, matches[r.target][0]) for r in among} if wanted else set()
    for tie in wanted:
        tally.add("family_found", tie in drawn)
    for tie in drawn:
        tally.add("family_right", tie in wanted)


def score_cast(library: Library, book: str, gold: dict[str, Any], tally: Tally) -> None:
    graph = library.graph(book)
    score_nodes(graph, gold, tally)
    gold_name = {entity.name: names[0] for entity in graph.entities if (names := people_called(entity.forms, gold))}
    _ask_for_kin(library, book, gold, gold_name, tally)


def _ask_for_kin(library: Library, book: str, gold: dict[str, Any], gold_name: dict[str, str], tally: Tally) -> None:
    """Everyone with a close relative is asked about for all eight kinds, most of which they lack."""
    code = library.book(book).language
    sex = {person["name"]: person.get("sex") for person in gold["characters"]}
    relatives: dict[str, set[tuple[str, str]]] = defaultdict(set)
    for source, kind, target in (tie for tie in gold["relations"] if tie[1] in FAMILY):
        relatives[target].add((kind, source))
        relatives[source].add((Kin(kind).inverse().place, target))
    for name, own in relatives.items():
        for kin in (Kin(place, of) for place in (*FAMILY, "child") for of in SEXES):
            wanted = {other for place, other in own if (place, sex[other]) == kin[:2]}
            answer = library.ask(ASKING[code].format(name=name, role=role_word(kin.role, code)), book=book)
            figure = {"answered": "kin_checked_is_right", "unverified": "kin_likely_is_right"}.get(answer.status)
            said = {gold_name[one] for one in re.split("、|, ", answer.answer) if figure and one in gold_name} - {name}
            if wanted:
                tally.add("kin_answered", said and said <= wanted)
            if figure and said:
                tally.add(figure, said <= wanted)


def score_speaker(library: Library, book: str, gold: dict[str, Any], tally: Tally) -> None:
    graph = library.graph(book)
    places = find_quote(gold["quote"], library.text(book))
    speeches = (s for s in graph.speeches if any(s.start <= (start + end) // 2 < s.end for start, end in places))
    speaker = graph.by_id.get(next((speech.speaker for speech in speeches), None) or "")
    right = speaker and _names(speaker.forms) & _names(gold["speaker"])
    tally.add("speaker_found", right)
    if speaker:
        tally.add("speaker_right", right)
