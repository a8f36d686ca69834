"""The `global` strategy: questions about a whole book, answered from summaries made on first use."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...base.answer import Step
from ...base.book import Passage, Range, Span
from ...base.errors import ModelError, say
from ...base.story_graph import MEETINGS, Graph
from ...books.view import View
from ...graph.walks import communities
from ...language.quote_locating import locate
from ...models import prompts
from ...models.chat import Chat, request_for, tokens_of
from ...models.parallel_requests import side_by_side
from ...models.prompts import Prompt
from ...models.saved_replies import SavedReply
from ...models.token_estimates import estimate_tokens, price
from ...retrieval.name_linking import describe
from ...retrieval.stages import Retrieval
from ..answer_context import AnswerContext, Verdict
from .written_answers import PROMPT_TOKENS, books_line, triple_line, write_answer

SECTION_TOKENS = 14_000
COMMUNITIES = 3
MEMBERS = 8
TIES = 12
MERGED = 4
NOTE_TOKENS = 400  # of one summary with its quotes, for the estimate
NAMED_IN_LABEL = 3
QUOTES_EACH = 3
LONGEST_SUMMARY = 1000


class Summary(SavedReply):
    saved_as = "Summary"

    summary: str
    quotes: list[str] = []


@dataclass(frozen=True)
class Note:
    label: str
    summary: str
    quotes: list[Span]

    def __str__(self) -> str:
        return f"[{self.label}] {self.summary}" + "".join(f"\n  quote: {quote.text}" for quote in self.quotes)


def answer_from_summaries(context: AnswerContext, found: Retrieval) -> Verdict:
    summaries = [summarise(context, view, with_communities=True) for view in context.views]
    found = replace(found, passages=tuple(passage for _, passages in summaries for passage in passages))
    preface = "These are summaries. Only what follows “quote:” is the book's own text."
    material = prompts.fenced(f"{books_line(context)}\n" + "\n\n".join(text for text, _ in summaries))
    return replace(write_answer(context, found, f"{preface}\n{material}", fuller=True), found=found)


def unsummarised_tokens(chat: Chat, view: View) -> int:
    asked = [prompts.summarise_section(view.text[start:end]) for start, end in _sections(chat, view)]
    return sum(estimate_tokens(prompt.user) for prompt in asked if not chat.saved(prompt, Summary, view.id))


def summary_cost(chat: Chat, view: View) -> tuple[int, float | None]:
    """The tokens and dollars that an answer from summaries would take, without what is saved already."""
    sections = [prompts.summarise_section(view.text[start:end]) for start, end in _sections(chat, view)]
    asked = [*sections, *(prompt for _, prompt, _ in _community_tasks(chat, view))]
    unpaid = [prompt for prompt in asked if not chat.saved(prompt, Summary, view.id)]
    sent = sum(tokens_of(request_for(prompt, Summary)) for prompt in unpaid) + PROMPT_TOKENS + len(asked) * NOTE_TOKENS
    received = (len(unpaid) + 1) * NOTE_TOKENS
    return sent + received, price(chat.settings, sent, received)


def summarise(context: AnswerContext, view: View, with_communities: bool = False) -> tuple[str, list[Passage]]:
    """The summaries, and the sentences that they quote."""
    chat = context.query.model()
    sections = _sections(context.query.model(), view)
    tasks = [(_label(view, part), prompts.summarise_section(view.text[slice(*part)]), [part]) for part in sections]
    notes = _notes(context, view, tasks)
    groups = _notes(context, view, _community_tasks(chat, view)) if with_communities else []
    spent = PROMPT_TOKENS + estimate_tokens("".join(map(str, groups)) + context.earlier_turns)
    while len(notes) > 1 and sum(len(str(note)) for note in notes) > chat.room(view.text, spent) / len(context.views):
        runs = [notes[at : at + MERGED] for at in range(0, len(notes), MERGED)]
        merges = [(run[0].label, prompts.summarise_summaries("\n".join(map(str, run))), _places(run)) for run in runs]
        notes = _notes(context, view, merges)
    sentences = dict.fromkeys(view.sentence_around(*place) for place in _places(notes + groups))
    return "\n".join(map(str, notes + groups)), [Passage(**vars(view.span(*place)), score=1.0) for place in sentences]


def _places(notes: Sequence[Note]) -> list[Range]:
    return [(quote.start, quote.end) for note in notes for quote in note.quotes]


def _sections(chat: Chat, view: View) -> list[Range]:
    size = min(chat.room(view.text, PROMPT_TOKENS), SECTION_TOKENS * view.language.script.letters_a_token)
    return view.windows(size)


def _label(view: View, part: Range) -> str:
    labels = dict.fromkeys(view.book.chapter_label(at) for at in (part[0], part[1] - 1))
    return f"{' - '.join(filter(None, labels))} @{part[0]}".strip()


def _community_tasks(chat: Chat, view: View) -> list[tuple[str, Prompt, list[Range]]]:
    """Summaries that were paid for before ties were withdrawn are kept, until the graph changes in another way."""

    def are_saved(tasks: list[tuple[str, Prompt, list[Range]]]) -> bool:
        return bool(tasks) and all(chat.saved(prompt, Summary, view.id) for _, prompt, _ in tasks)

    current = _tasks_for(chat, view, view.graph)
    if are_saved(current):
        return current
    earlier = _tasks_for(chat, view, view.graph_with_unconfirmed_ties())
    return earlier if are_saved(earlier) else current


def _tasks_for(chat: Chat, view: View, graph: Graph) -> list[tuple[str, Prompt, list[Range]]]:
    tasks = []
    for group in [group[:MEMBERS] for group in communities(graph) if len(group) > 2][:COMMUNITIES]:
        ties = [relation for relation in graph.relations if {relation.source, relation.target} <= set(group)]
        ties = sorted(ties, key=lambda relation: (relation.type in MEETINGS, -relation.weight))[:TIES]
        lines = [describe(graph.by_id[member]) for member in group]
        lines += [f"{triple_line(graph.triple(tie))}: {view.text[tie.start : tie.end]}" for tie in ties]
        prompt = prompts.summarise_community("\n".join(lines)[: chat.room(view.text, PROMPT_TOKENS)])
        label = ", ".join(graph.by_id[member].name for member in group[:NAMED_IN_LABEL])
        tasks.append((label, prompt, [tie.spans[0] for tie in ties]))
    return tasks


def _notes(context: AnswerContext, view: View, tasks: list[tuple[str, Prompt, list[Range]]]) -> list[Note]:
    chat = context.query.model()
    notes: dict[int, Note] = {}
    failure = None
    for at, reply in side_by_side(chat, lambda at: chat.ask_once(tasks[at][1], Summary, view.id), range(len(tasks))):
        if isinstance(reply, ModelError):
            failure = reply  # the rest are still worth saving
            continue
        label, _, likely = tasks[at]
        quotes = [
            view.span(*place) for quote in reply.quotes[:QUOTES_EACH] for place in locate(quote, view.folded, likely)
        ]
        notes[at] = Note(label, reply.summary[:LONGEST_SUMMARY], quotes)
        context.report(Step(say("Summarised {label}", label=label), reply.summary))
    if failure:
        raise failure
    return [notes[at] for at in sorted(notes)]
