import pytest

from language.scenes import after_cast
from support.docs import read, speakers

OPENING = "—Cast off, said Colin.\n"


@pytest.mark.parametrize("dash", ["—", "— ", "–", "– ", "―", "--", "- "])
def test_any_dash_opens_a_speech(dash):
    text = f"{dash}Row, said Tessa.\n{dash}Why? Colin asked.\n{dash}It hails.\n"
    assert speakers(after_cast(text, "en")) == ["Tessa", "Colin", "Tessa"]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("—Row, Tessa said. The tide is turning.", ["—Row,", "The tide is turning."]),
        ("—Row, said Tessa, or we drift.", ["—Row,", "or we drift."]),
        ("—Row, she said, and mind your oar.", ["—Row,", "and mind your oar."]),
        ("—Row, she said, and sat down. It hails.", ["—Row,", "It hails."]),
        ("—Row, she said, smiling.", ["—Row,"]),
        ("—Row, said the old pilot. He lifted his cap. It hails.", ["—Row,", "It hails."]),
        ("—Row! Mr. Garrod told her.", ["—Row!"]),
        ("— Row — said Tessa — or we drift.", ["— Row", "or we drift."]),
        ("—Row —said Tessa—. It hails.", ["—Row", "It hails."]),
        ("— Row, — said Tessa. She was cold.", ["— Row,"]),
        ("—Well, he said nothing about tar.", ["—Well, he said nothing about tar."]),
        ("—Row — if you can — to the pier.", ["—Row — if you can — to the pier."]),
        ("—They call it “the tub”, Tessa.", ["—They call it “the tub”, Tessa."]),
    ],
)
def test_a_tag_is_no_part_of_the_speech(line, expected):
    doc = read(OPENING + line, "en")
    assert [doc.text[said.start : said.end] for said in doc.quotations[1:]] == expected


@pytest.mark.parametrize(
    "text",
    ["She packed:\n- Tar\n- Rope, tarred twice\n", "“Row.”\n“No.”\n“Why?”\n—Tar, he said.\n—Rope\n", "———\n———\n"],
)
def test_lists_and_rules_are_no_speech(text):
    assert all(text[said.start] == "“" for said in read(text, "en").quotations)


def test_a_question_shows_dashes_to_be_speech_with_no_tag():
    assert len(read("—Is it tarred?\n—Twice.", "en").quotations) == 2
    assert not read("- Is it tarred?\n- Is it dry?", "en").quotations
