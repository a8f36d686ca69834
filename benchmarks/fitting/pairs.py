"""Fits the weights that order the questions of “Check the cast”: a logistic regression on pairs of entities.

    python -m benchmarks.fitting.pairs BOOKS CAST.json... [--left-out]

Run it again when the rules that join names have changed, since it learns what they leave apart.
"""

import argparse
from pathlib import Path
from typing import Any
from unittest.mock import patch

from core.books import pair_weights
from core.books.pair_likelihood import open_pairs
from core.books.view import View

from ..quality.people import people_called, score_nodes
from ..quality.review import gold_books, print_changes, review
from ..quality.tally import Tally
from .logistic import Example, fit_weights, write_weights

PENALTY = 0.5


def examples_in(view: View, gold: dict[str, Any]) -> list[Example]:
    """A pair outside the gold cast counts as two people, since the aim is one node for each of its people."""
    person = {entity.id: people_called(entity.forms, gold)[:1] for entity in view.graph.entities}
    pairs = open_pairs(view)
    return [
        Example(view.book.id, pair.signs, [] != person[pair.greater.id] == person[pair.lesser.id]) for pair in pairs
    ]


def score_left_out(books: Path, gold_file: Path, examples: list[Example]) -> None:
    before = Tally()
    after = Tally()
    for library, book, gold in gold_books(books, gold_file, []):
        weights = fit_weights([example for example in examples if example.book != book], PENALTY, {})
        score_nodes(library.graph(book), gold, before)
        with patch.dict(pair_weights.WEIGHTS, weights):
            review(library, book, gold)
        score_nodes(library.graph(book), gold, after)
    print(gold_file.name)
    print_changes(before, after)


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit and write the weights in core/books/pair_weights.py.")
    parser.add_argument("books", type=Path, help="a folder; a gold file calls each book by its file's stem")
    parser.add_argument("gold", type=Path, nargs="+", help="casts, as .json")
    parser.add_argument("--left-out", action="store_true", help="score ten answers, with weights from the other books")
    arguments = parser.parse_args()
    examples = []
    for gold_file in arguments.gold:
        for library, book, gold in gold_books(arguments.books, gold_file, []):
            examples += examples_in(library.view(book), gold)
    write_weights(pair_weights, fit_weights(examples, PENALTY, {}))
    for gold_file in arguments.gold if arguments.left_out else ():
        score_left_out(arguments.books, gold_file, examples)


if __name__ == "__main__":
    main()
