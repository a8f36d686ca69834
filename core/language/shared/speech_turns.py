"""A turn of a conversation, and who is on the stage when it is spoken."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...base.kinship import Sex
from ..doc import Doc, Figure, Quotation
from .salience import Salience

CANDIDATES = 6
TAG_LENGTH = 30  # Japanese characters
SCENE_BREAK = 600  # Japanese characters of narration, after which a conversation has ended
LOOKS_AHEAD = 60  # Japanese characters past a turn, where its speaker is often first named
NO_NARRATION = 3  # Japanese characters; a gap this short is only marks and spaces
CHAPTER_BREAK = SCENE_BREAK / 2  # the narration that a new chapter counts as
# How long the narration keeps someone on the stage, in Japanese characters, and how firmly it puts them there.
QUICK_HALF_LIFE = 120
SLOW_HALF_LIFE = 1200
SLOW_SHARE = 0.3
AS_SUBJECT = 1.0
AS_OTHER = 0.4
TINY = 1e-9  # keeps a divisor above zero

# A reason to think that someone speaks: the name of its weight, who, and how much of it there is.
Cue = tuple[str, Figure, float]


@dataclass(eq=False)
class SpeechTurn:
    """What one person says at a stretch, and what the text around it tells of who they are."""

    quotations: list[Quotation]
    named: Figure | None = None  # by a tag
    sexes: list[tuple[str, Sex]] = field(default_factory=list)  # signs of the speaker's sex, each by its weight's name
    cues: list[Cue] = field(default_factory=list)
    learnt: list[Cue] = field(default_factory=list)  # from a first guess at all the book's speakers
    links: list[str] = field(default_factory=list)  # signs of how it follows the turn before
    called: Figure | None = None  # whom it addresses by name
    addressed: Figure | None = None  # whom the narration says that it is said to
    spoken_of: list[Figure] = field(default_factory=list)
    epithet: str = ""  # the noun that its tag has for a name
    follows: bool = False  # nothing but its tag comes after the turn before
    gap: float = 0  # narration since the turn before, in Japanese characters
    habits: tuple[str, ...] = ()  # words and endings that may mark a speaker
    addresses: tuple[str, ...] = ()  # the words that it has for its hearer and its speaker
    narrator: Figure | None = None  # of its part
    present: dict[Figure, float] = field(default_factory=dict)
    candidates: list[Figure] = field(default_factory=list)
    chances: dict[Figure, float] = field(default_factory=dict)  # that each is the speaker

    @property
    def speaker(self) -> Figure | None:
        return self.quotations[0].speaker

    @property
    def start(self) -> int:
        return self.quotations[0].start

    @property
    def end(self) -> int:
        return self.quotations[-1].end

    @property
    def nearness(self) -> float:
        """From 1 right after the turn before, to 0 in a new scene."""
        return max(1 - self.gap / SCENE_BREAK, 0)

    def note(self, name: str, figure: Figure | None, amount: float = 1.0) -> None:
        if figure:
            self.cues.append((name, figure, amount))


class _Sighting(NamedTuple):
    position: int
    figure: Figure
    subject: bool


def join_open_speeches(text: str, turns: Sequence[SpeechTurn]) -> list[SpeechTurn]:
    """A speech of several paragraphs is one turn, so a tag on any of them serves for all."""
    joined: list[SpeechTurn] = []
    for turn in turns:
        last = joined[-1] if joined else None
        if last and last.quotations[-1].is_open and not text[last.end : turn.start].strip():
            if not (last.named and turn.named) or last.named is turn.named:
                last.quotations += turn.quotations
                last.named = last.named or turn.named
                continue
        joined.append(turn)
    return joined


def set_scene(doc: Doc[Any], turns: Sequence[SpeechTurn], scale: float) -> None:
    """Notes for each turn how far it is from the last, and whom the narration has put on the stage."""
    seen = [_Sighting(m.start, m.figure, m.subject) for m in doc.mentions if not m.spoken and m.person]
    seen += [_Sighting(r.start, r.figure, r.subject) for r in doc.references if r.end > r.start]
    seen.sort(key=lambda sighting: sighting.position)
    chapters = iter(chapter.start for chapter in doc.chapters)
    stage = Salience(QUICK_HALF_LIFE * scale, SLOW_HALF_LIFE * scale, SLOW_SHARE)
    at = 0
    end = 0
    chapter = 0
    for turn in turns:
        turn.narrator = doc.narrator_at(turn.start)
        turn.gap = (turn.start - end) / scale
        between = doc.text[end : turn.start] if turn.gap < TAG_LENGTH else ""
        turn.follows = turn.gap < NO_NARRATION or (between.endswith("\n") and "\n" not in between.rstrip())
        while chapter <= turn.start:
            turn.gap += CHAPTER_BREAK if chapter >= end else 0
            chapter = next(chapters, len(doc.text) + 1)
        end = turn.end
        ahead = turn.end + int(LOOKS_AHEAD * scale)
        while at < len(seen) and seen[at].position < ahead:
            position, figure, subject = seen[at]
            stage.add(figure, position, AS_SUBJECT if subject else AS_OTHER)
            at += 1
        if not turn.named:
            present = stage.at(ahead)
            most = max(present.values(), default=0) + TINY
            likeliest = sorted(present, key=present.__getitem__)[-CANDIDATES:]
            turn.present = {figure: present[figure] / most for figure in likeliest}
