"""From a tree of HTML elements to lines, with their headings, ruby and anchors."""

import re

from selectolax.lexbor import LexborNode

from ...base.book import Ruby
from ..cleanup.aozora_gaiji import GETA, accents, gaiji, repeat_marks
from ..cleanup.html_non_story import NEVER_SHOWN, why_unread
from ..cleanup.svg_runs import is_run, starts_paragraph
from ..document import CJK, NO_BREAK_SPACES, Line, joint, one_line
from ..omissions import Omissions

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
BLOCKS = {
    *HEADINGS,
    *"p div section article blockquote li dt dd tr pre hr header footer figcaption aside".split(),
    *"address caption center details dl figure hgroup main nav ol summary table ul".split(),
}
SPACE = re.compile(f"([ \t\r\n\f{NO_BREAK_SPACES}]+)")
CHARACTER = re.compile(f"[{CJK}①-⓿♡♥][\ufe00-\ufe0f\U000e0100-\U000e01ef\u3099\u309a]?")
INITIAL = re.compile("[“‘\"']?[A-ZÀ-Þ]")
LONGEST_HEADING = 200
LONGEST_READING = 100
LONGEST_GAIJI = 2  # code points. A longer alt text describes the character.


def lines_of(root: LexborNode, aozora: bool, hidden: set[int], omissions: Omissions) -> list[Line]:
    """Without recursion, since elements may lie thousands deep."""
    builder = _LineBuilder(aozora, hidden, omissions)
    waiting: list[LexborNode | str] = [root]  # a name closes its element
    while waiting:
        node = waiting.pop()
        if isinstance(node, str):
            builder.close(node)
        elif node.is_text_node:
            builder.write(node.text_content or "")
        elif node.is_element_node and builder.open(node):
            waiting += [node.tag or "", *reversed(list(node.iter(include_text=True)))]
    builder.end_line()
    return builder.lines


class _LineBuilder:
    def __init__(self, aozora: bool, hidden: set[int], omissions: Omissions) -> None:
        self.aozora = aozora
        self.hidden = hidden
        self.omissions = omissions
        self.lines: list[Line] = []
        self.line = Line("")
        self.space = ""  # white space seen, and not yet known to be inside a line
        self.bases: list[int] = []  # where the text under each of the next readings starts
        self.initial = ""  # a letter set as a picture, which waits for the rest of its word
        self.level = 0  # of the heading that is open
        self.initial_stands_apart = False
        self.in_pre = False
        self.last_run = ""  # of SVG text

    def open(self, node: LexborNode) -> bool:
        """Whether the element's content is text of the book."""
        tag = node.tag or ""
        attributes = {name: value or "" for name, value in node.attributes.items()}
        if tag in NEVER_SHOWN:
            return False
        if anchor := attributes.get("id") or (tag == "a" and attributes.get("name")):
            if tag in BLOCKS and not self.level:
                self.end_line()
            self.line.anchors += (anchor,)
        if self.aozora and attributes.get("class") == "notes":
            if self.line.text.endswith("※"):
                self.line.text = self.line.text[:-1] + gaiji(node.text().strip("［＃］"))
            return False
        if tag in ("rt", "rp") and len(text := one_line(node.text())) <= LONGEST_READING:
            self._reading(text if tag == "rt" else "")
            return False
        if reason := why_unread(node, attributes, self.hidden, bool(self.line.text)):
            self.omissions.add(reason, node.text())
            return False
        if is_run(tag, attributes):
            self._start_run(node.text().strip())
        self._start(tag, attributes)
        return True

    def _start_run(self, run: str) -> None:
        is_letter_by_letter = len(run) <= 1 and len(self.last_run) <= 1
        if not run and is_letter_by_letter:
            self.space = " "
        elif not is_letter_by_letter:
            self.space = "\n"
            if starts_paragraph(self.line.text, run):
                self.end_line()
        self.last_run = run

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if self.level and (tag in HEADINGS or (tag in ("p", "hr") and self.line.text)):  # it was never closed
            self._end_heading()
        if tag in ("td", "th") or (self.level and (tag == "br" or tag in BLOCKS)):
            self.space = " "
        elif tag == "br":
            self.end_line(keep_empty=True)
        elif tag in BLOCKS:
            self.end_line()
        elif tag == "ruby":
            self.bases = [len(self.line.text)]
        elif tag == "rb" and self.bases[-1:] != [len(self.line.text)]:
            self.bases.append(len(self.line.text))
        elif tag == "img":
            self._picture(attributes.get("alt", "").strip(), "gaiji" in attributes.get("class", ""))
        if tag in HEADINGS:
            self.level = int(tag[1])
        self.in_pre |= tag == "pre"

    def _reading(self, reading: str) -> None:
        if reading:
            start = self.bases.pop(0) if self.bases else len(self.line.text)
            end = self.bases[0] if self.bases else len(self.line.text)
            self.line.ruby.append(Ruby(start, end, repeat_marks(reading)))
            self.bases = self.bases or [end]

    def _picture(self, alt: str, is_gaiji: bool) -> None:
        if CHARACTER.fullmatch(alt) or (is_gaiji and 0 < len(alt) <= LONGEST_GAIJI and "※" not in alt):
            self.write(alt)
        elif is_gaiji or alt.startswith("※"):
            self.write(gaiji(alt.strip("※()（）［＃］")) if alt else GETA)
        elif INITIAL.fullmatch(alt) and not self.line.text.strip("“‘\"'"):
            self.initial = alt
            self.initial_stands_apart = False
        elif len(alt) == 1 and alt.isalpha() and self.line.text:
            self.write(alt)

    def close(self, tag: str) -> None:
        if tag in HEADINGS:
            self._end_heading()
        self.in_pre &= tag != "pre"
        if tag in BLOCKS and not self.level:
            self.end_line()

    def _end_heading(self) -> None:
        if self.level and len(self.line.text) <= LONGEST_HEADING:
            self.line.heading = self.line.text.strip()
            self.line.level = self.level
        self.level = 0
        self.end_line()

    def write(self, text: str) -> None:
        if self.initial and text.strip():
            text = self._with_initial(text)
        if self.aozora:
            text = repeat_marks(accents(text))
        if self.in_pre:
            *whole, rest = text.split("\n")
            for piece in whole:
                self.line.text += piece
                self.end_line(keep_empty=True)
            self.line.text += rest
            return
        parts = []
        last = self.line.text[-1:]
        for at, piece in enumerate(SPACE.split(text)):
            if at % 2:
                self.space += piece
            elif piece:
                if self.space and last:
                    parts.append(joint(last, piece) if "\n" in self.space else " ")
                parts.append(piece)
                last = piece
                self.space = ""
        self.line.text += "".join(parts)

    def _with_initial(self, text: str) -> str:
        """Some books give the letter twice, and hide the one in the text."""
        initial = self.initial
        self.initial = ""
        words = text.lstrip()
        if words.lstrip("“‘\"'").startswith(initial[-1]) or (self.initial_stands_apart and words[:2].istitle()):
            return text
        is_a_word = initial[-1] in "AIO" and not self.initial_stands_apart
        return initial + (text if is_a_word else words)

    def end_line(self, keep_empty: bool = False) -> None:
        if self.line.text or keep_empty:
            self.lines.append(self.line)
            self.line = Line("", anchors=() if self.line.text else self.line.anchors)
            self.bases = []
        self.space = ""
        self.initial_stands_apart = True
