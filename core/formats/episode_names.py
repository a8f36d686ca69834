"""Which files are named as the episodes of one story, and in what order."""

import re
import unicodedata
from pathlib import PurePosixPath

from kanjize import kanji2number

from .chapters.unmarked_headings import is_heading

DIGITS = re.compile(r"\d{1,9}")
KANJI_NUMBER = re.compile("(?<=第)[一二三四五六七八九十百千]+|^[一二三四五六七八九十百千]+(?=$|[話章回\\s_.])")
OPENING = re.compile(r"prologue|プロローグ|序章|序$", re.I)
CLOSING = re.compile(r"epilogue|エピローグ|終章|最終[話章回]", re.I)
VOLUME = re.compile(r"(?:\b|_)(?:book|vol|volume)[\W_]*\d+$|\d+巻$", re.I)
EPISODE_WORD = re.compile(r"(?:(?<![a-z])(?:chapter|chap|ch|episode|ep|part)|第|その)?[\s_.#(\[【-]*$", re.I)
FEWEST_EPISODES = 2
NUMBERS_PER_EPISODE = 2  # at most. Some may be lacking, but the numbers of a catalogue lie far apart.


def numbered_runs(names: list[str]) -> list[list[str]]:
    """Files of one folder whose names are alike up to a number, with the folder's prologue and epilogue."""
    alike: dict[tuple[str, str], list[str]] = {}
    for name in names:
        if (prefix := _before_number(name)) is not None:
            alike.setdefault((_folder(name), prefix.casefold()), []).append(name)
    runs = [sorted(run, key=_numbers) for run in alike.values() if _is_a_run(run)]
    taken = {name for run in runs for name in run}
    folders = [_folder(run[0]) for run in runs]
    for run, folder in zip(runs, folders, strict=True):
        if folders.count(folder) == 1:
            beside = [name for name in names if name not in taken and _folder(name) == folder]
            run[:0] = [name for name in beside if OPENING.search(_stem(name))]
            run += [name for name in beside if CLOSING.search(_stem(name)) and name not in run]
    return runs


def shared_title(run: list[str]) -> str:
    """What the names begin with, or else their folder's name."""
    middle = run[len(run) // 2]  # which is no prologue
    return EPISODE_WORD.sub("", _before_number(middle) or "").strip(" _-") or PurePosixPath(_folder(middle)).name


def _is_a_run(names: list[str]) -> bool:
    if len({_numbers(name) for name in names}) < max(len(names), FEWEST_EPISODES):
        return False
    if any(VOLUME.search(_stem(name)) for name in names):
        return False
    # A number that all share, such as a work's id, says nothing of their order.
    columns = zip(*(_numbers(PurePosixPath(name).name) for name in names), strict=False)
    counted = next((column for column in columns if len(set(column)) > 1), ())
    return bool(counted) and max(counted) - min(counted) < len(names) * NUMBERS_PER_EPISODE


def _folder(name: str) -> str:
    """The folders of a story's parts count as one."""
    folder = PurePosixPath(name).parent
    is_a_part = is_heading(folder.name) and not folder.name.isdigit()
    return str(folder.parent if is_a_part else folder)


def _stem(name: str) -> str:
    return _in_digits(PurePosixPath(name).stem)


def _before_number(name: str) -> str | None:
    found = DIGITS.search(_stem(name))
    return found.string[: found.start()] if found else None


def _numbers(name: str) -> tuple[int, ...]:
    parts = (*PurePosixPath(name).parent.parts, PurePosixPath(name).stem)
    return tuple(int(number) for part in parts for number in DIGITS.findall(_in_digits(part)))


def _in_digits(text: str) -> str:
    return KANJI_NUMBER.sub(_kanji_value, unicodedata.normalize("NFKC", text))


def _kanji_value(found: re.Match[str]) -> str:
    try:
        return str(kanji2number(found[0]))
    except ValueError:
        return found[0]
