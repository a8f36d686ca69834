"""What stands in quotation marks."""

import re

from ..doc import Doc, Quotation
from .en_mentions import NameUse

DOUBLE = r"“[^”\n]*”?|\"[^\"\n]*\"?"
SINGLE = r"(?<![^\s(—-])[‘'](?:[^’'\n]|[’'](?=\w)|(?<=s)[’'](?= [a-z]))*[’']?"
ENDS_AS_SPEECH = re.compile(r"[.,;:!?—…-]_?[”\"’']?$|[^”\"’']$")
DOUBLE_ONLY_RATIO = 5  # lines that open with a double mark, for each that opens with a single one
ENDING_LENGTH = 4  # characters


def find_quotations(doc: Doc[NameUse]) -> None:
    # Where speech stands in double marks, a single one that opens a word only drops its letters: 'em.
    double = len(re.findall('^[“"]', doc.text, re.M))
    single = len(re.findall("^[‘']", doc.text, re.M))
    pattern = DOUBLE if double > single * DOUBLE_ONLY_RATIO else f"{DOUBLE}|{SINGLE}"
    for found in re.finditer(pattern, doc.text):
        opens_a_line = not found.start() or doc.text[found.start() - 1] == "\n"
        ends_as_speech = bool(ENDS_AS_SPEECH.search(found[0][-ENDING_LENGTH:]))
        doc.quotations.append(Quotation(*found.span(), opens_a_line or ends_as_speech))
