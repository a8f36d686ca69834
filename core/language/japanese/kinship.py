"""Family and roles, from the ways that Japanese states them."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from ...base.kinship import Kin
from ..doc import Figure, Tie
from .lexicon import COUPLES, KIN, PAIRS, POLITE_ONLY
from .mentions import CALLED, KANJI, Phrase, unprefixed
from .scene import Scene

APPOSITION = re.compile("(?:の|、|である|なる|たる|にあたる|に当たる|で、?|、?すなわち)?")
COPULA = re.compile(
    "(?:です|でし|である|であっ|であり|だ[。っがよ」]|で、|なり|なの|にあた|に当た|でござ)(?!か|ろう|ょう)"
)
MARRIAGE = re.compile(
    "(?:と(?:結婚|祝言|夫婦にな)|に嫁[いぎぐし]|を(?:妻|嫁)に|を娶|をめと)"
    "[^。、なせず]{0,3}(?:た(?![いかがくら])|て(?![もはくほや])|り)"
)
# After these, a kin word belongs to whoever is thinking, or to the name that it is written against.
OWNER_UNKNOWN = re.compile("(?:わが|我が|吾が|[㐀-鿿])$")
SAME_PERSON = re.compile("こと|の(?:正体|本名)は、?(?:実は|じつは)?、?|は、?(?:実は|じつは)、?")
RENAMED = re.compile("と(?:名乗|名の[っりる]|名を改|改名|名を変|名をかえ)")
OF_OTHERS = ("奥", "奥方", "夫人", "嬢", "令嬢", "細君", "妻君")  # never said of one's own
NEAR = 150
OFTEN = 3  # times that a word is the subject of what people do


def kin_word(phrase: Phrase) -> str:
    word = unprefixed(phrase.core)
    return word if word in KIN and (phrase.polite or word not in POLITE_ONLY) else ""


def find_kinship(scene: Scene) -> list[Tie]:
    """Also casts those who are known only as someone's wife or son."""
    stated: list[Tie] = []
    guessed: list[Tie] = []
    hinted: list[Tie] = []
    unnamed: dict[tuple[Figure, str], list[tuple[Phrase, Phrase]]] = defaultdict(list)
    alone: dict[Figure, list[int]] = defaultdict(list)
    for at, phrase in enumerate(scene.phrases):
        word, other = _kin_and_name(scene, at)
        if not word:
            continue
        owning = scene.owner_of(phrase)
        owner = owning and scene.person(owning)
        span = scene.sentence(phrase)
        if owning and owner:
            if other := other or _topic(scene, at, owner):
                stated.append(Tie(other, KIN[word], owner, span))
            elif owner is scene.narrator and (figure := scene.person(phrase)):
                alone[figure].append(at)
            elif owner.named:
                unnamed[owner, word].append((owning, phrase))
        elif other and not phrase.spoken:
            owner, sure = _implied_owner(scene, at, other)
            if owner:
                (guessed if sure else hinted).append(Tie(other, KIN[word], owner, span))
        elif not owning and not other and not phrase.spoken and (figure := scene.person(phrase)):
            alone[figure].append(at)
    hints = Counter(link[:3] for link in hinted)
    guessed += [link for link in hinted if hints[link[:3]] > 1]
    stated += _pairs(scene) + _marriages(scene)
    stated += _unnamed_kin(scene, unnamed, alone)
    return [
        link
        for link in stated + [tie._replace(inferred=True) for tie in _agreed(guessed, stated)]
        if link.source is not link.target
    ]


