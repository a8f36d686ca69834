import pytest

from core.evaluation.answer_matching import holds


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("十六歳です", "16"),
        ("１６歳です", "十六"),
        ("二人いた", "2"),
        ("1万2千円", "12,000円"),
        ("ｶﾒに乗った", "かめ"),
        ("京都の寺へ行った", "京都"),
        ("次郎と太郎", "太郎、次郎"),
        ("£740,000 in all", "seven hundred and forty thousand"),
        ("She was twenty-one.", "21"),
        ("No, he stayed.", "No"),
        ("It was Agnes's.", "agnes"),
        ("Kitty, Ann and Cora", "Ann, Cora, Kitty"),
        ("Cora and Ann", "Ann and Cora"),
        ("次郎と太郎", "太郎と次郎"),
        ("In chapter 2.", "2"),
        ("12 times in chapter 2", "12"),
        ("It is in the book 12 times, in 3 chapters", "12"),
        ("Nine oils", "The nine oils."),
    ],
)
def test_the_same_answer_in_another_form_matches(answer, expected):
    assert holds(answer, expected)


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("十六歳です", "六"),
        ("六郎です", "六"),
        ("14 miles", "4"),
        ("3.5 miles", "5"),
        ("twenty-six", "six"),
        ("東京都に住む", "京都"),
        ("宗一郎です", "一郎"),
        ("太郎だけ", "太郎、次郎"),
        ("He did not.", "No"),
        ("Yes, with no delay.", "No"),
        ("Annabel", "Anna"),
        ("Kitty and Ann", "Ann, Cora, Kitty"),
        ("12 times in chapter 2", "2"),
        ("第二章で12回", "2"),
        ("a hundred, less two", "a hundred and two"),
        ("12 times in chapters 2 and 3", "3"),
        ("12 times in ch. 2", "2"),
        ("June 4, 1880 and May 3, 1889", "June 4, 1889"),
        ("", "Anna"),
    ],
)
def test_part_of_a_word_or_number_does_not(answer, expected):
    assert not holds(answer, expected)


def test_a_chapters_number_is_the_answer_where_a_chapter_is_asked_for():
    assert holds("In chapter 2, when she is 20", "2", "In which chapter does she leave?")
