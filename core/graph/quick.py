"""The graph that needs no model: what a language's rules found, as facts."""

from collections.abc import Sequence

from ..base.types import Fact, Range, Ruby
from ..language import UNSPACED
from ..language.cast import Cast, Figure
from ..language.words import Tokens


def quick_facts(text: str, language: str, tokens: Tokens, sentences: list[Range], ruby: Sequence[Ruby]) -> list[Fact]:
    cast = _cast(text, language, tokens, sentences, ruby)
    facts = []
    earliest: dict[Figure, str] = {}
    for figure in cast.figures:
        for form, starts in sorted(figure.forms.items(), key=lambda item: min(item[1])):
            start, end = min(starts), min(starts) + len(form)
            formal = form == figure.formal
            mentions = tuple(sorted(starts))
            facts.append(
                Fact(
                    "entity",
                    "quick",
                    form,
                    figure.type,
                    "",
                    start,
                    end,
                    end,
                    mentions=mentions,
                    weight=figure.weight,
                    formal=formal,
                )
            )
            # Each form is tied to the earliest, which is known wherever the reader has stopped.
            if earliest.setdefault(figure, form) != form:
                facts.append(Fact("alias", "quick", form, "", earliest[figure], start, end, end))
    for source, kind, target, (start, end) in cast.links:
        if source in earliest and target in earliest:
            facts.append(Fact("relation", "quick", earliest[source], kind, earliest[target], start, end, end))
    return facts


def _cast(text: str, language: str, tokens: Tokens, sentences: list[Range], ruby: Sequence[Ruby]) -> Cast:
    if language == "ja":
        from ..language.japanese.cast import japanese_cast

        return japanese_cast(text, tokens, sentences, ruby)
    if language in UNSPACED:
        return Cast([], [])
    from ..language.english.cast import english_cast

    return english_cast(text, sentences)
