"""How people are related, and what they do to each other."""

from collections import Counter, defaultdict

from ..doc import Doc
from .actions import find_actions
from .candidates import candidates_of
from .kinship import find_kinship
from .lexicon import KIN
from .mentions import Phrase
from .scene import Scene


def find_ties(doc: Doc[Phrase]) -> None:
    scene = Scene(doc)
    doc.ties = find_kinship(scene)
    _qualify_roles(scene)
    doc.ties += find_actions(scene)
    scene.settle_forms()


def _qualify_roles(scene: Scene) -> None:
    """A 大将 who is mostly 海賊の大将 is known by that too."""
    for person in candidates_of([phrase for phrase in scene.phrases if scene.person(phrase)]):
        if not person.is_role or person.stem in KIN:
            continue
        uses: dict[str, list[tuple[Phrase, Phrase]]] = defaultdict(list)
        for phrase in person.phrases:
            if (owner := scene.owner_of(phrase)) and owner.words[-1].tag not in (
                "numeral",
                "counter",
                "time",
                "suffix",
            ):
                uses[owner.form].append((owner, phrase))
        for form, count in Counter({form: len(pairs) for form, pairs in uses.items()}).most_common(1):
            if count >= max(2, person.count * 0.3):
                for owner, phrase in uses[form]:
                    scene.extend(phrase, owner)
