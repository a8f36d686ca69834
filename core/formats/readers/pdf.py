"""PDF with a text layer. Printed lines are joined into paragraphs again, and page furniture is dropped."""

import re
import threading
from collections import Counter
from itertools import pairwise, product

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from ...base import limits
from ...base.errors import InputError
from ..chapters.unmarked_headings import is_heading
from ..cleanup.gutenberg_boilerplate import END, START
from ..cleanup.line_end_hyphens import Hyphens
from ..cleanup.omissions import Omissions, letters
from ..document import Document, Line, joint, one_line
from .pdf_fonts import ignore_system_fonts
from .pdf_pages import page_lines

PAGE_NUMBER = re.compile(r"[-–—(\[\s]*(?:page\s*)?\d{1,4}(?:\s*(?:/|of)\s*\d{1,4})?[-–—)\]\s]*", re.I)
GLUED_NUMBERS = (re.compile(r"^\s*(\d{1,4})\s*"), re.compile(r"\s?(\d{1,4})$"))
PARAGRAPH_END = re.compile(r"[.!?:。！？」』）”’\"'…―*\]]$")
BROKEN_WORD = re.compile("[A-Za-zÀ-ÖØ-öø-ɏ]-$")
LONGEST_HEAD = 70
_pdfium = threading.Lock()  # PDFium is not thread-safe


def read_pdf(data: bytes) -> Document:
    with _pdfium:
        ignore_system_fonts()
        try:
            with pdfium.PdfDocument(data) as pdf:
                metadata = pdf.get_metadata_dict()
                pages = _pages(pdf)
                scanned = [str(at + 1) for at, page in enumerate(pages) if not page and _has_picture(pdf[at])]
        except pdfium.PdfiumError as error:
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise InputError("The PDF is protected by a password or DRM.") from None
            raise InputError("The PDF is truncated or damaged.") from None
    omissions = Omissions(_letters(pages), missing=scanned)
    _drop_page_numbers(pages)
    _drop_running_heads(pages)
    omissions.known["furniture"] = omissions.visible - _letters(pages)
    if sum(bool(page) for page in pages) <= len(pages) / 10:
        raise InputError("The PDF has no text layer: it is scanned or has only pictures. Run OCR on it first.")
    return Document(
        [Line(text) for text in _paragraphs([line for page in pages for line in page])],
        title=one_line(metadata.get("Title", "")),
        author=one_line(metadata.get("Author", "")),
        omissions=omissions,
    )


def _pages(pdf: pdfium.PdfDocument) -> list[list[str]]:
    pages = []
    length = 0
    for page in pdf:
        pages.append(page_lines(page.get_textpage()))
        length += sum(map(len, pages[-1]))
        limits.check_book(length)
    return pages


def _has_picture(page: pdfium.PdfPage) -> bool:
    return next(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]), None) is not None


def _letters(pages: list[list[str]]) -> int:
    return sum(letters(line) for page in pages for line in page)


def _drop_page_numbers(pages: list[list[str]]) -> None:
    """A number at the edge of a page is a page number if it rises with the pages."""
    for edge, pattern in product((0, -1), GLUED_NUMBERS):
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
    """A line that stands at the same edge of many pages, or of one nearby: a head may change with each chapter."""
    for edge in (0, -1):
        lines = [page[edge].strip() if len(page) > 1 else "" for page in pages]
        counts = Counter(lines)
        heads = []
        for at, line in enumerate(lines):
            earlier = lines[max(at - 2, 0) : at]
            later = lines[at + 1 : at + 3]
            is_a_label = 1 < len(line) <= LONGEST_HEAD and not PARAGRAPH_END.search(line.rstrip(".")[-1:])
            is_a_label &= line.isupper() or not line.endswith(".")
            cuts_in = edge == 0 and at > 0 and bool(line) and _cuts_a_sentence(pages[at - 1], pages[at][1])
            opens_a_chapter = edge == 0 and line not in earlier and not cuts_in
            if (line and counts[line] >= max(3, len(pages) / 3) and not (opens_a_chapter and is_heading(line))) or (
                is_a_label and ((line in earlier + later and not opens_a_chapter) or (cuts_in and line.isupper()))
            ):
                heads.append(at)
        for at in heads if len(heads) > 1 else ():
            del pages[at][edge]


def _cuts_a_sentence(page_before: list[str], line_after: str) -> bool:
    unfinished = bool(page_before) and not PARAGRAPH_END.search(page_before[-1])
    return unfinished and (line_after[0].islower() or not line_after.isascii()) and not line_after.startswith("　")


def _paragraphs(lines: list[str]) -> list[str]:
    widths = sorted(map(len, lines))
    hyphens = Hyphens("\n".join(lines))
    width = widths[len(widths) * 4 // 5]
    parts = lines[:1]
    for previous, line in pairwise(lines):
        if BROKEN_WORD.search(previous) and line.lstrip()[0].isalpha() and not is_heading(line.strip()):
            parts[-1:] = [hyphens.joined(parts[-1], line), line.lstrip()]
        elif _continues(previous, line, width):
            parts += [joint(previous, line), line.lstrip()]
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
