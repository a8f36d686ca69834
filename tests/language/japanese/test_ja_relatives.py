import pytest

from language.scenes import after_cast, everyone_speaks
from support.docs import name_of, people, read, stated


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["修平の妻", "修平の女房"], [["修平の女房", "修平の妻"]]),
        (["修平の母", "春子の母"], [["修平の母"], ["春子の母"]]),
        (["修平の叔母", "修平の伯母"], [["修平の伯母"], ["修平の叔母"]]),
        (["修平の先妻", "修平の後妻"], [["修平の先妻"], ["修平の後妻"]]),
    ],
)
def test_who_is_one_relative(names, expected):
    found = people(after_cast(everyone_speaks(names, "ja"), "ja"))
    assert [forms for forms in found if forms not in (["修平"], ["春子"])] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("修平の母は笑った。", [("修平の母", "mother", "修平")]),
        ("修平の親戚は笑った。", []),
        ("隣の母は笑った。", []),
    ],
)
def test_a_relative_is_tied_to_their_owner(text, expected):
    assert stated(after_cast(text, "ja")) == expected


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("母", {("母", "mother", "僕")}),
        ("奥さん", set()),
    ],
)
def test_a_bare_kin_word_is_the_narrators_unless_it_is_said_only_of_others(word, expected):
    doc = read(f"僕は舟を降りた。{word}は笑った。\n" * 10, "ja")
    assert {(name_of(doc, tie.source), tie.kind.role, name_of(doc, tie.target)) for tie in doc.ties} == expected
