"""Questions as readers type them, on the two sample stories, with no model."""

import re

import pytest

from core.base.answer import More
from core.language.name_sounds import likeness
from support import ENGLISH, JAPANESE


@pytest.mark.parametrize(
    ("question", "holds"),
    [
        ("ok remind me who tobias is again", ["Tobias Wren", "ferryman", "Agnes"]),
        ("whos matlida", ["Matilda", "daughter"]),
        ("マチルダって誰？", ["Matilda", "Tobias Wrenの娘"]),
        ("is edwin matilda's cousin or what", ["brother"]),
        ("tobias's wife?", ["Agnes"]),
        ("gimme the cast", ["Matilda", "Tobias"]),
        ("who is the narrator", ["third person"]),
        ("when does mrs pollard first show up", ["Chapter 2"]),
        ("where do matilda and mrs pollard meet", ["Chapter 2"]),
        ('where does "black sand" come up', ["Chapter 1", "smear of"]),
        ("when is the goat first mentioned", ["Chapter 2", "quarrel about a goat"]),
        ('who said "it weighs forty pounds"', ["Tobias", "It weighed forty pounds"]),
        ("what does mrs pollard say about the furnace", ["only one furnace"]),
        ("how old is Matilda", ["twelve years old"]),
        ("what's tobias's job", ["ferryman"]),
        ("who wrote this", ["Yomitoki Samples"]),
        ("how many chapters are there", ["chapters"]),
    ],
)
def test_english(samples, question, holds):
    answer = samples.ask(question, book=ENGLISH)
    text = samples.text(ENGLISH)
    assert all(words in answer.answer for words in holds), answer.answer
    assert all(text[span.start : span.end] == span.text for span in answer.evidence)
    assert all(quote in " ".join(text.split("\n")) for quote in re.findall("“([^”]{25,})”", answer.answer))


@pytest.mark.parametrize(
    ("question", "holds"),
    [
        ("静江ってだれだっけ", ["静江", "宗一郎の妻"]),
        ("しずえって誰", ["静江"]),
        ("Who is Shizue?", ["静江", "wife"]),
        ("宗一郎と静江って夫婦なの？", ["夫"]),
        ("登場人物をざっと教えてください", ["宗一郎"]),
        ("静江さんが最初に出てくるのってどこ", ["初登場"]),
        ("「銀時計」が出てくるところ探して", ["銀時計", "に出てきます"]),
    ],
)
def test_japanese(samples, question, holds):
    answer = samples.ask(question, book=JAPANESE)
    assert all(words in answer.answer for words in holds) and answer.evidence, answer.answer


@pytest.mark.parametrize(
    "question",
    [
        "What did Matilda give to Mrs. Pollard?",
        "What is Mr. Pollard's first name?",
        "Who is Matilda and Edwin's teacher?",
        "Why does Jonas first appear at the forge?",
    ],
)
def test_another_question_with_the_same_keywords_is_left_to_the_search(samples, question):
    assert samples.ask(question, book=ENGLISH).status in ("excerpt", "not_found")


def test_only_what_is_certain_is_checked(samples):
    def status(question):
        return samples.ask(question, book=ENGLISH).status

    assert status('who said "It weighed forty pounds"') == status("who is tobias's wife") == "answered"
    assert status('who said "it weighs forty pounds"') == status("who is tobais's wife") == "unverified"
    assert "was taken to mean Tobias" in str(samples.ask("who is tobais's wife", book=ENGLISH).notes[0])


@pytest.mark.parametrize(
    "question",
    [
        "who is jonas",
        "who is Jonus",
        "when do we last see Mrs. Pollard",
        'who said "There is only one furnace left"',
        'find "moulding sand"',
        "what happens in chapters 1 to 3",
        "who took the bell in the end",
        "ジョナスって誰",
    ],
)
def test_nothing_comes_from_beyond_the_guard(samples, question):
    guard = samples.text(ENGLISH).index("Chapter 2")
    answer = samples.ask(question, book=ENGLISH, until=guard)
    assert all(span.end <= guard for span in answer.evidence)
    assert not re.search("Thackray|forge|Chapter 2|Black Sand", f"{answer.answer} {answer.notes} {answer.next_steps}")


@pytest.mark.parametrize("question", ["what is Matilda's shoe size", "how old is Mr. Pollard", "write my essay for me"])
def test_what_no_excerpt_can_answer_is_declined_with_offers(samples, question):
    answer = samples.ask(question, book=ENGLISH)
    assert answer.status == "not_found" and "model" in answer.answer and answer.next_steps.offers
    assert all(samples.ask(offer, book=ENGLISH).status != "not_found" for offer in answer.next_steps.offers)


def test_a_range_of_chapters_has_extracts_from_each(samples):
    book = samples.book(ENGLISH)
    answer = samples.ask("recap ch 2-3", book=ENGLISH)
    assert {book.chapter_at(span.start) for span in answer.evidence} == set(book.chapters[1:3])


def test_an_answer_names_the_view_that_shows_more(samples):
    answer = samples.ask("scenes with matilda and edwin", book=ENGLISH)
    assert answer.next_steps.more == More("two", ("Matilda", "Edwin"))


@pytest.mark.parametrize(
    ("kana", "latin", "is_foreign"),
    [("エリザベス", "Elizabeth", True), ("ハーヴィー", "Harvey", True), ("しょうじろう", "Shōjirō", False)],
)
def test_a_name_sounds_like_itself_in_the_other_script(kana, latin, is_foreign):
    assert likeness(kana, latin, is_foreign) > 80 > likeness(kana, "Matilda", is_foreign)
