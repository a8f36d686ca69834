import pytest

from core.users.conversations import Request
from support import ENGLISH, JAPANESE
from support.files import aozora

FILLER = "\n".join(f"　その日も{at}人の客が町を通りすぎていった。" for at in range(60))


def test_the_book_is_chosen_from_many(any_store, library):
    for animal in "犬猫牛馬羊鹿熊狐狸":
        library.add(f"{animal}の巻.txt", data=f"{FILLER}\n　峠で{animal}が鳴いた。".encode())
    answer = library.ask('峠で鳴いた熊 / NOT "AND" は？')
    assert answer.books == [library.book("熊の巻").id] and answer.next_steps.runners_up
    assert library.ask("『猫の巻』の峠").books == [library.book("猫の巻").id]


def test_two_books_of_one_title_are_told_apart_by_author(samples):
    books = [
        samples.add("a.txt", data=aozora(FILLER, f"峠\n{name}").encode())[0].book.id
        for name in ("山田太郎", "鈴木花之介")
    ]
    assert samples.ask("山田の峠と鈴木の峠の違いは？").books == books


def test_a_title_is_no_search_term(samples):
    answer = samples.ask(f"「{JAPANESE}」で、団子を焼いていたのは？", strategy="keyword")
    assert "時計" not in answer.trace.steps[0].detail and "お民" in answer.answer


@pytest.mark.parametrize(
    ("question", "title"),
    [
        ("what has happened so far?", JAPANESE),
        ("Who is the main character?", JAPANESE),
        ("主人公は誰ですか？", JAPANESE),
        ("What did Jonas Thackray cast in his furnace?", ENGLISH),
        (f'What happens in "{ENGLISH}"?', ENGLISH),
    ],
)
def test_the_book_in_hand_is_kept_unless_the_question_points_elsewhere(samples, question, title):
    in_hand = samples.book(JAPANESE).id
    reader = samples.for_local_user()
    reader.reading.set_guard(in_hand, 900)
    reader.chats.ask("talk", Request(question, "auto", in_hand=in_hand))
    reader.chats.wait("talk", 60)
    (turn,) = reader.chats.turns("talk").values()
    assert turn.answer.books == [samples.book(title).id]


@pytest.mark.parametrize("question", ["Who is Tobias's wife in Crossing?", "In Crossing, who is Tobias's wife?"])
def test_a_title_of_one_word_is_known_by_the_word_before_it(samples, question):
    book = samples.book(ENGLISH)
    samples.for_local_user().editor.edit(book, "Crossing", book.author, book.encoding)
    assert samples.ask(question).answer == samples.ask("Who is Tobias's wife?").answer
