"""Capitalised names in English, and which of them are one person."""

import re
from collections import Counter
from collections.abc import Sequence

from ..doc import Doc, Figure, Standing
from ..identity.casting import cast_people
from ..shared.floors import Floor
from ..shared.narrators import cast_narrators
from .en_lexicon import PLACE_ENDINGS, ROLES, sex_of_noun
from .en_mentions import NameUse, is_subject
from .en_name_proposals import join_names
from .en_names import Name, collect_names, sex_of
from .en_pet_names import pet_likeness

ROLE = re.compile(rf"\b[Tt]he ((?:(?:old|young|little) )?(?:{'|'.join(sorted(ROLES))}))\b")
WRITING = "(?:narrative|journal|diary|letter|statement|account|report|story|tale|confession)"
ACCOUNT = re.compile(rf".+['’]s {WRITING}|{WRITING} (?:of|by|from) .+", re.I)
PLURAL_TITLES = frozenset({"Misses", "Messrs"})
NARRATOR_EVERY = 1200  # characters, at least, for one "I" outside speeches
NARRATOR_USES = 5
# How many of a name's uses must show that it is a person's.
TITLE_WITH_THE = Floor(2, 0.5)
INITIAL_ACTS = Floor(3, 0.15)
DOES = Floor(2, 0.3)
PERSON_SIGNS_SHARE = 0.04
TITLED_PLURAL_USES = 5  # with fewer, "Miss Browns" is a plural and no name of its own
LONGEST_NAME = 3  # words
# Shares of a place's uses: at least this after "in" and the like, and at most this beside what people do.
PLACE_SHARE = 0.3
PLACE_ACTS_SHARE = 0.05
# "The miller" is a character if used this often, and no more than this many times less than the commonest name.
ROLE_USES = 3
ROLE_RATIO = 10
PLACE_WEIGHT = 0.5
ROLE_WEIGHT = 0.5


def find_people(doc: Doc[NameUse]) -> None:
    names = collect_names(doc)
    people = _people_among(names)
    # A bride is two figures, so that the rules can tell what holds of her before the wedding and after.
    cast_people(doc, list(people), join_names(doc, list(people)), _person, kept_apart=("married name",))
    for name in names:
        if name not in people and name.count > 1 and name.parts and _is_place(name):
            place = Figure("place", weight=PLACE_WEIGHT)
            for use in name.uses:
                use.figure = place
    doc.mentions = sorted(doc.mentions + _roles(doc), key=lambda use: use.start)
    doc.mentions = sorted(doc.mentions + _narrators(doc), key=lambda use: use.start)


def _people_among(names: list[Name]) -> dict[Name, None]:
    """Those used as people, and then the longer and shorter forms of their names. The keys are an ordered set."""
    names = [name for name in names if PLURAL_TITLES.isdisjoint(name.parts)]
    titled = {part for name in names if name.title for part in name.parts}
    people = dict.fromkeys(name for name in names if _is_person(name, titled))
    known = {part for name in people for part in name.parts}
    people |= dict.fromkeys(name for name in names if len(name.parts) > 1 and _is_fuller(name, known))
    givens = {name.parts[0] for name in people if len(name.parts) > 1}
    shorter = [name for name in names if len(name.parts) == 1 and name.parts[0] in givens]
    people |= dict.fromkeys(name for name in shorter if not _is_place(name) and not name.signs["the"])
    called = [name for name in names if name not in people and len(name.parts) == 1 and _is_only_called(name)]
    people |= dict.fromkeys(name for name in called if any(pet_likeness(name.parts[0], given) for given in givens))
    others = [name for name in names if name not in people]
    return people | dict.fromkeys(_introductions(others, list(people)))


def _is_person(name: Name, titled: set[str]) -> bool:
    signs = name.signs
    if not name.parts:
        return signs["the"] >= TITLE_WITH_THE.of(name.count)  # the Duchess, but not "Yes, Sir"
    if name.parts[-1] in PLACE_ENDINGS and not name.title:
        return False
    if name.parts[-1].endswith("s") and {name.parts[-1][:-1], name.parts[-1][:-2]} & titled:
        if signs["the"] or (name.title and name.count < TITLED_PLURAL_USES):
            return False  # the Browns
    if name.title:
        return name.title != "Miss" or not (name.parts[-1].endswith("s") and signs["the"] * 2 > name.count)
    if len(name.parts[0]) == 1 and len(name.parts) == 1:  # an initial
        return signs["acts"] + signs["does"] >= INITIAL_ACTS.of(name.count)
    if name.patronymic:
        return True
    if _is_place(name):
        return False
    if len(name.parts) == 1 and name.parts[0] in titled:
        return True
    if signs["does"] >= DOES.of(name.count) and not signs["the"]:
        return True
    person_signs = signs["acts"] + signs["dear"] + signs["owns"] / 2
    fewest = 1 if name.count > 1 else 2
    return person_signs >= max(fewest, name.count * PERSON_SIGNS_SHARE)


