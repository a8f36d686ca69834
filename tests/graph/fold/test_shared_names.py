import pytest

from core.base.errors import InputError
from support.family import STORY


def test_a_name_can_mean_someone_else_within_a_range(greys):
    view = greys.view("Greys")
    cast = view.graph.by_form
    second = (STORY.index("Chapter 2"), len(STORY))
    greys.corrections(view).assign(cast["Mr. Holt"], "Mr. Holt", second, "Chapter 2", None)
    after = greys.graph("Greys").by_form
    assert (after["Mr. Holt"].mentions, after["Mr. Holt (Chapter 2)"].mentions) == (6, 2)
    (made,) = greys.corrections(view).history()
    greys.corrections(view).undo(made.key)
    greys.corrections(view).assign(cast["Mr. Holt"], "Mr. Holt", second, "Chapter 2", cast["Mr. Grey"])
    assert greys.graph("Greys").by_form["Mr. Grey"].mentions == cast["Mr. Grey"].mentions + 2
    with pytest.raises(InputError, match="not used in that part"):
        greys.corrections(view).assign(cast["Cora"], "Cora", second, "Chapter 2", None)
