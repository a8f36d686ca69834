"""What ten answers to “Check the cast” do for a graph, when they are given from a gold cast.

    python -m benchmarks.quality.review BOOKS CAST.json... [--only NAME...] [--verbose]

A name that the gold cast lacks cannot be judged. Its question is skipped, and still counts as one of the ten.
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from core.books.cast_review import ROUND, CastQuestion, cast_questions
from core.library.api import Library

from .__main__ import ALONE
from .people import gold_ties, people_called, score_nodes, tie_key
from .tally import Tally

FIGURES = ("one_node_each", "not_wrongly_merged", "family_found", "family_right")
ANSWERS = {True: "yes", False: "no", None: "skip"}


def gold_answer(question: CastQuestion, gold: dict[str, Any]) -> bool | None:
    first = people_called(question.first.forms, gold)
    second = people_called(question.second.forms, gold)
    if not first or not second:
        return None
    if question.tie:
        ties = gold_ties(gold)
        return tie_key(first[0], question.tie.type, second[0]) in ties if ties else None
    return first[0] == second[0]


def review(library: Library, book: str, gold: dict[str, Any]) -> list[tuple[CastQuestion, bool | None]]:
    asked: list[tuple[CastQuestion, bool | None]] = []
    skipped = set()
    for _ in range(ROUND):
        view = library.view(book)
        question = next((one for one in cast_questions(view) if one.id not in skipped), None)
        if question is None:
            break
        answer = gold_answer(question, gold)
        asked.append((question, answer))
        if answer is None:
            skipped.add(question.id)
        else:
            question.answer(library.corrections(view), answer)
    return asked


def gold_books(folder: Path, gold_file: Path, only: list[str]) -> Iterator[tuple[Library, str, dict[str, Any]]]:
    """Each in a library of its own, with no corrections."""
    files = {path.stem: path for path in sorted(folder.rglob("*")) if path.is_file()}
    for name, gold in json.loads(gold_file.read_text("utf-8-sig")).items():
        if not only or name in only:
            with TemporaryDirectory() as home, Library(home, embeddings="none", **ALONE) as library:
                if name not in files or not (book := library.add(files[name])[0].book):
                    raise SystemExit(f"The folder has no readable book called {name}.")
                yield library, book.id, gold


def print_changes(before: Tally, after: Tally) -> None:
    for figure in FIGURES:
        if before.cases[figure] and after.cases[figure]:
            shares = [f"{one.right[figure] / one.cases[figure]:.2f} of {one.cases[figure]}" for one in (before, after)]
            print(f"  {figure:<24}{' -> '.join(shares)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Score graphs before and after ten answers to Check the cast.")
    parser.add_argument("books", type=Path, help="a folder; a gold file calls each book by its file's stem")
    parser.add_argument("gold", type=Path, nargs="+", help="casts, as .json")
    parser.add_argument("--only", nargs="+", default=[], help="these books, and no others")
    parser.add_argument("--verbose", action="store_true", help="print each question and its answer")
    arguments = parser.parse_args()
    for gold_file in arguments.gold:
        before = Tally()
        after = Tally()
        print(gold_file.name, flush=True)
        for library, book, gold in gold_books(arguments.books, gold_file, arguments.only):
            score_nodes(library.graph(book), gold, before)
            asked = review(library, book, gold)
            score_nodes(library.graph(book), gold, after)
            for question, answer in asked if arguments.verbose else ():
                word = question.tie.role if question.tie else "="
                print(f"    {ANSWERS[answer]:<5}{question.first.forms[0]} {word} {question.second.forms[0]}")
        print_changes(before, after)


if __name__ == "__main__":
    main()
