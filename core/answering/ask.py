"""A question from start to finish: choose the book, parse the question, run the strategy, and keep spoilers back."""

import time
import unicodedata
from dataclasses import replace

from ..base.answer import Answer, Interpretation, NextSteps, Step, Trace, Usage
from ..base.errors import say
from ..books.guarded_books import GuardedBooks
from ..books.loader import BookLoader
from ..books.view import View
from ..language import WEAKER_LANGUAGE
from ..retrieval.name_linking import link_entities
from ..retrieval.query import Query
from ..retrieval.respelling import Respelling, respelt
from ..retrieval.routing.title_mentions import without_titles
from .answer_context import AnswerContext, Verdict, not_found
from .ask_context import AskContext
from .choose_books import choose_books
from .live_drafts import Drafts
from .llm.unmet_names import UnmetNames
from .questions.follow_ups import FollowUp, stand_alone
from .questions.parsing import count_asked, parse_question
from .referent_notes import with_referent, with_respellings
from .run_strategy import run_strategy

WITHHELD = say("The model's answer is withheld, because it names someone whom you may not have met yet.")


def ask(loader: BookLoader, query: Query, strategy: str, asked: AskContext) -> Answer:
    history = [turn for turn in asked.history if not turn.spoils(asked.positions)]
    return _Asking(loader, query, replace(asked, history=history)).answer(strategy)


class _Asking:
    """It alone can open a book beyond the guard. A strategy gets only the AnswerContext."""

    def __init__(self, loader: BookLoader, query: Query, asked: AskContext) -> None:
        self._started = time.perf_counter()
        self._typed = query.text
        self._query = query.reworded(_well_formed(query.text))
        self._asked = asked
        self._library = GuardedBooks(loader, asked.positions)
        self._unguarded = GuardedBooks(loader, {})
        self._steps: list[Step] = []
        self._respellings: list[Respelling] = []
        standing = self._library.as_they_stand()
        self._books = list(standing.all().values())
        self._count = count_asked(self._query.text, self._books)
        self._route = choose_books(self._query, self._count, asked, standing, self._unguarded)
        self._views = [standing.view(book) for book in self._route.books]
        self._opened = {view.id: view for view in self._views}

    def answer(self, strategy: str) -> Answer:
        chat = self._query.chat
        follow_up = self._follow_up()
        context = self._context(follow_up, strategy)
        result = run_strategy(strategy, context)
        by_model = chat is not None and result.error is None and chat.usage.requests > 0
        verdict = result.verdict
        if by_model and self._spoils(_words_of_model(verdict)):
            verdict = replace(not_found(context), notes=(WITHHELD,), found=verdict.found)
        if follow_up.referent and not by_model:
            verdict = with_referent(verdict, follow_up.referent, context.wordings.replies.separator)
        if not by_model:
            verdict = with_respellings(verdict, self._respellings)
        shown = verdict.found or result.found
        notes = [*result.found.notes, *verdict.notes]
        if any(view.language.wordings is None for view in self._views):
            notes.append(WEAKER_LANGUAGE)
        cited_elsewhere = [span.book for span in verdict.evidence if span.book not in self._route.books]
        return Answer(
            question=self._typed,
            books=list(dict.fromkeys([*cited_elsewhere, *self._route.books])),
            strategy=result.strategy,
            status=verdict.status,
            answer=verdict.answer,
            evidence=list(verdict.evidence),
            passages=list(shown.passages),
            triples=list(shown.triples),
            usage=chat.usage if chat else Usage(),
            dollars=chat.dollars if chat else None,
            notes=notes,
            error=result.error,
            form=verdict.form,
            likely=verdict.likely,
            seen={book: view.until for book, view in self._opened.items()},
            interpretation=Interpretation(self._understood(follow_up, by_model), self._subjects(context, verdict)),
            next_steps=NextSteps(verdict.offers, tuple(self._route.runners_up), verdict.scan_tokens, verdict.more),
            trace=Trace(tuple(self._steps), result.found.stages, time.perf_counter() - self._started),
        )

    def _follow_up(self) -> FollowUp:
        history = self._asked.history
        view = self._views[0]
        if not history or view.id not in history[-1].books or (self._count and self._count.request.explicit):
            return FollowUp(self._query.text)
        return stand_alone(self._query.text, history, view)

    def _context(self, follow_up: FollowUp, strategy: str) -> AnswerContext:
        query = self._query
        text = follow_up.question
        untitled = without_titles(text, self._views)
        if len(self._views) == 1 and not self._count:
            untitled, self._respellings = respelt(untitled, self._views[0])
        count = self._count if text == query.text else count_asked(text, self._books)
        # A model decides for itself who is meant, so it needs passages about everyone who may be.
        rivals = [rival.name for rival in follow_up.referent.rivals] if follow_up.referent and query.chat else []
        blank = Answer(self._typed, self._route.books, strategy, "unverified", "")
        return AnswerContext(
            question=parse_question(query.text, text, untitled, count, self._views[0]),
            query=query.reworded(" ".join([untitled, *rivals])),
            views=self._views,
            view=self._view,
            pinned=bool(self._asked.books),
            library=self._library,
            history=self._asked.history,
            report=self._report,
            drafts=Drafts(blank, self._opened, self._asked.on_draft),
        )

    def _understood(self, follow_up: FollowUp, by_model: bool) -> str:
        """A model was given the question as typed, so our guess at its meaning says nothing of its answer."""
        model_chose = by_model and follow_up.referent is not None and follow_up.referent.is_guess
        return "" if model_chose or follow_up.question == self._query.text else follow_up.question

    def _subjects(self, context: AnswerContext, verdict: Verdict) -> tuple[str, ...]:
        view = self._views[0]
        links = [link for link in link_entities(context.query.text, view) if link.sure]
        return tuple(link.entity.name for link in links or link_entities(verdict.answer, view)[:1])

    def _view(self, book: str) -> View:
        return self._opened.get(book) or self._opened.setdefault(book, self._library.view(book))

    def _spoils(self, text: str) -> bool:
        if self._query.chat is None:
            return False
        questions = [self._typed, *(turn.question for turn in self._asked.history)]
        guarded = [view for view in list(self._opened.values()) if view.is_cut]
        return any(UnmetNames(self._unguarded.view(view.id), view, questions).are_in(text) for view in guarded)

    def _report(self, step: Step) -> None:
        if self._spoils(step.detail):  # a model may search for whom it remembers
            step = replace(step, detail="")
        self._steps.append(step)
        self._asked.on_step(step)


def _well_formed(text: str) -> str:
    return unicodedata.normalize("NFC", text.encode("utf-8", "replace").decode()).strip()


def _words_of_model(verdict: Verdict) -> str:
    """Its answer, and whatever a note repeats of it. An excerpt is the book's own."""
    repeated = [str(note.values["answer"]) for note in verdict.notes if "answer" in note.values]
    return "\n".join(repeated if verdict.status in ("excerpt", "not_found") else [verdict.answer, *repeated])
