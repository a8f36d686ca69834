import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.base.errors import InputError
from core.library import Library
from core.retrieval.options import Options
from support import ENGLISH, JAPANESE, yomitoki
from support.files import aozora
from support.scripted import Raw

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


def test_the_book_is_chosen_from_many(either_store, library):
    for animal in "犬猫牛馬羊鹿熊狐狸":
        library.add(f"{animal}の巻.txt", data=f"{FILLER}\n　峠で{animal}が鳴いた。".encode())
    answer = library.ask('峠で鳴いた熊 / NOT "AND" は？')
    assert answer.books == [library.book("熊の巻").id] and answer.runners_up
    assert library.ask("『猫の巻』の峠").books == [library.book("猫の巻").id]


def test_two_books_of_one_title_are_told_apart_by_author(samples):
    books = [
        samples.add("a.txt", data=aozora(FILLER, f"峠\n{name}").encode())[0].book.id
        for name in ("山田太郎", "鈴木花之介")
    ]
    assert samples.ask("山田の峠と鈴木の峠の違いは？").books == books


def test_a_title_is_no_search_term(samples):
    answer = samples.ask(f"「{JAPANESE}」で、団子を焼いていたのは？", strategy="keyword")
    assert "時計" not in answer.trace[0].detail and "お民" in answer.answer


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
    assert "Jonas Thackray" in modelled.ask("the grumpy one", book=ENGLISH, strategy="graph").trace[0].detail


def test_fusion_shows_its_rewrites(modelled, model):
    model.reply = lambda request: {"rewrites": ["gout in bed"]} if request.schema == "Rewrites" else None
    answer = modelled.ask("Who was ill?", book=ENGLISH, strategy="fusion", options=Options(top_k=2))
    assert "gout in bed" in [step.detail for step in answer.trace]
    assert any("gout" in passage.text for passage in answer.passages)


def test_the_local_model_finds_by_meaning(local_vectors, samples):
    answer = samples.ask("夕食の皿", book=ENGLISH, strategy="vector")
    assert "plate for supper" in answer.passages[0].text + answer.passages[1].text


def test_another_embedding_model_touches_only_the_vectors(modelled, model):
    book = modelled.book(JAPANESE).id
    before = modelled.catalog.entry(book).revision
    for name in ("one", "one", "two"):
        Library(embeddings="openai", embedding_model=name).embed(book)
    assert [request.body["model"] for request in model.requests] == ["one", "two"]
    assert all(isinstance(text, str) and text for text in model.requests[0].body["input"])
    assert modelled.catalog.entry(book).revision == before


def test_without_the_vector_model_it_says_so_and_carries_on(server, tmp_path):
    server.reply = lambda request: Raw(404, b"")
    (tmp_path / "a.txt").write_text("The mill stood still.")
    offline = {"HF_ENDPOINT": server.url, "HF_HUB_CACHE": str(tmp_path / "hub"), "YOMITOKI_EMBEDDINGS": "local"}
    offline |= {"XDG_CACHE_HOME": str(tmp_path), "HOME": str(tmp_path)}
    assert "could not be downloaded" in yomitoki("add", "a.txt", **offline).err
    assert "The mill stood still." in yomitoki("ask", "mill", **offline).out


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
