"""The languages. To add one, give it a folder like english/ and a row in LANGUAGES."""

from functools import cache, partial

from ..base.errors import say
from ..base.kinship import kin_with_role
from .definition import Language
from .english import ENGLISH
from .japanese import JAPANESE
from .sentences import SPACED, UNSPACED
from .spaced_words import tokenize_spaced
from .wordings import QUOTED, Wordings

# A question is taken to be in the first that recognises it.
LANGUAGES = {language.code: language for language in (JAPANESE, ENGLISH)}
WRITTEN_WITHOUT_SPACES = ("zh", "wuu", "yue")
WEAKER_LANGUAGE = say(
    "This book is in neither Japanese nor English. Search works, but the graph is poor until a model builds it."
)
SAMPLE = 4000  # characters, from the start and from the middle


@cache
def language_named(code: str) -> Language:
    """One that has no folder is still searched, and its capitalised names are still found."""
    if code in LANGUAGES:
        return LANGUAGES[code]
    tokenize = partial(tokenize_spaced, language=code)
    if code in WRITTEN_WITHOUT_SPACES:
        return Language(code, UNSPACED, tokenize)
    return Language(code, SPACED, tokenize, ENGLISH.stages, name_words=ENGLISH.name_words)


def detect_language(text: str) -> str:
    import py3langid  # its model takes a moment to load

    middle = max(len(text) // 2, SAMPLE)
    return str(py3langid.classify(text[:SAMPLE] + text[middle : middle + SAMPLE])[0])


def asked_in(question: str) -> tuple[Language, Wordings]:
    """A question is too short for detection, and may quote a book in another language."""
    own_words = QUOTED.sub("", question).strip(" ?？") or question
    known = [(language, language.wordings) for language in LANGUAGES.values() if language.wordings]
    return next((pair for pair in known if pair[1].recognised.search(own_words)), known[-1])


def role_word(role: str, code: str) -> str:
    """A relation's role, such as "mother", in a language that has wordings."""
    kin = kin_with_role(role)
    wordings = language_named(code).wordings
    return wordings.replies.role(kin) if kin and wordings else role
