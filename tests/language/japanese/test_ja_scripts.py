import pytest

from support.docs import read, speakers


@pytest.mark.parametrize(
    "line", ["{}「{}」", "{}：「{}」", "　{}　『{}』", "【{}】「{}」", "{}（小声）「{}」", "{}：{}。"]
)
@pytest.mark.parametrize("names", [("春子", "修平"), ("ことは", "ひなた"), ("魔王", "船員Ａ")])
def test_the_label_is_the_speaker(line, names):
    order = [names[0], names[1], names[1], names[0], names[1]]
    doc = read("\n".join(line.format(name, "霧が出た") for name in order), "ja")
    assert speakers(doc) == order
    assert not any(said.inferred for said in doc.quotations)


def test_a_line_said_by_several_is_nobodys():
    doc = read("春子「漕ごう」\n修平「いやだ」\n" * 2 + "春子・修平「あっ」\n修平「霧だ」\n一同「おお」", "ja")
    assert speakers(doc)[-3:] == [None, "修平", None]


@pytest.mark.parametrize(
    "text",
    [
        "春子は「漕ごう」\n修平は「いやだ」\n" * 2,
        "そして「漕ごう」\nすると「いやだ」\n" * 2,
        "映画「霧笛」を見た。\n小説「潮風」を読んだ。\n" * 2,
        "場所：港のそば\n時間：夜ふけ\n" * 2,
    ],
)
def test_narration_before_a_bracket_is_no_label(text):
    assert not any(said.label for said in read(text, "ja").quotations)
