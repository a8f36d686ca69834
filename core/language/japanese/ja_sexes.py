"""Whether someone is a man or a woman, by their title or by the look and use of their name."""

import re
from collections import Counter
from collections.abc import Sequence

from ...base.kinship import Sex
from .ja_lexicon import FEMALE_ENDING, FEMALE_ROLES, KIN, MALE_ENDING, MALE_ROLES
from .ja_name_parts import NameParts

NEXT_PRONOUN = re.compile("[^「」\n]{0,60}?。彼(女)?[はのが]")
LONGEST_O_NAME = 3  # characters, for お to show a woman
# Votes for a sex, where a pronoun or a 君 after the name is one.
GIVEN_NAME_VOTES = 4
BARE_SURNAME_VOTES = 2
# The winner needs this many times the other's votes, and this many more.
WINNING_RATIO = 2
FEMALE_MARGIN = 2
MALE_MARGIN = 1


def sex_by_title(names: Sequence[NameParts]) -> Sex:
    for title in (name.title for name in names):
        if title in FEMALE_ROLES:
            return "f"
        if title in MALE_ROLES:
            return "m"
        if title in KIN and KIN[title].sex:
            return KIN[title].sex
    return ""


def sex_by_signs(text: str, names: Sequence[NameParts]) -> Sex:
    votes: Counter[Sex] = Counter()
    for name in names:
        if FEMALE_ENDING.search(name.given) or (name.given.startswith("お") and len(name.given) <= LONGEST_O_NAME):
            votes["f"] += GIVEN_NAME_VOTES
        if MALE_ENDING.search(name.given):
            votes["m"] += GIVEN_NAME_VOTES
        if name.surname and not name.given:
            votes["m"] += BARE_SURNAME_VOTES
        for phrase in name.candidate.phrases:
            votes["m"] += phrase.form.endswith(("君", "くん", "氏"))
            if phrase.mark == "は" and (pronoun := NEXT_PRONOUN.match(text, phrase.end)):
                votes["f" if pronoun[1] else "m"] += 1
    if votes["f"] > votes["m"] * WINNING_RATIO + FEMALE_MARGIN:
        return "f"
    return "m" if votes["m"] > votes["f"] * WINNING_RATIO + MALE_MARGIN else ""
