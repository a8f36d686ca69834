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
        ("‘I was rowin’ an’ bailin’ all day,’ he said.", [("‘I was rowin’ an’ bailin’ all day,’", True)]),
        ("'Give 'em a pot o' tar,' he said, 'an' go.'", [("'Give 'em a pot o' tar,'", True), ("'an' go.'", True)]),
        ("‘’Twas the gulls’ Sunday, I think.’", [("‘’Twas the gulls’ Sunday, I think.’", True)]),
        ("'I was goin' to 'is 'ouse,' he said.", [("'I was goin' to 'is 'ouse,'", True)]),
        ("'Row.'\nHe threw 'em down. 'Now.'", [("'Row.'", True), ("'Now.'", True)]),
        ("'Twas a cold night.", []),
        ("She called it ‘the tub’ and said, ‘Row.’", [("‘the tub’", False), ("‘Row.’", True)]),
        ("She called them ‘the tubs’ in jest.", [("‘the tubs’", False)]),
        ("‘Mind the boys’ oars.\n‘Then row.’", [("‘Mind the boys’ oars.", True), ("‘Then row.’", True)]),
        ("“First tar.\nThen paint,” he said.", [("“First tar.\nThen paint,”", True)]),
        ('"First tar.\nThen paint," he said.', [('"First tar.\nThen paint,"', True)]),
        ('"First tar.\nHe left. "Row."', [('"First tar.', True), ('"Row."', True)]),
        ('Row," he said, "and bail."', [('"and bail."', True)]),
    ],
)
def test_quotations_and_whether_they_are_speech(text, expected):
    assert [(text[q.start : q.end], q.is_speech) for q in read(text, "en").quotations] == expected
