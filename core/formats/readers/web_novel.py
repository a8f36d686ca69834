"""What Narou, Kakuyomu and their downloaders put around a story: its details, labels, and the author's asides."""

import re
from itertools import pairwise

from ..chapters.unmarked_headings import is_heading
from ..document import Document
from ..omissions import letters

TITLES = ("タイトル", "作品タイトル", "小説タイトル", "作品名", "題名", "title")
AUTHORS = ("作者名", "作者", "著者", "著者名", "author")
EPISODES = ("サブタイトル", "エピソードタイトル")
ASIDES = ("前書き", "後書き", "まえがき", "あとがき")
LABEL = re.compile(r"\s*【([^【】（(]{1,12})(?:[（(]\d+行[）)])?】[：:]?\s*(.*)")
PART_LABEL = re.compile(r"第\d+章|章|章タイトル")
EPISODE_RULE = re.compile(r"\s*[-=]{3,}\s*(?:第\s*\d+\s*部分?|エピソード\s*\d+\s*)開始\s*[-=]{3,}\s*")
DETAIL = re.compile(rf"\s*({'|'.join((*TITLES, *AUTHORS))})\s*[：:]\s*(\S.{{0,99}})", re.I)
MARKED_ASIDE = re.compile(r"［＃ここから([前後]書き)］((?:(?!［＃ここから[前後]書き］).)*?)［＃ここで\1終わり］", re.S)
DIVIDER = "［＃区切り線］"
# In Narou's download of one episode.
AFTER_A_FOREWORD = "*" * 44
BEFORE_AN_AFTERWORD = "*" * 48
LONGEST_TITLE = 100
# In lines.
DETAILS_WITHIN = 12
LONGEST_SYNOPSIS = 200
STORY_WITHIN = 50  # after the details
SCRIPT_SAMPLE = 200


def take_story(sources: list[str], document: Document) -> list[str]:
    """The story's lines, with headings in Aozora notation. The rest goes to the document."""
    labels = [found[1] for source in sources if (found := LABEL.fullmatch(source))]
    opening = LABEL.fullmatch(next((source for source in sources if source.strip()), ""))
    is_labelled = "本文" in labels and (opening or set(labels) & set(EPISODES))
    if is_labelled or any(map(EPISODE_RULE.fullmatch, sources)):
        sources = _by_labels(sources, document)
    elif DIVIDER in sources[:DETAILS_WITHIN]:
        sources = _after_divider(sources, document)
    else:
        sources = _after_details(sources, document)
    text = "\n".join(_without_starred_asides(sources, document))
    document.omissions.add("asides", *(aside for _, aside in MARKED_ASIDE.findall(text)))
    text = MARKED_ASIDE.sub("", text)
    text = re.sub(r"(?m)^\[chapter:(.+)\]$", lambda found: _heading(found[1].strip()), text)
    return re.sub(r"(?m)^\[newpage\]$", "", text).split("\n")


def _heading(title: str, size: str = "中") -> str:
    return f"［＃{size}見出し］{title}［＃{size}見出し終わり］"


def _by_labels(sources: list[str], document: Document) -> list[str]:
    story: list[str] = []
    label = "本文"  # of the field that is being read
    in_an_episode = False
    for source in sources:
        found = LABEL.fullmatch(source)
        if EPISODE_RULE.fullmatch(source):
            document.omissions.add("front matter", source)
            label = "本文"
            in_an_episode = False
            continue
        # Within an episode, 【 】 is more often the story's own, as in a game's status screen.
        if found and (not in_an_episode or _is_structure(found[1], found[2], label)):
            label = found[1]
            source = found[2]
            in_an_episode = found[1] in ("本文", *ASIDES)
            document.omissions.add("front matter", found[0].removesuffix(source) if source else found[0])
        if label == "本文":
            story.append(source)
            in_an_episode |= bool(source.strip())
        elif source.strip() and (heading := _take_field(label, source.strip(), document)):
            story += ["", heading]
            label = "本文"
    return story


def _is_structure(name: str, value: str, current: str) -> bool:
    alone = name in ("タイトル", *ASIDES) and not value
    return alone or name in EPISODES or bool(PART_LABEL.fullmatch(name)) or (name == "本文" and current != "本文")


