"""One stand-in for every font that a PDF names and does not hold.

PDFium drops the text that it has no glyphs for, so with the system's fonts a book would differ by machine.
"""

import ctypes
import io
from functools import cache
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib.tables._c_m_a_p import CmapSubtable

EM = 1000
ASCENT = 880
DESCENT = -120
HANDLE = 1  # any but 0, which means no font
WHOLE_FILE = 0  # in place of a table's tag
MANY_TO_ONE = 13  # the format of character map in which a range shares one glyph
WINDOWS_PLATFORM = 3
FULL_UNICODE = 10
LATIN_CHARSETS = (raw.FXFONT_ANSI_CHARSET, raw.FXFONT_SYMBOL_CHARSET)
CODE_POINTS = range(0x21, 0x32000)  # up to the last of the rare kanji


@cache
def _box_font() -> bytes:
    """A font in which every character is a filled square."""
    pen = TTGlyphPen(None)
    pen.moveTo((0, DESCENT))
    for corner in ((0, ASCENT), (EM, ASCENT), (EM, DESCENT)):
        pen.lineTo(corner)
    pen.closePath()
    glyphs = dict.fromkeys((".notdef", "box"), pen.glyph())
    font = FontBuilder(EM, isTTF=True)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({})
    characters = CmapSubtable.newSubtable(MANY_TO_ONE)
    characters.platformID = WINDOWS_PLATFORM
    characters.platEncID = FULL_UNICODE
    characters.language = 0
    characters.cmap = dict.fromkeys(CODE_POINTS, "box")
    font.font["cmap"].tables = [characters]
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (EM, 0)))
    font.setupHorizontalHeader(ascent=ASCENT, descent=DESCENT)
    font.setupNameTable({"familyName": "Box", "styleName": "Regular"})
    font.setupPost()
    file = io.BytesIO()
    font.save(file)
    return file.getvalue()


class _BoxFonts(pdfium.PdfSysfontBase):  # type: ignore[misc]
    """The methods are PDFium's callbacks, by its names."""

    def EnumFonts(self, *_: Any) -> None:
        """None is installed."""

    def MapFont(self, _: Any, weight: int, italic: int, charset: int, *rest: Any) -> int | None:
        # For Latin text PDFium has fonts of its own, with the widths that a PDF may leave out.
        return None if charset in LATIN_CHARSETS else HANDLE

    def GetFont(self, *_: Any) -> None:
        """None has a name."""

    def GetFontData(self, _: Any, font: int, table: int, buffer: Any, room: int) -> int:
        data = _box_font() if table == WHOLE_FILE else b""
        if buffer and room >= len(data):
            ctypes.memmove(buffer, data, len(data))
        return len(data)

    def GetFaceName(self, *_: Any) -> int:
        return 0

    def GetFontCharset(self, *_: Any) -> int:
        return int(raw.FXFONT_DEFAULT_CHARSET)

    def DeleteFont(self, *_: Any) -> None:
        """There is nothing to free."""


@cache
def ignore_system_fonts() -> None:
    _BoxFonts().setup()
