"""A site's login page or robot check, saved or fetched in place of the book behind it."""

import re

from selectolax.lexbor import LexborHTMLParser

from ...base.errors import InputError
from ..omissions import letters

LOGIN = re.compile(r"\b(?:(?:log|sign)[ -]?(?:in|on)|authentication required)\b|ログイン|サインイン", re.I)
ROBOT_CHECK = re.compile(
    r"just a moment\.\.\.|attention required!|checking your browser|are you (?:a )?(?:human|robot)", re.I
)
NOT_PROSE = "script, style, a, label, button, select, nav, header, footer"
LONGEST_PAGE = 1_000_000  # bytes
# In letters of prose. A story's own page may have a login box too.
LONGEST_NOTICE = 1000
LONGEST_UNTITLED_NOTICE = 100


def refuse_login_page(page: bytes) -> None:
    if len(page) > LONGEST_PAGE:
        return
    tree = LexborHTMLParser(page)
    titles = " ".join(node.text() for node in tree.css("title, h1, h2"))
    has_password = bool(tree.css_first('input[type="password" i]'))
    has_form = bool(tree.css_first("form, input"))
    has_script = bool(tree.css_first("script"))
    for node in reversed(tree.css(NOT_PROSE)):
        node.remove()
    prose = letters(tree.body.text()) if tree.body else 0
    is_bare = prose <= LONGEST_UNTITLED_NOTICE
    if prose > LONGEST_NOTICE:
        return
    if (has_password and is_bare) or (LOGIN.search(titles) and (has_form or is_bare)):
        raise InputError("This is a login page, not a book. Sign in with your browser, and save the book from there.")
    if ROBOT_CHECK.search(titles) and (has_form or has_script):
        raise InputError("This is a site's check for robots, not a book. Save the book with your browser.")
