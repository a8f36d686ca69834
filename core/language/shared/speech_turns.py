"""Who speaks each turn of a conversation: the best path over (speaker, the speaker before)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import log
from typing import Any, NamedTuple

from ...base.kinship import Sex
from ..doc import Doc, Figure, Quotation
from .salience import Salience

# More of either changed nothing on the tuning books.
PATHS = 8
CANDIDATES = 6
HOPELESS = 6.0  # log odds behind the best
TAG_LENGTH = 30  # Japanese characters
SCENE_BREAK = 600  # Japanese characters of narration, after which a conversation has ended
LOOKS_AHEAD = 60  # Japanese characters past a turn, where its speaker is often first named


@dataclass(eq=False)
class SpeechTurn:
    """What one person says at a stretch, and what the text around it tells of who they are."""

    quotations: list[Quotation]
    named: Figure | None = None  # by a tag
    sex: Sex = ""  # of the pronoun or the noun in its tag
    cues: list[tuple[str, Figure]] = field(default_factory=list)  # each by the name of its weight
    called: Figure | None = None  # whom it addresses by name
    addressed: Figure | None = None  # whom the narration says that it is said to
    continues: bool = False  # the speaker of the turn before goes on
    follows: bool = False  # nothing but its tag comes after the turn before
    gap: float = 0  # narration since the turn before, in Japanese characters
    habits: tuple[str, ...] = ()  # words and endings that may mark a speaker
    present: dict[Figure, float] = field(default_factory=dict)
    style: dict[Figure, float] = field(default_factory=dict)

    @property
    def speaker(self) -> Figure | None:
        return self.quotations[0].speaker

    @property
    def start(self) -> int:
        return self.quotations[0].start

    @property
    def end(self) -> int:
        return self.quotations[-1].end


class _Path(NamedTuple):
    score: float
    speaker: Figure | None
    other: Figure | None  # the last different speaker
    before: "_Path | None"


def set_scene(doc: Doc[Any], turns: Sequence[SpeechTurn], scale: float) -> None:
    """Notes for each turn how far it is from the last, and whom the narration has put on the stage."""
    seen = [(m.start, m.figure, m.subject) for m in doc.mentions if not m.spoken and m.person]
    seen += [(r.start, r.figure, r.subject) for r in doc.references if r.end > r.start]
    seen.sort(key=lambda sighting: sighting[0])
    chapters = iter(chapter.start for chapter in doc.chapters)
    stage = Salience(120 * scale, 1200 * scale, 0.3)
    at = 0
    end = 0
    chapter = 0
    for turn in turns:
        turn.gap = (turn.start - end) / scale
        between = doc.text[end : turn.start] if turn.gap < TAG_LENGTH else ""
        turn.follows = turn.gap < 3 or (between.endswith("\n") and "\n" not in between.rstrip())
        while chapter <= turn.start:
            turn.gap += SCENE_BREAK / 4 if chapter >= end else 0
            chapter = next(chapters, len(doc.text) + 1)
        end = turn.end
        ahead = turn.end + int(LOOKS_AHEAD * scale)
        while at < len(seen) and seen[at][0] < ahead:
            position, figure, subject = seen[at]
            stage.add(figure, position, 1.0 if subject else 0.4)
            at += 1
        present = stage.at(ahead)
        most = max(present.values(), default=0) + 1e-9
        turn.present = {
            figure: present[figure] / most for figure in sorted(present, key=present.__getitem__)[-CANDIDATES:]
        }


def assign_speakers(turns: Sequence[SpeechTurn], weights: Mapping[str, float]) -> None:
    paths = [_Path(0.0, None, None, None)]
    for at, turn in enumerate(turns):
        previous = turns[at - 1] if at else None
        near = max(1 - turn.gap / SCENE_BREAK, 0)
        answers = previous.called or previous.addressed if previous and near else None
        options = [turn.named] if turn.named else _options(turn, paths, answers)
        own = {figure: _evidence(turn, figure, weights) for figure in options}
        if answers in own and not turn.continues:
            own[answers] += weights["was called"] * near
        hopeless = max(own.values(), default=0) - HOPELESS
        own = {figure: evidence for figure, evidence in own.items() if evidence > hopeless}
        paths = _extended(paths, turn, own, near, weights) or [_Path(0.0, None, None, paths[0])]
    chosen: list[Figure | None] = []
    last: _Path = paths[0]
    while last.before:
        chosen.append(last.speaker)
        last = last.before
    _record(turns, chosen[::-1])


def _options(turn: SpeechTurn, paths: list[_Path], answers: Figure | None) -> list[Figure]:
    talking = [figure for path in paths[:3] for figure in (path.speaker, path.other)]
    return list(dict.fromkeys(filter(None, [*turn.present, *(cue[1] for cue in turn.cues), *talking, answers])))


def _evidence(turn: SpeechTurn, figure: Figure, weights: Mapping[str, float]) -> float:
    score = weights["present"] * log(turn.present.get(figure, 0) + 0.05) + weights["style"] * turn.style.get(figure, 0)
    for cue, whom in turn.cues:
        if whom is figure:
            score += weights[cue]
    if turn.sex and figure.sex != turn.sex:
        score += weights["other sex"] if figure.sex else weights["other sex"] / 3
    return score + (weights["calls self"] if figure in (turn.called, turn.addressed) else 0)


def _extended(
    paths: list[_Path], turn: SpeechTurn, own: dict[Figure, float], near: float, weights: Mapping[str, float]
) -> list[_Path]:
    adjacent = turn.follows
    called = turn.called
    calls = weights["calls last"] * near
    same = weights["goes on" if turn.continues else "again at once" if adjacent else "again later"] * near
    back = weights["replies at once" if adjacent else "replies later"] * near
    best: dict[tuple[Figure, Figure | None], tuple[float, _Path]] = {}
    for path in paths:
        so_far, speaker, other, _ = path
        for figure, evidence in own.items():
            if figure is speaker:
                state = (figure, other)
                score = so_far + evidence + same
            else:
                state = (figure, speaker if near else None)
                score = so_far + evidence + (back if figure is other else 0)
            if called and called is state[1]:
                score += calls
            if state not in best or score > best[state][0]:
                best[state] = score, path
    ranked = sorted(best.items(), key=lambda item: -item[1][0])[:PATHS]
    floor = ranked[0][1][0] - HOPELESS if ranked else 0
    return [_Path(score, *state, path) for state, (score, path) in ranked if score > floor]


def _record(turns: Sequence[SpeechTurn], speakers: list[Figure | None]) -> None:
    for at, (turn, speaker) in enumerate(zip(turns, speakers, strict=True)):
        addressee = turn.called or turn.addressed
        addressee = addressee if addressee and addressee is not speaker else _partner(turns, speakers, at)
        for quotation in turn.quotations:
            quotation.speaker = speaker
            quotation.addressee = addressee
            quotation.inferred = turn.named is None


def _partner(turns: Sequence[SpeechTurn], speakers: list[Figure | None], at: int) -> Figure | None:
    """The nearest other speaker, with the narration between them as the distance."""
    found = []
    for step in (-1, 1):
        distance = 0.0
        for other in range(at + step, at + 4 * step, step):
            if 0 <= other < len(turns):
                distance += turns[other + (step < 0)].gap + 10
                if speakers[other] is not speakers[at] and distance < SCENE_BREAK / 2:
                    found.append((distance * (2 if step > 0 else 1), speakers[other]))
                    break
    return min(found, key=lambda pair: pair[0])[1] if found else None
