"""What an English book tells of who speaks: tags, the narration beside a speech, and names called out."""

import re
from bisect import bisect_left
from collections import defaultdict

from ..doc import Doc, Figure, Quotation
from ..sentences import SPACED
from ..shared.presence import Presence
from ..shared.speaker_passes import attribute
from ..shared.speech_turns import NO_NARRATION, SpeechTurn, set_scene
from .en_lexicon import KIN, SAYING, sex_of_noun
from .en_mentions import NameUse
from .en_subjects import PRONOUNS

# Log odds, set by coordinate ascent on speaker_found over the tuning books.
WEIGHTS = {
    "present": 0.35,
    "style": 1.0,
    "tagged nearby": 1.0,
    "just spoken of": -1.0,
    "last named": 1.0,
    "last in lead": 2.25,
    "other sex": -6.0,
    "calls self": -6.0,
    "was called": 2.0,
    "calls last": 2.0,
    "goes on": 5.0,
    "again at once": -3.0,
    "again later": 0.0,
    "replies at once": 2.5,
    "replies later": 1.0,
    "pronoun": 2.0,
    "leads in": 4.0,
    "same paragraph": 2.5,
    "paragraph before": 0.5,
    "paragraph after": -0.5,
    "spoken of": -1.5,
    "stranger": 4.5,
    "epithet": 1.5,
    "fits the noun": 2.0,
}
VERB = rf"(?:{'|'.join(sorted(SAYING))}|went on|put in|broke in)"
VERB_FIRST = re.compile(rf"[\s,—-]*(?:\w+ly )?(?:{VERB}|(?<=[,!?][”\"’'] )[a-z]+ed) (?:(?:poor|old|young|little) )?")
VERB_AFTER = re.compile(rf" (?:(?:\w+ly|then|had|would|now|at last|at length) )?{VERB}\b")
LEAD = re.compile(r"[\s,—-]*")
NOUN = re.compile(
    r"(?P<pronoun>he|she)\b"
    r"|(?:the|his|her|my|their|an?) (?:(?:old|young|little|other|good|poor|elder) )?(?P<noun>[a-z-]+)",
    re.I,
)
BEFORE_A_CALL = re.compile(r"(?:[“\"‘',;!?.—]|--|\b(?:[Oo]h|[Aa]h|[Mm]y|[Dd]ear|[Dd]earest))\s*$")
AFTER_A_CALL = re.compile(r"[,!?.;—”\"]|--|[’'](?!s)")
IN_A_LIST = re.compile(r", (?:and |or |who|whom|Mr|Miss)")
ADDRESSING = re.compile(r"\b(?:to|towards|addressing|addressed) $")
HABIT = re.compile(r"[a-z]+(?:['’][a-z]+)?|!|--|—")
LISTENED_TO = 300  # characters of a speech, for its style
ELDERS = ("parent", "aunt or uncle", "spouse", "grandparent")
# How far each thing is sought, in characters.
CALL_OPENING_REACH = 10  # before a name
ADDRESSING_REACH = 14  # before a name
ADDRESSEE_BEFORE = 30  # a speech
ADDRESSEE_AFTER = 60
LEAD_MARK_REACH = 4  # before a speech, for the mark that ends the narration
LAST_NAMED_REACH = 150
NEXT_SUBJECT_REACH = 30  # into the next paragraph
PARAGRAPH_STEP = 3  # enough to cross a break between paragraphs


def find_speakers(doc: Doc[NameUse]) -> None:
    presence = Presence(doc)
    attribute(doc, read_turns(doc, presence), presence, WEIGHTS)


def read_turns(doc: Doc[NameUse], presence: Presence) -> list[SpeechTurn]:
    tags = _TagReader(doc, presence)
    turns = []
    paragraphs: dict[tuple[int, int], list[Quotation]] = defaultdict(list)
    for quotation in doc.quotations:
        if quotation.is_speech:
            paragraphs[doc.paragraph_at(quotation.start)].append(quotation)
    for quotations in paragraphs.values():
        turns.append(SpeechTurn([]))
        for quotation in quotations:
            named = tags.name_after(quotation)
            if named and turns[-1].named not in (None, named):
                turns.append(SpeechTurn([]))
            turns[-1].quotations.append(quotation)
            turns[-1].named = named or turns[-1].named
    set_scene(doc, turns, SPACED.scale)
    for at, turn in enumerate(turns):
        left_open = bool(at) and doc.text[turns[at - 1].end - 1] not in "”\"’'"
        turn.continues = left_open and turn.gap < NO_NARRATION
        tags.describe(turn)
    return turns


def is_call(text: str, start: int, end: int) -> bool:
    """Set off by punctuation, as in "Come, Ann!"."""
    set_off = BEFORE_A_CALL.search(text, max(start - CALL_OPENING_REACH, 0), start) and AFTER_A_CALL.match(text, end)
    return bool(set_off) and not IN_A_LIST.match(text, end)


