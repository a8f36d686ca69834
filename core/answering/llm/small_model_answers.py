"""Answers from a small model. It cannot copy a quote, so it reads numbered sentences and cites them by number.

Such a model answers whether or not the sentences do, and often miscounts. So its words must stand in a sentence,
and even then the answer is never marked as checked, or as likely.
"""

import re
from dataclasses import replace

from ...base.book import Span
from ...base.errors import say
from ...language import asked_in
from ...language.spelling_folds import fold_query
from ...models import prompts
from ...models.chat_request import ChatRequest, said
from ...models.reply_parsing import MACHINERY, UnreadableReplyError, without_thoughts
from ...models.token_estimates import estimate_tokens
from ...retrieval.search_terms import search_terms
from ...retrieval.stages import Retrieval
from ..answer_context import AnswerContext, Verdict, not_found
from ..questions.follow_ups import is_follow_up
from ..rules.closest_excerpt import closest_excerpt
from .verify_quotes import without_false_quotes

SENTENCE_TOKENS = 550
NUMBER_TOKENS = 4
# As asked for, or after the last full stop: bare, or in a sentence of its own.
CITATION = re.compile(
    r"[\s,]*[\[(［【](\d{1,2}(?:, ?\d{1,2})*)[\])］】]"
    r"|(?<=[.!?。])\s+(?:[^.!?]*\b[Ss]entences? )?(\d{1,2})(?: and \d+)?\.?$"
)


def answer_by_numbers(context: AnswerContext, found: Retrieval) -> Verdict:
    sentences = _sentences(context, found)
    reply = _ask(context, sentences)
    words = _words(reply)
    if not words or MACHINERY.search(reply):
        raise UnreadableReplyError(reply)
    if asked_in(words)[1].cannot_tell.search(fold_query(words)) or words.startswith(prompts.NOTHING):
        return not_found(context)
    numbers = [int(number) for marks in CITATION.findall(reply) for number in re.findall(r"\d+", "".join(marks))]
    cited = [sentences[number - 1] for number in numbers if 0 < number <= len(sentences)]
    words = without_false_quotes(words, context, found)
    if (source := _source(words, cited, sentences, context)) is None:
        excerpt = closest_excerpt(context, found)
        unbacked = say("The model's answer is not in the sentences that it read: {answer}", answer=words)
        return replace(excerpt, notes=(*excerpt.notes, unbacked))
    note = say("A small model wrote this. Read the sentence to be sure.")
    return Verdict("unverified", words, (source,), (note,))


def _sentences(context: AnswerContext, found: Retrieval) -> list[Span]:
    sentences: list[Span] = []
    for passage in found.passages:
        view = context.view(passage.book)
        numbers = range(view.index.sentence_at(passage.start), view.index.sentence_at(passage.end - 1) + 1)
        sentences += [view.span(*view.sentence(number)) for number in numbers]
    spent = 0
    for at, sentence in enumerate(sentences):
        spent += estimate_tokens(sentence.text) + NUMBER_TOKENS
        if at and spent > SENTENCE_TOKENS:
            return sentences[:at]
    return sentences


def _ask(context: AnswerContext, sentences: list[Span]) -> str:
    lines = [" ".join(sentence.text.split()) for sentence in sentences]
    history = context.earlier_turns if is_follow_up(context.question.typed) else ""  # otherwise it only distracts
    prompt = prompts.answer_by_numbers(context.question.typed, lines, history)
    messages = [said("system", prompt.system), said("user", prompt.user)]
    chat_request = ChatRequest(messages, prompt.reply_tokens, greedy=True, may_be_cut=True)
    return without_thoughts(context.query.model().converse(chat_request, context.drafts.listener(_words)).text).strip()


def _words(reply: str) -> str:
    return CITATION.sub("", without_thoughts(reply).strip()).strip()


def _source(words: str, cited: list[Span], sentences: list[Span], context: AnswerContext) -> Span | None:
    """The sentence with most of what the answer adds to the question, if one has half. A cited one wins a tie."""
    language = context.views[0].language
    if context.wordings.yes_or_no.match(fold_query(words)) or asked_in(words)[0] is not language:
        return next(iter(cited), None)  # there are no words to compare
    added = _keys(words, language.code) - _keys(context.question.text, language.code)
    held = {sentence: len(added & _keys(sentence.text, language.code)) for sentence in (*cited, *sentences)}
    best = max(held, key=held.__getitem__)
    return best if added and held[best] * 2 >= len(added) else None


def _keys(text: str, language: str) -> set[int]:
    return {term.keys[0][0] for term in search_terms(text, language) if not term.is_gram}
