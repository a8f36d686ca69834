"""The sentences that are about someone: those that name them, refer to them, or are theirs to say."""

import numpy as np

from ...base.story_graph import Entity
from ...books.view import View
from ...language.keyword_index import Ints
from .keyword_search import Hits

# Beside a name's 1. Set by evidence@2048 on the tuning questions.
REFERRED = 0.8
SPOKEN = 0.3


def person_hits(view: View, entity: Entity, weight: float) -> Hits:
    def load() -> list[Ints]:
        speeches = [speech for speech in view.graph.speeches if speech.speaker == entity.id]
        firsts, lasts = (
            _numbers(view, [getattr(s, edge) - (edge == "end") for s in speeches]) for edge in ("start", "end")
        )
        spoken = [number for first, last in zip(firsts, lasts, strict=True) for number in range(first, last + 1)]
        named = _numbers(view, [end - 1 for _, end in entity.spans])
        return [named, _numbers(view, list(entity.references)), np.array(spoken, np.int64)]

    found = view.derived(("about", entity.id), load, bytes_each=0)
    return Hits(
        weight, [(numbers, sure) for numbers, sure in zip(found, (1.0, REFERRED, SPOKEN), strict=True) if len(numbers)]
    )


def _numbers(view: View, positions: list[int]) -> Ints:
    return np.maximum(view.index.starts.searchsorted(positions, "right") - 1, 0)
