"""What stands in quotation marks."""

import re

from ..doc import Doc, Quotation
from .mentions import NameUse

QUOTED = re.compile(r"“[^”\n]*”?|\"[^\"\n]*\"?|(?<![^\s(—-])[‘'](?:[^’'\n]|[’'](?=\w))*[’']?")


def find_quotations(doc: Doc[NameUse]) -> None:
    doc.quotations = [Quotation(*found.span()) for found in QUOTED.finditer(doc.text)]
