"""Noun phrases that might name someone, each with the signs that it does."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from itertools import pairwise

from ..doc import Doc, Figure, Mention
from ..words import Tokens, Word
from .ja_lexicon import ACTS, FIRST_PERSON, HONORIFIC, OWNED, PLURALS, ROLE_ENDING, ROLES, STATES
from .ja_words import NAME_TAGS, NOUN_TAGS

SUBJECT_MARKS = ("は", "が", "も")
CALLED = ("という", "と云う", "といふ", "と云ふ", "と申す")
INSIDE = NOUN_TAGS | {"suffix", "prefix"}
KATAKANA = re.compile("[ァ-ヺー]+")
KANJI = re.compile("[㐀-鿿々]+")
TRAILERS = (
    frozenset({"自身", "一人", "ひとり", "本人", "以外", "夫婦", "夫妻", "親子", "一家", "兄弟", "宛", "あて"})
    | PLURALS
)
LONGEST = 16  # characters
MOST_WORDS = 8
REACH = 40  # tokens from a subject to its verb


@dataclass(slots=True, eq=False, kw_only=True)
class Phrase(Mention):
    core: str  # without the honorific: the お春 of お春さん
    words: list[Word]  # those of the core
    first: int  # token numbers
    after: int
    named: bool  # the dictionary takes one of them for a name
    mark: str = ""  # the word that follows it
    owned: bool = False  # の comes before it
    acts: bool = False  # the subject of a verb that takes a person
    owns: bool = False  # …の顔
    of: bool = False  # followed by の
    introduced: bool = False  # 下男の…, …という男
    role: str = ""  # the 下男 of 下男の…, whether he is this or owns it
    lead: str = ""  # the word that was written against the name: the 妹 of 妹春子
    relative_of: Figure | None = None  # whose 妹 it is, if she has no name
    in_household: bool = False  # its 山田の means a house, and not an owner
    named_from: int | None = None  # where 太郎の妹 starts, if she is known by that

    def shorten(self, words: int) -> None:
        """Drops words from the front."""
        size = sum(len(word.surface) for word in self.words[:words])
        self.lead = self.words[words - 1].surface
        self.words = self.words[words:]
        self.start = self.start + size
        self.form = self.form[size:]
        self.core = self.core[size:]
        self.named = _has_a_name(self.words)

    @property
    def polite(self) -> bool:
        return self.form != self.core


def find_mentions(doc: Doc[Phrase]) -> None:
    tokens = doc.tokens
    words = doc.tokens.words
    phrases = []
    at = 0
    while at < len(words):
        word = words[at]
        end = at + 1
        if word.surface in FIRST_PERSON:
            if end == len(words) or words[end].surface not in PLURALS:
                phrases.append(_phrase(tokens, at, end))
        elif word.tag in INSIDE and word.tag != "suffix":
            end = _run_end(words, at)
            first, after = _trimmed(words, at, end)
            if first < after <= first + MOST_WORDS:
                phrases.append(_phrase(tokens, first, after))
        at = end
    starts = [phrase.start for phrase in phrases]
    for quotation in doc.quotations:
        for phrase in phrases[bisect_left(starts, quotation.start) : bisect_left(starts, quotation.end)]:
            phrase.spoken = True
    for left, right in pairwise(phrases):
        if right.first - left.after <= 2:
            gap = doc.text[left.end : right.start]
            if gap in CALLED:
                left.introduced |= _is_role(right)
            elif gap in ("の", "") and _is_role(left):
                right.introduced = right.acts or not gap
                right.role = left.core if gap else ""
    doc.mentions = [phrase for phrase in phrases if len(phrase.form) <= LONGEST]


def unprefixed(core: str) -> str:
    return core[1:] if core[0] in "お御" and len(core) > 1 and core not in ROLES else core


def _has_a_name(words: list[Word]) -> bool:
    return not NAME_TAGS.isdisjoint([word.tag for word in words])


def _is_role(phrase: Phrase) -> bool:
    return unprefixed(phrase.core) in ROLES or bool(ROLE_ENDING.search(phrase.core) and not phrase.named)


def _run_end(words: list[Word], at: int) -> int:
    end = at + 1
    while end < len(words):
        word = words[end]
        last = words[end - 1]
        if word.surface in ("・", "＝", "=") and end + 1 < len(words):
            if not (KATAKANA.fullmatch(last.surface) and KATAKANA.fullmatch(words[end + 1].surface)):
                break
        elif HONORIFIC.fullmatch(word.surface):
            return end + 1
        elif word.tag == "particle" and last.tag == "prefix" and KANJI.fullmatch(word.surface):
            pass  # an unknown name, cut into whatever the dictionary had
        elif word.tag not in INSIDE or word.surface in FIRST_PERSON or word.surface in ("お", "御", "ご"):
            break
        end += 1
    return end


def _trimmed(words: list[Word], first: int, after: int) -> tuple[int, int]:
    """Without the words that only happen to stand next to a name: その時太郎, 太郎たち."""
    while after - first > 1:
        head = words[first]
        second = words[first + 1]
        tail = words[after - 1]
        tells_when = head.tag == "time" and not HONORIFIC.fullmatch(second.surface) and second.tag != "suffix"
        counts_a_name = head.tag in ("numeral", "counter") and second.tag in NAME_TAGS
        if tells_when or counts_a_name:
            first += 1
        elif head.tag == "numeral" and second.tag == "counter" and after - first > 2:
            first += 2
        elif tail.surface in TRAILERS or (tail.tag in ("time", "prefix") and len(tail.surface) > 1):
            after -= 1
        else:
            break
    return first, after


def _phrase(tokens: Tokens, first: int, after: int) -> Phrase:
    words = tokens.words
    own = words[first:after]
    form = "".join([word.surface for word in own])
    core = form
    if len(own) > 1 and HONORIFIC.fullmatch(own[-1].surface):
        core = form[: -len(own[-1].surface)]
        own = own[:-1]
    elif len(form) > 2 and form.endswith(("さん", "さま", "ちゃん", "様")):  # one dictionary word, such as 奥さん
        core = HONORIFIC.sub("", form) or form
    phrase = Phrase(tokens.starts[first], form, core=core, words=own, named=_has_a_name(own), first=first, after=after)
    mark = words[after].surface if after < len(words) else ""
    before = words[first - 1].surface if first else ""
    phrase.mark = mark
    phrase.owned = before == "の"
    if mark in SUBJECT_MARKS:
        phrase.subject = True
        phrase.acts = (before == "と" and words[first - 2].surface == "」") or _acts(words, after + 1)
    elif mark == "の" and after + 1 < len(words):
        phrase.of = True
        phrase.owns = words[after + 1].surface in OWNED
    return phrase


def _acts(words: list[Word], at: int) -> bool:
    previous = words[at - 1]
    if at == len(words):
        return False
    if words[at].lemma in STATES or (words[at].tag == "adjective" and previous.surface != "は"):
        return False
    for word in words[at : at + REACH]:
        if word.lemma in ACTS:
            # In 「雨が降る」と言った, the rain says nothing.
            return not (previous.surface in ("と", "って", "とも") and word.lemma in ("言う", "思う", "申す", "考える"))
        if word.surface in ("は", "が", "。", "」") and previous.tag != "particle":
            return False
        if "\n" in word.surface:
            return previous.surface == "、"  # 太郎は、 and then the speech on a line of its own
        previous = word
    return False
