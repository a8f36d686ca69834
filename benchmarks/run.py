"""Import time, question time and memory, beside the baseline. Each phase has a process of its own."""

import argparse
import os
import platform
import resource
import shutil
import statistics
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import cycle
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.baseline import Baseline, sudachi_pass
from core.base.digests import digest
from core.evaluation.question_files import read_questions
from core.formats import SUFFIXES
from core.library.api import Library
from core.samples import STORIES
from core.users.conversations import Request, new_id

LONG_BOOKS = (500_000, 1_000_000, 4_000_000)
COPIES = 10
PEOPLE = 20


def open_library(home: Path) -> Library:
    return Library(home, openai_api_key="", openai_base_url="", embeddings="local")


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def median_ms(ask: Callable[[str], object], questions: Iterable[str]) -> float:
    return 1000 * statistics.median(seconds(partial(ask, question)) for question in questions)


def show(name: str, figure: str) -> None:
    print(f"{name:<46}{figure}", flush=True)


def first_answer(library: Library, name: str, data: bytes, separate: bool = False) -> str:
    book = library.add(name, data=data, separate=separate)[0].book
    if book:
        library.ask("主人公は誰？", book=book.id, strategy="keyword")
    return book.id if book else ""


def imports(home: Path, files: list[Path]) -> None:
    with open_library(home) as library:
        library.remove(first_answer(library, "warm-up.txt", STORIES[0].read_bytes()))
        ours = seconds(lambda: [first_answer(library, file.name, file.read_bytes()) for file in files])
        texts = [library.text(book.id) for book in library.books()]
        floor = sum(seconds(partial(sudachi_pass, text)) for text in texts)
        show(f"Import to first answer, {len(texts)} books", f"{ours:.1f} s = {ours / floor:.1f} Sudachi passes")
        everything = "\n".join(texts)
        for size in LONG_BOOKS:
            text = (everything * (size // len(everything) + 1))[:size]
            # Or it would update the book that it begins with.
            ours = seconds(partial(first_answer, library, "one long book.txt", text.encode(), separate=True))
            floor = seconds(partial(sudachi_pass, text))
            show(f"  one book of {size:,} characters", f"{ours:.1f} s = {ours / floor:.1f} Sudachi passes")
            library.remove("one long book")


def vectors(home: Path) -> None:
    with open_library(home) as library:
        busy = time.process_time()
        taken = seconds(lambda: [library.embed(book.id) for book in library.books()])
        speed = sum(book.length for book in library.books()) / taken
        cores = (time.process_time() - busy) / taken
        show("Vectors", f"{taken:.0f} s = {speed:,.0f} characters/s, on {cores:.1f} cores")


def baseline(home: Path, questions: list[str]) -> None:
    with open_library(home) as library:
        recipe = Baseline(library.text(book.id) for book in library.books())
    show("Baseline question", f"{median_ms(recipe.search, questions):.0f} ms")


def ask_all(home: Path, questions: list[str]) -> None:
    """No question names its book, so each time includes choosing it."""
    with open_library(home) as library:
        count = len(library.books())
        for strategy in ("combined", "keyword"):
            ask = partial(library.ask, strategy=strategy)
            first = median_ms(ask, questions)
            show(f"{strategy} question, {count} books", f"{median_ms(ask, questions):.0f} ms ({first:.0f} ms at first)")
        for book in library.books():
            library.ask(questions[0], book=book.id)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if platform.system() == "Darwin" else 2**10)
    show(f"Peak memory, having asked all {count} books", f"{peak:,.0f} MB")


def a_class_asks(home: Path, questions: list[str]) -> None:
    """Everybody asks at the same moment, as the Ask page does it, and then again while a long book is imported."""
    with open_library(home) as library, ThreadPoolExecutor(PEOPLE) as people:

        def ask(person: int, question: str) -> None:
            chats = library.for_account(f"password:{person}").chats
            chats.ask(talk := new_id(), Request(question, "auto"))
            chats.wait(talk, 600)
            if not all(turn and turn.answer for turn in chats.turns(talk).values()):
                raise RuntimeError(f"No answer to {question}")

        def waits() -> list[float]:
            asked = [partial(ask, person, question) for person, question in zip(range(PEOPLE), waiting, strict=False)]
            return list(people.map(seconds, asked))

        def report(name: str, times: list[float]) -> None:
            show(name, f"median {statistics.median(times):.1f} s, slowest {max(times):.1f} s, of {len(times)}")

        waiting = cycle(questions)
        for question in questions:
            ask(0, question)
        report(f"{PEOPLE} people asking at once", [taken for _ in range(5) for taken in waits()])
        text = library.text(max(library.books(), key=lambda book: book.length).id)
        began = time.perf_counter()
        times = []
        teacher = library.for_account("password:teacher")
        teacher.reading.prefer("private", "yes")  # or it would be known as the book that it is a copy of
        job = teacher.editor.add("new.txt", text.encode())
        while job.active:
            times += waits()
        report(f"  while {len(text):,} characters are imported", times)
        show("  which takes", f"{time.perf_counter() - began:.0f} s")
        library.remove(job.result[0].book)


def multiply(home: Path) -> None:
    """Each copy is a book of its own to the store and the caches, with the same text and vectors."""
    with open_library(home) as library:
        store = library.store
        for entry in store.entries():
            book = entry.book
            parts = {name: store.part(book.id, name) for name in store.part_names(book.id)}
            for number in range(1, COPIES):
                copy = replace(book, id=digest(book.id, str(number)), title=f"Copy {number} of {book.id}")
                store.add_book(copy, parts, store.facts(book.id))
                for embedder in entry.embedders:
                    store.put_vectors(copy.id, embedder, store.vectors(book.id, embedder) or b"")


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.suffix.lower() in SUFFIXES)


def alone(phase: Callable[..., None], *arguments: Any) -> None:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        process.submit(phase, *arguments).result()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("books", type=Path, help="a folder of Japanese books")
    parser.add_argument("questions", type=Path, help="CSV or JSON Lines")
    parser.add_argument("--keep", type=Path, help="also leave a copy of the library in this new folder")
    arguments = parser.parse_args()
    files = files_in(arguments.books)
    if not files or not arguments.questions.is_file():
        parser.error("give a folder of books and a question file: make bench BOOKS=... QUESTIONS=...")
    questions = [question.question for question in read_questions(arguments.questions.read_bytes())]
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    with TemporaryDirectory() as folder:
        home = Path(folder)
        with open_library(home) as library:
            if library.books():
                parser.error("The store that is set has books. Use an empty database.")
        alone(imports, home, files)
        alone(vectors, home)
        if arguments.keep:
            shutil.copytree(home, arguments.keep)
        alone(baseline, home, questions)
        alone(ask_all, home, questions)
        alone(a_class_asks, home, questions)
        if library.settings.store == "sqlite":
            alone(multiply, home)
            alone(ask_all, home, questions)


if __name__ == "__main__":
    main()
