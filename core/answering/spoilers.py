"""Keeping back what a model says from its memory of a book: the names of people whom the reader has not met."""

from collections.abc import Sequence
from functools import cached_property

from ..base.types import Entity
from ..books.shelf import Shelf
from ..books.view import View
from ..graph.entities import occurrences
from ..language import asked_in
from ..language.folding import fold_query


class UnmetNames:
    """It reads the whole of each book, and tells nothing but whether a text names someone from beyond the guard."""

    def __init__(self, shelf: Shelf, view: View, asked: Sequence[str]) -> None:
        self._shelf = shelf
        self._view = view
        # What the reader has typed, and the cover, give nothing away.
        self._known = " ".join([*asked, view.book.title, view.book.author])

    def are_in(self, text: str) -> bool:
        if not self._view.is_cut:
            return False
        language, wordings = asked_in(text)
        if language.script is self._view.language.script:
            suspects = [name for name in language.names(text) if self._comes_later(name)]
        else:
            suspects = wordings.told_names(text)  # in another script, a name cannot be told to be one that was met
        suspects += [form for form in self._later_forms if _stands_in(form, text)]
        return any(not self._is_known(name) for name in suspects)

    @cached_property
    def _whole(self) -> View:
        return self._shelf.view(self._view.id)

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
