"""A correction applies to the whole person, or says why not."""

import pytest

from core.base.errors import InputError
from core.base.facts import Rename
from support.family import STORY
from support.guessed import BEFORE_SHE_IS_NAMED, OSUMI, WIFE, add_story


@pytest.fixture
def view(library):
    return library.view(add_story(library))


def test_a_new_name_covers_a_guessed_one_which_stays_a_guess(library, view):
    osumi = view.graph.by_form[OSUMI]
    library.corrections(view).rename(osumi, "おかみ")
    renamed = library.graph(view.id).by_form["おかみ"]
    assert (renamed.id, renamed.spans, renamed.guessed) == (osumi.id, osumi.spans, {WIFE})


def test_a_new_name_that_was_stored_for_the_earliest_form_covers_them_all(library, view):
    library.store.put_facts(view.id, "2-user-1", [Rename(WIFE, "おかみ", origin="user")])
    assert library.graph(view.id).by_form["おかみ"].spans == view.graph.by_form[OSUMI].spans


@pytest.mark.parametrize("until", [None, BEFORE_SHE_IS_NAMED])
def test_hiding_and_a_new_kind_hold_wherever_the_guard_stands(library, view, until):
    osumi = view.graph.by_form[OSUMI]
    library.corrections(view).retype(osumi, "group")
    graph = library.view(view.id, until).graph
    assert [e.type for e in graph.entities if {WIFE, OSUMI} & {*e.forms}] == ["group"]
    library.corrections(view).hide(osumi)
    assert not {WIFE, OSUMI} & library.view(view.id, until).graph.by_form.keys()


def test_a_new_brother_does_not_swallow_the_known_one(library, view):
    cast = view.graph.by_form
    library.corrections(view).relate(cast["平助さん"], "brother", cast["源吉"], None)
    graph = library.graph(view.id)
    assert graph.by_id.keys() == view.graph.by_id.keys()
    assert [r.role for r in graph.between(cast["平助さん"].id, cast["源吉"].id) if r.origin == "user"] == ["brother"]


def test_a_correction_from_a_stale_page_says_why_it_cannot_apply(library, view):
    cast = view.graph.by_form
    stale = library.corrections(view)
    stale.merge(cast["平助さん"], cast["源吉"])
    with pytest.raises(InputError, match="now one person"):
        stale.relate(cast["平助さん"], "brother", cast["源吉"], None)
    stale.hide(cast[OSUMI])
    with pytest.raises(InputError, match="is hidden"):
        stale.rename(cast[OSUMI], "おかみ")
    assert len(stale.history()) == 2


def test_a_given_name_stays_when_the_form_that_bore_it_is_split_off(greys):
    ann = greys.graph("Greys").by_form["Ann"]
    greys.corrections(greys.view("Greys")).rename(ann, "Nan")
    greys.corrections(greys.view("Greys")).disown(greys.graph("Greys").by_form["Nan"], ann.main_form)
    cast = greys.graph("Greys").by_form
    assert cast["Ann"].name == "Nan" and cast[ann.main_form].name == ann.main_form


def test_a_name_that_was_assigned_to_someone_can_be_split_off_again(greys):
    view = greys.view("Greys")
    cast = view.graph.by_form
    later = (STORY.index("Chapter 2"), view.until)
    greys.corrections(view).assign(cast["Mr. Holt"], "Mr. Holt", later, "2", cast["Mr. Grey"])
    greys.corrections(greys.view("Greys")).disown(greys.graph("Greys").by_form["Mr. Grey"], "Mr. Holt (2)")
    assert greys.graph("Greys").by_form["Mr. Grey"].aliases == ()
