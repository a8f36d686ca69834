"""Whether one given name is a short form of another."""

import re
from functools import cache
from typing import Literal

from nicknames import NickNamer

Likeness = Literal["by custom", "cut short", "with an ending", ""]
SHORTEST = 3
SHORTEST_CUT = 3  # letters that a name loses when it is cut short
OWN_NICKNAMES = 3  # a form that has more than these is a name in its own right
# Russian short forms are often unlike the name. Each name is given in the spellings of its translators.
RUSSIAN = """
alexander alexandr aleksandr alexandra aleksandra: sasha sanya shura
alexei alexey aleksei alexis: alyosha aliosha lyosha
anastasia nastasya: nastya nastenka
andrei andrey: andryusha
anna: anya anyuta annushka
avdotya evdokia: dunya dounia dunia
boris: borya
darya daria: dasha dashenka dolly
dmitri dmitry dmitrii: mitya dima mitenka
ekaterina katerina yekaterina: katya katia katenka katyusha
elena yelena: lena lenochka
elizaveta lizaveta yelizaveta: liza lise
evgeny yevgeny evgenia: zhenya
fyodor fedor: fedya
grigory grigori: grisha
ivan: vanya vanka
konstantin: kostya
lev lyov: lyova
maria marya: masha mashenka manya
mikhail mihail: misha
nadezhda: nadya nadenka
natalia natalya: natasha
nikolai nikolay: kolya nikolenka
olga: olya olenka
pavel: pasha pavlusha
pyotr petr: petya petrusha
rodion: rodya
sergei sergey: seryozha
sofia sofya sophia: sonya sonia sonechka
stepan: styopa stiva
tatiana tatyana: tanya
varvara: varya varenka
vasily vassily vasili: vasya
vladimir: volodya vova
yuri yury: yura
"""
RUSSIAN_PAIRS = frozenset(
    (short, name)
    for names, _, shorts in (line.partition(":") for line in RUSSIAN.splitlines())
    for name in names.split()
    for short in shorts.split()
)
RUSSIAN_SHORT_FORMS = frozenset(short for short, _ in RUSSIAN_PAIRS)


@cache
def _nicknames() -> NickNamer:
    return NickNamer()


def pet_likeness(short: str, name: str) -> Likeness:
    """Peggy is Margaret by custom, Alex is Alexander cut short, and Maddie is a piece of Madeline with an ending."""
    short = short.lower()
    name = name.lower()
    if (short, name) in RUSSIAN_PAIRS:
        return "by custom"
    if len(short) < SHORTEST or short == name:
        return ""
    stem = re.sub(r"(.)\1$", r"\1", re.sub("(ey|y|ie)$", "", short))
    nicknames = _nicknames().nicknames_of
    if not nicknames(name).isdisjoint((short, stem)) and len(nicknames(short)) <= OWN_NICKNAMES:
        return "by custom"
    if name.startswith((short, short.replace("oo", "ou"))) and len(name) - len(short) >= SHORTEST_CUT:
        return "cut short"
    has_ending = short.endswith(("y", "ie")) and len(stem) >= SHORTEST and len(short) <= len(name)
    return "with an ending" if has_ending and name.startswith(stem) else ""


def is_given_name(word: str) -> bool:
    return bool(_nicknames().nicknames_of(word))
