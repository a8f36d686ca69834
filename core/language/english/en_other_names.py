"""Names with no word in common that are one person: a maiden and a married name, or a given name and a surname."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from ...base.book import Range
from ..doc import Doc, Figure, Sameness
from ..shared.presence import Presence
from .en_kinship import named_in_pairs
from .en_mentions import NameUse

CAST = 70  # the most often named, who are all that is compared
REACH = 500  # characters
MARRYING = re.compile(r"\b(?:marri(?:ed|age)|marry(?:ing)?|wedding|bride|engage(?:d|ment)|wife|husband|match)\b")
FORMERLY = re.compile(
    r",? \(?(?:now|afterwards|formerly|née|late|who (?:was|is) now|(?:had )?bec[oa]me|(?:had been|was|as) a?) ?"
)
# Set on the tuning books, where every pair above these was one person.
WEDDING_SHARE = 0.55
WEDDINGS = 1.3
PAIRED = 0.4
SUGGESTED_BRIDE = 0.8
TALK_FADES = 60_000  # characters; talk from long before may be of a match that came to nothing
COMPANY = 0.45
SUGGESTED = 0.4
OFTEN_NEAR = 9
SHARING = 0.06
# Characters around a married name, in which the maiden name may be given.
MAIDEN_NAME_BEFORE = 50
MAIDEN_NAME_AFTER = 30
# A woman is not the wife if she is still called Miss this often, or shares this many sentences with her.
STILL_MISS_USES = 3
STILL_MISS_SHARE = 0.2
MEETINGS = 3
NEAR_USES_A_POINT = 200  # mentions near each other that add one to a pair's score
LEAD_OVER_RIVAL = 1.5  # times the rival's score


@dataclass(frozen=True)
class _Wedding:
    bride: Figure
    span: Range
    share: float


def join_given_names(doc: Doc[NameUse], presence: Presence) -> None:
    cast = [figure for figure in presence.leading(CAST) if figure.named and figure.standing]
    joined = {figure for same in doc.same if same.sure for figure in (same.figure, same.other)}
    for figure in (figure for figure in cast if figure.given and not figure.surname and figure not in joined):
        by_surname = [f for f in cast if not f.given and f not in joined and f.standing != "matron"]
        if same := _keeps_company(presence, figure, by_surname):
            doc.same.append(same)
            joined |= {same.other} if same.sure else set()
            if same.sure and same.other.standing == "head" and len(presence.of[figure]) > len(presence.of[same.other]):
                same.other.standing = "junior"


def join_married_names(doc: Doc[NameUse], presence: Presence) -> None:
    weddings = _weddings(doc, presence)
    married = set[Figure]()
    husbands = {c.source: c.target for c in sorted(doc.clues, key=lambda c: c.share) if c.sign == "couple"}
    for wife in (figure for figure in presence.of if figure.standing == "matron" and not figure.given):
        talk = [w for w in weddings[husbands[wife]] if w.bride not in married] if wife in husbands else []
        if same := _said_outright(presence, wife) or _bride(presence, wife, talk):
            doc.same.append(same)
            married |= {same.other} if same.sure else set()


def _said_outright(presence: Presence, wife: Figure) -> Sameness | None:
    """Miss Grey, now Mrs. Brown."""
    for use in presence.of[wife]:
        for other, figure in presence.between(use.start - MAIDEN_NAME_BEFORE, use.end + MAIDEN_NAME_AFTER):
            gap = presence.doc.text[other.end : use.start] or presence.doc.text[use.end : other.start]
            if figure.sex == "f" and figure.standing == "junior" and FORMERLY.fullmatch(gap) and not use.spoken:
                span = presence.doc.sentence_at(use.start)
                return Sameness(wife, figure, span, span[1])
    return None


def _weddings(doc: Doc[NameUse], presence: Presence) -> dict[Figure, list[_Wedding]]:
    """For each man, the unmarried women who share a sentence about marrying with him, or are named as a pair."""
    found: dict[Figure, list[_Wedding]] = defaultdict(list)
    for span in dict.fromkeys(doc.sentence_at(word.start()) for word in MARRYING.finditer(doc.text)):
        named = dict.fromkeys(figure for _, figure in presence.between(*span))
        brides = list(filter(_is_maiden, named))
        men = [figure for figure in named if figure.sex == "m"]
        # Where he is only "he", it is the man last named.
        men = men or [f for _, f in presence.between(span[0] - REACH, span[0]) if f.sex == "m"][-1:]
        for man in men:
            found[man] += [_Wedding(bride, span, 1 / len(brides) / len(men)) for bride in brides]
    for left, right in named_in_pairs(presence):
        for (_, man), (use, bride) in ((left, right), (right, left)):
            if man.sex == "m" and _is_maiden(bride):
                found[man].append(_Wedding(bride, doc.sentence_at(use.start), PAIRED))
    return found


def _is_maiden(figure: Figure) -> bool:
    return figure.sex == "f" and figure.standing == "junior"


def _bride(presence: Presence, wife: Figure, weddings: list[_Wedding]) -> Sameness | None:
    """Until the narration calls her by his name, it may be only someone's hope, and would give the end away."""
    uses = presence.of[wife]
    first = next((use for use in uses if not use.spoken), uses[-1])
    known_at = presence.doc.paragraph_at(first.start)[1]
    brides = {wedding.bride for wedding in weddings}
    free = {bride for bride in brides if _may_have_become(presence, bride, wife, known_at)}
    claims: Counter[Figure] = Counter()
    for wedding in (wedding for wedding in weddings if wedding.bride in free):
        claims[wedding.bride] += wedding.share * 0.5 ** (abs(known_at - wedding.span[0]) / TALK_FADES)
    for bride, claim in claims.most_common(1):
        own = [wedding for wedding in weddings if wedding.bride is bride]
        span = min((wedding.span for wedding in own), key=lambda reason: abs(reason[1] - known_at))
        signs_so = any(use.form.endswith(f" {wife.surname}") and use.start >= span[0] for use in presence.of[bride])
        talk = sum(wedding.share for wedding in own) + (WEDDINGS if signs_so else 0)
        sure = talk >= WEDDINGS and claim >= claims.total() * WEDDING_SHARE
        return Sameness(wife, bride, span, max(known_at, span[1]), sure) if sure or claim >= SUGGESTED_BRIDE else None
    return None


