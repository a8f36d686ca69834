"""What Aozora Bunko serves."""

from support.files import aozora, zipped
from support.scripted import Raw

SITE = "https://www.aozora.gr.jp"
BOOK = Raw(200, zipped({"a.txt": aozora("　峠を越えた。").encode("cp932")}))
COLUMNS = (
    "作品ID,作品名,作品名読み,副題,文字遣い種別,作品著作権フラグ,姓,名,姓読み,名読み,役割フラグ,テキストファイルURL"
)


def catalogue_of(rows):
    return Raw(200, zipped({"list.csv": f"{COLUMNS}\n{rows}".encode("utf-8-sig")}))
