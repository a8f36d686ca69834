"""Capitalised names in English, and which of them are one person."""

import re
from collections import Counter

from ..doc import Doc, Figure
from .aliases import Name, group_names
from .lexicon import ACTS, BEFORE_PLACES, PAST, PLACE_ENDINGS, RANKS, ROLES
from .mentions import NameUse

ROLE = re.compile(rf"\b[Tt]he ((?:(?:old|young|little) )?(?:{'|'.join(sorted(ROLES))}))\b")


def find_people(doc: Doc[NameUse]) -> None:
    names = _collect(doc)
    titled = {part for name in names if name.title for part in name.parts}
    people = [name for name in names if _is_person(name, titled)]
    known = {part for name in people for part in name.parts}
    people += [n for n in names if n not in people and len(n.parts) > 1 and _is_fuller(n, known)]
    people += _introductions([name for name in names if name not in people], people)
    taken = set(people)
    groups = [("character", group) for group in group_names(people)]
    groups += [("place", [n]) for n in names if n not in taken and n.count > 1 and n.parts and _is_place(n)]
    figures: dict[tuple[str, tuple[str, ...]], Figure] = {}
    for kind, group in groups:
        figures |= dict.fromkeys(((name.title, name.parts) for name in group), _figure(kind, group))
    for use in doc.mentions:
        use.figure = figures.get((use.title, use.parts))
    doc.mentions = sorted(doc.mentions + _roles(doc) + _narrator(doc), key=lambda use: use.start)


def _collect(doc: Doc[NameUse]) -> list[Name]:
    names: dict[tuple[str, tuple[str, ...]], Name] = {}
    for use in doc.mentions:
        name = names.setdefault((use.title, use.parts), Name(use.title, use.parts))
        name.forms[use.form].append(use.start)
        _note_signs(name.signs, doc.text[max(use.start - 16, 0) : use.start], doc.text[use.end : use.end + 120])
    return list(names.values())


def _note_signs(signs: Counter[str], before: str, after: str) -> None:
    previous = re.findall(r"([A-Za-z]+) (?:the )?$", before)
    following = re.findall(r"^ ([a-z]+)", after)
    signs["acts"] += bool(ACTS.intersection(previous + following))
    signs["does"] += any(word.endswith("ed") or word in PAST for word in following)
    signs["owns"] += after[:2] in ("'s", "’s")
    signs["place"] += bool(BEFORE_PLACES.intersection(previous)) and after[:1] not in "'’"
    signs["the"] += before.lower().endswith("the ")
    if pronoun := re.match(r"[^.A-Z]*?\b(?:(he|his|himself)|she|her|herself)\b", after):
        signs["he" if pronoun[1] else "she"] += 1


def _is_person(name: Name, titled: set[str]) -> bool:
    signs = name.signs
    if not name.parts:
        return signs["the"] >= max(2, name.count / 2)  # the Duchess, but not "Yes, Sir"
    if name.parts[-1] in PLACE_ENDINGS and not name.title:
        return False
    if name.parts[-1].endswith("s") and {name.parts[-1][:-1], name.parts[-1][:-2]} & titled and signs["the"]:
        return False  # the Browns
    if name.title:
        return True
    if _is_place(name):
        return False
    if len(name.parts) == 1 and name.parts[0] in titled:
        return True
    if signs["does"] >= max(2, name.count * 0.3) and not signs["the"]:
        return True
    return signs["acts"] + signs["owns"] / 2 >= max(1 if name.count > 1 else 2, name.count * 0.04)


def _is_fuller(name: Name, known: set[str]) -> bool:
    return not _is_place(name) and len(name.parts) <= 3 and name.parts[-1] in known


def _introductions(others: list[Name], people: list[Name]) -> list[Name]:
    """Ann Lee, named in full once and then only ever called Ann."""
    in_full = {part for name in people if len(name.parts) > 1 for part in name.parts}
    first = {name.parts[0]: name.starts[0] for name in people if len(name.parts) == 1 and name.parts[0] not in in_full}
    return [n for n in others if len(n.parts) == 2 and n.starts[0] < first.get(n.parts[0], 0) and not _is_place(n)]


def _is_place(name: Name) -> bool:
    if name.parts[-1] in PLACE_ENDINGS:
        return len(name.parts) > 1 and not name.title
    return not name.title and name.signs["place"] >= name.count * 0.3 and name.signs["acts"] <= name.count * 0.05


def _figure(kind: str, names: list[Name]) -> Figure:
    forms = {form: starts for name in names for form, starts in name.forms.items()}
    full = [name for name in names if len(name.parts) > 1]
    full = [name for name in full if name.title not in ("Mr", "Miss")]  # too stiff for a label
    full = full or [name for name in names if name.parts and not max(names, key=lambda n: n.count).parts]
    best = max(full, key=lambda name: name.count, default=None)
    formal = max(best.forms, key=lambda form: len(forms[form])) if best else ""
    sexes = {name.sex for name in names if name.title and name.title not in RANKS}
    return Figure(
        kind, formal, 1.0 if kind == "character" else 0.5, "f" if sexes == {"f"} else "m" if sexes == {"m"} else ""
    )


def _roles(doc: Doc[NameUse]) -> list[NameUse]:
    uses: dict[str, list[int]] = {}
    for found in ROLE.finditer(doc.text):
        uses.setdefault(found[1], []).append(found.start(1))
    by_name = {use.form.lower(): use.figure for use in doc.mentions if use.figure}
    floor = max(3, max(Counter(use.figure for use in doc.mentions if use.figure).values(), default=0) / 10)
    found_uses = []
    for role, starts in uses.items():
        figure = by_name.get(role) if len(starts) > 2 else None  # the King and the king
        if figure or len(starts) >= floor:
            figure = figure or Figure(weight=0.5, named=False)
            found_uses += [NameUse(at, role, doc.quotation_at(at) is not None, figure) for at in starts]
    return found_uses


def _narrator(doc: Doc[NameUse]) -> list[NameUse]:
    starts = [found.start() for found in re.finditer(r"\bI\b(?!\.)", doc.text) if not doc.quotation_at(found.start())]
    if len(starts) < max(5, len(doc.text) / 1200):
        return []
    doc.narrator = Figure()
    return [NameUse(at, "I", False, doc.narrator) for at in starts]
