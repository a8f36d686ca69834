"""The graph that needs no model: what a language's rules found, as facts."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, TypedDict

from ...base.book import Range
from ...base.facts import Alias, Fact, FamilyClue, Naming, Origin, PossibleAlias, References, Sighting, Utterance
from ...base.story_graph import FAMILY
from ...language.doc import Doc, Figure, Mention
from .form_keys import FormKeys
from .tie_facts import tie_fact


class _Provenance(TypedDict):
    origin: Origin
    start: int
    end: int
    known_at: int


def _by_rule(span: Range, known_at: int | None = None) -> _Provenance:
    start, end = span
    return _Provenance(origin="quick", start=start, end=end, known_at=end if known_at is None else known_at)


def rule_facts(doc: Doc[Any]) -> list[Fact]:
    keys = FormKeys(doc)
    return [
        *(fact for figure, forms in keys.uses.items() for fact in _sightings(figure, forms, _naming(doc, figure))),
        *_name_facts(doc, keys),
        *_tie_facts(doc, keys),
        *_clue_facts(doc, keys),
        *_sameness_facts(doc, keys),
        *_speech_facts(doc, keys),
        *_reference_facts(doc, keys),
    ]


def _name_facts(doc: Doc[Any], keys: FormKeys) -> Iterator[Fact]:
    """Each form joins the earliest of its name, or else of its figure. Names join as was decided."""

    def first_key(uses: Sequence[Mention]) -> str:
        return next((keys.of_mention[use] for use in uses if use in keys.of_mention), "")

    main_keys: dict[str, str] = {}
    for uses in doc.names:
        own = [use for use in uses if use in keys.of_mention]
        main_keys |= {keys.of_mention[use]: keys.of_mention[own[0]] for use in own if use.figure is own[0].figure}
    for forms in keys.uses.values():
        hub = next((key for key in forms if key in main_keys), next(iter(forms)))
        for key, mentions in forms.items():
            if (main := main_keys.get(key, hub)) != key:
                yield Alias(key, main, **_by_rule((mentions[0].start, mentions[0].end)))
    for name, other, span, known_at, is_guess in doc.name_joins:
        if first_key(name) and first_key(other):
            yield Alias(
                first_key(name), first_key(other), is_guess, **_by_rule((span[0], min(span[1], known_at)), known_at)
            )


def _tie_facts(doc: Doc[Any], keys: FormKeys) -> Iterator[Fact]:
    for tie in doc.ties:
        source = keys.at(tie.source, tie.span[1])
        target = keys.at(tie.target, tie.span[1])
        if source and target:
            fact = tie_fact("quick", source, tie.kind, target, tie.span, tie.span[1])
            if tie.inferred and fact.type in FAMILY:  # it must fit the rest of the family
                yield FamilyClue(fact.source, "implied", fact.target, fact.role, inferred=True, **_by_rule(tie.span))
            else:
                yield replace(fact, inferred=tie.inferred)


def _clue_facts(doc: Doc[Any], keys: FormKeys) -> Iterator[Fact]:
    for clue in doc.clues:
        source = keys.at(clue.source, clue.known_at)
        target = keys.at(clue.target, clue.known_at)
        if source and target:
            yield FamilyClue(source, clue.sign, target, clue.kin.role, clue.share, **_by_rule(clue.span, clue.known_at))


def _sameness_facts(doc: Doc[Any], keys: FormKeys) -> Iterator[Fact]:
    """The likeliest first."""
    for same in sorted(doc.same, key=lambda same: -same.odds):
        form = keys.at(same.figure, same.known_at)
        other = keys.at(same.other, same.known_at)
        if form and other:
            span = same.span[0], min(same.span[1], same.known_at)
            yield (Alias if same.sure else PossibleAlias)(form, other, inferred=True, **_by_rule(span, same.known_at))


def _speech_facts(doc: Doc[Any], keys: FormKeys) -> Iterator[Fact]:
    for said in doc.quotations:
        if said.is_speech:
            speaker = keys.at(said.speaker, doc.paragraph_at(said.start)[1])  # a tag follows its speech
            addressee = keys.at(said.addressee, said.end)
            if said.is_doubtful:
                speaker = addressee = ""
            yield Utterance(speaker, addressee, said.inferred, **_by_rule((said.start, said.end)))


def _reference_facts(doc: Doc[Any], keys: FormKeys) -> list[Fact]:
    starts: dict[str, list[int]] = defaultdict(list)
    for reference in doc.references:
        starts[keys.at(reference.figure, reference.start)].append(reference.start)
    return [References(form, tuple(own), origin="quick") for form, own in starts.items() if form]


def _naming(doc: Doc[Any], figure: Figure) -> Naming:
    if figure.named:
        return "pronoun" if any(figure is narrator for _, narrator in doc.narrators) else "name"
    return "relative" if figure.is_relative else "role"


def _sightings(figure: Figure, forms: dict[str, list[Mention]], naming: Naming) -> Iterator[Fact]:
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
