"""Question files as rows under headers: JSON Lines, a workbook, or CSV as people and Excel save it."""

import csv
import io
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..base.errors import InputError
from ..formats.archive import Archive
from ..formats.encoding import decode
from .column_names import columns_of

DELIMITERS = ",;\t|"
HEADER_WITHIN = 20  # lines
LONGEST_HEADER = 2000  # characters
CONVINCING_COLUMNS = 2  # A line that names so many is a header, and one that names fewer may be a title.
ZIP_SIGNATURE = b"PK"
OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"
# A sheet's formatting can reach far beyond its text.
MOST_ROWS = 100_000
MOST_COLUMNS = 200
Row = tuple[int, dict[str, Any]]  # with its line in the file
Lines = list[tuple[int, list[str]]]


@dataclass(frozen=True)
class Table:
    headers: list[str]
    rows: list[Row]


def read_table(data: bytes) -> Table:
    if data.startswith(ZIP_SIGNATURE):
        sheets = _sheets(data)
        with_header = (lines for lines in sheets if _header(lines) is not None)
        return _table(next(with_header, max(sheets, key=len)))
    if data.startswith(OLD_OFFICE_SIGNATURE):
        raise InputError("This workbook is in the old .xls format, or has a password. Save it as .xlsx or CSV.")
    text = re.sub("\r+\n?", "\n", decode(data)[0]) if data else ""
    text = re.sub(r"\A\s*```\w*$|^```\s*\Z", "", text, flags=re.M)  # as a chat model gives it
    if text.lstrip()[:1] not in ("{", "["):
        return _table(_csv_lines(text))
    rows = list(_json_rows(text))
    return Table(list(dict.fromkeys(name for _, row in rows for name in row)), rows)


def _json_rows(text: str) -> Iterator[Row]:
    decoder = json.JSONDecoder()
    at = 0
    line = 1
    while start := re.compile(r"\S").search(text, at):
        line += text.count("\n", at, start.start())
        try:
            value, at = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError):
            raise InputError("Line {line} is not valid JSON.", line=line) from None
        for row in value if isinstance(value, list) else [value]:
            if not isinstance(row, dict):
                raise InputError("Line {line} is not a JSON object.", line=line)
            yield line, row
        line += text.count("\n", start.start(), at)


def _sheets(data: bytes) -> list[Lines]:
    """Not through pandas, which fills every row out to the furthest cell, however far that is."""
    from openpyxl import load_workbook  # slow to import

    Archive(data)  # which checks its size
    try:
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # some programs write them wrongly
        sheets = [list(sheet.iter_rows(max_row=MOST_ROWS, max_col=MOST_COLUMNS, values_only=True)) for sheet in book]
    except Exception:  # openpyxl has no error of its own for a file that it cannot read
        raise InputError("The workbook cannot be read. Save it as .xlsx or CSV.") from None
    return [_filled((at, list(map(_cell, row))) for at, row in enumerate(rows, 1)) for rows in sheets] or [[]]


def _cell(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def _filled(lines: Iterator[tuple[int, list[str]]]) -> Lines:
    return [(at, cells) for at, cells in lines if any(map(str.strip, cells))]


def _csv_lines(text: str) -> Lines:
    """The delimiter is the one that gives the widest header. pandas would not tell which line a row is on."""
    lines = text.split("\n")
    tops = {delimiter: _top(lines, delimiter) for delimiter in DELIMITERS}
    delimiter = max(tops, key=lambda delimiter: _header_fit(tops[delimiter]))
    top = tops[delimiter]
    if not top:
        return []
    first, header = top[_header(top) or 0]
    rows = csv.reader(io.StringIO("\n".join(lines[first:])), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return _filled((first + rows.line_num, [delimiter.join(row)] if len(header) == 1 else row) for row in rows)
    except csv.Error:
        line = first + rows.line_num
        raise InputError("Line {line} is not valid CSV: check its quotation marks.", line=line) from None


def _top(lines: list[str], delimiter: str) -> Lines:
    """Each is split alone, so that a quotation mark in a title does not swallow the header."""
    rows = (next(csv.reader([line[:LONGEST_HEADER]], delimiter=delimiter), []) for line in lines[:HEADER_WITHIN])
    return _filled(enumerate(rows))


def _header_fit(top: Lines) -> tuple[bool, int]:
    """Whether a line names a question column, and how many cells that line has, or else the first."""
    if not top:
        return False, 0
    at = _header(top)
    _, cells = top[at or 0]
    return at is not None, len(cells)


def _header(lines: Lines) -> int | None:
    """The line that names a question column. A title such as "Questions" may stand above it."""
    named = [(columns_of(cells), at) for at, (_, cells) in enumerate(lines[:HEADER_WITHIN])]
    scores = {at: min(len(columns), CONVINCING_COLUMNS) for columns, at in named if "question" in columns}
    return max(scores, key=scores.__getitem__, default=None)


def _table(lines: Lines) -> Table:
    if not lines:
        return Table([], [])
    if _header(lines) is None and any(cell.strip().endswith(("?", "？")) for cell in lines[0][1]):
        lines = [(0, [""] * max(len(cells) for _, cells in lines)), *lines]  # the first line is a question already
    at = _header(lines) or 0
    header = lines[at][1]
    names = []
    for number, name in enumerate(map(str.strip, header), 1):
        names.append(name if name and name not in names else f"{name} #{number}".strip())
    rows = []
    for line, cells in lines[at + 1 :]:
        if any(map(str.strip, cells[len(header) :])):
            raise InputError(
                "Line {line} has more cells than the header. Quote any text that holds the delimiter.", line=line
            )
        if cells != header:  # files that were joined repeat it
            rows.append((line, {name: cell for name, cell in zip(names, cells, strict=False) if cell.strip()}))
    used = {name for _, row in rows for name in row}
    return Table([name for name, given in zip(names, header, strict=True) if given.strip() or name in used], rows)
