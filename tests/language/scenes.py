"""Short texts with a known cast, and what the rules find in them."""

from support.docs import name_of, read

# So that the rules know these people before a test's own sentence.
CAST = {
    "en": 2
    * "Tessa said that she was cold. Colin said that he was not. Tessa smiled to herself. Colin smiled to himself.\n",
    "ja": 2 * "春子は笑った。修平は答えた。春子は言った。修平は黙った。\n",
}
SPEAKS = {"en": "So {} said no.\n", "ja": "{}は言った。\n"}
ROUNDS = {"en": 3, "ja": 6}


def after_cast(text, code):
    return read(CAST[code] + text, code)


def everyone_speaks(names, code):
    """A text in which each name is used as a person's, and no two share a sentence."""
    return "".join(SPEAKS[code].format(name) for name in names) * ROUNDS[code]


def figure_called(doc, form):
    return next(mention.figure for mention in doc.mentions if mention.form == form)


def references(doc, code):
    own = [reference for reference in doc.references if reference.start >= len(CAST[code])]
    return [(doc.text[reference.start : reference.end], name_of(doc, reference.figure)) for reference in own]


def clues(doc, sign):
    found = [clue for clue in doc.clues if clue.sign == sign]
    return [(name_of(doc, clue.source), clue.kin.role, name_of(doc, clue.target)) for clue in found]
