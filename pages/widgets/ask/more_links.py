"""The link from an answer to the view that shows more of it."""

from typing import assert_never

from markupsafe import Markup

from core.base.answer import More
from core.facade.for_reading import View

from ..common.address import link
from ..common.translation import t


def more_link(view: View, more: More) -> Markup:
    known = view.graph.by_form
    people = dict(zip(("focus", "with"), (known[name].id for name in more.words if name in known), strict=False))
    match more.view:
        case "cast":
            return link(t("The whole cast"), "Graph", book=view.id, view="cast")
        case "timeline":
            return link(t("Timeline"), "Graph", book=view.id, view="timeline", **people)
        case "two":
            return link(t("Their scenes together"), "Graph", book=view.id, view="two", **people)
        case "search":
            return link(t("Every place in the book"), "Read", book=view.id, q=more.words[0])
        case _:
            assert_never(more.view)
