"""Questions that a model writes from pairs of excerpts. Each is kept only if the book bears it out."""

import random
import threading
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from math import ceil

from pydantic import BaseModel

from ...base.answer import Usage
from ...base.book import Range
from ...base.errors import Message, ModelError
from ...base.progress import Progress
from ...books.view import View
from ...language.quote_locating import locate
from ...library.access import LibraryAccess
from ...models import prompts
from ...models.chat import Chat, request_for, tokens_of
from ...models.parallel_requests import side_by_side
from ...models.saved_replies import SavedReply
from ...models.text_windows import windows
from ...models.token_estimates import price
from ..answer_matching import holds
from ..question import UNANSWERABLE, Question
from .question_drafts import gives_away, in_turn, of_the_book

KINDS = ("fact", "paraphrase", "multi-hop", UNANSWERABLE)
EXCERPT = 900  # Japanese characters
KEPT_EACH = 3  # of the four questions of a request, as a guess
REPLY_TOKENS = 450
ASKED = Usage(2, 6000, 150)  # what it takes to try an unanswerable question against the whole book


class Written(BaseModel):
    kind: str
    question: str
    answer: str = ""
    quotes: list[str] = []


class Writings(SavedReply):
    saved_as = "Writings"

    questions: list[Written] = []


@dataclass
class MadeQuestions:
    questions: list[Question]
    dropped: int = 0  # as not borne out, or giving their answer away
    usage: Usage = field(default_factory=Usage)
    dollars: float | None = None
    error: Message | None = None


def estimate(library: LibraryAccess, view: View, count: int) -> tuple[Usage, float | None]:
    usage = Usage()
    chat = library.chat()
    for prompt in (_prompt(view, pair) for pair in _pairs(view, count)):
        usage += ASKED
        if not chat.saved(prompt, Writings, view.id):
            usage += Usage(1, tokens_of(request_for(prompt, Writings)), REPLY_TOKENS)
    return usage, price(library.settings, usage.input_tokens, usage.output_tokens)


def make_by_model(
    library: LibraryAccess, view: View, count: int, progress: Progress, stop: threading.Event | None
) -> MadeQuestions:
    """What was made before a failure is kept."""
    chat = library.chat(stop)
    pairs = _pairs(view, count)
    made = MadeQuestions([])
    kept: dict[tuple[Range, Range], list[Question]] = {}
    spent: list[Usage] = []

    def write(pair: tuple[Range, Range]) -> list[Question | None]:
        written = chat.ask_once(_prompt(view, pair), Writings, view.id).questions[: len(KINDS)]
        questions = (_checked(one, view, pair) for one in written)
        return [q if q and (q.answers or _has_no_answer(library, view, q, chat, spent)) else None for q in questions]

    progress(0, len(pairs))
    try:
        with closing(side_by_side(chat, write, pairs)) as results:
            for done, (pair, result) in enumerate(results, 1):
                if isinstance(result, ModelError):
                    made.error = result.message
                else:
                    kept[pair] = list(filter(None, result))
                    made.dropped += len(result) - len(kept[pair])
                progress(done, len(pairs))
    except ModelError as error:
        made.error = error.message
    kinds = [[q for pair in pairs for q in kept.get(pair, ()) if q.kind == kind] for kind in KINDS]
    made.questions = of_the_book(library, view, in_turn(kinds, count))
    made.usage = sum(spent, chat.usage)
    made.dollars = price(library.settings, made.usage.input_tokens, made.usage.output_tokens)
    return made


def _pairs(view: View, count: int) -> list[tuple[Range, Range]]:
    """Excerpts from all through the book, each with another that names its rarest character."""
    size = int(EXCERPT * view.language.script.scale)
    cut = windows(0, view.until, size, view.index.starts.tolist())
    wanted = min(ceil(count / KEPT_EACH), len(cut))
    chance = random.Random(view.id)
    cast = [entity for entity in reversed(view.graph.characters) if entity.named]

    def partners(first: Range) -> Iterator[Range]:
        for entity in cast:
            places = [start for start, _ in entity.spans]
            elsewhere = [at for at in places if not first[0] <= at < first[1]]
            if 0 < len(elsewhere) < len(places):
                at = chance.choice(elsewhere)
                yield next(window for window in cut if window[0] <= at < window[1])

    firsts = [cut[(2 * at + 1) * len(cut) // (2 * wanted)] for at in range(wanted)]
    return [(first, next(partners(first), cut[cut.index(first) - 1])) for first in firsts]


def _prompt(view: View, pair: tuple[Range, Range]) -> prompts.Prompt:
    first, second = (view.text[slice(*window)] for window in pair)
    return prompts.write_questions(first, second if second != first else "")


def _checked(written: Written, view: View, pair: tuple[Range, Range]) -> Question | None:
    kind = written.kind.strip().lower().replace("_", "-")
    asked = written.question.strip()
    answer = written.answer.strip()
    if kind not in KINDS or not asked:
        return None
    if kind == UNANSWERABLE:
        return Question(0, asked, kind=kind)
    places = [locate(quote, view.folded, pair) for quote in written.quotes]
    if not answer or not places or not all(places) or gives_away(asked, [answer], view):
        return None
    spans = list(dict.fromkeys((parts[0][0], parts[-1][1]) for parts in places))
    sentences = {view.sentence_around(*span) for span in spans}
    if not any(holds(view.text[slice(*sentence)], answer) for sentence in sentences):
        return None
    if kind == "multi-hop" and len(sentences) < 2:
        return None
    evidence = tuple((view.text[slice(*span)],) for span in spans)
    return Question(0, asked, answers=(answer,), evidence=evidence, kind=kind)


def _has_no_answer(library: LibraryAccess, view: View, question: Question, chat: Chat, spent: list[Usage]) -> bool:
    """Its writer saw two excerpts, so it is tried against the whole book."""
    answer = library.ask(question.question, book=view.id, until=view.until, stop=chat.stop)
    spent.append(answer.usage)
    return answer.status == "not_found" and not answer.error
