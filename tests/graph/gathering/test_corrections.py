import pytest

from core.base.errors import InputError
from core.base.facts import Hide, Rename
from support import ENGLISH, yomitoki
from support.graphs import ties

CORRECTIONS = {
    "add": (lambda c, e, g: c.add("goat"), lambda g: "goat" in g.by_form and g.by_form["goat"].mentions == 2),
    "merge": (lambda c, e, g: c.merge(e["Matilda"], e["Edwin"]), lambda g: g.by_form["Edwin"].name == "Matilda"),
    "split": (lambda c, e, g: c.split(e["Jonas"], ["Jonas"]), lambda g: not g.by_form["Jonas"].aliases),
    "rename": (lambda c, e, g: c.rename(e["Jonas"], "Smith"), lambda g: g.by_form["Jonas"].name == "Smith"),
    "retype": (lambda c, e, g: c.retype(e["Jonas"], "group"), lambda g: g.by_form["Jonas"].type == "group"),
    "hide": (lambda c, e, g: c.hide(e["Jonas"]), lambda g: "Jonas" not in g.by_form),
    "relate": (
        lambda c, e, g: c.relate(e["Agnes"], "friend", e["Jonas"], (0, 9)),
        lambda g: any(r.type == "friend" for r in g.relations),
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
    corrections = modelled.corrections(modelled.view(ENGLISH))
    (made,) = corrections.history()
    corrections.undo(made.key)
    assert modelled.graph(ENGLISH) == view.graph


def test_retrieval_uses_corrections(samples):
    view = samples.view(ENGLISH)
    samples.corrections(view).rename(view.graph.by_form["Tobias"], "Charon")
    assert samples.ask("Who is Charon's wife?", book=ENGLISH).answer == "Agnes"
    with pytest.raises(InputError, match="between 1 and 80"):
        samples.corrections(view).rename(view.graph.entities[0], " ")


def test_a_repeated_correction_is_stored_once(samples):
    view = samples.view(ENGLISH)
    for _ in range(3):
        samples.corrections(view).hide(view.graph.by_form["Jonas"])
    assert [type(correction.fact) for correction in samples.corrections(view).history()] == [Hide]


def test_a_correction_that_no_longer_applies_is_listed_as_such(samples):
    book = samples.book(ENGLISH).id
    samples.store.put_facts(book, "2-user-1", [Rename("Withy", "Willow", origin="user")])
    assert [correction.missing for correction in samples.corrections(samples.view(book)).history()] == [("Withy",)]
    assert "no longer applies" in yomitoki("graph", book).err
