"""The ways in which web novels and word processors write ruby and emphasis, each turned into ｜漢字《かんじ》."""

import re

from ..document import Line
from .aozora_notation import KANJI, read_line

KANA = "[ぁ-ゖァ-ヺーゝゞヽヾ・･﹅]"
BASE = "[^|｜《》≪≫（）()、。\n]{1,30}"
# Word's EQ field: ruby, or a character in a circle.
FIELD_RUBY = re.compile(
    r"EQ [^()]{0,200}\\o(?:\\a[a-z])?\((?:\\s\\(?:up|do) ?-?\d+\((?P<reading>[^()]*)\)|[^(),;])[,;](?P<base>[^()]*)\)",
    re.I,
)
MARKED = [
    re.compile(pattern)
    for pattern in (
        rf"[|｜](?P<base>{BASE})[《≪](?P<reading>[^《》≪≫]{{1,50}})[》≫]",
        rf"[|｜](?P<base>{BASE})[（(](?P<reading>(?:{KANA}|[ 　]){{1,30}})[）)]",
        r"\[\[rb:\s*(?P<base>[^>＞\]]{1,50}?)\s*[>＞]\s*(?P<reading>[^\]]{1,50}?)\s*\]\]",  # pixiv
        r"\[\[emphasismark:\s*(?P<base>[^>\]]{1,200}?)\s*>(?P<reading>)[^\]]{1,3}\]\]",
        r"#(?P<base>[^#_\s]{1,30})__(?P<reading>[^#_]{1,50})__#",  # AlphaPolis
        rf"\{{(?P<base>{KANJI.pattern}{{1,30}})\|(?P<reading>{KANA}{{1,50}})\}}",  # Denden Markdown
        r"(?<![|｜])《《(?P<base>[^《》]{1,500})》》(?P<reading>)",
        FIELD_RUBY.pattern,
    )
]
AFTER_KANJI = re.compile(rf"(?<!{KANJI.pattern})({KANJI.pattern}{{1,20}}+)[（(≪]({KANA}{{1,20}})[）)≫]")
KANA_A_KANJI = 5  # at most. More is an aside.
ESCAPED_BRACKET = re.compile(rf"(?<={KANJI.pattern})[|｜](?=[（(])")


def in_one_notation(source: str, in_parentheses: bool = False) -> str:
    """Kana in parentheses are ruby on Narou. A format that has ruby of its own means them as they stand."""
    for pattern in MARKED:
        source = pattern.sub(lambda found: _ruby(found["base"], found["reading"]), source)
    if in_parentheses:
        source = AFTER_KANJI.sub(_ruby_unless_an_aside, source)
        source = ESCAPED_BRACKET.sub("", source)
    return source


def read_typed_ruby(lines: list[Line]) -> None:
    """For formats that have markup of their own, in which people type ruby all the same."""
    for line in (line for line in lines if not line.ruby and not line.text.isascii()):
        source = in_one_notation(line.text)
        if "《" in source or source != line.text:
            read = read_line(source, aozora=False)
            line.text = read.text
            line.ruby = read.ruby
            line.heading = line.heading and read.text


def _ruby_unless_an_aside(found: re.Match[str]) -> str:
    kanji, kana = found.groups()
    return _ruby(kanji, kana) if len(kana) <= KANA_A_KANJI * len(kanji) else found[0]


def _ruby(base: str, reading: str | None) -> str:
    return f"｜{base}《{reading}》" if reading else base
