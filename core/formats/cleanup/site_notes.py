"""What fiction sites and their downloaders put around a story, known by their own markup and labels."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ..document import Line
from ..omissions import Kind, Omissions, letters

MARKED: dict[Kind, str] = {
    "front matter": "#preface dl.tags, #preface p.message, #afterword p.message, #afterword > h2.toc-heading, "
    "dl.work.meta, .preface .summary.module",
    "asides": ".endnote-link, .notes.module, .fff_chapter_notes, .fff_head_notes, .fff_foot_notes, .author-note, "
    "#novel_p, #novel_a, .p-novel__text--preface, .p-novel__text--afterword",
}
STORY = "h1, h2, div.userstuff, .chapter-content, #novel_honbun"
NOTE_LABEL = re.compile(r"(Chapter )?(?:Summary|(?:End )?Notes):?")
STORY_LABEL = re.compile(r"\s*(?:Chapter|Work) Text:?\s*")
LONGEST_NOTE = 5000  # letters


def remove_notes(tree: LexborHTMLParser, omissions: Omissions) -> None:
    for kind, selector in MARKED.items():
        for node in reversed(tree.css(selector)):  # inner ones first
            if not _may_hold_story(node):
                omissions.add(kind, node.text())
                node.remove()
    for label in reversed(tree.css("p:has(+ blockquote)")):
        found = NOTE_LABEL.fullmatch(label.text().strip())
        note = _next_element(label)
        if found and note and not _may_hold_story(note) and (found[1] or "userstuff" in _classes(note)):
            omissions.add("asides", label.text(), note.text())
            label.remove()
            note.remove()


def blank_story_labels(lines: list[Line], omissions: Omissions) -> None:
    """They are meant for screen readers. The line stays, since a table of contents may point at it."""
    for line in lines:
        if STORY_LABEL.fullmatch(line.text):
            omissions.add("furniture", line.text)
            line.text = ""
            line.heading = ""


def _may_hold_story(node: LexborNode) -> bool:
    """An element that was never closed holds all that follows."""
    return letters(node.text()) > LONGEST_NOTE or any(inner.mem_id != node.mem_id for inner in node.css(STORY))


def _classes(node: LexborNode) -> str:
    return node.attributes.get("class") or ""


def _next_element(node: LexborNode) -> LexborNode | None:
    following = node.next
    while following and not following.is_element_node:
        following = following.next
    return following
