"""CSV that is safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable, Sequence

FORMULA_SIGNS = tuple("=+-@＝＋－＠")


def to_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    buffer = io.StringIO()
    # Quoting all text keeps a cell whole in a spreadsheet that splits at semicolons.
    writer = csv.writer(buffer, quoting=csv.QUOTE_NONNUMERIC)
    csv.writer(buffer).writerows([header] if header else [])
    writer.writerows([_inert(cell) for cell in row] for row in rows)
    return buffer.getvalue()


def _inert(cell: object) -> object:
    runs = isinstance(cell, str) and (cell.lstrip().startswith(FORMULA_SIGNS) or cell.startswith(("\t", "\r")))
    return f"'{cell}" if runs else cell
