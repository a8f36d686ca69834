"""Keeping back what a model says from its memory of a book: the names of people whom the reader has not met."""

from collections.abc import Sequence
from functools import cached_property

import regex

from ...base.story_graph import Entity
from ...books.view import View
from ...graph.name_occurrences import occurrences
from ...language import asked_in
from ...language.spelling_folds import fold_query

NOT_LATIN_OR_JAPANESE = regex.compile(r"[^\p{Latin}\p{Han}\p{Hiragana}\p{Katakana}\p{Common}]")


class UnmetNames:
    """It reads the whole of each book, and tells nothing but whether a text names someone from beyond the guard."""

    def __init__(self, whole: View, view: View, asked: Sequence[str]) -> None:
        self._whole = whole
        self._view = view
        # What the reader has typed, and the cover, give nothing away.
        self._known = " ".join([*asked, view.book.title, view.book.author])

    def are_in(self, text: str) -> bool:
        language, wordings = asked_in(text)
        # In another script, a name cannot be told to be one that was met.
        suspects = [
            name
            for name in wordings.told_names(text)
            if language.script is not self._view.language.script or NOT_LATIN_OR_JAPANESE.search(name)
        ]
        suspects += [name for name in language.names(text) if self._comes_later(name)]
        suspects += [form for form in self._later_forms if self._is_named(form, text)]
        return any(not self._is_known(name) for name in suspects)

    def _is_named(self, form: str, text: str) -> bool:
        """In any case, unless it is then an everyday word of the book."""
        forms = [form, f"{form}s", f"{form}es", form.upper()]
        if _stands_in(form.lower(), text) and not _stands_in(form.lower(), self._whole.text):
            return True
        return any(_stands_in(one, text) for one in forms)

    @cached_property
    def _later_forms(self) -> list[str]:
        people = [person for person in self._whole.graph.characters if person.named]
        forms = [form for person in people for form in person.forms if self._may_spoil(form, person)]
        return [*forms, *map(self._view.language.bare_name, forms)]

    def _may_spoil(self, form: str, person: Entity) -> bool:
        """A full name made of two names that have been read is no news. A married name is."""
        if person.first >= self._view.until or form in person.guessed:
            return True
        return not all(word in self._view.text for word in form.split())

    def _comes_later(self, name: str) -> bool:
        return any(_stands_in(form, self._whole.text) for form in self._spellings(name))

    def _is_known(self, name: str) -> bool:
        is_read = any(_stands_in(form, self._view.text) for form in self._spellings(name))
        return is_read or _stands_in(fold_query(name), fold_query(self._known))

    def _spellings(self, name: str) -> list[str]:
        return [name, name.upper(), *self._view.language.singulars(name)]


def _stands_in(name: str, text: str) -> bool:
    return next(occurrences(name, text), None) is not None
