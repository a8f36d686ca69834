"""Aozora Bunko's catalogue: downloaded on request, then searched on this machine."""

import csv
import io
import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from platformdirs import user_cache_path

from ..base.errors import InputError
from ..base.settings import Settings
from ..formats.archive import Archive
from ..language.spelling_folds import fold_query
from .download import allowed, fetch

PATH = "/index_pages/list_person_all_extended_utf8.zip"
NAME_COLUMNS = (("姓", "名"), ("名", "姓"), ("姓読み", "名読み"))  # each way in which a name may be typed
# Forms of one kanji that names keep apart and keyboards do not, beyond the old forms that every search folds.
VARIANT_KANJI = str.maketrans(
    "鷗瀆蠟禱顚麴醬繡蟬摑塡頰剝萊簞軀嚙俠焰啞搔驒潑醱屛幷囊吞噓蔣蘆檜籠藪鶯壺諫曾龝嶋嶌冨峯舘埜凉萠槇遙堯巖瑤亙穗稻淸靑敎尙晉",
    "鴎涜蝋祷顛麹醤繍蝉掴填頬剥莱箪躯噛侠焔唖掻騨溌醗屏并嚢呑嘘蒋芦桧篭薮鴬壷諌曽秋島島富峰館野涼萌槙遥尭巌瑶亘穂稲清青教尚晋",
)
REPEATED = re.compile("(.)([ゝゞヽヾ々])")
VOICING = "\u3099"


@dataclass(frozen=True)
class Work:
    id: str
    title: str
    author: str
    spelling: str
    copyrighted: bool
    url: str
    words: str  # all that it can be found by


def cache_file() -> Path:
    return user_cache_path("yomitoki", appauthor=False) / "aozora-catalogue.zip"


def download_catalogue(settings: Settings) -> None:
    data = fetch(PATH, settings.aozora_url)
    _works(data)  # a bad download must not replace a good one
    path = cache_file()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.with_suffix(".part").write_bytes(data)
        path.with_suffix(".part").replace(path)
    except OSError as error:
        raise InputError("{path} cannot be written: {reason}", path=str(path), reason=error.strerror or "") from None


def search_catalogue(query: str) -> list[Work]:
    """Works that hold every word of the query in their title, reading or people. An exact title comes first."""
    words = [_plain(word) for word in query.split()]
    path = cache_file()
    works = _load(path, path.stat().st_mtime_ns)
    found = [work for work in works if all(word in work.words for word in words)]
    return sorted(found, key=lambda work: (_plain(work.title) not in words, work.spelling != "新字新仮名"))


def _plain(text: str) -> str:
    folded = re.sub(r"[\s・]", "", fold_query(text)).translate(VARIANT_KANJI)
    return REPEATED.sub(_spelled_out, folded)


def _spelled_out(found: re.Match[str]) -> str:
    character, mark = found.groups()
    if mark == "々":
        return character * 2
    unvoiced = unicodedata.normalize("NFD", character)[0]
    return character + unicodedata.normalize("NFC", unvoiced + VOICING * (mark in "ゞヾ"))


@lru_cache(maxsize=1)
def _load(path: Path, modified: int) -> list[Work]:
    return _works(path.read_bytes())


def _works(data: bytes) -> list[Work]:
    archive = Archive(data)
    people: dict[str, list[dict[str, str]]] = {}
    try:
        table = next(name for name in archive.members if name.endswith(".csv"))
        text = archive.read(table).decode("utf-8-sig")
        for row in csv.DictReader(io.StringIO(text, newline=""), restval=""):
            people.setdefault(row["作品ID"], []).append(row)
        return [_work(rows) for rows in people.values() if _can_be_added(rows[0]["テキストファイルURL"])]
    except (StopIteration, KeyError, UnicodeError, csv.Error):
        raise InputError("Aozora Bunko's catalogue is not in the form expected.") from None


def _can_be_added(url: str) -> bool:
    try:
        return bool(allowed(url))
    except InputError:
        return False


def _work(rows: list[dict[str, str]]) -> Work:
    """The catalogue has a row for each person who had a hand in the work."""
    row = next((row for row in rows if row["役割フラグ"] == "著者"), rows[0])
    names = [person[first] + person[second] for person in rows for first, second in NAME_COLUMNS]
    return Work(
        id=row["作品ID"],
        title=f"{row['作品名']} {row['副題']}".strip(),
        author=f"{row['姓']} {row['名']}".strip(),
        spelling=row["文字遣い種別"],
        copyrighted=row["作品著作権フラグ"] == "あり",
        url=row["テキストファイルURL"],
        words="\n".join(map(_plain, [row["作品名"], row["作品名読み"], row["副題"], *names])),
    )
