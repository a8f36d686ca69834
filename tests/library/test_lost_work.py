"""Nothing that was typed, uploaded or paid for is lost."""

import threading

import pytest

from core.base.errors import InputError, StoreError
from core.evaluation import Question
from core.evaluation.experiment import evaluate
from core.library.api import Library
from core.library.jobs.job import Job
from core.models.model_errors import STOPPED
from core.models.request_runner import ATTEMPTS
from support import ENGLISH, JAPANESE, wait_for
from support.scripted import answer, failure


def test_a_corrected_title_outlasts_a_change_of_encoding(library):
    editor = library.for_local_user().editor
    (added,) = library.add("a.txt", data="Zoë said café.".encode(), encoding="cp1252")
    titled = editor.edit(added.book, "Coffee", "Lee", "cp1252")
    editor.edit(titled, "Coffee", "Lee", "utf-8")
    assert [(book.title, book.author, book.encoding) for book in library.books()] == [("Coffee", "Lee", "utf-8")]


def test_two_forms_keep_each_others_changes_and_a_clash_is_refused(samples):
    editor = samples.for_local_user().editor
    shown = samples.book(ENGLISH)
    editor.edit(shown, "First", shown.author, shown.encoding)
    editor.edit(shown, shown.title, "Lee", shown.encoding)
    with pytest.raises(InputError, match="changed elsewhere"):
        editor.edit(shown, "Second", shown.author, shown.encoding)
    assert (samples.book(shown.id).title, samples.book(shown.id).author) == ("First", "Lee")


def test_a_queued_import_is_taken_up_after_a_restart(library, home):
    never = threading.Event()
    library.serve()
    library.shared.jobs.start(Job("import", "a long one"), lambda job: never.wait())
    ann = library.for_account("password:ann")
    ann.reading.prefer("private", "yes")
    ann.editor.add("Mill.txt", b"The mill stood still.")
    library.close()
    with Library() as restarted:
        restarted.serve()
        (book,) = wait_for(restarted.books, 20)
        assert (book.title, book.owner, book.private) == ("Mill", ann.user.id, True)
        wait_for(lambda: not any((home / "uploads").iterdir()))


def test_a_restore_that_fails_says_what_it_added(samples, tmp_path, monkeypatch):
    samples.maintenance.back_up(tmp_path / "backup")
    target = Library(tmp_path / "new")
    add_book = target.store.add_book

    def until_full(*arguments):
        if target.books():
            raise target.store.failure(OSError(28, "full"))
        add_book(*arguments)

    monkeypatch.setattr(target.store, "add_book", until_full)
    with pytest.raises(StoreError, match=r"is full\. It stopped part of the way, with 1 books"):
        target.maintenance.restore(tmp_path / "backup")


def test_a_build_gives_up_and_says_why_and_what_it_spent(modelled, model):
    model.reply = lambda request: failure(503, "overloaded") if len(model.requests) > 1 else None
    report = Library(window=500).build(JAPANESE)
    assert "3 parts failed in a row" in str(report.stopped) and "overloaded" in str(report.stopped)
    assert (report.done, report.usage.requests, len(model.requests)) == (1, 1, 1 + 3 * ATTEMPTS)


def test_windows_that_always_fail_do_not_block_the_rest(modelled, model):
    library = Library(window=500)
    model.reply = lambda request: "nonsense"
    library.build(JAPANESE)
    refused = {request.book for request in model.requests}
    model.reply = lambda request: "nonsense" if request.book in refused else None
    report = library.build(JAPANESE)
    assert report.done == report.windows - 3


def test_running_out_of_credit_still_reports_what_was_spent(modelled, model):
    model.reply = lambda request: failure(402) if len(model.requests) > 2 else None
    report = Library(window=500).build(JAPANESE)
    assert "no credit" in str(report.stopped) and report.usage.requests == 2


def test_replies_on_their_way_at_a_cancel_are_not_paid_for_again(modelled, model):
    library = Library(window=900, concurrency=3)
    stop = threading.Event()
    release = threading.Event()
    model.reply = lambda request: (len(model.requests) == 3 and stop.set()) or (release.wait(60) and None) or None
    assert library.build(JAPANESE, stop=stop).usage.requests == 3
    release.set()
    report = library.build(JAPANESE)
    assert report.complete and len(model.requests) == report.windows


def test_a_queued_build_is_cancelled_at_once(modelled, model):
    release = threading.Event()
    model.reply = lambda request: release.wait(60) and None
    own = modelled.for_local_user()
    running, queued = (own.model_jobs.build(modelled.book(title).id, None) for title in (ENGLISH, JAPANESE))
    own.jobs.cancel(queued)
    assert running.active and not queued.active and queued.error == STOPPED
    release.set()
    wait_for(lambda: not running.active)
    assert modelled.estimate(JAPANESE).requests


def test_grading_again_pays_for_no_answer_again(modelled, model):
    questions = [Question(1, "How heavy was the bell?", answers=("forty pounds",))]
    model.reply = lambda r: failure(401) if r.schema == "Grade" else answer("Forty pounds.", "It weighed forty pounds")
    evaluate(modelled, questions, ["keyword"])
    model.requests.clear()
    model.reply = lambda request: None
    assert evaluate(modelled, questions, ["keyword"])[0].rows[0].grade == 1
    assert [request.schema for request in model.requests] == ["Grade"]


def test_a_few_unreadable_grades_do_not_stop_the_rest(modelled, model):
    questions = [Question(at, f"bell {at}", answers=("bad" if at < 3 else "good",)) for at in range(5)]
    model.reply = lambda request: "nonsense" if "truth: bad" in request.text else None
    assert [row.grade for row in evaluate(modelled, questions, ["keyword"])[0].rows] == [None, None, None, 1, 1]
