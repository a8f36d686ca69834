"""Telling "how often does rain occur?" from "how often did it rain?". Every word of the question must fit."""

import re

from ..wordings import TITLE, CountRequest
from .en_numerals import read_number

QUOTE = r"(?:[\"“][^\"“”]+[\"”]|['‘](?:[^'‘’]|['’](?=\w))+['’])"
AND = r"(?:,? (?:and|or) |, ?)"
BARE = rf"[^\s?\"“{TITLE}]+(?: [^\s?\"“{TITLE}]+){{0,4}}?"
TERMS = rf"(?P<called>the (?:word|name|phrase|term)s? )?(?:(?P<quoted>{QUOTE}(?:{AND}{QUOTE})*)|(?P<bare>{BARE}))"
HOW_OFTEN = "how (?:many times|often)"
QUESTIONS = [
    re.compile(rf"(?:(?P<before>in [^,]+), )?(?:{pattern})(?P<after> .*?)??\s*[?.]*", re.I)
    for pattern in (
        rf"{HOW_OFTEN} (?:does|do|did) {TERMS} (?:each )?(?:occur|(?P<event>appear|come up|show up))",
        rf"{HOW_OFTEN} (?:is|are|was|were) {TERMS} (?:mentioned|named|(?P<deed>used|written))",
        rf"(?:count|(?:what is the )?number of|how many) (?:the )?(?:occurrences|mentions) of {TERMS}(?: are there)?",
    )
]
WORK = "(?:book|text|novel|story)"
PLACE = re.compile(
    r"\s*(?:(?:in|of|throughout|across) (?:"
    rf"(?P<everywhere>all(?: the| my)? books|every book|the (?:whole )?library)"
    rf"|chapter (?P<number>[\w-]+)|the (?P<ordinal>[\w-]+) chapter"
    rf"|(?:the {WORK} )?{TITLE}|(?:the|this) (?:whole |entire )?{WORK}(?! [\"“])|all|total"
    rf"|(?:the (?:{WORK}|chapter) )?(?P<within>{QUOTE}|(?-i:[A-Z])[^?]*?(?=$| so far))"
    r")|altogether|overall|so far|each)(?!\w)",
    re.I,
)
# One scene's or one speaker's count is not the book's.
NARROWED = re.compile(r"\b(?:chapters?|part|volume|scene|before|after|half|by|in|at|to|with|from|as)\b", re.I)
ARTICLE = re.compile("^(?:the|an?) ", re.I)


def count_request(question: str) -> CountRequest | None:
    found = next(filter(None, (pattern.fullmatch(question) for pattern in QUESTIONS)), None)
    if found is None:
        return None
    parts = found.groupdict(default="")
    places = _places(f"{parts['before']} {parts['after'].strip()}".strip())
    bare = parts["bare"]
    explicit = bool(parts["quoted"] or parts["called"])
    if places is None or (not explicit and (parts.get("deed") or NARROWED.search(bare))):
        return None
    numerals = [numeral for place in places if (numeral := place["number"] or place["ordinal"])]
    chapters = [-1 if numeral.lower() in ("last", "final") else read_number(numeral) for numeral in numerals]
    named = [place["within"] for place in places if place["within"]]
    if len(chapters) > 1 or len(named) > 1 or None in chapters:
        return None
    if any(re.match(r"(?i)(?:chapters?|part|volume|book)\b|[^\"“]*['’]s ", name) for name in named):
        return None
    words = re.split(AND, bare) if bare else [quote[1:-1] for quote in re.findall(QUOTE, parts["quoted"])]
    if bare and parts["called"].lower() in ("the phrase ", "the term "):  # one, though it may hold an "and"
        words = [bare]
    elif bare and not parts["called"]:
        words = [ARTICLE.sub("", word) for word in words]
    return CountRequest(
        words=tuple(dict.fromkeys(words)),
        explicit=explicit,
        doubtful=not explicit and bool(parts.get("event")) and bool(ARTICLE.match(bare)),
        everywhere=any(place["everywhere"] for place in places),
        chapter=chapters[0] if chapters else None,
        within="".join(named).strip("\"“”'‘’"),
    )


def _places(text: str) -> list[re.Match[str]] | None:
    """None if anything else stands among them."""
    found = []
    start = 0
    while start < len(text) and (place := PLACE.match(text, start)):
        found.append(place)
        start = place.end()
    return found if start == len(text) else None
