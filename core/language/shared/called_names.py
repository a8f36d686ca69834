"""A name that only others' speeches use belongs to whoever answers to it. So a narrator gets a name."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from ..doc import Doc, Figure, Sameness
from .presence import Presence
from .speech_turns import SpeechTurn

ONLY_SPOKEN = 0.7  # of a name's mentions
SCENE = 10_000  # characters
EARSHOT = 300  # Japanese characters of narration between a call and its answer
# For the join to be offered.
LIKELY_CALLS = 2
LIKELY_SHARE = 0.3
# For it to be made.
SURE_CALLS = 3
SURE_SHARE = 0.5


def join_called_names(doc: Doc[Any], turns: Sequence[SpeechTurn], presence: Presence) -> dict[Figure, Figure]:
    """Who answers to each such name. The turns must have their speakers."""
    calls: dict[Figure, list[tuple[SpeechTurn, Figure]]] = defaultdict(list)
    for at, turn in enumerate(turns):
        if turn.called and turn.called.named and _is_only_spoken(turn.called, presence):
            calls[turn.called] += [(turn, hearer) for hearer in _hearers(doc, turns, at)]
    joined: dict[Figure, Figure] = {}
    for name, heard in sorted(calls.items(), key=lambda item: -len(item[1])):
        votes = Counter(hearer for _, hearer in heard if _lacks_such_a_name(hearer, name, presence))
        calls_heard = len({turn for turn, _ in heard})
        for hearer, count in votes.most_common(1):
            times = [turn for turn, whom in heard if whom is hearer]
            if count >= max(LIKELY_CALLS, calls_heard * LIKELY_SHARE) and not presence.are_two(name, hearer):
                sure = count >= max(SURE_CALLS, calls_heard * SURE_SHARE)
                # In one scene the speakers may all be wrong together. A narrator is always there.
                scenes = times[-1].start - times[0].start > SCENE or hearer is doc.narrator_at(times[0].start)
                sure &= scenes and hearer not in joined.values()
                turn = times[min(SURE_CALLS, count) - 1]
                span = _call_in(turn, name, presence)
                doc.same.append(Sameness(name, hearer, span, max(turn.end, span[1]), sure))
                if sure:
                    joined[name] = hearer
    return joined


def _hearers(doc: Doc[Any], turns: Sequence[SpeechTurn], at: int) -> list[Figure]:
    """Those who speak just before and after a turn, or failing them the narrator."""
    turn = turns[at]
    beside = [other for other in turns[max(at - 1, 0) : at + 2] if other is not turn]
    speakers = dict.fromkeys(other.speaker for other in beside if max(other.gap, turn.gap) < EARSHOT)
    others = [speaker for speaker in speakers if speaker not in (turn.speaker, turn.called)]
    return [hearer for hearer in others or [doc.narrator_at(turn.start)] if hearer]


def _is_only_spoken(figure: Figure, presence: Presence) -> bool:
    return presence.spoken[figure] >= len(presence.of[figure]) * ONLY_SPOKEN


def _lacks_such_a_name(hearer: Figure, name: Figure, presence: Presence) -> bool:
    clash = (hearer.given and name.given) or (hearer.surname and name.surname)
    return not clash and len(presence.of[hearer]) > len(presence.of[name])


def _call_in(turn: SpeechTurn, name: Figure, presence: Presence) -> tuple[int, int]:
    starts = (mention.start for mention, figure in presence.between(turn.start, turn.end) if figure is name)
    return presence.doc.sentence_at(next(starts, turn.start))
