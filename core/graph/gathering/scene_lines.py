"""A model's line for each scene of a window: what it is asked, and how its reply becomes facts."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ValidationError

from ...base.book import Range
from ...base.facts import Fact, SceneLine
from ...base.offset_map import OffsetMap
from ...language.definition import Language
from ...language.spelling_folds import fold_query
from ...models.saved_replies import SavedReply

OPENING = 12  # Japanese characters, by which a scene is shown to the model
LINE_TOKENS = 35
LONGEST_LINE = 240


class FoundScene(BaseModel):
    number: int
    line: str


def _sound_scenes(value: object) -> tuple[FoundScene, ...]:
    """Lines in a wrong form are not worth paying for the window again."""
    sound = []
    for item in value if isinstance(value, list | tuple) else ():
        with suppress(ValidationError):
            sound.append(FoundScene.model_validate(item))
    return tuple(sound)


FoundScenes = Annotated[tuple[FoundScene, ...], BeforeValidator(_sound_scenes)]


class SceneLines(BaseModel):
    """As the model writes them."""

    scenes: FoundScenes


class Told(BaseModel):
    """The line for the scene at this place, counted from the window's start."""

    start: int
    end: int
    line: str


class SavedSceneLines(SavedReply):
    saved_as = "SceneLines"

    told: list[Told]


class WindowScenes:
    """The scenes that lie mostly in a window, cut to it."""

    def __init__(self, text: str, window: Range, scenes: Sequence[Range], language: Language) -> None:
        first, last = window
        inside = [(start, end) for start, end in scenes if first <= (start + end) // 2 < last]
        self._places = [(max(start, first) - first, min(end, last) - first) for start, end in inside]
        length = int(OPENING * language.script.scale)
        starts = (first + start for start, _ in self._places)
        self.openings = [" ".join(text[start : min(start + length, last)].split()) for start in starts]
        self.reply_tokens = LINE_TOKENS * len(self._places)

    def to_save(self, found: Sequence[FoundScene]) -> list[Told]:
        """By place and not by number, since newer rules may cut other scenes."""
        lines = {scene.number: " ".join(scene.line.split())[:LONGEST_LINE] for scene in found}
        places = enumerate(self._places, 1)
        return [Told(start=start, end=end, line=lines[at]) for at, (start, end) in places if lines.get(at)]


def moved_lines(told: Sequence[Told], offsets: OffsetMap) -> list[Told]:
    places = ((offsets.span(one.start, one.end), one.line) for one in told)
    return [Told(start=start, end=end, line=line) for (start, end), line in places if start < end]


def line_facts(told: Sequence[Told], text: str, window: Range, language: Language) -> list[Fact]:
    """A line that names someone whom the book has not named by then comes from the model's memory, and is dropped."""
    start, end = window
    names_in = language.wordings.told_names if language.wordings else language.names
    read = fold_query(text[:end]) if told else ""
    return [
        SceneLine(one.line, origin="model", start=start + one.start, end=start + one.end, known_at=end)
        for one in told
        if all(fold_query(name) in read for name in names_in(one.line))
    ]
