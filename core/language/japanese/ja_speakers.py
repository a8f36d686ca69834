"""What a Japanese book tells of who speaks: tags, the narration beside a speech, names called out, and style."""

import re
from bisect import bisect_left

from ...base.kinship import Sex
from ..doc import Doc, Figure
from ..sentences import UNSPACED
from ..shared.presence import Presence
from ..shared.speaker_passes import attribute
from ..shared.speech_turns import SpeechTurn, join_open_speeches, set_scene
from .ja_lexicon import FIRST_PERSON, LISTENING, SAYING
from .ja_mentions import Phrase
from .ja_speaker_weights import THRESHOLD, WEIGHTS

TAG = re.compile(r"\s*(?:と(?!ころ|[もうてに]|たん|っ)|って)、?")
SAY = "(?:[い云言][っついひうふ]|答|尋|たず|聞[いき]|訊|叫|呟|囁|話|声を)"
SO = re.compile(f"(?:[こそ斯]う|然う|左様|[こそ]んな(?:事|こと)を)(?:[^。、]{{0,12}}?(?=[云言答尋訊叫呟囁]))?{SAY}")
ANNOUNCES = re.compile(
    f"(?:[こ斯]う{SAY}|口を[開切き]|[話云言][しい][出だ]し|声を[掛か]け)(?:(?!な|ず|ません)[^。、]){{0,6}}。$"
)
WORDS_OF = re.compile("の(?:[こそ]の)?(?:言葉|ことば|声|質問|問い?|返事|答え?|口調|語気|調子)[はがにをで]")
HEARS = re.compile(
    "[い云言][わは]れ|[聞訊]かれ|[問尋][わはね]ら?れ|(?:[こそ]れを|[そこ]う|と)聞[くい][とて]|[こそ]の(?:言葉|ことば|声|問い?|返事)[をに]"
)
POLITE = re.compile("ま[すせし]|で[すし]|ござ")
TRAILING = "\n 　―—…"
THEN = re.compile("(?:[うくるすぶむ]と|ので|たら|[えけれせ]ば|が)、")  # after which the subject changes
ENDS_A_TAG = re.compile(f"{SAY}|{THEN.pattern}")
BEFORE_A_CALL = re.compile("(?:[「『。、！？　…]|ねえ|おい|なあ|やあ|あら|さあ|ね)$")
FEMALE = re.compile("(?:わ[よね]?|のよ|かしら|頂戴|ますの|ですの|ことよ|てよ|ですもの|ちょうだい)[。！？、」』]|あたし")
MALE = re.compile(
    "(?:だ[ぜぞ]|[るたい]ぜ|たまえ|給え|かい|のだ)[。！？」』]|(?<=[「『。、])(?:君|きみ)[はがものに、]|僕|ぼく|俺|おれ[はのがもに]|わし[はのがもに]"
)
PERSONS = "|".join(sorted([*FIRST_PERSON, "あなた", "お前", "おまえ", "君", "きみ"], key=lambda w: (-len(w), w)))
PERSON = re.compile(PERSONS)
HABIT = re.compile("ござい|ま[すせし]|です|[ぁ-ん]{1,2}(?=[。！？」』])")
LISTENED_TO = 150  # characters of a speech, for its style
ONLY_SPOKEN = 0.75  # of a role's mentions
OWNER_REACH = 12  # characters after a speech, to the name in 春子の言葉に
HEARING_REACH = 14  # characters past the subject
TAG_SUBJECT_REACH = 12  # characters from a tag's と to the speaker's name
PREDICATE_LENGTH = 8  # tokens at the end of a clause


def find_speakers(doc: Doc[Phrase]) -> None:
    presence = Presence(doc)
    attribute(doc, read_turns(doc, presence), presence, WEIGHTS, THRESHOLD)


def read_turns(doc: Doc[Phrase], presence: Presence) -> list[SpeechTurn]:
    turns = [SpeechTurn([said], said.speaker if said.label else None) for said in doc.quotations if said.is_speech]
    turns = join_open_speeches(doc.text, turns)
    set_scene(doc, turns, UNSPACED.scale)
    reader = _CueReader(doc, presence)
    for at, turn in enumerate(turns):
        reader.read_speech(turn)
        if not turn.named:
            reader.read_before(turn, turns[at - 1].end if at else 0)
            reader.read_after(turn, turns[at + 1].start if at + 1 < len(turns) else len(doc.text))
        if at:
            turn.links = _links(doc.text, turns[at - 1], turn)
    return turns


