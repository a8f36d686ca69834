import inspect

import pytest

from core.base.errors import InputError
from core.samples import STORIES
from support import ENGLISH, JAPANESE


def test_the_python_api():
    import yomitoki

    with yomitoki.Library() as library:
        (added,) = library.add(STORIES[0])
        answer = library.ask("宗一郎の妻は誰？", book=JAPANESE, options=yomitoki.Options(top_k=3))
        assert (added.book.title, answer.answer, len(answer.passages)) == (JAPANESE, "静江", 3)
        with pytest.raises(yomitoki.InputError):
            library.book("Nothing")
    released = {
        "add": "source data encoding",
        "embed": "book progress",
        "books": "",
        "book": "book",
        "text": "book",
        "remove": "book",
        "graph": "book until",
        "estimate": "book until",
        "build": "book until max_tokens progress stop",
        "ask": "question book strategy until options history",
        "as_retriever": "book strategy until options",
    }
    for name, parameters in released.items():
        assert (
            list(inspect.signature(getattr(library, name)).parameters)[: len(parameters.split())] == parameters.split()
        )


def test_retrieval_is_a_langchain_retriever(samples):
    chain = samples.as_retriever(ENGLISH, "keyword") | (lambda documents: documents[0])
    best = chain.invoke("gout")
    assert "gout" in best.page_content
    assert (best.metadata["title"], best.metadata["chapter"]) == (ENGLISH, "Chapter 2. Black Sand")
    assert samples.text(ENGLISH)[best.metadata["start"] : best.metadata["end"]] == best.page_content
    assert samples.as_retriever(ENGLISH, "keyword", until=300).invoke("gout") == []


def test_a_position_by_title_is_honoured_and_one_that_fits_no_book_is_refused(samples):
    found = samples.ask("Who took the bell?", until={ENGLISH: 300})
    assert found.passages and all(passage.end <= 300 for passage in found.passages)
    assert all(d.metadata["end"] <= 300 for d in samples.as_retriever(ENGLISH, until={"Ferry": 300}).invoke("bell"))
    for until in ({"No such book": 300}, {ENGLISH: "300"}, 300.0):
        with pytest.raises(InputError):
            samples.ask("Who took the bell?", book=ENGLISH, until=until)
