"""What a Japanese book tells of who speaks: tags, the narration beside a speech, names called out, and style."""

import re
from bisect import bisect_left

from ...base.kinship import Sex
from ..doc import Doc, Figure
from ..sentences import UNSPACED
from ..shared.presence import Presence
from ..shared.speaker_passes import attribute
from ..shared.speech_turns import SpeechTurn, set_scene
from .ja_lexicon import FIRST_PERSON, LISTENING, SAYING
from .ja_mentions import Phrase

# Log odds, set by coordinate ascent on speaker_found over the tuning books.
WEIGHTS = {
    "present": 1.0,
    "style": 1.25,
    "tagged nearby": 0.5,
    "other sex": -3.0,
    "calls self": -6.0,
    "was called": 1.5,
    "calls last": 1.5,
    "goes on": 3.0,
    "again at once": -3.5,
    "again later": -0.3,
    "replies at once": 2.5,
    "replies later": 0.3,
    "spoken of": -3.0,
    "just spoken of": -0.3,
    "tag": 5.0,
    "leads in": 4.0,
    "said so": 4.0,
    "says after": 1.5,
    "listens after": -2.0,
    "acts after": -0.3,
    "says before": 2.0,
    "listens before": 0.3,
    "acts before": 1.0,
    "stranger": 2.0,
    "same line": 2.5,
}
TAG = re.compile(r"\s*(?:と(?!ころ|[もうてに]|たん|っ)|って)、?")
SO = re.compile("[こそ]う(?:[い云言][っいう]|答|尋|聞|訊|叫)")
THEN = re.compile("(?:[うくるすぶむ]と|ので|たら|[えけれせ]ば|が)、")  # after which the subject changes
BEFORE_A_CALL = re.compile("(?:[「『。、！？　…]|ねえ|おい|なあ|やあ|あら|さあ|ね)$")
FEMALE = re.compile("(?:わ[よね]?|のよ|かしら|ことよ|てよ|ですもの|ちょうだい)[。！？」]|あたし")
MALE = re.compile("(?:だ[ぜぞ]|[るたい]ぜ|たまえ|給え|かい)[。！？」]|僕|ぼく|俺|おれ[はのがもに]|わし[はのがもに]")
PERSONS = "|".join(sorted([*FIRST_PERSON, "あなた", "お前", "おまえ", "君", "きみ"], key=lambda w: (-len(w), w)))
HABIT = re.compile(f"{PERSONS}|ござい|ま[すせし]|です|[ぁ-ん]{{1,2}}(?=[。！？」])")
LISTENED_TO = 150  # characters of a speech, for its style
ONLY_SPOKEN = 0.75  # of a role's mentions
TAG_SUBJECT_REACH = 12  # characters from a tag's と to the speaker's name
PREDICATE_LENGTH = 8  # tokens at the end of a clause


def find_speakers(doc: Doc[Phrase]) -> None:
    presence = Presence(doc)
    attribute(doc, read_turns(doc, presence), presence, WEIGHTS)


def read_turns(doc: Doc[Phrase], presence: Presence) -> list[SpeechTurn]:
    turns = [SpeechTurn([quotation]) for quotation in doc.quotations if quotation.is_speech]
    set_scene(doc, turns, UNSPACED.scale)
    reader = _CueReader(doc, presence)
    for at, turn in enumerate(turns):
        last_end = turns[at - 1].end if at else 0
        between = doc.text[last_end : turn.start]
        unclosed = bool(at) and doc.text[last_end - 1] not in "」』"
        only_a_tag_between = bool(TAG.match(between)) and between.rstrip()[-1] == "、" and "\n" not in between
        turn.continues = bool(at) and (unclosed or only_a_tag_between)
        reader.read_speech(turn)
        reader.read_before(turn, last_end)
        reader.read_after(turn, turns[at + 1].start if at + 1 < len(turns) else len(doc.text))
    return turns


def is_call(text: str, phrase: Phrase) -> bool:
    if not BEFORE_A_CALL.search(text, max(phrase.start - 2, 0), phrase.start):
        return False
    if text.startswith("や、", phrase.end):  # as an elder calls a child
        return True
    return phrase.mark in ("、", "！", "。", "」", "？", "　") or (
        phrase.polite and len(phrase.mark) > 1 and phrase.mark != "から"
    )


def _sex_by_style(said: str) -> Sex:
    female = bool(FEMALE.search(said))
    male = bool(MALE.search(said))
    if female == male:
        return ""
    return "f" if female else "m"


