"""The conversation on the Ask page."""

import time
from concurrent.futures import Future, wait
from dataclasses import dataclass

import streamlit as st

from core.base.errors import YomitokiError
from core.base.types import Answer, Step
from core.retrieval.options import Options
from core.users.reader import Conversation, as_markdown

from ..common import charts, panels
from ..common.controls import download
from ..common.language import md, t, told
from ..common.links import link
from ..common.markup import quiet, reveal, tag, text
from ..common.session import Session, action, mirrored, remember, server

NEW = "new"


@dataclass(frozen=True)
class Asking:
    """A question is answered on a thread of its own, so that no click can waste what it has cost."""

    question: str
    steps: list[Step]
    answer: Future[Answer]


def conversation() -> Conversation:
    current: Conversation = st.session_state.setdefault("conversation", Conversation())
    return current


def ask(
    session: Session, question: str, books: list[str], strategy: str, again: bool = False, allow_scan: bool = False
) -> None:
    """With `again`, the answer takes the last one's place."""
    talk, steps = conversation(), list[Step]()
    options = Options(fuller=bool(st.session_state.get("fuller")), allow_scan=allow_scan)
    positions, unfinished = session.positions, st.session_state.get("asking")

    def work() -> Answer:
        if unfinished:
            wait([unfinished.answer])
        history = talk.turns[: -1 if again else None]
        answer = session.library.ask(
            question,
            book=books,
            strategy=strategy,
            until=positions,
            options=options,
            history=history,
            on_step=steps.append,
        )
        answer.runners_up = answer.runners_up or (_others(talk.turns[-1], answer) if again else [])
        talk.turns = [*history, answer]
        try:
            session.reader.save(talk)
        except YomitokiError as error:  # a read-only library can still be asked
            answer.notes.append(error.message)
        return answer

    remember(asking=Asking(question, steps, server().questions.submit(work)))


def _others(before: Answer, now: Answer) -> list[str]:
    return [book for book in (*before.books, *before.runners_up) if book not in now.books]


def keep_in_address(session: Session) -> None:
    """So that reloading the page reopens the conversation."""
    if "conversation" not in st.session_state and "talk" in st.query_params:
        remember(conversation=session.reader.open(st.query_params["talk"]))
    wanted = {"talk": conversation().id} if conversation().turns else {}
    if st.query_params.to_dict() != wanted:
        st.query_params.from_dict(wanted)


def show_turns(session: Session) -> None:
    turns = conversation().turns
    for number, turn in enumerate(turns):
        latest = number == len(turns) - 1 and "asking" not in st.session_state
        st.html(tag("p", "question", reveal(f"{number} {turn.seconds}" * latest), text(turn.question)))
        if turn.spoils(session.positions):
            st.html(panels.hidden())
        elif latest:
            _in_full(session, turn)
            _ask_otherwise(session, turn)
        else:
            st.html(panels.status(turn) + tag("p", "earlier", text(turn.answer)))
            sources = st.expander(t("Sources"), key=f"{conversation().id} {number}", type="compact", on_change="rerun")
            if sources.open:
                with sources:
                    _in_full(session, turn)


def finish_asking() -> None:
    asking: Asking | None = st.session_state.get("asking")
    if asking is None:
        return
    st.html(tag("p", "question", reveal(str(id(asking))), text(asking.question)))
    began, shown = time.monotonic(), 0
    status = st.status(t("Reading…"), expanded=True)
    while not wait([asking.answer], 0.3).done:
        for step in asking.steps[shown:]:
            status.html(quiet(f"{told(step.action)}  {step.detail[:200]}"))
            shown += 1
        status.update(
            label=t("Reading…") + " " + t("{seconds} s", seconds=int(time.monotonic() - began)), expanded=True
        )
    del st.session_state["asking"]
    try:
        remember(book=asking.answer.result().books[0])
    except YomitokiError as error:
        remember(unanswered=(asking.question, error.message))
    st.rerun()


def _in_full(session: Session, turn: Answer) -> None:
    if turn.error:
        st.error(md(told(turn.error)) + " " + t("What could be found without the model is shown."))
    about = [t("Book: {title}", title=session.names[book]) for book in turn.books if book in session.books]
    about += [t("Understood as: {question}", question=turn.understood)] * bool(turn.understood)
    known = session.view(turn.books[0]).graph.by_form if turn.books[0] in session.books else {}
    cast = [
        link(t("About {name}", name=name), "Graph", book=turn.books[0], entity=known[name].id)
        for name in turn.subjects[:3]
        if name in known
    ]
    st.html(
        tag("p", "quiet", " · ".join([*map(text, about), *cast]))
        + panels.three_panels(session, turn)
        + panels.notes(turn)
        + panels.trace(turn)
    )
    for book in turn.books if turn.counted and turn.evidence else ():
        if book in session.books:
            places = [span.start for span in turn.evidence if span.book == book]
            charts.by_chapter(session, book, turn.seen[book], places, t("Occurrences"))


def _ask_otherwise(session: Session, turn: Answer) -> None:
    strategy = st.session_state.get("strategy", turn.strategy)
    books = [book for book in turn.books if book in session.books]
    with st.container(horizontal=True, vertical_alignment="center"):
        if turn.scan_tokens:
            st.button(
                t("Read the whole book for this (about {tokens} tokens)", tokens=turn.scan_tokens),
                type="primary",
                on_click=action(ask, session, turn.question, books, "agent", True, True),
            )
        if turn.error or strategy not in (turn.strategy, "auto"):
            again = action(ask, session, turn.question, books, strategy, True)
            st.button(t("Ask again with {strategy}", strategy=strategy), icon=":material/refresh:", on_click=again)
        if others := [book for book in turn.runners_up if book in session.books]:
            st.caption(t("Another book?"), width="content")
        for book in others:
            instead = action(ask, session, turn.question, [book], strategy, True)
            st.button(md(session.books[book].title), key=f"instead {book}", type="tertiary", on_click=instead)


def saved_conversations(session: Session) -> None:
    saved, current = session.reader.conversations(), conversation()
    names = {NEW: t("New conversation")}
    names |= {key: f"{len(saved) - at}. {title}" for at, (key, title) in enumerate(saved.items())}

    def reopen(key: str) -> None:
        remember(conversation=Conversation() if key == NEW else session.reader.open(key))

    def delete() -> None:
        session.reader.delete(current.id)
        reopen(NEW)

    with st.popover(t("Conversations"), icon=":material/history:"):
        shown = current.id if current.id in saved else NEW
        st.selectbox(t("Open"), names, format_func=names.__getitem__, **mirrored("saved", shown, reopen))
        if current.turns:
            st.button(t("New conversation"), icon=":material/add:", on_click=action(reopen, NEW))
            turns = [turn for turn in current.turns if not turn.spoils(session.positions)]
            books = {book: known for book in session.books if (known := session.known(book))}
            download(t("Export as Markdown"), current.turns[0].question, "md", lambda: as_markdown(turns, books))
            st.button(t("Delete this conversation"), icon=":material/delete:", on_click=action(delete))
