"""What must not leave the machine, reach its other users, or outlast a book."""

import gzip
import json
import stat
import subprocess
import sys
from contextlib import suppress

import pytest

from core.base.errors import InputError
from core.library.api import Library
from core.samples import STORIES
from core.store import FILE_NAME
from support import ENGLISH, JAPANESE, ROOT, wait_for, yomitoki
from support.scripted import Scripted, answer, calls, sent

QUOTES = {ENGLISH: "It weighed forty pounds", JAPANESE: "親父の形見の銀時計"}


@pytest.fixture
def outsider():
    other = Scripted()
    yield other
    other.close()


def test_with_a_local_model_nothing_goes_to_a_proxy_or_a_tracer(modelled, model, outsider):
    find = calls(("find", {"text": "bell"}))
    model.reply = lambda request: None if "input" in request.body or request.tool_results else find
    address = f"http://127.0.0.1:{outsider.port}"
    environment = dict.fromkeys(("HTTP_PROXY", "http_proxy", "ALL_PROXY", "LANGSMITH_ENDPOINT"), address)
    environment |= {"NO_PROXY": "", "no_proxy": "", "LANGSMITH_TRACING": "true", "LANGSMITH_API_KEY": "key"}
    yomitoki("ask", "Who took the bell?", "--book", ENGLISH, YOMITOKI_EMBEDDINGS="openai", **environment)
    assert model.requests[-1].tool_results and outsider.requests == []


def test_headers_meant_for_openai_reach_no_other_server(modelled, model):
    environment = {"OPENAI_ORG_ID": "org-secret", "OPENAI_PROJECT_ID": "project-secret"}
    environment |= {"OPENAI_CUSTOM_HEADERS": "X-Team: team-secret\nAuthorization: Bearer other-secret"}
    yomitoki("ask", "Who took the bell?", "--book", ENGLISH, YOMITOKI_EMBEDDINGS="openai", **environment)
    assert {request.key for request in model.requests} == {"environment-key"}
    assert not any("secret" in str(request.headers) for request in model.requests)


def test_ollamas_cloud_models_are_not_offered_as_local(server):
    tags = [{"name": "small"}, {"name": "large", "remote_host": "https://cloud.example"}]
    server.reply = lambda request: sent({"models": tags}) if request.path == "/api/tags" else None
    found = Library(ollama_url=server.url, lm_studio_url=server.url).for_local_user().model_setup.on_this_computer()
    assert list(found.values()) == [["small"], ["small"]]


def test_only_its_owner_can_read_a_library_or_a_backup(samples, home, tmp_path):
    (home / FILE_NAME).chmod(0o644)
    Library().maintenance.back_up(tmp_path / "backup")
    Library(tmp_path / "new")
    for path in (home / FILE_NAME, tmp_path / "backup", tmp_path / "new", tmp_path / "new" / FILE_NAME):
        assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0, path


KILLED_RESTORE = """
import os, pathlib
from yomitoki import Library
Library().maintenance.restore(pathlib.Path("backup"), lambda done, total: os._exit(0))
"""


@pytest.mark.parametrize("is_old", [False, True])
def test_a_killed_restore_leaves_no_copy(samples, home, tmp_path, monkeypatch, is_old):
    if is_old:
        (tmp_path / "backup").write_bytes(gzip.decompress((ROOT / "tests/releases/sqlite-format-2.gz").read_bytes()))
    else:
        samples.maintenance.back_up(tmp_path / "backup")
    (tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "temporary"))
    subprocess.run([sys.executable, "-c", KILLED_RESTORE], check=True)
    assert not any((tmp_path / "temporary").iterdir())
    Library()
    assert {path.name for path in home.iterdir()} <= {FILE_NAME, "locks"}


def build_both(library, model):
    def reply(request):
        quotes = [quote for quote in QUOTES.values() if quote in request.text]
        if request.schema == "Extraction":
            return {
                "entities": [],
                "relations": [{"source": "a", "type": "b", "target": "c", "quote": q} for q in quotes],
            }
        return {"summary": "It goes on.", "quotes": quotes} if request.schema == "Summary" else None

    model.reply = reply
    for book in QUOTES:
        library.build(book)
        library.ask("What is it about?", book=book, strategy="global")


@pytest.mark.parametrize("is_noted", [True, False])
def test_a_removed_books_words_leave_with_it(modelled, model, home, is_noted):
    build_both(modelled, model)
    for kind, key, _ in list(modelled.store.records()):
        if kind.startswith("paid for") and not is_noted:  # as an earlier release saved them
            modelled.store.delete(kind, key)
    assert QUOTES[ENGLISH] in json.dumps(list(modelled.store.records()))
    modelled.remove(ENGLISH)
    assert QUOTES[ENGLISH].encode() not in (home / FILE_NAME).read_bytes()
    assert modelled.estimate(JAPANESE).requests == 0


def test_replies_stay_for_another_copy_of_the_text(modelled, model):
    ann = modelled.for_account("password:ann")
    ann.reading.prefer("private", "yes")
    shared = modelled.book(ENGLISH).id
    job = ann.editor.add("ferry.md", STORIES[1].read_bytes())
    wait_for(lambda: not job.active)
    private = job.result[0].book
    modelled.build(shared)
    modelled.build(private)
    modelled.remove(shared)
    assert modelled.estimate(private).requests == 0


def test_no_escape_reaches_the_terminal(modelled, model, tmp_path):
    model.reply = lambda request: answer("Forty\x1b]0;title\x07 pounds\x9b2J\r.", QUOTES[ENGLISH])
    name = tmp_path / "a\x1b[2J.html"
    name.write_text("<title>A&#27;[2J</title><p>The mill&#27;[31m stood still.</p>")
    runs = [yomitoki("ask", "How much did the bell weigh?"), yomitoki("add", name), yomitoki("add", name, "--json")]
    runs += [yomitoki("text", "A[2J"), yomitoki("remove", "\x1b[2J?", ok=False)]
    assert not any(character in run.out + run.err for run in runs for character in "\x1b\x07\x9b\r")


def test_a_reply_that_comes_after_its_book_has_gone_is_not_saved(modelled, model):
    book = modelled.book(ENGLISH).id
    model.reply = lambda request: modelled.remove(book) if len(model.requests) == 1 else None
    with suppress(InputError):
        modelled.ask("What is it about?", book=book, strategy="global")
    assert model.requests and not list(modelled.store.records("reply"))
