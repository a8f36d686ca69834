"""Markdown, with an optional title and author in front matter."""

import re

from markdown_it import MarkdownIt

from .document import CJK, LINE_END, Document
from .html import read_html
from .notation import read_lines

FRONT_MATTER = re.compile(r"\s*---[ \t]*\n((?:[\w-]+:.*\n|[ \t-].*\n)+?)---[ \t]*\n")


def read_markdown(text: str) -> Document:
    text = LINE_END.sub("\n", text)
    fields: dict[str, str] = {}
    if front := FRONT_MATTER.match(text):
        fields = {name: value.strip("\"' \t") for name, value in re.findall(r"^(\w+):(.*)", front[1], re.M)}
        text = text[front.end() :]
    # Japanese writers end a paragraph with one line break; others wrap their lines.
    breaks = len(re.findall(f"[{CJK}]", text[:5000])) > len(text[:5000]) / 4
    document = read_html(MarkdownIt("commonmark", {"breaks": breaks}).enable("table").render(text))
    for line in document.lines:
        if "《" in line.text and not line.ruby:
            (read,) = read_lines([line.text], aozora=False)
            line.text, line.ruby, line.heading = read.text, read.ruby, line.heading and read.text
    document.title = fields.get("title") or document.title
    document.author = fields.get("author", "")
    return document
