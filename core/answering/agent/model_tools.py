"""The agent's tools that have the model read a whole book. Each docstring is what the model is told."""

from collections.abc import Callable

from pydantic import BaseModel

from ...base.book import Range
from ...base.errors import ModelError
from ...language.quote_locating import locate
from ...models import prompts
from ...models.parallel_requests import side_by_side
from ...models.saved_replies import SavedReply
from ...models.text_windows import windows
from ...models.token_estimates import estimate_tokens
from ..answer_context import AnswerContext
from ..llm.summaries import summarise, unsummarised_tokens
from ..llm.written_answers import PROMPT_TOKENS
from .agent_state import AgentState

SCAN_WINDOW = 12_000  # Japanese characters


class Finding(BaseModel):
    note: str
    quote: str


class Findings(SavedReply):
    saved_as = "Findings"

    findings: list[Finding] = []


class ModelTools:
    def __init__(self, state: AgentState, context: AnswerContext) -> None:
        self.state = state
        self.context = context

    def all(self) -> list[Callable[..., str]]:
        return [self.scan, self.summaries]

    def scan(self, question: str, start: int = 0, end: int = 0, book: str = "") -> str:
        """Has the whole book, or a range, read for one question. Costly."""
        chat = self.context.query.model()
        view = self.state.views(book)[0]
        start = max(start, 0)
        end = min(end if end > 0 else view.until, view.until)
        size = min(chat.room(view.text, PROMPT_TOKENS), int(SCAN_WINDOW * view.language.script.scale))
        asked = {
            w: prompts.scan(question, view.text[slice(*w)]) for w in windows(start, end, size, view.cuts.sentences)
        }
        self.state.afford(sum(estimate_tokens(p.user) for p in asked.values() if not chat.saved(p, Findings, view.id)))
        found: dict[Range, str] = {}
        failed = []
        for window, reply in side_by_side(chat, lambda w: chat.ask_once(asked[w], Findings, view.id), asked):
            if isinstance(reply, ModelError):
                failed.append(f"@{window[0]}-{window[1]} could not be read: {reply}")
            else:
                found |= {at: f.note for f in reply.findings for at in locate(f.quote, view.folded, [window])[:1]}
        lines = [f"{self.state.keep([view.span(*at)])} ({found[at]})" for at in sorted(found)]
        return "\n".join([f"{len(lines)} findings", *failed, *lines])

    def summaries(self, book: str = "") -> str:
        """For the whole plot or its themes. Costly."""
        view = self.state.views(book)[0]
        self.state.afford(unsummarised_tokens(self.context.query.model(), view))
        text, passages = summarise(self.context, view)
        self.state.keep(passages)
        return text
