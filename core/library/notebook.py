"""Making, finding and exporting one user's highlights and notes."""

import re
from dataclasses import replace

from ..base.book import Book
from ..base.citations import block_quote, citation, markdown_line
from ..base.errors import InputError, say
from ..base.escaping import escape_markdown
from ..base.spreadsheet import to_csv
from ..books.view import View
from ..language.spelling_folds import fold_query
from ..users.conversations import new_id
from ..users.notes import Note, notes_of
from .access import LibraryAccess

LONGEST_NOTE = 5000
LONGEST_HIGHLIGHT = 5000
UNSHOWN = r"[\s_]*"  # what a page leaves out of a selection, or adds to it
GONE = say("These words are no longer in the book.")


class Notebook:
    """Each method takes the book as far as it may be seen."""

    def __init__(self, access: LibraryAccess) -> None:
        self._records = notes_of(access.store, access.user.id)

    def notes(self, view: View, words: str = "") -> dict[str, Note]:
        """By key, in the order of the book. With `words`, those that have them in the highlight or the note."""
        reached = {key: note for key, note in self._of_the_book(view).items() if _is_reached(note, view)}
        wanted = fold_query(words).split()
        found = (item for item in reached.items() if all(word in _searched(item[1]) for word in wanted))
        return dict(sorted(found, key=lambda item: (item[1].start, item[1].end)))

    def further_on(self, view: View) -> int:
        return sum(not _is_reached(note, view) for note in self._of_the_book(view).values())

    def add(self, view: View, start: int, end: int, note: str = "") -> str:
        """Gives its key. The same words highlighted again keep their note, unless a new one is given."""
        if not (type(start) is type(end) is int and 0 <= start < end <= view.until):
            raise InputError("That is not a place in this book.")
        if end - start > LONGEST_HIGHLIGHT:
            raise InputError("A highlight can have at most 5,000 characters.")
        same = [key for key, old in self.notes(view).items() if (old.start, old.end) == (start, end)]
        key = same[0] if same else new_id()
        if note or not same:
            self._records.put(key, Note(view.id, start, end, view.text[start:end], _checked(note)))
        return key

    def add_selection(self, view: View, near: int, words: str) -> str:
        """`words` were selected on a page, and begin at about `near`."""
        letters = "".join(words.replace("_", "").split())
        if len(letters) > LONGEST_HIGHLIGHT:
            raise InputError("A highlight can have at most 5,000 characters.")
        pattern = re.compile(UNSHOWN.join(map(re.escape, letters)))
        around = (max(near - LONGEST_HIGHLIGHT, 0), near + 3 * LONGEST_HIGHLIGHT)
        places = [found.span() for found in pattern.finditer(view.text, *around)] if letters else []
        if not places:
            raise InputError("Select some words of the book first.")
        return self.add(view, *min(places, key=lambda place: abs(place[0] - near)))

    def write(self, key: str, note: str) -> None:
        if (old := self._records.get(key)) is None:
            raise InputError("That highlight has been removed.")
        self._records.put(key, replace(old, note=_checked(note)))

    def remove(self, key: str) -> None:
        self._records.delete(key)

    def export(self, view: View, form: str) -> str:
        notes = list(self.notes(view).values())
        book = view.book
        if form == "csv":
            header = ("book", "chapter", "start", "end", "highlight", "note", "citation")
            return to_csv(header, [_row(note, book) for note in notes])
        if form != "md":
            raise InputError("The format must be md or csv.")
        blocks = [f"# {markdown_line(book.full_title)}", markdown_line(book.author)]
        for note in notes:
            blocks.append(
                block_quote(note, book) if note.start < note.end else f"> {markdown_line(note.text)}\n\n{GONE}"
            )
            blocks += map(escape_markdown, map(str.strip, note.note.splitlines()))
        return "\n\n".join(filter(None, blocks)) + "\n"

    def _of_the_book(self, view: View) -> dict[str, Note]:
        return {key: note for key, note in self._records.all().items() if note and note.book == view.id}


def _row(note: Note, book: Book) -> tuple[str | int, ...]:
    cited = citation(book, note.start, note.end) if note.start < note.end else str(GONE)
    return book.title, book.chapter_label(note.start), note.start, note.end, note.text, note.note, cited


def _is_reached(note: Note, view: View) -> bool:
    return note.end <= view.until or not view.is_cut


def _searched(note: Note) -> str:
    return fold_query(f"{note.text} {note.note}")


def _checked(note: str) -> str:
    if len(note) > LONGEST_NOTE:
        raise InputError("A note can have at most 5,000 characters.")
    return note.encode("utf-8", "replace").decode().strip()
