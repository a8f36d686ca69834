"""How questions are put in English."""

import re

import regex

from ...base.kinship import Kin, kin_words
from ..wordings import Replies, Suggested, Wordings
from .en_counting import HOW_OFTEN, count_request
from .en_keywords import CHAPTER_RANGE, FILLER, KEYWORDS, TELLINGS
from .en_lexicon import KIN, NOT_NAMES, TITLES
from .en_numerals import WORDS
from .en_words import tokenize

ONLY_ASKED = {
    Kin("spouse"): "spouse",
    Kin("spouse", "f"): "wives",
    Kin("parent"): "parent",
    Kin("parent", "f"): "mum mom mummy mommy",
    Kin("parent", "m"): "dad daddy",
    Kin("child"): "child children kid",
    Kin("sibling"): "sibling",
    Kin("grandparent"): "grandparent",
    Kin("grandparent", "f"): "grandma granny",
    Kin("grandparent", "m"): "grandpa granddad",
    Kin("grandchild"): "grandchild grandchildren",
    Kin("aunt or uncle", "f"): "auntie",
    Kin("sibling-in-law", "f"): "sisters-in-law",
    Kin("sibling-in-law", "m"): "brothers-in-law",
    Kin("relative"): "relative family",
}
AGES = {"elder": "elder", "older": "elder", "big": "elder", "younger": "younger", "little": "younger"}
ASKED_KIN = KIN | kin_words(ONLY_ASKED)
ASKED_KIN |= {word.replace("-", " "): kin for word, kin in ASKED_KIN.items()}
ASKED_KIN |= {
    f"{age} {word}": KIN[word]._replace(qualifier=AGES[age]) for age in AGES for word in ("sister", "brother")
}
KIN_WORD = "|".join(sorted(ASKED_KIN, key=len, reverse=True))
COUNT = f"(?:[0-9][0-9,]*|{'|'.join(sorted(WORDS, key=len, reverse=True))}|hundred|thousand)"
AMOUNT = f"(?<![a-z]){COUNT}(?:[- ](?:and[- ])?{COUNT})*(?![a-z])"
PROPER = "(?!Mr|Miss|Lady|Sir|I )[A-Z][a-z]+(?: [A-Z][a-z]+)*"
PLACE = f"(?:(?<= in )|(?<= at )|(?<= to )|(?<= from )){PROPER}"
MONTHS = "January|February|March|April|May|June|July|August|September|October|November|December"
TIME = f"[A-Z][a-z]+day|{MONTHS}|{COUNT} o'clock|(?<![a-z])(?:day|night|morning|evening|year)s?(?![a-z])"
STORY = "(?:the|this) (?:story|book|novel|plot)"
INNER_CAPITAL = re.compile(r"(?:(?<=[a-z,] )|(?<=[MD]r\. )|(?<=Mrs\. ))[A-Z][a-z]{2,}\b")
CAPITALISED = regex.compile(r"\b\p{Lu}\p{L}{2,}")
OPENERS = frozenset("Nobody Nothing Someone Everyone However Later Perhaps Probably".split())
NOT_POSSESSIVE = re.compile(r"\s*(?:$|[?.,!]|(?:to|in|at|for|with|and|a|an|the|about|when|so)\b)")


def names(text: str) -> list[str]:
    return list(filter(_may_be_a_name, INNER_CAPITAL.findall(text)))


def told_names(answer: str) -> list[str]:
    """A word that opens a sentence counts too, unless it is one of the commonest."""
    capitals = [word for word in CAPITALISED.findall(answer) if _may_be_a_name(word.capitalize())]
    return [word for word in capitals if any(token.terms for token in tokenize(word).words)]


def _may_be_a_name(word: str) -> bool:
    """Months, days and nations have capitals too."""
    is_common = {word, word.removesuffix("s")} & NOT_NAMES or word.lower() in WORDS or word in OPENERS
    return not is_common and word not in TITLES and word.lower() not in ASKED_KIN


def singulars(name: str) -> list[str]:
    """A family goes by its plural: the Greys, the Joneses."""
    return [name.removesuffix("s"), name.removesuffix("es")]


def proper_names(question: str) -> list[str]:
    if question.istitle() or question.isupper():  # then capitals tell nothing
        return []
    words = INNER_CAPITAL.findall(question)
    return [word for word in words if word not in NOT_NAMES and word not in ("Mrs", "Chapter", "Doctor")]


