"""Fits the weights that order the questions of “Check the cast”: a logistic regression on pairs of entities.

    python -m benchmarks.fitting.pairs BOOKS CAST.json...

Run it again when the rules that join names have changed, since it learns what they leave apart.
"""

import argparse
import json
from pathlib import Path
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from core.books import pair_weights
from core.books.pair_likelihood import open_pairs
from core.books.pair_signs import Signs
from core.books.view import View

from ..quality.people import people_called
from ..quality.review import gold_books

PENALTY = 0.5
HEADER = (
    '"""Log odds for each sign that two entities are one person. `benchmarks/fitting/pairs.py` writes this file."""\n\n'
)
Example = tuple[Signs, bool]


def examples_in(view: View, gold: dict[str, Any]) -> list[Example]:
    """A pair outside the gold cast counts as two people, since the aim is one node for each of its people."""
    person = {entity.id: people_called(entity.forms, gold)[:1] for entity in view.graph.entities}
    return [(pair.signs, [] != person[pair.greater.id] == person[pair.lesser.id]) for pair in open_pairs(view)]


def fit(examples: list[Example]) -> dict[str, float]:
    names = sorted({sign for signs, _ in examples for sign in signs})
    values = np.array([[signs.get(name, 0.0) for name in names] for signs, _ in examples], float)
    labels = np.array([is_same for _, is_same in examples], float)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = values @ weights
        total = np.sum(np.logaddexp(0, odds) - labels * odds) + PENALTY * weights @ weights / 2
        return total, values.T @ (expit(odds) - labels) + PENALTY * weights

    weights = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return {name: round(float(weight), 2) for name, weight in zip(names, weights, strict=True)}


def write(weights: dict[str, float]) -> None:
    rows = "".join(f"    {json.dumps(name)}: {weight},\n" for name, weight in weights.items())
    Path(pair_weights.__file__).write_text(f"{HEADER}WEIGHTS = {{\n{rows}}}\n", "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit and write the weights in core/books/pair_weights.py.")
    parser.add_argument("books", type=Path, help="a folder; a gold file calls each book by its file's stem")
    parser.add_argument("gold", type=Path, nargs="+", help="casts, as .json")
    arguments = parser.parse_args()
    examples = []
    for gold_file in arguments.gold:
        for library, book, gold in gold_books(arguments.books, gold_file, []):
            examples += examples_in(library.view(book), gold)
    write(fit(examples))


if __name__ == "__main__":
    main()