def _kin_and_name(scene: Scene, at: int) -> tuple[str, Figure | None]:
    """The kin word in a phrase, and the name that goes with it: 妻の春子, 妻春子, 春子という妻."""
    phrase = scene.phrases[at]
    word = kin_word(phrase)
    if not word:
        named = scene.named(phrase) if phrase.lead in KIN and phrase.lead not in POLITE_ONLY else None
        return (phrase.lead, named) if named else ("", None)
    for following in scene.phrases[at + 1 : at + 2]:
        gap = scene.between(phrase, following)
        named = scene.named(following)
        # In 父の気持, an ordinary word is something of the father's, even if it once passed for a name.
        if gap == "の" and not _looks_like_a_name(following) and scene.acts[following.core] < OFTEN:
            continue
        if named and named is not scene.narrator and not _owns_kin(scene, at + 1, gap):
            owned = scene.owner_of(phrase) is not None
            if APPOSITION.fullmatch(gap) and (owned or gap not in ("、", "で", "で、")):
                return word, named
            if (
                owned
                and gap in ("は", "の名は", "の名前は")
                and re.match("と[いい言云申]|で[すあ]|だ", scene.following(following))
            ):
                return word, named
    if at and scene.between(scene.phrases[at - 1], phrase) in CALLED:
        return word, scene.named(scene.phrases[at - 1])
    return word, None


def _looks_like_a_name(phrase: Phrase) -> bool:
    return (
        phrase.named
        or phrase.polite
        or len(phrase.words) > 1
        or phrase.words[0].tag != "noun"
        or not KANJI.match(phrase.core)
    )


def _owns_kin(scene: Scene, at: int, gap: str) -> bool:
    """In 弟の山田の叔父, it is not 山田 who is the brother."""
    phrase = scene.phrases[at]
    return phrase.of and (gap == "、" or any(kin_word(following) for following in scene.phrases[at + 1 : at + 2]))


def _topic(scene: Scene, at: int, owner: Figure) -> Figure | None:
    """The B of BはAの妻である."""
    phrase = scene.phrases[at]
    if not COPULA.match(scene.following(phrase)):
        return None
    if at < 2 or scene.between(scene.phrases[at - 2], scene.phrases[at - 1]) not in ("は", "は、", "が", "は実は"):
        return None
    return figure if (figure := scene.named(scene.phrases[at - 2])) is not owner else None


def _implied_owner(scene: Scene, at: int, other: Figure) -> tuple[Figure | None, bool]:
    """Whose sister 妹の春子 is: the person last spoken of. Also whether nobody else comes into question."""
    phrase = scene.phrases[at]
    before = phrase.start - len(phrase.lead)
    if OWNER_UNKNOWN.search(scene.text, max(before - 2, 0), before):
        return None, False
    told = [
        (p, figure)
        for p in scene.before(at, NEAR)
        if not p.spoken and (figure := scene.named(p)) and figure is not other
    ]
    if not told:
        return scene.narrator, "娘" not in phrase.lead + phrase.core  # which is also any girl
    (last, owner), start = told[0], scene.sentence(phrase)[0]
    pointed_at = scene.text.endswith(("その", "其の", "彼の", "彼女の"), 0, before)
    alone = all(figure is owner for p, figure in told if p.start >= start or last.start < start)
    return owner, pointed_at or (alone and (last.start >= start or owner is scene.narrator))


def _type(tie: Tie) -> str:
    return tie.kind.type if isinstance(tie.kind, Kin) else tie.kind


def _agreed(guessed: list[Tie], stated: list[Tie]) -> list[Tie]:
    """A guess stands unless the same two people are related in another way, more firmly or as often."""
    votes: dict[frozenset[Figure], Counter[tuple[str, Figure]]] = defaultdict(Counter)
    for link in guessed + stated * 3:
        votes[frozenset((link.source, link.target))][_type(link), link.source] += 1
    kept = []
    for link in guessed:
        rivals = votes[frozenset((link.source, link.target))]
        if all(count < rivals[_type(link), link.source] for (kind, _), count in rivals.items() if kind != _type(link)):
            kept.append(link)
    return kept


