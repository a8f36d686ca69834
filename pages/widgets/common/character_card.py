"""A character's card, as the Graph and Read pages show it."""

from collections.abc import Callable

from markupsafe import Markup

from core.base.story_graph import Entity, Relation
from core.facade.for_reading import Card, View

from .markup import cite, heading, quiet, quote, tag
from .session import Session
from .translation import label, role, t

TALKS_SHOWN = 6
LINES_SHOWN = 40
LinkTo = Callable[[Entity], Markup]
MENTIONS_MARKED = 8


def head(card: Card) -> Markup:
    entity = card.entity
    about = [label(entity.type), t("mentions: {count}", count=entity.mentions)]
    return tag("p", "title", entity.name) + quiet(" · ".join(about)) + tag("p", "", entity.description)


def body(session: Session, view: View, card: Card, link_to: LinkTo) -> Markup:
    entity = card.entity
    first, latest = (cite(session, view.id, span.start, span.end) for span in (card.first, card.latest))
    parts = [
        quote(session, card.introduction, entity.spans[:MENTIONS_MARKED]),
        tag("p", "quiet", t("First appearance"), ": ", first, " · ", t("Latest"), ": ", latest),
    ]
    if card.ties:
        rows = (
            tag("div", "tie", tag("span", "", role(kin.role)), link_to(other), _basis(session, view, relation))
            for other, kin, relation in card.ties
        )
        parts += [heading(t("Family and ties")), tag("div", "scroll short", *rows)]
    if card.talks:
        partners = (tag("span", "", link_to(other), f" ×{count}") for other, count in card.talks[:TALKS_SHOWN])
        parts += [heading(t("Talks with")), tag("div", "row", *partners)]
    if card.lines:
        guessed = tag("span", "", t("speaker inferred"))
        lines = (quote(session, line, note=guessed if line.inferred else "") for line in card.lines[:LINES_SHOWN])
        more = quiet(t("Every passage has them all.")) if len(card.lines) > LINES_SHOWN else ""
        parts += [heading(t("Their lines"), len(card.lines)), tag("div", "scroll short", *lines, more)]
    return Markup().join(parts)


def _basis(session: Session, view: View, relation: Relation) -> Markup:
    likely = t("likely") + " · " if relation.inferred else ""
    return tag("small", "", likely, cite(session, view.id, relation.start, relation.end))
