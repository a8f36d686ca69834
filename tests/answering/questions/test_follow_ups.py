import pytest

from support import ENGLISH, JAPANESE
from support.scripted import answer

COUSINS = """Mr. Hale said that he was tired. Mr. Hale's wife, Mrs. Hale, said that she was not.
Mr. Hale's cousin, Mr. Frost, bowed. Mr. Frost said that he was cold. Mr. Frost's wife, Lady Vane, sighed.
Lady Vane said that she was colder. Mr. Hale's daughter, Miss Wynn, laughed. Miss Wynn said that she was warm.
"""
COUPLE = """春子は笑った。太郎は答えた。源蔵は黙った。平助は言った。
春子の夫の太郎は笑った。太郎の父の源蔵は答えた。春子の父の平助は黙った。
"""


def follow(library, text, first, then):
    library.add("a.txt", data=(text * 2).encode())
    return library.ask(then, history=[library.ask(first)])


def test_when_two_fit_the_latest_is_taken_and_is_never_checked(library):
    found = follow(library, COUSINS, "Who is Mr. Hale's cousin?", "Who is his wife?")
    assert (found.answer, found.status, found.likely) == ("Lady Vane", "unverified", True)
    assert [str(note) for note in found.notes[:2]] == [
        "It is a guess that you mean Mr. Frost.",
        "If you mean Mr. Hale, ask again by name.",
    ]


@pytest.mark.parametrize(
    ("text", "first", "then", "understood", "reply"),
    [
        (COUSINS, "Who is Mr. Hale's daughter?", "Who is his wife?", "Mr. Hale", "Mrs. Hale"),
        (COUSINS, "Who is Mr. Frost's wife?", "Who is her husband?", "Lady Vane", "Mr. Frost"),
        (COUPLE, "春子の夫は？", "彼の父は？", "太郎", "源蔵"),
        (COUPLE, "春子の夫は？", "彼女の父は？", "春子", "平助"),
    ],
)
def test_the_pronouns_sex_decides_between_question_and_answer(library, text, first, then, understood, reply):
    found = follow(library, text, first, then)
    assert (found.answer, found.status, str(found.notes[0])) == (reply, "answered", f"This is about {understood}.")


def test_a_relative_who_was_not_found_may_still_be_the_one_meant(library):
    assert follow(library, COUSINS, "Who is Mr. Hale's brother?", "Who is his wife?").status != "answered"


def test_nobody_of_the_other_sex_is_taken(library):
    assert follow(library, COUSINS, "Who is Mr. Hale's cousin?", "Who is her daughter?").status == "excerpt"


@pytest.mark.parametrize("strategy", ["combined", "agent"])
def test_a_model_gets_the_question_as_typed_and_the_history(modelled, model, strategy):
    model.in_turn(answer("Jonas.", "Jonas had not spoken to Tobias"))
    earlier = modelled.ask("Who does not speak to Tobias?", book=ENGLISH, strategy=strategy)
    modelled.ask("Who is his wife?", history=[earlier], strategy=strategy)
    assert model.requests[-1].text.endswith("A: Jonas.\n\nQuestion: Who is his wife?")


def test_a_follow_up_stays_in_its_book(samples):
    earlier = samples.ask("宗一郎の妻は誰？")
    assert samples.ask("彼の娘は？", history=[earlier]).books == [samples.book(JAPANESE).id]


def test_a_guess_stays_a_guess_in_the_next_turn(library):
    guessed = follow(library, COUSINS, "Who is Mr. Hale's cousin?", "Who is his wife?")
    assert library.ask("Who is his cousin?", history=[guessed]).status == "unverified"