def _pairs(scene: Scene) -> list[Tie]:
    links = []
    people = [(phrase, figure) for phrase in scene.phrases if (figure := scene.person(phrase))]
    for (left, first), (right, second) in pairwise(people):
        if right.start - left.start > 40:
            continue
        gap, rest, span = scene.between(left, right), scene.following(right, 14), scene.sentence(right)
        kind = ""
        if gap in ("と", "と、", "、"):
            said = re.match(f"(?:の|は、?|とは、?)({'|'.join(PAIRS)})(?!では|じゃ|のよう|に|同[様然]|みたい|分)", rest)
            couple = any(
                re.search(a, unprefixed(left.core)) and re.search(b, unprefixed(right.core)) for a, b in COUPLES
            )
            kind = PAIRS[said[1]] if said else "spouse" if couple and gap != "、" else ""
        if (
            SAME_PERSON.fullmatch(gap)
            and (gap == "こと" or re.match("だ[っ。よ」]|で[すしあ](?!か)|なの|と[いい言]", rest))
        ) or (gap in ("は", "は、", "が") and RENAMED.match(rest)):
            kind = "same_as"
        if kind:
            links.append(Tie(first, kind if kind == "same_as" else Kin(kind), second, span))
    return links


def _marriages(scene: Scene) -> list[Tie]:
    """AはBと結婚した, however much stands between the two."""
    links = []
    for at, phrase in enumerate(scene.phrases):
        if not phrase.spoken and (second := scene.person(phrase)) and MARRIAGE.match(scene.following(phrase, 18)):
            span = scene.sentence(phrase)
            topics = (p for p in scene.before(at, phrase.start - span[0]) if scene.following(p, 1) in ("は", "が"))
            if (topic := next(topics, None)) and (first := scene.person(topic)):
                links.append(Tie(first, Kin("spouse"), second, span))
    return links


def _unnamed_kin(
    scene: Scene, unnamed: dict[tuple[Figure, str], list[tuple[Phrase, Phrase]]], alone: dict[Figure, list[int]]
) -> list[Tie]:
    links = []
    bare: dict[tuple[Figure, str], Figure] = {}
    uses = Counter(phrase.figure for phrase in scene.phrases)
    for figure, places in alone.items():
        first = scene.phrases[places[0]]
        word = kin_word(first)
        if figure.named or figure.weight < 0.4:
            continue
        owners = [owner for owner, kin in unnamed if kin == word]
        narrated = len(places) > max(4, uses[figure] * 0.4)
        if not (owner := narrated and _usual_owner(scene, places, word, owners)):
            figure.weight = 0.2 if len(owners) > 1 else 0.35  # she may be several people's mother
        else:
            figure.weight = 0.8
            bare[owner, word] = figure
            spans = [scene.sentence(scene.phrases[at]) for at in places[:3]]
            links += [Tie(figure, KIN[word], owner, span, inferred=True) for span in spans]
    for (owner, word), pairs in unnamed.items():
        relative = bare.get((owner, word))
        if relative is None:
            relative = Figure(weight=0.7, named=False)
            if not KIN[word].is_family or word in ("子", "親類", "親戚"):
                continue
            if len(pairs) < 2 and not pairs[0][1].subject:
                continue
        for owning, phrase in pairs:
            phrase.figure = relative
            scene.extend(phrase, owning)
            links.append(Tie(relative, KIN[word], owner, scene.sentence(phrase)))
    return links


def _usual_owner(scene: Scene, places: list[int], word: str, known: list[Figure]) -> Figure | None:
    """Whose wife a bare 妻 is: the narrator's, or else that of whoever is usually the subject before her."""
    if not KIN[word].is_family or word in OF_OTHERS:
        return None
    if scene.narrator:
        told = sum(any(p.figure is scene.narrator for p in scene.before(at, NEAR * 2)) for at in places)
        if told * 2 > len(places) and KIN[word].place != "child":
            return scene.narrator
    owners: Counter[Figure] = Counter()
    for at in places:
        subjects = (scene.named(p) for p in scene.before(at, NEAR * 3) if p.subject and not p.spoken)
        if owner := next(filter(None, subjects), None):
            owners[owner] += 1
    for owner, count in owners.most_common(1):
        # The book must say Aの妻 at least once, and 妻 must follow nobody else nearly as often.
        if owner in known and count >= max(3, owners.total() * 0.7):
            return owner
    return None
