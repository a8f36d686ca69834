"""What a turn's neighbours and the stage tell of its speaker, in any language."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import log
from typing import Any

from ..doc import Doc, Figure
from .speaker_chances import NOBODY
from .speech_turns import SpeechTurn

OFF_STAGE = 0.02  # the presence that everyone has
TURN_FADE = 0.95  # what is left of a tag's or a call's weight after each turn
FADED = 0.25
TAGS_DOUBT = 5  # tags that everyone is thought to have


def note_conversation(doc: Doc[Any], turns: Sequence[SpeechTurn]) -> None:
    tags = Counter(turn.named for turn in turns if turn.named)
    most_tags = max(tags.values(), default=0)
    narrators = {narrator for _, narrator in doc.narrators}
    own_names = {(same.figure, same.other) for same in doc.same if same.sure and same.figure in narrators}
    for turn in turns:
        if (turn.narrator, turn.called) in own_names:
            turn.called = turn.narrator
    for at, turn in enumerate(turns):
        if turn.named:
            turn.candidates = [turn.named]
            continue
        if at and turn.nearness and "goes on" not in turn.links:
            turn.note("was called", turns[at - 1].called or turns[at - 1].addressed, turn.nearness)
        narrator = turn.narrator
        cued = dict.fromkeys([*turn.present, *(figure for _, figure, _ in turn.cues)])
        # A narrator is "I" in their own part, and has a name in the others.
        fitting = [f for f in cued if (f is narrator or f not in narrators) and (narrator, f) not in own_names]
        turn.candidates = [*fitting, NOBODY]
        turn.note("nobody known", NOBODY)
        turn.note("narrator", narrator)
        for figure in fitting:
            if figure.type == "character":
                turn.note("present", figure, log(1 + turn.present.get(figure, 0) / OFF_STAGE))
                turn.note("talkative", figure, log((tags[figure] + TAGS_DOUBT) / (most_tags + TAGS_DOUBT)))
                turn.note("nameless", None if figure.named else figure)
            for name, sex in turn.sexes:
                if figure.sex != sex:
                    turn.note(f"{name}: {'other' if figure.sex else 'unknown'} sex", figure)
        turn.note("calls self", turn.called)
        turn.note("calls self", turn.addressed)
        for figure in turn.spoken_of:
            turn.note("spoken of", figure)
        if at and turn.follows:
            for figure in turns[at - 1].spoken_of:
                turn.note("just spoken of", figure)


def note_neighbours(turns: Sequence[SpeechTurn]) -> None:
    _note_side(turns, "before")
    _note_side(turns, "after")


def _note_side(turns: Sequence[SpeechTurn], side: str) -> None:
    """Who is tagged, called or spoken of in the turns on one side, fading with each turn and with narration."""
    tagged: dict[Figure, float] = {}
    called: dict[Figure, float] = {}
    spoken_of: dict[Figure, float] = {}
    last: SpeechTurn | None = None
    for turn in turns if side == "before" else reversed(turns):
        if last:
            fade = TURN_FADE * (turn if side == "before" else last).nearness
            tagged = _faded(tagged, [last.named], fade)
            called = _faded(called, [last.called, last.addressed], fade)
            spoken_of = _faded(spoken_of, last.spoken_of, fade)
        if not turn.named:
            turn.cues += [(f"tagged {side}", figure, share) for figure, share in tagged.items()]
            turn.cues += [("called nearby", figure, share) for figure, share in called.items()]
            turn.cues += [("spoken of nearby", f, share) for f, share in spoken_of.items() if f in turn.present]
        last = turn


def _faded(shares: dict[Figure, float], fresh: Iterable[Figure | None], fade: float) -> dict[Figure, float]:
    for figure in filter(None, fresh):
        shares[figure] = 1.0
    return {figure: share * fade for figure, share in shares.items() if share * fade > FADED}
