"""Those who are known only as someone's wife or son."""

from collections import Counter, defaultdict
from dataclasses import replace

from ...base.kinship import Kin
from ..doc import Doc, Figure
from ..shared.floors import Floor
from .ja_kin_phrases import KinPhrase, kin_phrases
from .ja_mentions import Phrase
from .ja_phrase_index import PhraseIndex

OF_OTHERS = ("奥", "奥方", "夫人", "嬢", "令嬢", "細君", "妻君")  # never said of one's own
NOBODY_IN_PARTICULAR = ("子", "親類", "親戚")
WIFE = Kin("spouse", "f")
NEAR = 450  # characters
HOUSEHOLD = 0.2  # a surname that is the subject less often than this mostly means the house
# Weights in the cast.
USUAL_OWNER_WEIGHT = 0.8  # 母, who is one person's throughout
OWNED_WEIGHT = 0.7  # 太郎の母
VAGUE_BELOW = 0.4  # a word that anyone may be called gets no owner
OWNERLESS_WEIGHT = 0.35
SEVERAL_OWNERS_WEIGHT = 0.2
# For a bare kin word to be one person's.
BARE_USES = Floor(4, 0.4)  # to be exceeded, among all its mentions
AFTER_THE_OWNER = Floor(3, 0.7)  # among its uses that follow anyone
NARRATORS_USES = 12  # to be the narrator's, though others are said to have one
TIED_USES = 8  # the first ones, which stand as evidence of the tie
OwnedKin = tuple[Figure, Kin | str]  # whose, and what


def cast_relatives(doc: Doc[Phrase]) -> None:
    index = PhraseIndex(doc)
    _part_by_narrator(index)
    owned: dict[OwnedKin, list[KinPhrase]] = defaultdict(list)
    bare: dict[Figure, list[KinPhrase]] = defaultdict(list)
    for use in kin_phrases(index):
        if use.bearer or not use.kin.is_family or use.word in NOBODY_IN_PARTICULAR:
            continue
        by_narrator = use.owner and use.owner is doc.narrator_at(use.phrase.start)
        if use.owner and use.owner.named and not (by_narrator and use.phrase.person):
            owned[_place(use.owner, use)].append(use)
        elif use.phrase.person and not use.phrase.spoken and (by_narrator or not use.owning):
            bare[use.phrase.person].append(use)
    known = _titled_wives(index) | _bare_words(index, bare, owned) | _uncles(index, owned)
    for (owner, what), uses in owned.items():
        place = (owner, what)
        if place in known or len(uses) > 1 or uses[0].phrase.subject:
            relative = known.get(place) or Figure(
                weight=OWNED_WEIGHT, sex=uses[0].kin.sex, named=False, is_relative=True
            )
            relative.sex_is_stated |= relative.is_relative and bool(relative.sex)
            for use in uses:
                use.phrase.figure = relative
                use.phrase.relative_of = owner
                index.extend(use.phrase, use.owning or use.phrase)


def _place(owner: Figure, use: KinPhrase) -> OwnedKin:
    """Aの細君 is Aの奥さん, but Aの叔母 need not be Aの伯母."""
    only_one = use.kin.place in ("spouse", "parent") and use.word not in ("先妻", "後妻")
    return owner, use.kin if only_one else use.word


def _part_by_narrator(index: PhraseIndex) -> None:
    """One narrator's 父 is not another's."""
    figures: dict[tuple[Figure, Figure | None], Figure] = {}
    if len({narrator for _, narrator in index.doc.narrators}) > 1:
        for use in kin_phrases(index):
            if (figure := use.phrase.person) and not figure.named and use.kin.is_family:
                key = figure, index.doc.narrator_at(use.phrase.start)
                use.phrase.figure = figures.setdefault(key, replace(figure))