class _CueReader:
    def __init__(self, doc: Doc[Phrase], presence: Presence) -> None:
        self.doc = doc
        self.text = doc.text
        self.presence = presence
        self.subjects = {p.start: p.person for p in doc.mentions if p.subject and p.figure and not p.spoken}
        self.subjects |= {r.start: r.figure for r in doc.references if r.subject and r.end > r.start}
        self.starts = sorted(start for start, figure in self.subjects.items() if figure)
        self.omitted = {r.start: r.figure for r in doc.references if r.end == r.start}
        self.pronouns = {r.start for r in doc.references if r.end > r.start}
        self.phrases = {p.start: p for p in doc.mentions if p.subject and p.acts and not p.figure and not p.spoken}
        self.strangers: dict[str, Figure] = {}

    def read_speech(self, turn: SpeechTurn) -> None:
        said = self.text[turn.start : turn.end]
        for mention, figure in self.presence.between(turn.start, turn.end):
            # 兄さん is a way to address someone, and names nobody unless the narration uses it too.
            if figure.named or self.presence.spoken[figure] < len(self.presence.of[figure]) * ONLY_SPOKEN:
                if isinstance(mention, Phrase) and is_call(self.text, mention):
                    turn.called = turn.called or figure
                elif ("spoken of", figure) not in turn.cues:
                    turn.cues.append(("spoken of", figure))
        turn.habits = tuple(dict.fromkeys(HABIT.findall(said[-LISTENED_TO:])))
        turn.sex = _sex_by_style(said)

    def read_before(self, turn: SpeechTurn, last_end: int) -> None:
        narration = self.text[last_end : turn.start].rstrip()
        if not narration.strip():
            return
        end = last_end + len(narration)
        start = max(self.doc.sentence_at(end - 1)[0], last_end)
        subjects = self._subjects(start, end)
        figure = subjects[-1][1] if subjects else self.omitted.get(self.doc.sentence_at(end - 1)[0])
        if figure and not subjects and narration.endswith(("すると", "すると、")):
            turn.cues.append(("listens after", figure))
        elif figure and narration[-1] not in "。！？":
            turn.cues.append(("leads in" if subjects else "acts before", figure))
        elif figure and not TAG.match(self.text, start):
            turn.cues.append((f"{self._doing(start, end)} before", figure))
            if end == turn.start:
                turn.cues.append(("same line", figure))

    def read_after(self, turn: SpeechTurn, next_start: int) -> None:
        narration = self.text[turn.end : next_start]
        if not narration.strip():
            return
        start = turn.end + len(narration) - len(narration.lstrip())
        end = min(self.doc.sentence_at(start)[1], next_start)
        tag = TAG.match(self.text, turn.end)
        subjects = self._subjects(start, end)
        at, figure = subjects[0] if subjects else (start, self.omitted.get(self.doc.sentence_at(start)[0]))
        if tag and tag.end() in self.phrases:
            word = self.phrases[tag.end()].core
            turn.cues.append(("stranger", self.strangers.setdefault(word, Figure("stranger"))))
        elif figure is None:
            return
        elif tag and subjects and THEN.search(self.text, start + 1, at):
            turn.addressed = figure
        elif tag and subjects and at - tag.end() < TAG_SUBJECT_REACH and at not in self.pronouns:
            turn.named = figure
        elif tag:
            turn.cues.append(("tag" if subjects else "acts before", figure))
        elif SO.search(self.text, start, end) and not THEN.search(self.text, start, at):
            turn.cues.append(("said so", figure))
        elif self.text[end - 1] in "。！？":
            clause = THEN.search(self.text, at, end)
            turn.cues.append((f"{self._doing(start, clause.end() if clause else end)} after", figure))
            if start == turn.end and subjects:
                turn.cues.append(("same line", figure))

    def _subjects(self, start: int, end: int) -> list[tuple[int, Figure]]:
        starts = self.starts[bisect_left(self.starts, start) : bisect_left(self.starts, end)]
        return [(at, figure) for at in starts if (figure := self.subjects[at])]

    def _doing(self, start: int, end: int) -> str:
        first, last = (bisect_left(self.doc.tokens.starts, edge) for edge in (start, end))
        lemmas = {word.lemma for word in self.doc.tokens.words[max(first, last - PREDICATE_LENGTH) : last]}
        if not lemmas.isdisjoint(LISTENING) or not lemmas.isdisjoint(("ない", "ず", "れる", "られる")):
            return "listens"
        return "acts" if lemmas.isdisjoint(SAYING) else "says"