def name_words(text: str) -> list[str]:
    return [word for word in re.findall(r"\b[^\W\d]{3,}", text) if word not in TITLES]


def _about(subject: str, question: str, pronoun: re.Match[str] | None) -> str:
    if pronoun is None:
        return f"{subject}: {question}"
    word = pronoun[0].lower()
    rest = question[pronoun.end() :]
    owns = word in ("his", "their", "its") or (word == "her" and not NOT_POSSESSIVE.match(rest))
    if owns and not pronoun.start() and re.fullmatch(rf" (?:{KIN_WORD})s?\W*", rest):
        return f"Who is {subject}'s{rest}"
    return question[: pronoun.start()] + (f"{subject}'s" if owns else subject) + rest


def _terms(words: str) -> frozenset[str]:
    return frozenset(word.terms[0] for word in tokenize(words).words)


WORDINGS = Wordings(
    recognised=re.compile("[a-zA-Z]"),
    frame=re.compile("(?!)"),
    empty_words=_terms("happen"),
    interrogative=re.compile("(?!)"),  # it opens the question, so it points at no word
    any_book_words=_terms(
        "main character hero heroine protagonist narrator story book novel plot theme summary summarise summarize "
        "chapter far end ending beginning first last author setting tell next now"
    ),
    called_a_book=(re.compile(r"\b(?:novel|book|story) $"), re.compile("(?!)")),
    before_title=re.compile(r"\bin +$", re.I),
    after_title=re.compile("^,"),
    genre=re.compile(r"^(?:the|a)\s+(?=\S)"),
    comparing=re.compile(r"\b(?:both|common|compare|differ\w*|alike)\b"),
    whole_story=re.compile(
        rf"\b(?:summar(?:y|i[sz]e)|themes|(?:the|main|central) theme|symboli[sz]\w+"
        rf"|(?:moral|message|meaning|point) of {STORY}|(?:is|was) {STORY} set)\b"
    ),
    recap=re.compile(
        "(?:please |(?:can|could) you )?(?:what(?:'s| has| had)? happen(?:s|ed|ing)|summari[sz]e|recap|sum up"
        "|catch me up|(?:(?:give me|tell me|what is|what's) )?(?:an? |the )?(?:short |brief )?"
        "(?:summary|recap|synopsis|plot|story)"
        f"|what(?: is|'s| was)(?=.* about$))(?: (?:in|of|on))?(?: +(?:#|{STORY}|(?P<within>.+?)))??"
        " *(?:about|so far|until now|up to now|for me|please)?"
    ),
    latest_chapter=re.compile("(?:the (?:last|latest|final)|this) chapter"),
    ending=re.compile(
        f"how (?:does|did) (?:it|{STORY}) end|what happen(?:s|ed) (?:at|in) the end(?: of {STORY})?"
        "|what(?: is|'s) the ending"
    ),
    proper_names=proper_names,
    told_names=told_names,
    hero=re.compile(r"\b(?:protagonists?|hero(?:ine|es)?|main characters?)\b"),
    narrator=re.compile(r"\bnarrator\b"),
    kin=ASKED_KIN,
    kin_after=re.compile(rf"'s? (?:late |own |eldest |youngest |only )?({KIN_WORD})s?(?![a-z])"),
    kin_before=re.compile(rf"({KIN_WORD}) of (?:the )?$"),
    bare_kin=re.compile(rf"(?:the )?({KIN_WORD})s?(?![a-z])"),
    ownerless=re.compile(rf"(?:the )?(?:{KIN_WORD})s?\W*$"),
    keywords=KEYWORDS,
    filler=FILLER,
    chapter_range=CHAPTER_RANGE,
    expected=(
        (
            re.compile(r"\bhow (?:many|much|long|old|far|large|often)\b|\bwhat (?:age|sum|price)"),
            f"{AMOUNT}(?: [a-z]{{4,}})?",
        ),
        (re.compile(r"^(?:.*, )?when\b|\bwh(?:at|ich) (?:day|month|year|time)"), TIME),
        (re.compile(r"\bwhere\b|\bwh(?:at|ich) (?:\w+ )?(?:town|street|city|county|village|house|place)"), PLACE),
        (re.compile(r"\bname of|\bcalled\b|^(?:\w+ )?which\b"), f"(?<=[a-z,] ){PROPER}"),
        (re.compile("how .+ related"), "|".join(KIN)),
    ),
    cues=(
        (re.compile(r"\bwhy\b"), "because|(?<![a-z])(?:for|so that|since|in order|on account of|owing to)(?![a-z])"),
    ),
    asks_for={"character": re.compile(r"\bwhom?\b"), "place": re.compile(r"\bwhere\b")},
    opener=re.compile(r"^\s*(?:(?:and|but|so|then|what about|how about)\b[, ]*)+", re.I),
    pronoun=re.compile(r"\b(?:his|her|their|its|he|she|they|him|them)\b", re.I),
    elliptic=re.compile(r"(?:why|how|when|where)\W*$|.*\b(?:that|next|else|there)\W*$", re.I),
    pronoun_sexes={"he": "m", "him": "m", "his": "m", "she": "f", "her": "f"},
    only_a_name=r"{name}\W*",
    about=_about,
    count_again='How many times does "{word}" appear?',
    chapter=re.compile(r"\bchapter (?P<number>[\w-]+)|\bthe (?P<ordinal>[\w-]+) chapter", re.I),
    only_a_chapter=r"(?:in )?{chapter}\W*",
    in_chapter="In {chapter}, {question}",
    count=count_request,
    how_often=re.compile(rf"{HOW_OFTEN}|occurrences|mentions of"),
    about_wording=re.compile(r"\b(?:(?:word|phrase|term)s?|occurrences|mentions of|mentioned)\b"),
    cannot_tell=re.compile(
        r"^(?:unknown|unclear|sorry|not (?:stated|mentioned|found|specified))\b|\bi(?:'m| am) (?:not sure|unable|sorry)"
        r"|\b(?:i|we|one) (?:cannot|can ?not|can't|could not|couldn't|do not|don't) "
        r"(?:tell|say|know|determine|find|answer)"
        r"|\b(?:passages?|text|excerpts?|context|book)\b[^.]{0,30}\b(?:not|n't|never) "
        r"(?:\w+ly )?(?:say|state|mention|specify|tell|provide|contain|reveal|give)"
        r"|\b(?:not enough|insufficient|no) (?:information|mention)\b"
        r"|\bcannot be determined|\bimpossible to (?:tell|say)"
    ),
    yes_or_no=re.compile(r"(?:yes|no)\b"),
    replies=Replies(
        separator=", ",
        not_found="Not found in the book.",
        not_found_so_far="Not found in the book so far.",
        times=lambda count: "1 time" if count == 1 else f"{count} times",
        word_times="{word} {times}",
        counted="{counts} (counting {words} in {place}).",
        quoted="“{word}”",
        book="{title}",
        chapter="“{chapter}” of {book}",
        so_far="{place} so far, up to “{reached}”",
        part_way="{place} so far, part of the way through “{reached}”",
        character=" The character {name} seems to be named {times}, other names included.",
        no_such_book="No book or chapter called “{title}” was found.",
        other_book="The question is about {title}, but the book chosen is {chosen}.",
        no_such_chapter="There is no such chapter in {place}.",
        related="{source} is {target}'s {role}.",
        role=lambda kin: kin.role,
        absent=" “{name}” does not occur in it.",
        beyond_an_excerpt="No excerpt can answer this. It takes a chat model, which can weigh the whole story.",
        unclear_count=(
            "It is unclear what to count. Put the words in quotes, as in: How many times does “rain” appear? "
            "They can be counted in the whole book, or in one chapter."
        ),
    ),
    tellings=TELLINGS,
    suggested=Suggested(
        cast="Who are the main characters?",
        so_far="What has happened so far?",
        chapter="What happened in chapter {number}?",
        chapter_called="What happened in {name}?",
        who="Who is {name}?",
        first_seen="When does {name} first appear?",
        relative="Who is {name}'s {role}?",
        related="How are {first} and {second} related?",
        topic=re.compile(
            r"\bthe (?!other|first|last|same|rest|least|best|whole|latter|former|contrary|time|moment|matter)"
            r"[a-z]{4,}(?=[,.?!]| (?:of|in|on|to|at|was|is|and|from|with)\b)"
        ),
        says_about="What does {name} say about {word}?",
        someones="{name}'s {role}",
        who_says="Who says this: {words}",
        missing_name="Whose name is missing: {sentence}",
        missing_number="What number is missing: {sentence}",
    ),
)
