"""The graph that needs no model: what a language's rules found, as facts."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

from ..base.types import Fact
from ..language.doc import Doc, Figure
from .ties import tie_fact


def quick_facts(doc: Doc[Any]) -> list[Fact]:
    uses: dict[Figure, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for mention in doc.mentions:
        if mention.figure:
            uses[mention.figure][mention.form].append(mention.start)
    facts = []
    earliest = {figure: next(iter(forms)) for figure, forms in uses.items()}
    for figure, forms in uses.items():
        for form, starts in forms.items():
            start, end = starts[0], starts[0] + len(form)
            sighting = Fact("entity", "quick", form, figure.type, "", start, end, end, mentions=tuple(starts))
            facts.append(replace(sighting, weight=figure.weight, formal=form == figure.formal, sex=figure.sex))
            # Each form is tied to the earliest, which is known wherever the reader has stopped.
            if earliest[figure] != form:
                facts.append(Fact("alias", "quick", form, "", earliest[figure], start, end, end))
    for tie in doc.ties:
        if tie.source in earliest and tie.target in earliest:
            fact = tie_fact("quick", earliest[tie.source], tie.kind, earliest[tie.target], tie.span, tie.span[1])
            facts.append(replace(fact, inferred=tie.inferred))
    return facts
