"""What an English book tells of who speaks: tags, the narration beside a speech, and names called out."""

import re
from bisect import bisect_left
from collections import defaultdict
from typing import NamedTuple

from ...base.kinship import Sex
from ..doc import Doc, Figure, Quotation
from ..sentences import SPACED
from ..shared.conversation_cues import note_neighbours
from ..shared.presence import Presence
from ..shared.speaker_passes import attribute
from ..shared.speech_turns import SpeechTurn, join_open_speeches, set_scene
from .en_lexicon import KIN, MEN, WOMEN, sex_of_noun
from .en_mentions import NameUse
from .en_speaker_weights import THRESHOLD, WEIGHTS
from .en_subjects import PRONOUNS, narration
from .en_tags import ADVERB, SAYS

MARKS = r"[\s,—–―-]*"
VERB_FIRST = re.compile(rf"{MARKS}(?:\w+ly )?(?:{SAYS}|(?<=[,!?][”\"’'] )[a-z]+ed) (?:(?:poor|old|young|little) )?")
VERB_AFTER = re.compile(rf" (?:{ADVERB} )?{SAYS}\b")
ANY_VERB_AFTER = re.compile(r" (?:\w+ly )?(?:[a-z]+ed|told|kept|went|broke|put|threw|took|was \w+ing)\b")
ENDS_UNFINISHED = re.compile(r",[”\"’']?$")
LEAD = re.compile(rf"{MARKS}(?:(?:\w+ly|then|at length|at last) )?")
WORDS_OF = re.compile(rf"{MARKS}(?:was|were|came) (?:the )?")  # was Ann's answer
SAYS_NEXT = re.compile(rf"\b{SAYS}\b(?! (?:that|nothing)\b)[^.;!?]{{0,40}}$")
PERSON = "|".join(sorted({*KIN, *WOMEN, *MEN}))
NOUN = re.compile(
    r"(?P<pronoun>he|she)\b"
    r"|(?P<article>the|his|her|my|their|an?) "
    rf"(?:(?:(?!to |of |with )[a-z-]+ ){{1,2}}(?=(?:{PERSON})\b)|(?:old|young|little) )?(?P<noun>[a-z-]+)",
    re.I,
)
REPORTS = re.compile(r" (?:that|something|nothing|no|if|whether|s?he|it)\b")  # after the verb: other words than these
APPOSITION = re.compile(r", the (?:[a-z]+ )?([a-z]+)[,.;]")
ANYONE = frozenset("man woman boy girl lad youth stranger".split())
MINOR_SHARE = 0.5  # of the mentions of the leading character
LONG_TITLES = {"Dr": "doctor", "Capt": "captain", "Col": "colonel", "Rev": "clergyman", "Reverend": "clergyman"}
GOES_ON = re.compile(r"\b(?:continued|added|went on|resumed|pursued|repeated|again|proceeded)\b")
SUBJECT_PRONOUN = re.compile(r"\b(?:[Hh]e|[Ss]he|His|Her)\b")
BEFORE_A_CALL = re.compile(r"(?:[“\"‘',;:!?.—–―]|--|\b(?:[Oo]h|[Aa]h|[Mm]y|[Dd]ear|[Dd]earest))\s*$")
AFTER_A_CALL = re.compile(r"[,!?.;—”\"]|--|[’'](?!s)")
IN_A_LIST = re.compile(r", (?:and (?:[A-HJ-Z]|the )|or |who|whom|Mr|Miss)")
ADDRESSING = re.compile(r"\b(?:to|towards|addressing|addressed|told|at|asked) $")
TITLE_CALLED = re.compile(
    r"(?:, |[“\"‘])(?:my |dear )*"
    r"(?:(sir|father|papa|lord|uncle|boy|fellow|old chap)|ma.am|madam|miss|mother|mamm?a|aunt|lady)[,.!?;]",
    re.I,
)
ADDRESS = re.compile(
    r", ((?:my |dear |old )*(?:sir|ma.am|madam|dear|love|child|chap|boy|[Pp]apa|[Mm]amm?a|father|mother))[,.!?;]"
)
HABIT = re.compile(r"[a-z]+(?:['’][a-z]+)?|!|--|—")
LISTENED_TO = 300  # characters of a speech, for its style
FEW_BEARERS = 2  # of a title, for "the colonel" to point to them
LONG_SPEECH = "(long)"  # counted with the ways of address, since it marks a speaker as clearly
# How far each thing is sought, in characters.
CALL_OPENING_REACH = 10  # before a name
ADDRESSING_REACH = 14  # before a name
ADDRESSEE_BEFORE = 30  # a speech
ADDRESSEE_AFTER = 60
TAG_REACH = 30  # after a speech
SAYING_REACH = 60  # before a speech
BEAT_LENGTH = 160  # of an action that goes with a speech
NARRATION_REACH = 1200  # before a speech
SURROUNDINGS = 1000  # on each side of a speech
NEXT_SUBJECT_REACH = 30  # into the next paragraph


