"""The three stores side by side, in a small library and a large one. They take turns, so noise falls on all alike."""

import argparse
import os
import shutil
import statistics
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from benchmarks.baseline import sudachi_pass
from benchmarks.clicks import FINISHED, LOOKING_MS, WATCH, serving
from benchmarks.run import files_in, first_answer, seconds
from benchmarks.sizing import sizing
from core.base.settings import SERVERS, load_settings, other_stores_unset, variable
from core.evaluation.question_files import read_questions
from core.formats import read_book
from core.library.api import Library

Libraries = dict[str, Library]
LARGE = 2000  # books
FILLER_CHARACTERS = 3000
IMPORTED_AGAIN = 4  # every fourth book
CLICKS = 5
COLUMN = 22  # characters


def in_turn(libraries: Libraries) -> Iterator[list[str]]:
    """The stores' names, each first as often as the others."""
    names = list(libraries)
    return cycle(names[at:] + names[:at] for at in range(len(names)))


def show(name: str, figures: dict[str, float], unit: str) -> None:
    cells = (f"{figure:,.1f} {unit} ({figure / figures['sqlite']:.2f}x)".ljust(COLUMN) for figure in figures.values())
    print(f"{name:<40}{''.join(cells)}", flush=True)


def copy_to_servers(libraries: Libraries) -> None:
    for name, library in libraries.items():
        if name != "sqlite":
            library.maintenance.copy_from(libraries["sqlite"].store)


def imports(libraries: Libraries, files: list[Path]) -> None:
    """Each book is removed, imported up to its first answer, and given its vectors back."""
    local = libraries["sqlite"]
    taken = dict.fromkeys(libraries, 0.0)
    floor = 0.0
    for file, names in zip(files[::IMPORTED_AGAIN], in_turn(libraries), strict=False):
        book = local.add(file)[0].book.id
        vectors = {embedder: local.store.vectors(book, embedder) for embedder in local.store.embedders(book)}
        floor += seconds(partial(sudachi_pass, local.text(book)))
        for name in names:
            library = libraries[name]
            library.remove(book)
            library.books()
            taken[name] += seconds(partial(first_answer, library, file.name, file.read_bytes()))
            for embedder, data in vectors.items():
                library.store.put_vectors(book, embedder, data)
    show("Import to first answer", taken, "s")
    show("  in Sudachi passes", {name: total / floor for name, total in taken.items()}, "")


def questions(libraries: Libraries, asked: list[str]) -> None:
    """Each time includes choosing the book, unless it is given."""
    chosen = {name: {one: library.ask(one).books for one in asked} for name, library in libraries.items()}
    for words, books in (("Warm question", defaultdict(dict)), ("  with its book given", chosen)):
        times = {name: [] for name in libraries}
        for question, names in zip(asked, in_turn(libraries), strict=False):
            for name in names:
                times[name].append(seconds(partial(libraries[name].ask, question, book=books[name].get(question))))
        show(words, {name: 1000 * statistics.median(each) for name, each in times.items()}, "ms")
    agreeing = {name: sum(books[one] == chosen["sqlite"][one] for one in asked) for name, books in chosen.items()}
    show("  same book as on SQLite", agreeing, "")


def clicks(tab: Page) -> dict[str, Callable[[], object]]:
    links = {name: tab.get_by_test_id("stSidebar").get_by_role("link", name=name) for name in ("Library", "Read")}
    return {"Opening Library": links["Library"].click, "Opening Read, with its book menu": links["Read"].click}


def pages(libraries: Libraries, book: str) -> None:
    times = defaultdict(lambda: defaultdict(list))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, library in libraries.items():
            library.for_local_user().reading.prefer("book", book)
            environment = dict.fromkeys(map(variable, other_stores_unset(name)), "") | {"YOMITOKI_EMBEDDINGS": "none"}
            with serving(library.settings.home, environment) as address, browser.new_page(locale="en") as tab:
                tab.goto(address)
                tab.evaluate(WATCH)
                tab.get_by_test_id("stChatInputTextArea").wait_for()
                tab.wait_for_timeout(LOOKING_MS)
                for words, click in [*clicks(tab).items()] * CLICKS:
                    click()
                    tab.wait_for_function(FINISHED, polling=100)
                    times[words][name].append(tab.evaluate("changedAt - clickedAt"))
    for words, each in times.items():
        show(words, {name: statistics.median(taken) for name, taken in each.items()}, "ms")


def fillers(files: list[Path], count: int) -> Iterator[bytes]:
    """Short books, each a different stretch of these."""
    text = "\n".join(read_book(file.read_bytes(), file.name)[1].text for file in files)
    starts = range(0, len(text) - FILLER_CHARACTERS, (len(text) - FILLER_CHARACTERS) // count)
    return (text[start : start + FILLER_CHARACTERS].encode() for start in islice(starts, count))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("books", type=Path, help="a folder of Japanese books")
    parser.add_argument("questions", type=Path, help="CSV or JSON Lines")
    parser.add_argument("filler", type=Path, help="a folder of other books, which are cut up to fill the library")
    arguments = parser.parse_args()
    files = files_in(arguments.books)
    asked = [question.question for question in read_questions(arguments.questions.read_bytes())]
    servers = [store for setting, store in SERVERS.items() if getattr(load_settings(), setting)]
    with TemporaryDirectory() as folder, ExitStack() as stack:
        libraries = {}
        for name in ("sqlite", *servers):
            libraries[name] = stack.enter_context(Library(Path(folder, name), **other_stores_unset(name)))
        if any(library.books() or library.settings.has_model for library in libraries.values()):
            parser.error("Use empty databases, and no chat model.")
        local = libraries["sqlite"]
        for file in files:
            local.embed(local.add(file)[0].book.id)
        in_hand = local.books()[0].id
        for size in (len(local.books()), LARGE):
            if lacking := size - len(local.books()):
                for number, data in enumerate(fillers(files_in(arguments.filler), lacking)):
                    local.add(f"filler{number:x}x.txt", data=data, separate=True)
            copy_to_servers(libraries)
            if "cassandra" in libraries and not lacking:
                sizing(libraries["cassandra"], files, asked)
            heading = f"{len(local.books()):,} books, {os.cpu_count()} cores"
            print(f"\n{heading:<40}{''.join(name.ljust(COLUMN) for name in libraries)}")
            imports(libraries, files)
            questions(libraries, asked)
            pages(libraries, in_hand)


if __name__ == "__main__":
    main()
