"""How people are related, and what they do to each other."""

from collections import Counter, defaultdict

from ..doc import Doc
from ..shared.family_clues import household_clues
from ..shared.floors import Floor
from ..shared.presence import Presence
from .ja_actions import find_actions
from .ja_candidates import candidates_of
from .ja_kinship import find_kinship
from .ja_lexicon import KIN
from .ja_mentions import Phrase
from .ja_phrase_index import PhraseIndex

USUAL_OWNER = Floor(2, 0.3)  # among a role's uses
NO_OWNER_TAGS = ("numeral", "counter", "time", "suffix")


def find_ties(doc: Doc[Phrase]) -> None:
    index = PhraseIndex(doc)
    presence = Presence(doc)
    find_kinship(index, presence)
    doc.clues += household_clues(presence)
    doc.ties += find_actions(index)
    _qualify_roles(index)
    _settle_forms(doc)


def _settle_forms(doc: Doc[Phrase]) -> None:
    """Gives each mention the words by which the graph will know it."""
    for phrase in doc.mentions:
        if phrase.figure:
            form = phrase.core if phrase.core == phrase.figure.formal else phrase.form  # a label needs no 君
            start = phrase.start if phrase.named_from is None else phrase.named_from
            phrase.form = doc.text[start : phrase.start + len(form)]
            phrase.start = start


def _qualify_roles(index: PhraseIndex) -> None:
    """A 大将 who is mostly 海賊の大将 is known by that too."""
    for person in candidates_of([phrase for phrase in index.phrases if phrase.person]):
        if not person.is_role or person.stem in KIN:
            continue
        uses: dict[str, list[tuple[Phrase, Phrase]]] = defaultdict(list)
        for phrase in person.phrases:
            if (owner := index.owner_of(phrase)) and owner.words[-1].tag not in NO_OWNER_TAGS:
                uses[owner.form].append((owner, phrase))
        for form, count in Counter({form: len(pairs) for form, pairs in uses.items()}).most_common(1):
            if count >= USUAL_OWNER.of(person.count):
                for owner, phrase in uses[form]:
                    index.extend(phrase, owner)
