"""Family and roles: the ways that Japanese states them, and the clues where it does not."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise

from ...base.kinship import Kin
from ..doc import Clue, Figure, Tie
from ..shared.family_clues import nearby_clues
from ..shared.presence import Presence
from .ja_kin_phrases import KinPhrase, is_predicate, kin_phrases
from .ja_lexicon import COUPLES, FIRST_PERSON, PAIRS
from .ja_mentions import unprefixed
from .ja_phrase_index import PhraseIndex
from .ja_relatives import NOBODY_IN_PARTICULAR, OF_OTHERS, WIFE
from .ja_speakers import is_call

MARRIAGE = re.compile(
    "(?:と(?:結婚|再婚|祝言|夫婦にな)|(?:の(?:所|ところ|家|もと))?[にへ](?:嫁[いぎぐし]|嫁入|嫁に[行来]|縁[づ付]|片[づ付])|を(?:妻|嫁|後妻|後添い?)に|を娶|をめと)"
    "[^。、なせず]{0,3}(?:た(?![いかがくら])|(?<=嫁い)[だで](?![らもは])|て(?![もはくほや])|り)"
)
# A bride goes "to" a house or a village as often as to a man.
DESTINATION = ("に", "へ")
# After these, a kin word belongs to whoever is thinking, or to the name that it is written against.
OWNER_UNKNOWN = re.compile("(?:わが|我が|吾が|[㐀-鿿])$")
SAME_PERSON = re.compile("こと|の(?:正体|本名)は、?(?:実は|じつは)?、?|は、?(?:実は|じつは)、?")
RENAMED = re.compile("と(?:名乗|名の[っりる]|名を改|改名|名を変|名をかえ)")
PAIR_WORD = re.compile(f"(?:の|は、?|とは、?)({'|'.join(PAIRS)})(?!では|じゃ|のよう|に|同[様然]|みたい|分)")
ASSERTED = re.compile("だ[っ。よ」]|で[すしあ](?!か)|なの|と[いい言]")
# In characters.
NEAR = 150
PAIR_GAP = 10  # between two names
PAIR_REACH = 14  # after the second
MARRIAGE_REACH = 18
UNSURE = 0.5  # the share of a clue whose owner or bearer is a guess


def find_kinship(index: PhraseIndex, presence: Presence) -> None:
    doc = index.doc
    uses = list(kin_phrases(index))
    for use in uses:
        phrase = use.phrase
        span = index.sentence(use.phrase)
        if use.owner and use.bearer:
            doc.ties.append(Tie(use.bearer, use.kin, use.owner, span))
        elif phrase.relative_of and phrase.figure:
            # 山田の叔母 is the wife in the 山田 house.
            is_wife = use.kin.place == "aunt or uncle" and phrase.in_household
            stated = use.owner is phrase.relative_of and not phrase.in_household
            doc.ties.append(Tie(phrase.figure, WIFE if is_wife else use.kin, phrase.relative_of, span, not stated))
        is_a_name = phrase.figure and phrase.figure.named and not use.bearer  # 山田夫人, as 夫人
        if not (use.owner and use.bearer) and use.word not in NOBODY_IN_PARTICULAR and not is_a_name:
            doc.clues += _clues(index, presence, use)
    doc.ties += _pairs(index) + _marriages(index)
    for phrase in index.phrases:
        if phrase.figure and index.following(phrase, 2) in ("夫婦", "夫妻") and phrase.figure.sex != "f":
            doc.clues += nearby_clues(presence, phrase.figure, WIFE, phrase.start, set(), 1)
    # A brother's wife is called 姉さん, and is no sister.
    in_laws = {use.phrase.figure for use in uses if use.kin.place == "sibling-in-law" and not use.bearer}
    in_laws = {figure for figure in in_laws if figure and not figure.named}
    doc.clues = [c for c in doc.clues if c.kin.place == "spouse" or in_laws.isdisjoint((c.source, c.target))]


def _clues(index: PhraseIndex, presence: Presence, use: KinPhrase) -> Iterator[Clue]:
    phrase = use.phrase
    span = index.sentence(use.phrase)
    quotation = index.doc.quotation_at(use.phrase.start)
    talking = {quotation.speaker, quotation.addressee} if quotation else set()
    stands_alone = not use.owning and not use.bearer
    if quotation and stands_alone and (is_call(index.text, phrase) or (phrase.polite and phrase.subject)):
        if quotation.speaker and quotation.addressee and use.word not in OF_OTHERS:
            yield Clue("called", quotation.addressee, use.kin, quotation.speaker, span, quotation.end)
    owner, sure = _owner(index, use)
    if owner is None or owner is use.bearer:
        return
    if use.bearer:
        yield Clue("apposition", use.bearer, use.kin, owner, span, span[1], 1.0 if sure else UNSURE)
    elif use.owner and is_predicate(index, phrase) and not quotation and (topic := _last_subject(index, use, owner)):
        yield Clue("apposition", topic, use.kin, owner, span, span[1], UNSURE)
    elif (sure or not quotation) and not (phrase.figure and phrase.figure.is_relative and not use.owner):
        # A kin word stands in for a name, so those whom its sentence names are other people.
        named = {figure for _, figure in presence.between(*span)}
        nearby = nearby_clues(presence, owner, use.kin, phrase.start, talking | named, 1)
        yield from nearby if sure else (clue._replace(share=clue.share * UNSURE) for clue in nearby)


def _owner(index: PhraseIndex, use: KinPhrase) -> tuple[Figure | None, bool]:
    """Whose sister 妹 is: the speaker's, or that of the person last spoken of. Also whether nobody else could be."""
    doc = index.doc
    start = use.phrase.start - len(use.phrase.lead)
    if use.owning and use.owning.core not in FIRST_PERSON:
        return use.owner, True
    if quotation := doc.quotation_at(start):
        return quotation.speaker, bool(use.owning)
    at = bisect_left(doc.references, start, key=lambda reference: reference.start)
    if at and doc.references[at - 1].end + 1 == start and index.text[start - 1] == "の":
        return doc.references[at - 1].figure, True
    if OWNER_UNKNOWN.search(index.text, max(start - 2, 0), start) or (use.phrase.owned and not use.owning):
        return None, False
    told = [
        (p, f) for p in index.before(use.at, NEAR) if not p.spoken and (f := index.named(p)) and f is not use.bearer
    ]
    if not told:
        return doc.narrator_at(start), "娘" not in use.word  # which is also any girl
    last, owner = told[0]
    opening = index.sentence(use.phrase)[0]
    alone = all(figure is owner for p, figure in told if p.start >= opening or last.start < opening)
    pointed_at = index.text.endswith(("その", "其の"), 0, start)
    return owner, pointed_at or (alone and (last.start >= opening or owner is doc.narrator_at(start)))