def _titled_wives(index: PhraseIndex) -> dict[OwnedKin, Figure]:
    """山田夫人 is 山田の奥さん."""
    figures = dict.fromkeys(phrase.person for phrase in index.phrases)
    wives = {figure.surname: figure for figure in figures if figure and figure.standing == "matron" and figure.surname}
    return {(f, WIFE): wives[f.surname] for f in figures if f and f.standing == "head" and f.surname in wives}


def _uncles(index: PhraseIndex, owned: dict[OwnedKin, list[KinPhrase]]) -> dict[OwnedKin, Figure]:
    """山田の叔父 is no uncle of 山田's but Uncle 山田, where 山田 mostly means a house. 山田の叔母 is his wife."""
    subjects = Counter(phrase.core for phrase in index.phrases if phrase.subject)
    uses = Counter(phrase.core for phrase in index.phrases)
    found: dict[OwnedKin, Figure] = {}
    for (owner, what), own in list(owned.items()):
        by_surname = [use for use in own if use.owning and use.owning.form == owner.surname]
        if subjects[owner.surname] >= uses[owner.surname] * HOUSEHOLD or own[0].kin.place in ("spouse", "child"):
            continue
        for use in by_surname:
            use.phrase.in_household = True
        if by_surname and own[0].kin == Kin("aunt or uncle", "m"):
            found[owner, what] = owner
        elif by_surname and own[0].kin == Kin("aunt or uncle", "f"):
            owned[owner, WIFE] += owned.pop((owner, what))
    return found


def _bare_words(
    index: PhraseIndex, bare: dict[Figure, list[KinPhrase]], owned: dict[OwnedKin, list[KinPhrase]]
) -> dict[OwnedKin, Figure]:
    """Gives 母 an owner if she is one person's throughout. Otherwise she ranks low, being several people."""
    found: dict[OwnedKin, Figure] = {}
    mentions = Counter(phrase.figure for phrase in index.phrases)
    for figure, uses in bare.items():
        if figure.named or figure.weight < VAGUE_BELOW:
            continue
        owners = [owner for owner, what in owned if (owner, what) == _place(owner, uses[0])]
        if len(uses) > BARE_USES.of(mentions[figure]) and (owner := _usual_owner(index, uses, owners)):
            same = found.setdefault(_place(owner, uses[0]), figure)  # 母 and おふくろ
            same.weight = USUAL_OWNER_WEIGHT
            same.is_relative = True
            for phrase in (phrase for phrase in index.phrases if phrase.figure is figure and same is not figure):
                phrase.figure = same
            for use in uses[:TIED_USES]:
                use.phrase.relative_of = owner
        else:
            figure.weight = SEVERAL_OWNERS_WEIGHT if len(owners) > 1 else OWNERLESS_WEIGHT
    return found


def _usual_owner(index: PhraseIndex, uses: list[KinPhrase], known: list[Figure]) -> Figure | None:
    """Whose wife a bare 妻 is: the narrator's, or else that of whoever is usually the subject before her."""
    if uses[0].word in OF_OTHERS:
        return None
    if (narrator := index.doc.narrator_at(uses[0].phrase.start)) and uses[0].kin.place != "child":
        told = sum(any(p.figure is narrator for p in index.before(use.at, NEAR)) for use in uses)
        if told * 2 > len(uses) and (not known or len(uses) >= NARRATORS_USES or narrator in known):
            return narrator
    owners: Counter[Figure] = Counter()
    for use in uses:
        subjects = (index.named(p) for p in index.before(use.at, NEAR) if p.subject and not p.spoken)
        if owner := next(filter(None, subjects), None):
            owners[owner] += 1
    for owner, count in owners.most_common(1):
        # The book must say Aの妻 once, or be all about A, and 妻 must follow nobody else nearly as often.
        is_hero = uses[0].kin.place == "parent" and not known and owner is index.hero
        if (owner in known or is_hero) and count >= AFTER_THE_OWNER.of(owners.total()):
            return owner
    return None
