"""The graph that needs no model: what a language's rules found, as facts."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ...base.facts import Fact, Naming
from ...base.story_graph import FAMILY
from ...language.doc import Doc, Figure, Mention
from .tie_facts import tie_fact

FEW = 5  # mentions, which give no claim to a form that another figure also has


def rule_facts(doc: Doc[Any]) -> list[Fact]:
    uses = _uses(doc)
    # A figure goes by its earliest form, which is known wherever the reader has stopped.
    keys: dict[Figure | None, str] = {figure: next(iter(forms)) for figure, forms in uses.items()}
    facts = [fact for figure, forms in uses.items() for fact in _entity_facts(figure, forms, _naming(doc, figure))]
    for tie in doc.ties:
        if tie.source in keys and tie.target in keys:
            fact = tie_fact("quick", keys[tie.source], tie.kind, keys[tie.target], tie.span, tie.span[1])
            if tie.inferred and fact.value in FAMILY:  # it must fit the rest of the family
                fact = replace(fact, kind="clue", value="implied", sex="")
            facts.append(replace(fact, inferred=True) if tie.inferred else fact)
    for sign, source, kin, target, span, known_at, share in doc.clues:
        if source in keys and target in keys:
            facts.append(
                Fact("clue", "quick", keys[source], sign, keys[target], *span, known_at, weight=share, role=kin.role)
            )
    for figure, other, span, known_at, sure in doc.same:
        if figure in keys and other in keys:
            same = Fact("alias", "quick", keys[figure], "", keys[other], *span, known_at, inferred=True)
            facts.append(same if sure else replace(same, kind="maybe same"))
    for said in (quotation for quotation in doc.quotations if quotation.is_speech):
        speaker = keys.get(said.speaker, "")
        addressee = keys.get(said.addressee, "")
        facts.append(
            Fact("speech", "quick", speaker, "", addressee, said.start, said.end, said.end, inferred=said.inferred)
        )
    referred: dict[str, list[int]] = defaultdict(list)
    for reference in doc.references:
        referred[keys.get(reference.figure, "")].append(reference.start)
    return facts + [Fact("reference", "quick", key, mentions=tuple(starts)) for key, starts in referred.items() if key]


def _uses(doc: Doc[Any]) -> dict[Figure, dict[str, list[Mention]]]:
    """Each figure's mentions by form, the earliest form first. No two figures share one."""
    bearers: dict[str, dict[Figure, list[Mention]]] = defaultdict(lambda: defaultdict(list))
    for mention in doc.mentions:
        if mention.figure:
            bearers[mention.form][mention.figure].append(mention)
    forms: dict[str, list[Mention]] = {}
    for form, own in bearers.items():
        first, *others = sorted(own.values(), key=lambda mentions: len(mentions) < FEW)
        forms[form] = first
        for mentions in others:
            chapters = [chapter for chapter in doc.chapters if chapter.start <= mentions[0].start]
            key = f"{form} ({chapters[-1].part or chapters[-1].title})" if chapters else form
            forms[key if key not in forms else f"{form} ({mentions[0].start})"] = mentions
    uses: dict[Figure, dict[str, list[Mention]]] = defaultdict(dict)
    for form, mentions in sorted(forms.items(), key=lambda item: item[1][0].start):
        if figure := mentions[0].figure:
            uses[figure][form] = mentions
    return uses


def _naming(doc: Doc[Any], figure: Figure) -> Naming:
    if figure.named:
        return "pronoun" if any(figure is narrator for _, narrator in doc.narrators) else "name"
    return "relative" if figure.is_relative else "role"


def _entity_facts(figure: Figure, forms: dict[str, list[Mention]], naming: Naming) -> Iterator[Fact]:
    earliest = next(iter(forms))
    for form, mentions in forms.items():
        start = mentions[0].start
        end = mentions[0].end
        yield Fact(
            "entity", "quick", form, figure.type, "", start, end, end,
            mentions=tuple(mention.start for mention in mentions),
            weight=figure.weight,
            formal=form == figure.formal,
            naming=naming,
            sex=figure.sex,
            inferred=not figure.sex_is_stated,
        )  # fmt: skip
        if form != earliest:
            yield Fact("alias", "quick", form, "", earliest, start, end, end)
