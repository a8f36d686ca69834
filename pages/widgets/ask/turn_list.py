"""The questions and answers of a conversation."""

from functools import partial

import streamlit as st
from markupsafe import Markup

from core.base.answer import Answer, Extracts, WordCount
from core.evaluation import ASKED, Question, UserEvaluation
from core.facade.for_asking import AUTO, STOPPED, Turn

from ..common import answer_progress, charts, panels
from ..common.actions import button, show_error
from ..common.address import link
from ..common.markup import reveal, tag, text
from ..common.question_form import question_form
from ..common.session import Session
from ..common.translation import md, t, translate
from .composer import Asker
from .more_links import more_link
from .welcome import offer

QUICK_SECONDS = 0.6  # an answer that comes within this is drawn without a waiting state
SUBJECTS_LINKED = 3
TEST_FORM_WIDTH = 460


def show(session: Session, asker: Asker) -> bool:
    """Whether there are any."""
    chats = session.library.chats
    conversation = asker.conversation
    chats.wait(conversation, QUICK_SECONDS)
    turns = chats.turns(conversation)
    in_hand = session.library.reading.preferences().get("book")
    if not asker.request.books and in_hand != session.preferences.get("book"):
        st.rerun()  # the answer has put another book in hand, and the sidebar must show that one's guard
    for key, turn in turns.items():
        if turn is None:
            st.warning(t("A question and its answer cannot be read, and were skipped."))
            button(t("Clear it"), f"clear {key}", partial(chats.remove_turn, conversation, key))
            continue
        latest = key == max(turns)
        token = f"{key} {turn.waiting} {turn.answer and turn.answer.trace.seconds}" if latest else ""
        st.html(tag("p", "question", reveal(token), turn.request.question))
        if turn.waiting:
            _waiting(session, conversation, key)
        else:
            _finished(session, asker, key, turn, latest)
    return bool(turns)


@st.fragment(run_every=answer_progress.POLL_SECONDS)
def _waiting(session: Session, conversation: str, key: str) -> None:
    turn = session.library.chats.turns(conversation).get(key)
    if turn is None or not turn.waiting:
        st.rerun()
    work = session.library.chats.underway(conversation, key)
    answer_progress.stop_button(session, [work], key)
    draft, words = answer_progress.progress_of(session, work)
    st.html(panels.three_panels(session, draft, words) if draft else words)


def _finished(session: Session, asker: Asker, key: str, turn: Turn, latest: bool) -> None:
    answer = turn.answer
    if turn.error and (latest or answer is None):
        show_error(turn.error)
    if answer is None:
        with st.container(horizontal=True):
            button(t("Ask again"), f"again {key}", partial(asker.ask, turn.request.question, key))
            button(
                t("Remove"),
                f"remove {key}",
                partial(session.library.chats.remove_turn, asker.conversation, key),
                type="tertiary",
            )
    elif answer.spoils(session.guards):
        st.html(panels.hidden())
    elif latest:
        _in_full(session, answer)
        _offer_instead(session, asker, key, answer)
        _offer_other_ways(session, asker, key, answer)
    else:
        ellipsis = " …" if isinstance(answer.form, Extracts) else ""
        st.html(panels.status(answer) + tag("p", "earlier", answer.answer, ellipsis))
        sources = st.expander(t("Sources"), key=f"sources {key}", type="compact", on_change="rerun")
        if sources.open:
            with sources:
                _in_full(session, answer)
                _keep_as_a_test(session, key, answer)


def _in_full(session: Session, answer: Answer) -> None:
    if answer.error:
        alert = st.info if answer.error == STOPPED else st.error
        alert(md(translate(answer.error)) + " " + t("What could be found without the model is shown."))
    books = [book for book in answer.books if book in session.books]
    about = [text(t("Book: {title}", title=session.names[book])) for book in books]
    if answer.interpretation.understood:
        about.append(text(t("Understood as: {question}", question=answer.interpretation.understood)))
    if books and not isinstance(answer.form, Extracts) and not answer.next_steps.offers:
        book = books[0]
        known = session.view(book).graph.by_form
        about += [
            link(t("About {name}", name=name), "Graph", book=book, focus=known[name].id)
            for name in answer.interpretation.subjects[:SUBJECTS_LINKED]
            if name in known and known[name].named
        ]
    if books and answer.next_steps.more:
        about.append(more_link(session.view(books[0]), answer.next_steps.more))
    st.html(tag("p", "quiet", Markup(" · ").join(about)) + panels.three_panels(session, answer) + panels.trace(answer))
    if isinstance(answer.form, WordCount) and answer.evidence:
        for book in books:
            places = [span.start for span in answer.evidence if span.book == book]
            charts.by_chapter(session, book, answer.seen[book], places, t("Occurrences"))


def _keep_as_a_test(session: Session, key: str, answer: Answer) -> None:
    if answer.error or answer.books[0] not in session.books:
        return
    evaluation = UserEvaluation(session.library)
    kept = st.session_state.setdefault("kept as tests", set())

    def save(question: Question) -> None:
        evaluation.sets.put_question(ASKED, question)
        kept.add((key, answer.trace.seconds))

    if (key, answer.trace.seconds) in kept:
        st.html(tag("p", "quiet", link(t("Saved as a test question. Open Evaluate"), "Evaluate", set=ASKED)))
        return
    with (
        st.popover(t("Save as a test question"), type="tertiary", icon=":material/fact_check:"),
        st.container(width=TEST_FORM_WIDTH),
    ):
        st.caption(t("Correct it first, if the answer is wrong."))
        question_form(f"test {key} {answer.trace.seconds}", evaluation.question_from(answer), save)


def _offer_instead(session: Session, asker: Asker, key: str, answer: Answer) -> None:
    book = answer.books[0]
    if not answer.next_steps.offers or book not in session.books:
        return
    if isinstance(answer.form, Extracts):
        st.caption(t("Other chapters have the same number."))
    else:
        ways = (
            link(t("follow a word or motif through the book"), "Read", book=book),
            link(t("set up a chat model"), "Settings"),
        )
        choices = Markup(" · ").join([*ways, t("or ask one of these")])
        st.html(tag("p", "quiet", t("You can:"), " ", choices))
    offer(asker, book, answer.next_steps.offers, f"offered {key}")


def _offer_other_ways(session: Session, asker: Asker, key: str, answer: Answer) -> None:
    strategy = asker.request.strategy
    again = partial(asker.ask, answer.question, key)
    books = tuple(book for book in answer.books if book in session.books) or asker.request.books
    with st.container(horizontal=True, vertical_alignment="center"):
        if answer.next_steps.scan_tokens:
            words = t("Read the whole book for this (about {tokens} tokens)", tokens=answer.next_steps.scan_tokens)
            button(words, f"scan {key}", partial(again, books=books, strategy="agent", allow_scan=True), type="primary")
        if answer.error or strategy not in (answer.strategy, AUTO):
            words = t("Ask again with {strategy}", strategy=strategy)
            button(words, f"again {key} {strategy}", partial(again, books=books), icon=":material/refresh:")
        _keep_as_a_test(session, key, answer)
        if others := [book for book in answer.next_steps.runners_up if book in session.books]:
            st.caption(t("Another book?"), width="content")
        for book in others:
            button(
                md(session.books[book].title), f"instead {key} {book}", partial(again, books=(book,)), type="tertiary"
            )
