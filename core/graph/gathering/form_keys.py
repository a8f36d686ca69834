"""The written forms by which the rules' facts name each figure.

A fact takes the form by which its figure was last called. So it stays with that name when a reader splits two names,
and tells nothing of a join that the reader has not reached.
"""

from bisect import bisect_left
from collections import defaultdict
from typing import Any

from ...language.doc import Doc, Figure, Mention

FEW = 5  # mentions, which give no claim to a form that another figure also has


class FormKeys:
    def __init__(self, doc: Doc[Any]) -> None:
        self.uses: dict[Figure, dict[str, list[Mention]]] = defaultdict(dict)  # the earliest form first
        self.of_mention: dict[Mention, str] = {}
        for key, mentions in sorted(_mentions_by_key(doc).items(), key=lambda item: item[1][0].start):
            if figure := mentions[0].figure:
                self.uses[figure][key] = mentions
                self.of_mention |= dict.fromkeys(mentions, key)
        self._in_order: dict[Figure | None, list[Mention]] = defaultdict(list)
        for mention in sorted(self.of_mention, key=lambda mention: mention.start):
            self._in_order[mention.figure].append(mention)

    def at(self, figure: Figure | None, position: int) -> str:
        """Empty for one who has no name in the graph."""
        mentions = self._in_order.get(figure)
        if not mentions:
            return ""
        after = bisect_left(mentions, position, key=lambda mention: mention.start)
        return self.of_mention[mentions[max(after - 1, 0)]]


def _mentions_by_key(doc: Doc[Any]) -> dict[str, list[Mention]]:
    """No two figures share a key, so a later bearer of a form has their part of the book added to it."""
    bearers: dict[str, dict[Figure, list[Mention]]] = defaultdict(lambda: defaultdict(list))
    for mention in doc.mentions:
        if mention.figure:
            bearers[mention.form][mention.figure].append(mention)
    keyed: dict[str, list[Mention]] = {}
    for form, own in bearers.items():
        first, *others = sorted(own.values(), key=lambda mentions: len(mentions) < FEW)
        keyed[form] = first
        for mentions in others:
            chapters = [chapter for chapter in doc.chapters if chapter.start <= mentions[0].start]
            key = f"{form} ({chapters[-1].part or chapters[-1].title})" if chapters else form
            keyed[key if key not in keyed else f"{form} ({mentions[0].start})"] = mentions
    return keyed
