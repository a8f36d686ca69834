"""From the rows of a question file to questions."""

import json
import re
from contextlib import suppress
from typing import Any

from ..base.errors import InputError
from ..base.spreadsheet import FORMULA_SIGNS
from ..formats.document import clean
from .column_names import Columns, columns_of
from .question import Question
from .table_files import Table, read_table

LISTS = ("answer", "also", "evidence", "book")


def read_questions(data: bytes) -> list[Question]:
    table = read_table(data)
    return questions_in(table, columns_of(table.headers))


def questions_in(table: Table, columns: Columns) -> list[Question]:
    if table.headers and not columns.get("question"):
        raise InputError("No column is called question or problem.")
    if not table.rows:
        raise InputError("The file holds no questions.")
    return [
        _question({field: _value(row, field, headers) for field, headers in columns.items()}, number, line)
        for number, (line, row) in enumerate(table.rows, 1)
    ]


def _value(row: dict[str, Any], field: str, headers: tuple[str, ...]) -> Any:
    # Another column of answers may be some system's own, so it does not fill the gaps in this one.
    values = (row.get(header) for header in (headers[:1] if field == "answer" else headers))
    value = next((value for value in values if value not in (None, "", [])), None)
    if field in LISTS and isinstance(value, str) and value.startswith(('["', "[[")):
        with suppress(ValueError, RecursionError):
            return json.loads(value)
    return value


def _texts(value: object) -> tuple[str, ...]:
    items = value if isinstance(value, list) else [] if value is None else [value]
    texts = (clean(str(item).encode("utf-8", "replace").decode()).strip() for item in items if item is not None)
    # Our own exports put an apostrophe before what a spreadsheet would run.
    return tuple(text[1:] if text[0] == "'" and text[1:].startswith(FORMULA_SIGNS) else text for text in texts if text)


def _question(row: dict[str, Any], number: int, line: int) -> Question:
    def text(field: str) -> str:
        return "".join(_texts(row.get(field)))

    until = text("until")
    facts = row.get("evidence")
    given = row.get("id")
    if until and not re.fullmatch(r"(\d{1,12}|\d{1,3}(,\d{3}){1,3})(\.0)?", until):
        raise InputError("Line {line}: until must be a whole number, not “{value}”.", line=line, value=until)
    return Question(
        id=given if isinstance(given, int) else text("id") or number,
        question=text("question"),
        books=_texts(row.get("book")),
        give_book=text("give_book").lower() in ("true", "1", "yes"),
        until=int(until.replace(",", "").removesuffix(".0")) if until else None,
        answers=_texts(row.get("answer")) + _texts(row.get("also")),
        evidence=tuple(quotes for fact in (facts if isinstance(facts, list) else [facts]) if (quotes := _texts(fact))),
        kind=text("kind"),
        favours=text("favours"),
    )
