"""Running a strategy on a question: the rules, then retrieval and its answerer, and a fallback if a model fails."""

from dataclasses import dataclass, replace

from ..base.errors import Message, ModelError, say
from ..models.chat import Chat
from ..models.model_errors import SmallerContextError, UnsupportedError
from ..retrieval.composite.combined_search import COMBINED
from ..retrieval.retrievers.traversal import passes
from ..retrieval.stages import Retrieval
from .answer_context import AnswerContext, Verdict
from .guessed_names import with_guesses
from .questions.intents import AboutPeople, AboutText, CountWords, Recap
from .rules.by_intent import answer_by_rule
from .rules.closest_excerpt import closest_excerpt
from .rules.declines import absent_name
from .strategies import AUTO, STRATEGIES, Strategy


@dataclass(frozen=True)
class StrategyResult:
    strategy: str  # the one that ran
    found: Retrieval
    verdict: Verdict
    error: Message | None = None  # how the model failed


def run_strategy(name: str, context: AnswerContext) -> StrategyResult:
    chat = context.query.chat
    chosen = name if name != AUTO else _fittest(chat)
    strategy = STRATEGIES[chosen]
    found = Retrieval()
    # A model does everything better than the rules do, except counting.
    if verdict := answer_by_rule(CountWords if chat else AboutText, context, found):
        return StrategyResult(chosen, found, verdict)
    try:
        found = strategy.pipeline.run(context.query, context.views)
        for step in found.trace:
            context.report(step)
        context.drafts.show(found)
        if name == AUTO and chosen == "fusion":
            found = replace(found, notes=(*found.notes, say("This model cannot call tools, so fusion was used.")))
        verdict = None if chat else _without_a_model(strategy, context, found)
        return StrategyResult(chosen, found, with_guesses(verdict or strategy.answer(context, found), context))
    except ModelError as failure:
        # The chat has learnt what its model cannot do, so the second plan differs from the first.
        lacks_tools = isinstance(failure, UnsupportedError) and name == AUTO and chosen != _fittest(chat)
        if lacks_tools or isinstance(failure, SmallerContextError):
            return run_strategy(name, context)
        if chat is None or ("vectors" in strategy.needs and not found.passages):
            raise
        # What needs no model is still worth showing.
        found = found if found.passages else COMBINED.run(replace(context.query, chat=None), context.views)
        verdict = answer_by_rule(Recap, context, found) or closest_excerpt(context, found)
        return StrategyResult(chosen, found, verdict, failure.message)


def _fittest(chat: Chat | None) -> str:
    if chat is None or chat.is_small:
        return "combined"
    return "fusion" if "tools" in chat.abilities.lacks else "agent"


def _without_a_model(strategy: Strategy, context: AnswerContext, found: Retrieval) -> Verdict | None:
    if verdict := absent_name(context):
        return verdict
    uses_one_graph = strategy.pipeline.link is not None and len(context.views) == 1
    verdict = answer_by_rule(AboutPeople, context, found) if uses_one_graph else None
    # The rules read every relation, so their answer stands only on those that the filters let through.
    shown = verdict.found.triples if verdict and verdict.found else ()
    return verdict if all(passes(triple, context.query.options) for triple in shown) else None
