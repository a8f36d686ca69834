"""Building a book's graph with the model: the cost first, then progress, then a report."""

from functools import partial

import streamlit as st

from core.base.book import Book
from core.base.citations import duration, money
from core.base.errors import NO_MODEL
from core.facade.for_asking import STOPPED

from ..common import job_progress, panels
from ..common.actions import button, show_error
from ..common.markup import cite, tag
from ..common.session import Session, remember
from ..common.translation import md, t, translate

CAP_STEP = 10_000
CAP_WIDTH = 260


def show(session: Session, book: Book) -> None:
    settings = session.library.settings
    st.caption(t("The quick graph is ready. A model finds more relations, and describes each character."))
    if not settings.has_model:
        st.page_link("pages/Settings.py", label=md(translate(NO_MODEL)), icon=":material/settings:")
        return
    with st.spinner(t("Working out the cost…")):
        cost = session.library.model_jobs.estimate(book.id)
    if book.id in session.guards:
        st.caption(t("Only the part that you have read is sent. Build again when you have read on."))
    if not cost.windows:
        return
    if session.library.model_jobs.built_share(book.id) and cost.requests >= cost.windows + (cost.windows > 1):
        st.warning(t("The model or the size of its parts has changed since the last build, so all is read again."))
    cap = session.preferences.get("cap", "")
    st.session_state.setdefault(f"cap {book.id}", int(cap) if cap.isdecimal() else None)
    needed = cost.input_tokens + cost.output_tokens
    requests, tokens, price = st.columns([1, 1, 1])
    requests.metric(t("Requests, at most"), cost.requests)
    tokens.metric(t("Tokens, about"), f"{needed:,}")
    if cost.seconds is not None and not cost.dollars:
        price.metric(t("Time"), translate(duration(cost.seconds)))
    else:
        price.metric(t("Cost, about"), t("no price set") if cost.dollars is None else md(money(cost.dollars)))
    me = session.library.members.me()
    if me.id and me.limit is not None:
        left = max(me.limit - me.spent, 0)
        if left < needed:
            st.warning(t("You have {count} tokens left today, so the build will stop short.", count=left))
    st.number_input(
        t("Stop at this many tokens"),
        0,
        value=None,
        key=f"cap {book.id}",
        step=CAP_STEP,
        placeholder=t("No cap"),
        width=CAP_WIDTH,
    )

    def build() -> None:
        chosen = st.session_state[f"cap {book.id}"]
        session.library.reading.prefer("cap", "" if chosen is None else str(chosen))  # or going on would have no cap
        session.library.model_jobs.build(book.id, chosen)
        remember(opened={})

    button(t("Build with {model}", model=md(settings.model)), f"start build {book.id}", build, type="primary")


def show_job(session: Session, book: Book) -> None:
    job = session.library.jobs.latest("build", book.id)
    if job is None:
        return
    if job.active:
        job_progress.live_progress(session, [job])
        if not session.user.may_change(job.owner):
            st.caption(t("Started by {name}", name=md(session.library.members.name_of(job.owner))))
            return
        words = t("Stopping…") if job.stop.is_set() else t("Cancel")
        button(words, f"cancel {job.id}", partial(session.library.jobs.cancel, job), disabled=job.stop.is_set())
        return
    if job.owner != session.user.id:
        return
    job_progress.note_seen([job])
    if job.error:
        show_error(job.error)
    else:
        report = job.result
        done = t("Built {done} of {count} parts.", done=report.done, count=report.windows)
        dropped = t(
            "Dropped as not in the text: names {names}, quotes {quotes}.",
            names=report.dropped_names,
            quotes=report.dropped_quotes,
        )
        if report.complete and not session.library.model_jobs.built_share(book.id):
            st.warning(f"{done} {t('The model found nothing that is in the text.')} {dropped}")
        elif report.complete:
            st.success(f"{done} {dropped}")
        else:
            why = md(translate(report.stopped)) if report.stopped else ""
            if report.stopped == STOPPED and report.usage.requests:
                why += " " + t("Replies that were on their way are kept as they arrive.")
            st.warning(f"{done} {why} " + t("Build again to go on. What is done is not sent twice."))
        if report.usage.requests:
            st.caption(md(panels.spent(report.usage, report.dollars)))
        for (start, end), reason in report.failed:
            st.html(tag("p", "quiet", cite(session, book.id, start, start), f" {start}–{end}: {translate(reason)}"))
