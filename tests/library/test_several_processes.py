"""Several app processes are one server. On a store with a server, each has a home of its own, as on two machines."""

import subprocess
import sys
import threading
import time
from datetime import date, timedelta
from types import SimpleNamespace

import pytest

from core.base.errors import InputError, ModelError
from core.base.shared_files import HomeFiles
from core.evaluation import UserEvaluation, evaluation_recipes
from core.library.api import Library
from core.library.jobs import board
from core.library.jobs.job import INTERRUPTED, Job
from core.models.model_errors import STOPPED
from core.samples import STORIES
from core.users import allowance
from core.users.conversations import Request
from support import ENGLISH, wait_for

DOOMED = """
import sys, threading
from yomitoki import Library
from yomitoki.core.library.jobs.job import Job

library = Library()
library.serve()
own = library.for_local_user()
order = {"encoding": "", "to": "", "separate": False, "private": False}
library.shared.jobs.start(Job("import", "lost.txt", order=order, has_file=True), lambda job: threading.Event().wait())
own.editor.add("Mill.txt", b"The mill stood still.")
own.model_jobs.build(library.books()[0].id, int(sys.argv[1]) or None)
print(flush=True)
threading.Event().wait()
"""


@pytest.fixture
def serving(any_store, home, tmp_path):
    opened = []

    def serve():
        library = Library(home if any_store == "sqlite" else tmp_path / f"machine {len(opened)}")
        library.serve(evaluation_recipes(library.shared))
        opened.append(library)
        return library

    yield serve
    for library in opened:
        library.close()


@pytest.fixture
def held(model):
    """The model replies once this is set."""
    release = threading.Event()
    model.reply = lambda request: release.wait(120) and None
    yield release
    release.set()


def ended(library, kind, count=1):
    def jobs():
        found = [job for job in library.shared.jobs.all() if job.kind == kind and not job.active]
        return found if len(found) == count else None

    return wait_for(jobs)


def test_a_job_is_seen_cancelled_and_dismissed_from_another_process(held, model, serving):
    first, second = serving().for_local_user(), serving().for_local_user()
    book = first.access.add(STORIES[1])[0].book.id
    started = first.model_jobs.build(book, None)
    seen = second.model_jobs.build(book, None)
    assert seen.id == started.id and second.jobs.running() == [seen]
    wait_for(lambda: model.requests and (seen.state, seen.total) == ("running", 1))
    second.jobs.cancel(seen)
    wait_for(lambda: not seen.active)
    assert seen.result == started.result and seen.result.stopped == STOPPED
    second.jobs.dismiss([seen])
    assert second.jobs.own("build") == []
    wait_for(lambda: not first.jobs.own("build"))


def test_every_outcome_reads_the_same_in_another_process(serving):
    first, second = serving(), serving()
    own = first.for_local_user()
    own.editor.add_samples()
    ended(first, "import", 2)
    evaluation = UserEvaluation(own)
    evaluation.start_run(evaluation.make_by_rule(first.book(ENGLISH).id, 3), ["keyword"])
    ended(first, "evaluate")
    own.series.join([book.id for book in first.books()], "Both")
    for kind, count in (("import", 2), ("evaluate", 1), ("rearrange", 1)):
        here, there = ([(job.result, job.error) for job in ended(one, kind, count)] for one in (first, second))
        assert here == there
    for task in (own.maintenance.check, own.maintenance.back_up):
        task()
        (job,) = ended(first, "upkeep")
        assert wait_for(lambda job=job: [one for one in ended(second, "upkeep") if one.result == job.result])
    assert not any(kind.startswith("server:") for kind, _, _ in first.store.records())


def test_a_refused_file_is_given_its_encoding_in_another_process(serving):
    first, second = serving(), serving()
    first.for_local_user().editor.add("a.txt", "Zoë said café.".encode("cp1252"), encoding="utf-8")
    (refused,) = ended(second, "import")
    assert refused.asks == "encoding"
    second.for_local_user().editor.read_as(refused, "cp1252")
    assert first.text(wait_for(first.books)[0].id) == "Zoë said café."


@pytest.mark.parametrize("case", ["taken up", "capped", "restarted"])
def test_the_jobs_of_a_killed_process_are_taken_up(held, model, serving, monkeypatch, case):
    monkeypatch.setattr(board, "SILENT_SECONDS", board.BEAT_SECONDS + 3)
    with Library() as library:
        library.add(STORIES[1])
    survivor = None if case == "restarted" else serving()
    cap = "900000" if case == "capped" else "0"
    with subprocess.Popen([sys.executable, "-c", DOOMED, cap], stdout=subprocess.PIPE) as doomed:
        doomed.stdout.readline()
        wait_for(lambda: model.requests)
        doomed.kill()
    held.set()
    survivor = survivor or serving()
    (build,) = ended(survivor, "build")
    lost, mill = ended(survivor, "import", 2)
    assert lost.error == INTERRUPTED and survivor.text(mill.result[0].book) == "The mill stood still."
    if case == "taken up":
        assert build.result.complete
    else:
        assert build.error == INTERRUPTED and len(model.requests) == 1


