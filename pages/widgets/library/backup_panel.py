"""Backing up, restoring and checking the library."""

import streamlit as st

from core.base.errors import Message
from core.facade.for_books import Backup, CheckReport, CopyReport, Job

from ..common import controls, job_progress
from ..common.actions import attempt, button, show_error, show_failure
from ..common.markup import quiet
from ..common.session import Session, remember
from ..common.translation import md, t, translate
from ..web.gate import BACKUP_ROUTE

BYTES_A_MEGABYTE = 1e6
LEAST_MEGABYTES_SHOWN = 0.1  # or a small backup would look empty


def show(session: Session) -> None:
    maintenance = session.library.maintenance
    job = maintenance.latest()
    busy = job is not None and job.active
    st.caption(t("A backup is one file with your books, graphs, corrections and conversations. It holds no key."))
    with st.container(horizontal=True):
        off = busy or not session.books
        button(t("Make a backup"), "back up", maintenance.back_up, disabled=off, icon=":material/save:")
        button(t("Check for damage"), "check", maintenance.check, disabled=busy, icon=":material/troubleshoot:")
    _show_job(session, job, "backup", "check", "repair")
    _restoring(session, busy)
    _show_job(session, job, "restore")


def _restoring(session: Session, busy: bool) -> None:
    key = f"backup {st.session_state.get('restores', 0)}"

    def restore() -> None:
        if file := st.session_state[key]:
            attempt("restore", lambda: session.library.maintenance.restore(file.name, file.getvalue()))
        remember(restores=st.session_state.get("restores", 0) + 1)  # a new key empties the box

    words = t("Restore a backup. It adds what the library lacks, and overwrites nothing.")
    st.file_uploader(words, key=key, on_change=restore, disabled=busy)
    controls.refusal_of_large_files(st.get_option("server.maxUploadSize"))
    show_failure("restore")


def _show_job(session: Session, job: Job | None, *tasks: str) -> None:
    if job is None or job.subject not in tasks:
        return
    if job.active:
        job_progress.live_progress(session, [job])
        return
    job_progress.note_seen([job])
    if job.error:
        show_error(job.error)
    elif isinstance(job.result, Backup):
        _show_backup(job.result)
    elif isinstance(job.result, CopyReport):
        st.success(t("Restored. {summary}", summary=translate(job.result.summary())))
        _warn(job.result.problems)
    else:
        _show_findings(session, job.result, repaired=job.subject == "repair")


def _show_backup(backup: Backup) -> None:
    if not backup.is_here:
        st.info(t("The last backup is not on this machine. Make a new one to download it here."))
        return
    if backup.copied.problems:
        st.warning(t("The backup holds all that is sound. Some things are damaged:"))
        _show_list(backup.copied.problems)
    megabytes = max(backup.path.stat().st_size / BYTES_A_MEGABYTE, LEAST_MEGABYTES_SHOWN)
    words = t("Download the backup (books: {books}, {size} MB)", books=backup.copied.books, size=f"{megabytes:.1f}")
    st.link_button(words, BACKUP_ROUTE, type="primary", icon=":material/download:")


def _show_findings(session: Session, found: CheckReport, repaired: bool) -> None:
    if not found.damaged:
        st.success(t("The library is whole. Books: {count}.", count=found.books))
    elif repaired:
        alert = st.info if found.lost else st.success
        alert(t("The repair is finished."))
        _warn(found.lost)
        _show_list(found.damaged)
        if found.folder:
            st.caption(t("What was set aside is in {path}.", path=md(str(found.folder))))
    else:
        st.warning(t("These things are damaged. A repair makes again what it can, and sets aside the rest."))
        _show_list(found.damaged)
        _warn(found.lost)
        button(t("Repair"), "repair", session.library.maintenance.repair, type="primary")


def _warn(lines: list[Message]) -> None:
    for line in lines:
        st.warning(md(translate(line)), icon=":material/warning:")


def _show_list(lines: list[Message]) -> None:
    if lines:
        st.html(quiet("\n".join(map(translate, lines))))
