import pytest

from support.docs import name_of, read
from support.graphs import graph_of

TELLS = {
    "en": "I rowed out. {0} waved, and I waved back.\n“Come in,” said {0}.\n“Soon,” I said.\nSo {0} said no more.\n",
    "ja": "{1}は舟を出した。{0}は笑った。{0}は言った。\n「戻って」と{0}が言った。\n「まだだ」と{1}は答えた。\n",
}


def two_parts(heading, code, names, pronouns=("", "")):
    first, second = names
    parts = [(1, first, second, pronouns[0]), (2, second, first, pronouns[1])]
    return "".join(f"{heading.format(n, own)}\n\n{TELLS[code].format(other, me)}\n" for n, own, other, me in parts)


def writers(doc):
    return [name_of(doc, same.other) for same in doc.same if same.sure]


@pytest.mark.parametrize(
    "heading",
    ["{1}", "Chapter {0}: {1}", "Chapter {0}\n\n{1}", "{0}. {1}'s POV", "Part {0} - {1}'s Story", "Fog ({1})"],
)
def test_a_heading_names_the_narrator(library, heading):
    graph = graph_of(library, two_parts(heading, "en", ("Tessa", "Colin")))
    assert [graph.by_id[speech.speaker].name for speech in graph.speeches] == ["Colin", "Tessa", "Tessa", "Colin"]


@pytest.mark.parametrize("heading", ["第{0}話　{1}", "{1}視点", "side：{1}", "第{0}章　{1}の場合", "【{1}】"])
@pytest.mark.parametrize("pronouns", [("私", "私"), ("私", "俺")])
def test_a_japanese_heading_names_the_narrator(heading, pronouns):
    assert writers(read(two_parts(heading, "ja", ("春子", "修平"), pronouns), "ja")) == ["春子", "修平"]


def test_a_chapter_about_someone_is_not_told_by_them():
    text = "".join(f"{name}\n\n{TELLS['en'].format(name)}\n" for name in ("Tessa", "Colin"))
    assert writers(read(text, "en")) == []


def test_a_name_within_a_title_is_no_narrator():
    assert writers(read(two_parts("News of {1}", "en", ("Tessa", "Colin")), "en")) == []
