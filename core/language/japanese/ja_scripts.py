"""Speech in script form: 春子「おいで」, 春子：「おいで」 or 春子：おいで."""

import re
from bisect import bisect_left
from collections import Counter

from ...base.book import Range
from ..doc import Doc, Quotation
from ..shared.script_labels import cast_labels, in_script
from ..words import Word
from .ja_lexicon import HONORIFIC, NOT_PEOPLE, PLURALS
from .ja_mentions import Phrase
from .ja_words import NAME_TAGS, NOUN_TAGS

LABEL = r"^[ 　]*(?:【|〈)?(?P<label>[\w・＝々〆？]{1,12})[】〉]?(?:[（(][^）)\n]{1,30}[）)])?"
BEFORE_A_BRACKET = re.compile(rf"{LABEL}[ 　]*[：:]?[ 　]*(?=[「『])", re.M)
WITH_NO_BRACKET = re.compile(rf"{LABEL}[ 　]*[：:][ 　]*(?P<said>[^\s「『\d].*[。！？!?…ぁ-ん])$", re.M)
AFTER_A_LINE = re.compile(r"(?:[（(][^）)\n]*[）)])?[ 　。]*$", re.M)
LEADS_IN = re.compile(
    "[㐀-鿿ァ-ヺー].*[はがもとてでらにへを]$|(?:曰く|いわく|さんは|さんが|ちゃんは|ちゃんが|くんは|くんが|ながら|って)$|"
    "^(?:と|そして|そうして|すると|そこで|それから|それで|しかし|けれども?|だが|でも|また|ただ|やがて|ところが)$"
)
HEADINGS = frozenset("注 註 問 答 例 題 場所 日時 時間 名前 作者 著者 備考 件名 職業 種族 年齢 性別 称号 効果".split())
NAME_PARTS = (NOUN_TAGS - {"time"}) | {"prefix", "suffix"}
FEWEST_ALONE = 2  # lines of a name that no other label answers


def label_speeches(doc: Doc[Phrase]) -> None:
    """Gives the quotations of a script their labels, and adds its speeches that have no brackets."""
    text = doc.text
    by_start = {quotation.start: quotation for quotation in doc.quotations}
    lines = [
        Quotation(said.start, said.end, label=found.span("label"))
        for found in BEFORE_A_BRACKET.finditer(text)
        if (said := by_start.get(found.end())) and AFTER_A_LINE.match(text, said.end) and _may_be_a_name(doc, found)
    ]
    counts = Counter(text[slice(*line.label)] for line in lines if line.label)
    recurring = [
        line
        for line in lines
        if line.label and counts[text[slice(*line.label)]] >= FEWEST_ALONE and _is_nouns(_words(doc, line.label))
    ]
    for line in in_script(text, lines) + recurring:
        by_start[line.start].label = line.label
        by_start[line.start].is_speech = True
    bare = [
        Quotation(*found.span("said"), label=found.span("label"))
        for found in WITH_NO_BRACKET.finditer(text)
        if _may_be_a_name(doc, found)
    ]
    merged: list[Quotation] = []
    for quotation in sorted(doc.quotations + in_script(text, bare), key=lambda quotation: quotation.start):
        if not merged or merged[-1].end <= quotation.start:
            merged.append(quotation)
    doc.quotations = merged


def find_script_speakers(doc: Doc[Phrase]) -> None:
    labels = {doc.text[slice(*quotation.label)] for quotation in doc.quotations if quotation.label}

    def new_mention(label: Range) -> Phrase:
        form = doc.text[slice(*label)]
        words = _words(doc, label)
        first = bisect_left(doc.tokens.starts, label[0])
        core = HONORIFIC.sub("", form) or form
        after = first + len(words)
        return Phrase(label[0], form, subject=True, core=core, words=words, first=first, after=after, named=True)

    def is_one_person(label: str) -> bool:
        are_several = label.endswith(tuple(PLURALS - {"ら"})) or ("・" in label and set(label.split("・")) <= labels)
        return not (are_several or label in NOT_PEOPLE or "？" in label)

    cast_labels(doc, new_mention, is_one_person)


def _words(doc: Doc[Phrase], span: Range) -> list[Word]:
    first, last = (bisect_left(doc.tokens.starts, edge) for edge in span)
    return doc.tokens.words[first : max(last, first + 1)]


def _is_nouns(words: list[Word]) -> bool:
    return all(word.tag in NAME_PARTS for word in words)


def _may_be_a_name(doc: Doc[Phrase], found: re.Match[str]) -> bool:
    """The dictionary cuts up a name in kana, so only what clearly leads in to a speech is refused."""
    label = found["label"]
    if label in HEADINGS or label.isdigit():
        return False
    *others, last = _words(doc, found.span("label"))
    if others and last.tag == "particle" and (others[-1].tag == "pronoun" or others[-1].tag in NAME_TAGS):
        return False
    return last.tag in NAME_TAGS or last.tag == "noun" or not LEADS_IN.search(label)
