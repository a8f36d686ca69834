import pytest

from core.base.facts import Utterance
from core.graph.gathering.rule_facts import rule_facts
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
        ("“First tar.\n“Then paint.\n“Then row,” said Tessa.", ["Tessa", "Tessa", "Tessa"]),
        ("Colin began, “Tar.\n“‘No,’ said the mate. ‘Paint.’\n“So we did.”", ["Colin", "Colin", "Colin"]),
        ("“First tar,” said Tessa. “It leaks.\n“No,” said Colin.", ["Tessa", "Tessa", "Colin"]),
        ("“Row,” said Tessa. Colin shrugged and said, “No.”", ["Tessa", "Colin"]),
        ("“Row,” said Tessa. She shrugged. “Or sink.”", ["Tessa", "Tessa"]),
        ("“Row,” was Tessa's answer.", ["Tessa"]),
        ("“Row,” Tessa spluttered.", ["Tessa"]),
        ("Captain Garrod came aboard. Colin bowed.\n“Row,” said the captain.", ["Captain Garrod"]),
        ("Captain Garrod came aboard. Colin bowed.\n“Row,” said the driver.", [None]),
        ("Mr. Garrod, the pilot, came aboard. Colin bowed.\n“Row,” said the pilot.", ["Mr. Garrod"]),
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
        ("“Row.” Tessa said nothing.", True),
    ],
)
def test_only_a_name_in_the_tag_makes_a_speaker_certain(text, inferred):
    assert after_cast(text, "en").quotations[0].inferred is inferred


@pytest.mark.parametrize(
    ("text", "is_doubtful"),
    [("“Row,” said Tessa.", False), ("“Row,” she said.", False), ("The tide rose.\n" * 100 + "“Row.”", True)],
)
def test_a_guess_between_equals_is_doubtful_but_kept(text, is_doubtful):
    quotation = after_cast(text, "en").quotations[0]
    assert quotation.speaker and quotation.is_doubtful is is_doubtful


def test_a_doubtful_speaker_is_in_no_fact():
    quiet = "The tide rose.\n" * 100
    facts = rule_facts(after_cast(f"{quiet}“Row.”\n{quiet}“No,” said Colin.", "en"))
    assert [fact.speaker for fact in facts if isinstance(fact, Utterance)] == ["", "Colin"]