class _Subject(NamedTuple):
    start: int
    figure: Figure | None
    pronoun: Sex = ""


def find_speakers(doc: Doc[NameUse]) -> None:
    presence = Presence(doc)
    attribute(doc, read_turns(doc, presence), presence, WEIGHTS, THRESHOLD)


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
            named = quotation.speaker if quotation.label else tags.name_after(quotation)
            if turns[-1].quotations and tags.may_change_hands(turns[-1], quotation, named):
                turns.append(SpeechTurn([], links=["in one paragraph"]))
            turns[-1].quotations.append(quotation)
            turns[-1].named = named or turns[-1].named
    turns = join_open_speeches(doc.text, turns)
    set_scene(doc, turns, SPACED.scale)
    for at, turn in enumerate(turns):
        tags.describe(turn, turns[at - 1] if at else None)
    note_neighbours(turns)
    return turns


def is_call(text: str, start: int, end: int) -> bool:
    """Set off by punctuation, as in "Come, Ann!"."""
    set_off = BEFORE_A_CALL.search(text, max(start - CALL_OPENING_REACH, 0), start) and AFTER_A_CALL.match(text, end)
    return bool(set_off) and not IN_A_LIST.match(text, end)


def _bearers_of_titles(doc: Doc[NameUse]) -> dict[str, list[Figure]]:
    """Whom "the captain" may mean: Captain Grey, or "Mr. Brown, the captain"."""
    bearers: dict[str, dict[Figure, None]] = defaultdict(dict)
    for use in doc.mentions:
        if (figure := use.person) and figure.named:
            bearers[LONG_TITLES.get(use.title, use.title.lower())][figure] = None
            if found := APPOSITION.match(doc.text, use.end):
                bearers[found[1]][figure] = None
    return {title: list(figures) for title, figures in bearers.items() if len(figures) <= FEW_BEARERS}


