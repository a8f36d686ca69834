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
from ..document import Document, Line, joint, one_line
from ..omissions import Omissions, letters
from .pdf_pages import page_lines
from .pdf_stand_in_font import ignore_system_fonts

PAGE_NUMBER = re.compile(r"[-–—(\[\s]*(?:page\s*)?\d{1,4}(?:\s*(?:/|of)\s*\d{1,4})?[-–—)\]\s]*", re.I)
GLUED_NUMBERS = (re.compile(r"^\s*(\d{1,4})\s*"), re.compile(r"\s?(\d{1,4})$"))
PARAGRAPH_END = re.compile(r"[.!?:。！？」』）”’\"'…―*\]]$")
BROKEN_WORD = re.compile("[A-Za-zÀ-ÖØ-öø-ɏ]-$")
TOP = 0
BOTTOM = -1
SCANNED_UNLESS_ONE_IN = 10  # A PDF counts as scanned unless more than one page in so many has text.
# On how many pages a number must rise in step to be a page number.
PAGES_FOR_A_LONE_NUMBER = 2
PAGES_FOR_A_GLUED_NUMBER = 3
# Running heads.
LONGEST_HEAD = 70  # characters
NEARBY_PAGES = 2  # to each side
FEWEST_REPEATS = 3
REPEATED_ONE_IN = 3  # pages, at least
# The width of the page is the length that this many lines in a hundred stay within.
WIDTH_PERCENTILE = 80
NARROWEST_WITH_HEADINGS = 4  # characters. In narrower columns any numeral would pass for a heading.
# As shares of the width: how full a line must be for its paragraph to go on.
FULL_AFTER_A_STOP = 0.9
FULL_WITHOUT_A_STOP = 0.6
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
    if sum(bool(page) for page in pages) <= len(pages) / SCANNED_UNLESS_ONE_IN:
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
    for edge, pattern in product((TOP, BOTTOM), GLUED_NUMBERS):
        numbers = {}
        for at, page in enumerate(pages):
            if page and PAGE_NUMBER.fullmatch(page[edge]):
                numbers[at] = int(re.findall(r"\d+", page[edge])[0])
            elif page and (found := pattern.search(page[edge])) and not is_heading(page[edge].strip()):
                numbers[at] = int(found[1])
        offsets = Counter(number - at for at, number in numbers.items())
        for at, number in numbers.items():
            alone = PAGE_NUMBER.fullmatch(pages[at][edge])
            needed = min(PAGES_FOR_A_LONE_NUMBER, len(pages)) if alone else PAGES_FOR_A_GLUED_NUMBER
            if offsets[number - at] >= needed:
                pages[at][edge] = "" if alone else pattern.sub("", pages[at][edge], count=1)
                if not pages[at][edge]:
                    del pages[at][edge]


def _drop_running_heads(pages: list[list[str]]) -> None:
    for edge in (TOP, BOTTOM):
        headed = _pages_with_a_head(pages, edge)
        if len(headed) > 1:
            for at in headed:
                del pages[at][edge]


def _pages_with_a_head(pages: list[list[str]], edge: int) -> list[int]:
    """A head stands at the same edge of many pages, or of one nearby: it may change with each chapter."""
    lines = [page[edge].strip() if len(page) > 1 else "" for page in pages]
    counts = Counter(lines)
    many = max(FEWEST_REPEATS, len(pages) / REPEATED_ONE_IN)
    headed = []
    for at, line in enumerate(lines):
        if not line:
            continue
        earlier = lines[max(at - NEARBY_PAGES, 0) : at]
        later = lines[at + 1 : at + 1 + NEARBY_PAGES]
        cuts_in = edge == TOP and at > 0 and _cuts_a_sentence(pages[at - 1], pages[at][1])
        opens_a_chapter = edge == TOP and line not in earlier and not cuts_in
        recurs_widely = counts[line] >= many and not (opens_a_chapter and is_heading(line))
        recurs_nearby = line in earlier + later and not opens_a_chapter
        interrupts = cuts_in and line.isupper()
        if recurs_widely or (_is_a_label(line) and (recurs_nearby or interrupts)):
            headed.append(at)
    return headed


def _is_a_label(line: str) -> bool:
    if line.endswith(".") and not line.isupper():
        return False
    return 1 < len(line) <= LONGEST_HEAD and not PARAGRAPH_END.search(line.rstrip(".")[-1:])


def _cuts_a_sentence(page_before: list[str], line_after: str) -> bool:
    unfinished = bool(page_before) and not PARAGRAPH_END.search(page_before[-1])
    return unfinished and (line_after[0].islower() or not line_after.isascii()) and not line_after.startswith("　")


def _paragraphs(lines: list[str]) -> list[str]:
    widths = sorted(map(len, lines))
    hyphens = Hyphens("\n".join(lines))
    width = widths[len(widths) * WIDTH_PERCENTILE // 100]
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
    if width >= NARROWEST_WITH_HEADINGS and (is_heading(previous.strip()) or is_heading(line.strip())):
        return False
    if PARAGRAPH_END.search(previous):
        is_full = len(previous) >= width * FULL_AFTER_A_STOP
        return is_full and not previous.endswith("*") and not line.startswith("「")
    starts_mid_sentence = line[0].islower() or "ぁ" <= line[0] <= "ゖ" or line[0] in "、。"
    return len(previous) >= width * FULL_WITHOUT_A_STOP or starts_mid_sentence
