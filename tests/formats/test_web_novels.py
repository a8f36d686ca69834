import pytest

from core.formats import read_book
from support.files import aozora, read

EPISODES = [("灯台", "　澪は灯をともした。"), ("嵐", "【称号】灯台守")]
NAROU = "【タイトル】\n岬の灯\n\n【作者名】\n浜野みち\n\n【あらすじ】\n灯台の話。\n" + "".join(
    f"\n------- 第{number}部分開始 -------\n【サブタイトル】\n{title}\n\n"
    f"【本文】\n{body}\n\n【後書き】\n感想ください。\n"
    for number, (title, body) in enumerate(EPISODES, 1)
)


def test_a_download_gives_its_details_and_episodes_and_says_what_it_left_out(library):
    (added,) = library.add("n0000.txt", data=NAROU.encode())
    book = added.book
    assert (book.title, book.author, [chapter.title for chapter in book.chapters]) == (
        "岬の灯",
        "浜野みち",
        ["灯台", "嵐"],
    )
    assert library.text(book.id).split() == ["灯台", "澪は灯をともした。", "嵐", "【称号】灯台守"]
    assert "the author's asides (12 characters)" in str(added.left_out[-1]) and not added.warnings


@pytest.mark.parametrize(
    "source",
    ["［＃ここから前書き］\n遅れました。\n［＃ここで前書き終わり］\n{}", "遅れました。\n" + "*" * 44 + "\n{}"],
)
def test_asides_are_not_the_story(source):
    assert read(source.format("澪は朝まで灯を守った。"), "a.txt")[0] == ["澪は朝まで灯を守った。"]


@pytest.mark.parametrize(
    "ruby",
    [
        "澪《みお》",
        "|澪《みお》",
        "｜澪（みお）",
        "|澪(みお)",
        "｜澪≪みお≫",
        "澪（みお）",
        "[[rb:澪 > みお]]",
        "{澪|みお}",
    ],
)
def test_each_way_of_writing_ruby(ruby):
    body = read_book(f"その朝、{ruby}は《《たしかに》》海（それはとても冷たかった）を見た。".encode(), "a.txt")[1]
    assert body.text == "その朝、澪はたしかに海（それはとても冷たかった）を見た。"
    assert [(body.text[r.start : r.end], r.reading) for r in body.ruby] == [("澪", "みお")]


@pytest.mark.parametrize(
    "titles",
    [
        ["第一章灯台", "第二章嵐", "第三章朝"],
        ["chapter.001 灯台", "chapter.002 嵐", "chapter.003 朝"],
        ["第1話 灯", "第2話 嵐", "番外編"],
    ],
)
def test_episode_headings(titles):
    text = "\n\n".join(f"{title}\n\n第一章を読み終えて、澪は眠った。" for title in titles)
    assert read(text, "a.txt")[1] == titles


@pytest.mark.parametrize("note", ["［＃「灯」に傍点」", "[＃「灯」に傍点］"])
def test_a_note_with_a_mistyped_bracket_is_still_a_note(note):
    assert read(aozora(f"灯{note}が消えた。※［＃米印］"), "a.txt")[0] == ["灯が消えた。※"]
