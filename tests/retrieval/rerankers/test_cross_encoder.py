import json
import threading

from core.base.errors import ModelError
from core.models.local_encoder import LocalEncoder, local_encoder
from core.models.local_model_table import RERANKER
from core.retrieval.options import Options
from core.users.conversations import Request
from support import ENGLISH, lacking, wait_for, yomitoki

QUESTION = "How heavy was the bell?"


def test_the_cross_encoder_brings_up_what_the_words_miss(samples):
    try:
        local_encoder(RERANKER).load(lambda done, total: None)
    except ModelError:
        lacking("to download the reranker")

    def rank(passages):
        return next(at for at, passage in enumerate(passages) if "forty pounds" in passage["text"])

    plain, reranked = (
        json.loads(yomitoki("ask", QUESTION, "--book", ENGLISH, "--json", *flags).out) for flags in ([], ["--rerank"])
    )
    assert rank(reranked["passages"]) < rank(plain["passages"])


def test_a_reranker_that_cannot_be_had_costs_no_answer(samples, monkeypatch):
    def fail(*_):
        raise ModelError("offline")

    monkeypatch.setattr(LocalEncoder, "load", fail)
    answer = samples.ask(QUESTION, book=ENGLISH, options=Options(rerank=True))
    assert answer.passages and [str(note) for note in answer.notes[:2]] == ["Not reranked.", "offline"]


def test_in_the_app_a_question_does_not_wait_for_the_download(samples, monkeypatch):
    finish = threading.Event()
    monkeypatch.setattr(LocalEncoder, "is_downloaded", lambda self: False)
    monkeypatch.setattr(LocalEncoder, "load", lambda self, progress: (progress(5, 470), finish.wait(60)))
    reader = samples.for_local_user()
    reader.chats.ask("a", Request(QUESTION, "auto", (samples.book(ENGLISH).id,), "", rerank=True))
    reader.chats.wait("a", 60)
    (turn,) = reader.chats.turns("a").values()
    (job,) = reader.jobs.running()
    assert turn.answer.passages and "still being downloaded" in str(turn.answer.notes[1])
    assert wait_for(lambda: job.done) == 5
    finish.set()
