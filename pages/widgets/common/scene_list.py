"""Scenes as a list: a line for each, with its people and its place."""

from collections.abc import Callable, Iterable

from markupsafe import Markup

from core.base.story_graph import Entity
from core.facade.for_reading import Scene, View

from .address import link
from .markup import highlighted, paragraph_in, place, tag, text
from .translation import t

PEOPLE_SHOWN = 6


def scene_list(view: View, scenes: Iterable[Scene], link_to: Callable[[Entity], Markup]) -> Markup:
    return Markup().join(_scene(view, scene, link_to) for scene in scenes)


def _scene(view: View, scene: Scene, link_to: Callable[[Entity], Markup]) -> Markup:
    entities = view.graph.by_id
    line = text(scene.summary) if scene.written else highlighted(view.span(*scene.sentence), ())
    where = place(view.book, scene.sentence[0], view.outline.length)
    opens = link(where, "Read", t("Open in the book"), book=view.id, start=scene.start, end=scene.start)
    facts = [opens, *([text(entities[scene.place].name)] if scene.place else [])]
    facts += [text(t("written by a model"))] if scene.written else []
    people = Markup(", ").join(link_to(entities[person]) for person in scene.people[:PEOPLE_SHOWN])
    footer = tag("footer", "", tag("span", "", Markup(" · ").join(facts)), tag("span", "", people))
    return tag("div", "quote written" if scene.written else "quote", paragraph_in(view.book.language, line), footer)
