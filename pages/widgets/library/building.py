"""Building a book's graph with the model: the cost first, then progress, then a report."""

import streamlit as st

from core.base.errors import NO_MODEL
from core.base.types import Book
from core.library.jobs import Job

from ..common import progress as work
from ..common.language import md, t, told
from ..common.markup import cite, tag, text
from ..common.session import Session, action, remember


def show(session: Session, book: Book) -> None:
    library, until = session.library, session.positions.get(book.id)
    if not library.settings.has_model:
        st.info(t("The quick graph is ready. A model finds more relations, and describes each character."))
        st.page_link("pages/Settings.py", label=md(told(NO_MODEL)), icon=":material/settings:")
        return
    with st.spinner(t("Working out the cost…")):
        cost = library.estimate(book.id, until=until)
    if until is not None:
        st.caption(t("Only the part that you have read is sent. Build again when you have read on."))
    if not cost.windows:
        return
    requests, tokens, money = st.columns(3)
    requests.metric(t("Requests, at most"), cost.requests)
    tokens.metric(t("Tokens, about"), f"{cost.input_tokens + cost.output_tokens:,}")
    money.metric(t("Cost, about"), t("unknown") if cost.dollars is None else f"${cost.dollars:.2f}")
    cap = st.number_input(t("Stop at this many tokens"), 0, value=None, step=10_000, placeholder=t("No cap"), width=260)

    def run(job: Job) -> object:
        return library.build(book.id, until=until, max_tokens=cap, progress=job.progress, stop=job.stop)

    if st.button(t("Build with {model}", model=md(library.settings.model)), type="primary"):
        session.jobs.start(Job("build", book.id, session.person), run)
        remember(opened={})
        st.rerun()


def show_job(session: Session, book: Book) -> None:
    job = session.jobs.latest("build", book.id)
    if job is None:
        return
    if job.active:
        work.live_progress(session, [job])
        words = t("Stopping…") if job.stop.is_set() else t("Cancel")
        st.button(words, key=f"cancel {book.id}", disabled=job.stop.is_set(), on_click=action(job.stop.set))
    elif job.error:
        st.error(md(told(job.error)))
    else:
        report = job.result
        done = t("Built {done} of {count} parts.", done=report.done, count=report.windows)
        dropped = t(
            "Dropped as not in the text: names {names}, quotes {quotes}.",
            names=report.dropped_names,
            quotes=report.dropped_quotes,
        )
        if report.complete and not session.library.built_share(book.id):
            st.warning(f"{done} {t('The model found nothing that is in the text.')} {dropped}")
        elif report.complete:
            st.success(f"{done} {dropped}")
        else:
            st.warning(f"{done} " + t("Build again to go on. What is done is not sent twice."))
        for (start, end), reason in report.failed:
            st.html(tag("p", "quiet", cite(session, book.id, start, start), text(f" {start}–{end}: {told(reason)}")))
