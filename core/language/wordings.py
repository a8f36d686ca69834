"""How questions are put in a language, and how it words the answers that need no model.

A pattern is matched against the folded question unless its comment says otherwise.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

from ..base.kinship import Kin, Sex

Pattern = re.Pattern[str]
TITLE = "\ue000"  # stands in a question for the title of a book in the library
Trait = Literal["age", "trade", "home", "illness", "looks"]
# The notions that a reader's question is made of. Which of them it has, with whom it names, tells what it asks.
Keyword = (
    Trait
    | Literal["who", "what", "where", "why", "first", "last", "appear", "see", "mention", "scene", "find", "meet"]
    | Literal["related", "marry", "say", "about", "cast", "hero", "narrator", "happen", "so far", "outcome", "chore"]
    | Literal["did", "together", "today", "author", "length", "chapters"]
)
QUOTED = re.compile('[「『"“]([^「」『』"“”]+)[」』"”]')


@dataclass(frozen=True)
class CountRequest:
    """A question about how often words occur, every part of which was understood."""

    words: tuple[str, ...]
    explicit: bool  # quoted or called a word, so that finding none is an answer and not a misreading
    doubtful: bool = False  # it may ask how often something happened
    everywhere: bool = False
    chapter: int | None = None  # its number, or -1 for the last
    within: str = ""  # a chapter's name, or a title that the library may lack
    clues: str = ""  # other words that tell the book


@dataclass(frozen=True)
class Replies:
    separator: str
    not_found: str
    not_found_so_far: str
    times: Callable[[int], str]
    word_times: str  # word, times
    counted: str  # counts, words, place
    quoted: str  # word
    book: str  # title
    chapter: str  # book, chapter
    so_far: str  # place, reached
    part_way: str  # the same, within that chapter
    character: str  # name, times
    no_such_book: str  # title
    other_book: str  # title, chosen
    no_such_chapter: str  # place
    related: str  # source, target, role
    role: Callable[[Kin], str]
    absent: str  # name
    beyond_an_excerpt: str
    unclear_count: str


@dataclass(frozen=True)
class Tellings:
    """The sentences of which answers about people and places in the book are made."""

    share: str  # percent: a place in a book without chapters
    chapter: str  # label
    name: str  # name
    person: str  # name, ties
    tie: str  # name, role
    likely_tie: str  # tie
    also_called: str  # names
    mostly_with: str  # names
    hero: str  # name
    narrator: str  # name
    nameless_narrator: str  # name, which is a pronoun
    no_narrator: str
    first_seen: str  # name, place; as are the next three
    first_named: str
    last_seen: str
    last_named: str
    seen_in: str  # name, count, places
    first_together: str  # first, second, place
    last_together: str
    together_in: str  # first, second, count, places
    never_together: str  # first, second
    occurs_in: str  # words, times, places
    found_in: str  # place
    said_by: str  # name, place
    narrated: str  # place
    says: str  # name, place
    author: str  # title, author
    no_author: str
    length: str  # title, characters
    word_count: str  # words
    chapters: str  # count
    cannot_tell: str
    cannot_tell_yet: str


@dataclass(frozen=True)
class Suggested:
    """Questions to suggest, in wordings that are understood with no model."""

    cast: str
    so_far: str
    chapter: str  # number
    chapter_called: str  # name
    who: str  # name
    first_seen: str  # name
    relative: str  # name, role
    related: str  # first, second
    topic: Pattern  # a thing that a sentence speaks of; this and the rest are for tests
    says_about: str  # name, word
    someones: str  # name, role
    who_says: str  # words
    missing_name: str  # sentence
    missing_number: str  # sentence


@dataclass(frozen=True)
class Wordings:
    recognised: Pattern  # of a question in this language, as typed
    frame: Pattern  # words that only frame a question, as typed
    empty_words: frozenset[str]  # search terms that say nothing of its subject
    interrogative: Pattern  # as typed
    any_book_words: frozenset[str]  # search terms that one might ask of any book
    called_a_book: tuple[Pattern, Pattern]  # just before a title, and just after
    before_title: Pattern  # which says that the question is asked of that book
    after_title: Pattern  # words that only tie a title to the question
    genre: Pattern  # at the start of a title, where people leave it out
    comparing: Pattern
    whole_story: Pattern  # themes and the like, which no sentence states
    recap: Pattern  # the whole question, with # for a numbered chapter; `within` may be a chapter's name
    latest_chapter: Pattern
    ending: Pattern  # the whole question
    proper_names: Callable[[str], list[str]]  # of a question as typed: the people and titles that it takes for granted
    told_names: Callable[[str], list[str]]  # of an answer: every word that may be a person's name
    hero: Pattern  # words for the main character
    narrator: Pattern
    kin: Mapping[str, Kin]  # by folded word, with those that only questions use
    kin_after: Pattern  # what follows a name in "A's sister"
    kin_before: Pattern
    bare_kin: Pattern
    ownerless: Pattern  # a question about a relative that does not say whose
    keywords: Mapping[Keyword, Pattern]
    filler: Pattern  # words that change nothing of what is asked
    chapter_range: Pattern  # first, last
    expected: tuple[tuple[Pattern, str], ...]  # a kind of question, and a template for the pattern of its answer
    cues: tuple[tuple[Pattern, str], ...]  # the same, for words that only stand beside the answer: "because"
    asks_for: Mapping[str, Pattern]  # by entity type
    opener: Pattern  # this and the next three as typed
    pronoun: Pattern
    elliptic: Pattern
    pronoun_sexes: Mapping[str, Sex]  # by folded pronoun
    only_a_name: str  # a template for "And Mary?"
    about: Callable[[str, str, re.Match[str] | None], str]  # subject, question, its pronoun: the question made whole
    count_again: str  # word
    chapter: Pattern  # words that name one by its number, as typed
    only_a_chapter: str  # a template for "And in chapter 4?"
    in_chapter: str  # chapter, question
    count: Callable[[str], CountRequest | None]  # as typed, with TITLE
    how_often: Pattern
    about_wording: Pattern  # shows that it is words whose number is asked, and not events
    cannot_tell: Pattern  # in a model's reply
    yes_or_no: Pattern  # at the start of one
    replies: Replies
    tellings: Tellings
    suggested: Suggested
