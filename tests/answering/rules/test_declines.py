import pytest

from support import ENGLISH, JAPANESE


@pytest.mark.parametrize(
    ("book", "question", "name"),
    [
        (ENGLISH, "Why did Mr. Quillfeather take the bell?", "Quillfeather"),
        (ENGLISH, "What did the Duchess say?", "Duchess"),
        (JAPANESE, "山田さんは銀時計をどうした？", "山田"),
    ],
)
def test_someone_whom_the_book_lacks_is_not_found(samples, book, question, name):
    answer = samples.ask(question, book=book)
    assert answer.status == "not_found" and name in answer.answer and not answer.evidence


def test_a_later_name_gets_the_reply_that_an_absent_one_does(samples):
    until = samples.text(ENGLISH).index("Thackray") - 10
    later, never = (samples.ask(f"What did {name} do?", book=ENGLISH, until=until) for name in ("Thackray", "Zebedee"))
    assert later.status == "not_found" and later.answer.replace("Thackray", "Zebedee") == never.answer


@pytest.mark.parametrize(
    "question", ["What did Matlida find?", "What Happened To The Enormous Bell?", "マチルダは何を見つけた？"]
)
def test_a_misspelling_or_another_language_is_still_searched(samples, question):
    assert "occur" not in (answer := samples.ask(question, book=ENGLISH).answer) and "出てきません" not in answer


@pytest.mark.parametrize(("book", "question"), [(ENGLISH, "What are the themes?"), (JAPANESE, "テーマは何ですか")])
def test_themes_are_declined_and_what_is_offered_can_be_answered(samples, book, question):
    answer = samples.ask(question, book=book)
    assert answer.status == "not_found" and len(answer.next_steps.offers) == 3
    assert all(samples.ask(offer, book=book).evidence for offer in answer.next_steps.offers)
