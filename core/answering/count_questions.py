"""Telling "how often does this word occur?" from "how often did this happen?"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ..base.types import Book
from ..retrieval.routing import titles_in

TITLE = "\ue000"  # stands in for a title
OCCURS = "(?:出て|でて|出る|出ま|登場|現れ|あらわれ|出現|使われ|用いられ|書かれ|記され|含まれ|あり|ある)"
WORD = "(?:言葉|ことば|語句?|単語|文字列?|字|名前|名|地名|人名|呼び名|表現|表記|フレーズ)"
HOW_OFTEN = "(?:何|なん)(?:回|度|かい|箇所|か所|ヶ所)(?:くらい|ぐらい|ほど)?"
WHOLE = f"(?:{TITLE}|(?<=の)[本話]|本文|作中|全?作品|小説|物語|全体|全編|全部|合計|合わせて|お話|文中)"
WHERE = f"(?:(?:[こそ]の|すべての|全ての)?{WHOLE}(?:の?中|のなか|内)?(?:を通[しじ]て|において|[でにの]は?)?、?\\s*)*"
CALLED = f"(?P<called>(?:という|といふ|って|の|との)[^、。「」]{{0,6}}?{WORD})"
NUMBER_OF = f"(?:の|が)?(?:登場|出現|使用)(?:する)?(?:回数|数)|が{OCCURS}[^、。]{{0,4}}回数|の回数"
TIMES = f"{HOW_OFTEN}(?:{OCCURS}|(?:ですか|でしょうか)?[？?。]?$)"
QUOTED = '[「『"“](?P<quoted>[^「」『』"“”]+)[」』"”]'
BOOK = "(?:the |this |all |every )*(?:whole |entire )?(?:(?:book|text|novel|story)s?(?: of)? ?)?"
SCOPE = f"(?: (?:in|throughout) {BOOK}{TITLE}?"
SCOPE += r"| altogether| in (?:all|total)| overall| so far)*\s*[?.]?$"
TERM = r"(?P<called>the (?:word|name|phrase|term) )?"
TERM += r"(?:[\"“'‘](?P<quoted>[^\"“”]+?)[\"”'’]|(?P<bare>[^\s?\"“]+(?: [^\s?\"“]+){0,2}?))"
QUESTIONS = [
    re.compile(pattern, re.I)
    for pattern in (
        f"{QUOTED}(?:{CALLED}|という[^、。「」]{{1,4}})?(?:(?:[はがを]|って)?、?\\s*{WHERE}(?:{TIMES}|{NUMBER_OF}))",
        # Without quotation marks, nothing else may stand in the question.
        f"^(?:\\w{{2,8}}の(?={TITLE}))?{WHERE}(?P<bare>[^、。「」『』\\s]{{1,14}}?){CALLED}?"
        f"(?:(?:[はがを]|って)、?\\s*{WHERE}{TIMES}|{NUMBER_OF})",
        rf"how (?:many times|often) (?:does|do|did) {TERM} (?:appear|occur|come up|show up){SCOPE}",
        rf"how (?:many times|often) (?:is|are|was) {TERM} (?:mentioned|named|(?P<ambiguous>used|written)){SCOPE}",
        rf"(?:count|number of|how many) (?:the )?(?:occurrences|mentions) of {TERM}(?: are there)?{SCOPE}",
    )
]
# The count of one chapter, or of one speaker, is not the count of the book.
NARROWED = re.compile(
    r"\b(?:chapter|part|scene|before|after|half)\b"
    r"|[章節場面]で|[章節]に|第.{1,3}[章話部]|[前後]半|冒頭|序盤|終盤|[上中下前後][編巻]|までに|以降|せりふ|台詞|セリフ",
    re.I,
)
EVERY_BOOK = re.compile(r"全作品|(?:すべて|全て)の(?:本|作品|小説)|\b(?:all(?: the)? books|every book)\b", re.I)
PARTICLE = re.compile("(?<=[^ぁ-ゖ])(?:[はがをにへで]|から)")


@dataclass(frozen=True)
class Count:
    word: str
    explicit: bool  # quoted or called a word, so that finding none is an answer and not a misreading
    everywhere: bool
    clues: str  # what tells the book: the word, and any title or author


def count_asked(question: str, books: Sequence[Book]) -> Count | None:
    question = question.strip()
    uses = titles_in(question, books)
    # A title may be the very word to count, so each is also tried left in place.
    for kept in (None, *reversed(uses)):
        text, titles = question, [use for use in uses if use is not kept]
        for use in reversed(titles):
            text = text[: use.start] + TITLE + text[use.end :]
        for found in filter(None, (pattern.search(text) for pattern in QUESTIONS)):
            parts = found.groupdict()
            word = parts.get("quoted") or re.sub("(?i)^(the|an?) ", "", parts["bare"])
            explicit = bool(parts.get("quoted") or parts["called"])
            if TITLE in word or not word.strip() or NARROWED.search(text.replace(word, "")):
                continue
            if explicit or not (PARTICLE.search(word) or parts.get("ambiguous") or found[0].endswith(("あり", "ある"))):
                named = [f"『{question[use.start : use.end].strip('「」『』')}』" for use in titles]
                clues = " ".join([text[: found.start()].partition(TITLE)[0] * bool(named), *named, word])
                return Count(word, explicit, bool(EVERY_BOOK.search(question)), clues)
    return None
