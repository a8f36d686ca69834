"""“Who is A's mother?” and “How are A and B related?”, from the graph.

An answer is checked only if a sentence states the tie, and it fits the word asked in every respect.
"""

from dataclasses import dataclass, replace

from ...base.answer import More, Status, Step
from ...base.errors import Message, say
from ...base.kinship import Kin
from ...base.story_graph import Entity, Relation
from ...books.character_cards import has_a_name, ties_of
from ...books.view import View
from ...retrieval.name_linking import entity_named
from ...retrieval.stages import Retrieval
from ..answer_context import AnswerContext, Verdict
from ..guessed_names import doubted, group_asked, guess_note, is_a_guess, only_by_a_guess
from ..questions.intents import HowRelated, RelativesOf
from .closest_excerpt import closest_excerpt
from .connections import connection_answer
from .telling import Telling

REASONS_EACH = 3
ALIASES = 3
UNNAMED = say("No name of their own was found. This is what the book calls them.")
BY_A_READER = say("A reader added this relation. It was not checked against the book.")
ONLY_ONE = ("spouse", "parent")  # of each sex, unless the book states more


@dataclass(frozen=True)
class Match:
    other: Entity
    kin: Kin
    relation: Relation
    doubt: Message | None


def relatives_answer(asked: RelativesOf, context: AnswerContext, found: Retrieval) -> Verdict | None:
    owner = entity_named(asked.name, context.views[0])
    if owner is None:
        return None
    return _if_guessed(_relatives(owner, asked.kin, context, found), {asked.name: owner}, context.views[0])


def relationship_answer(asked: HowRelated, context: AnswerContext, found: Retrieval) -> Verdict | None:
    telling = Telling(context)
    first, second = map(telling.subject, (asked.first, asked.second))
    if first is None or second is None or first.name == second.name:
        return None
    fuller = telling.fuller(first), telling.fuller(second)
    is_tied = any(other.id == first.id for other, _, _ in ties_of(telling.view, second))
    verdict = _between(*((first, second) if is_tied or fuller[0] is fuller[1] else fuller), context, found)
    for entity, other in zip((first, second), fuller, strict=True):
        if other is not entity and not is_tied:
            verdict = doubted(verdict, guess_note(entity.name, other))
    return _if_guessed(verdict, {asked.first: first, asked.second: second}, telling.view)


def _if_guessed(verdict: Verdict, named: dict[str, Entity], view: View) -> Verdict:
    """The name asked about may be theirs only by inference, as a maiden name is."""
    for words, entity in named.items():
        if is_a_guess(words, entity, view):
            return doubted(verdict, guess_note(group_asked(words, entity, view)[0], entity))
    return verdict


def _relatives(owner: Entity, wanted: Kin, context: AnswerContext, found: Retrieval) -> Verdict:
    replies = context.wordings.replies
    context.report(Step(say("Looked it up in the graph"), f"{owner.name}, {replies.role(wanted)}"))
    matches = [
        Match(other, kin, relation, _doubt(other, kin, relation, wanted))
        for other, kin, relation in ties_of(context.views[0], owner)
        if _may_fit(kin, wanted) and not (relation.inferred and wanted.sex and not kin.sex)
    ]
    matches = [m for m in matches if has_a_name(m.other, context.views[0])] or [
        replace(m, doubt=m.doubt or UNNAMED) for m in matches
    ]
    matches.sort(key=_rank)
    just_one = wanted.place in ONLY_ONE and bool(wanted.sex or wanted.place == "spouse")
    if matches and matches[0].doubt in (None, BY_A_READER):
        # Beside someone who surely fits, one whose sex is unknown is more likely a wrong answer than a missing one.
        fitting = [m for m in matches if m.kin.sex == (wanted.sex or m.kin.sex)]
        kept = [m for m in fitting if not just_one or _is_stated_marriage(m)]
        matches = [m for m in matches if m.doubt in (None, BY_A_READER) or m in kept]
    people = {match.other.id: match for match in reversed(matches)}
    matches = [match for match in matches if people[match.other.id] is match]
    if len(matches) > 1 and all(map(_is_stated_marriage, matches)):
        matches.sort(key=lambda match: min(match.relation.spans))
    names = replies.separator.join(dict.fromkeys(match.other.name for match in matches))
    notes = [] if just_one else [say("The book may name others whom the graph does not know.")]
    if len(matches) > 1 and all(map(_is_stated_marriage, matches)):
        notes.append(say("They stand in the order in which the book tells of the marriages."))
    if len(matches) == 1:
        notes += _other_names(matches[0].other, replies.separator)
    return _verdict(names, matches, notes, context, found)


