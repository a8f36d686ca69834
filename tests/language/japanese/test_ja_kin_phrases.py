import pytest

from language.scenes import after_cast
from support.docs import stated


@pytest.mark.parametrize(
    ("text", "role"),
    [
        ("修平の妻の春子は笑った。", "wife"),
        ("修平の妹春子は笑った。", "younger sister"),
        ("修平の娘である春子は笑った。", "daughter"),
        ("修平のお母さんの春子は笑った。", "mother"),
        ("春子は修平の姉である。", "elder sister"),
        ("春子は修平の姪にあたる。", "niece"),
        ("修平には春子という妹があった。", "younger sister"),
        ("修平の母は、名を春子といった。", "mother"),
    ],
)
def test_a_kin_word_with_its_owner_and_its_bearer(text, role):
    assert stated(after_cast(text, "ja")) == [("春子", role, "修平")]


@pytest.mark.parametrize(
    "text",
    [
        "春子は修平の姉ですか。",
        "春子は修平の姉だろう。",
        "春子は修平の姉を待った。",
        "修平の母は春子と舟に乗った。",
        "修平の奥の春子は笑った。",
        "修平の妹の春子の夫は笑った。",
    ],
)
def test_near_misses(text):
    assert [tie for tie in stated(after_cast(text, "ja")) if (tie[0], tie[2]) == ("春子", "修平")] == []
