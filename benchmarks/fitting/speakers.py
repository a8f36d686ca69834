"""Fits the weights of the cues to a speaker, and the chance below which a speech is left unnamed.

    python -m benchmarks.fitting.speakers BOOKS GOLD.jsonl... [--write] [--misses]

The figures are those of books left out: each is read with weights and a threshold fitted on the others.
"""

import argparse
import json
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

import numpy as np

from core.formats import read_book
from core.language import language_named
from core.language.doc import Doc, Figure
from core.language.english import en_speaker_weights, en_speakers
from core.language.japanese import ja_speaker_weights, ja_speakers
from core.language.shared.presence import Presence
from core.language.shared.speaker_passes import attribute
from core.language.shared.speech_turns import SpeechTurn

from ..quality.tally import find_quote, plain
from .speaker_likelihood import Example, Windows

RULES = {"en": (en_speakers, en_speaker_weights), "ja": (ja_speakers, ja_speaker_weights)}
WANTED_RIGHT = 0.86  # a margin above the 0.85 that unseen books should reach
THRESHOLDS = [share / 100 for share in range(50, 100, 5)]  # below a half, a guess is more likely wrong than right
NARRATORS_SHARE = 0.2  # of the labelled speeches of a book
STIFFNESS = 1.0
# What a weight is thought to be before any label is seen. The others are thought to be 0.
EXPECTED = {
    "again at once": -2.0,
    "back at once": 2.0,
    "again goes on": 4.0,
    "calls self": -4.0,
    "was called": 1.5,
    "answers the one called": 1.5,
    "spoken of": -2.0,
    "tag: other sex": -4.0,
    "style: other sex": -2.0,
    "style": 1.0,
    "narrator in the third person": -5.0,
    "says next": 2.0,
    "short action": 3.0,
    "short action, by pronoun": 1.5,
    "way of address": 1.0,
    "bears the epithet": 3.0,
    "present": 0.5,
    "epithet": 3.0,
    "tag": 4.0,
    "leads in": 3.0,
    "said so": 3.0,
    "says before": 2.0,
    "short action after": 2.0,
    "words of": 3.0,
    "hears it": -2.0,
    "same line before": 2.0,
    "same line after": 2.0,
    "says after": 2.0,
    "again on one line": 2.0,
    "again in one paragraph": 1.0,
    "bears the title": 6.0,
}
# The gold has main characters only, so it would teach that "the driver" never speaks.
HELD = {"stranger": 7.0}
HELD_STIFFNESS = 1000.0


@dataclass
class LabelledBook:
    name: str
    code: str
    doc: Doc[Any]  # read up to the speakers
    rows: list[dict[str, Any]]


class Guess(NamedTuple):
    row: dict[str, Any]
    example: Example | None  # none if the words were not found to be speech
    chance: float  # 0 if nobody is named
    is_right: bool


