"""The commands for someone who is reading a book: its guard, its scenes and their notes."""

import re
import sys
from dataclasses import asdict
from typing import Annotated

import typer

from ..base.errors import ModelError
from ..library.api import Library
from .arguments import BookName, Json, Until
from .open_library import open_library
from .printing import cost_line, emit, progress, show_cost, warn


def guard(
    book: BookName,
    until: Annotated[str | None, typer.Argument(metavar="[N|off]", help="An offset in the book's text.")] = None,
) -> None:
    """Set the spoiler guard of the app, or print it."""
    if until not in (None, "off") and not re.fullmatch("[0-9]{1,9}", until or ""):
        raise typer.BadParameter("give an offset, or off.")
    with open_library() as library:
        if until is not None:
            library.set_guard(book, None if until == "off" else int(until))
        position = library.guard(book)
    print("off" if position is None else position)


def timeline(
    book: BookName,
    until: Until = None,
    person: Annotated[str | None, typer.Option(metavar="NAME", help="Only the scenes that they are in.")] = None,
    write: Annotated[bool, typer.Option("--write", help="First have the model write the lines that lack.")] = False,
    estimate: Annotated[bool, typer.Option("--estimate", help="Only say what --write would cost.")] = False,
    as_json: Json = False,
) -> None:
    """Print the scenes, each with its people, its place and a line."""
    with open_library() as library:
        if estimate:
            cost = library.estimate_lines(book, until=until)
            emit(asdict(cost)) if as_json else print(cost_line(cost))
            return
        if write:
            _write_lines(library, book, until)
        names = {entity.id: entity.name for entity in library.graph(book, until=until).entities}
        for scene in library.timeline(book, until=until, person=person):
            if as_json:
                emit(scene.to_json())
            else:
                line = " ".join(scene.summary.split()) + " [written by a model]" * scene.written
                people = ", ".join(names[one] for one in scene.people)
                print(scene.start, scene.chapter, people, names.get(scene.place or "", ""), line, sep="\t")


def notes(book: BookName, form: Annotated[str, typer.Option("--format", help="md or csv")] = "md") -> None:
    """Print the highlights and notes made in the app, with their citations."""
    with open_library() as library:
        sys.stdout.write(library.export_notes(book, form))


def mcp() -> None:
    """Let an assistant read the library, as an MCP server on standard input and output."""
    with open_library() as library:
        library.mcp()


def _write_lines(library: Library, book: str, until: int | None) -> None:
    warn(cost_line(library.estimate_lines(book, until=until)))
    with progress("Windows") as report:
        result = library.write_lines(book, until=until, progress=report)
    show_cost(result.usage, result.dollars)
    if not result.complete:
        raise ModelError(result.stopped or result.failed[0][1])