class _TagReader:
    def __init__(self, doc: Doc[NameUse], presence: Presence) -> None:
        self.doc = doc
        self.text = doc.text
        self.presence = presence
        self.names = {use.start: use for use in doc.mentions if use.person}
        self.pronouns = {reference.start: reference.figure for reference in doc.references}
        subjects = {use.start: use.figure for use in self.names.values() if use.subject and not use.spoken}
        self.subjects = subjects | {r.start: r.figure for r in doc.references if r.subject}
        self.subject_starts = sorted(self.subjects)
        self.strangers: dict[str, Figure] = {}

    def name_after(self, quotation: Quotation) -> Figure | None:
        for start, verb_first in self._tag_starts(quotation):
            use = self.names.get(start)
            if not use and self.text.startswith("the ", start):
                use = self.names.get(start + len("the "))
            if use and not use.spoken and self.text[use.end : use.end + 2] not in ("'s", "’s"):
                if verb_first or VERB_AFTER.match(self.text, use.end):
                    return use.figure
        return None

    def describe(self, turn: SpeechTurn) -> None:
        for quotation in turn.quotations:
            for mention, figure in self.presence.between(quotation.start, quotation.end):
                if is_call(self.text, mention.start, mention.end):
                    turn.called = turn.called or figure
                elif ("spoken of", figure) not in turn.cues:
                    turn.cues.append(("spoken of", figure))
        said = " ".join(self.text[quotation.start : quotation.end] for quotation in turn.quotations)
        turn.habits = tuple(dict.fromkeys(HABIT.findall(said[:LISTENED_TO].lower())))
        self._read_addressed(turn)
        if not turn.named:
            tagged = any(self._read_tag(turn, quotation) for quotation in turn.quotations)
            self._read_narration(turn, tagged)

    def _read_addressed(self, turn: SpeechTurn) -> None:
        end = turn.quotations[0].end
        for mention, figure in self.presence.between(turn.start - ADDRESSEE_BEFORE, end + ADDRESSEE_AFTER):
            beside = self.text[end : mention.start] if mention.start > end else self.text[mention.end : turn.start]
            owns = self.text[mention.end : mention.end + 1] in ("'", "’")
            if not (mention.spoken or owns or re.search(r"[\n“\"]|\. ", beside)) and figure is not turn.named:
                if ADDRESSING.search(self.text, max(mention.start - ADDRESSING_REACH, 0), mention.start):
                    turn.addressed = figure

    def _tag_starts(self, quotation: Quotation) -> list[tuple[int, bool]]:
        found = [(pattern.match(self.text, quotation.end), pattern is VERB_FIRST) for pattern in (VERB_FIRST, LEAD)]
        return [(match.end(), verb_first) for match, verb_first in found if match and "\n" not in match[0]]

    def _read_tag(self, turn: SpeechTurn, quotation: Quotation) -> bool:
        for start, verb_first in self._tag_starts(quotation):
            noun = NOUN.match(self.text, start)
            if not noun or not (verb_first or VERB_AFTER.match(self.text, noun.end())):
                continue
            if noun["pronoun"]:
                turn.sex = PRONOUNS[noun["pronoun"].lower()]
                # With no narration before it, a pronoun's antecedent is whose turn it is.
                if start in self.pronouns and (turn.gap > NO_NARRATION or quotation is not turn.quotations[0]):
                    turn.cues.append(("pronoun", self.pronouns[start]))
                return True
            word = noun["noun"].lower()
            turn.sex = sex_of_noun(word)
            if word in KIN and KIN[word].place in ELDERS:
                turn.cues += [("fits the noun", f) for f in turn.present if f.standing in ("head", "matron")]
            elif word not in KIN and word not in ("other", "latter", "former"):
                # "The girl" is more often someone who has a name than "the driver" is.
                stranger = self.strangers.setdefault(word, Figure("stranger", sex=turn.sex))
                turn.cues.append(("epithet" if turn.sex else "stranger", stranger))
            return True
        return False

    def _read_narration(self, turn: SpeechTurn, tagged: bool) -> None:
        first, last = self.doc.paragraph_at(turn.start)
        narrated = turn.gap > NO_NARRATION
        lead = self.text[max(turn.start - LEAD_MARK_REACH, 0) : turn.start].rstrip()
        lead_start, _ = self.doc.sentence_at(turn.start - PARAGRAPH_STEP)
        before = self._subjects(lead_start, turn.start) if narrated else []
        leads_in = narrated and lead[-1:] not in ".!?”\"’'"
        reach = min(int(turn.gap * SPACED.scale), LAST_NAMED_REACH)
        told = self.presence.between(turn.start - reach, turn.start)
        fitting = [figure for use, figure in told if not use.spoken and figure.sex in (turn.sex or figure.sex, "")]
        turn.cues += [("last in lead" if leads_in else "last named", figure) for figure in fitting[-1:]]
        if tagged:
            return
        if before and leads_in:
            turn.cues.append(("leads in", before[-1]))
        elif own := self._subjects(first, turn.start)[-1:] or self._subjects(turn.start, last)[:1]:
            turn.cues.append(("same paragraph", own[0]))
        else:
            turn.cues += [("paragraph before", figure) for figure in before[:1]]
            if not self.doc.quotation_at(last + PARAGRAPH_STEP):
                after = self._subjects(last, last + NEXT_SUBJECT_REACH)
                turn.cues += [("paragraph after", figure) for figure in after[:1]]

    def _subjects(self, start: int, end: int) -> list[Figure]:
        starts = self.subject_starts[bisect_left(self.subject_starts, start) : bisect_left(self.subject_starts, end)]
        return [figure for at in starts if (figure := self.subjects[at])]
