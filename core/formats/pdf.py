"""PDF with a text layer. Printed lines are joined into paragraphs again, and page furniture is dropped."""

import re
import threading
import unicodedata
from collections import Counter
from itertools import pairwise
from statistics import median

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from ..base import limits
from ..base.errors import InputError
from .document import Document, Line, joint, one_line
from .gutenberg import END, START
from .headings import is_heading

# Vertical forms, ligatures, and the Kangxi radicals that fonts substitute for kanji.
GLYPHS = {
    code: unicodedata.normalize("NFKC", chr(code))
    for block in (range(0xFE10, 0xFE1A), range(0xFE30, 0xFE49), range(0xFB00, 0xFB07), range(0x2F00, 0x2FD6))
    for code in block
} | str.maketrans("︐︓︔︕︖︙︰︱︵︶︷︸﹇﹈", "，：；！？…‥―（）｛｝［］")
PAGE_NUMBER = re.compile(r"[-–—(\[\s]*(?:page\s*)?\d{1,4}(?:\s*(?:/|of)\s*\d{1,4})?[-–—)\]\s]*", re.I)
GLUED_NUMBERS = (re.compile(r"^\s*(\d{1,4})\s*"), re.compile(r"\s*(\d{1,4})\s*$"))
PARAGRAPH_END = re.compile(r"[.!?:。！？」』）”’\"'…―*\]]$")
KANA_ONLY = re.compile(r"[ぁ-ヺー\s]+")
_pdfium = threading.Lock()  # PDFium is not thread-safe


def read_pdf(data: bytes) -> Document:
    with _pdfium:
        try:
            with pdfium.PdfDocument(data) as pdf:
                metadata = pdf.get_metadata_dict()
                pages = [_page_lines(page.get_textpage()) for page in pdf]
        except pdfium.PdfiumError as error:
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise InputError("The PDF is protected by a password or DRM.") from None
            raise InputError("The PDF is truncated or damaged.") from None
    limits.check_book(sum(len(line) for page in pages for line in page))
    _drop_page_numbers(pages)
    _drop_running_heads(pages)
    if sum(bool(page) for page in pages) <= len(pages) / 10:
        raise InputError("The PDF has no text layer: it is scanned or has only pictures. Run OCR on it first.")
    return Document(
        [Line(text) for text in _paragraphs([line for page in pages for line in page])],
        title=one_line(metadata.get("Title", "")),
        author=one_line(metadata.get("Author", "")),
    )


def _page_lines(page: pdfium.PdfTextPage) -> list[str]:
    lines = [
        (found[0].translate(GLYPHS), raw.FPDFText_GetFontSize(page.raw, found.start()))
        for found in re.finditer(r"[^\r\n]*\S[^\r\n]*", page.get_text_range())
    ]
    sizes = [size for text, size in lines if not KANA_ONLY.fullmatch(text)]
    # Ruby comes as separate lines of small kana, which would break the sentence that they stand beside.
    small = median(sizes) * 0.65 if sizes else 0
    return [text.rstrip() for text, size in lines if not (0 < size < small and KANA_ONLY.fullmatch(text))]


def _drop_page_numbers(pages: list[list[str]]) -> None:
    """A number at the edge of a page is a page number if it rises with the pages."""
    for edge, pattern in ((0, GLUED_NUMBERS[0]), (-1, GLUED_NUMBERS[1])):
        numbers = {}
        for at, page in enumerate(pages):
            if page and PAGE_NUMBER.fullmatch(page[edge]):
                numbers[at] = int(re.findall(r"\d+", page[edge])[0])
            elif page and (found := pattern.search(page[edge])) and not is_heading(page[edge].strip()):
                numbers[at] = int(found[1])
        offsets = Counter(number - at for at, number in numbers.items())
        for at, number in numbers.items():
            alone = PAGE_NUMBER.fullmatch(pages[at][edge])
            if offsets[number - at] >= min(2 if alone else 3, len(pages) + (not alone) * 2):
                pages[at][edge] = "" if alone else pattern.sub("", pages[at][edge], count=1)
                if not pages[at][edge]:
                    del pages[at][edge]


def _drop_running_heads(pages: list[list[str]]) -> None:
    for edge in (0, -1):
        counts = Counter(page[edge] for page in pages if len(page) > 1)
        for page in pages:
            if len(page) > 1 and counts[page[edge]] >= max(3, len(pages) / 3):
                del page[edge]


def _paragraphs(lines: list[str]) -> list[str]:
    widths = sorted(map(len, lines))
    width = widths[len(widths) * 4 // 5]
    parts = lines[:1]
    for previous, line in pairwise(lines):
        if _continues(previous, line, width):
            parts += ["" if re.search(r"[A-Za-z]-$", previous) else joint(previous, line), line.lstrip()]
        else:
            parts += ["\n", line]
    return "".join(parts).split("\n")


def _continues(previous: str, line: str, width: int) -> bool:
    if START.match(line) or END.match(line) or line.startswith("　"):
        return False
    if width > 3 and (is_heading(previous.strip()) or is_heading(line.strip())):
        return False
    if PARAGRAPH_END.search(previous):
        return len(previous) >= width * 0.9 and not previous.endswith("*") and not line.startswith("「")
    return len(previous) >= width * 0.6 or line[0].islower() or "ぁ" <= line[0] <= "ゖ" or line[0] in "、。"
