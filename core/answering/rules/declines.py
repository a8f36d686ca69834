"""What we can know, with no model, that an excerpt will not answer."""

from dataclasses import replace

from ...books.view import View
from ...language.spelling_folds import fold_query
from ...retrieval.name_linking import link_entities
from ...retrieval.search_terms import search_terms
from ..answer_context import AnswerContext, Verdict, not_found
from ..questions.suggested_questions import overview_questions


def beyond_an_excerpt(context: AnswerContext) -> Verdict:
    offers = tuple(overview_questions(context.views[0], context.wordings))
    return Verdict("not_found", context.wordings.replies.beyond_an_excerpt, offers=offers)


def unclear_count(context: AnswerContext) -> Verdict:
    return Verdict("not_found", context.wordings.replies.unclear_count)


def absent_name(context: AnswerContext) -> Verdict | None:
    """The reply is the same whether the name comes later or never, so that it gives nothing away."""
    wordings = context.wordings
    if any(view.language is not context.question.language for view in context.views):
        return None  # the name may be spelt in any way
    for name in wordings.proper_names(context.query.text):
        if not any(_may_hold(view, name) for view in context.views):
            verdict = not_found(context)
            return replace(verdict, answer=verdict.answer + wordings.replies.absent.format(name=name))
    return None


def _may_hold(view: View, name: str) -> bool:
    book = view.book
    folded = fold_query(name)
    if folded in view.folded or folded in fold_query(f"{book.title} {book.subtitle} {book.author} {book.translator}"):
        return True
    words = [term for term in search_terms(name, view.language.code) if not term.is_gram]
    respelt = len(words) == 1 and any(len(view.sentences_with(key)) for key, _ in words[0].keys)
    return respelt or any(link.sure for link in link_entities(name, view))
