"""One line of Aozora Bunko notation: notes, gaiji and ruby. Web novels use the same ruby."""

import re

from ...base.book import Ruby
from ..document import Line
from ..omissions import letters
from .aozora_gaiji import GETA, accents, gaiji, repeat_marks

MARK = re.compile("※?［＃|[｜|]|《")
READING = re.compile("《((?:[^《》［]|［[^］]{0,200}］){1,200})》")
KANA_READING = re.compile(r"[ぁ-ゖァ-ヺーゝゞヽヾ〳〴〵・･、﹅゛゜\s]+")
# A note with one bracket mistyped. In speech, 「＃ may begin a hashtag, so it needs the right bracket at its end.
NOTE_BODY = "(?:[^［］\\[\\]「」]|「[^「」［］]*+」){1,200}+"
MISTYPED_NOTE = re.compile(
    rf"(?:[\[「〔【（]＃|[［\[]#)({NOTE_BODY})］|\[＃({NOTE_BODY})\]|［＃({NOTE_BODY})[」\]](?![^［]*］)"
)
KANJI = re.compile("[\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff々〆〇ヶ〻〓※\ufe00-\ufe0f\U000e0100-\U000e01ef]")
SCRIPTS = (KANJI, *map(re.compile, ("[ァ-ヺーヽヾ]", "[ぁ-ゖゝゞ〳〴〵]", "[0-9A-Za-z０-９Ａ-Ｚａ-ｚÀ-ɏͰ-ӿ'’.-]")))
HEADING = re.compile("(?:「(?P<title>.+)」は)?(?P<block>ここから)?(?:同行|窓)?(?P<size>[大中小])見出し")
HEADING_END = re.compile("(?:ここで)?(?:同行|窓)?[大中小]見出し終わり")
LEVELS = {"大": 1, "中": 2, "小": 3}
LONGEST_BASE = 60
DEEPEST_NOTE = 5


def read_lines(sources: list[str], aozora: bool) -> list[Line]:
    """Outside Aozora's own files, 《 》 is ruby only after a bar, or as kana after kanji."""
    lines = []
    waiting = 0  # the level of a block heading whose text is on a later line
    for source in sources:
        reader = _NotationReader(source, aozora)
        line = reader.read()
        waiting = reader.open_level or waiting
        if waiting and line.text.strip():
            line.heading = line.text.strip()
            line.level = waiting
            waiting = 0
        lines.append(line)
    return lines


def read_line(source: str, aozora: bool) -> Line:
    return _NotationReader(source, aozora).read()


def visible_letters(text: str) -> int:
    """Counted without the reader, to check it by."""
    text = _with_notes_mended(text)
    for _ in range(DEEPEST_NOTE):
        text = re.sub("［＃[^［］\n]*+(?:［[^＃［］\n]*+］[^［］\n]*+)*+］", "", text)
    return letters(text)


def plain(source: str, depth: int = 0) -> str:
    if depth >= DEEPEST_NOTE:
        return source
    return _NotationReader(source, aozora=True, depth=depth).read().text.strip()


def _with_notes_mended(source: str) -> str:
    return MISTYPED_NOTE.sub(lambda note: f"［＃{''.join(note.groups(''))}］", source)


def _closers(source: str) -> dict[int, int]:
    """Where each ［ closes. Notes nest, and may quote ordinary brackets."""
    closers = {}
    opened = []
    for bracket in re.finditer("(?<!「)[［］]|[［］](?!」)", source):
        if bracket[0] == "［":
            opened.append(bracket.start())
        elif opened and not _is_quoted(source, opened[-1], bracket.start()):
            closers[opened.pop()] = bracket.start()
    return closers


def _is_quoted(source: str, note: int, bracket: int) -> bool:
    """The first ］ of ［＃「註］」は太字］ belongs to the words that the note is about."""
    quoting = source.startswith("［＃", note) and source.startswith(("」は", "」に", "」の"), bracket + 1)
    return quoting and source.count("「", note, bracket) > source.count("」", note, bracket)


class _NotationReader:
    def __init__(self, source: str, aozora: bool, depth: int = 0) -> None:
        self.source = repeat_marks(accents(_with_notes_mended(source))) if aozora else source
        self.aozora = aozora
        self.depth = depth
        self.closers = _closers(self.source)
        self.out: list[str] = []
        self.line = Line("")
        self.bar: int | None = None  # where in `out` the last bar stands
        self.open_level = 0
        self.heading_start = 0

    def read(self) -> Line:
        at = 0
        while mark := MARK.search(self.source, at):
            self.out += self.source[at : mark.start()]
            if mark[0] == "《":
                at = self._ruby(mark.start())
            elif mark[0].endswith("＃"):
                at = self._note(mark)
            else:
                if mark[0] == "｜" or not self.aozora:
                    self.bar = len(self.out)
                self.out.append(mark[0])  # it is text until a reading claims it
                at = mark.end()
        self.line.text = "".join(self.out) + self.source[at:]
        return self.line

    def _note(self, mark: re.Match[str]) -> int:
        close = self.closers.get(mark.end() - len("［＃"))
        if close is None:
            self.out += mark[0]
            return mark.end()
        note = self.source[mark.end() : close]
        if mark[0].startswith("※"):
            self.out += gaiji(note)
        elif note.endswith("入る") and self.source.startswith("《", close + 1):  # a character set as a picture
            self.out += GETA
        elif heading := HEADING.fullmatch(note):
            self.line.level = LEVELS[heading["size"]]
            if heading["title"]:
                self.line.heading = plain(heading["title"], self.depth + 1)
            else:
                self.open_level = self.line.level
                self.heading_start = len(self.out)
        elif self.open_level and HEADING_END.fullmatch(note):
            self.line.heading = "".join(self.out[self.heading_start :]).strip()
            self.open_level = 0
        return close + 1

    def _ruby(self, at: int) -> int:
        bar = self.bar
        self.bar = None
        if bar is not None and not self.aozora and {"、", "。"} & set(self.out[bar:]):
            bar = None  # it was only a bar
        if bar == len(self.out) - 1:  # ｜《 is how web novels write a real bracket
            self.out.pop()
        elif found := READING.match(self.source, at):
            reading = plain(found[1], self.depth + 1)
            start = self._base(reading) if bar is None else bar
            if bar is not None:
                del self.out[bar]
            if start < len(self.out):
                self.line.ruby.append(Ruby(start, len(self.out), reading))
                return found.end()
        self.out.append("《")
        return at + 1

    def _base(self, reading: str) -> int:
        """Without a bar, a reading covers the run of one script that precedes it."""
        end = len(self.out)
        floor = max(self.line.ruby[-1].end if self.line.ruby else 0, end - LONGEST_BASE)
        if end == floor:
            return end
        last = self.out[-1]
        kana = KANA_READING.fullmatch(reading)
        script = next((script for script in SCRIPTS if script.match(last)), None)
        if not self.aozora and not (kana and script is KANJI):
            return end
        if script is None:
            can_be_read = not last.isspace() and last not in "、。「『（"
            return end - 1 if kana and can_be_read else end
        if KANJI.search(reading) or (last in "はがをのにとも" and reading != "ママ"):  # a title, or emphasis
            return end
        start = end
        while start > floor and script.match(self.out[start - 1]):
            start -= 1
        return start
