"""Whether two names could be taken for each other on a screen."""

import unicodedata

import regex

# Accents, what takes no room, and spaces and punctuation unless they part two numbers.
UNSEEN = regex.compile(r"[\u0300-\u036f\p{Default_Ignorable_Code_Point}\u2800]|(?<!\d)[\p{P}\p{Z}]|[\p{P}\p{Z}](?!\d)")
SMALL_CAPITAL = regex.compile(r"LATIN LETTER SMALL CAPITAL (\w)")


def look_alike(name: str, other: str) -> bool:
    return _shape(name) == _shape(other)


def look_alike_in_any_case(name: str, other: str) -> bool:
    """A capital I is like an l, and a small one is not, so each case is tried."""

    def shapes(text: str) -> set[str]:
        return {_shape(cased).casefold() for cased in (text, text.casefold(), text.upper())}

    return not shapes(name).isdisjoint(shapes(other))


def _shape(name: str) -> str:
    seen = UNSEEN.sub("", unicodedata.normalize("NFKD", name))
    return "".join(_prototype(_full_size(character)) for character in seen)


def _full_size(character: str) -> str:
    small = SMALL_CAPITAL.fullmatch(unicodedata.name(character, ""))
    return small[1] if small else character


def _prototype(character: str) -> str:
    """The same for all that Unicode lists as confusable with each other."""
    from confusable_homoglyphs.confusables import confusables_data  # a megabyte to load

    likes = [character, *(like["c"] for like in confusables_data.get(character, ()))]
    # The list leads from each character to its prototype, and from the prototype to all of them.
    return str(max(likes, key=lambda like: (len(confusables_data.get(like, ())), like)))
