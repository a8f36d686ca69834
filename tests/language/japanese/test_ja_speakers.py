import pytest

from language.scenes import after_cast
from support.docs import speakers


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("「漕ごう」と春子が言った。", ["春子"]),
        ("春子は、\n「漕ごう」\nと言った。", ["春子"]),
        ("「漕ごう」\n春子はこう言って立った。", ["春子"]),
        ("「漕ごう」と言うと、修平は立った。", ["春子"]),
        ("「漕ごう」と春子は言い、「早く」と続けた。", ["春子", "春子"]),
        (
            "「漕ごう」と春子が言った。\n「いやだ」と修平が言った。\n「なぜ」\n「霧だ」",
            ["春子", "修平", "春子", "修平"],
        ),
        ("「修平さん、来て」\n「なぜ」", ["春子", "修平"]),
        ("「修平や、おいで」\n「なぜ」", ["春子", "修平"]),
        ("「春子や、おいで」\n「なぜ」", ["修平", "春子"]),
        ("「霧が出るかしら」", ["春子"]),
        ("「僕が漕ぐぜ」", ["修平"]),
        ("「霧だ。\n「帆を畳め」と春子が言った。", ["春子", "春子"]),
        ("「霧だ。\n帆を畳め」と春子が言った。", ["春子"]),
        ("「漕ごう」\n春子の言葉に、修平は立った。", ["春子"]),
        ("「漕ごう」\n春子の帽子を、修平は叫びながら拾って言った。", ["修平"]),
        ("「漕ごう」\nと言われて、修平は立った。", ["春子"]),
        ("「漕ごう」春子は帆を畳んだ。", ["春子"]),
        ("「漕ごう」と春子は言った。「霧が出る」", ["春子", "春子"]),
        ("「漕ごう」と、修平が帆を畳むのを見て春子は言った。", ["春子"]),
        ("春子は口を開いた。\n「漕ごう」", ["春子"]),
    ],
)
def test_who_speaks(text, expected):
    assert speakers(after_cast(text, "ja")) == expected


@pytest.mark.parametrize(
    ("text", "inferred"),
    [
        ("「漕ごう」と春子が言った。", False),
        ("「漕ごう」と彼女が言った。", True),
        ("「漕ごう」\nところが春子は黙った。", True),
    ],
)
def test_only_a_name_in_the_tag_makes_a_speaker_certain(text, inferred):
    assert after_cast(text, "ja").quotations[0].inferred is inferred
