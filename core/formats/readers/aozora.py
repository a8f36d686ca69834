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
HEADER_LINES = 8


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
    size = _header_size(sources[: legend[0]] if legend else sources, bool(legend))
    body = sources[size : legend[0]] + sources[legend[1] :] if legend else sources[size:]
    document = Document(read_lines(body, aozora=True), credits=credits)
    document.omissions.visible = whole
    document.omissions.known["front matter"] = whole - visible_letters("\n".join(body))
    _read_header([text for text in map(plain, sources[:size]) if text], document)
    return document


def _header_size(sources: list[str], before_legend: bool) -> int:
    filled = [at for at, source in enumerate(sources[:40]) if source.strip()]
    if before_legend and len(filled) <= HEADER_LINES and all(len(sources[at]) < 200 for at in filled):
        return len(sources)
    size = next((at for at, source in enumerate(sources) if not source.strip()), len(sources))
    prose = any(len(text) > 100 or text.endswith("。") for text in map(plain, sources[1:size][:HEADER_LINES]))
    prose |= size > 0 and bool(SPEECH.fullmatch(sources[size - 1]))
    alone = size == 1 and (len(sources[0]) > 100 or sources[0].rstrip().endswith(("。", "見出し］")))
    return 0 if prose or alone or size > HEADER_LINES or not any(map(str.strip, sources[size:])) else size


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
    top = sources[:60]
    for at, source in enumerate(top):
        ruled = bool(RULE.fullmatch(source))
        following = next((text for text in top[at + 1 :] if text.strip()), "")
        if LEGEND.match(source) or (ruled and (LEGEND.match(following) or following.startswith("《》："))):
            for end in range(at + 1, min(len(sources), at + 120)):
                if RULE.fullmatch(sources[end]):
                    return at, end + 1
                if sources[end].startswith("　") and sources[end].rstrip().endswith("。") and len(sources[end]) > 120:
                    break
            # With no closing rule, only lines that are plainly part of the legend go.
            end = at + 1
            while end < len(sources) and (
                not sources[end].strip() or LEGEND.match(sources[end]) or LEGEND_ENTRY.match(sources[end])
            ):
                end += 1
            return at, end
    return None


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
        if start is None or _prose_between(sources, start, credits[-1]) > 20:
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
    return sum(
        bool(SPEECH.fullmatch(s)) or (not BIBLIOGRAPHIC.match(s) and "青空文庫" not in s and "。" in s)
        for s in sources[start + 1 : end]
    )
