import pytest

from support.docs import read


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("“Row,” she said, “now.”", [("“Row,”", True), ("“now.”", True)]),
        ("She called it “the tub” in jest.", [("“the tub”", False)]),
        ("“The tub” was all he said.", [("“The tub”", True)]),
        ("He began, “If the tide—” and stopped.", [("“If the tide—”", True)]),
        ("'It's the boys' skiff,' he said.", [("'It's the boys' skiff,'", True)]),
        ('"Stop."\nHe threw \'em down.', [('"Stop."', True)]),
        ("“First tar.\n“Then paint.”", [("“First tar.", True), ("“Then paint.”", True)]),
        ("“He said ‘row’ twice.”", [("“He said ‘row’ twice.”", True)]),
        ("The boys' skiff wasn't Colin's.", []),
    ],
)
def test_quotations_and_whether_they_are_speech(text, expected):
    assert [(text[q.start : q.end], q.is_speech) for q in read(text, "en").quotations] == expected