def _take_field(label: str, value: str, document: Document) -> str:
    """The heading that it gives, if it does. Kakuyomu calls an episode's title by the same label as the book's."""
    if label in EPISODES or (label in TITLES and (document.title or is_heading(value))):
        return _heading(value)
    if PART_LABEL.fullmatch(label):
        return _heading(value, "大")
    if label in TITLES or label in AUTHORS:
        _take_detail(label, value, document)
    document.omissions.add("asides" if label in ASIDES else "front matter", value)
    return ""


def _take_detail(label: str, value: str, document: Document) -> None:
    name = "title" if label.lower() in TITLES else "author"
    setattr(document, name, getattr(document, name) or value)


def _after_divider(sources: list[str], document: Document) -> list[str]:
    """The title, the author, a divider, and perhaps a synopsis up to another divider."""
    end = sources.index(DIVIDER)
    header = [source.strip() for source in sources[:end] if source.strip() and "［＃" not in source]
    if len(header) != 2 or any(line.endswith(("。", "」")) for line in header):
        return sources
    document.title, document.author = header
    rest = sources[end + 1 : end + LONGEST_SYNOPSIS]
    if DIVIDER in rest and "".join(rest).lstrip().startswith(("あらすじ", "掲載ページ")):
        end += 1 + rest.index(DIVIDER)
    document.omissions.add("front matter", *(re.sub("［＃.*?］", "", source) for source in sources[:end]))
    return sources[end + 1 :]


def _after_details(sources: list[str], document: Document) -> list[str]:
    """Lines such as "Title: …" or 【作者名】 that open the file."""
    details = [(TITLES[0], sources[0])] if _is_a_bare_title(sources) else []
    end = len(details)
    while end < min(len(sources), DETAILS_WITHIN):
        found = DETAIL.fullmatch(sources[end]) or LABEL.fullmatch(sources[end])
        if found and found[1].lower() in (*TITLES, *AUTHORS) and (found[2] or sources[end + 1 :]):
            label, value = found.groups()
            if not value:  # it stands on the next line
                end += 1
                value = sources[end]
            details.append((label, value))
        elif sources[end].strip():
            break
        end += 1
    has_title = any(label.lower() in TITLES for label, _ in details)
    has_story = any(map(letters, sources[end : end + STORY_WITHIN]))
    if not has_title or not has_story:
        return sources
    for label, value in details:
        _take_detail(label, value.strip(), document)
    document.omissions.add("front matter", *sources[:end])
    return sources[end:]


def _is_a_bare_title(sources: list[str]) -> bool:
    """A short first line, with the author's name on the next."""
    first = sources[0].strip() if sources else ""
    byline = DETAIL.fullmatch("".join(sources[1:2]))
    is_plain = 0 < len(first) <= LONGEST_TITLE and not (DETAIL.fullmatch(first) or LABEL.fullmatch(first))
    return is_plain and not is_heading(first) and byline is not None and byline[1].lower() in AUTHORS


def _without_starred_asides(sources: list[str], document: Document) -> list[str]:
    """Only if they are shorter than their episode, since any book may part its scenes with stars."""
    has_stars = AFTER_A_FOREWORD in sources or BEFORE_AN_AFTERWORD in sources
    if not has_stars or "".join(sources[:SCRIPT_SAMPLE]).isascii():
        return sources
    story: list[str] = []
    starts = [at + 1 for at, source in enumerate(sources) if is_heading(source.strip()) or "見出し］" in source]
    for start, following in pairwise([0, *starts, len(sources) + 1]):
        episode = sources[start : following - 1]
        first = episode.index(AFTER_A_FOREWORD) + 1 if episode.count(AFTER_A_FOREWORD) == 1 else 0
        last = episode.index(BEFORE_AN_AFTERWORD) if episode.count(BEFORE_AN_AFTERWORD) == 1 else len(episode)
        asides = "".join(episode[:first] + episode[last:])
        if letters(asides) < letters("".join(episode[first:last])):
            document.omissions.add("asides", asides)
            episode = episode[first:last]
        story += episode + sources[following - 1 : following]
    return story