def read_labelled(path: Path, rows: list[dict[str, Any]]) -> LabelledBook:
    _, body = read_book(path.read_bytes(), path.name)
    code = "ja" if re.search("[ぁ-ゖ]", rows[0]["quote"] + rows[-1]["quote"]) else "en"
    language = language_named(code)
    earlier = language.stages[: language.stages.index(RULES[code][0].find_speakers)]
    doc = replace(language, stages=earlier).read(body.text, body.ruby, body.chapters)
    placed = [row | {"middles": [sum(place) // 2 for place in find_quote(row["quote"], doc.text)]} for row in rows]
    return LabelledBook(path.stem, code, doc, placed)


def guess(book: LabelledBook, weights: Mapping[str, float]) -> list[Guess]:
    doc = replace(book.doc, same=list(book.doc.same))
    presence = Presence(doc)
    turns: list[SpeechTurn] = RULES[book.code][0].read_turns(doc, presence)
    attribute(doc, turns, presence, weights, 0)
    numbers = {said.start: at for at, turn in enumerate(turns) for said in turn.quotations}
    forms = _forms(doc)
    guesses = []
    for row in book.rows:
        over = [said for middle in row["middles"] if (said := doc.quotation_at(middle)) and said.is_speech]
        if not over:
            guesses.append(Guess(row, None, 0, False))
            continue
        wanted = {_bare(name) for name in row["speaker"]}
        speakers = {figure for figure, own in forms.items() if own & wanted}
        example = Example(turns, numbers[over[0].start], speakers)
        speaker = over[0].speaker
        chance = turns[example.at].chances[speaker] if speaker and speaker in forms else 0
        guesses.append(Guess(row, example, chance, speaker in speakers))
    return guesses


def _bare(name: str) -> str:
    return plain(re.sub(r"^(?:[Tt]he|[Aa]) |\.", "", name))


def _forms(doc: Doc[Any]) -> dict[Figure, set[str]]:
    forms: dict[Figure, set[str]] = defaultdict(set)
    for form, figure in {(mention.form, mention.person) for mention in doc.mentions if mention.person}:
        forms[figure].add(_bare(form))
    for same in doc.same:
        if same.sure:
            forms[same.figure] |= forms[same.other]
            forms[same.other] = forms[same.figure]
    return forms


def _threshold(guesses: Sequence[Guess]) -> float:
    for threshold in THRESHOLDS:
        if np.mean([one.is_right for one in guesses if one.chance >= threshold]) >= WANTED_RIGHT:
            return threshold
    return THRESHOLDS[-1]


def _examples(book: LabelledBook, guesses: Sequence[Guess]) -> list[Example]:
    """Those with no tag. A speaker whom the rules know by no name is a stranger or, if they talk much, the narrator."""
    unknown = Counter(one.row["speaker"][0] for one in guesses if one.example and not one.example.speakers)
    examples = []
    for row, example, _, _ in guesses:
        if example and not (turn := example.turns[example.at]).named:
            narrator = book.doc.narrator_at(turn.start)
            if narrator and unknown[row["speaker"][0]] > len(guesses) * NARRATORS_SHARE:
                example = example._replace(speakers={narrator})
            elif not example.speakers:
                example = example._replace(speakers={f for f in turn.candidates if f.type == "stranger"})
            examples.append(example)
    return examples


def fit(books: Sequence[LabelledBook]) -> tuple[dict[str, float], dict[str, list[Guess]]]:
    """The weights from all the books, and each book's guesses by the weights from the others."""
    current = RULES[books[0].code][1].WEIGHTS
    examples = [(book.name, example) for book in books for example in _examples(book, guess(book, current))]
    windows = Windows([example for _, example in examples])
    sources = np.array([name for name, _ in examples])
    stiffness = {name: HELD_STIFFNESS if name in HELD else STIFFNESS for name in windows.names}
    expected = EXPECTED | HELD
    left_out = {book.name: guess(book, windows.fit(sources != book.name, expected, stiffness)) for book in books}
    return windows.fit(sources != "", expected, stiffness), left_out


def report(left_out: Mapping[str, list[Guess]], lists_misses: bool) -> None:
    tallies: dict[str, list[tuple[bool, bool]]] = defaultdict(list)
    for name, guesses in left_out.items():
        threshold = _threshold([one for other, own in left_out.items() if other != name for one in own])
        for one in guesses:
            is_named = one.chance >= threshold
            for group in (one.row["set"], f"{one.row['set']} {one.row['kind']}", f"~ {name}", "all"):
                tallies[group].append((is_named, one.is_right))
            if lists_misses and is_named and not one.is_right:
                print(f"{name}: {one.row['quote']} is {one.row['speaker'][0]}")
    print(f"{'':32} speeches  found  right  best guess")
    for group, tally in sorted(tallies.items()):
        named, right = np.array(tally).T
        found = (named & right).sum()
        shares = (found / len(tally), found / max(named.sum(), 1), right.mean())
        print(f"{group:32} {len(tally):8}", *(f"{share:6.3f}" for share in shares))


def write(module: ModuleType, weights: Mapping[str, float], threshold: float) -> None:
    rows = "".join(f'    "{name}": {weight},\n' for name, weight in sorted(weights.items()))
    limit = f"THRESHOLD = {threshold}  # the chance that a speaker needs, to be named\n"
    Path(str(module.__file__)).write_text(f'"""{module.__doc__}"""\n\n{limit}WEIGHTS = {{\n{rows}}}\n', "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("books", type=Path, help="a folder; a gold file calls each book by its file's stem")
    parser.add_argument("gold", type=Path, nargs="+", help="rows of book, quote, speaker and kind")
    parser.add_argument("--write", action="store_true", help="replace each language's file of weights")
    parser.add_argument("--misses", action="store_true", help="list the speeches given to the wrong speaker")
    arguments = parser.parse_args()
    files = {path.stem: path for path in sorted(arguments.books.rglob("*")) if path.is_file()}
    rows: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for gold in arguments.gold:
        for row in (json.loads(line) for line in gold.read_text("utf-8").split("\n") if line.strip()):
            rows[row["book"]].append(row | {"set": gold.stem})
    if missing := rows.keys() - files.keys():
        raise SystemExit(f"The folder lacks {', '.join(sorted(missing))}.")
    books = [read_labelled(files[name], own) for name, own in rows.items()]
    for code, (_, module) in RULES.items():
        own = [book for book in books if book.code == code]
        if len(own) == 1:
            raise SystemExit(f"Leaving a book out needs two books in the language {code}.")
        if own:
            weights, left_out = fit(own)
            report(left_out, arguments.misses)
            if arguments.write:
                write(module, weights, _threshold([one for guesses in left_out.values() for one in guesses]))


if __name__ == "__main__":
    main()