def _is_only_called(name: Name) -> bool:
    """A pet name may be used only in speech, where nothing shows that it is a person's."""
    is_spoken = sum(use.spoken for use in name.uses) * 2 >= name.count
    return name.count > 1 and is_spoken and not name.signs["the"] and not _is_place(name)


def _is_fuller(name: Name, known: set[str]) -> bool:
    return not _is_place(name) and len(name.parts) <= LONGEST_NAME and name.parts[-1] in known


def _introductions(others: list[Name], people: list[Name]) -> list[Name]:
    """Ann Lee, named in full once and then only ever called Ann."""
    in_full = {part for name in people if len(name.parts) > 1 for part in name.parts}
    first = {name.parts[0]: name.first for name in people if len(name.parts) == 1 and name.parts[0] not in in_full}
    return [n for n in others if len(n.parts) == 2 and n.first < first.get(n.parts[0], 0) and not _is_place(n)]


def _is_place(name: Name) -> bool:
    if name.parts[-1] in PLACE_ENDINGS:
        return len(name.parts) > 1 and not name.title
    is_gone_to = name.signs["place"] >= name.count * PLACE_SHARE
    seldom_acts = name.signs["acts"] <= name.count * PLACE_ACTS_SHARE
    return not name.title and is_gone_to and seldom_acts


def _person(names: Sequence[Name]) -> Figure:
    names = sorted(names, key=lambda name: -name.count)
    surname = next((name.surname for name in names if name.surname), "")
    given = next((name.given for name in names if len(name.given) > 1), "")
    return Figure(
        formal=_formal_name(names),
        sex=sex_of(names),
        sex_is_stated=any(name.titled_sex for name in names),
        surname=surname,
        given=given,
        husband="" if given else next((name.husband for name in names if name.husband), ""),
        standing=_standing(names, surname),
    )


def _formal_name(names: list[Name]) -> str:
    """Of names that are in order of use. "Mr. Ben Brown" and "B. Brown" are too stiff for a label."""
    usual = set(names[0].parts)
    full = [name for name in names if len(name.parts) > 1 and (name.title or not usual or usual & set(name.parts))]
    labels = [name for name in full if name.title not in ("Mr", "Miss") and len(name.parts[0]) > 1]
    labels = labels or [name for name in names if name.parts and not usual]
    # A name that is written out only in a signature or a heading is in capitals.
    forms = Counter(use.form for name in labels[:1] for use in name.uses if not use.form.isupper())
    return max(forms, key=forms.__getitem__, default="")


def _standing(names: list[Name], surname: str) -> Standing:
    titles = {name.title for name in names}
    if titles & {"Mrs", "Lady", "Madame"}:
        return "matron"
    by_surname = sum(n.count for n in names if n.parts in ((), (surname,)) or n.title in ("Sir", "Lord"))
    is_head = sex_of(names) != "f" and by_surname * 2 > sum(name.count for name in names)
    return "head" if is_head else "junior"


def _roles(doc: Doc[NameUse]) -> list[NameUse]:
    uses: dict[str, list[int]] = {}
    for found in ROLE.finditer(doc.text):
        uses.setdefault(found[1], []).append(found.start(1))
    by_name = {use.form.lower(): use.figure for use in doc.mentions if use.figure}
    mentions = Counter(use.figure for use in doc.mentions if use.figure)
    floor = max(ROLE_USES, max(mentions.values(), default=0) / ROLE_RATIO)
    found_uses = []
    for role, starts in uses.items():
        figure = by_name.get(role) if len(starts) > 2 else None  # the King and the king
        if figure or len(starts) >= floor:
            figure = figure or Figure(weight=ROLE_WEIGHT, sex=sex_of_noun(role.split()[-1]), named=False)
            for at in starts:
                subject = is_subject(doc.text, at - len("the "), at + len(role))
                found_uses.append(NameUse(at, role, doc.quotation_at(at) is not None, figure, subject))
    return found_uses


def _narrators(doc: Doc[NameUse]) -> list[NameUse]:
    starts = [found.start() for found in re.finditer(r"\bI\b(?!\.)", doc.text) if not doc.quotation_at(found.start())]
    if len(starts) < max(NARRATOR_USES, len(doc.text) / NARRATOR_EVERY):
        return []
    uses = [NameUse(at, "I", subject=True) for at in starts]
    cast_narrators(doc, uses, ACCOUNT, lambda part: None)
    return uses
