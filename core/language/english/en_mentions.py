"""Runs of capitalised words that may be names."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from ..doc import Doc, Mention
from .en_lexicon import ACTS, NOT_NAMES, PARTICLES, PREPOSITIONS, TITLES
from .en_numerals import read_number
from .en_pet_names import is_given_name
from .en_words import STOP_WORDS

CAPITAL = r"(?:[OD]['’]|Ma?c|M['’])?[A-ZÀ-Þ][a-zß-ÿ]+(?:-[A-Z][a-z]+)?"
SPACE = r"[^\S\n]"  # of any width, breaking or not
SHORT_TITLE = rf"(?:Mr|Mrs|Ms|Dr|St|Rev|Col|Capt|Mme|Mlle)\.{SPACE}+"
RULERS = ("King", "Queen", "Prince", "Princess", "Duke", "Duchess", "Earl", "Count", "Countess")
RUN = re.compile(
    rf"(?<![\w'’-]\w)\b(?:(?:{SHORT_TITLE}|(?:aunt|uncle){SPACE}|[A-HJ-Z]\.{SPACE}|"
    rf"{CAPITAL}{SPACE}(?:(?:{'|'.join(sorted(PARTICLES))}){SPACE})?){{0,5}}"
    rf"(?:(?:{'|'.join(RULERS)}) of )?(?!{SHORT_TITLE}[A-Z]\b){CAPITAL}"
    rf"|(?:{SHORT_TITLE})?[B-HJ-NP-Z](?!['’][A-Z]|-))(?![^\W_])"
)
CAPITALS = re.compile(rf"\b(?:(?:MR|MRS|DR)\.{SPACE})?[A-ZÀ-Þ]{{2,}}(?:{SPACE}[A-ZÀ-Þ]{{2,}})*\b")
TITLE_WORD = r"(?:[A-Z0-9][\w'’.:,-]*+|(?:an?|the|of|in|on|at|to|and|with|for|from|by|into|through)\b)"
TITLE_LINE = re.compile(rf"^{SPACE}*+(?:{TITLE_WORD}{SPACE}++){{2,14}}{TITLE_WORD}(?<![.,])$", re.M)
FULL_NAME_WORDS = 3  # with its title
COMMON_WORD_USES = 3
# These open a sentence, and a book may never use them in lower case.
OPENERS = frozenset(
    """Hence Thus Whereupon Whereat Meanwhile Meantime Anon Nevertheless Nonetheless Moreover Furthermore Therefore
    Thereupon Besides Otherwise Afterwards Yesterday Tomorrow Tonight Today Maybe Perhaps Sometimes Somehow Anyhow
    Anyway Albeit Although Lest Unless Whenever Whereas Whilst Enter Exit Auntie Aunty""".split()
)
ENDEARMENTS = ("Dear", "Dearest", "Poor", "The", "Cousin", "Little", "Old", "Young", "Honourable", "Dowager")
OPENS_A_CLAUSE = re.compile(
    r"(?:^|[.,;:!?\"“”‘’'(\n—-]|\b(?:and|but|that|when|as|if|while|which|whom|though|because|till|until|then|where))\s*$",
    re.I,
)
# What follows a "her" that is an object.
OWNS_NOTHING = re.compile(rf"\s*(?:[^\w\s]|$|(?:{'|'.join(sorted(PREPOSITIONS))}|and|an?|the|that|as|so|again)\b)")
WORD_BEFORE = re.compile(r"([a-z]+)\s$")
CLAUSE_REACH = 12  # characters before a name, in which its clause's opening is sought


@dataclass(slots=True, eq=False, kw_only=True)
class NameUse(Mention):
    title: str = ""
    parts: tuple[str, ...] = ()


def find_mentions(doc: Doc[NameUse]) -> None:
    text = doc.text
    lower = Counter(re.findall(r"\b[a-z]+\b", text))
    inside = Counter(re.findall(rf"(?<=[a-z,;] ){CAPITAL}", text))
    for run in (run for found in RUN.finditer(text) for run in _split_at_titles(found)):
        opens = not re.search(r"[a-z,;]\s$", text[max(run[0].start() - 2, 0) : run[0].start()])
        while run and _is_no_name([word[0] for word in run], opens, lower, inside):
            run.pop(0)
        while len(run) > FULL_NAME_WORDS and _is_common(run[-1][0], lower, inside):  # as in a heading
            run.pop()
        if run:
            start = run[0].start()
            end = run[-1].end()
            plain = [word[0].rstrip(".") for word in run]
            title = plain.pop(0).capitalize() if plain[0].capitalize() in TITLES else ""
            parts = tuple(word for word in plain if word.lower() not in PARTICLES and word not in ("Esq", "Esquire"))
            spoken = doc.quotation_at(start) is not None
            subject = is_subject(text, start, end)
            doc.mentions.append(NameUse(start, text[start:end], spoken, None, subject, title=title, parts=parts))
    doc.mentions = _without_words_of_titles(doc.mentions, text)
    doc.mentions = sorted([*doc.mentions, *_in_capitals(doc, lower)], key=lambda use: use.start)


def _without_words_of_titles(uses: list[NameUse], text: str) -> list[NameUse]:
    """A heading or a line of the contents capitalises verbs too, so a name there counts only if the prose has it."""
    in_a_title = {at for line in TITLE_LINE.finditer(text) for at in range(*line.span())}
    in_prose = {use.parts for use in uses if use.start not in in_a_title}
    return [use for use in uses if use.parts in in_prose]


def _in_capitals(doc: Doc[NameUse], lower: Counter[str]) -> Iterator[NameUse]:
    """A chapter may open with a name in capitals. It counts if a word of it is a name elsewhere."""
    known = Counter(part for use in doc.mentions for part in use.parts)

    def is_a_name(word: str) -> bool:
        return known[word] > lower[word.lower()]

    for run in CAPITALS.finditer(doc.text):
        words = [(word, word[0].title().rstrip(".")) for word in re.compile(r"\S+").finditer(doc.text, *run.span())]
        for is_kept, group in groupby(
            words, lambda pair: pair[1] in TITLES or is_a_name(pair[1]) or _is_rare(pair[1], lower)
        ):
            matches, plain = zip(*group, strict=True)
            if is_kept and any(map(is_a_name, plain)):
                start = matches[0].start()
                end = matches[-1].end()
                title = plain[0] if plain[0] in TITLES else ""
                spoken = doc.quotation_at(start) is not None
                subject = is_subject(doc.text, start, end)
                yield NameUse(
                    start, doc.text[start:end], spoken, None, subject, title=title, parts=plain[bool(title) :]
                )


def _only_precedes_a_name(words: list[str], inside: Counter[str]) -> bool:
    """The second word is a given name that the book often uses, and the first is none."""
    return inside[words[1]] > COMMON_WORD_USES and is_given_name(words[1]) and not is_given_name(words[0])


def _is_common(word: str, lower: Counter[str], inside: Counter[str]) -> bool:
    return lower[word.lower()] > max(inside[word], COMMON_WORD_USES)


def _is_rare(word: str, lower: Counter[str]) -> bool:
    is_common = lower[word.lower()] or word.lower() in STOP_WORDS or word in NOT_NAMES
    return not is_common and read_number(word) is None


def is_subject(text: str, start: int, end: int) -> bool:
    """It opens a clause and owns nothing, or follows a verb of saying."""
    before = text[max(start - CLAUSE_REACH, 0) : start]
    word = found[1] if (found := WORD_BEFORE.search(before)) else ""
    if text[end : end + 2] in ("'s", "’s") or word in PREPOSITIONS:
        return False
    return word in ACTS or bool(OPENS_A_CLAUSE.search(before))


def _split_at_titles(run: re.Match[str]) -> Iterator[list[re.Match[str]]]:
    """In "he gave Miss Brown Mr. Grey's letter", a title begins another name."""
    words = list(re.compile(r"\S+").finditer(run.string, *run.span()))
    titled = [word[0].rstrip(".").capitalize() in TITLES for word in words]
    cuts = [at for at in range(1, len(words) - 1) if titled[at] and not titled[at - 1]]
    return (words[first:last] for first, last in pairwise([0, *cuts, len(words)]))


def _is_no_name(words: list[str], opens: bool, lower: Counter[str], inside: Counter[str]) -> bool:
    """Whether the first of these words is no part of a name. A sentence's opening word has a capital whatever it is."""
    word = words[0]
    if word.rstrip(".").capitalize() in TITLES:
        return word.islower() and (len(words) == 1 or words[1].rstrip(".") in TITLES)
    if word.removesuffix("s") in TITLES:  # Captains Brown and Grey
        return True
    if (
        not word[:1].isupper()
        or word in ENDEARMENTS
        or word in OPENERS
        or (word in NOT_NAMES and (opens or len(words) == 1))
    ):
        return True
    if opens and len(word) > 1 and word.lower() in STOP_WORDS and not inside[word]:
        return True
    unknown = (
        not inside[word]
        and len(words) > 1
        and (word.endswith(("ing", "ly", "ed")) or _only_precedes_a_name(words, inside))
    )
    return len(word) > 1 and opens and (lower[word.lower()] > inside[word] or unknown)
