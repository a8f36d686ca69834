"""What stands in quotation marks."""

import re

from ..doc import Doc, Quotation
from .en_mentions import NameUse

DOUBLE = r"“[^”\n]*”?|\"[^\"\n]*\"?"
SINGLE = r"(?<![^\s(—-])[‘'](?:[^’'\n]|[’'](?=\w)|(?<=s)[’'](?= [a-z]))*[’']?"
ENDS_AS_SPEECH = re.compile(r"[.,;:!?—…-]_?[”\"’']?$|[^”\"’']$")


def find_quotations(doc: Doc[NameUse]) -> None:
    # Where speech stands in double marks, a single one that opens a word only drops its letters: 'em.
    double, single = (len(re.findall(f"^[{marks}]", doc.text, re.M)) for marks in ('“"', "‘'"))
    for found in re.finditer(DOUBLE if double > single * 5 else f"{DOUBLE}|{SINGLE}", doc.text):
        opens_a_line = doc.text[max(found.start() - 1, 0)] == "\n" or not found.start()
        doc.quotations.append(Quotation(*found.span(), opens_a_line or bool(ENDS_AS_SPEECH.search(found[0][-4:]))))
