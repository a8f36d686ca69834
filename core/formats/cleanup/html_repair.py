"""Slips in HTML after which a browser, too, would show no more of the story, or would take minutes to."""

import re
from collections import Counter

TAG = re.compile(r"<(/?)([A-Za-z][\w:]*+)([^<>]{0,2000}+)>")
VOID = frozenset("area base br col embed hr img input link meta param source track wbr".split())
SELF_CLOSING = frozenset("p li dt dd tr td th rb rt rp option html head body a".split())  # the next one ends them
RAW_TEXT = ("script", "style", "title", "textarea", "iframe", "noscript", "noframes", "noembed", "xmp", "template")
INLINE = frozenset("b big code em font i nobr s small span strike strong sub sup tt u".split())
MOST_UNCLOSED = 200
COMMENT_MARK = re.compile("<!--|--!?>")
MISTYPED_END = re.compile("[-–—]\\s*>")


def mended(source: str) -> str:
    source = close_comments(re.sub(r"^\s*<\?xml[^>]*>", "", source))
    unclosed = Counter[str]()
    for slash, name, rest in TAG.findall(source):
        if slash:
            unclosed[name.lower()] -= 1
        elif not rest.endswith("/"):
            unclosed[name.lower()] += 1
    last_end = {name: source.lower().rfind(f"</{name}") for name in RAW_TEXT if unclosed[name] > 0}

    def mend(tag: re.Match[str]) -> str:
        slash, name, rest = tag.groups()
        name = name.lower()
        if name in VOID:
            return tag[0]
        if not slash and _closes_itself(rest):
            return f"<{name}{rest[:-1]}></{name}>"
        if unclosed[name] > MOST_UNCLOSED and name not in SELF_CLOSING:  # the parser's time grows with depth squared
            return f"<{slash}{'wbr' if name in INLINE else 'p'}{rest}>"
        if not slash and tag.start() > last_end.get(name, len(source)):
            return f"<unclosed-{name}>"
        return tag[0]

    return re.sub(r"<unclosed-(\w+)>([^<]*)", r"<\1>\2</\1>", TAG.sub(mend, source))


def _closes_itself(attributes: str) -> bool:
    """As XHTML's <script/> does. A slash may also end a value that has no quotes."""
    return attributes.endswith(('"/', "'/", " /")) or (attributes.endswith("/") and "=" not in attributes)


def close_comments(source: str) -> str:
    """A comment that is still open when the next begins, or when the file ends, ends where it was meant to."""
    marks = list(COMMENT_MARK.finditer(source))
    pieces = []
    done = 0
    last_close = max((mark.start() for mark in marks if mark[0] != "<!--"), default=-1)
    for mark, following in zip(marks, [*marks[1:], None], strict=False):
        if mark[0] != "<!--" or (following and following[0] != "<!--"):
            continue
        limit = following.start() if following else len(source)
        if slip := MISTYPED_END.search(source, mark.end(), limit):
            pieces.append(source[done : mark.start()])
            done = slip.end()
        elif mark.start() > last_close:  # nothing shows where, so its words stay
            pieces.append(source[done : mark.start()])
            done = mark.end()
    return "".join([*pieces, source[done:]])
