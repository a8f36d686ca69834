"""All that is known about one language. No other folder asks which language it has."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..base.book import Chapter, Ruby
from ..base.kinship import Kin
from ..base.progress import Progress, no_progress
from .doc import Doc
from .sentences import Script, split_sentences
from .wordings import Trait, Wordings
from .words import Tokens

Stage = Callable[[Doc[Any]], None]
NEVER = re.compile("(?!)")
TOKENS_COST = 2  # for showing progress: finding the words takes about as long as two stages


def _digits(numeral: str) -> int | None:
    return int(numeral) if re.fullmatch(r"\d{1,9}", numeral) else None


@dataclass(frozen=True)
class Descriptions:
    """How a book says what someone is."""

    traits: Mapping[Trait, re.Pattern[str]] = field(default_factory=dict)
    bonds: re.Pattern[str] = NEVER  # a word for what one person is to another
    standing: re.Pattern[str] = NEVER  # a word for a relative, a friend or a trade
    person: re.Pattern[str] = NEVER  # such as “man”, which tells something only where it is joined to the name
    after_name: re.Pattern[str] = NEVER  # all that stands between a name and a word that describes its bearer
    before_name: re.Pattern[str] = NEVER  # all that stands between them, where the word comes first
    as_subject: re.Pattern[str] = NEVER  # the same after a name, where it takes a copula after the word
    copula: re.Pattern[str] = NEVER
    owning: re.Pattern[str] = NEVER  # straight after a name: the word then describes someone of theirs


@dataclass(frozen=True)
class Language:
    code: str
    script: Script
    tokenize: Callable[[str], Tokens]
    stages: tuple[Stage, ...] = ()  # those after sentences
    wordings: Wordings | None = None  # how questions are put in it
    kin: Mapping[str, Kin] = field(default_factory=dict)
    first_person: frozenset[str] = frozenset()
    titles: frozenset[str] = frozenset()  # words that stand before a name
    describing: re.Pattern[str] = NEVER  # after a name, in a sentence that says who they are
    descriptions: Descriptions = Descriptions()
    scene_opening: re.Pattern[str] = NEVER  # at the start of a paragraph that moves on in time or place
    eventful: re.Pattern[str] = NEVER  # words for what turns a story
    number: Callable[[str], int | None] = _digits
    amounts: Callable[[str], list[tuple[int, int, int]]] = lambda text: []  # in words or kanji: start, end, value
    chapter_number: Callable[[str], int | None] = lambda heading: None
    preface: re.Pattern[str] = NEVER  # in the heading of what an author says before the story
    names: Callable[[str], list[str]] = lambda text: []  # the words of any text that surely are names
    singulars: Callable[[str], list[str]] = lambda name: []  # what a name may be the plural of
    bare_name: Callable[[str], str] = lambda name: name  # without what is only politeness
    name_words: Callable[[str], list[str]] = lambda text: []  # the words of a question that may be names
    spellings: Callable[[str], list[str]] = lambda word: [word]  # which the index does not join
    sounds: Callable[[str], list[str]] = lambda text: []  # the stretches of a question that may be readings

    def read(
        self, text: str, ruby: Sequence[Ruby] = (), chapters: Sequence[Chapter] = (), progress: Progress = no_progress
    ) -> Doc[Any]:
        doc: Doc[Any] = Doc(text, ruby, chapters, self.tokenize(text), split_sentences(text, self.script))
        for done, stage in enumerate(self.stages):
            progress(TOKENS_COST + done, TOKENS_COST + len(self.stages) + 1)
            stage(doc)
        return doc
