import pytest

from language.scenes import after_cast
from support.docs import stated


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("修平は春子を助けた。", ("修平", "助ける", "春子")),
        ("修平は春子に謝った。", ("修平", "謝る", "春子")),
        ("修平は春子を案内した。", ("修平", "案内する", "春子")),
        ("修平は春子に叱られた。", ("春子", "叱る", "修平")),
        ("修平は釧路へ向かった。釧路で降りた。", ("修平", "向かう", "釧路")),
    ],
)
def test_who_does_what_to_whom(text, expected):
    assert stated(after_cast(text, "ja")) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "修平は春子を助けなかった。",
        "修平は春子を助けたい。",
        "修平は春子を助ければよい。",
        "修平は春子に漕がせた。",
        "修平は春子といた。",
        "修平は春子の舟を直した。",
        "修平は立った。春子を助けた。",
        "「修平は春子を助けた」",
    ],
)
def test_near_misses(text):
    assert stated(after_cast(text, "ja")) == []
