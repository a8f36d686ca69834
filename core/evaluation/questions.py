"""Question files: JSON Lines, or CSV as people and Excel save it."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..base.errors import InputError
from ..formats.document import clean
from ..formats.encoding import decode

COLUMNS = {
    alias: name
    for name, aliases in {
        "id": "id index no number 番号",
        "question": "question questions problem query 質問 問題",
        "answer": "answer groundtruth gold expected 正解 答え 解答",
        "evidence": "evidence quote 根拠 証拠",
        "book": "book books title 作品 作品名 書名",
        "also": "also",
        "until": "until",
        "give_book": "givebook",
    }.items()
    for alias in aliases.split()
}
DELIMITERS = ",;\t|"
HEADER_WITHIN = 20


@dataclass(frozen=True)
class Question:
    id: str | int
    question: str
    books: tuple[str, ...] = ()
    give_book: bool = False
    until: int | None = None
    answers: tuple[str, ...] = ()  # any of them is right
    evidence: tuple[tuple[str, ...], ...] = ()  # each fact needed, as quotes of which any one suffices


def read_questions(data: bytes) -> list[Question]:
    if data.startswith(b"PK"):
        raise InputError("This is a workbook. Save it as CSV first.")
    text = re.sub("\r+\n?", "\n", decode(data)[0]) if data else ""
    rows = _json_rows(text) if text.lstrip()[:1] in ("{", "[") else _csv_rows(text)
    questions = [_question(row, number, line) for number, (line, row) in enumerate(rows, 1)]
    if not questions:
        raise InputError("The file holds no questions.")
    return questions


def _column(name: str) -> str:
    return COLUMNS.get(re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", name).lower()), "")


def _json_rows(text: str) -> Iterator[tuple[int, dict[str, Any]]]:
    decoder, at, line = json.JSONDecoder(), 0, 1
    while start := re.compile(r"\S").search(text, at):
        line += text.count("\n", at, start.start())
        try:
            value, at = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError):
            raise InputError("Line {line} is not valid JSON.", line=line) from None
        for row in value if isinstance(value, list) else [value]:
            if not isinstance(row, dict):
                raise InputError("Line {line} is not a JSON object.", line=line)
            yield line, {_column(name): cell for name, cell in sorted(row.items()) if cell is not None}
        line += text.count("\n", start.start(), at)


def _csv_rows(text: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """The header is the first line that names a question column, and its delimiter is the file's."""
    lines = text.split("\n")
    for at, line in enumerate(lines[:HEADER_WITHIN]):
        splits = {
            d: [_column(cell) for cell in next(csv.reader([line[:2000]], delimiter=d, skipinitialspace=True), [])]
            for d in DELIMITERS
        }
        delimiter = max(splits, key=lambda d: ("question" in splits[d], len(splits[d])))
        header = splits[delimiter]
        if "question" not in header:
            continue
        if len(header) == 1 and any(
            _column(cell) == "question" for later in lines[at + 1 : at + 4] for cell in re.split("[,;\t]", later)
        ):
            continue  # a title, "Questions", above the real header
        rows = csv.reader(
            io.StringIO("\n".join(lines[at + 1 :])), delimiter=delimiter, skipinitialspace=True, strict=True
        )
        try:
            for cells in rows:
                cells = [delimiter.join(cells)] if len(header) == 1 else cells
                if any(map(str.strip, cells[len(header) :])):
                    raise InputError(
                        "Line {line} has more cells than the header. Quote any text that holds the delimiter.",
                        line=at + 1 + rows.line_num,
                    )
                if any(map(str.strip, cells)) and [_column(cell) for cell in cells] != header:
                    yield at + 1 + rows.line_num, dict(zip(header, cells, strict=False))
        except csv.Error:
            raise InputError(
                "Line {line} is not valid CSV: check its quotation marks.", line=at + 1 + rows.line_num
            ) from None
        return
    if text.strip():
        raise InputError("No column is called question or problem.")


def _texts(value: object) -> tuple[str, ...]:
    items = value if isinstance(value, list) else [] if value is None else [value]
    return tuple(text for item in items if (text := clean(str(item)).strip()))


def _question(row: dict[str, Any], number: int, line: int) -> Question:
    until = "".join(_texts(row.get("until")))
    if until and not re.fullmatch(r"(\d+|\d{1,3}(,\d{3})+)(\.0)?", until):
        raise InputError("Line {line}: until must be a whole number, not “{value}”.", line=line, value=until)
    facts = row.get("evidence", [])
    given = row.get("id", "")
    return Question(
        id=given if isinstance(given, int) else "".join(_texts(given)) or number,
        question="".join(_texts(row.get("question"))),
        books=_texts(row.get("book")),
        give_book=str(row.get("give_book", "")).strip().lower() in ("true", "1", "yes"),
        until=int(until.replace(",", "").removesuffix(".0")) if until else None,
        answers=_texts(row.get("answer")) + _texts(row.get("also")),
        evidence=tuple(quotes for fact in (facts if isinstance(facts, list) else [facts]) if (quotes := _texts(fact))),
    )
