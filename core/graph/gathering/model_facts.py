"""What a model says of one window, checked against the window and turned into facts."""

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal

from pydantic import BaseModel, ValidationError, field_validator

from ...base.book import Range
from ...base.facts import Alias, Fact, Sighting, Utterance
from ...base.kinship import Kin, kin_with_role
from ...base.offset_map import OffsetMap
from ...base.story_graph import ENTITY_TYPES, MEETINGS
from ...language import LANGUAGES
from ...language.keyword_index import Index
from ...language.quote_locating import locate
from ...language.spelling_folds import fold, fold_query
from ...models.saved_replies import SavedReply
from ..name_occurrences import occurrences
from .scene_lines import FoundScenes, Told, moved_lines
from .tie_facts import tie_fact

# Models reach for these, and for any kin word, whatever they are told.
SYNONYMS = {"married": Kin("spouse"), "夫婦": Kin("spouse"), "兄弟": Kin("sibling"), "works_for": Kin("servant")}
PRONOUN = re.compile("彼女?|彼等|彼ら|あなた|おまえ|お前|君|きみ|s?he|him|her|they|you|it", re.I)
# In characters.
LONGEST_NAME = 60
LONGEST_DESCRIPTION = 200
LONGEST_TYPE = 40  # of a relation, or of a property's name
LONGEST_VALUE = 100
MOST_PROPERTIES = 5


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


class FoundSpeaker(BaseModel):
    name: str
    speeches: list[int]


class Extraction(BaseModel):
    """As the model writes it."""

    entities: list[FoundEntity]
    relations: list[FoundRelation] = []
    speakers: tuple[FoundSpeaker, ...] = ()  # not a list, whose absence the parser may take for a misreading
    scenes: FoundScenes = ()

    @field_validator("speakers", mode="before")
    @classmethod
    def _sound_ones(cls, value: object) -> tuple[FoundSpeaker, ...]:
        """Speakers in a wrong form are not worth paying for the window again."""
        if isinstance(value, dict):
            value = [{"name": name, "speeches": speeches} for name, speeches in value.items()]
        sound = []
        for item in value if isinstance(value, list | tuple) else ():
            with suppress(ValidationError):
                sound.append(FoundSpeaker.model_validate(item))
        return tuple(sound)


class Spoken(BaseModel):
    """Who says the speech at this place, counted from the window's start."""

    start: int
    end: int
    name: str


class SavedExtraction(SavedReply):
    saved_as = "Extraction"

    entities: list[FoundEntity]
    relations: list[FoundRelation] = []
    spoken: list[Spoken] = []  # earlier releases saved none of these two
    told: list[Told] = []

    def moved(self, offsets: OffsetMap) -> "SavedExtraction":
        """For a revision of the text that it was about."""
        places = ((offsets.span(said.start, said.end), said.name) for said in self.spoken)
        spoken = [Spoken(start=start, end=end, name=name) for (start, end), name in places if start < end]
        return self.model_copy(update={"spoken": spoken, "told": moved_lines(self.told, offsets)})


@dataclass
class CheckedExtraction:
    facts: list[Fact] = field(default_factory=list)
    lines: list[Fact] = field(default_factory=list)
    dropped_names: int = 0
    dropped_quotes: int = 0


def check_extraction(
    extraction: SavedExtraction, text: str, index: Index, window: Range, into: CheckedExtraction
) -> None:
    """Only what the window holds is kept. All of it counts as known at the window's end."""
    checker = _WindowChecker(text, index, window, into)
    for entity in extraction.entities:
        checker.add_entity(entity)
    for relation in extraction.relations:
        checker.add_relation(relation)
    checker.add_speakers(extraction.spoken)


