"""The graph that needs no model: what a language's rules found, as facts."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, TypedDict

from ...base.book import Range
from ...base.facts import Alias, Fact, FamilyClue, Naming, Origin, PossibleAlias, References, Sighting, Utterance
from ...base.story_graph import FAMILY
from ...language.doc import Doc, Figure, Mention
from .tie_facts import tie_fact

Forms = dict[Figure | None, str]
FEW = 5  # mentions, which give no claim to a form that another figure also has


class _Provenance(TypedDict):
    origin: Origin
    start: int
    end: int
    known_at: int


def _by_rule(span: Range, known_at: int | None = None) -> _Provenance:
    start, end = span
    return _Provenance(origin="quick", start=start, end=end, known_at=end if known_at is None else known_at)


def rule_facts(doc: Doc[Any]) -> list[Fact]:
    uses = _uses(doc)
    # A figure goes by its earliest form, which is known wherever the reader has stopped.
    form_of: Forms = {figure: next(iter(forms)) for figure, forms in uses.items()}
    return [
        *(fact for figure, forms in uses.items() for fact in _entity_facts(figure, forms, _naming(doc, figure))),
        *_tie_facts(doc, form_of),
        *_clue_facts(doc, form_of),
        *_alias_facts(doc, form_of),
        *_speech_facts(doc, form_of),
        *_reference_facts(doc, form_of),
    ]


def _tie_facts(doc: Doc[Any], form_of: Forms) -> Iterator[Fact]:
    for tie in doc.ties:
        if tie.source in form_of and tie.target in form_of:
            fact = tie_fact("quick", form_of[tie.source], tie.kind, form_of[tie.target], tie.span, tie.span[1])
            if tie.inferred and fact.type in FAMILY:  # it must fit the rest of the family
                yield FamilyClue(fact.source, "implied", fact.target, fact.role, inferred=True, **_by_rule(tie.span))
            else:
                yield replace(fact, inferred=tie.inferred)


def _clue_facts(doc: Doc[Any], form_of: Forms) -> Iterator[Fact]:
    for sign, source, kin, target, span, known_at, share in doc.clues:
        if source in form_of and target in form_of:
            yield FamilyClue(form_of[source], sign, form_of[target], kin.role, share, **_by_rule(span, known_at))


def _alias_facts(doc: Doc[Any], form_of: Forms) -> Iterator[Fact]:
    for figure, other, span, known_at, sure in doc.same:
        if figure in form_of and other in form_of:
            fact_type = Alias if sure else PossibleAlias
            yield fact_type(form_of[figure], form_of[other], inferred=True, **_by_rule(span, known_at))


def _speech_facts(doc: Doc[Any], form_of: Forms) -> Iterator[Fact]:
    for said in doc.quotations:
        if said.is_speech:
            speaker = "" if said.is_doubtful else form_of.get(said.speaker, "")
            addressee = "" if said.is_doubtful else form_of.get(said.addressee, "")
            yield Utterance(speaker, addressee, said.inferred, **_by_rule((said.start, said.end)))


def _reference_facts(doc: Doc[Any], form_of: Forms) -> list[Fact]:
    starts: dict[str, list[int]] = defaultdict(list)
    for reference in doc.references:
        if reference.figure in form_of:
            starts[form_of[reference.figure]].append(reference.start)
    return [References(form, tuple(own), origin="quick") for form, own in starts.items()]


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
        first_use = _by_rule((mentions[0].start, mentions[0].end))
        yield Sighting(
            form,
            figure.type,
            mentions=tuple(mention.start for mention in mentions),
            weight=figure.weight,
            formal=form == figure.formal,
            naming=naming,
            sex=figure.sex,
            sex_is_inferred=not figure.sex_is_stated,
            **first_use,
        )
        if form != earliest:
            yield Alias(form, earliest, **first_use)