def _last_subject(index: PhraseIndex, use: KinPhrase, owner: Figure) -> Figure | None:
    topics = (index.named(p) for p in index.before(use.at, NEAR // 2) if p.mark == "は" and not p.spoken)
    return next((figure for figure in topics if figure and figure is not owner), None)


def _pairs(index: PhraseIndex) -> list[Tie]:
    links = []
    people = [(phrase, figure) for phrase in index.phrases if phrase.figure and (figure := phrase.person)]
    for (left, first), (right, second) in pairwise(people):
        if right.start - left.end > PAIR_GAP:
            continue
        gap = index.between(left, right)
        rest = index.following(right, PAIR_REACH)
        span = index.sentence(right)
        if gap in ("と", "と、", "、"):
            if said := PAIR_WORD.match(rest):
                links.append(Tie(first, Kin(PAIRS[said[1]]), second, span))
            elif gap != "、" and _are_a_couple(unprefixed(left.core), unprefixed(right.core)):
                links.append(Tie(first, Kin("spouse"), second, span, inferred=True))
        revealed = SAME_PERSON.fullmatch(gap) and (gap == "こと" or ASSERTED.match(rest))
        if revealed or (gap in ("は", "は、", "が") and RENAMED.match(rest)):
            links.append(Tie(first, "same_as", second, span))
    return links


def _are_a_couple(first: str, second: str) -> bool:
    return any(re.search(husband, first) and re.search(wife, second) for husband, wife in COUPLES)


def _marriages(index: PhraseIndex) -> list[Tie]:
    """AはBと結婚した, however much stands between the two."""
    links = []
    for at, phrase in enumerate(index.phrases):
        second = phrase.person
        if not second or phrase.spoken or not MARRIAGE.match(index.following(phrase, MARRIAGE_REACH)):
            continue
        if index.following(phrase, 1) not in DESTINATION or phrase.polite or index.acts[phrase.core]:
            span = index.sentence(phrase)
            topics = (p for p in index.before(at, phrase.start - span[0]) if p.mark in ("は", "が"))
            if (topic := next(topics, None)) and (first := topic.person):
                links.append(Tie(first, Kin("spouse"), second, span, inferred=topic is not index.phrases[at - 1]))
    return links
