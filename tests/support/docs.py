"""A text as a language's stages read it, in forms that a table can state."""

from collections import defaultdict

from core.base.kinship import Kin
from core.language import language_named

# So that the rules know these people before a test's own sentence.
CAST = {
    "en": "Ann said that she was cold. Ben said that he was not. Ann smiled to herself. Ben smiled to himself.\n" * 2,
    "ja": "春子は笑った。太郎は答えた。春子は言った。太郎は黙った。\n" * 2,
}


def read(text, code, cast=False):
    return language_named(code).read((CAST[code] if cast else "") + text)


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


def references(doc, code):
    own = [reference for reference in doc.references if reference.start >= len(CAST[code])]
    return [(doc.text[reference.start : reference.end], name_of(doc, reference.figure)) for reference in own]


def stated(doc):
    return [
        (name_of(doc, tie.source), tie.kind.role if isinstance(tie.kind, Kin) else tie.kind, name_of(doc, tie.target))
        for tie in doc.ties
        if not tie.inferred
    ]
