"""The interface in English or Japanese. The English wording is the key, and ja.toml holds the rest."""

import re
import tomllib
from functools import cache

import streamlit as st

from core.base.errors import Message
from core.base.markup import escape_markdown

from .. import LOCALES

LANGUAGES = {"en": "English", "ja": "日本語"}
ENGLISH_LABELS = {"appears_with": "appears with", "same_as": "same as", "parent": "parent of", "master": "master of"}
# Streamlit finds emoji, links and arrows even in escaped text. An invisible joiner breaks them up.
STILL_SPECIAL = re.compile(r"[:@](?=\S)|[-<>~](?=[-=>])|(?<=www)")


@cache
def japanese() -> dict[str, dict[str, str]]:
    return tomllib.loads((LOCALES / "ja.toml").read_text("utf-8"))


def language() -> str:
    return str(st.session_state.get("language") or ("ja" if (st.context.locale or "").startswith("ja") else "en"))


def md(text: str) -> str:
    """Text for a label, caption or alert, all of which read Markdown."""
    return escape_markdown(STILL_SPECIAL.sub("\\g<0>\u2060", " ".join(text.split())))


def told(message: Message) -> str:
    """A message as plain text."""
    template = japanese()["text"].get(message.template) if language() == "ja" else None
    values = {name: told(v) if isinstance(v, Message) else v for name, v in message.values.items()}
    return (template or message.template).format(**values)


def t(template: str, /, **values: str | int) -> str:
    """Plain text. Where it is read as Markdown, pass any value from a book or a user through `md`."""
    return told(Message(template, {name: f"{v:,}" if isinstance(v, int) else v for name, v in values.items()}))


def label(word: str) -> str:
    """The name of an entity type, a relation type or a figure. A type that a book brought stays as it is."""
    return (japanese()["labels"] if language() == "ja" else ENGLISH_LABELS).get(word, word)
