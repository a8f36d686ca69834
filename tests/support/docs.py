"""A text as a language's stages read it, in forms that a table can state."""

from collections import defaultdict

from core.base.kinship import Kin
from core.language import language_named


def read(text, code):
    return language_named(code).read(text)


def name_of(doc, figure):
    return next((mention.form for mention in doc.mentions if mention.figure is figure), None) if figure else None


def people(doc):
    forms = defaultdict(set)
    for mention in doc.mentions:
        if mention.person:
            forms[mention.figure].add(mention.form)
    return sorted(map(sorted, forms.values()))


def speakers(doc):
    return [name_of(doc, quotation.speaker) for quotation in doc.quotations if quotation.is_speech]


def stated(doc):
    return [
        (name_of(doc, tie.source), tie.kind.role if isinstance(tie.kind, Kin) else tie.kind, name_of(doc, tie.target))
        for tie in doc.ties
        if not tie.inferred
    ]
