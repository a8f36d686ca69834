"""Telling 「雨」は何回出てきますか from 雨は何回降りましたか. The whole question must fit, or it is no count."""

import re

from ..wordings import QUOTED, TITLE, CountRequest
from .ja_numerals import NUMERAL, read_number

HOW_OFTEN = "(?:何|なん)(?:回|度|かい|箇所|か所|ヶ所)(?:くらい|ぐらい|ほど|ずつ)?"
OCCURS = (
    "(?:(?:出て|でて)(?:き|くる|来る?|い|いる)|出|出る|登場(?:し|する|してい|している)?"
    "|(?:使|つか)われ(?:る|てい|ている)?|(?:用いら|書か|記さ|含ま)れ(?:る|てい|ている)?"
    "|(?P<event>(?:現れ|あらわれ)る?|出現(?:し|する))|(?P<exists>あり|ある))"
)
ENDING = "(?:ます|ました|た|です|でしょう|の|のです|んです)?(?:か|かな)?(?:を?(?:教えて|数えて)(?:ください)?)?[？?。]*"
WORD = "(?:言葉|ことば|語句?|用語|単語|漢字|文字列?|字|名前|名|地名|人名|呼び名|表現|表記|フレーズ)"
WORK = "(?:小説|童話|作品|物語)"
EVERY_BOOK = "全作品|(?:すべて|全て)の(?:本|作品|小説)"
WHOLE = (
    f"{WORK}?{TITLE}(?:という{WORK})?|[こそ]の(?:[本話]|{WORK})|本文|作中|{WORK}|全体|全編|全部|合計|合わせて|お話|文中"
)
CHAPTER = f"第?(?P<number>{NUMERAL})[章話]|(?P<first>最初の章)|(?P<last>最後の章|最終章)"
NAMED = f"{WORK}?[「『](?P<within>[^「」『』]+)[」』](?:という{WORK}|の章)?(?=の(?:中|なか|本文|お話|作中)|で|に|中|内)"
PLACE = re.compile(
    f"(?:(?P<everywhere>{EVERY_BOOK})|{CHAPTER}|{WHOLE}|{NAMED}|(?:ここ|これ|今)まで|それぞれ)"
    "(?:の?中|のなか|内)?(?:を通[しじ](?:て|た)の?|において(?:は|の)?|における|に於ける|での|[でに]は?|の)?、?"
)
QUOTE = '[「『"“][^「」『』"“”]+[」』"”]'
CALLED = f"(?P<called>(?:という|といふ|って|の|との)[^、。「」がをにでは]{{0,6}}?{WORD}|という[㐀-鿿]{{1,4}})"
APPOSITION = "(?:[^、。「」『』ぁ-ゖ]+(?:の[^、。「」『』ぁ-ゖ]+)?)"  # the 山田の妻 of 山田の妻「春子」
TERMS = (
    re.compile(f"(?P<clues>{APPOSITION})?(?P<quoted>{QUOTE}(?:[とや、・]*{QUOTE})*){CALLED}?(?:[はがをの]|って)?、?"),
    re.compile(f"(?P<bare>[^、。「」『』{TITLE}]{{1,20}}?){CALLED}?(?:(?:[はがを]|って)、?|の(?=登場|出現|使用|回数))"),
)
ASKED = re.compile(
    f"(?:{HOW_OFTEN}{OCCURS}?|(?:(?:登場|出現|使用)(?:する)?|出て(?:くる|来る)|使われ(?:る|ている))?(?:回数|(?<=[場現用])数)"
    f"は?(?:{HOW_OFTEN}|いくつ)?){ENDING}"
)
AUTHOR = re.compile(f"\\w{{2,8}}の(?={WORK}?{TITLE})")
PARTICLE = re.compile("(?<=[^ぁ-ゖ])(?:[はがをにへで]|から)")
AND = re.compile("(?<=[^ぁ-ゖ])[とや](?=[^ぁ-ゖ])")
# One scene's or one speaker's count is not the book's.
NARROWED = re.compile(
    "[章節]|場面|[前後]半|冒頭|序盤|終盤|[上中下前後][編巻]|以降|以前|せりふ|台詞|セリフ|会話|地の文|最[初後]"
)


def count_request(question: str) -> CountRequest | None:
    text = "".join(re.split(r"\s+(?![^「『]*[」』])", question))
    author = AUTHOR.match(text)
    opening = author.end() if author else 0
    before = _places(text, opening)
    # What looks like a place may be the word itself, as in 物語は何回.
    for taken in range(len(before), -1, -1):
        start = before[taken - 1].end() if taken else opening
        for terms in filter(None, (pattern.match(text, start) for pattern in TERMS)):
            after = _places(text, terms.end())
            if asked := ASKED.fullmatch(text, after[-1].end() if after else terms.end()):
                return _request(terms, asked, before[:taken] + after, author[0] if author else "")
    return None


def _places(text: str, start: int) -> list[re.Match[str]]:
    found = []
    while place := PLACE.match(text, start):
        found.append(place)
        start = place.end()
    return found


def _chapter(place: re.Match[str]) -> int | None:
    if place["number"]:
        return read_number(place["number"])
    return 1 if place["first"] else -1


def _request(
    terms: re.Match[str], asked: re.Match[str], places: list[re.Match[str]], author: str
) -> CountRequest | None:
    parts = terms.groupdict(default="")
    bare = parts.get("bare", "")
    clues = parts.get("clues", "")
    explicit = not bare or bool(parts["called"])
    if NARROWED.search(clues + bare) or PARTICLE.search(bare) or (asked["exists"] and not explicit):
        return None
    chapters = [_chapter(place) for place in places if place["number"] or place["first"] or place["last"]]
    named = [place["within"] for place in places if place["within"]]
    if len(chapters) > 1 or len(named) > 1 or None in chapters:
        return None
    return CountRequest(
        words=tuple(dict.fromkeys(AND.split(bare) if bare else QUOTED.findall(parts["quoted"]))),
        explicit=explicit,
        doubtful=not explicit and bool(asked["event"]),
        everywhere=any(place["everywhere"] for place in places),
        chapter=chapters[0] if chapters else None,
        within="".join(named),
        clues=f"{author} {clues}".strip(),
    )
