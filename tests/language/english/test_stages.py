import pytest

from support.docs import people, read, references, speakers, stated


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Mr. Grey came. He sat down! Why?", ["Mr. Grey came.", "He sat down!", "Why?"]),
        ("“Go,” she said. “Now!”\nHe went.", ["“Go,” she said.", "“Now!”", "He went."]),
    ],
)
def test_sentences(text, expected):
    assert [text[start:end] for start, end in read(text, "en").sentences] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("“Go,” she said, “now.”", [("“Go,”", True), ("“now.”", True)]),
        ("She called it “the ark” in jest.", [("“the ark”", False)]),
        ("'It's the boys' boat,' he said.", [("'It's the boys' boat,'", True)]),
        ('"Stop."\nHe threw \'em down.', [('"Stop."', True)]),
        ("“First this.\n“Then that.”", [("“First this.", True), ("“Then that.”", True)]),
    ],
)
def test_quotations(text, expected):
    assert [(text[q.start : q.end], q.is_speech) for q in read(text, "en").quotations] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("and Mr.\u00a0Grey met Dr. J. Holt", ["Mr.\u00a0Grey", "Dr. J. Holt"]),
        ("he gave Miss Holt Mr. Grey's letter", ["Miss Holt", "Mr. Grey"]),
        ("Poor Ann wrote to my aunt Holt on Monday.", ["Ann", "aunt Holt"]),
        ("and then K left", ["K"]),
    ],
)
def test_mentions(text, expected):
    assert [mention.form for mention in read(text, "en").mentions] == expected


@pytest.mark.parametrize(
    "expected",
    [
        [["Ann", "Ann Grey", "Miss Grey"]],
        [["Grey", "Mr. Grey"], ["Mrs. Grey"]],
        [["Ben", "Ben Grey"], ["Mr. Grey"]],
        [["Mr. Ben Grey"], ["Mrs. Ben Grey"]],
        [["Captain Grey", "Captain Hugh Grey", "Hugh"]],
        [["Maddie", "Madeline"]],
        [["Margaret", "Peggy"]],
        [["Mr. Grey", "Mr.\u00a0Grey"]],
    ],
)
def test_people(expected):
    text = "".join(f"So {name} said no.\n" for group in expected for name in group) * 3
    assert people(read(text, "en")) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ann met Ben. She gave him his hat.", [("She", "Ann"), ("him", "Ben"), ("his", "Ben")]),
        ("“My boat is yours,” said Ben.", [("My", "Ben")]),
    ],
)
def test_subjects(text, expected):
    assert references(read(text, "en", cast=True), "en") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("“Go,” said Ann, “now.”", ["Ann", "Ann"]),
        ("“Not so,” corrected Ben.", ["Ben"]),
        ("“Go,” she said.", ["Ann"]),
        ("“Go,” said Ann.\n“No,” said Ben.\n“Why?”\n“It rains.”", ["Ann", "Ben", "Ann", "Ben"]),
        ("“Come here, Ben.”\n“Why?”", ["Ann", "Ben"]),
        ("“First this,” said Ann. “It rains.\n“Then that.”", ["Ann", "Ann", "Ann"]),
        ("“Mind the step,” said the driver.", [None]),
    ],
)
def test_speakers(text, expected):
    assert speakers(read(text, "en", cast=True)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It was Ann's younger brother, Ben.", [("Ben", "younger brother", "Ann")]),
        ("Ann was the wife of Ben.", [("Ann", "wife", "Ben")]),
        ("Ben married Ann.", [("Ben", "spouse", "Ann")]),
        ("Ben followed Ann.", [("Ben", "followed", "Ann")]),
        ("It was Ann's brother, Ben's friend.", []),
        ("Seeing Ann's brother, Ben went out.", []),
    ],
)
def test_ties(text, expected):
    assert stated(read(text, "en", cast=True)) == expected
