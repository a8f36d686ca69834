"""From a model's reply to a verdict. Its quotes are looked up in the book, and only the book's words are shown."""

import re
from collections.abc import Collection, Sequence
from typing import Literal

from pydantic import BaseModel

from ...base.book import Range, Span
from ...base.errors import Message, say
from ...books.view import View
from ...graph.name_occurrences import occurrences
from ...language import asked_in
from ...language.quote_locating import locate
from ...language.spelling_folds import fold_query
from ...models.reply_parsing import MACHINERY, UnreadableReplyError
from ...retrieval.name_linking import link_entities
from ...retrieval.search_terms import search_terms
from ...retrieval.stages import Retrieval
from ..answer_context import AnswerContext, Verdict, not_found
from .prompt_scenes import SPEAKER

MOST_QUOTES = 20
CLAUSE_WORDS = 3  # fewer can hardly hold who did what
NEIGHBOURS = 2  # sentences on each side of a quote, where its "he" is usually named
LETTERS = re.compile(r"[^\W\d_]+")
QUOTED = [
    re.compile(pair)
    for pair in (
        "「([^「」]+)」",
        "『([^『』]+)』",
        '["“]([^"“”]+)["”]',
        r"(?<!\w)['‘]((?:[^'‘’]|['’](?=\w))+)['’](?!\w)",
    )
]
SURE_MATCH = 0.5  # the word itself, a synonym or a long reading


class Reply(BaseModel):
    quotes: list[str] = []
    status: Literal["answered", "not_found", "false_premise"] = "answered"
    answer: str


def check_prose(error: UnreadableReplyError, context: AnswerContext, found: Retrieval) -> Verdict:
    """A model that ignores the form has not said whether it found the answer, so this is never checked."""
    if not error.text or MACHINERY.search(error.text):
        raise error
    reply = Reply(answer=error.text, quotes=[quote for pair in QUOTED for quote in pair.findall(error.text)])
    verdict = check_reply(reply, context, found)
    if verdict.status != "answered":
        return verdict
    why = say("The model did not reply in the form asked for, so its answer cannot be checked.")
    return Verdict("unverified", verdict.answer, verdict.evidence, (*verdict.notes, why))


def check_reply(reply: Reply, context: AnswerContext, found: Retrieval, calculated: Collection[str] = ()) -> Verdict:
    """`calculated` holds what the tools worked out, which an answer may give though no sentence does."""
    answer = reply.answer.strip()
    if MACHINERY.search(answer):
        raise UnreadableReplyError(answer)
    own_words = fold_query(QUOTED[0].sub("", QUOTED[2].sub("", answer)))
    gives_up = reply.status == "answered" and asked_in(answer)[1].cannot_tell.search(own_words)
    if reply.status == "not_found" or not answer or (gives_up and not reply.quotes):
        return not_found(context)
    located = [_spans_of(quote, context, found) for quote in reply.quotes[:MOST_QUOTES]]
    evidence = tuple(dict.fromkeys(span for spans in located for span in spans))
    notes = []
    if dropped := sum(not spans for spans in located):
        notes.append(say("Quotes dropped because the book does not contain them: {count}", count=dropped))
    answer = without_false_quotes(answer, context, found)
    doubt = say("The model says that it cannot tell.") if gives_up else _doubt(answer, evidence, context, calculated)
    if doubt:
        return Verdict("unverified", answer, evidence, (*notes, doubt))
    return Verdict(reply.status, answer, evidence, tuple(notes))


def without_false_quotes(answer: str, context: AnswerContext, found: Retrieval) -> str:
    for pair in QUOTED:
        answer = pair.sub(lambda quote: quote[0] if _may_quote(quote[1], context, found) else quote[1], answer)
    return answer


