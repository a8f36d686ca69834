"""Making a follow-up stand alone: "and his sister?" becomes "Who is John's sister?"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ...base.answer import Answer, WordCount
from ...books.view import View
from ...language import asked_in
from ...language.spelling_folds import fold_query
from ...language.wordings import QUOTED, Wordings
from ...retrieval.name_linking import link_entities
from ...retrieval.stages import Link
from .referents import Referent, referent_in

LONGEST = 600  # a chain of "why?" must not grow for ever


@dataclass(frozen=True)
class FollowUp:
    question: str  # which stands alone
    referent: Referent | None = None  # whom it was taken to be about, if it names nobody


def _pronoun(text: str, wordings: Wordings) -> re.Match[str] | None:
    """One that is quoted is the book's word, and not the asker's."""
    return wordings.pronoun.search(QUOTED.sub(lambda quote: "#" * len(quote[0]), text))


def is_follow_up(question: str) -> bool:
    wordings = asked_in(question)[1]
    return bool(
        wordings.opener.match(question)
        or _pronoun(question, wordings)
        or wordings.elliptic.match(question)
        or wordings.ownerless.match(fold_query(question))
    )


def stand_alone(question: str, history: Sequence[Answer], view: View) -> FollowUp:
    if not is_follow_up(question):
        return FollowUp(question)
    wordings = asked_in(question)[1]
    previous = history[-1]
    text = wordings.opener.sub("", question).strip()
    before = previous.standalone_question
    links = [k for k in link_entities(text, view) if k.sure and not wordings.bare_kin.fullmatch(k.words)]
    if varied := _same_question_varied(text, previous, links, view, wordings):
        return FollowUp(varied)
    pronoun = _pronoun(text, wordings)
    if links and (not pronoun or any(link.words in text[: pronoun.start()].lower() for link in links)):
        return FollowUp(text)  # it has a subject of its own
    if not pronoun and wordings.elliptic.match(text):
        return FollowUp(f"{before} {text}"[-LONGEST:])
    sex = wordings.pronoun_sexes.get(fold_query(pronoun[0]), "") if pronoun else ""
    referent = referent_in(history, view, sex, [link.entity for link in links], answer_first=bool(pronoun))
    if referent is None:
        return FollowUp(f"{before} {text}"[-LONGEST:])
    return FollowUp(wordings.about(referent.person.name, text, pronoun), referent)


def _same_question_varied(text: str, previous: Answer, links: list[Link], view: View, wordings: Wordings) -> str:
    """The last question about another word, chapter or person, if the text gives only that. Otherwise empty."""
    before = previous.standalone_question

    def is_only(name: str) -> bool:
        return bool(re.fullmatch(wordings.only_a_name.format(name=re.escape(name)), text, re.I))

    if isinstance(previous.form, WordCount) and (term := QUOTED.match(text)) and is_only(term[0]):
        # The same question, so that its chapter and book still hold.
        same = len(QUOTED.findall(before)) == 1 and previous.form.words in QUOTED.findall(before)
        return QUOTED.sub(lambda _: term[0], before) if same else wordings.count_again.format(word=term[1])
    chapter = wordings.chapter.search(text)
    if chapter and re.fullmatch(wordings.only_a_chapter.format(chapter=re.escape(chapter[0])), text, re.I):
        if wordings.chapter.search(before):
            return wordings.chapter.sub(chapter[0], before, count=1)
        return wordings.in_chapter.format(chapter=chapter[0], question=before)
    if links and previous.interpretation.subjects and is_only(links[0].words):
        for old in link_entities(before, view)[:1]:
            for form in sorted(old.entity.forms, key=len, reverse=True):
                if form in before:
                    return before.replace(form, links[0].entity.name, 1)
    return ""