class _WindowChecker:
    def __init__(self, text: str, index: Index, window: Range, into: CheckedExtraction) -> None:
        self._start, self._end = window
        self._text = text
        self._piece = text[self._start : self._end]
        self._folded = fold(self._piece)
        self._index = index
        self._into = into
        self._forms: dict[str, str] = {}  # the book's spelling of each name that the model gave

    def add_entity(self, entity: FoundEntity) -> None:
        names = list(dict.fromkeys([entity.name, *entity.aliases]))
        main = ""
        for name in names:
            if (seen := self._sight(name, entity, formal=not main)) is None:
                continue
            if main and seen.form != main:
                alias = Alias(seen.form, main, origin="model", start=seen.start, end=seen.end, known_at=self._end)
                self._into.facts.append(alias)
            main = main or seen.form
        if main:
            self._forms = dict.fromkeys(names, main) | self._forms | {entity.name: main}

    def add_relation(self, relation: FoundRelation) -> None:
        source = self._form_of(relation.source)
        target = self._form_of(relation.target)
        places = locate(relation.quote, self._folded)
        self._into.dropped_quotes += not places
        kind = "_".join(relation.type.lower().split())[:LONGEST_TYPE]
        if places and source and target and kind and kind not in MEETINGS:
            given = [one for one in relation.properties[:MOST_PROPERTIES] if one.name and one.value]
            properties = {one.name[:LONGEST_TYPE]: one.value[:LONGEST_VALUE] for one in given}
            fact = tie_fact("model", source, _kin(kind) or kind, target, self._sentences_around(places), self._end)
            self._into.facts.append(replace(fact, properties=properties))

    def add_speakers(self, spoken: list[Spoken]) -> None:
        forms = {name: self._speaker_form(name) for name in {said.name for said in spoken}}
        self._into.dropped_names += sum(not form for form in forms.values())
        for said in spoken:
            if form := forms[said.name]:
                start = self._start + said.start
                end = self._start + said.end
                fact = Utterance(form, "", inferred=True, origin="model", start=start, end=end, known_at=self._end)
                self._into.facts.append(fact)

    def _speaker_form(self, name: str) -> str:
        """Empty unless the book has used the name by now. A speaker makes no entity: the fold looks for one."""
        if name in self._forms:
            return self._forms[name]
        name = name.strip()
        if PRONOUN.fullmatch(name) or not 0 < len(name) <= LONGEST_NAME:
            return ""
        place = next(occurrences(name, self._text), None)
        return self._text[slice(*place)] if place and place[1] <= self._end else ""

    def _form_of(self, name: str) -> str:
        if name in self._forms:
            return self._forms[name]
        seen = self._sight(name, FoundEntity(name=name), formal=False)
        return seen.form if seen else ""

    def _sentences_around(self, places: list[Range]) -> Range:
        first = self._start + min(places)[0]
        last = self._start + max(places)[1]
        start = int(self._index.starts[self._index.sentence_at(first)])
        end = int(self._index.ends[self._index.sentence_at(last - 1)])
        return min(start, first), min(max(end, last), self._end)

    def _sight(self, name: str, entity: FoundEntity, formal: bool) -> Sighting | None:
        wanted = re.sub("^(?:the|an?) ", "", fold_query(name).strip())
        if PRONOUN.fullmatch(name.strip()) or not 0 < len(wanted) <= LONGEST_NAME:
            return None
        exact = next(occurrences(name.strip()[-len(wanted) :], self._piece), None)
        place = exact or next(occurrences(wanted, self._folded), None)
        if place is None:
            self._into.dropped_names += 1
            return None
        sighting = Sighting(
            self._piece[slice(*place)],
            entity.type,
            entity.description.strip()[:LONGEST_DESCRIPTION] if formal else "",
            formal=formal,
            origin="model",
            start=self._start + place[0],
            end=self._start + place[1],
            known_at=self._end,
        )
        self._into.facts.append(sighting)
        return sighting


def _kin(kind: str) -> Kin | None:
    word = re.sub("_(?:of|to)$", "", kind)
    in_a_language = (language.kin[word] for language in LANGUAGES.values() if word in language.kin)
    return (
        SYNONYMS.get(word) or kin_with_role(word.replace("_in_", "-in-").replace("_", " ")) or next(in_a_language, None)
    )