def _may_have_become(presence: Presence, bride: Figure, wife: Figure, known_at: int) -> bool:
    """Not if she goes on speaking in the story, and is still called Miss or meets the wife."""
    uses = presence.of[bride]
    if uses[0].start > known_at or presence.speaks_of(bride, wife):
        return False
    if sum(q.speaker is bride and not q.inferred and q.start > known_at for q in presence.doc.quotations) < 2:
        return True
    as_miss = [use.start > known_at for use in uses if use.form.startswith("Miss")]
    still_miss = sum(as_miss) >= max(STILL_MISS_USES, len(as_miss) * STILL_MISS_SHARE)
    return not still_miss and presence.shared_sentences(wife, bride) < MEETINGS


def _keeps_company(presence: Presence, figure: Figure, others: list[Figure]) -> Sameness | None:
    """Ann may be Miss Brown if the rarer name is seldom far from the other, and yet hardly a sentence has both."""
    near = presence.around(figure, REACH)
    uses = presence.of[figure]
    scores = {}
    for other in others:
        if near[other] > 2 and other.sex == (figure.sex or other.sex) and not presence.speaks_of(other, figure):
            fewer, more = sorted((len(uses), len(presence.of[other])))
            by_chance = min(more * REACH * 2 / len(presence.doc.text), 1) / 2
            # Two people who are so often near each other would share sentences.
            if presence.shared_sentences(figure, other) <= near[other] * SHARING:
                scores[other] = min(near[other] / fewer, 1) - by_chance + near[other] / NEAR_USES_A_POINT
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    if not ranked or scores[ranked[0]] < SUGGESTED:
        return None
    best = ranked[0]
    beside = [use for use in uses if any(f is best for _, f in presence.between(use.start - REACH, use.end + REACH))]
    alone = all(scores[rival] * LEAD_OVER_RIVAL < scores[best] or near[rival] * 2 < near[best] for rival in ranked[1:])
    sure = scores[best] >= COMPANY and near[best] >= OFTEN_NEAR and alone
    known_at = min(beside[2].end + REACH, len(presence.doc.text))
    return Sameness(figure, best, presence.doc.sentence_at(beside[2].start), known_at, sure)
