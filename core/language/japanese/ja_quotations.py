"""What stands in 「」 or 『』."""

import re

from ..doc import Doc, Quotation
from .ja_mentions import Phrase

MARK = re.compile("[「『」』\n]")
PARTICLE = re.compile("[はがをにのとでもやだな、。]")
QUOTED_AS_SAID = re.compile("\n|$|[　「『]|(?:と|って|など)(?![いい云言]う[㐀-鿿ァ-ヺのも]|は|の|[「『]|題|書|記)")


def find_quotations(doc: Doc[Phrase]) -> None:
    depth = 0
    start = 0
    for mark in MARK.finditer(doc.text + "\n"):
        if mark[0] in "「『":
            start = start if depth else mark.start()
            depth += 1
        elif depth:
            # A long speech leaves its bracket open, so each paragraph starts afresh.
            depth = 0 if mark[0] == "\n" else depth - 1
            if not depth:
                end = mark.start() if mark[0] == "\n" else mark.end()
                doc.quotations.append(Quotation(start, end, _is_speech(doc.text, start, end)))


def _is_speech(text: str, start: int, end: int) -> bool:
    stands_alone = text[start - 1 : start] in "\n　。、" and not PARTICLE.match(text, end)
    return (
        stands_alone or text[end - 2] in "。！？…" or bool(QUOTED_AS_SAID.match(text, end)) or "。" in text[start:end]
    )
