"""The interface in English or Japanese. The English wording is the key, and a gettext file holds the rest."""

import io
import re
from functools import cache

import streamlit as st
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import Translations

from core.base.errors import Message
from core.base.escaping import escape_markdown
from core.facade.for_reading import role_word

from .. import LOCALES

LANGUAGES = {"en": "English", "ja": "日本語"}
# Streamlit finds emoji, links and arrows even in escaped text. An invisible joiner breaks them up.
STILL_SPECIAL = re.compile(r"[:@](?=\S)|[-<>~](?=[-=>])|(?<=www)")


@cache
def _translations(code: str) -> Translations:
    """Compiled here, so that an edit needs no build step."""
    compiled = io.BytesIO()
    with (LOCALES / f"{code}.po").open("rb") as file:
        write_mo(compiled, read_po(file))
    return Translations(io.BytesIO(compiled.getvalue()))


def language() -> str:
    wanted = (st.session_state.get("language"), (st.context.locale or "")[:2])
    return next((code for code in wanted if code in LANGUAGES), "en")


def md(text: str) -> str:
    """Text for a label, caption or alert, all of which read Markdown."""
    return escape_markdown(STILL_SPECIAL.sub("\\g<0>\u2060", " ".join(text.split())))


def translate(message: Message, into: str = "") -> str:
    """As plain text. Name the language where there is no session, as in a download."""
    values = {name: translate(v, into) if isinstance(v, Message) else v for name, v in message.values.items()}
    return _translations(into or language()).gettext(message.template).format(**values)


def t(template: str, /, **values: str | int) -> str:
    """Plain text. Where it is read as Markdown, pass any value from a book or a user through `md`."""
    return translate(Message(template, {name: f"{v:,}" if isinstance(v, int) else v for name, v in values.items()}))


def label(word: str) -> str:
    """The name of an entity type or a relation type. One that a book brought stays as it is."""
    return str(_translations(language()).pgettext("label", word))


def role(word: str) -> str:
    return role_word(word, language())
