"""Kin words, each with whose it is and the name that goes with it, as far as its sentence says."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...base.kinship import Kin
from ..doc import Figure
from .ja_lexicon import KIN, POLITE_ONLY
from .ja_mentions import CALLED, KANJI, Phrase, unprefixed
from .ja_phrase_index import PhraseIndex

APPOSITION = re.compile("(?:の|、|である|なる|たる|にあたる|に当たる|で、?|、?すなわち)?")
COPULA = re.compile(
    "(?:です|でし|である|であっ|であり|だ[。っがよ」]|で、|なり|なの|にあた|に当た|でござ|の名で)(?!か|ろう|ょう)"
)
NAMING = re.compile("は、?(?:その)?(?:名を|名は)?|の名前?[はを]、?")
TOPIC = re.compile("(?:と[い云言]うの)?は、?(?:実は)?|が")
KIN_CORES = frozenset(prefix + word for word in KIN for prefix in ("", "お", "御"))
OFTEN = 3  # times that a word is the subject of what people do
BEARER_REACH = 2  # phrases after a kin word, among which its bearer's name may stand
HAS_ONE = re.compile("[がも](?:一人|ひとり)?(?:あ[るりっ]|[い居][るたま])")


class KinPhrase(NamedTuple):
    at: int
    phrase: Phrase
    word: str
    owning: Phrase | None  # the Aの of Aの妻
    bearer: Figure | None  # the 春子 of 妻の春子

    @property
    def kin(self) -> Kin:
        return KIN[self.word]

    @property
    def owner(self) -> Figure | None:
        return self.owning.person if self.owning else None


def kin_phrases(index: PhraseIndex) -> Iterator[KinPhrase]:
    for at, phrase in enumerate(index.phrases):
        if phrase.core in KIN_CORES and (word := kin_word(phrase)):
            owning = index.owner_of(phrase) or _haver(index, at)
            bearer = _bearer(index, at, owning) or (_topic(index, at) if owning else None)
            yield KinPhrase(at, phrase, word, owning, bearer)
        elif phrase.lead in KIN and phrase.lead not in POLITE_ONLY and (named := index.named(phrase)):
            yield KinPhrase(at, phrase, phrase.lead, index.owner_of(phrase), named)


def kin_word(phrase: Phrase) -> str:
    word = unprefixed(phrase.core)
    return word if word in KIN and (phrase.polite or word not in POLITE_ONLY) else ""


def _haver(index: PhraseIndex, at: int) -> Phrase | None:
    """The A of AにはBという妹がある."""
    if at < 2 or not HAS_ONE.match(index.following(index.phrases[at])):
        return None
    haver, name, word = index.phrases[at - 2 : at + 1]
    return haver if index.between(haver, name) in ("には", "には、") and index.between(name, word) in CALLED else None


def _bearer(index: PhraseIndex, at: int, owning: Phrase | None) -> Figure | None:
    """妻の春子, 春子という妻, Aの妻は春子という."""
    phrase = index.phrases[at]
    for place, following in enumerate(index.phrases[at + 1 : at + 1 + BEARER_REACH], at + 1):
        gap = index.between(phrase, following)
        named = index.named(following)
        # In 父の気持, an ordinary word is something of the father's, even if it once passed for a name.
        if gap == "の" and not _looks_like_a_name(following) and index.acts[following.core] < OFTEN:
            break
        if named and named is not index.doc.narrator_at(phrase.start) and not _owns_kin(index, place, gap):
            if APPOSITION.fullmatch(gap) and (owning or gap not in ("、", "で", "で、")):
                return named
            if owning and NAMING.fullmatch(gap) and re.match("と[いい言云申]|で[すあ]|だ", index.following(following)):
                return named
    if at and index.between(index.phrases[at - 1], phrase) in CALLED:
        return index.named(index.phrases[at - 1])
    return None


def _looks_like_a_name(phrase: Phrase) -> bool:
    plain_noun = len(phrase.words) == 1 and phrase.words[0].tag == "noun" and KANJI.match(phrase.core)
    return phrase.named or phrase.polite or not plain_noun


def _owns_kin(index: PhraseIndex, at: int, gap: str) -> bool:
    """In 弟の山田の叔父, it is not 山田 who is the brother."""
    return index.phrases[at].of and (gap == "、" or any(map(kin_word, index.phrases[at + 1 : at + 2])))


def is_predicate(index: PhraseIndex, phrase: Phrase) -> bool:
    return bool(COPULA.match(index.following(phrase)))


def _topic(index: PhraseIndex, at: int) -> Figure | None:
    """The B of BはAの妻である."""
    if at < 2 or not is_predicate(index, index.phrases[at]):
        return None
    while at > 2 and index.phrases[at - 1].owned and kin_word(index.phrases[at - 1]):  # Aの父の弟
        at -= 1
    topic, owner = index.phrases[at - 2 : at]
    if topic.figure is owner.figure or not TOPIC.fullmatch(index.between(topic, owner)):
        return None
    return index.named(topic)
