import pytest

from support.docs import people, read, speakers


@pytest.mark.parametrize("line", ["{}: {}", "{}: “{}”", "{} (aside): {}", "{}. {}"])
def test_the_label_is_the_speaker(line):
    lines = [
        ("TESSA", "Row."),
        ("MR. GARROD", "Why?"),
        ("TESSA", "It hails."),
        ("TESSA", "Now!"),
        ("MR. GARROD", "No."),
    ]
    doc = read("\n\n".join(line.format(*one) for one in lines), "en")
    assert speakers(doc) == [name for name, _ in lines]
    assert not any(said.inferred for said in doc.quotations)


def test_a_label_in_capitals_is_the_person_whom_the_narration_names():
    doc = read("Tessa smiled. So Tessa said no.\n" + "TESSA: Row.\nColin: No.\n" * 2 + "ALL: Hurrah!", "en")
    assert people(doc) == [["Colin"], ["TESSA", "Tessa"]]
    assert speakers(doc)[-1] is None


@pytest.mark.parametrize(
    "text",
    [
        "From: the pier.\nTo: the mill.\n" * 2,
        "Wind: north\nTide: high\n" * 2,
        "Tessa: a life.\nIt hailed.\nColin: a life.\nIt hailed.\n" * 2,
        "II. The pier.\nIII. The mill.\n" * 2,
    ],
)
def test_forms_and_headings_are_no_script(text):
    assert not read(text, "en").quotations