def test_a_stalled_process_gives_up_what_another_has_taken(serving, monkeypatch):
    first, second = serving(), serving()
    job = Job("upkeep", "check")
    first.shared.jobs.start(job, lambda job: job.stop.wait(120))
    wait_for(second.shared.jobs.all)
    with first.shared.jobs._lock, monkeypatch.context() as patch:
        patch.setattr(board, "SILENT_SECONDS", 1)
        (taken,) = ended(second, "upkeep")
    assert taken.result.books == 0 and job.stop.wait(60)
    wait_for(lambda: [one.result for one in first.shared.jobs.all()] == [taken.result])


def test_settings_are_shared_and_a_key_is_not(serving, server):
    first, second = serving(), serving()
    chosen = {"openai_base_url": server.url, "model": "m", "window": 700}
    first.for_local_user().model_setup.save(chosen | {"openai_api_key": "typed-key"})
    there = second.for_local_user()
    assert (there.settings.server, there.settings.window, there.settings.key) == (server.url, 700, "")
    assert there.model_setup.abilities().tested
    there.model_setup.save(chosen | {"window": 800}, test=False)
    here = first.for_local_user().settings
    assert (here.window, here.key) == (800, "typed-key")
    there.model_setup.save(chosen | {"openai_base_url": f"{server.url}/elsewhere"}, test=False)
    assert first.for_local_user().settings.key == ""


def test_a_machines_earlier_settings_become_the_servers(any_store, serving, home):
    home.mkdir()
    (home / "settings.json").write_text('{"window": 900}')
    with Library() as earlier:
        earlier.serve()
    assert serving().settings.window == 900


def test_allowances_and_sign_in_delays_are_shared(serving, monkeypatch):
    monkeypatch.setenv("YOMITOKI_DAILY_TOKENS", "100")
    first, second = serving(), serving()
    first.accounts.join("", "ann", "secret1")
    for library in (first, second, first):
        with pytest.raises(InputError, match="is wrong"):
            library.accounts.sign_in("ann", "guess")
    with pytest.raises(InputError, match="Too many"):
        second.accounts.sign_in("ann", "secret1")
    first.shared.allowance_of("password:ann").take(60)
    yesterday = date.today() - timedelta(1)
    monkeypatch.setattr(allowance, "date", type("West", (), {"today": lambda: yesterday}))
    with pytest.raises(ModelError, match="Too few"):
        second.shared.allowance_of("password:ann").take(60)


def test_a_question_deleted_in_another_process_stays_deleted(held, model, serving):
    first, second = serving().for_local_user(), serving().for_local_user()
    first.access.add(STORIES[1])
    first.chats.ask("talk", Request("bell", "keyword"))
    wait_for(lambda: model.requests)
    second.chats.delete("talk")
    held.set()
    first.chats.wait("talk", 60)
    assert first.chats.turns("talk") == first.chats.titles() == {}


def test_one_that_wakes_after_its_jobs_are_gone_does_not_do_them_again(serving, monkeypatch):
    first, second = serving(), serving()
    begun = []
    jobs = [Job("upkeep", task) for task in ("check", "repair")]
    for job in jobs:
        first.shared.jobs.start(job, lambda job: begun.append(job) or job.stop.wait(120))
    wait_for(lambda: begun and len(second.shared.jobs.all()) == 2)
    with first.shared.jobs._lock, monkeypatch.context() as patch:
        patch.setattr(board, "SILENT_SECONDS", 1)
        second.shared.jobs.dismiss(ended(second, "upkeep", 2))
    wait_for(lambda: not any(job.active for job in jobs))
    assert begun == jobs[:1] and first.shared.jobs.all() == []


def test_a_slow_store_does_not_make_a_process_seem_dead(home, monkeypatch):
    files = HomeFiles(home)
    poster, watcher = board.JobBoard(files, home), board.JobBoard(files, home)
    poster.post([Job("upkeep", "check")])
    watcher.look()
    later = time.monotonic() + 2 * board.SILENT_SECONDS
    monkeypatch.setattr(board, "time", SimpleNamespace(monotonic=lambda: later))
    watcher.look()
    assert watcher.peers and not watcher.dead()


def test_a_job_that_cannot_be_written_or_read_harms_no_other(serving):
    first, second = serving(), serving()
    for subject, result in (("\ud800", None), ("check", "of another release")):
        first.shared.jobs.start(Job("upkeep", subject), lambda job, result=result: result)
    assert [(job.subject, job.error) for job in ended(second, "upkeep")] == [("check", INTERRUPTED)]


def test_work_that_is_taken_up_is_not_done_or_paid_for_twice(modelled, model):
    own = modelled.for_local_user()
    evaluation = UserEvaluation(own)
    run = evaluation.start_run(evaluation.make_by_rule(modelled.book(ENGLISH).id, 1), ["keyword"])
    wait_for(lambda: not run.active)
    modelled.add("a.txt", data=b"The mill stood still.")
    model.requests.clear()
    with pytest.raises(InputError, match="Start it again"):
        evaluation.run(run)
    assert not model.requests
    join = own.series.join([book.id for book in modelled.books()[1:]], "Both")
    wait_for(lambda: not join.active)
    join.starts += 1
    assert own.series.run(join) == join.result
