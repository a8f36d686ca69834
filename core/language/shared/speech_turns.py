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
NO_NARRATION = 3  # Japanese characters; a gap this short is only marks and spaces
CHAPTER_BREAK = SCENE_BREAK / 4  # the narration that a new chapter counts as
# How long the narration keeps someone on the stage, in Japanese characters, and how firmly it puts them there.
QUICK_HALF_LIFE = 120
SLOW_HALF_LIFE = 1200
SLOW_SHARE = 0.3
AS_SUBJECT = 1.0
AS_OTHER = 0.4
OFF_STAGE = 0.05  # the presence that everyone has
TINY = 1e-9  # keeps a divisor above zero
TALKING_PATHS = 3  # the best paths, whose speakers may speak again though off the stage
UNKNOWN_SEX_DIVISOR = 3  # of the weight against the other sex
PARTNER_TURNS = 3  # on each side, among which an addressee is sought
TURN_DISTANCE = 10  # the narration that passing one turn counts as
LATER_PARTNER_FACTOR = 2  # one who speaks afterwards counts as this much farther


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


class _Sighting(NamedTuple):
    position: int
    figure: Figure
    subject: bool


class _Path(NamedTuple):
    score: float
    speaker: Figure | None
    other: Figure | None  # the last different speaker
    before: "_Path | None"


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
        present = stage.at(ahead)
        most = max(present.values(), default=0) + TINY
        likeliest = sorted(present, key=present.__getitem__)[-CANDIDATES:]
        turn.present = {figure: present[figure] / most for figure in likeliest}


def assign_speakers(turns: Sequence[SpeechTurn], weights: Mapping[str, float]) -> None:
    paths = [_Path(0.0, None, None, None)]
    for at, turn in enumerate(turns):
        previous = turns[at - 1] if at else None
        near = max(1 - turn.gap / SCENE_BREAK, 0)
        answers = (previous.called or previous.addressed) if previous and near else None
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
    talking = [figure for path in paths[:TALKING_PATHS] for figure in (path.speaker, path.other)]
    cued = [figure for _, figure in turn.cues]
    return list(dict.fromkeys(filter(None, [*turn.present, *cued, *talking, answers])))


def _evidence(turn: SpeechTurn, figure: Figure, weights: Mapping[str, float]) -> float:
    score = weights["present"] * log(turn.present.get(figure, 0) + OFF_STAGE)
    score += weights["style"] * turn.style.get(figure, 0)
    for cue, whom in turn.cues:
        if whom is figure:
            score += weights[cue]
    if turn.sex and figure.sex != turn.sex:
        score += weights["other sex"] if figure.sex else weights["other sex"] / UNKNOWN_SEX_DIVISOR
    return score + (weights["calls self"] if figure in (turn.called, turn.addressed) else 0)


def _extended(
    paths: list[_Path], turn: SpeechTurn, own: dict[Figure, float], near: float, weights: Mapping[str, float]
) -> list[_Path]:
    adjacent = turn.follows
    called = turn.called
    calls = weights["calls last"] * near
    if turn.continues:
        same = weights["goes on"] * near
    else:
        same = weights["again at once" if adjacent else "again later"] * near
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
    ranked = [_Path(score, *state, path) for state, (score, path) in best.items()]
    ranked.sort(key=lambda path: -path.score)
    return [path for path in ranked[:PATHS] if path.score > ranked[0].score - HOPELESS]


def _record(turns: Sequence[SpeechTurn], speakers: list[Figure | None]) -> None:
    for at, (turn, speaker) in enumerate(zip(turns, speakers, strict=True)):
        addressee = turn.called or turn.addressed
        if not addressee or addressee is speaker:
            addressee = _partner(turns, speakers, at)
        for quotation in turn.quotations:
            quotation.speaker = speaker
            quotation.addressee = addressee
            quotation.inferred = turn.named is None


def _partner(turns: Sequence[SpeechTurn], speakers: list[Figure | None], at: int) -> Figure | None:
    """The nearest other speaker, with the narration between them as the distance."""
    found = []
    for step in (-1, 1):
        distance = 0.0
        for other in range(at + step, at + (PARTNER_TURNS + 1) * step, step):
            if 0 <= other < len(turns):
                after_the_gap = turns[other + 1] if step < 0 else turns[other]
                distance += after_the_gap.gap + TURN_DISTANCE
                if speakers[other] is not speakers[at] and distance < SCENE_BREAK / 2:
                    found.append((distance * (LATER_PARTNER_FACTOR if step > 0 else 1), speakers[other]))
                    break
    return min(found, key=lambda pair: pair[0])[1] if found else None
