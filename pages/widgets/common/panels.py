"""An answer as three panels: the answer with its evidence, the passages, and the triples."""

from collections.abc import Sequence
from typing import assert_never

from markupsafe import Markup

from core.base.answer import Answer, Excerpt, Extracts, Prose, Usage, WordCount
from core.base.book import Passage, Span
from core.base.citations import money
from core.base.story_graph import MEETINGS, Triple
from core.facade.for_asking import status_label

from .markup import bold, cite, heading, highlighted, quiet, quote, tag, text
from .session import Session
from .translation import label, role, t, translate

MOST_QUOTES = 300
OPENING = 40  # characters by which a passage is known in a list


def three_panels(session: Session, answer: Answer, so_far: Markup | None = None) -> Markup:
    """`so_far` stands in the place of an answer that is not finished."""
    others = [passage for passage in answer.passages if not _repeats_the_answer(passage, answer)]
    name = t("Passages") if len(others) == len(answer.passages) else t("Other passages")
    panels = [("answer", heading(t("Answer")), so_far or verdict(session, answer))]
    if others or not (isinstance(answer.form, Extracts) or answer.next_steps.offers):
        panels.append(("passages", heading(name, len(others)), passages(session, answer, others)))
    if answer.evidence or not answer.next_steps.offers:
        panels.append(("triples", heading(t("Triples"), len(answer.triples)), triples(session, answer)))
    return side_by_side(panels)


def side_by_side(panels: list[tuple[str, Markup, Markup]]) -> Markup:
    """Each has a style, a heading and a body."""
    sections = (tag("section", f"panel {name}", head, tag("div", "scroll", body)) for name, head, body in panels)
    return tag("div", "frame", tag("div", "panels", *sections))


def _repeats_the_answer(passage: Passage, answer: Answer) -> bool:
    return answer.status == "excerpt" and any(map(passage.overlaps, answer.evidence))


def hidden() -> Markup:
    return quiet(t("This answer is hidden, because it drew on text beyond where you have read."))


def status(answer: Answer) -> Markup:
    return tag("p", f"status {answer.status}", translate(status_label(answer)))


def verdict(session: Session, answer: Answer) -> Markup:
    match answer.form:
        case Extracts():
            body = Markup().join(quiet(translate(note)) for note in answer.notes) + _evidence(session, answer)
        case Excerpt():
            body = _excerpt(session, answer) + notes(answer)
        case Prose() | WordCount():
            body = _reply(answer) + notes(answer) + _evidence(session, answer)
        case _:
            assert_never(answer.form)
    return status(answer) + body


def _reply(answer: Answer) -> Markup:
    lines = answer.answer.split("\n")
    shown = (tag("p", "reply", highlighted(Span("", 0, len(line), line), ())) for line in lines if line.strip())
    return tag("div", "several" if len(lines) > 1 else "", *shown)


def _excerpt(session: Session, answer: Answer) -> Markup:
    """After the sentence that leads up to it, which usually says who "she" is."""
    span = answer.evidence[0]
    lead = ""
    if span.book in session.books:
        view = session.view(span.book, answer.seen.get(span.book))
        previous = max(view.index.sentence_at(span.start) - 1, 0)
        start, _ = view.sentence(previous)
        chapter = view.book.chapter_at(span.start)
        if not chapter or chapter.start < start:
            lead = view.text[start : span.start]
    marks = [(answer.phrase.start, answer.phrase.end)] if answer.phrase else []
    return tag("div", "excerpt", quote(session, span, marks, with_title=len(answer.seen) > 1, lead=lead))


def _evidence(session: Session, answer: Answer) -> Markup:
    spans = answer.evidence[:MOST_QUOTES]
    books = {span.book for span in spans} & session.books.keys()
    views = {book: session.view(book, answer.seen.get(book)) for book in books}
    shown = []
    for span in spans:
        context = views[span.book].sentence_span(span.start, span.end) if span.book in views else span
        marks = [] if isinstance(answer.form, Extracts) else [(span.start, span.end)]
        shown.append(quote(session, context, marks, with_title=len(answer.seen) > 1))
    if len(answer.evidence) > MOST_QUOTES:
        shown.append(
            quiet(t("The first {count} are shown. The exported conversation has them all.", count=MOST_QUOTES))
        )
    return Markup().join(shown)


def passages(session: Session, answer: Answer, shown: Sequence[Passage]) -> Markup:
    quotes = []
    for passage in shown:
        marks = [(span.start, span.end) for span in answer.evidence if span.overlaps(passage)]
        source = "" if passage.score else tag("span", "", t("read by the model"))
        quotes.append(quote(session, passage, marks, source, len(answer.seen) > 1))
    return Markup().join(quotes) or quiet(t("No passages."))


def triples(session: Session, answer: Answer) -> Markup:
    rows = [
        tag(
            "div",
            "triple",
            statement(triple),
            tag("footer", "", cite(session, triple.book, triple.start, triple.end), properties(triple.properties)),
        )
        for triple in answer.triples
    ]
    return Markup().join(rows) or quiet(t("The graph has no relation for this question."))


def statement(triple: Triple) -> Markup:
    word = t("{role} of", role=role(triple.role)) if triple.role else label(triple.relation)
    is_guess = triple.inferred and triple.relation not in MEETINGS
    relation = tag("i", "inferred" if is_guess else "", word)
    return Markup(" ").join([bold(triple.subject), relation, bold(triple.object)])


def properties(values: dict[str, str]) -> Markup:
    return tag("span", "", "; ".join(f"{name}: {value}" for name, value in values.items()))


def cost(answer: Answer) -> str:
    parts = [answer.strategy, t("{seconds} s", seconds=f"{answer.trace.seconds:.2f}")]
    if answer.usage.requests:
        parts.append(spent(answer.usage, answer.dollars))
    return " · ".join(parts)


def spent(usage: Usage, dollars: float | None) -> str:
    used = t("requests: {count}, tokens: {tokens}", count=usage.requests, tokens=usage.tokens)
    return used if dollars is None else f"{used} · {money(dollars)}"


def trace(answer: Answer) -> Markup:
    rows = [(translate(step.action), step.detail) for step in answer.trace.steps]
    if len({passage.score for passage in answer.passages}) > 1:
        scores = (f"{p.score:.3g}  {' '.join(p.text.split())[:OPENING]}…" for p in answer.passages if p.score)
        rows.append((t("The passages' scores"), "\n".join(scores)))
    step = Markup("<dt>{}</dt><dd>{}</dd>")
    steps = Markup().join(step.format(text(action), text(detail)) for action, detail in rows)
    summary = text(f"{t('How it was found')} · {cost(answer)}")
    opened = " open" if answer.strategy == "cypher" else ""  # its query and rows are the point
    return Markup('<details class="trace"{}><summary>{}</summary><dl>{}</dl></details>').format(opened, summary, steps)


def notes(answer: Answer) -> Markup:
    return quiet(" ".join(map(translate, answer.notes))) if answer.notes else Markup()
