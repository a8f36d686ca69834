"""A book's scenes as far as it has been read: who is in each, where it is, and a sentence that tells it."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

from ..base.book import Range, Span
from ..base.story_graph import Entity, Speech
from ..language.scene_breaks import scene_ranges
from .key_sentences import key_sentences
from .view import View

# Signs that someone is there, and not only talked of. A name in another's speech is none.
SPEAKS = 2.0
SPEAKS_BY_A_GUESS = 1.0
NARRATED = 1.0
NARRATED_AS_OWNER = 0.4  # “Ann's letter”
SPOKEN_TO = 0.7
REFERRED_TO = 0.3
PRESENT = 2.0
SHORT_SCENE = 600  # Japanese characters, in which one sign is enough
OPENING = 200  # Japanese characters. A place that is named once, and later, is mostly just talked of.
FEWEST_MENTIONS = 2


@dataclass(frozen=True)
class Scene:
    book: str
    start: int
    end: int
    chapter: str
    people: tuple[str, ...]  # entities' ids, the most prominent first
    place: str | None
    summary: str
    written: bool  # by a model. Otherwise the summary is a sentence of the scene.
    sentence: Range  # its most telling one

    def to_json(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "sentence"} | {"people": list(self.people)}


def scenes_in(view: View) -> list[Scene]:
    return view.derived("scenes", lambda: list(_scenes(view)))


def scenes_with(view: View, *people: Entity) -> list[Scene]:
    return [scene for scene in scenes_in(view) if all(person.id in scene.people for person in people)]


def signs_of(view: View, entity: Entity) -> list[tuple[Range, float]]:
    """Each place where they speak or the narration names them, with how surely it shows that they are there."""

    def find() -> list[tuple[Range, float]]:
        owning = view.language.descriptions.owning
        named = [span for span in entity.spans if is_narrated(view, span[0])]
        signs = [(span, NARRATED_AS_OWNER if owning.match(view.text, span[1]) else NARRATED) for span in named]
        signs += [((at, at + 1), REFERRED_TO) for at in entity.references if is_narrated(view, at)]
        signs += [((s.start, s.end), SPOKEN_TO) for s in _speeches_by(view, "addressee").get(entity.id, ())]
        said = lines_of(view, entity)
        return sorted(signs + [((s.start, s.end), SPEAKS_BY_A_GUESS if s.inferred else SPEAKS) for s in said])

    return view.derived(("signs", entity.id, entity.name), find, bytes_each=0)


def lines_of(view: View, entity: Entity) -> list[Speech]:
    return _speeches_by(view, "speaker").get(entity.id, [])


def _speeches_by(view: View, side: Literal["speaker", "addressee"]) -> dict[str | None, list[Speech]]:
    def group() -> dict[str | None, list[Speech]]:
        speeches: dict[str | None, list[Speech]] = {}
        for speech in view.graph.speeches:
            person = speech.speaker if side == "speaker" else next(iter(speech.addressees), None)
            speeches.setdefault(person, []).append(speech)
        return speeches

    return view.derived(("speeches", side), group)


def speech_at(view: View, position: int) -> Speech | None:
    speeches = view.graph.speeches
    at = bisect_right(speeches, position, key=lambda speech: speech.start) - 1
    return speeches[at] if at >= 0 and position < speeches[at].end else None


def is_narrated(view: View, position: int) -> bool:
    """Neither in a speech nor in a heading."""
    chapter = view.book.chapter_at(position)
    in_heading = chapter is not None and position < chapter.start + len(chapter.title)
    return not in_heading and speech_at(view, position) is None


def sighting_in(view: View, scene: Scene, entity: Entity, is_last: bool = False) -> Span:
    """The sentence of a scene in which they first, or last, show."""
    inside = [span for span, weight in signs_of(view, entity) if scene.start <= span[0] < scene.end and weight >= 1]
    start, _ = (inside or [scene.sentence])[-1 if is_last else 0]
    return view.sentence_span(start, start + 1)


def _scenes(view: View) -> Iterator[Scene]:
    ranges = scene_ranges(view.text, [chapter.start for chapter in view.book.chapters], view.language)
    starts = [start for start, _ in ranges]
    people: list[dict[str, float]] = [defaultdict(float) for _ in ranges]
    places: list[dict[str, float]] = [defaultdict(float) for _ in ranges]
    for entity in view.graph.entities:
        if entity.type in ("character", "place") and entity.mentions >= min(FEWEST_MENTIONS, len(ranges) - 1):
            for (start, _), weight in signs_of(view, entity):
                at = max(bisect_right(starts, start) - 1, 0)
                if entity.type == "character":
                    people[at][entity.id] += weight
                else:
                    sets_the_scene = start - starts[at] < OPENING * view.language.script.scale
                    places[at][entity.id] += weight * (PRESENT if sets_the_scene else 1)
    lines = {_scene_of(line.start, line.end, starts): line.description for line in view.scene_lines()}
    for at, (start, end) in enumerate(ranges):
        enough = NARRATED if end - start < SHORT_SCENE * view.language.script.scale else PRESENT
        sentence = _telling_sentence(view, (start, end))
        yield Scene(
            book=view.id,
            start=start,
            end=end,
            chapter=view.book.chapter_label(sentence[0]),
            people=tuple(person for person in _ranked(people[at]) if people[at][person] >= enough),
            place=next((place for place in _ranked(places[at]) if places[at][place] >= enough), None),
            summary=lines.get(at) or view.text[slice(*sentence)],
            written=at in lines,
            sentence=sentence,
        )


def _ranked(weights: dict[str, float]) -> list[str]:
    return sorted(weights, key=weights.__getitem__, reverse=True)


def _scene_of(start: int, end: int, starts: list[int]) -> int:
    return bisect_right(starts, (start + end) // 2) - 1


def _telling_sentence(view: View, scene: Range) -> Range:
    for span in key_sentences(view, scene, 1):
        if span.end <= scene[1]:
            return span.start, span.end
    first, last = (bisect_left(view.index.starts, edge) for edge in scene)
    start, end = max(map(view.sentence, range(first, last)), key=lambda one: one[1] - one[0], default=scene)
    return start, min(end, scene[1])
