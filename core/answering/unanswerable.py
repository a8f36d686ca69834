"""What we can know, with no model, that an excerpt will not answer."""

from dataclasses import replace

from ..books.view import View
from ..language import asked_in
from ..language.folding import fold_query
from ..retrieval.linking import link_entities
from ..retrieval.terms import search_terms
from .inquiry import Inquiry, Verdict, not_found
from .suggestions import overview_questions


def beyond_an_excerpt(inquiry: Inquiry) -> Verdict | None:
    if not inquiry.wordings.whole_story.search(fold_query(inquiry.query.text)):
        return None
    offers = tuple(overview_questions(inquiry.views[0], inquiry.wordings))
    return Verdict("not_found", inquiry.wordings.replies.beyond_an_excerpt, offers=offers)


def unclear_count(inquiry: Inquiry) -> Verdict | None:
    """It asks how often words occur, and was not understood as a count."""
    question = fold_query(inquiry.question)
    wordings = inquiry.wordings
    if wordings.how_often.search(question) and wordings.about_wording.search(question):
        return Verdict("not_found", wordings.replies.unclear_count)
    return None


def absent_name(inquiry: Inquiry) -> Verdict | None:
    """The reply is the same whether the name comes later or never, so that it gives nothing away."""
    language, wordings = asked_in(inquiry.question)
    if any(view.language is not language for view in inquiry.views):
        return None  # the name may be spelt in any way
    for name in wordings.proper_names(inquiry.query.text):
        if not any(_may_hold(view, name) for view in inquiry.views):
            verdict = not_found(inquiry)
            return replace(verdict, answer=verdict.answer + wordings.replies.absent.format(name=name))
    return None


def _may_hold(view: View, name: str) -> bool:
    book, folded = view.book, fold_query(name)
    if folded in view.folded or folded in fold_query(f"{book.title} {book.subtitle} {book.author} {book.translator}"):
        return True
    words = [term for term in search_terms(name, view.language.code) if not term.is_gram]
    respelt = len(words) == 1 and any(
        (view.index.ends[view.sentences_with(key)] <= view.until).any() for key, _ in words[0].keys
    )
    return respelt or any(link.sure for link in link_entities(name, view))
