"""How many times words occur: counted in the text, with no model. The answer says what was counted, and where."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import groupby

from ...base.answer import Status, Step, WordCount
from ...base.book import Chapter, Passage, Range, Span
from ...base.errors import Message, say
from ...base.story_graph import Entity
from ...books.view import View
from ...graph.name_occurrences import occurrences
from ...language.spelling_folds import fold_query, has_kana
from ...language.wordings import Replies
from ...retrieval.name_linking import entity_named
from ...retrieval.packing import triples_in
from ...retrieval.stages import Retrieval
from ..answer_context import AnswerContext, Verdict
from ..guessed_names import group_asked, guess_note, is_a_guess
from ..questions.chapter_lookup import chapters_called, chapters_numbered, extent
from ..questions.intents import CountWords

SHOWN = 30
LOOKED_AT = 2000  # occurrences, for the words that they are part of
CONTEXT = 8  # characters on each side, for the dictionary to find a word's edges
CHAPTER_GAP = 2  # the line ends between a chapter's last word and the next heading
LISTED_BOOKS = 5
LONGER_WORDS_NAMED = 5


@dataclass(frozen=True)
class Scope:
    view: View
    range: Range
    chapter: Chapter | None = None


def find_word(word: str, view: View) -> list[Span]:
    """A language without spaces is counted as written. Others are counted by whole words, in any case."""
    if view.language.script.spaced:
        places = list(occurrences(fold_query(word), view.folded))
    else:
        places = [found.span() for found in re.finditer(re.escape(word), view.text)]
        if not places and not has_kana(word):  # the same word in another width, or in old kanji
            places = [found.span() for found in re.finditer(re.escape(fold_query(word)), view.folded)]
    return [view.span(*place) for place in places]


def count_answer(count: CountWords, context: AnswerContext) -> Verdict | None:
    replies = context.wordings.replies
    request = count.request
    scopes = _scopes(count, context)
    if isinstance(scopes, str):
        return Verdict("not_found", scopes)
    found = {word: [(scope, s) for scope in scopes for s in _within(scope, word)] for word in request.words}
    if not request.explicit and not all(any(find_word(word, v) for v in context.views) for word in request.words):
        return None  # then it was probably no word at all
    context.report(Step(say("Counted occurrences"), " ".join(request.words)))
    quoted = {word: replies.quoted.format(word=word) for word in found}
    figures = [replies.times(len(spans)) for spans in found.values()]
    if len(found) > 1:
        figures = [replies.word_times.format(word=quoted[w], times=n) for w, n in zip(found, figures, strict=True)]
    answer = replies.counted.format(
        counts=replies.separator.join(figures),
        words=replies.separator.join(quoted.values()),
        place=_places(scopes, Counter(scope for spans in found.values() for scope, _ in spans), replies),
    )
    answer += "".join(_as_character(word, scopes, replies) for word in found)
    notes = [note for word, spans in found.items() for note in _inside_other_words(word, spans)]
    notes += [note for word in found for note in _guesses_left_out(word, scopes, replies)]
    if request.doubtful:
        notes.append(say("This counts the word. It does not count how often something happens."))
    evidence = sorted((span for spans in found.values() for _, span in spans), key=lambda s: (s.book, s.start))
    ambiguous = sum(bool(scope.chapter) for scope in scopes) > len({scope.view.id for scope in scopes})
    if ambiguous:
        notes.append(
            say("Several chapters fit. Each was counted, in the book's order, and the first figure is their sum.")
        )
    doubtful = request.doubtful or ambiguous
    status: Status = "unverified" if doubtful else "answered"
    return Verdict(
        status, answer, tuple(evidence), tuple(notes), _shown(evidence, context), WordCount(" ".join(found)), doubtful
    )


def _scopes(count: CountWords, context: AnswerContext) -> list[Scope] | str:
    """Where to count, or why that cannot be done."""
    request = count.request
    replies = context.wordings.replies
    views = context.views
    own = {view.id for view in views}
    named = [Scope(view, extent(view, c), c) for view in views for c in chapters_called(view, request.within)]
    if named:
        return named
    for books in count.titled:
        if not own & {book.id for book in books}:
            return replies.other_book.format(title=books[0].title, chosen=views[0].book.title)
    if request.within and not count.titled:
        return replies.no_such_book.format(title=request.within)
    if count.titled:
        views = [view for view in views if any(view.id == book.id for books in count.titled for book in books)]
    wholes = [Scope(view, (0, view.until)) for view in views]
    if request.chapter is None:
        return wholes
    numbered = [Scope(view, extent(view, c), c) for view in views for c in chapters_numbered(view, request.chapter)]
    return numbered or replies.no_such_chapter.format(place=_place(wholes[0], replies))


def _within(scope: Scope, word: str) -> list[Span]:
    return [span for span in find_word(word, scope.view) if scope.range[0] <= span.start < scope.range[1]]


def _place(scope: Scope, replies: Replies) -> str:
    place = replies.book.format(title=scope.view.book.title)
    if scope.chapter:
        place = replies.chapter.format(book=place, chapter=scope.chapter.label)
    view = scope.view
    if not view.is_cut or scope.range[1] < view.until:
        return place
    whole = view.outline
    chapter = whole.chapter_at(view.until - 1)
    unread = whole.chapter_at(view.until + CHAPTER_GAP)
    reached = view.book.chapter_label(view.until - 1)
    if reached and chapter == unread:
        return replies.part_way.format(place=place, reached=reached)
    if scope.chapter and scope.chapter == chapter:
        return place
    reached = reached or f"{view.until / whole.length:.0%}"
    return replies.so_far.format(place=place, reached=reached)


def _places(scopes: list[Scope], counts: Counter[Scope], replies: Replies) -> str:
    if len(scopes) == 1:
        return _place(scopes[0], replies)
    listed = scopes if counts else scopes[:LISTED_BOOKS]
    more = "…" if len(listed) < len(scopes) else ""
    return replies.separator.join(f"{_place(scope, replies)}: {counts[scope]}" for scope in listed) + more


def _character(word: str, scopes: list[Scope]) -> Entity | None:
    entity = entity_named(word, scopes[0].view) if len({scope.view.id for scope in scopes}) == 1 else None
    return entity if entity and entity.type == "character" else None


def _as_character(word: str, scopes: list[Scope], replies: Replies) -> str:
    """A count is a checked answer, so it leaves out the names that are theirs only by a guess."""
    entity = _character(word, scopes)
    if entity is None or is_a_guess(word, entity, scopes[0].view):
        return ""
    starts = [start for form in entity.groups[0] for start, _ in entity.uses[form]]
    times = sum(scope.range[0] <= start < scope.range[1] for scope in scopes for start in starts)
    return replies.character.format(name=entity.name, times=replies.times(times))


def _guesses_left_out(word: str, scopes: list[Scope], replies: Replies) -> list[Message]:
    entity = _character(word, scopes)
    if entity is None or not entity.guessed:
        return []
    if is_a_guess(word, entity, scopes[0].view):
        return [guess_note(group_asked(word, entity, scopes[0].view)[0], entity)]
    names = replies.separator.join(sorted(entity.guessed))
    return [say("Not counted, since it is only a guess that this is {name}: {names}.", name=entity.name, names=names)]


def _inside_other_words(word: str, found: list[tuple[Scope, Span]]) -> list[Message]:
    longer: Counter[str] = Counter()
    for scope, span in found[:LOOKED_AT]:
        if not scope.view.language.script.spaced:
            start = max(span.start - CONTEXT, 0)
            tokens = scope.view.language.tokenize(scope.view.text[start : span.end + CONTEXT])
            for token, at in zip(tokens.words, tokens.starts, strict=True):
                holds = at <= span.start - start and span.end - start <= at + len(token.surface)
                if holds and token.surface != span.text:
                    longer[token.surface] += 1
    examples = ", ".join(f"{other} ×{count}" for other, count in longer.most_common(LONGER_WORDS_NAMED))
    return (
        [say("“{word}” was also counted inside longer words: {examples}.", word=word, examples=examples)]
        if longer
        else []
    )


def _shown(evidence: list[Span], context: AnswerContext) -> Retrieval:
    passages = []
    triples = []
    for book, spans in groupby(evidence[:SHOWN], key=lambda span: span.book):
        view = context.view(book)
        own = [Passage(**vars(s), score=1.0) for s in dict.fromkeys(view.sentence_span(s.start, s.end) for s in spans)]
        passages += own
        triples += triples_in(view, own)
    return Retrieval(tuple(passages), tuple(triples))