def _other_names(entity: Entity, separator: str) -> list[Message]:
    others = [form for form in entity.aliases if form not in entity.name]
    notes = []
    if sure := [form for form in others if form not in entity.guessed]:
        notes.append(say("Also called: {names}.", names=separator.join(sure[:ALIASES])))
    if guessed := [form for form in others if form in entity.guessed]:
        notes.append(say("Also called, by a guess: {names}.", names=separator.join(guessed[:ALIASES])))
    return notes


def _rank(match: Match) -> tuple[bool, bool, float]:
    """A reader's word comes first, and then what the book surely says."""
    return match.relation.origin != "user", match.doubt is not None, -match.other.importance


def _is_stated_marriage(match: Match) -> bool:
    return match.kin.place == "spouse" and not match.relation.inferred


def _between(first: Entity, second: Entity, context: AnswerContext, found: Retrieval) -> Verdict:
    replies = context.wordings.replies
    context.report(Step(say("Looked it up in the graph"), f"{first.name}, {second.name}"))
    matches = [
        Match(other, kin, relation, _doubt(other, kin, relation, kin))
        for other, kin, relation in ties_of(context.views[0], second)
        if other.id == first.id
    ]
    matches = [match for match in matches if match.kin.is_family] or matches
    if not matches:
        return connection_answer(first, second, context)
    lines = (replies.related.format(source=first.name, target=second.name, role=replies.role(m.kin)) for m in matches)
    verdict = _verdict(" ".join(dict.fromkeys(lines)), matches, [], context, found)
    return replace(verdict, more=More("two", (first.name, second.name)))


def _verdict(
    answer: str, matches: list[Match], notes: list[Message], context: AnswerContext, found: Retrieval
) -> Verdict:
    view = context.views[0]
    if not matches:
        none = say("The graph has no such tie, though the text may tell of one.")
        excerpt = closest_excerpt(context, found)
        return replace(excerpt, notes=(none, *excerpt.notes))
    doubts = list({str(match.doubt): match.doubt for match in matches if match.doubt}.values())
    if any(match.relation.origin == "model" and not match.doubt for match in matches):
        notes = [say("The model read this tie in the sentence shown."), *notes]
    spans = [span for m in matches for span in m.relation.spans[: REASONS_EACH if m.relation.inferred else 1]]
    triples = [*(view.graph.triple(match.relation) for match in matches), *found.triples]
    shown = replace(found, triples=tuple({(t.subject, t.relation, t.object): t for t in triples}.values()))
    evidence = tuple(view.span(*span) for span in dict.fromkeys(spans) if span[0] < span[1])
    for match in (match for match in matches if match.other.guessed and not match.doubt):
        if only_by_a_guess(match.other, match.other.groups[0], [view.span(*match.relation.spans[0])]):
            doubts.append(guess_note(match.other.groups[1][0], match.other))
    status: Status = "unverified" if doubts else "answered"
    return Verdict(status, answer, evidence, (*doubts, *notes), shown, likely=bool(doubts))


def _may_fit(kin: Kin, wanted: Kin) -> bool:
    """Whether nothing that is known rules them out."""
    if wanted.place == "relative":
        return kin.is_family and kin.sex in (wanted.sex or kin.sex, "")
    contrary = {kin.qualifier, wanted.qualifier} == {"elder", "younger"} or (
        wanted.qualifier == "step" != kin.qualifier
    )
    return kin.place == wanted.place and kin.sex in (wanted.sex or kin.sex, "") and not contrary


def _doubt(other: Entity, kin: Kin, relation: Relation, wanted: Kin) -> Message | None:
    if relation.origin == "user":
        return BY_A_READER
    if relation.inferred:
        return say("No sentence was found that states this. It is inferred from the sentences shown.")
    if not kin.is_family:
        return say("The sentence shown says so, but that may be only for a time, or in someone's opinion.")
    if wanted.sex and not other.sex_is_stated:
        return say("The book does not plainly say whether {name} is a man or a woman.", name=other.name)
    if kin.qualifier == "step" and wanted.qualifier != "step":
        return say("The tie with {name} is by remarriage or adoption.", name=other.name)
    if wanted.qualifier and kin.qualifier != wanted.qualifier:
        return say("The book does not plainly say whether {name} is the elder.", name=other.name)
    return None