def _doubt(
    answer: str, evidence: tuple[Span, ...], context: AnswerContext, calculated: Collection[str]
) -> Message | None:
    if not evidence:
        return say("No quote from the book backs this answer.")
    clauses = [span for span in evidence if _is_a_clause(span, context.view(span.book))]
    if not clauses:
        return say("The quotes are too short to show anything.")
    views = [context.view(book) for book in dict.fromkeys(span.book for span in clauses)]
    language = asked_in(answer)[0]
    if any(_is_foreign(word, views) for word in LETTERS.findall(answer)):
        return say("The answer is not in the book's language, so it could not be compared with its quotes.")
    is_calculated = bool(set(re.findall(r"[\d.]*\d", answer)) & set(calculated))
    if not is_calculated and not any(_bears_on(answer, span, context) for span in clauses):
        return say("The quotes are in the book, but do not seem to say what the answer does.")
    covers = [fold_query(f"{view.book.title} {view.book.author}") for view in views]
    known = [fold_query(context.question.text), *covers, *(view.folded for view in views)]
    for name in language.names(answer):
        if not any(fold_query(form) in text for form in (name, *language.singulars(name)) for text in known):
            return say("The book does not contain the name {name}.", name=name)
    return None


def _is_foreign(word: str, views: list[View]) -> bool:
    """In another script than the book's, and not something that the book itself writes so."""
    script = asked_in(word)[0].script
    return not any(
        view.language.script is script or next(occurrences(fold_query(word), view.folded), None) for view in views
    )


def _is_a_clause(span: Span, view: View) -> bool:
    words = [word for word in view.language.tokenize(span.text).words if word.tag != "symbol"]
    sentence = view.sentence_span(span.start, span.end)
    most_of_its_sentence = len(words) > 1 and len(span.text) * 2 > len(sentence.text)
    return any(word.terms for word in words) and (len(words) >= CLAUSE_WORDS or most_of_its_sentence)


def _bears_on(answer: str, span: Span, context: AnswerContext) -> bool:
    """Whether what the answer adds to the question stands in or beside the quote."""
    view = context.view(span.book)
    first = max(view.index.sentence_at(span.start) - NEIGHBOURS, 0)
    last = min(view.index.sentence_at(span.end - 1) + NEIGHBOURS, view.size - 1)
    start = view.sentence(first)[0]
    end = view.sentence(last)[1]
    asked = [term for term in search_terms(context.question.text, view.language.code) if not term.is_gram]
    given = [term for term in search_terms(answer, view.language.code) if not term.is_gram]
    added = [term for term in given if term.keys[0] not in {other.keys[0] for other in asked}]
    if context.wordings.yes_or_no.match(fold_query(answer)) or not added:
        added += asked
    if any(
        first <= at <= last
        for term in added
        for key, sure in term.keys
        if sure >= SURE_MATCH
        for at in view.sentences_with(key).tolist()
    ):
        return True
    numbers = {view.language.number(word.surface) for word in view.language.tokenize(view.text[start:end]).words}
    named = {link.entity.id for link in link_entities(context.question.text, view) if link.sure}
    people = [link.entity for link in link_entities(answer, view) if link.entity.id not in named]
    return any(view.language.number(term.text) in numbers - {None} for term in added) or any(
        start <= at < end for entity in people for at, _ in entity.spans
    )


def _spans_of(quote: str, context: AnswerContext, found: Retrieval) -> list[Span]:
    for book in dict.fromkeys([*(view.id for view in context.views), *(passage.book for passage in found.passages)]):
        view = context.view(book)
        likely = [(passage.start, passage.end) for passage in found.passages if passage.book == book]
        if spans := places_quoted(quote, view, likely):
            return spans
    return []


def places_quoted(quote: str, view: View, likely: Sequence[Range] = ()) -> list[Span]:
    """One for each part of it. A model may have copied our marks for speakers too."""
    places = locate(SPEAKER.sub("", quote), view.folded, likely) or locate(quote, view.folded, likely)
    return [view.span(*place) for place in places]


def _may_quote(words: str, context: AnswerContext, found: Retrieval) -> bool:
    """Quotation marks inside an answer also claim the book's authority."""
    known = " ".join([context.question.text, *(view.book.title for view in context.views)])
    in_a_book = any(fold_query(words) in view.folded for view in context.views)
    return words in known or in_a_book or bool(_spans_of(words, context, found))
