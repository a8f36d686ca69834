import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.base.errors import InputError
from core.retrieval.options import Options
from support import ENGLISH, JAPANESE
from support.files import aozora

FILLER = "\n".join(f"　その日も{at}人の客が町を通りすぎていった。" for at in range(60))
BEST = Options(top_k=1, passage_length=1)


@pytest.mark.parametrize(
    ("written", "asked"),
    [
        ("門の前に犬がいた。", "犬"),
        ("籠に林檎を盛った。", "りんご"),
        ("馬がいなないた。", "ウマ"),
        ("九十九《つくも》が笑った。", "つくも"),
        ("古い學校へ行つた。", "学校"),
        ("ランプを消した。", "ﾗﾝﾌﾟ"),
        ("ＡＢＣと書いた。", "abc"),
    ],
)
def test_keyword_search_forgives_spelling(library, written, asked):
    library.add("a.txt", data=aozora(f"{FILLER}\n{written}\n{FILLER}").encode())
    assert written[-4:] in library.ask(asked, strategy="keyword", options=BEST).passages[0].text


def test_english_is_stemmed(samples):
    assert "groaned" in samples.ask("groaning", book=ENGLISH, strategy="keyword", options=BEST).passages[0].text


@given(
    question=st.lists(st.sampled_from([*"\"'/\\()*:-^{[%_「時計𠮷?\0", "NOT ", " OR ", "bell"]), min_size=1).map(
        "".join
    ),
    strategy=st.sampled_from(["keyword", "hybrid", "graph", "combined", "fusion"]),
    length=st.none() | st.integers(1, 600),
)
def test_any_question_is_only_text_and_every_passage_equals_its_span(samples, question, strategy, length):
    answer = samples.ask(question, strategy=strategy, options=Options(passage_length=length))
    for span in answer.passages + answer.evidence:
        assert samples.text(span.book)[span.start : span.end] == span.text
    assert not any(a.overlaps(b) for at, a in enumerate(answer.passages) for b in answer.passages[:at])
    assert answer.status != "excerpt" or answer.answer == answer.evidence[0].text


def test_two_books_keep_their_characters_apart(samples):
    answer = samples.ask(f'What do the heroes of "{ENGLISH}" and "{JAPANESE}" have in common?')
    assert {passage.book for passage in answer.passages} == set(answer.books) and len(answer.books) == 2
    assert all({t.subject, t.object} <= samples.graph(t.book).by_form.keys() for t in answer.triples)


@pytest.mark.parametrize(
    ("book", "question", "name"),
    [
        (ENGLISH, "What did Matlida do?", "Matilda"),
        (ENGLISH, "Thackray", "Jonas Thackray"),
        (JAPANESE, "主人公", "真壁恭介"),
    ],
)
def test_the_graph_links_loose_names(samples, book, question, name):
    answer = samples.ask(question, book=book, strategy="graph", options=Options(depth=1))
    assert answer.passages and answer.triples
    assert all(name in (triple.subject, triple.object) for triple in answer.triples)


def test_the_model_can_name_the_entities(modelled, model):
    model.reply = lambda request: {"names": ["Jonas Thackray", "Nobody"]} if request.schema == "Named" else None
    assert "Jonas Thackray" in modelled.ask("the grumpy one", book=ENGLISH, strategy="graph").trace.steps[0].detail


def test_fusion_shows_its_rewrites(modelled, model):
    model.reply = lambda request: {"rewrites": ["gout in bed"]} if request.schema == "Rewrites" else None
    answer = modelled.ask("Who was ill?", book=ENGLISH, strategy="fusion", options=Options(top_k=2))
    assert "gout in bed" in [step.detail for step in answer.trace.steps]
    assert any("gout" in passage.text for passage in answer.passages)


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"question": " "}, "empty"),
        ({"question": "a" * 2001}, "2,000 characters"),
        ({"strategy": "magic"}, "no strategy called magic"),
        ({"strategy": "cypher"}, "needs Neo4j"),
        ({"strategy": "agent"}, "needs a chat model"),
        ({"strategy": "vector"}, "needs vectors"),
        ({"book": "Nothing"}, "No book in the library"),
        ({"until": 5}, "needs a book"),
    ],
)
def test_what_cannot_be_asked_says_why(samples, asked, message):
    with pytest.raises(InputError, match=message):
        samples.ask(**{"question": "bell"} | asked)
