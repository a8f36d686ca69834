"""What stands in quotation marks."""

import re

from ..doc import Doc, Quotation
from .mentions import NameUse

QUOTED = re.compile(r"“[^”\n]*”?|\"[^\"\n]*\"?|(?<![^\s(—-])[‘'](?:[^’'\n]|[’'](?=\w)|(?<=s)[’'](?= [a-z]))*[’']?")
ENDS_AS_SPEECH = re.compile(r"[.,;:!?—…-]_?[”\"’']?$|[^”\"’']$")


def find_quotations(doc: Doc[NameUse]) -> None:
    for found in QUOTED.finditer(doc.text):
        opens_a_line = doc.text[max(found.start() - 1, 0)] == "\n" or not found.start()
        doc.quotations.append(Quotation(*found.span(), opens_a_line or bool(ENDS_AS_SPEECH.search(found[0][-4:]))))
