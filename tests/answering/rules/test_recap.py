import pytest

from core.base.answer import Extracts
from support import ENGLISH, JAPANESE


@pytest.mark.parametrize(
    ("book", "question"),
    [
        (ENGLISH, "The story so far"),
        (ENGLISH, "What has happened so far?"),
        (ENGLISH, "Can you summarize the book?"),
        (ENGLISH, "What is this story about?"),
        (JAPANESE, "ここまでのあらすじは？"),
        (JAPANESE, "どんな話？"),
        (JAPANESE, "要約して"),
    ],
)
def test_the_story_so_far_is_extracts_in_order_from_what_was_read(samples, book, question):
    until = samples.book(book).stops[1]
    answer = samples.ask(question, book=book, until=until)
    starts = [span.start for span in answer.evidence]
    assert (
        answer.status == "excerpt"
        and isinstance(answer.form, Extracts)
        and len(starts) > 3
        and starts == sorted(starts)
    )
    assert all(span.end <= until and samples.text(book)[span.start : span.end] == span.text for span in answer.evidence)
    assert samples.graph(book, until=until).characters[0].name in str(answer.notes[0])


@pytest.mark.parametrize(
    ("book", "question"),
    [
        (ENGLISH, "What happened in chapter 2?"),
        (ENGLISH, "Summarise the second chapter"),
        (JAPANESE, "第二章では何が起きた？"),
        (JAPANESE, "2章のあらすじを教えて"),
    ],
)
def test_a_chapter_gives_only_its_own_sentences(samples, book, question):
    answer = samples.ask(question, book=book)
    own = samples.book(book)
    assert isinstance(answer.form, Extracts) and {own.chapter_at(span.start) for span in answer.evidence} == {
        own.chapters[1]
    }
    assert own.chapters[1].title not in [span.text for span in answer.evidence]


def test_it_says_who_is_new(library):
    text = "Chapter 1\n\n" + "Mr. Grey said nothing. " * 4 + "\n\nChapter 2\n\n" + "Mr. Holt spoke to Mr. Grey. " * 4
    library.add("a.txt", data=text.encode())
    assert str(library.ask("What happened in chapter 2?").notes[-1]) == "New: Mr. Holt."


def test_an_unread_chapter_is_not_told(samples):
    answer = samples.ask("What happened in chapter 3?", book=ENGLISH, until=samples.book(ENGLISH).stops[0])
    assert answer.status == "not_found" and not answer.evidence


@pytest.mark.parametrize("question", ["What happened to the bell?", "What happened in the boathouse?"])
def test_a_question_about_one_event_is_no_recap(samples, question):
    answer = samples.ask(question, book=ENGLISH)
    assert answer.status == "excerpt" and not isinstance(answer.form, Extracts)


def test_of_several_chapters_with_one_number_the_others_are_offered(library):
    parts = (
        f"Volume {n}\n\nChapter 1\n\nMr. Grey bought a {thing} and was glad of it."
        for n, thing in (("I", "horse"), ("II", "boat"))
    )
    library.add("a.txt", data="\n\n".join(parts).encode())
    first = library.ask("What happened in chapter 1?")
    assert "horse" in first.answer and ["boat" in library.ask(offer).answer for offer in first.next_steps.offers] == [
        True
    ]


@pytest.mark.parametrize(("book", "question"), [(ENGLISH, "How does the book end?"), (JAPANESE, "最後はどうなるの？")])
def test_the_ending_is_the_last_pages_and_is_not_told_early(samples, book, question):
    length = samples.book(book).length
    answer = samples.ask(question, book=book)
    assert isinstance(answer.form, Extracts) and all(span.start > length * 0.9 for span in answer.evidence)
    assert samples.ask(question, book=book, until=length // 2).status == "not_found"


def test_the_story_so_far_leaves_out_the_preface(library):
    preface = "I wrote of Anna and Ben in the year that Anna died, and Ben was killed at last in the war.\n" * 9
    story = "Anna walked with Ben to the mill in the morning, and they talked of the harvest for an hour.\n" * 9
    text = f"# Mill\n\n## Preface\n\n{preface}\n## Chapter 1\n\n{story}\n## Chapter 2\n\n{story}"
    library.add("mill.md", data=text.encode())
    evidence = library.ask("What has happened so far?").evidence
    assert evidence and not any("died" in span.text for span in evidence)
