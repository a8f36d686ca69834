"""Which of a book's entities a question speaks of."""

import re
from dataclasses import dataclass

import numpy as np
from pydantic import BaseModel
from rapidfuzz import fuzz, process

from ..base.errors import ModelError
from ..base.types import Entity, Graph, Relation
from ..books.shelf import View
from ..graph.entities import occurrences
from ..language import tokenize
from ..language.cast import relation_type
from ..language.english.lexicon import KIN as ENGLISH_KIN
from ..language.english.lexicon import TITLES
from ..language.folding import fold, fold_query
from ..language.japanese.lexicon import FIRST_PERSON, HONORIFIC
from ..language.japanese.lexicon import KIN as JAPANESE_KIN
from ..models import prompts
from ..models.embedders import unit_vectors
from .protocol import Query

HERO = re.compile(r"主人公|\b(?:protagonists?|hero(?:ine|es)?|main characters?)\b")
NARRATOR = re.compile(r"語り手|\bnarrator\b")
KIN = {fold(word): kind for word, kind in (JAPANESE_KIN | ENGLISH_KIN).items()}
KIN_WORD = "|".join(sorted(KIN, key=len, reverse=True))
KIN_AFTER = re.compile(rf"(?:さん|君|ちゃん|様)?(?:のお?|'s )({KIN_WORD})(?![a-z])")
KIN_BEFORE = re.compile(rf"({KIN_WORD}) of (?:the )?$")
SHORTEST_TYPO = 4
DESCRIBED = 40
NEAR_ENOUGH = 0.35


class Named(BaseModel):
    names: list[str] = []


@dataclass(frozen=True)
class Link:
    entity: Entity
    words: str  # of the question
    sure: bool = True


def link_entities(question: str, view: View) -> list[Link]:
    graph, text = view.graph, fold_query(question)
    forms = view.derived("forms", 1, lambda: _folded_forms(graph))
    found: list[tuple[int, Link]] = []
    rest = text
    for form, entity in forms.items():
        if form in rest:
            for start, end in list(occurrences(form, rest)):
                if form != "i" or (" i " in f" {question} ".replace("I", "i") and "I" in question):
                    found.append((start, Link(entity, form)))
                    found += [(end, link) for link in _relatives(graph, entity, text[:start], text[end:])]
                    rest = rest[:start] + "\0" * (end - start) + rest[end:]
    links = [link for _, link in sorted(found, key=lambda item: item[0])]
    links += _by_role(text, graph) + _by_likeness(question, rest, forms, view)
    return list({link.entity.id: link for link in reversed(links)}.values())[::-1]


def _folded_forms(graph: Graph) -> dict[str, Entity]:
    """Longest first. A polite form also answers to its bare name."""
    forms: dict[str, Entity] = {}
    for entity in graph.entities:
        for form in entity.forms:
            forms.setdefault(fold_query(form), entity)
    for form, entity in list(forms.items()):
        if len(bare := HONORIFIC.sub("", form)) > 1 and not bare.startswith("お"):
            forms.setdefault(bare, entity)
    return dict(sorted(forms.items(), key=lambda item: -len(item[0])))


def kin_of(graph: Graph, entity: Entity, kin: str) -> list[tuple[Entity, Relation]]:
    """Those who are this to the entity: its spouse, its child, its master."""
    kind = relation_type(kin)
    found = []
    for relation in graph.relations_of(entity.id):
        other = relation.target if relation.source == entity.id else relation.source
        downward = relation.source == entity.id
        if relation.type == kind and (kind not in ("parent", "master") or downward == (kin != kind)):
            found.append((graph.by_id[other], relation))
    return found


def _relatives(graph: Graph, entity: Entity, before: str, after: str) -> list[Link]:
    word = KIN_AFTER.match(after) or KIN_BEFORE.search(before)
    return [Link(other, word[1], sure=False) for other, _ in kin_of(graph, entity, KIN[word[1]])] if word else []


def _by_role(text: str, graph: Graph) -> list[Link]:
    links = []
    narrator = next((e for e in graph.characters if {*e.forms} & (FIRST_PERSON | {"I"})), None)
    if narrator and (word := NARRATOR.search(text)):
        links.append(Link(narrator, word[0]))
    for hero in graph.characters[:1]:
        if word := HERO.search(text):
            links += [Link(hero, word[0]), *_relatives(graph, hero, text[: word.start()], text[word.end() :])]
        # A bare 兄 is most likely the hero's.
        elif word := re.match(rf"(?:the |お)?({KIN_WORD})(?![a-z])", text):
            links += [Link(other, word[1], sure=False) for other, _ in kin_of(graph, hero, KIN[word[1]])]
    return links


def _by_likeness(question: str, rest: str, forms: dict[str, Entity], view: View) -> list[Link]:
    """A part of a name, or a name slightly misspelt. A word that the book itself uses is no misspelling."""
    links = []
    if view.language == "ja":
        words = [w.surface for w in tokenize(question, "ja").words if w.tag in ("surname", "given", "person")]
        words += re.findall("[ァ-ヺー]{4,}|[㐀-鿿々]{3,}", question)
    else:
        words = [word for word in re.findall(r"\b[^\W\d]{3,}", question) if word not in TITLES]
    for word in dict.fromkeys(words):
        folded = fold_query(word)
        if len(folded) < 2 or (folded not in rest and (view.language != "ja" or folded in view.folded)):
            continue
        if view.language == "ja" or word[0].isupper():
            holders = [entity for form, entity in forms.items() if folded in form and any(occurrences(folded, form))]
            if holders and "の" not in holders[0].name:
                links.append(Link(max(holders, key=lambda entity: entity.importance), word, sure=False))
                continue
        cutoff = 74 if view.language == "ja" else 80
        if len(folded) >= SHORTEST_TYPO and (
            close := process.extractOne(folded, list(forms), scorer=fuzz.ratio, score_cutoff=cutoff)
        ):
            if folded not in view.folded:
                links.append(Link(forms[close[0]], word))
    return links


def link_by_meaning(query: Query, view: View) -> list[Link]:
    """The entity whose description, or first sentence, is nearest to the question."""
    embedder, entities = query.embedder, view.graph.entities[:DESCRIBED]
    if embedder is None or not entities:
        return []
    texts = [f"{e.name}: {e.description or view.quote_around(*e.spans[0])[1]}" for e in entities]
    try:
        vectors = view.derived(("descriptions", embedder.name), 1, lambda: unit_vectors(embedder, texts))
        nearness = vectors @ query.vector(embedder)
    except ModelError:
        return []  # the other ways of linking still stand
    return [Link(entities[at], "≈", sure=False) for at in np.argsort(-nearness)[:2] if nearness[at] > NEAR_ENOUGH]


def link_by_model(query: Query, view: View) -> list[Link]:
    if query.chat is None or not view.graph.entities:
        return []
    cast = "\n".join(describe(entity) for entity in view.graph.entities[:DESCRIBED])
    reply = query.chat.ask(prompts.name_entities(query.text, cast[: query.chat.room(cast, 600)]), Named)
    return [Link(view.graph.by_form[name], "LLM") for name in reply.names if name in view.graph.by_form]


def describe(entity: Entity) -> str:
    """One line for a model to read."""
    aliases = f" (= {', '.join(entity.aliases[:4])})" if entity.aliases else ""
    return f"{entity.name}{aliases}" + (f": {entity.description[:160]}" if entity.description else "")
