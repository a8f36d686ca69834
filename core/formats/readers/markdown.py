"""Markdown, with an optional title and author in front matter."""

import re

from markdown_it import MarkdownIt

from ..cleanup.html_repair import close_comments
from ..cleanup.typed_ruby import read_typed_ruby
from ..document import CJK, LINE_END, Document
from ..length_check import check_length
from ..omissions import letters
from .html import read_html

NO_TAG = re.compile(
    r"<(?!!--|/?(?:ruby|r[btp]|[bh]r|[abipsu]|em|strong|su[bp]|div|span|center|img|h\d)(?:\s+[\w-]+=|\s*/?>))"
)
NOT_SHOWN = re.compile(
    r"(?s:<!--.*?-->)|!\[[^\[\]]*+\]|\([^()\s]*+(?: \"[^\"\n]*+\")?\)|</?[a-z][^<>]*+>|&#?\w+;|^```.*", re.M
)
DEEPEST = 60  # The parser drops what lies deeper, so such lines are moved up.
TOO_DEEP = re.compile(r"(?m)^(?:[ \t>]|[-*+] |\d+\. ){24,}+")
SCRIPT_SAMPLE = 5000  # characters
JAPANESE_SHARE = 0.25  # of the sample, above which the text counts as Japanese
FRONT_MATTER = re.compile(r"\s*---[ \t]*\n((?:[\w-]+:.*\n|[ \t-].*\n)+?)---[ \t]*\n")


def read_markdown(text: str) -> Document:
    check_length(text, NOT_SHOWN)
    text = re.sub("(?m)^(#{1,6})[\u00a0\u3000]", r"\1 ", LINE_END.sub("\n", text))  # spaces that editors substitute
    fields: dict[str, str] = {}
    if front := FRONT_MATTER.match(text):
        fields = {name: value.strip("\"' \t") for name, value in re.findall(r"^(\w+):(.*)", front[1], re.M)}
        text = text[front.end() :]
    # Japanese writers end a paragraph with one line break; others wrap their lines.
    sample = text[:SCRIPT_SAMPLE]
    breaks = len(re.findall(f"[{CJK}]", sample)) > len(sample) * JAPANESE_SHARE
    text = close_comments(text)
    document = read_html(_as_html(text, breaks))
    document.omissions.visible = letters(NOT_SHOWN.sub("", text))
    read_typed_ruby(document.lines)
    document.title = fields.get("title") or document.title
    document.author = fields.get("author", "")
    return document


def _as_html(text: str, breaks: bool) -> str:
    """Prose that only looks like markup stays: <help me>, [Ann]: hello, and a line that opens with 1984."""
    parser = MarkdownIt("commonmark", {"breaks": breaks, "maxNesting": DEEPEST}).enable("table").disable("reference")
    for kind in ("html_inline", "html_block"):
        parser.add_render_rule(kind, lambda _, tokens, at, *rest: NO_TAG.sub("&lt;", tokens[at].content))
    parser.add_render_rule("list_item_open", lambda _, tokens, at, *rest: _list_item(tokens[at].info))
    return str(parser.render(TOO_DEEP.sub("\n", text)))


def _list_item(number: str) -> str:
    return f"<li>{number}. " if number else "<li>"
