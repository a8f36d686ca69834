"""Who someone is, with no model: “Who is A?”, “How old is A?”, the main cast and the narrator."""

from ...base.answer import More
from ...base.errors import Message, say
from ...base.story_graph import Entity
from ...books.character_cards import has_a_name, introduction_of, partners_of, ties_of
from ...books.stated_traits import PLAINLY, Description, stated_standing, stated_trait
from ...language.spelling_folds import fold
from ...retrieval.name_linking import link_entities, narrator_of
from ..answer_context import AnswerContext, Verdict, not_found
from ..guessed_names import group_asked, guess_note, is_a_guess
from ..questions.intents import TraitOf, WhoIs
from .declines import cannot_tell, is_absent
from .telling import LONGEST_QUOTE, Telling

MAIN_CAST = 10
TIES = 3
NAMES = 3
SENTENCES = 2
TRAITS = 3
WORTH_SHOWING = 0.3
NEARLY_AS_LIKELY = 0.5
BY_RULE = say("Put together by rule, from the graph and the sentences shown.")


def cast_answer(context: AnswerContext) -> Verdict | None:
    telling = Telling(context)
    cast = telling.view.graph.characters[:MAIN_CAST]
    telling.say(telling.listed(entity.name for entity in cast))
    for entity in cast:
        telling.cite(introduction_of(telling.view, entity))
    return telling.likely(say("These are the characters named most often."), more=More("cast")) if cast else None


def hero_answer(context: AnswerContext) -> Verdict | None:
    telling = Telling(context)
    for hero in telling.view.graph.characters[:1]:
        telling.say(telling.words.hero.format(name=hero.name))
        tell_who(telling, hero, context)
        return telling.likely(say("This is the character named most often."), more=More("cast"))
    return None


def narrator_answer(context: AnswerContext) -> Verdict:
    telling = Telling(context)
    view = telling.view
    narrator = narrator_of(view)
    if narrator is None:
        telling.say(telling.words.no_narrator)
        return telling.likely(BY_RULE, more=More("cast"))
    names = [form for form in narrator.forms if form not in view.language.first_person]
    if names:
        telling.say(telling.words.narrator.format(name=names[0]))
    else:
        telling.say(telling.words.nameless_narrator.format(name=narrator.name))
    telling.quote(view.sentence_span(*narrator.spans[0]), narrator.spans[0])
    for span in narrator.uses.get(names[0], ())[:1] if names else ():
        telling.quote(view.sentence_span(*span), span)
    return telling.likely(BY_RULE, more=More("cast"))


def introduction_answer(asked: WhoIs, context: AnswerContext) -> Verdict | None:
    telling = Telling(context)
    view = telling.view
    entity = telling.subject(asked.name)
    if entity is None:
        is_one_word = len(context.question.gist.rest) == 1 and not link_entities(asked.name, view)
        is_unmet = is_one_word and not context.question.gist.quoted and is_absent(asked.name, view)
        return not_found(context) if is_unmet and context.question.language is view.language else None
    notes = _guess_notes(asked.name, entity, telling)
    if (fuller := telling.fuller(entity)) is not entity:
        notes.append(guess_note(entity.name, fuller))
        entity = fuller
    tell_who(telling, entity, context)
    if others := _other_names(entity, telling):
        telling.say(telling.words.also_called.format(names=telling.listed(others[:NAMES])))
    if partners := [other.name for other, _ in partners_of(view, entity) if other.named]:
        telling.say(telling.words.mostly_with.format(names=telling.listed(partners[:NAMES])))
    return telling.likely(*notes, BY_RULE)


def tell_who(telling: Telling, entity: Entity, context: AnswerContext, sentences: int = SENTENCES) -> None:
    """Their name and closest ties, then what the book says of them."""
    view = telling.view
    ties = [tie for tie in ties_of(view, entity) if has_a_name(tie[0], view)]
    ties = sorted(ties, key=lambda tie: -tie[0].importance)[:TIES]
    phrases = [entity.description.split(" / ")[0].rstrip(".。")] if entity.description else []
    for other, kin, relation in ties:
        tie = telling.words.tie.format(name=other.name, role=context.wordings.replies.role(kin.inverse(entity.sex)))
        phrases.append(telling.words.likely_tie.format(tie=tie) if relation.inferred else tie)
    if phrases:
        telling.say(telling.words.person.format(name=entity.name, ties=telling.listed(phrases)))
    else:
        telling.say(telling.words.name.format(name=entity.name))
    described = stated_standing(view, entity)
    plain = [found for found in described if found.weight >= PLAINLY][:sentences]
    for found in plain:
        quote_description(telling, found)
    if len(plain) < sentences:
        introduction = introduction_of(view, entity)
        named = [span for span in entity.spans if introduction.start <= span[0] < introduction.end]
        telling.quote(introduction, named[0] if named else None)
    for found in described[: sentences - 1] if not plain else ():
        quote_description(telling, found)
    for *_, relation in ties:
        telling.cite(view.span(relation.start, relation.end))


def trait_answer(asked: TraitOf, context: AnswerContext) -> Verdict | None:
    telling = Telling(context)
    entity = telling.subject(asked.name)
    if entity is None:
        return None
    described = stated_trait(telling.view, entity, asked.trait)
    if not described or described[0].weight < WORTH_SHOWING:
        return cannot_tell(context)
    for found in [found for found in described if found.weight >= described[0].weight * NEARLY_AS_LIKELY][:TRAITS]:
        quote_description(telling, found)
    why = say("These sentences seem to say so of {name}. Read them to be sure.", name=entity.name)
    return telling.likely(*_guess_notes(asked.name, entity, telling), why)


def quote_description(telling: Telling, found: Description) -> None:
    edges = (*found.name, *found.words)
    is_close = max(edges) - min(edges) < LONGEST_QUOTE * telling.view.language.script.scale
    telling.quote(found.sentence, (min(edges), max(edges)) if is_close else found.words)


def _other_names(entity: Entity, telling: Telling) -> list[str]:
    """Those that a reader would not know for theirs at a glance."""
    language = telling.view.language
    others = []
    for form, marked in zip(entity.aliases, entity.marked_forms[1:], strict=True):
        bare = fold(language.bare_name(form))
        is_obvious = bare in fold(entity.name) or fold(entity.name) in bare or form.isupper()
        if not is_obvious and not (language.wordings and language.wordings.kin_after.search(fold(form))):
            others.append(marked)
    return others


def _guess_notes(name: str, entity: Entity, telling: Telling) -> list[Message]:
    view = telling.view
    return [guess_note(group_asked(name, entity, view)[0], entity)] if is_a_guess(name, entity, view) else []
