"""What we can know, with no model, that an excerpt will not answer."""

from dataclasses import replace

from ...base.book import Span
from ...books.timeline import signs_of
from ...books.view import View
from ...language.spelling_folds import fold_query
from ...retrieval.name_linking import entity_named, link_entities
from ...retrieval.search_terms import search_terms
from ..answer_context import AnswerContext, Verdict, not_found
from ..questions.gist import Gist
from ..questions.suggested_questions import overview_questions

# Set so that few excerpts which hold the answer are lost. docs/benchmarks.md says how many.
NEAR = 150  # Japanese characters on each side
LONGEST_ATTRIBUTE = 2  # words: “Ann's shoe size”
LONG_QUESTION = 5  # words and people
ASKING_WORDS = {"who", "what", "did", "about"}
ENOUGH = 0.15  # of a long question


def beyond_an_excerpt(context: AnswerContext) -> Verdict:
    offers = tuple(overview_questions(context.views[0], context.wordings))
    return Verdict("not_found", context.wordings.replies.beyond_an_excerpt, offers=offers)


def cannot_tell(context: AnswerContext) -> Verdict:
    """With what can be asked instead, about the people in the question if it has any."""
    view = context.views[0]
    wordings = context.wordings
    suggested = wordings.suggested
    names = context.question.gist.names
    offers = [question.format(name=name) for name in names[:1] for question in (suggested.who, suggested.first_seen)]
    offers += [suggested.related.format(first=names[0], second=name) for name in names[1:2]]
    words = wordings.tellings.cannot_tell_yet if _is_for_later(context) else wordings.tellings.cannot_tell
    return Verdict("not_found", words, offers=tuple(offers or overview_questions(view, wordings)))


def _is_for_later(context: AnswerContext) -> bool:
    return context.question.gist.has("outcome") and context.views[0].is_cut


def is_unlikely_to_help(excerpt: Span, context: AnswerContext) -> bool:
    """How things turn out is not in the part that has been read. Otherwise, too little of the question is near it."""
    if _is_for_later(context):
        return True
    view = context.view(excerpt.book)
    if context.question.language is not view.language:
        return False  # its words cannot be compared
    if _has_nothing_to_search_for(context.question.gist):
        return True
    held = _held_near(excerpt, context, view)
    if _asks_for_an_attribute(context):  # which a sentence would have to name, and cannot imply
        return not all(held)
    return len(held) >= LONG_QUESTION and sum(held) < ENOUGH * len(held)


def _has_nothing_to_search_for(gist: Gist) -> bool:
    return not (gist.rest or gist.names or gist.quoted or gist.kin or gist.keywords - ASKING_WORDS)


def _asks_for_an_attribute(context: AnswerContext) -> bool:
    gist = context.question.gist
    if len(gist.names) != 1 or not 0 < len(gist.rest) <= LONGEST_ATTRIBUTE or gist.has("who", "why", "did"):
        return False
    if "".join(gist.rest) != gist.phrase.replace(" ", ""):  # the words are not one noun
        return False
    between = context.query.text.partition(gist.names[0])[2].partition(gist.rest[0])[0]
    return bool(context.question.language.descriptions.owning.fullmatch(between.strip()))


def _held_near(excerpt: Span, context: AnswerContext, view: View) -> list[bool]:
    """For each of the question's own words and each of its people, whether the text around the excerpt has it."""
    gist = context.question.gist
    reach = int(NEAR * view.language.script.scale)
    start = excerpt.start - reach
    end = excerpt.end + reach
    first = view.index.sentence_at(start)
    last = view.index.sentence_at(end)
    terms = [
        term for term in search_terms(" ".join((*gist.rest, *gist.quoted)), view.language.code) if not term.is_gram
    ]
    held = [any(first <= at <= last for key, _ in term.keys for at in view.sentences_with(key)) for term in terms]
    for entity in filter(None, (entity_named(name, view) for name in gist.names)):
        places = [*(place for place, _ in entity.spans), *(place for (place, _), _ in signs_of(view, entity))]
        held.append(any(start <= place < end for place in places))
    return held


def unclear_count(context: AnswerContext) -> Verdict:
    return Verdict("not_found", context.wordings.replies.unclear_count)


def absent_name(context: AnswerContext) -> Verdict | None:
    """The reply is the same whether the name comes later or never, so that it gives nothing away."""
    wordings = context.wordings
    if any(view.language is not context.question.language for view in context.views):
        return None  # the name may be spelt in any way
    for name in wordings.proper_names(context.query.text):
        if all(is_absent(name, view) for view in context.views):
            verdict = not_found(context)
            return replace(verdict, answer=verdict.answer + wordings.replies.absent.format(name=name))
    return None


def is_absent(name: str, view: View) -> bool:
    book = view.book
    folded = fold_query(name)
    if folded in view.folded or folded in fold_query(f"{book.title} {book.subtitle} {book.author} {book.translator}"):
        return False
    words = [term for term in search_terms(name, view.language.code) if not term.is_gram]
    respelt = len(words) == 1 and any(len(view.sentences_with(key)) for key, _ in words[0].keys)
    return not respelt and not any(link.sure for link in link_entities(name, view))
