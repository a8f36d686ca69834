"""Capitalised names in English, and which of them are one person."""

import re
from collections import Counter

from ..cast import Figure
from .aliases import Name, group_names
from .lexicon import ACTS, BEFORE_PLACES, NOT_NAMES, PARTICLES, PAST, PLACE_ENDINGS, ROLES, TITLES

CAPITAL = r"(?:[OD]['’]|Ma?c)?[A-ZÀ-Þ][a-zß-ÿ]+(?:-[A-Z][a-z]+)?"
RUN = re.compile(
    rf"(?<![\w'’-]\w)\b(?:(?:Mr|Mrs|Ms|Dr|St|Rev|Col|Capt|Mme|Mlle)\. +|"
    rf"{CAPITAL} (?:(?:{'|'.join(sorted(PARTICLES))}) )?){{0,5}}"
    rf"{CAPITAL}(?:(?<=King|ueen|Duke|nave) of {CAPITAL})?(?![^\W_])"
)
ROLE = re.compile(rf"\b[Tt]he ((?:(?:old|young|little) )?(?:{'|'.join(sorted(ROLES))}))\b")
ENDEARMENTS = ("Dear", "Dearest", "Poor", "The", "Cousin", "Little", "Old", "Young", "Honourable")


def find_figures(text: str) -> list[Figure]:
    names = _collect(text)
    titled = {part for name in names if name.title for part in name.parts}
    people = [name for name in names if _is_person(name, titled)]
    known = {part for name in people for part in name.parts}
    people += [n for n in names if n not in people and len(n.parts) > 1 and _is_fuller(n, known)]
    people += _introductions([name for name in names if name not in people], people)
    figures = [_figure("character", group) for group in group_names(people)]
    taken = set(people)
    places = [n for n in names if n not in taken and n.count > 1 and n.parts and _is_place(n)]
    return figures + [_figure("place", [name]) for name in places] + _roles(text, figures)


def _collect(text: str) -> list[Name]:
    lower = Counter(re.findall(r"\b[a-z]+\b", text))
    inside = Counter(re.findall(rf"(?<=[a-z,;] ){CAPITAL}", text))
    names: dict[tuple[str, tuple[str, ...]], Name] = {}
    for run in RUN.finditer(text):
        words, start = run[0].split(" "), run.start()
        opens = not re.search(r"[a-z,;] $", text[max(start - 2, 0) : start])
        while words and _is_no_name(words, opens, lower, inside):
            start += len(words.pop(0)) + 1
        if not words:
            continue
        form = text[start : run.end()]
        plain = [word.rstrip(".") for word in words if word]
        title = plain.pop(0) if plain[0] in TITLES else ""
        parts = tuple(word for word in plain if word not in PARTICLES and word.lower() not in PARTICLES)
        name = names.setdefault((title, parts), Name(title, parts))
        name.forms[form].append(start)
        _note_signs(name.signs, text[max(start - 16, 0) : start], text[run.end() : run.end() + 120])
    return list(names.values())


def _is_no_name(words: list[str], opens: bool, lower: Counter[str], inside: Counter[str]) -> bool:
    """Whether the first of these words is no part of a name. A sentence's opening word has a capital whatever it is."""
    word = words[0]
    if word.rstrip(".") in TITLES:
        return False
    if word.removesuffix("s") in TITLES:  # Captains Brown and Grey
        return True
    if not word[:1].isupper() or word in ENDEARMENTS or (word in NOT_NAMES and (opens or len(words) == 1)):
        return True
    unknown = not inside[word] and len(words) > 1 and word.endswith(("ing", "ly", "ed"))
    return opens and (lower[word.lower()] > inside[word] or unknown)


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
    return Figure(kind, forms, formal, 1.0 if kind == "character" else 0.5)


def _roles(text: str, named: list[Figure]) -> list[Figure]:
    figures: dict[str, Figure] = {}
    for found in ROLE.finditer(text):
        figures.setdefault(found[1], Figure("character", weight=0.5)).add(found[1], found.start(1))
    by_name = {form.lower(): figure for figure in named for form in figure.forms}
    floor = max(3, max((figure.count for figure in named), default=0) / 10)
    for role, figure in list(figures.items()):
        if role in by_name and figure.count > 2:
            by_name[role].forms |= figures.pop(role).forms  # the King and the king
    return [figure for role, figure in figures.items() if figure.count >= floor]
