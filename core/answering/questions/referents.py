"""Whom "he" or "she" means in a follow-up: the latest person of that sex in the conversation."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...base.answer import Answer
from ...base.errors import Message, say
from ...base.kinship import Sex
from ...base.story_graph import Entity
from ...books.view import View
from ...language import asked_in
from ...language.spelling_folds import fold_query
from ...retrieval.name_linking import link_entities

WRITTEN = ("answered", "unverified", "false_premise")
REMEMBERED_TURNS = 3
RIVALS_NAMED = 3


@dataclass(frozen=True)
class Referent:
    person: Entity
    rivals: list[Entity]  # others who fit as well
    is_guess: bool


def referent_in(
    history: Sequence[Answer], view: View, sex: Sex, others: Sequence[Entity], answer_first: bool
) -> Referent | None:
    """`others` are those whom the follow-up names itself, and whom its pronoun therefore does not mean."""
    turns = [turn for turn in history[-REMEMBERED_TURNS:] if view.id in turn.books]
    for turn in reversed(turns):
        people = [person for person in _people_of(turn, view, answer_first) if person not in others]
        fitting = [person for person in people if not sex or person.sex in (sex, "")]
        if fitting:
            person, *rivals = sorted(fitting, key=lambda person: bool(sex) and not person.sex)
            is_guess = bool(rivals) or turn is not turns[-1] or _leaves_someone_unnamed(turn, sex)
            is_guess |= guess_note(person.name) in turn.notes  # a guess stays one
            return Referent(person, rivals[:RIVALS_NAMED], is_guess)
    return None


def _people_of(turn: Answer, view: View, answer_first: bool) -> list[Entity]:
    """The likeliest first. An excerpt names bystanders too, so only its marked words count as its answer."""

    def named_in(text: str) -> list[Entity]:
        return [link.entity for link in link_entities(text, view) if link.sure and link.entity.type == "character"]

    asked = named_in(turn.standalone_question)
    marked = turn.phrase.text if turn.phrase else ""
    told = [p for p in named_in(turn.answer if turn.status in WRITTEN else marked) if p not in asked]
    bystanders = named_in(turn.answer) if turn.status == "excerpt" else []
    # When a model has answered, the question is kept as typed, and only this says whom it was about.
    kept = [view.graph.by_form[name] for name in turn.interpretation.subjects if name in view.graph.by_form]
    in_order = [*told, *asked, *kept] if answer_first else [*asked, *told, *kept]
    return list({person.id: person for person in (*in_order, *bystanders)}.values())


def _leaves_someone_unnamed(turn: Answer, sex: Sex) -> bool:
    """After "Who is John's brother?" has gone unanswered, "his" may still mean the brother."""
    question = turn.standalone_question
    wordings = asked_in(question)[1]
    kin_word = wordings.kin_after.search(fold_query(question))
    if kin_word is None or turn.status in WRITTEN:
        return False
    return not sex or wordings.kin[kin_word[1]].sex in (sex, "")


def guess_note(name: str) -> Message:
    return say("It is a guess that you mean {name}.", name=name)
