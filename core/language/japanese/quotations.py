"""What stands in 「」 or 『』."""

import re

from ..doc import Doc, Quotation
from .mentions import Phrase

MARK = re.compile("[「『」』\n]")


def find_quotations(doc: Doc[Phrase]) -> None:
    depth = start = 0
    for mark in MARK.finditer(doc.text + "\n"):
        if mark[0] in "「『":
            start = start if depth else mark.start()
            depth += 1
        elif depth:
            # A long speech leaves its bracket open, so each paragraph starts afresh.
            depth = 0 if mark[0] == "\n" else depth - 1
            if not depth:
                doc.quotations.append(Quotation(start, mark.start() if mark[0] == "\n" else mark.end()))
