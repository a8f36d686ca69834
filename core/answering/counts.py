"""How many times a word occurs: counted in the text, with no model."""

import re

from ..errors import say
from ..graph.entities import occurrences
from ..language import UNSPACED
from ..language.folding import fold_query
from ..model import Passage, Span
from ..retrieval.routing import titles_in
from ..retrieval.shelf import View
from .inquiry import Inquiry, Verdict

OCCURS = "(?:出て|でて|出る|出ま|登場|現れ|あらわれ|出現|使われ|用いられ|書かれ|記され|含まれ|あり|ある)"
WORD = "(?:言葉|ことば|語句?|単語|文字列?|字|名前|名|地名|人名|呼び名|表現|表記|フレーズ)"
HOW_OFTEN = "(?:何|なん)(?:回|度|かい|箇所|か所|ヶ所|個)(?:くらい|ぐらい|ほど)?"
WHERE = "(?:[^、。「」]{0,12}?(?:本文|作中|作品|小説|物語|全体|全部|合計|合わせて|お話|本|文中)[^、。「」]{0,4}、?)*"
CALLED = f"(?:(?:という|といふ|って|の|との)[^、。「」]{{0,6}}?{WORD})"
NUMBER_OF = f"の?(?:登場|出現|使用)(?:する)?(?:回数|数)|{OCCURS}[^、。]{{0,4}}回数|の回数"
TIMES = f"(?:[はがを]|って)?、?\\s*{WHERE}\\s*(?:{HOW_OFTEN}(?:{OCCURS}|(?:ですか|でしょうか)?[？?。]?$)|{NUMBER_OF})"
SCOPE = r"(?: in .+?| altogether| in all| overall)?\s*[?.]?$"
NAMED = r"(?:the (?:word|name|phrase|term) )?"
ENGLISH_TERM = r"(?:[\"“'‘](?P<quoted>.+?)[\"”'’]|(?P<bare>[^\s?]+(?: [^\s?]+){0,2}?))"
QUESTIONS = [
    re.compile(pattern, re.I)
    for pattern in (
        f'[「『"“](?P<quoted>[^「」『』"“”]+)[」』"”](?:{CALLED}|という[^、。「」]{{1,4}})?{TIMES}',
        f"(?:^|[、\\s」』]で?[には]?|(?:本文|作中|作品|小説|物語)中?[にで]は?)(?P<bare>[^、。「」『』\\s]{{1,14}}?){CALLED}?{TIMES}",
        rf"how (?:many times|often) (?:does|do|did) {NAMED}{ENGLISH_TERM} (?:appear|occur|come up|show up){SCOPE}",
        rf"how (?:many times|often) (?:is|are|was) {NAMED}{ENGLISH_TERM} (?:mentioned|used|named|written){SCOPE}",
        rf"(?:count|number of|how many) (?:the )?(?:occurrences|mentions) of "
        rf"{NAMED}{ENGLISH_TERM}(?: are there)?{SCOPE}",
    )
]
# The count of one chapter, or of one speaker, is not the count of the book.
NARROWED = re.compile(
    r"\b(?:chapter|part|scene|before|after|dream)\b|[章節場面]で|[章節]に|第.{1,3}[章話]|までに|以降|せりふ|台詞|セリフ",
    re.I,
)
PARTICLE = re.compile("(?<=[^ぁ-ゖ])(?:[はがをにへで]|から)")
SHOWN = 30


def counted_word(question: str, views: list[View]) -> str:
    """The word to count, or nothing if the question asks how often something happened."""
    for pattern in QUESTIONS:
        for found in reversed(list(pattern.finditer(question.strip()))):
            rest = question.replace(found.groupdict().get("quoted") or "\0", "")
            for use in reversed(titles_in(rest, [view.book for view in views])):
                rest = rest[: use.start] + rest[use.end :]
            if NARROWED.search(rest):
                return ""
            if quoted := found.groupdict().get("quoted"):
                return quoted
            bare = found["bare"]
            said_to_be_a_word = re.search(f"{WORD}[はがを]|登場|出現|word|name|phrase", question[found.start() :])
            if PARTICLE.search(bare) or (not bare.isascii() and not said_to_be_a_word and "出て" not in found[0]):
                return ""
            if said_to_be_a_word or bare.isascii() or any(bare in view.text for view in views):
                return re.sub("(?i)^(the|an?) ", "", bare)
    return ""


def find_word(word: str, view: View) -> list[Span]:
    """Japanese is counted as written. Spaced languages are counted by whole words, in any case."""
    if view.language in UNSPACED:
        places = [found.span() for found in re.finditer(re.escape(word), view.text)]
        if not places and not re.search("[ぁ-ヺ]", word):  # the same word in another width, or in old kanji
            places = [found.span() for found in re.finditer(re.escape(fold_query(word)), view.folded)]
    else:
        places = list(occurrences(fold_query(word), view.folded))
    return [view.span(*place) for place in places]


def count_answer(inquiry: Inquiry) -> Verdict | None:
    word = counted_word(inquiry.question, inquiry.views)
    if not word.strip():
        return None
    found = {view.id: find_word(word, view) for view in inquiry.views}
    spans = [span for spans in found.values() for span in spans]
    answer = f"{len(spans)}回" if inquiry.in_japanese else f"{len(spans)} time{'s' * (len(spans) != 1)}"
    if len(found) > 1:
        answer += " (" + ", ".join(f"{view.book.title}: {len(found[view.id])}" for view in inquiry.views) + ")"
    sentences = dict.fromkeys((s.book, inquiry.view(s.book).sentence_around(s.start, s.end)) for s in spans[:SHOWN])
    inquiry.found.passages = [Passage(**vars(inquiry.view(book).span(*at)), score=1.0) for book, at in sentences]
    inquiry.step(say("Counted occurrences"), word)
    return Verdict("answered", answer, spans, counted=word)
