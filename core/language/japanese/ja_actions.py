"""Who does what to whom: AはBを助けた."""

from ..doc import Tie
from ..words import Word
from .ja_lexicon import LIGHT_VERBS
from .ja_mentions import Phrase
from .ja_phrase_index import PhraseIndex

OBJECT_MARKS = ("を", "に", "へ", "と", "から")
REACH = 3  # tokens from the object to its verb
ENDINGS_REACH = 5  # further tokens, for the verb's endings
NOT_DONE = ("ない", "無い", "ず", "ぬ", "たい", "せる", "させる", "まい", "ば")


def find_actions(index: PhraseIndex) -> list[Tie]:
    links = []
    subject: Phrase | None = None
    for phrase in index.phrases:
        if phrase.spoken:
            continue
        if phrase.subject:
            subject = phrase
            continue
        target = phrase.figure
        if not subject or not target or not (actor := subject.person) or target is actor:
            continue
        span = index.sentence(phrase)
        if subject.start < span[0] or phrase.mark not in OBJECT_MARKS:
            continue
        after_mark = phrase.after + 1
        if verb := _verb(index.words[after_mark : after_mark + REACH + ENDINGS_REACH]):
            action, passive = verb
            if not passive:
                links.append(Tie(actor, action, target, span))
            elif phrase.mark in ("に", "から") and target.type == "character":
                links.append(Tie(target, action, actor, span))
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
