"""What a model says of one window, checked against the window and turned into facts."""

import re
from dataclasses import dataclass, field, replace
from typing import Literal

from pydantic import BaseModel, field_validator

from ...base.book import Range
from ...base.facts import Fact
from ...base.kinship import Kin, kin_with_role
from ...base.story_graph import ENTITY_TYPES, MEETINGS
from ...language import LANGUAGES
from ...language.keyword_index import Index
from ...language.quote_locating import locate
from ...language.spelling_folds import fold, fold_query
from ...models.saved_replies import SavedReply
from ..fold.entities import occurrences
from .tie_facts import tie_fact

# Models reach for these, and for any kin word, whatever they are told.
SYNONYMS = {"married": Kin("spouse"), "夫婦": Kin("spouse"), "兄弟": Kin("sibling"), "works_for": Kin("servant")}
PRONOUN = re.compile("彼女?|彼等|彼ら|あなた|おまえ|お前|君|きみ|s?he|him|her|they|you|it", re.I)
LONGEST_NAME = 60


class FoundEntity(BaseModel):
    name: str
    type: Literal["character", "place", "group", "object", "event"] = "character"
    aliases: list[str] = []
    description: str = ""

    @field_validator("type", mode="before")
    @classmethod
    def _nearest_type(cls, value: object) -> str:
        word = str(value).lower()
        near = {"person": "character", "animal": "character", "location": "place", "organization": "group"}
        return word if word in ENTITY_TYPES else near.get(word, "object")


class Property(BaseModel):
    name: str
    value: str


class FoundRelation(BaseModel):
    source: str
    type: str
    target: str
    quote: str = ""
    properties: list[Property] = []

    @field_validator("properties", mode="before")
    @classmethod
    def _from_mapping(cls, value: object) -> object:
        return [{"name": k, "value": str(v)} for k, v in value.items()] if isinstance(value, dict) else value or []


class Extraction(SavedReply):
    saved_as = "Extraction"

    entities: list[FoundEntity]
    relations: list[FoundRelation] = []


@dataclass
class CheckedExtraction:
    facts: list[Fact] = field(default_factory=list)
    dropped_names: int = 0
    dropped_quotes: int = 0


def check_extraction(extraction: Extraction, text: str, index: Index, window: Range, into: CheckedExtraction) -> None:
    """Only what the window holds is kept. All of it counts as known at the window's end."""
    offset, known_at = window
    piece = text[offset:known_at]
    folded = fold(piece)
    spellings: dict[str, str] = {}

    def sight(name: str, entity: FoundEntity, formal: bool) -> str:
        wanted = re.sub("^(?:the|an?) ", "", fold_query(name).strip())
        if PRONOUN.fullmatch(name.strip()) or not 0 < len(wanted) <= LONGEST_NAME:
            return ""
        exact = next(occurrences(name.strip()[-len(wanted) :], piece), None)
        place = exact or next(occurrences(wanted, folded), None)
        if place is None:
            into.dropped_names += 1
            return ""
        form = piece[slice(*place)]
        start = offset + place[0]
        end = offset + place[1]
        description = entity.description.strip()[:200] if formal else ""
        into.facts.append(
            Fact("entity", "model", form, entity.type, "", start, end, known_at, description, formal=formal)
        )
        return form

    for entity in extraction.entities:
        names = list(dict.fromkeys([entity.name, *entity.aliases]))
        main = ""
        for name in names:
            if form := sight(name, entity, formal=not main):
                if main and form != main:
                    into.facts.append(
                        Fact("alias", "model", form, "", main, into.facts[-1].start, into.facts[-1].end, known_at)
                    )
                main = main or form
        if main:
            spellings = dict.fromkeys(names, main) | spellings | {entity.name: main}
    for relation in extraction.relations:
        ends = [
            spellings.get(name) or sight(name, FoundEntity(name=name), False)
            for name in (relation.source, relation.target)
        ]
        places = locate(relation.quote, folded)
        into.dropped_quotes += not places
        kind = "_".join(relation.type.lower().split())[:40]
        if places and all(ends) and kind and kind not in MEETINGS:
            first = offset + min(places)[0]
            last = offset + max(places)[1]
            start = min(int(index.starts[index.sentence_at(first)]), first)
            end = min(max(int(index.ends[index.sentence_at(last - 1)]), last), known_at)
            properties = {p.name[:40]: p.value[:100] for p in relation.properties[:5] if p.name and p.value}
            fact = tie_fact("model", ends[0], _kin(kind) or kind, ends[1], (start, end), known_at)
            into.facts.append(replace(fact, properties=properties))


def _kin(kind: str) -> Kin | None:
    word = re.sub("_(?:of|to)$", "", kind)
    in_a_language = (language.kin[word] for language in LANGUAGES.values() if word in language.kin)
    return (
        SYNONYMS.get(word) or kin_with_role(word.replace("_in_", "-in-").replace("_", " ")) or next(in_a_language, None)
    )
