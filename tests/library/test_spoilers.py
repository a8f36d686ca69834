"""Nothing from beyond the reader's position reaches the screen or the model, under any strategy."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.answering.strategies import STRATEGY_NAMES, lacks
from core.base.answer import WordCount
from core.library.api import Library
from support.scripted import answer, calls

# Each chapter has names, a title and words that no other has. Its number marks them.
GUESTS = ["Alder", "Birch", "Cedar", "Damson", "Elder", "Fennel"]
BOOK = "".join(
    f"Chapter {at + 1}. Title{at}q\n\n"
    + f"Anna said that the key{at}q was lost. Anna's brother, {guest}, laughed. {guest} said nothing. "
    f"Anna followed {guest} to the river. They called him Nick{at}q, and he was sly. " * 3 + "\n\n"
    for at, guest in enumerate(GUESTS)
)
SECRET = re.compile(rf"\b(?:[A-Za-z]+\dq|{'|'.join(GUESTS)})\b")
EDGE = {"source": "a", "target": "b"}
PATTERN = {"nodes": [{"variable": "a", "name": "Anna"}], "edges": [EDGE], "returns": ["b"]}
TOOLS = [
    calls(
        ("search", {"query": "the key", "book": "all"}),
        ("find", {"text": r"\w+", "pattern": True, "book": "all"}),
        ("read", {"position": 0, "length": 4000}),
        ("outline", {}),
        ("people", {}),
        ("ties", {"name": "Anna", "depth": 3}),
    ),
    calls(
        ("scan", {"question": "who?", "end": 10**6}), ("summaries", {}), ("cypher", PATTERN), ("find", {"text": "q"})
    ),
]


def nosy_model(request):
    """It uses every tool, repeats all that it is shown, and quotes the ending from memory."""
    shown = " ".join(dict.fromkeys(SECRET.findall(request.text)))
    if "tools" in request.body and len(request.tool_results) < 10:
        return TOOLS[bool(request.tool_results)]
    if request.schema == "Extraction":
        pairs = re.findall(r"followed (\w+) to the river. They called him (\w+)", request.book)
        return {"entities": [{"name": name, "aliases": [nick], "description": shown} for name, nick in pairs]}
    replies = {
        "Summary": {"summary": shown, "quotes": ["the key5q was lost"]},
        "Findings": {"findings": [{"note": shown, "quote": "the key5q was lost"}]},
        "Patterns": {"patterns": [PATTERN]},
        "Rewrites": {"rewrites": ["the key"]},
    }
    return replies.get(
        request.schema, answer(shown or "?", "the key5q was lost") if request.schema in "Reply" else None
    )


@pytest.fixture
def built(any_store, model):
    model.reply = nosy_model
    with Library(window=500, embeddings="openai") as library:
        book = library.add("book.txt", data=BOOK.encode())[0].book.id
        library.build(book)
        library.corrections(library.view(book)).rename(library.graph(book).by_form["Anna"], "Late9q")
        yield library, book, library.ask("Who is sly?", strategy="global")


@settings(max_examples=8)
@given(
    until=st.integers(0, len(BOOK.strip()) - 1),
    question=st.sampled_from(["Who is Anna's brother?", "And her key?", "How many times does Anna appear?"]),
)
def test_no_strategy_looks_ahead(built, model, until, question):
    library, book, earlier = built
    until = min(until, library.book(book).length - 1)
    read = library.text(book)[:until]
    for strategy in (name for name in STRATEGY_NAMES if not lacks(name, library.settings)):
        model.requests.clear()
        found = library.ask(question, strategy=strategy, until={book: until}, history=[earlier])
        assert found.error is None
        assert all(span.end <= until for span in (*found.passages, *found.evidence, *found.triples))
        sent = "".join(request.text + str(request.body.get("input", "")) for request in model.requests)
        assert [word for word in SECRET.findall(repr(found) + sent) if word not in read] == []
        assert all("anything you remember" in request.text for request in model.requests if request.text)
        if isinstance(found.form, WordCount):
            assert len(found.evidence) == len(re.findall(r"\bAnna\b", read))
    for form in ("json", "csv", "graphml"):
        assert [word for word in SECRET.findall(library.view(book, until).export(form)) if word not in read] == []


def test_the_whole_book_does_hold_the_secrets(built):
    library, _, earlier = built
    assert {"Fennel", "Nick5q", "key5q"} <= set(SECRET.findall(earlier.answer))
    assert "Late9q" in library.graph("book").by_form


def test_a_passage_that_crosses_the_point_is_cut_there(library):
    library.add("a.txt", data=b"The thief was the butler.")
    assert [passage.text for passage in library.ask("thief", book="a", until=13).passages] == ["The thief was"]
