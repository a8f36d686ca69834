import pytest

from core.base.errors import ModelError
from core.library.api import Library
from core.models.local_encoder import LocalEncoder
from support import ENGLISH

FILLER = "The rain went on, and nobody came to the house.\n\n" * 30


def ask(library, text, question):
    library.add("a.txt", data=text.encode())
    return library.ask(question)


@pytest.mark.parametrize(
    ("text", "question", "phrase"),
    [
        (f"{FILLER}The piano cost ninety guineas.", "How much did the piano cost?", "ninety guineas"),
        (f"{FILLER}The piano was sent to Harwich by cart.", "Where was the piano sent?", "Harwich"),
        (f"{FILLER}The piano came on Friday.", "When did the piano come?", "Friday"),
        ("雨が降っていた。その傘の値段は三円だった。", "傘はいくらでしたか？", "三円"),
    ],
)
def test_the_answering_phrase_is_marked(library, text, question, phrase):
    assert ask(library, text, question).phrase.text == phrase


def test_nothing_is_marked_where_two_things_fit(library):
    assert ask(library, "その傘は三円とも五円とも聞いた。", "傘はいくらでしたか？").phrase is None


def test_why_prefers_the_sentence_with_a_reason(library):
    text = f"The miller sold the piano.\n\n{FILLER}The miller sold the piano because he was in debt."
    assert "in debt" in ask(library, text, "Why did the miller sell the piano?").answer


def test_an_excerpt_names_its_speaker(library):
    text = "Mr. Grey came in.\n\n“The piano must be sold before the winter comes,” said Mr. Grey."
    assert [str(note) for note in ask(library, text, "What must be sold?").notes] == ["Spoken by Mr. Grey."]


def test_a_local_model_points_out_the_phrase(samples, local_vectors):
    answer = Library().ask("What did it weigh?", book=ENGLISH)
    assert answer.phrase.text == "forty pounds" and answer.phrase.overlaps(answer.evidence[0])


def test_without_that_model_there_is_still_an_excerpt(samples, local_vectors, monkeypatch):
    def fail(*_):
        raise ModelError("offline")

    monkeypatch.setattr(LocalEncoder, "phrases", fail)
    answer = Library().ask("How much did the bell weigh?", book=ENGLISH)
    assert "forty pounds" in answer.answer and "offline" in map(str, answer.notes)


def test_nothing_is_marked_in_a_sentence_about_something_else(library):
    text = "Mr. Grey came in. Mr. Grey sighed. Mr. Grey paid ninety guineas."
    assert ask(library, text, "How much did Mr. Grey lose at cards?").phrase is None
