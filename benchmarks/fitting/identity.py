"""Fits the weights by which names are joined: a logistic regression on the decisions that the rules propose.

    python -m benchmarks.fitting.identity BOOKS CAST.json... [--write] [--left-out]

BOOKS is a folder of text files named as in the casts. `--left-out` scores each book with weights fitted on the others.
"""

import argparse
import json
import re
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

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
from .logistic import Example, fit_weights, write_weights

PENALTY = 1.5
SURE = 20.0  # log odds that stand for a label
# A cast lists its people's names, so a name that it lacks is seldom one of theirs.
UNLISTED_TRUST = {"guess": 0.7, "marriage": 0.3, "like names": 0.4}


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
        family = next(family for family in UNLISTED_TRUST if f"{family}: meet" in signs)
        if all(people):
            found.append(Example(file.stem, signs, people[0] == people[1]))
            return SURE if people[0] == people[1] else -SURE
        if people[0] or (people[1] and family != "like names"):
            found.append(Example(file.stem, signs, False, UNLISTED_TRUST[family]))
        return weigh(joiner, one, other, signs) if family == "like names" else -SURE

    body = read_book(file.read_bytes(), file.name)[1]
    language = language_named(detect_language(body.text))
    last = [stage.__name__ for stage in language.stages].index("find_people")
    until_people = type(language)(**vars(language) | {"stages": language.stages[: last + 1]})
    with patch.object(NameJoiner, "weigh", labelled), patch.object(NameJoiner, "_first_enough", lambda *_: 0):
        until_people.read(body.text, body.ruby, body.chapters)
    return found


def fit(examples: list[Example]) -> dict[str, float]:
    return fit_weights(examples, PENALTY, PRIORS)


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
        write_weights(join_weights, fit(examples))
    for set_name, books in sets.items() if arguments.left_out else ():
        tally = Tally()
        for name, gold in books.items():
            score_left_out(files[name], gold, examples, tally)
        print(set_name, tally, sep="\n")


if __name__ == "__main__":
    main()
