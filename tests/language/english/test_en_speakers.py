import pytest

from language.scenes import after_cast
from support.docs import name_of, speakers


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("“Row,” said Tessa, “now.”", ["Tessa", "Tessa"]),
        ("“Row,” Colin quietly replied.", ["Colin"]),
        ("“Not tar,” corrected Colin.", ["Colin"]),
        ("“Row,” she said.", ["Tessa"]),
        ("Tessa leaned over and said, “Row.”", ["Tessa"]),
        ("Tessa dropped the oar. “It is cracked.”", ["Tessa"]),
        ("“Row,” said Tessa. “No,” said Colin.", ["Tessa", "Colin"]),
        ("“Row,” said Tessa.\n“No,” said Colin.\n“Why?”\n“It hails.”", ["Tessa", "Colin", "Tessa", "Colin"]),
        ("“Bail it out, Colin.”\n“Why?”", ["Tessa", "Colin"]),
        ("“Bail it out, Tessa.”\n“Why?”", ["Colin", "Tessa"]),
        ("“First tar,” said Tessa. “It leaks.\n“Then paint.”", ["Tessa", "Tessa", "Tessa"]),
        ("“Mind the plank,” said the driver.", [None]),
    ],
)
def test_who_speaks(text, expected):
    assert speakers(after_cast(text, "en")) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("“Bail it out, Mr. Garrod,” said Tessa.", "Mr. Garrod"),
        ("“Bail it out,” said Tessa to Mr. Garrod.", "Mr. Garrod"),
        ("“Mr. Garrod has the bucket,” said Tessa.\n“Good,” said Colin.", "Colin"),
    ],
)
def test_who_is_spoken_to(text, expected):
    doc = after_cast(text, "en")
    assert name_of(doc, doc.quotations[0].addressee) == expected


@pytest.mark.parametrize(
    ("text", "inferred"),
    [
        ("“Row,” said Tessa.", False),
        ("“Row,” she said.", True),
        ("“Row,” said Tessa's neighbour.", True),
        ("“Row.” Tessa coughed.", True),
    ],
)
def test_only_a_name_in_the_tag_makes_a_speaker_certain(text, inferred):
    assert after_cast(text, "en").quotations[0].inferred is inferred
