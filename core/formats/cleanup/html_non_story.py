"""Which elements of an HTML page are not the story."""

import re
from contextlib import suppress

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from ..omissions import Kind, letters

NEVER_SHOWN = frozenset("script style head title template noscript noframes noembed iframe desc metadata".split())
NUMBERING = re.compile(
    r"page-?_?(?:num|no\b|break|mark)|line-?_?(?:num|no\b)|\b(?:lnum|ln|pb|pn|pg|page|folio)\b", re.I
)
NUMBER = re.compile(r"\W*(?:(?:page|pg|p|line|l)\W*)?(?:-?\d+[a-z]?|[ivxlc]+)?\W*(?:頁|ページ)?\W*", re.I)
NOTE_MARK = re.compile(r"[\[(（［〔【](?:[*＊※注註]?\s?\d{0,3}|[A-Za-z])[\])）］〕】]|[*＊†‡§※]+\d{0,3}|[注註]\d{1,3}")
RAISED_MARK = re.compile(r"\d{1,3}\)?|[a-z]")
LONGEST_MARK = 20
RULE = re.compile(r"([^{}]*+)\{([^{}]*+)\}")
CONDITIONAL = re.compile(r"/\*.*?(?:\*/|\Z)|@[^{};]*+(?:;|\{(?:[^{}]++|\{[^{}]*+\})*+\}?)", re.S)
SHOWING = re.compile(r"(?<![\w-])(?:display|visibility)\s*:\s*([\w-]+)", re.I)
MOST_RULES = 500
MENU_LINK_SHARE = 0.5  # of its letters, at least


def hidden_by(styles: str, tree: LexborHTMLParser) -> set[int]:
    """The elements that a style sheet hides. Of two rules the later counts, which errs towards showing."""
    hidden: set[int] = set()
    unconditional = "}" + CONDITIONAL.sub("", styles) + "{}"
    rules = [(selector, body) for selector, body in RULE.findall(unconditional) if SHOWING.search(body)]
    for selector, body in rules[:MOST_RULES]:
        if hidden or _hides(body):
            with suppress(SelectolaxError):
                matched = {node.mem_id for node in tree.css(selector.strip()) if node.tag not in ("html", "body")}
                hidden = hidden | matched if _hides(body) else hidden - matched
    return hidden


def why_unread(node: LexborNode, attributes: dict[str, str], hidden: set[int], in_a_line: bool) -> Kind | None:
    """An element that was never closed holds the rest of the story, so its name alone is not believed."""
    tag = node.tag
    meaning = f"{attributes.get('epub:type', '')} {attributes.get('role', '')}"
    named = f"{meaning} {attributes.get('class', '')}"
    if NUMBERING.search(named) and NUMBER.fullmatch(_short_text(node)):
        return "furniture"
    if tag in ("a", "sup", "span") and _is_note_mark(node, attributes, named, in_a_line):
        return "notes"
    if "footnote" in meaning and tag == "aside":
        return "notes"
    if tag != "body" and ("hidden" in attributes or node.mem_id in hidden or _hides(attributes.get("style", ""))):
        return "hidden"
    if tag == "nav" and _is_mostly_links(node):
        return "front matter"
    return None


def _is_mostly_links(node: LexborNode) -> bool:
    linked = sum(letters(link.text()) for link in node.css("a"))
    return linked >= letters(node.text()) * MENU_LINK_SHARE


def _link_in(node: LexborNode) -> LexborNode | None:
    if node.tag == "sup":
        return node.css_first("a")
    return node if node.tag == "a" else None


def _hides(style: str) -> bool:
    return bool(style) and not {"none", "hidden"}.isdisjoint(value.lower() for value in SHOWING.findall(style))


def _short_text(node: LexborNode) -> str:
    text = node.text().strip()
    return text if len(text) <= LONGEST_MARK else "not a mark"


def _is_note_mark(node: LexborNode, attributes: dict[str, str], named: str, in_a_line: bool) -> bool:
    declared = bool(re.search("noteref|fnanchor|footnote-?(?:ref|link|anchor)", named, re.I))
    link = _link_in(node)
    if not declared and not (in_a_line and link and link.attributes.get("href")):
        return False
    text = _short_text(node)
    raised = declared or node.tag == "sup" or node.css_first("sup") or re.search("note|fn|sup", str(attributes), re.I)
    return bool(NOTE_MARK.fullmatch(text) or (raised and RAISED_MARK.fullmatch(text)))
