"""The protocol and the guards, against a real server. The model is too small to say anything of quality."""

from dataclasses import replace

import pytest

from core.library.api import Library
from core.retrieval.options import Options
from support import ENGLISH
from support.ollama_server import MODEL, OllamaServer

pytestmark = pytest.mark.ollama


@pytest.fixture(scope="module")
def ollama(tmp_path_factory):
    running = OllamaServer(tmp_path_factory.mktemp("ollama"))
    yield running
    running.stop()


@pytest.fixture
def connected(ollama, samples):
    samples.for_local_user().model_setup.save({"openai_base_url": ollama.url, "model": MODEL})
    return samples


def test_it_is_found_and_its_abilities_are_learnt(ollama, connected):
    found = Library(ollama_url=ollama.url, lm_studio_url=ollama.url).for_local_user().model_setup.on_this_computer()
    assert list(found.values()) == [[f"{MODEL}:latest"]] * 2
    abilities = connected.for_local_user().model_setup.abilities()
    assert abilities.lacks == {"tools"} and abilities.speed and abilities.billions < 1
    assert abilities.context == abilities.most_context > 4096  # it was loaded with the context that we asked for


def test_a_question_is_streamed(connected):
    drafts = []
    text = connected.text(ENGLISH)
    ask_context = replace(connected.ask_context(ENGLISH, None), on_draft=drafts.append)
    answer = connected.answer("How much did the bell weigh?", "auto", Options(), ask_context, connected)
    assert (answer.error, answer.strategy, answer.usage.requests) == (None, "combined", 1)
    assert drafts[0].passages and len({draft.answer for draft in drafts}) > 2
    assert answer.status != "answered" and 100 < answer.usage.input_tokens < 2000
    assert all(text[span.start : span.end] == span.text for span in answer.evidence)


def test_a_short_build_ends_and_keeps_only_names_from_the_text(connected):
    story = "Ann met Ben at the mill. Ben was her brother. They walked home together."
    connected.add("mill.txt", data=story.encode())
    report = Library(reply_tokens=400).build("mill")
    assert report.usage.requests == report.done + len(report.failed) == 1 and report.usage.output_tokens <= 400
    assert all(form in story for entity in connected.graph("mill").entities for form in entity.forms)
