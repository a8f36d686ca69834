import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.base.errors import InputError
from core.formats import read_book
from support.files import COLOPHON, aozora


def read(text, encoding="utf-8"):
    return read_book(text.encode(encoding), "book.txt")


def readings(body):
    return [(body.text[start:end], reading) for start, end, reading in body.ruby]


def test_header_legend_and_colophon_stay_out_of_the_text():
    document, body = read(aozora("　峠を越えた。", "峠の茶屋\nある旅の話\nアン・リー\n山田太郎訳"), "cp932")
    people = document.title, document.subtitle, document.author, document.translator
    assert people == ("峠の茶屋", "ある旅の話", "アン・リー", "山田太郎")
    assert body.text == "　峠を越えた。"
    assert "試験書房" in document.credits


@pytest.mark.parametrize(
    "parts",
    [
        {"legend": ""},
        {"colophon": ""},
        {"colophon": COLOPHON.partition("\n")[2]},
        {"colophon": "［＃本文終わり］\n覚え書き"},
    ],
)
def test_a_missing_part_costs_no_text(parts):
    document, body = read(aozora("　峠を越えた。\n　日が暮れた。", **parts))
    assert (document.title, body.text) == ("峠の茶屋", "　峠を越えた。\n　日が暮れた。")


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("※［＃「區＋鳥」、第3水準1-94-69］が鳴く", "鷗が鳴く"),
        ("※［＃「口＋七」、U+20B9F、12-3］る", "𠮟る"),
        ("※［＃「山＋乙」、12-3］の字", "〓の字"),
        ("ざわ／＼、しみ／″＼", "ざわ〳〵、しみ〴〵"),
        ("〔cafe'〕にて", "caféにて"),
        ("本当［＃「※［＃「區＋鳥」、第3水準1-94-69］」に傍点］に", "本当に"),
        ("雑誌《新青年》は《ほんとう》に", "雑誌《新青年》は《ほんとう》に"),
        ("［註］［＃「註］」は太字］です", "［註］です"),
        ("これは［注］と、《山の本》です", "これは［注］と、《山の本》です"),
        ("前\n" + "-" * 55 + "\n中\n" + "-" * 55 + "\n後", "前\n" + "-" * 55 + "\n中\n" + "-" * 55 + "\n後"),
        ("底本：と彼は書いた。\nそれから寝た。", "底本：と彼は書いた。\nそれから寝た。"),
    ],
)
def test_notation(source, text):
    assert read(aozora(source))[1].text == text


def test_ruby_keeps_its_span():
    body = read(aozora("古い峠《とうげ》の一軒｜茶屋《ちゃや》"))[1]
    assert body.text == "古い峠の一軒茶屋"
    assert readings(body) == [("峠", "とうげ"), ("茶屋", "ちゃや")]


@pytest.mark.parametrize(
    "form", ["［＃３字下げ］{0}［＃「{0}」は中見出し］", "［＃中見出し］{0}［＃中見出し終わり］", "　　{0}"]
)
def test_chapters_stay_in_the_text_as_lines(form):
    body = read(aozora(f"{form.format('一')}\n　朝が来た。\n\n{form.format('二')}\n　夜が来た。"))[1]
    assert [chapter.title for chapter in body.chapters] == ["一", "二"]
    assert [body.text[chapter.start :].split("\n")[0].strip() for chapter in body.chapters] == ["一", "二"]


SIGNS = [
    "［＃",
    "］",
    "［",
    "《",
    "》",
    "｜",
    "※",
    "「",
    "」",
    "〔",
    "〕",
    "／＼",
    "\n",
    "底本：",
    "-" * 20,
    "漢",
    "か",
    "e'",
]
SIGNS += [
    "は中見出し",
    "ここから大見出し",
    "第3水準1-99-99",
    "U+D800",
    "U+FFFFFFF",
    "\u3099",
    "𠮷",
    "［＃本文終わり］",
    " ",
]


@given(st.lists(st.sampled_from(SIGNS), max_size=40).map("".join), st.booleans())
def test_the_parser_never_raises(noise, framed):
    try:
        body = read(aozora(f"本文。\n{noise}") if framed else noise)[1]
    except InputError as error:
        assert not framed and ("no text" in str(error) or "empty" in str(error))
        return
    assert all(0 <= start < end <= len(body.text) for start, end, _ in body.ruby)
    assert all(0 <= chapter.start < len(body.text) for chapter in body.chapters)


WORDS = st.text("山川森海𠮷あいうアイ、。「」", min_size=1, max_size=6)
PIECES = st.one_of(
    WORDS.map(lambda word: (word, word)),
    WORDS.map(lambda word: (f"｜{word}《よみ》", word)),
    st.sampled_from(
        [("森［＃「森」に傍点］", "森"), ("［＃２字下げ］", ""), ("\n川", "\n川"), ("［ただの括弧］",) * 2]
    ),
)


@given(st.lists(PIECES, max_size=30))
def test_the_parser_never_loses_body_text(pieces):
    source, text = ("始" + "".join(piece[at] for piece in pieces) for at in (0, 1))
    assert read(aozora(source))[1].text == text