def _links(text: str, previous: SpeechTurn, turn: SpeechTurn) -> list[str]:
    between = text[previous.end : turn.start]
    links = []
    if between and "\n" not in between and between.count("。") <= 1 and not THEN.search(between, 1):
        if not between.endswith("すると"):
            links.append("goes on" if TAG.match(between) and between.endswith("、") else "on one line")
    manners = {bool(POLITE.search(text, one.start, one.end)) for one in (previous, turn)}
    if len(manners) > 1:
        links.append("in another manner")
    return links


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
        self.topics = {p.start for p in doc.mentions if p.mark == "は"}
        self.topics |= {r.start for r in doc.references if doc.text.startswith("は", r.end)}
        self.pronouns = {r.start for r in doc.references if r.end > r.start}
        self.phrases = {p.start: p for p in doc.mentions if p.subject and p.acts and not p.figure and not p.spoken}
        self.strangers: dict[str, Figure] = {}

    def read_speech(self, turn: SpeechTurn) -> None:
        said = self.text[turn.start : turn.end]
        forms = PERSON.findall(said)
        for mention, figure in self.presence.between(turn.start, turn.end):
            forms.append(mention.form)
            # 兄さん is a way to address someone, and names nobody unless the narration uses it too.
            if figure.named or self.presence.spoken[figure] < len(self.presence.of[figure]) * ONLY_SPOKEN:
                if isinstance(mention, Phrase) and is_call(self.text, mention):
                    turn.called = turn.called or figure
                elif figure not in turn.spoken_of:
                    turn.spoken_of.append(figure)
        turn.addresses = tuple(dict.fromkeys(forms))
        turn.habits = tuple(dict.fromkeys(HABIT.findall(said[-LISTENED_TO:])))
        if sex := _sex_by_style(said):
            turn.sexes.append(("style", sex))

    def read_before(self, turn: SpeechTurn, last_end: int) -> None:
        narration = self.text[last_end : turn.start].rstrip(TRAILING)
        if not narration.strip():
            return
        end = last_end + len(narration)
        sentence_start, _ = self.doc.sentence_at(end - 1)
        start = max(sentence_start, last_end)
        subjects = self._subjects(start, end)
        figure = self._main(subjects) or self.omitted.get(sentence_start)
        if not subjects and narration.endswith(("すると", "すると、")):  # someone else speaks next
            return
        if narration[-1] not in "。！？":
            turn.note("leads in" if subjects else "leads in unnamed", figure)
        elif not TAG.match(self.text, start):
            doing = "says" if ANNOUNCES.search(self.text, start, end) else self._doing(start, end)
            if doing != "listens":
                turn.note(f"{doing} before", figure)
            if "\n" not in self.text[end : turn.start]:
                turn.note("same line before", figure)

    def read_after(self, turn: SpeechTurn, next_start: int) -> None:
        narration = self.text[turn.end : next_start]
        if not narration.strip():
            return
        start = turn.end + len(narration) - len(narration.lstrip())
        end = min(self.doc.sentence_at(start)[1], next_start)
        tag = TAG.match(self.text, turn.end)
        subjects = self._subjects(start, end)
        at, figure = subjects[0] if subjects else (start, self.omitted.get(self.doc.sentence_at(start)[0]))
        for mention, owner in self.presence.between(start, min(start + OWNER_REACH, end)):
            if WORDS_OF.match(self.text, mention.end):
                turn.note("words of", owner)
                return
        if tag and tag.end() in self.phrases:
            word = self.phrases[tag.end()].core
            turn.note("stranger", self.strangers.setdefault(word, Figure("stranger")))
        elif figure is None:
            return
        elif HEARS.search(self.text, start, min(at + HEARING_REACH, end)) and not (tag and at == tag.end()):
            turn.note("hears it", figure)
        elif tag and subjects and THEN.search(self.text, start + 1, at):
            turn.addressed = figure
        elif tag and subjects and at - tag.end() < TAG_SUBJECT_REACH and at not in self.pronouns:
            # In と、妹が帯を結ぶのを見て、姉は言った, the first subject belongs to an inner clause.
            clause_end = subjects[-1][0]
            if self._main(subjects) is figure or "、" not in tag[0] or ENDS_A_TAG.search(self.text, at, clause_end):
                turn.named = figure
            else:
                turn.note("tag", self._main(subjects))
        elif tag:
            turn.note("tag" if subjects else "tag unnamed", figure)
        elif (so := SO.search(self.text, start, end)) and not THEN.search(self.text, start, max(at, so.start())):
            if THEN.search(self.text, so.start(), at):
                turn.note("hears it", figure)
            else:
                turn.note("said so" if subjects else "tag unnamed", figure)
        elif start == turn.end and subjects:
            turn.note("same line after", figure)
        elif subjects and ((clause := THEN.search(self.text, at, end)) or self.text[end - 1] in "。！？"):
            if self._doing(start, clause.end() if clause else end) == "says":
                turn.note("says after", figure)

    def _main(self, subjects: list[tuple[int, Figure]]) -> Figure | None:
        """The last topic, or else the last subject."""
        topics = [figure for at, figure in subjects if at in self.topics]
        return topics[-1] if topics else subjects[-1][1] if subjects else None

    def _subjects(self, start: int, end: int) -> list[tuple[int, Figure]]:
        starts = self.starts[bisect_left(self.starts, start) : bisect_left(self.starts, end)]
        return [(at, figure) for at in starts if (figure := self.subjects[at])]

    def _doing(self, start: int, end: int) -> str:
        first, last = (bisect_left(self.doc.tokens.starts, edge) for edge in (start, end))
        lemmas = {word.lemma for word in self.doc.tokens.words[max(first, last - PREDICATE_LENGTH) : last]}
        if not lemmas.isdisjoint(LISTENING) or not lemmas.isdisjoint(("ない", "ず", "れる", "られる")):
            return "listens"
        return "acts" if lemmas.isdisjoint(SAYING) else "says"