class _TagReader:
    def __init__(self, doc: Doc[NameUse], presence: Presence) -> None:
        self.doc = doc
        self.text = doc.text
        self.presence = presence
        self.names = {use.start: use for use in doc.mentions if use.person}
        self.pronouns = {reference.start: reference.figure for reference in doc.references}
        subjects = [_Subject(use.start, use.figure) for use in self.names.values() if use.subject and not use.spoken]
        for start, end in narration(doc):
            for found in SUBJECT_PRONOUN.finditer(doc.text, start, end):
                subjects.append(_Subject(found.start(), self.pronouns.get(found.start()), PRONOUNS[found[0].lower()]))
        self.subjects = sorted(subjects, key=lambda subject: subject.start)
        self.subject_starts = [subject.start for subject in self.subjects]
        self.strangers: dict[str, Figure] = {}
        self.leading = max(map(len, presence.of.values()), default=0)
        self.titled = _bearers_of_titles(doc)

    def may_change_hands(self, turn: SpeechTurn, quotation: Quotation, named: Figure | None) -> bool:
        """Within a paragraph: another name has a tag, or a new sentence has someone else for its subject."""
        if named and turn.named:
            return named is not turn.named
        subjects = self._subjects(self.doc.sentence_at(turn.end - 1)[1], quotation.start, "")
        if turn.named:
            sex = turn.named.sex
            return any(s.pronoun != (sex or s.pronoun) if s.pronoun else s.figure is not turn.named for s in subjects)
        names = [subject.figure for subject in subjects if not subject.pronoun]
        # One name between two untagged speeches is usually the speaker of both.
        return any(figure is not named for figure in names) if named else len(set(names)) > 1

    def name_after(self, quotation: Quotation) -> Figure | None:
        for start, verb_first in self._tag_starts(quotation):
            use = self.names.get(start)
            if not use and self.text.startswith("the ", start):
                use = self.names.get(start + len("the "))
            if use and not use.spoken and self.text[use.end : use.end + 2] not in ("'s", "’s"):
                if (verb_first or self._is_said(quotation, use.end)) and not self._is_anyone(use):
                    return use.figure
        words_of = WORDS_OF.match(self.text, quotation.end)
        if words_of and "\n" not in words_of[0] and (use := self.names.get(words_of.end())):
            return use.figure if self.text[use.end : use.end + 2] in ("'s", "’s") else None
        return None

    def describe(self, turn: SpeechTurn, previous: SpeechTurn | None) -> None:
        for quotation in turn.quotations:
            for mention, figure in self.presence.between(quotation.start, quotation.end):
                if is_call(self.text, mention.start, mention.end):
                    turn.called = turn.called or figure
                    turn.addresses = (mention.form,)
                elif figure not in turn.spoken_of:
                    turn.spoken_of.append(figure)
        said = " ".join(self.text[quotation.start : quotation.end] for quotation in turn.quotations)
        turn.habits = tuple(dict.fromkeys(HABIT.findall(said[:LISTENED_TO].lower())))
        turn.addresses += (LONG_SPEECH,) if len(said) > LISTENED_TO else ()
        turn.addresses += tuple(dict.fromkeys(ADDRESS.findall(said)))
        self._read_addressed(turn)
        if previous:
            self._read_links(turn, previous)
        if not turn.named:
            if any(self._read_tag(turn, quotation) for quotation in turn.quotations):
                turn.note("narrator in the third person", turn.narrator)
            self._read_narration(turn, previous.end if previous else 0)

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

    def _is_anyone(self, use: NameUse) -> bool:
        """Where the main people have names, "the girl" is a different girl from scene to scene."""
        is_minor = use.figure is not None and len(self.presence.of[use.figure]) < self.leading * MINOR_SHARE
        return is_minor and use.form.split()[-1] in ANYONE

    def _is_said(self, quotation: Quotation, subject_end: int) -> bool:
        """After a speech that ends in a comma, any verb makes a tag."""
        verb = VERB_AFTER.match(self.text, subject_end)
        if ENDS_UNFINISHED.search(self.text, quotation.end - 2, quotation.end):
            return bool(verb or ANY_VERB_AFTER.match(self.text, subject_end))
        return bool(verb and not REPORTS.match(self.text, verb.end()))

    def _read_links(self, turn: SpeechTurn, previous: SpeechTurn) -> None:
        first, _ = self.doc.paragraph_at(turn.start)
        end = turn.quotations[0].end
        tags = self.text[max(first, turn.start - TAG_REACH, previous.end) : turn.start]
        tags += re.split('[\n“"‘]', self.text[end : end + TAG_REACH])[0]
        if GOES_ON.search(tags):
            turn.links.append("adding")
        if turn.follows and "?" in self.text[previous.end - 2 : previous.end]:
            turn.links.append("after a question")
        if turn.follows and not turn.named and not tags.strip():
            turn.links.append("untagged")
        if turn.follows and (title := TITLE_CALLED.search(self.text, previous.start, previous.end)):
            turn.sexes.append(("title called", "m" if title[1] else "f"))

    def _read_tag(self, turn: SpeechTurn, quotation: Quotation) -> bool:
        for start, verb_first in self._tag_starts(quotation):
            noun = NOUN.match(self.text, start)
            if not noun or not (verb_first or self._is_said(quotation, noun.end())):
                continue
            if noun["pronoun"]:
                turn.sexes.append(("tag", PRONOUNS[noun["pronoun"].lower()]))
                # With no narration before it, a pronoun's antecedent is whose turn it is.
                is_bare = turn.follows and quotation is turn.quotations[0]
                turn.note("pronoun in a run" if is_bare else "pronoun", self.pronouns.get(start))
                return True
            word = noun["noun"].lower()
            turn.epithet = word
            if sex := sex_of_noun(word):
                turn.sexes.append(("tag", sex))
            if noun["article"].lower() == "the":
                for figure in self.titled.get(word, []):
                    turn.note("bears the title", figure)
            if word not in KIN and word not in ("other", "latter", "former"):
                # "The girl" is more often someone who has a name than "the driver" is.
                role = self.names.get(noun.start("noun")) or self.names.get(noun.end("article") + 1)
                stranger = role.figure if role else self.strangers.setdefault(word, Figure("stranger", sex=sex))
                turn.note("epithet" if sex else "stranger", stranger)
            return True
        return False

    def _read_narration(self, turn: SpeechTurn, previous_end: int) -> None:
        first = max(self.doc.paragraph_at(turn.start)[0], previous_end)
        _, last = self.doc.paragraph_at(turn.end - 1)
        sex = dict(turn.sexes).get("tag", "")
        reach = max(previous_end, turn.start - NARRATION_REACH)
        lead_text = self.text[reach : turn.start].rstrip()
        before = self._subjects(first, turn.start, sex)
        if lead_text and lead_text[-1] not in ".!?”\"’')*":
            lead_start, _ = self.doc.sentence_at(reach + len(lead_text) - 1)
            lead = self._subjects(max(lead_start, reach), turn.start, sex)
            if lead and SAYS_NEXT.search(lead_text, max(len(lead_text) - SAYING_REACH, 0)):
                turn.note("says next", lead[-1].figure)
                if lead[-1].pronoun and not sex:
                    turn.sexes.append(("tag", lead[-1].pronoun))
            self._note_subject(turn, "leads in", lead[-1:])
        elif before and turn.start - first < BEAT_LENGTH and before[0].start == first:
            self._note_subject(turn, "short action", before[:1])
        else:
            self._note_subject(turn, "acts before", before[-1:])
        if not sex and not turn.epithet and not before and last - turn.quotations[0].end < BEAT_LENGTH:
            self._note_subject(turn, "short action after", self._subjects(turn.start, last, sex)[:1])
        told = self.text[reach:first].rstrip()
        above_start, _ = self.doc.paragraph_at(reach + max(len(told) - 1, 0))
        if sex and told and above_start >= previous_end and not before:
            for subject in self._subjects(above_start, first, sex)[-1:]:
                turn.note("subject above a pronoun", subject.figure)
        named = [figure for use, figure in self.presence.between(reach, turn.start) if not use.spoken]
        for figure in [figure for figure in named if figure.sex in (sex or figure.sex, "")][-1:]:
            turn.note("last named for a pronoun" if sex else "last named", figure)
        self._read_surroundings(turn)
        below = len(self.text[last : last + NEXT_SUBJECT_REACH].lstrip())
        if not self.doc.quotation_at(last + NEXT_SUBJECT_REACH - below):
            for subject in self._subjects(last, last + NEXT_SUBJECT_REACH, "")[:1]:
                turn.note("first subject below", subject.figure)

    def _read_surroundings(self, turn: SpeechTurn) -> None:
        """Whoever talks is soon named as a subject, which someone who is only thought of seldom is."""
        for name, start, end in (
            ("subject lately", turn.start - SURROUNDINGS, turn.start),
            ("subject soon", turn.end, turn.end + SURROUNDINGS),
        ):
            for figure in dict.fromkeys(s.figure for s in self._subjects(start, end, "") if not s.pronoun):
                turn.note(name, figure)

    def _note_subject(self, turn: SpeechTurn, name: str, subjects: list[_Subject]) -> None:
        """A pronoun tells the sex more surely than the person."""
        for subject in subjects:
            turn.note(f"{name}, by pronoun" if subject.pronoun else name, subject.figure)
            if subject.pronoun and not any(sign in ("tag", "action") for sign, _ in turn.sexes):
                turn.sexes.append(("action", subject.pronoun))

    def _subjects(self, start: int, end: int, sex: Sex) -> list[_Subject]:
        subjects = self.subjects[bisect_left(self.subject_starts, start) : bisect_left(self.subject_starts, end)]
        return [s for s in subjects if not sex or (s.pronoun or (s.figure and s.figure.sex) or sex) == sex]
