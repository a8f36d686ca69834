"""Which intents a question's gist fits. A word left over means that it asks something else, so most allow none."""

from collections.abc import Iterator
from typing import get_args

from ...base.kinship import Kin
from ...language.wordings import Trait
from . import intents
from .gist import Gist
from .intents import Intent, Occasions

LONGEST_NAME = 3  # words
LONGEST_SUBJECT = 3
CHATTER = 2
CHAT = 4  # the most that a remark about the real world has


def intents_in(gist: Gist) -> Iterator[Intent]:
    """The most particular first."""
    if gist.has("chore") or (gist.has("today") and not gist.names and not gist.quoted and len(gist.rest) <= CHAT):
        yield intents.WholeStory()
    elif not gist.has("why"):
        yield from _of_speech(gist)
        if not gist.rest and not gist.quoted:
            yield from {0: _of_the_book, 1: _of_one_person, 2: _of_two_people}.get(len(gist.names), _nothing)(gist)
        elif len(gist.names) == 1 and _is_plainly_about_appearing(gist):
            yield intents.Appearances(gist.names[0], "last" if gist.has("last") else "first")
        yield from _of_words(gist)


def _is_plainly_about_appearing(gist: Gist) -> bool:
    """So plainly that a word or two more are only chatter."""
    is_short = len(gist.rest) <= CHATTER and not gist.quoted and not gist.kin
    return is_short and gist.has("appear", "mention") and gist.has("where") and gist.has("first", "last")


def _nothing(gist: Gist) -> Iterator[Intent]:
    yield from ()


def _occasions(gist: Gist) -> Occasions:
    return "last" if gist.has("last") else "first" if gist.has("first") else "all"


def _of_speech(gist: Gist) -> Iterator[Intent]:
    if gist.quoted and gist.has("who") and not gist.names and gist.has("say"):
        yield intents.WhoSaid(gist.quoted[0])
    elif gist.has("say") and gist.names and gist.has("what", "about") and not gist.has("who", "where", "outcome"):
        words = (*gist.quoted, *gist.rest)
        if 0 < len(words) + len(gist.names[1:]) <= LONGEST_SUBJECT and not gist.has("first", "last"):
            yield intents.SaidAbout(gist.names[0], words, gist.names[1:])


def _of_the_book(gist: Gist) -> Iterator[Intent]:
    if gist.chapters:
        first, last = gist.chapters
        yield intents.ChapterRecap(first) if first == last else intents.ChaptersRecap(gist.chapters)
    elif gist.has("chapters"):
        yield intents.BookDetail("chapters")
    elif gist.has("length"):
        yield intents.BookDetail("length")
    elif gist.has("author"):
        yield intents.BookDetail("author")
    elif gist.kin or _traits(gist) or gist.has("outcome", "marry"):
        return
    elif gist.has("narrator"):
        yield intents.Narrator()
    elif gist.has("hero"):
        yield intents.Hero()
    elif gist.has("cast") or (gist.has("who") and gist.has("appear") and not gist.has("first", "last")):
        yield intents.MainCast()
    elif gist.has("happen") and not gist.has("first", "where"):
        yield intents.ChapterRecap(None) if gist.has("last") and gist.has("scene") else intents.StorySoFar()


def _traits(gist: Gist) -> list[Trait]:
    return [trait for trait in get_args(Trait) if gist.has(trait)]


def _of_one_person(gist: Gist) -> Iterator[Intent]:
    (name,) = gist.names
    asks_where = gist.has("where", "scene", "find", "first", "last")
    if gist.chapters or len(gist.kin) > 1:
        return
    if gist.kin or gist.has("marry"):
        if not _traits(gist) and not asks_where and not gist.has("say", "happen"):
            yield intents.RelativesOf(name, gist.kin[0] if gist.kin else Kin("spouse"))
    elif traits := _traits(gist):
        yield intents.TraitOf(name, traits[0])
    elif gist.has("outcome"):
        return
    elif asks_where and gist.has("appear", "see", "mention", "scene", "meet", "first", "last") and not gist.has("say"):
        yield intents.Appearances(name, "first" if _asks_for_one(gist) else _occasions(gist))
    elif not asks_where and not gist.has("did", "say", "happen", "meet", "appear", "see", "together"):
        yield intents.WhoIs(name)


def _asks_for_one(gist: Gist) -> bool:
    """“When does Ann turn up?” means the first time."""
    return gist.has("appear", "see", "meet") and gist.has("where") and not gist.has("last", "scene")


def _of_two_people(gist: Gist) -> Iterator[Intent]:
    first, second = gist.names
    if gist.has("outcome") or gist.chapters or _traits(gist):
        return
    if gist.has("meet", "see"):
        yield intents.Meetings(first, second, "last" if gist.has("last") else "first")
    elif gist.has("scene", "where", "appear") or (gist.has("together") and not gist.has("related")):
        if not gist.has("marry") and not gist.kin:
            yield intents.Meetings(first, second, _occasions(gist))
    elif gist.has("related") or _asks_what_they_are(gist):
        yield intents.HowRelated(first, second)


def _asks_what_they_are(gist: Gist) -> bool:
    """“Is Ann Tom's wife?” and “What is Ann to Tom?” do. “Who is Ann and Tom's brother?” asks for a third."""
    if gist.kin or gist.has("marry"):
        return not gist.has("who", "what")
    return not gist.has("did", "say", "happen")


def _of_words(gist: Gist) -> Iterator[Intent]:
    """The words may be someone whom the graph lacks, a thing, or a scene."""
    seeks = gist.has("find", "mention") or (gist.has("where", "scene") and gist.has("appear"))
    if gist.quoted:
        if (seeks or gist.has("where", "scene", "appear")) and not gist.rest:
            yield intents.WordPlaces(gist.quoted[0], _occasions(gist), is_quoted=True)
        elif gist.has("who") and not gist.rest and not gist.names and not gist.has("say"):
            yield intents.WhoIs(gist.quoted[0])
    elif gist.rest and not gist.has("outcome"):
        is_a_name = not gist.names and not gist.kin and len(gist.rest) <= LONGEST_NAME
        if is_a_name and (traits := _traits(gist)):
            yield intents.TraitOf(gist.phrase, traits[0])
        elif len(gist.names) == 1 and len(gist.rest) < LONGEST_NAME and gist.has("related") and not gist.kin:
            yield intents.HowRelated(gist.phrase, gist.names[0])
        elif (seeks or (gist.has("scene") and gist.has("where"))) and not gist.has("who"):
            yield intents.WordPlaces(gist.phrase, _occasions(gist), is_quoted=False)
        elif is_a_name and gist.has("who") and gist.keywords <= {"who", "what", "about"} and not gist.chapters:
            yield intents.WhoIs(gist.phrase)
        elif gist.has("who") and gist.has("say") and not gist.has("what", "did") and not gist.names:
            yield intents.WhoSaid(gist.phrase)
