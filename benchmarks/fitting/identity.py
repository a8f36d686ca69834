"""Fits the weights by which names are joined: a logistic regression on the decisions that the rules propose.

    python -m benchmarks.fitting.identity BOOKS CAST.json... [--write] [--left-out]

BOOKS is a folder of text files named as in the casts. `--left-out` scores each book with weights fitted on the others.
"""

import argparse
import json
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from core.formats import read_book
from core.language import detect_language, language_named
from core.language.identity import join_weights
from core.language.identity.name_groups import Group
from core.language.identity.name_joiner import NameJoiner
from core.language.identity.usage_evidence import Signs
from core.library.api import Library

from ..quality.__main__ import ALONE
from ..quality.people import score_cast
from ..quality.tally import Tally
from .identity_priors import PRIORS

PENALTY = 1.5  # on the square of each weight's distance from its prior
SURE = 20.0  # log odds that stand for a label
# A cast lists its people's names, so a name that it lacks is seldom one of theirs.
UNLISTED_TRUST = {"guess": 0.7, "marriage": 0.3, "like names": 0.4}
STAGES_TO_PEOPLE = 3
HEADER = '''"""Log odds that two names are one person. benchmarks/fitting/identity.py writes this file.

A key is a kind of proposal, one of that kind's own signs, or a sign from usage_evidence.py for guesses or like names.
"""

'''


@dataclass(frozen=True)
class Example:
    book: str
    signs: Signs
    is_same: bool
    trust: float
    names: tuple[str, str]


def _plain(name: str) -> str:
    return re.sub(r"^(?:the|a) |[.\s]", "", name.casefold())


def examples_in(file: Path, cast: list[dict[str, Any]]) -> list[Example]:
    """The labels decide as the book is read, so that each proposal is met between groups that are right."""
    owners = {_plain(name): person["name"] for person in cast for name in (person["name"], *person["aliases"])}
    found = []
    weigh = NameJoiner.weigh

    def owner(group: Group[Any]) -> str | None:
        votes = Counter(owners[form] for use in group.uses if (form := _plain(use.form)) in owners)
        return max(votes, key=votes.__getitem__, default=None)

    def labelled(joiner: NameJoiner[Any], one: Group[Any], other: Group[Any], signs: Signs) -> float:
        people = owner(one), owner(other)
        names = one.uses[0].form, other.uses[0].form
        family = next(family for family in UNLISTED_TRUST if f"{family}: meet" in signs)
        if all(people):
            found.append(Example(file.stem, signs, people[0] == people[1], 1.0, names))
            return SURE if people[0] == people[1] else -SURE
        if people[0] or (people[1] and family != "like names"):
            found.append(Example(file.stem, signs, False, UNLISTED_TRUST[family], names))
        return weigh(joiner, one, other, signs) if family == "like names" else -SURE

    body = read_book(file.read_bytes(), file.name)[1]
    language = language_named(detect_language(body.text))
    until_people = type(language)(**vars(language) | {"stages": language.stages[:STAGES_TO_PEOPLE]})
    with patch.object(NameJoiner, "weigh", labelled), patch.object(NameJoiner, "_first_enough", lambda *_: 0):
        until_people.read(body.text, body.ruby, body.chapters)
    return found


def fit(examples: list[Example]) -> dict[str, float]:
    names = sorted({sign for example in examples for sign in example.signs})
    priors = np.array([PRIORS.get(name, 0.0) for name in names])
    values = np.array([[example.signs.get(name, 0.0) for name in names] for example in examples])
    labels = np.array([example.is_same for example in examples], float)
    trust = np.array([example.trust for example in examples])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = values @ weights
        total = trust @ (np.logaddexp(0, odds) - labels * odds) + PENALTY * (weights - priors) @ (weights - priors) / 2
        return total, values.T @ (trust * (expit(odds) - labels)) + PENALTY * (weights - priors)

    weights = minimize(loss, priors, jac=True, method="L-BFGS-B").x
    return {name: round(float(weight), 2) for name, weight in zip(names, weights, strict=True) if round(weight, 2)}


def write(weights: dict[str, float]) -> None:
    rows = "".join(f"    {json.dumps(name)}: {weight},\n" for name, weight in weights.items())
    Path(join_weights.__file__).write_text(f"{HEADER}WEIGHTS = {{\n{rows}}}\n", "utf-8")


def score_left_out(file: Path, gold: dict[str, Any], examples: list[Example], tally: Tally) -> None:
    weights = fit([example for example in examples if example.book != file.stem])
    refitted = patch.dict(join_weights.WEIGHTS, weights, clear=True)
    with refitted, TemporaryDirectory() as home, Library(home, embeddings="none", **ALONE) as library:
        (added,) = library.add(file)
        assert added.book
        score_cast(library, added.book.id, gold, tally)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("books", type=Path)
    parser.add_argument("casts", type=Path, nargs="+")
    parser.add_argument("--write", action="store_true")
    parser.add_argument("--left-out", action="store_true")
    arguments = parser.parse_args()
    files = {file.stem: file for file in arguments.books.rglob("*.txt")}
    sets = {path.stem: json.loads(path.read_text("utf-8")) for path in arguments.casts}
    golds = {name: gold for books in sets.values() for name, gold in books.items()}
    examples = [example for name, gold in golds.items() for example in examples_in(files[name], gold["characters"])]
    if arguments.write:
        write(fit(examples))
    for set_name, books in sets.items() if arguments.left_out else ():
        tally = Tally()
        for name, gold in books.items():
            score_left_out(files[name], gold, examples, tally)
        print(set_name, tally, sep="\n")


if __name__ == "__main__":
    main()
