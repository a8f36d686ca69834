"""A model splits what the rules joined, and is told only what they are sure of."""

import pytest

from core.base.facts import Alias, Merge, Sighting, Statement
from core.graph.fold.identity import group_forms
from core.graph.gathering.prompt_hints import hints_for
from core.library.api import Library
from support.graphs import ties

FORMS = ("Ann", "Ann Grey", "Miss Grey", "Cora Grey", "Cora", "Tom")
SEEN = [Sighting(form, "character", mentions=(at * 10,), origin="quick") for at, form in enumerate(FORMS)]
# A chain from Ann to Cora, with one guess in it.
MERGED = [
    *SEEN,
    Alias("Miss Grey", "Cora Grey", inferred=True, origin="quick"),
    Alias("Ann", "Ann Grey", origin="quick"),
    Alias("Miss Grey", "Ann Grey", origin="quick", known_at=150),
    Alias("Cora", "Cora Grey", origin="quick"),
]
APART = [{"Ann", "Ann Grey", "Miss Grey"}, {"Cora", "Cora Grey"}, {"Tom"}]


def listed(window, *people):
    names = [Sighting(name, "character", formal=True, origin="model", known_at=window) for name, *_ in people]
    return names + [Alias(form, name, origin="model", known_at=window) for name, *forms in people for form in forms]


def groups(*facts):
    return sorted(map(set, group_forms([*MERGED, *facts])), key=min)


def test_the_guess_between_two_people_is_cut():
    assert len(groups()) == 2
    assert groups(*listed(100, ["Ann"], ["Cora"])) == APART


def test_a_name_goes_to_whom_the_model_gave_it():
    assert {"Cora", "Cora Grey", "Miss Grey"} in groups(*listed(100, ["Ann"], ["Cora", "Miss Grey"]))


def test_a_shared_name_does_not_join_two_who_were_listed_apart():
    later = [fact for window in (200, 300, 400) for fact in listed(window, ["Cora", "Miss Grey"])]
    assert {"Ann", "Ann Grey"} in groups(*listed(100, ["Ann", "Miss Grey"], ["Cora"]), *later)


def test_a_stated_tie_holds_apart_every_name_of_its_people():
    sister = Statement("Ann", "sibling", "Tom", origin="quick")
    assert {"Tom"} in groups(sister, *listed(100, ["Tom", "Miss Grey"]))


def test_a_stated_tie_does_not_speak_for_a_name_that_the_model_gave_to_another():
    sister = Statement("Ann", "sibling", "Tom", origin="quick")
    assert {"Tom", "Miss Grey"} in groups(sister, *listed(100, ["Ann"], ["Tom", "Miss Grey"], ["Cora"]))


def test_a_tie_within_a_false_merge_does_not_shatter_it():
    firm = Alias("Miss Grey", "Cora Grey", origin="quick")
    sister = Statement("Ann", "sibling", "Cora", origin="quick")
    assert groups(firm, sister, *listed(100, ["Tom"])) == APART


def test_a_reader_outranks_the_split():
    assert len(groups(*listed(100, ["Ann"], ["Cora"]), Merge("Ann", "Cora", origin="user"))) == 2


@pytest.mark.parametrize(
    ("end", "hint"),
    [
        (200, "Ann = Ann Grey = Miss Grey; Cora Grey = Cora; Tom"),
        (100, "Ann = Ann Grey; Cora Grey = Cora; Miss Grey; Tom"),
    ],
)
def test_no_guess_and_no_later_join_is_hinted(end, hint):
    assert hints_for((0, end), MERGED)[0] == hint


def test_each_half_of_a_split_keeps_its_own_facts(model):
    text = (
        'Nora Finch opened the shop. "Good morning," said Nora Finch. Hugh said that he was tired.\n\n'
        'Nora\'s brother, Hugh, came in. "Sit down," said Nora. Hugh nodded.\n\n'
    ) * 3
    with Library() as modelled:
        book = modelled.add("a.txt", data=text.encode())[0].book.id
        assert "Nora" in modelled.graph(book).by_form["Nora Finch"].forms
        brother = {"source": "Hugh", "type": "sibling", "target": "Nora", "quote": "Nora's brother, Hugh"}
        model.in_turn({"entities": [{"name": name} for name in ("Nora Finch", "Nora", "Hugh")], "relations": [brother]})
        modelled.build(book)
        graph = modelled.graph(book)
    assert [graph.by_id[speech.speaker].name for speech in graph.speeches] == ["Nora Finch", "Nora"] * 3
    assert {b for a, kind, b in ties(graph) if (a, kind) == ("Hugh", "sibling")} == {"Nora"}
