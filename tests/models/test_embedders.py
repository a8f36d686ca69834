from core.library.api import Library
from support import ENGLISH, JAPANESE, yomitoki
from support.scripted import Raw


def test_the_local_model_finds_by_meaning(local_vectors, samples):
    answer = samples.ask("夕食の皿", book=ENGLISH, strategy="vector")
    assert "plate for supper" in answer.passages[0].text + answer.passages[1].text


def test_another_embedding_model_keeps_the_vectors_that_were_paid_for(modelled, model):
    book = modelled.book(JAPANESE).id
    before = modelled.catalog.entry(book).revision
    for name in ("one", "one", "two", "one"):
        Library(embeddings="openai", embedding_model=name).embed(book)
    assert [request.body["model"] for request in model.requests] == ["one", "two"]
    assert all(isinstance(text, str) and text for text in model.requests[0].body["input"])
    assert modelled.catalog.entry(book).revision == before


def test_without_the_vector_model_it_says_so_and_carries_on(server, tmp_path):
    server.reply = lambda request: Raw(404, b"")
    (tmp_path / "a.txt").write_text("The mill stood still.")
    offline = {"HF_ENDPOINT": server.url, "HF_HUB_CACHE": str(tmp_path / "hub"), "YOMITOKI_EMBEDDINGS": "local"}
    offline |= {"XDG_CACHE_HOME": str(tmp_path), "HOME": str(tmp_path)}
    assert "could not be loaded" in yomitoki("add", "a.txt", **offline).err
    assert "The mill stood still." in yomitoki("ask", "mill", **offline).out


def test_a_listed_model_gets_its_prefixes(modelled, model):
    Library(embeddings="openai", embedding_model="multilingual-e5-large").ask("goat", book=ENGLISH, strategy="vector")
    passages, question = (request.body["input"] for request in model.requests if "input" in request.body)
    assert all(text.startswith("passage: ") for text in passages) and question == ["query: goat"]
