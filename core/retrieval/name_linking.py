"""Which of a book's entities a question speaks of."""

import unicodedata

import numpy as np
from pydantic import BaseModel
from rapidfuzz import fuzz, process

from ..base.errors import ModelError
from ..base.kinship import Kin
from ..base.story_graph import Entity, Graph
from ..books.view import View
from ..graph.name_occurrences import occurrences
from ..language import asked_in
from ..language.spelling_folds import fold_query
from ..language.wordings import Wordings
from ..models import prompts
from .query import Query
from .stages import Link, Links

SHORTEST_TYPO = 4
# Similarity out of 100 that lets one wrong character pass: in four of them, or in five letters.
TYPO_CUTOFF = 74
SPACED_TYPO_CUTOFF = 80
DESCRIBED = 40
NEAR_ENOUGH = 0.35  # cosine; set by eye
LEADS = 3  # who are linked when nobody else is
PROMPT_TOKENS = 600
ALIASES_DESCRIBED = 4
LONGEST_DESCRIPTION = 160


class Named(BaseModel):
    names: list[str] = []


def link_names(query: Query, view: View) -> Links:
    return tuple(link_entities(query.text, view))


def link_anyhow(query: Query, view: View) -> Links:
    """For a retriever that cannot start without someone: by name, by the model, by meaning, or the main cast."""
    links = link_entities(query.text, view) + link_by_model(query, view) or link_by_meaning(query, view)
    return tuple(links or [Link(entity, "★", sure=False) for entity in view.graph.characters[:LEADS]])


def entity_named(name: str, view: View) -> Entity | None:
    """Whom these words name and nothing more. Unlike a link, this is no guess."""
    forms = forms_of(view)
    name = fold_query(name).strip('「」『』"“” ')
    wordings = asked_in(name)[1]
    for form in (name, view.language.bare_name(name), wordings.genre.sub("", name, count=1), name.replace(".", "")):
        if form in forms:
            return forms[form]
    return narrator_of(view) if wordings.narrator.fullmatch(wordings.genre.sub("", name, count=1)) else None


def link_entities(question: str, view: View) -> list[Link]:
    graph = view.graph
    text = fold_query(question)
    forms = forms_of(view)
    wordings = asked_in(question)[1]
    found: list[tuple[int, Link]] = []
    rest = text
    for form, entity in forms.items():
        # A name of one letter must be typed as a capital.
        if form in rest and not (
            len(form) == 1 and form.isascii() and form.upper() not in unicodedata.normalize("NFKC", question)
        ):
            for start, end in list(occurrences(form, rest)):
                found.append((start, Link(entity, form)))
                found += [(end, link) for link in _relatives(graph, entity, text[:start], text[end:], wordings)]
                rest = rest[:start] + "\0" * (end - start) + rest[end:]
    links = [link for _, link in sorted(found, key=lambda item: item[0])]
    links += _by_role(text, view, wordings) + _by_likeness(question, rest, forms, view)
    return list({link.entity.id: link for link in reversed(links)}.values())[::-1]


def forms_of(view: View) -> dict[str, Entity]:
    """Folded, and longest first. A polite form also answers to its bare name, and "Mr." to "Mr"."""

    def load() -> dict[str, Entity]:
        forms: dict[str, Entity] = {}
        for entity in view.graph.entities:
            for form in entity.forms:
                forms.setdefault(fold_query(form), entity)
        for form, entity in list(forms.items()):
            forms.setdefault(view.language.bare_name(form), entity)
            forms.setdefault(form.replace(".", "") or form, entity)
        return dict(sorted(forms.items(), key=lambda item: -len(item[0])))

    return view.derived("forms", load)


def narrator_of(view: View) -> Entity | None:
    return next((entity for entity in view.graph.characters if view.language.first_person & {*entity.forms}), None)


def _kin_links(graph: Graph, entity: Entity, word: str, wanted: Kin) -> list[Link]:
    return [
        Link(other, word, sure=False)
        for other, kin, _ in graph.relatives(entity.id)
        if kin.place == wanted.place and kin.sex in (wanted.sex or kin.sex, "")
    ]


def _relatives(graph: Graph, entity: Entity, before: str, after: str, wordings: Wordings) -> list[Link]:
    word = wordings.kin_after.match(after) or wordings.kin_before.search(before)
    return _kin_links(graph, entity, word[1], wordings.kin[word[1]]) if word else []


def _by_role(text: str, view: View, wordings: Wordings) -> list[Link]:
    links = []
    graph = view.graph
    if (word := wordings.narrator.search(text)) and (narrator := narrator_of(view)):
        links.append(Link(narrator, word[0]))
    for hero in graph.characters[:1]:
        if word := wordings.hero.search(text):
            links += [Link(hero, word[0]), *_relatives(graph, hero, text[: word.start()], text[word.end() :], wordings)]
        elif word := wordings.bare_kin.match(text):  # a brother who is nobody's is most likely the hero's
            links += _kin_links(graph, hero, word[1], wordings.kin[word[1]])
    return links


def _by_likeness(question: str, rest: str, forms: dict[str, Entity], view: View) -> list[Link]:
    """A part of a name, or a name slightly misspelt. A word that the book itself uses is no misspelling."""
    links = []
    spaced = view.language.script.spaced
    wordings = asked_in(question)[1]
    for word in dict.fromkeys(view.language.name_words(question)):
        folded = fold_query(word)
        if len(folded) < 2 or (folded not in rest and (spaced or folded in view.folded)):
            continue
        if not word[0].islower():
            holders = [entity for form, entity in forms.items() if folded in form and any(occurrences(folded, form))]
            if holders and not wordings.kin_after.search(fold_query(holders[0].name)):
                links.append(Link(max(holders, key=lambda entity: entity.importance), word, sure=False))
                continue
        if len(folded) >= SHORTEST_TYPO:
            cutoff = SPACED_TYPO_CUTOFF if spaced else TYPO_CUTOFF
            close = process.extractOne(folded, list(forms), scorer=fuzz.ratio, score_cutoff=cutoff)
            if close and folded not in view.folded:
                links.append(Link(forms[close[0]], word))
    return links


def link_by_meaning(query: Query, view: View) -> list[Link]:
    """The entity whose description, or first sentence, is nearest to the question."""
    embedder = query.embedder
    entities = view.graph.entities[:DESCRIBED]
    if embedder is None or not entities:
        return []
    texts = [f"{e.name}: {e.description or view.quote_around(*e.spans[0])[1]}" for e in entities]
    try:
        vectors = view.derived(("descriptions", embedder.name), lambda: embedder.passages(texts))
        nearness = vectors @ query.vector(embedder)
    except ModelError:
        return []  # the other ways of linking still stand
    return [Link(entities[at], "≈", sure=False) for at in np.argsort(-nearness)[:2] if nearness[at] > NEAR_ENOUGH]


def link_by_model(query: Query, view: View) -> list[Link]:
    if query.chat is None or not view.graph.entities:
        return []
    cast = "\n".join(describe(entity) for entity in view.graph.entities[:DESCRIBED])
    reply = query.chat.ask(prompts.name_entities(query.text, cast[: query.chat.room(cast, PROMPT_TOKENS)]), Named)
    return [Link(view.graph.by_form[name], "LLM") for name in reply.names if name in view.graph.by_form]


def describe(entity: Entity) -> str:
    """One line for a model to read."""
    aliases = f" (= {', '.join(entity.marked_forms[1:][:ALIASES_DESCRIBED])})" if entity.aliases else ""
    return f"{entity.name}{aliases}" + (f": {entity.description[:LONGEST_DESCRIPTION]}" if entity.description else "")
