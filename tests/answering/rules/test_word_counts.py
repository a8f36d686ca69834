import pytest

from support import ENGLISH, JAPANESE


@pytest.mark.parametrize(
    ("question", "word", "reply"),
    [
        ("「銀時計」は何回出てきますか？", "銀時計", "4回"),
        ("ゴロという名前は何度登場しますか", "ゴロ", "2回"),
        ("「宇宙船」の登場回数は？", "宇宙船", "0回"),
        ("銀時計は全部で何回出てきますか", "銀時計", "4回"),
        (f"{JAPANESE}に了念和尚という名前は作中に何回登場しますか", "了念和尚", "4回"),
        ("この本のゴロの登場回数は？", "ゴロ", "2回"),
        ("How many times does goat appear?", "goat", "2 times"),
        (f'How often is the word "she" used in {ENGLISH}?', "she", "3 times"),
    ],
)
def test_counts_are_exact_and_ask_no_model(modelled, model, question, word, reply):
    found = modelled.ask(question, book=ENGLISH if word.isascii() else JAPANESE)
    assert (found.status, found.answer[: len(reply)], model.requests) == ("answered", reply, [])
    assert [span.text.lower() for span in found.evidence] == [word] * int(reply[0])


def test_a_count_finds_its_book_and_can_be_followed_up(samples):
    first = samples.ask("「ゴロ」の登場回数は？")
    assert samples.ask("では「彼女」は？", history=[first]).answer.startswith("0回（")
    assert samples.ask('How many times does "goat" appear in all books?').books == [samples.book(ENGLISH).id]


@pytest.mark.parametrize(
    "question",
    [
        "徳兵衛は帳面を何度めくりましたか？",
        "前半で「銀時計」は何回出てきますか？",
        "「団子」は何個ありますか？",
        "How many times did Mr. Pollard offer to buy it?",
        "How many times does Jonas appear in disguise?",
        "How many times is the bell used?",
        'How many times does Jonas say "bell"?',
    ],
)
def test_how_often_something_happened_is_no_word_count(samples, question):
    assert samples.ask(question).status == "excerpt"


@pytest.mark.parametrize(
    ("question", "until", "reply"),
    [
        (
            "「銀時計」と「梅干し」は何回出てきますか？",
            None,
            "「銀時計」4回、「梅干し」2回（『汐見館の銀時計』で、「銀時計」、「梅干し」という表記を数えました）。",
        ),
        (
            "第二章で「銀時計」は何回出てきますか？",
            None,
            "1回（『汐見館の銀時計』の「二　消えた時計」で、「銀時計」という表記を数えました）。",
        ),
        (
            "「銀時計」は何回？",
            900,
            "1回（『汐見館の銀時計』のここまで（「二　消えた時計」の途中まで）で、「銀時計」という表記を数えました）。",
        ),
        (
            'How many times does "bell" appear in chapter 3?',
            None,
            "3 times (counting “bell” in “Chapter 3. A Truer Note” of The Ferry Bell).",
        ),
        (
            'How many times does "goat" appear?',
            500,
            "0 times (counting “goat” in The Ferry Bell so far, part of the way through “Chapter 1. The Empty Hook”).",
        ),
        (
            'How many times does "Tilda" appear?',
            None,
            "1 time (counting “Tilda” in The Ferry Bell).",
        ),
    ],
)
def test_a_count_says_what_was_counted_and_where(samples, question, until, reply):
    found = samples.ask(question, book=ENGLISH if question.isascii() else JAPANESE, until=until)
    assert (found.status, found.answer) == ("answered", reply)


@pytest.mark.parametrize(
    "question",
    [
        "小説『知らない本』で「銀時計」は何回出てきますか？",
        'How many times does "bell" appear in Moby Dick?',
        'How many times does "bell" appear in chapter 9?',
    ],
)
def test_a_place_that_the_library_lacks_is_not_replaced_by_another(samples, question):
    found = samples.ask(question)
    assert (found.status, found.evidence) == ("not_found", [])


def test_a_name_gets_both_figures_and_longer_words_are_pointed_out(library):
    library.add("a.txt", data=("桂は笑った。桂さんは答えた。桂は言った。月桂樹が枯れた。\n" * 3).encode())
    found = library.ask("「桂」は何回出てきますか？")
    assert found.answer.startswith("12回") and found.answer.endswith("ほかの呼び名も含めて9回です。")
    assert [str(note) for note in found.notes] == ["“桂” was also counted inside longer words: 月桂樹 ×3."]


CHAPTERS = "".join(f"Chapter {n}\n\nMr. Grey saw _the_ mill{' and the mill' * n}.\n\n" for n in (1, 2, 3, 1))


@pytest.mark.parametrize(("words", "count"), [("the", 11), ("the mill", 11), ("Mr Grey", 4)])
def test_italics_and_a_titles_full_stop_hide_no_word(library, words, count):
    library.add("a.txt", data=CHAPTERS.encode())
    assert library.ask(f'How many times does "{words}" appear?').answer.startswith(f"{count} times")


def test_a_chapter_number_that_repeats_is_not_checked(library):
    library.add("a.txt", data=CHAPTERS.encode())
    found = library.ask('How many times does "mill" appear in chapter 1?')
    assert found.status == "unverified" and "Several chapters fit" in str(found.notes[0])


def test_a_follow_up_counts_in_another_chapter(library):
    library.add("a.txt", data=CHAPTERS.encode())
    first = library.ask('How many times does "mill" appear in chapter 2?')
    assert library.ask("And in chapter 3?", history=[first]).answer.startswith("4 times")


def test_a_count_says_when_a_chapter_is_only_partly_read(samples):
    book = samples.book(ENGLISH)
    question = 'How many times does "bell" appear in chapter 1?'
    end = book.chapters[1].start
    part, whole = (samples.ask(question, book=book.id, until=until).answer for until in (end - 200, end))
    assert "part of the way through" in part and "so far" not in whole


@pytest.mark.parametrize(
    "question",
    [
        "作中での「銀時計」という語の登場回数は何回ですか？",
        f"小説「{JAPANESE}」における「銀時計」という単語の出現回数はいくつですか？",
        "本文中における「銀時計」の出現回数を教えてください。",
    ],
)
def test_formal_wordings_are_counts_too(samples, question):
    assert samples.ask(question).answer.startswith("4回")


def test_a_phrase_keeps_its_article_and_its_and(library):
    library.add("a.txt", data=b"She saw the mill. A mill and a pond lay there. The mill was old.")
    assert library.ask("How many times does the phrase the mill appear?").answer.startswith("2 times")
    assert library.ask("How many times does the phrase mill and a pond appear?").answer.startswith("1 time ")


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        ("How many times does Jonas use the word bell before supper?", "It is unclear what to count."),
        ("前半で銀時計という言葉は何回出てきますか？", "何を数えるのか"),
    ],
)
def test_a_count_that_is_not_understood_says_so(samples, question, reply):
    found = samples.ask(question)
    assert found.status == "not_found" and found.answer.startswith(reply)
