"""An Aozora Bunko text file: header, legend, body and colophon. Any of them but the body may be missing."""

import re

from ..cleanup.aozora_notation import plain, read_lines, visible_letters
from ..document import Document

RULE = re.compile(r"\s*[-－‐―─=]{8,}\s*")
LEGEND = re.compile(r"\s*[【《［]?(テキスト中に現れる記号について|表記について)")
LEGEND_ENTRY = re.compile(r"\s*(?:[《｜［〔／].{0,6}[：:]|（例）|（数字は|＊|アクセント分解|https?:)")
END_OF_BODY = "［＃本文終わり］"
SOURCE = re.compile(r"\s?(?:翻訳の|この作品の)?(?:[底定]本|原作)(?:・初出|の親本)?[：:；「『]")
CREDIT = re.compile(r"(?:入力者?|校正者?|青空文庫作成ファイル)[：:]")
BIBLIOGRAPHIC = re.compile(r"\s*(?:$|※|[^\s。]{2,10}[：:]|.*\d{4}.*年|[「『].*[」』][^。]*$)")
TRANSLATOR = re.compile(r"(?:Translated by\s+(.+)|(.+?)\s*(?:[改共編監翻校]?訳(?:註|注)?|\sやく))")
CONTRIBUTOR = re.compile(r".+?\s*(?:校訂|校註|校注|編纂|\s編|\s[絵画え])")
SPEECH = re.compile("「.*」")
# In lines.
HEADER_LINES = 8
HEADER_WITHIN = 40
LEGEND_WITHIN = 60
LONGEST_LEGEND = 120
MOST_PROSE_IN_COLOPHON = 20
# In characters. A longer line is prose.
LONGEST_HEADER_LINE = 100
LONGEST_LINE_ABOVE_LEGEND = 200
LONGEST_LEGEND_LINE = 120


def is_aozora(sources: list[str]) -> bool:
    return _legend(sources) is not None or _colophon(sources) < len(sources)


def read_aozora(sources: list[str]) -> Document:
    while not sources[0].strip():
        sources = sources[1:]
    whole = visible_letters("\n".join(sources))
    end = _colophon(sources)
    credits = "\n".join(filter(None, map(plain, sources[end:])))
    sources = sources[:end]
    legend = _legend(sources)
    if legend:
        legend_start, legend_end = legend
        size = _header_size(sources[:legend_start], before_legend=True)
        body = sources[size:legend_start] + sources[legend_end:]
    else:
        size = _header_size(sources, before_legend=False)
        body = sources[size:]
    document = Document(read_lines(body, aozora=True), credits=credits)
    document.omissions.visible = whole
    document.omissions.known["front matter"] = whole - visible_letters("\n".join(body))
    _read_header([text for text in map(plain, sources[:size]) if text], document)
    return document


def _header_size(sources: list[str], before_legend: bool) -> int:
    if before_legend:
        filled = [source for source in sources[:HEADER_WITHIN] if source.strip()]
        if len(filled) <= HEADER_LINES and all(len(source) < LONGEST_LINE_ABOVE_LEGEND for source in filled):
            return len(sources)
    size = next((at for at, source in enumerate(sources) if not source.strip()), len(sources))
    has_body = any(map(str.strip, sources[size:]))
    if has_body and 0 < size <= HEADER_LINES and not _is_story(sources[:size]):
        return size
    return 0


def _is_story(opening: list[str]) -> bool:
    """Of the lines above the first blank one. A title may look like prose, if an author follows it."""
    if SPEECH.fullmatch(opening[-1]):
        return True
    if len(opening) == 1:
        return len(opening[0]) > LONGEST_HEADER_LINE or opening[0].rstrip().endswith(("。", "見出し］"))
    return any(len(text) > LONGEST_HEADER_LINE or text.endswith("。") for text in map(plain, opening[1:]))


def _read_header(header: list[str], document: Document) -> None:
    """The order is title, subtitles, author, then those who translated or edited."""
    translators: list[str] = []
    while len(header) > 2 and (TRANSLATOR.fullmatch(header[-1]) or CONTRIBUTOR.fullmatch(header[-1])):
        line = header.pop()
        if found := TRANSLATOR.fullmatch(line):
            translators.insert(0, found[1] or found[2])
        else:
            document.credits = f"{line}\n{document.credits}"
    if header:
        document.title = header[0]
    if len(header) > 1:
        document.author = re.sub(r"\s+(さく|作|著)$", "", header[-1])
    document.subtitle = " ".join(header[1:-1])
    document.translator = "、".join(translators)


def _legend(sources: list[str]) -> tuple[int, int] | None:
    top = sources[:LEGEND_WITHIN]
    for at, source in enumerate(top):
        ruled = bool(RULE.fullmatch(source))
        following = next((text for text in top[at + 1 :] if text.strip()), "")
        if LEGEND.match(source) or (ruled and (LEGEND.match(following) or following.startswith("《》："))):
            return at, _legend_end(sources, at)
    return None


def _legend_end(sources: list[str], start: int) -> int:
    for end in range(start + 1, min(len(sources), start + LONGEST_LEGEND)):
        source = sources[end]
        if RULE.fullmatch(source):
            return end + 1
        is_a_paragraph = source.startswith("　") and source.rstrip().endswith("。")
        if is_a_paragraph and len(source) > LONGEST_LEGEND_LINE:
            break
    # With no closing rule, only lines that are plainly part of the legend go.
    end = start + 1
    while end < len(sources) and _is_of_the_legend(sources[end]):
        end += 1
    return end


def _is_of_the_legend(source: str) -> bool:
    return not source.strip() or bool(LEGEND.match(source) or LEGEND_ENTRY.match(source))


def _colophon(sources: list[str]) -> int:
    """The colophon's first line. A 底本： line that prose follows belongs to the body."""
    for at in range(len(sources) - 1, -1, -1):
        if LEGEND.match(sources[at]):  # of another work in the same file, which must not pass for credits
            break
        if sources[at].strip() == END_OF_BODY:
            return at
    starts = [at for at, source in enumerate(sources) if SOURCE.match(source)]
    credits = [at for at, source in enumerate(sources) if CREDIT.match(source)]
    if credits and "青空文庫" in "".join(sources[credits[-1] :]):
        start = max((at for at in starts if at < credits[-1]), default=None)
        if start is None or _prose_between(sources, start, credits[-1]) > MOST_PROSE_IN_COLOPHON:
            start = credits[-1]
            while start and sources[start - 1].strip() and BIBLIOGRAPHIC.match(sources[start - 1]):
                start -= 1
    elif starts and "底本" in sources[starts[-1]] and not _prose_between(sources, starts[-1], len(sources)):
        start = starts[-1]
    else:
        return len(sources)
    for earlier in reversed([at for at in starts if at < start]):
        if _prose_between(sources, earlier, start):
            break
        start = earlier
    return start or len(sources)


def _prose_between(sources: list[str], start: int, end: int) -> int:
    return sum(map(_is_prose, sources[start + 1 : end]))


def _is_prose(source: str) -> bool:
    if SPEECH.fullmatch(source):
        return True
    return "。" in source and "青空文庫" not in source and not BIBLIOGRAPHIC.match(source)
