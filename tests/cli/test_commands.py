"""The commands, their JSON, and the Python API: what other programs rely on."""

import csv
import io
import json
import signal
import subprocess
import threading
from functools import partial

import pytest

from core.samples import QUESTIONS, STORIES
from support import COMMAND, ENGLISH, wait_for
from support import yomitoki as run
from support.scripted import failure

SPAN = {"book", "start", "end", "text"}


def lines(done):
    return [json.loads(line) for line in done.out.splitlines()]


def test_add_takes_the_good_files_of_a_batch(tmp_path):
    (tmp_path / "empty.txt").touch()
    refused, book, absent = lines(run("add", "empty.txt", STORIES[1], "absent.txt", "--json", ok=False))
    assert refused == {"source": "empty.txt", "error": "The file is empty."} and "no such file" in absent["error"]
    assert book.keys() >= {"id", "title", "author", "language", "length", "chapters", "source"}
    assert (book["source"], book["chapters"][0]["start"]) == (str(STORIES[1]), 0)
    assert lines(run("books", "--json")) == [book]
    assert len(run("text", "ferry").out) == book["length"]
    run("remove", book["id"])
    assert run("books").out == ""


def test_the_json_of_an_answer_and_a_graph(samples):
    (answer,) = lines(run("ask", "Who is Tobias's wife?", "--book", ENGLISH, "--until", 400, "--json"))
    assert answer.keys() >= {"question", "books", "strategy", "status", "answer", "evidence", "passages", "triples"}
    assert answer["usage"] == {"requests": 0, "input_tokens": 0, "output_tokens": 0}
    assert answer["evidence"][0].keys() == SPAN and answer["passages"][0].keys() == SPAN | {"score"}
    assert answer["triples"][0].keys() >= {"subject", "relation", "object", "book", "start", "end"}
    graph = json.loads(run("graph", ENGLISH, "--until", 400).out)
    assert graph["entities"][0].keys() >= {"id", "name", "type", "aliases", "mentions", "first"}
    assert graph["relations"][0].keys() >= {"source", "target", "type", "start", "end"}
    assert "Jonas" not in json.dumps(graph)


def test_batch_and_eval(samples, tmp_path):
    (tmp_path / "q.csv").write_text("index,problem,book\n1,宗一郎の妻は誰？,\n2,bell,Nothing\n", "cp932")
    assert run("batch", "q.csv", ok=False).out.splitlines()[1].startswith('"1","静江","宗一郎の妻の静江')
    good, bad = lines(run("batch", "q.csv", "--json", ok=False))
    assert (good["id"], good["answer"]) == ("1", "静江") and "No book" in bad["error"]
    table = lines(run("eval", QUESTIONS, "--strategy", "keyword", "--strategy", "graph", "--json"))
    assert [row["strategy"] for row in table] == ["keyword", "graph"] and table[0]["versus"] is None
    versus = table[1]["versus"]
    assert versus["strategy"] == "keyword" and versus["wins"] + versus["losses"] + versus["ties"] == 11


def test_eval_says_when_it_has_no_answers_to_score(samples, tmp_path):
    (tmp_path / "q.csv").write_text("question,Key\nWho is Tobias's wife?,Agnes\n")
    assert "no answer is scored" in run("eval", "q.csv").err
    assert lines(run("eval", "q.csv", "--column", "answer=Key", "--json"))[0]["answer_match"] == 1


def test_build_estimates_first_and_fails_aloud(modelled, model):
    assert lines(run("build", ENGLISH, "--estimate", "--json"))[0]["requests"] == 1 and not model.requests
    model.in_turn(failure(400, "odd"))
    assert "not complete" in run("build", ENGLISH, ok=False).err
    assert "Built 1 of 1" in run("build", ENGLISH).out


def test_backup_and_restore(samples, tmp_path):
    run("backup", "saved")
    run("restore", "saved", YOMITOKI_HOME=str(tmp_path / "other"))
    assert run("books", YOMITOKI_HOME=str(tmp_path / "other")).out == run("books").out


@pytest.mark.parametrize(
    ("arguments", "environment", "message"),
    [
        (["text", "Nothing"], {}, "No book"),
        (["build", ENGLISH], {}, "needs a chat model"),
        (["graph", ENGLISH, "--format", "png"], {}, "format must be"),
        (["books"], {"YOMITOKI_TIMEOUT": "soon"}, "YOMITOKI_TIMEOUT is not valid"),
        (["serve", "--host", "0.0.0.0"], {}, "needs sign-in"),
        (["restore", "absent"], {}, "no backup"),
        (["ask"], {}, "Missing argument"),
    ],
)
def test_a_failure_is_one_line(samples, arguments, environment, message):
    done = run(*arguments, ok=False, **environment)
    assert message in done.err and done.err.count("\n") == 1 and not done.out


def test_listing_books_imports_nothing_heavy(samples):
    imported = {line.split("|")[-1].strip() for line in run("books", PYTHONPROFILEIMPORTTIME="1").err.splitlines()}
    assert "sqlite3" in imported
    assert not imported & {"pandas", "streamlit", "langchain", "openai", "sudachipy", "neo4j", "networkx"}


@pytest.mark.parametrize("form", [[], ["--json"]])
def test_filtered_questions_do_not_end_a_batch(modelled, model, tmp_path, form):
    (tmp_path / "q.csv").write_text("index,problem\n" + "".join(f"{at},ferry bell {at}\n" for at in range(6)))
    model.reply = lambda request: failure(400, code="content_filter") if len(model.requests) < 5 else None
    done = run("batch", "q.csv", *form, ok=False)
    assert len(model.requests) == 6 and done.err.count("content filter") == 4
    assert len(lines(done) if form else list(csv.DictReader(io.StringIO(done.out)))) == 6


@pytest.mark.parametrize("command", [["batch", "q.csv"], ["eval", "q.csv"], ["build", ENGLISH], ["ask", "ferry bell"]])
def test_ctrl_c_waits_for_no_reply(modelled, model, tmp_path, command):
    (tmp_path / "q.csv").write_text("index,problem\n1,ferry bell one\n2,ferry bell two\n3,ferry bell three\n")
    release = threading.Event()
    answered = int(command[0] == "batch")
    model.reply = lambda request: release.wait(120) and None if len(model.requests) > answered else None
    # A test run in the background ignores Ctrl-C, and its children would too.
    heed_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([COMMAND, *command], preexec_fn=heed_ctrl_c, **pipes) as process:
        rows = [process.stdout.readline() for _ in range(2 * answered)]  # which are written as they finish
        wait_for(lambda: len(model.requests) > answered)
        process.send_signal(signal.SIGINT)
        errors = process.communicate(timeout=60)[1]
    release.set()
    assert process.returncode == 130 and "Traceback" not in errors and len(model.requests) == answered + 1
    assert all(rows)


def test_the_commands_use_saved_settings_and_say_what_they_spent(samples, server):
    samples.for_local_user().model_setup.save(
        {"openai_base_url": server.url, "model": "small", "input_price": 10, "output_price": 100}, test=False
    )
    assert "Requests: 1; 100 tokens in and 10 out; $0.0020." in run("ask", "ferry bell").err
    assert lines(run("ask", "ferry bell", "--json", YOMITOKI_MODEL="large"))[0]["dollars"] == pytest.approx(0.002)
    assert [request.body["model"] for request in server.requests] == ["small", "large"]
