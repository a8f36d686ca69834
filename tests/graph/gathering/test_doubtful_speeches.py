"""A build's requests also name the speakers of whom the rules are unsure."""

import re
from dataclasses import replace

import pytest

from core.base.facts import Utterance
from core.graph import RULE_BATCH
from core.library.api import Library
from core.models.token_estimates import estimate_tokens

FILLER = "The oven was slow that morning, and the first loaves came out pale. Nobody complained of them.\n\n" * 11
STORY = f"""Chapter 1

Nora opened the shop in Millbrook. Hugh said that he was tired. Edith said that she was cold.

"Sit down," said Nora.

"I cannot," said Hugh.

"The flour is damp."

"Then dry it."

{FILLER}Chapter 2

Walter said that he was late. Walter nodded. Walter smiled.

{FILLER}"""
PEOPLE = [{"name": "Edith"}, {"name": "Millbrook", "type": "place"}]


@pytest.fixture
def bakery(model):
    with Library(window=500, concurrency=1) as library:
        library.add("a.txt", data=STORY.encode())
        yield library


def speakers(library, until=None):
    graph = library.graph("a", until=until)
    return [speech.speaker and graph.by_id[speech.speaker].name for speech in graph.speeches]


def build(library, model, given, **more):
    model.in_turn({"entities": PEOPLE, "speakers": given} | more)
    report = library.build("a")
    assert report.complete and len(model.requests) == report.windows
    return report


def test_the_models_speaker_replaces_a_doubtful_one(bakery, model):
    before = speakers(bakery)
    build(bakery, model, [{"name": "Edith", "speeches": [1]}, {"name": "Nora", "speeches": [2, 0, 9]}])
    assert re.findall(r'\{(\d+)\}"(\w+)', model.requests[0].marked_book) == [("1", "The"), ("2", "Then")]
    assert speakers(bakery) == ["Nora", "Hugh", "Edith", "Nora"]
    assert all(speech.speaker not in speech.addressees for speech in bakery.graph("a").speeches)
    assert speakers(bakery, until=STORY.index("The oven")) == before


@pytest.mark.parametrize("name", ["Napoleon", "Walter", "Millbrook", "oven", "she", ""])
def test_a_speaker_is_someone_whom_the_book_has_named_by_then(bakery, model, name):
    before = speakers(bakery)
    build(bakery, model, [{"name": name, "speeches": [1, 2]}])
    assert speakers(bakery) == before


@pytest.mark.parametrize(
    "given",
    [None, "Edith", ["Edith"], {"1": "Edith"}, [{"name": name, "speeches": [1]} for name in ("Edith", "Hugh")]],
)
def test_unusable_speakers_do_not_fail_the_window(bakery, model, given):
    before = speakers(bakery)
    build(bakery, model, given)
    assert speakers(bakery) == before


def test_a_saved_reply_outlives_rules_that_number_other_speeches(bakery, model):
    build(bakery, model, {"Edith": [1]})
    book = bakery.book("a").id
    facts = bakery.store.facts(book)[RULE_BATCH]
    doubted = [replace(fact, speaker="") if isinstance(fact, Utterance) else fact for fact in facts]
    bakery.store.put_facts(book, RULE_BATCH, doubted)
    assert bakery.build("a").usage.requests == 0
    assert speakers(bakery) == [None, None, "Edith", None]


def test_a_quote_that_copies_a_mark_is_found(bakery, model):
    relation = {"source": "Nora", "type": "friend", "target": "Hugh", "quote": 'is damp." {2}"Then dry it."'}
    assert build(bakery, model, [], relations=[relation]).dropped_quotes == 0


def test_the_estimate_covers_the_marks(bakery, model):
    estimate = bakery.estimate("a")
    unmarked = Library(window=500, context_tokens=8192).estimate("a")
    build(bakery, model, [])
    assert estimate.input_tokens > max(unmarked.input_tokens, sum(estimate_tokens(r.text) for r in model.requests))
    assert estimate.output_tokens > unmarked.output_tokens and estimate.requests == unmarked.requests


@pytest.mark.parametrize(("text", "context"), [(STORY, 4096), (STORY.replace("shop", "shop{7}"), 64_000)])
def test_nothing_is_marked_in_a_small_context_or_among_look_alikes(model, text, context):
    with Library(context_tokens=context) as library:
        library.build(library.add("a.txt", data=text.encode())[0].book.id)
    assert "{1}" not in model.requests[0].marked_book
