"""The speakers of a book, in two passes. The first shows how each one talks, and what they are called."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

from ..doc import Doc
from .called_names import join_called_names
from .presence import Presence
from .speech_style import learn_style
from .speech_turns import SpeechTurn, assign_speakers


def attribute(doc: Doc[Any], turns: Sequence[SpeechTurn], presence: Presence, weights: Mapping[str, float]) -> None:
    for turn, following in pairwise(turns):
        if following.follows:
            following.cues += [("just spoken of", figure) for cue, figure in turn.cues if cue == "spoken of"]
    assign_speakers(turns, weights)
    joined = join_called_names(doc, turns, presence)
    for turn in turns:
        turn.called = turn.called and joined.get(turn.called, turn.called)
    learn_style(turns)
    assign_speakers(turns, weights)
