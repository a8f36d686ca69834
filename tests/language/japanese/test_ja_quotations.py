import pytest

from support.docs import read


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("「『霧笛』を読んだ」と言った。", [("「『霧笛』を読んだ」", True)]),
        ("宿の名は「潮風」という看板にあった。", [("「潮風」", False)]),
        ("「漕ごう」修平は立った。", [("「漕ごう」", True)]),
        ("修平は「漕ごう」と言った。", [("「漕ごう」", True)]),
        ("修平は「霧笛」と書いた。", [("「霧笛」", False)]),
        ("『霧笛』は売り切れた。", [("『霧笛』", False)]),
        ("「長い航海だ。\n「続きだ」", [("「長い航海だ。", True), ("「続きだ」", True)]),
        ("漕ごう」と言った。", []),
        ("「霧だ。\n帆を畳め。\n\n急げ」と言った。", [("「霧だ。\n帆を畳め。\n\n急げ」", True)]),
        ("「霧だ。\n『霧笛』を鳴らせ」", [("「霧だ。\n『霧笛』を鳴らせ」", True)]),
        ("「霧だ。\n修平は立った。\n「急げ」", [("「霧だ。", True), ("「急げ」", True)]),
        ("「霧だ。\n修平は「急げ」と言った。", [("「霧だ。", True), ("「急げ」", True)]),
        ("「霧だ。\n" + "潮が満ちた。\n" * 50 + "急げ」", [("「霧だ。", True)]),
    ],
)
def test_quotations_and_whether_they_are_speech(text, expected):
    assert [(text[q.start : q.end], q.is_speech) for q in read(text, "ja").quotations] == expected
