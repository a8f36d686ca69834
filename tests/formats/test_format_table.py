"""A row in the table is all that a new format needs."""

import subprocess
import sys

import pytest

from core.formats import format_table
from core.formats.document import Document, Line
from core.formats.format_table import BinaryFormat, TextFormat, ZippedFormat
from support import ROOT
from support.files import zipped

STORY = "The mill stood still."


def read_story(content):
    return Document([Line(STORY)])


# Each is among the unsupported formats, by its suffix and by its first bytes.
NEW_FORMATS = [
    (
        ZippedFormat((".odt",), lambda archive: "content.xml" in archive.members, read_story),
        zipped({"content.xml": ""}),
    ),
    (BinaryFormat((".mobi",), lambda data: b"BOOKMOBI" in data, read_story), b"\0" * 60 + b"BOOKMOBI"),
    (TextFormat((".fb2",), lambda text: "<FictionBook" in text, read_story), b'<?xml version="1.0"?><FictionBook/>'),
]


@pytest.mark.parametrize("in_a_zip", [False, True])
@pytest.mark.parametrize(("row", "data"), NEW_FORMATS, ids=["zipped", "binary", "text"])
def test_a_new_row_outranks_the_advice_to_convert(library, monkeypatch, row, data, in_a_zip):
    name = f"a{row.suffixes[0]}"
    if in_a_zip:
        data = zipped({name: data})
        name = "books.zip"
    monkeypatch.setattr(format_table, "FORMATS", (row, *format_table.FORMATS))
    (added,) = library.add(name, data=data)
    assert library.text(added.book.id) == STORY


def test_a_damaged_file_of_a_new_format_is_called_damaged(library, monkeypatch):
    row, _ = NEW_FORMATS[1]
    monkeypatch.setattr(format_table, "FORMATS", (*format_table.FORMATS, row))
    assert "not what .mobi promises" in str(library.add("a.mobi", data=b"Something else.")[0].error)


def test_heavy_readers_wait_until_they_are_needed():
    script = "import sys, core.formats; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, check=True)
    assert not set(done.stdout.split()) & {"pypdfium2", "fontTools", "striprtf", "markdown_it"}
