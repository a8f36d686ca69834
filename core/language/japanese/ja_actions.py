"""Who does what to whom: AはBを助けた."""

from ..doc import Figure, Tie
from ..words import Word
from .ja_lexicon import LIGHT_VERBS
from .ja_mentions import Phrase
from .ja_phrase_index import PhraseIndex

OBJECT_MARKS = ("を", "に", "へ", "と", "から")
REACH = 3  # tokens from the object to its verb
NOT_DONE = ("ない", "無い", "ず", "ぬ", "たい", "せる", "させる", "まい", "ば")


def find_actions(index: PhraseIndex) -> list[Tie]:
    links = []
    subject: tuple[Phrase, Figure] | None = None
    for phrase in index.phrases:
        if phrase.spoken:
            continue
        if phrase.subject:
            subject = (phrase, person) if (person := phrase.person) else None
            continue
        target = phrase.figure
        if not subject or not target or target is subject[1] or subject[0].start < index.sentence(phrase)[0]:
            continue
        mark = index.words[phrase.after].surface if phrase.after < len(index.words) else ""
        if mark in OBJECT_MARKS and (verb := _verb(index.words[phrase.after + 1 : phrase.after + REACH + 6])):
            action, passive = verb
            if not passive:
                links.append(Tie(subject[1], action, target, index.sentence(phrase)))
            elif mark in ("に", "から") and target.type == "character":
                links.append(Tie(target, action, subject[1], index.sentence(phrase)))
    return links


def _verb(words: list[Word]) -> tuple[str, bool] | None:
    """The verb that follows at once, and whether it is passive. What is denied or only wished is no action."""
    for at, word in enumerate(words[:REACH]):
        if word.tag in ("symbol", "particle"):
            return None
        if word.tag != "verb":
            continue
        noun = words[at - 1].surface if word.lemma == "為る" and at and words[at - 1].tag == "noun" else ""
        endings = []
        for ending in words[at + 1 :]:
            if ending.tag not in ("auxiliary", "adjective") and ending.surface != "ば":
                break
            endings.append(ending.lemma)
        if (word.lemma in LIGHT_VERBS and not noun) or any(ending in NOT_DONE for ending in endings):
            return None
        return noun + word.plain, endings[:1] in (["れる"], ["られる"])
    return None
