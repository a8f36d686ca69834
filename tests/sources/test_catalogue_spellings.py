import pytest

from core.sources import aozora_catalogue
from support.files import zipped

COLUMNS = (
    "作品ID,作品名,作品名読み,副題,文字遣い種別,作品著作権フラグ,姓,名,姓読み,名読み,役割フラグ,テキストファイルURL"
)
PAIRS = [
    ("白鷗", "白鴎"),
    ("たゝみ", "たたみ"),
    ("すゞめ", "すずめ"),
    ("バヽ", "ばは"),
    ("山々", "山山"),
    ("蠟の國", "蝋の国"),
]


@pytest.mark.parametrize(("listed", "typed"), [*PAIRS, *(pair[::-1] for pair in PAIRS)])
def test_either_spelling_finds_the_other(listed, typed, tmp_path, monkeypatch):
    rows = [f"{title},{title},,,,,,,,,著者,https://www.aozora.gr.jp/a.zip" for title in (listed, "峠")]
    path = tmp_path / "catalogue.zip"
    path.write_bytes(zipped({"list.csv": "\n".join([COLUMNS, *rows])}))
    monkeypatch.setattr(aozora_catalogue, "cache_file", lambda: path)
    assert [work.title for work in aozora_catalogue.search_catalogue(typed)] == [listed]
