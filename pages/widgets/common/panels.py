"""An answer as three panels: triples, passages, and the answer with its evidence."""

from collections.abc import Sequence

from core.base.types import MEETINGS, Answer, Passage, Triple
from core.library import status_label

from .language import label, role, t, translate
from .markup import cite, heading, quiet, quote, tag, text
from .session import Session

MOST_QUOTES = 300


def three_panels(session: Session, answer: Answer) -> str:
    panels = (
        ("triples", heading(t("Triples"), len(answer.triples)), triples(session, answer)),
        ("passages", heading(t("Passages"), len(answer.passages)), passages(session, answer, answer.passages)),
        ("answer", heading(t("Answer")), verdict(session, answer)),
    )
    sections = (tag("section", f"panel {name}", head, tag("div", "scroll", body)) for name, head, body in panels)
    return tag("div", "frame", tag("div", "panels", *sections))


def hidden() -> str:
    return quiet(t("This answer is hidden, because it drew on text beyond where you have read."))


def status(answer: Answer) -> str:
    return tag("p", f"status {answer.status}", text(translate(status_label(answer))))


def verdict(session: Session, answer: Answer) -> str:
    # An excerpt is its own evidence, and once is enough.
    reply = "" if answer.status == "excerpt" else tag("p", "reply", text(answer.answer))
    return status(answer) + reply + notes(answer) + _evidence(session, answer)


def _evidence(session: Session, answer: Answer) -> str:
    spans = answer.evidence[:MOST_QUOTES]
    books = {span.book for span in spans} & session.books.keys()
    views = {book: session.view(book, answer.seen.get(book)) for book in books}
    shown = []
    for span in spans:
        context = views[span.book].sentence_span(span.start, span.end) if span.book in views else span
        shown.append(quote(session, context, [(span.start, span.end)], with_title=len(answer.seen) > 1))
    if len(answer.evidence) > MOST_QUOTES:
        shown.append(
            quiet(t("The first {count} are shown. The exported conversation has them all.", count=MOST_QUOTES))
        )
    return "".join(shown)


def passages(session: Session, answer: Answer, shown: Sequence[Passage]) -> str:
    quotes = []
    for passage in shown:
        marks = [(span.start, span.end) for span in answer.evidence if span.overlaps(passage)]
        score = t("score {score}", score=f"{passage.score:.2f}") if passage.score else t("read by the model")
        quotes.append(quote(session, passage, marks, tag("span", "", text(score)), len(answer.seen) > 1))
    return "".join(quotes) or quiet(t("No passages."))


def triples(session: Session, answer: Answer) -> str:
    rows = [
        tag(
            "div",
            "triple",
            statement(triple),
            tag("footer", "", cite(session, triple.book, triple.start, triple.end), properties(triple.properties)),
        )
        for triple in answer.triples
    ]
    return "".join(rows) or quiet(t("The graph has no relation for this question."))


def statement(triple: Triple) -> str:
    word = t("{role} of", role=role(triple.role)) if triple.role else label(triple.relation)
    link = tag("i", "inferred" if triple.inferred and triple.relation not in MEETINGS else "", text(word))
    return f"<b>{text(triple.subject)}</b> {link} <b>{text(triple.object)}</b>"


def properties(values: dict[str, str]) -> str:
    return tag("span", "", text("; ".join(f"{name}: {value}" for name, value in values.items())))


def cost(answer: Answer) -> str:
    parts = [answer.strategy, t("{seconds} s", seconds=f"{answer.seconds:.2f}")]
    if answer.usage.requests:
        parts.append(t("requests: {count}, tokens: {tokens}", count=answer.usage.requests, tokens=answer.usage.tokens))
    return " · ".join(parts)


def trace(answer: Answer) -> str:
    steps = (f"<dt>{text(translate(step.action))}</dt><dd>{text(step.detail)}</dd>" for step in answer.trace)
    summary = text(f"{t('How it was found')} · {cost(answer)}")
    opened = " open" if answer.strategy == "cypher" else ""  # its query and rows are the point
    return f'<details class="trace"{opened}><summary>{summary}</summary><dl>{"".join(steps)}</dl></details>'


def notes(answer: Answer) -> str:
    return quiet(" ".join(map(translate, answer.notes))) if answer.notes else ""
