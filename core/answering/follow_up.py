"""Making a follow-up stand alone: "and his sister?" becomes "Who is John's sister?"."""

import re

from ..base.types import Answer
from ..books.shelf import View
from ..retrieval.linking import KIN_WORD, link_entities
from .count_questions import QUOTED

OPENER = re.compile(
    r"^\s*(?:(?:and|but|so|then|what about|how about)\b[, ]*|(?:では|じゃあ|それでは|それから|なら|ちなみに)、?|で、)+",
    re.I,
)
PRONOUN = re.compile(
    r"\b(?:his|her|their|its|he|she|they|him|them)\b|彼女|彼ら|彼(?![岸方処])|[そあ]の(?:人物|ひと|人|男|女|子)|その(?![後時とこ他ほ])",
    re.I,
)
ELLIPTIC = re.compile(
    r"(?:why|how|when|where)\W*$|.*\b(?:that|next|else|there)\W*$"
    r"|(?:なぜ|どうして|いつ(?!も)|どこで).{0,9}$|それは|それで|その後|そのあと|他に|ほかに",
    re.I,
)
BARE_KIN = re.compile(rf"お?(?:{KIN_WORD})(?:さん|さま|様)?は")
NOT_POSSESSIVE = re.compile(r"\s*(?:$|[?.,!]|(?:to|in|at|for|with|and|a|an|the|about|when|so)\b)")


def _pronoun(text: str) -> re.Match[str] | None:
    """One that is quoted is the book's word, and not the asker's."""
    return PRONOUN.search(re.sub(QUOTED, lambda quote: "#" * len(quote[0]), text))


def is_follow_up(question: str) -> bool:
    return bool(OPENER.match(question) or _pronoun(question) or ELLIPTIC.match(question) or BARE_KIN.match(question))


def stand_alone(question: str, previous: Answer, view: View) -> str:
    if not is_follow_up(question):
        return question
    text, before = OPENER.sub("", question).strip(), previous.understood or previous.question
    links = [
        link
        for link in link_entities(text, view)
        if link.sure and not re.fullmatch(f"お?(?:{KIN_WORD}).{{0,2}}", link.words)
    ]
    if previous.counted and (term := re.fullmatch(QUOTED, text.rstrip("は？?"))):
        return f"「{term[1]}」は何回？" if view.language == "ja" else f'How many times does "{term[1]}" appear?'
    pronoun = _pronoun(text)
    if links and previous.subjects and re.fullmatch(rf"{re.escape(links[0].words)}(?:さん)?は?\W*", text, re.I):
        # "And Mary?" asks the same about someone else.
        for old in link_entities(before, view)[:1]:
            for form in sorted(old.entity.forms, key=len, reverse=True):
                if form in before:
                    return before.replace(form, links[0].entity.name, 1)
    if links and (not pronoun or any(link.words in text[: pronoun.start()].lower() for link in links)):
        return text  # it has a subject of its own
    if not previous.subjects or (not pronoun and ELLIPTIC.match(text)):
        return f"{before} {text}"[-600:]
    subject = previous.subjects[0]
    if not pronoun:
        return f"{subject}の{text}" if view.language == "ja" else f"{subject}: {text}"
    word, rest = pronoun[0].lower(), text[pronoun.end() :]
    owns = word in ("his", "their", "its") or (word == "her" and not NOT_POSSESSIVE.match(rest))
    if owns and not pronoun.start() and re.fullmatch(r" \w+\W*", rest):
        return f"Who is {subject}'s{rest}" if re.match(f" (?:{KIN_WORD})", rest) else f"{subject}'s{rest}"
    return text[: pronoun.start()] + subject + ("の" if word == "その" else "'s" * owns) + rest
