"""Where a model has read, the rules' family ties stand only if it confirms them."""

import pytest

from core.library.api import Library
from support.family import STORY
from support.graphs import ties

FILLER = "The oven was slow that morning, and the first loaves came out pale. Nobody complained of them.\n\n" * 11
BAKERY = f"""Chapter 1

Nora opened the shop. Hugh said that he was tired. Edith laughed, and Nora said that she was glad.
Nora's brother, Hugh, carried in the flour. Nora's mother, Edith, counted the sacks. Edith said nothing.

{FILLER}Chapter 2

Walter said that he was late. Clara said that she was not. Walter's wife, Clara, bought a loaf.
Walter nodded. Clara smiled.

{FILLER}"""
SECOND = BAKERY.index("Chapter 2")
BROTHER = ("Hugh", "sibling", "Nora")
MOTHER = ("Edith", "parent", "Nora")
DERIVED = ("Edith", "parent", "Hugh")
WIFE = ("Clara", "spouse", "Walter")


@pytest.fixture
def windowed(model):
    with Library(window=500) as library:
        yield library


def built(library, model, *given, text=BAKERY, until=None, names=("Nora", "Hugh", "Edith", "Walter", "Clara")):
    def reply(request):
        relations = [{"source": a, "type": kind, "target": b, "quote": "The oven was slow"} for a, kind, b in given]
        return {"entities": [{"name": name} for name in names], "relations": relations}

    model.reply = reply
    book = library.add("a.txt", data=text.encode())[0].book.id
    assert library.build(book, until=until).complete
    return book


def family(graph):
    return ties(graph) & {BROTHER, MOTHER, DERIVED, WIFE}


def offered(graph):
    return {(frozenset((t.subject, t.object)), t.relation) for t in map(graph.triple, graph.suggestions)}


def test_a_tie_goes_with_what_was_derived_from_it_and_is_offered(windowed, model):
    graph = windowed.graph(built(windowed, model, MOTHER))
    assert family(graph) == {MOTHER}
    assert offered(graph) == {(frozenset((a, b)), kind) for a, kind, b in (BROTHER, WIFE)}


def test_a_tie_that_the_models_imply_keeps_its_sentence(windowed, model):
    graph = windowed.graph(built(windowed, model, MOTHER, DERIVED))
    (brother,) = [relation for relation in graph.relations if relation.type == "sibling"]
    assert not brother.inferred and "Nora's brother" in brother.evidence[0].text


def test_a_tie_that_the_model_gives_otherwise_is_not_offered(windowed, model):
    graph = windowed.graph(built(windowed, model, ("Hugh", "cousin", "Nora")))
    assert BROTHER not in ties(graph) and (frozenset(("Hugh", "Nora")), "sibling") not in offered(graph)


@pytest.mark.parametrize(("given", "origins"), [([], []), ([("Edith", "relative", "Nora")], ["model"])])
def test_any_relative_confirms_an_aunt(windowed, model, given, origins):
    graph = windowed.graph(built(windowed, model, *given, text=BAKERY.replace("mother", "aunt")))
    assert [relation.origin for relation in graph.relations if relation.type == "relative"] == origins
    assert any(
        "aunt" in span.text for relation in graph.relations if relation.role for span in relation.evidence
    ) == bool(given)


def test_ties_in_unread_parts_stay(windowed, model):
    assert family(windowed.graph(built(windowed, model, until=SECOND))) == {WIFE}


def test_a_tie_that_is_stated_again_in_an_unread_part_stays(windowed, model):
    text = f"{BAKERY}Nora's brother, Hugh, went home."
    assert family(windowed.graph(built(windowed, model, text=text, until=SECOND))) == {BROTHER, WIFE}


def test_only_windows_that_end_before_the_guard_count(windowed, model):
    book = built(windowed, model)
    assert family(windowed.graph(book, until=SECOND - 10)) == {BROTHER, MOTHER, DERIVED}
    assert family(windowed.graph(book, until=SECOND + 300)) == {WIFE}


def test_an_empty_reply_withdraws_nothing(windowed, model):
    assert family(windowed.graph(built(windowed, model, names=()))) == {BROTHER, MOTHER, DERIVED, WIFE}


def test_a_reader_outranks_both(windowed, model):
    book = built(windowed, model, MOTHER)
    (brother,) = [relation for relation in windowed.graph(book).suggestions if relation.type == "sibling"]
    windowed.corrections(windowed.view(book)).confirm(brother)
    assert family(windowed.graph(book)) == {BROTHER, MOTHER, DERIVED}
    (mother,) = [relation for relation in windowed.graph(book).relations if relation.origin == "model"]
    windowed.corrections(windowed.view(book)).unrelate(mother)
    assert family(windowed.graph(book)) == {BROTHER}


def test_inferred_ties_go_too(windowed, model):
    book = built(windowed, model, text=STORY, names=("Mr. Grey", "Mrs. Grey"))
    assert any(relation.role for relation in windowed.view(book).graph_with_unconfirmed_ties().relations)
    assert not any(relation.role for relation in windowed.graph(book).relations)


def test_summaries_from_before_a_tie_was_withdrawn_are_not_paid_for_again(windowed, model, monkeypatch):
    book = built(windowed, model)
    model.reply = lambda request: None
    with monkeypatch.context() as patch, Library(window=500) as earlier:
        patch.setattr("core.books.guarded_source.windows_judged", lambda batches: [])
        earlier.ask("What is it about?", book=book, strategy="global")
    assert any("belong together" in request.text and "mother of" in request.text for request in model.requests)
    model.requests.clear()
    windowed.ask("What is it about?", book=book, strategy="global")
    assert not family(windowed.graph(book)) and [request.schema for request in model.requests] == ["Reply"]
