"""The speakers of a book, in two passes. The first shows how each one talks, and what they are called."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..doc import Doc, Figure
from .called_names import join_called_names
from .conversation_cues import note_conversation
from .presence import Presence
from .speaker_chances import NOBODY, find_chances
from .speech_style import learn_style
from .speech_turns import SCENE_BREAK, SpeechTurn

PARTNER_TURNS = 3  # on each side, among which an addressee is sought
TURN_DISTANCE = 10  # the narration that passing one turn counts as
LATER_PARTNER_FACTOR = 2  # one who speaks afterwards counts as this much farther


def attribute(
    doc: Doc[Any], turns: Sequence[SpeechTurn], presence: Presence, weights: Mapping[str, float], threshold: float
) -> None:
    """A speaker whose chance is below `threshold` is kept as a doubtful guess."""
    note_conversation(doc, turns)
    find_chances(turns, weights)
    _record_speakers(turns, threshold)
    _rename(turns, join_called_names(doc, turns, presence))
    learn_style(turns)
    find_chances(turns, weights)
    _record_speakers(turns, threshold)
    _record_addressees(turns)


def _rename(turns: Sequence[SpeechTurn], joined: dict[Figure, Figure]) -> None:
    """What was noted of a name goes to whoever answers to it."""
    for turn in turns if joined else ():
        turn.called = turn.called and joined.get(turn.called, turn.called)
        if not turn.named:
            merged = {name for name, hearer in joined.items() if hearer in turn.candidates}
            turn.candidates = [figure for figure in turn.candidates if figure not in merged]
            turn.cues = [
                (cue, joined.get(figure, figure) if "call" in cue else figure, amount)
                for cue, figure, amount in turn.cues
            ]


def _record_speakers(turns: Sequence[SpeechTurn], threshold: float) -> None:
    for turn in turns:
        known = [figure for figure in turn.chances if figure is not NOBODY]
        speaker = max(known, key=turn.chances.__getitem__, default=None)
        for quotation in turn.quotations:
            quotation.speaker = speaker
            quotation.inferred = turn.named is None
            quotation.is_doubtful = speaker is not None and turn.chances[speaker] < threshold


def _record_addressees(turns: Sequence[SpeechTurn]) -> None:
    speakers = [turn.speaker for turn in turns]
    for at, turn in enumerate(turns):
        addressee = turn.called or turn.addressed
        if not addressee or addressee is turn.speaker:
            addressee = _partner(turns, speakers, at)
        for quotation in turn.quotations:
            quotation.addressee = addressee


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
