"""Saying whom a follow-up or a misspelt name was taken to be about."""

from dataclasses import replace

from ..base.errors import say
from ..retrieval.respelling import Respelling
from .answer_context import Verdict
from .questions.referents import Referent, guess_note


def with_referent(verdict: Verdict, referent: Referent, separator: str) -> Verdict:
    """Says who was understood. An answer about someone who is only guessed at is never checked."""
    name = referent.person.name
    if not referent.is_guess:
        return replace(verdict, notes=(say("This is about {name}.", name=name), *verdict.notes))
    notes = [guess_note(name)]
    if referent.rivals:
        rivals = separator.join(rival.name for rival in referent.rivals)
        notes.append(say("If you mean {names}, ask again by name.", names=rivals))
    verdict = replace(verdict, notes=(*notes, *verdict.notes))
    return replace(verdict, status="unverified", likely=True) if verdict.status == "answered" else verdict


def with_respellings(verdict: Verdict, respellings: list[Respelling]) -> Verdict:
    notes = [say("“{typed}” was taken to mean {name}.", typed=one.typed, name=one.name) for one in respellings]
    verdict = replace(verdict, notes=(*notes, *verdict.notes))
    return replace(verdict, status="unverified", likely=True) if notes and verdict.status == "answered" else verdict
