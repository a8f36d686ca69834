import pytest

from core.answering.questions.suggested_questions import questions_for
from support import ENGLISH, JAPANESE


@pytest.mark.parametrize("book", [ENGLISH, JAPANESE])
def test_every_suggestion_is_answered_from_what_was_read(samples, book):
    for until in samples.book(book).stops:
        questions = questions_for(samples.view(book, until))
        answers = [samples.ask(question, book=book, until=until) for question in questions]
        assert answers[0].status == "answered", questions
        assert all(answer.evidence for answer in answers), questions


def test_nothing_is_suggested_about_an_unread_book(samples):
    assert questions_for(samples.view(ENGLISH, 0)) == []
