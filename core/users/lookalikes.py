"""Whether two names could be taken for each other on a screen."""

import unicodedata

import regex

# Accents, punctuation, spaces and what takes no room.
UNSEEN = regex.compile(r"[\u0300-\u036f\p{P}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]")


def look_alike(name: str, other: str) -> bool:
    return not _shapes(name).isdisjoint(_shapes(other))


def _shapes(name: str) -> set[str]:
    """In each case, since a capital I is like an l, and a small one is not."""
    seen = UNSEEN.sub("", unicodedata.normalize("NFKD", name))
    return {"".join(map(_prototype, cased)).casefold() for cased in (seen, seen.casefold(), seen.upper())}


def _prototype(character: str) -> str:
    """The same for all that Unicode lists as confusable with each other."""
    from confusable_homoglyphs.confusables import confusables_data  # a megabyte to load

    likes = [character, *(like["c"] for like in confusables_data.get(character, ()))]
    # The list leads from each character to its prototype, and from the prototype to all of them.
    return str(max(likes, key=lambda like: (len(confusables_data.get(like, ())), like)))
