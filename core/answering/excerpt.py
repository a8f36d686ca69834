"""The answer that needs no model: the sentence or two most likely to hold what the question asks for."""

import re
from collections.abc import Iterator

import numpy as np

from ..base.errors import say
from ..base.types import Passage
from ..books.shelf import View
from ..language import UNSPACED
from ..language.index import Floats
from ..language.sentences import longest_sentence
from ..retrieval.keyword import hits_of
from ..retrieval.linking import KIN_WORD, link_entities
from ..retrieval.protocol import Query
from ..retrieval.terms import search_terms
from .inquiry import Inquiry, Verdict, not_found

NUMBER = "[0-9０-９一二三四五六七八九十百千万半]+"
# What a kind of question looks like, and what its answer does.
EXPECTED = (
    ("いくら|金額|値段", f"{NUMBER}[円銭両文厘]"),
    ("何歳|何才|いくつ|年齢", f"{NUMBER}[歳才つ]"),
    ("どれ(?:くらい|ぐらい|ほど)|どのくらい|期間", f"{NUMBER}[年月日時分週間里町丁尺ケヶか]"),
    ("いつ(?!も)", f"{NUMBER}[年月日時]|[春夏秋冬朝晩夜]"),
    ("何色", "色|[赤青白黒黄紫紅緑]"),
    ("なぜ|どうして|理由|せい|事情|原因", "から|ので|ため|せい|おかげ"),
    ("名前|何と(?:いう|いい|言)|渾名|あだ名|本名|名は", "と(?:い[ういっ]|云|言|呼|名)|名"),
    (r"\bwhy\b", r"\b(?:because|for|so that|since|in order)\b"),
    (
        r"\bhow (?:many|much|long|old|far)\b",
        r"\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|\w+teen|\w+ty|hundred)\b",
    ),
    (r"\bwhen\b.*\?", r"\b(?:day|night|morning|evening|year|o'clock)"),
)
COUNTER = re.compile("何([人年月日時号番倍貫匹本枚個軒里円杯階])")
ENTITY_ASKED = (
    ("character", re.compile(r"誰|だれ|人物|名前|\bwhom?\b", re.I)),
    ("place", re.compile(r"どこ|場所|\bwhere\b", re.I)),
)
KIN_ASKED = re.compile("続柄|どんな関係|どういう[^、。]{0,4}(?:関係|親[族戚類])|間柄|how .+ related", re.I)
INTERROGATIVE = re.compile("何|なに|なん|誰|だれ|どこ|いつ|いくら|いくつ|どんな|どの|どう|なぜ")
WHOLE_STORY = re.compile(r"あらすじ|要約|テーマ|主題|\b(?:summar\w+|themes?|plot|so far)\b", re.I)
PASSAGES = 8
FOCUS_REACH = 6  # characters from the interrogative, over which a word's claim to be the point fades
# Beside the passage's score: the question's words, the kind of thing it asks for, and using the room allowed.
UNSPACED_SHARES, SPACED_SHARES = (1.0, 0.8, 0.5), (0.5, 0.1, 0.0)


def closest_excerpt(inquiry: Inquiry) -> Verdict:
    if WHOLE_STORY.search(inquiry.question):
        inquiry.found.notes.append(say("No excerpt can sum up a story. That takes a chat model."))
    passages = inquiry.found.passages[:PASSAGES]
    if not passages:
        return not_found(inquiry)
    view = inquiry.view(passages[0].book)
    question, longest = inquiry.query.text, longest_sentence(view.language)
    runs = {
        run: passage.score / (passages[0].score + 1e-9)
        for passage in reversed(passages)
        if passage.book == view.id
        for run in _runs(view, passage, longest)
    }
    unspaced = view.language in UNSPACED
    # English sentences are long, so an excerpt should open with the one that matches.
    wording = _coverage(inquiry.query, view, [(first, last if unspaced else first) for first, last in runs])
    shares = UNSPACED_SHARES if unspaced else SPACED_SHARES
    expected = _expected(question, view)
    scores = {}
    for at, ((first, last), standing) in enumerate(runs.items()):
        start, end = view.sentence(first)[0], view.sentence(last)[1]
        # What the question itself says is not what it asks for.
        kinds = sum(any(m[0] not in question for m in pattern.finditer(view.text, start, end)) for pattern in expected)
        scores[start, end] = standing + float(np.dot(shares, (wording[at], kinds, (end - start) / longest)))
    best = view.span(*max(scores, key=scores.__getitem__))
    return Verdict("excerpt", best.text, [best])


def _runs(view: View, passage: Passage, longest: int) -> Iterator[tuple[int, int]]:
    """Each sentence that touches the passage, with the next if that fits and is in the same chapter."""
    first, last = (view.index.sentence_at(at) for at in (passage.start, passage.end - 1))
    for number in range(max(first - 1, 0), last + 1):
        following = min(number + 1, view.size - 1)
        start, (middle, end) = view.sentence(number)[0], view.sentence(following)
        if end - start <= longest and view.book.chapter_at(middle) == view.book.chapter_at(start):
            yield number, following
        elif number >= first:
            yield number, number


def _coverage(query: Query, view: View, runs: list[tuple[int, int]]) -> Floats:
    """How much of the question each run holds. The words next to its interrogative count most."""
    terms = search_terms(query.text, view.language)
    firsts, lasts = np.array(runs).T
    asks = [found.start() for found in INTERROGATIVE.finditer(query.text)]
    wording = np.zeros(len(runs))
    for term, hit in zip(terms, hits_of(terms, view, query.options), strict=True):
        if not hit.places:
            continue
        held = np.max(
            [sure * (at.searchsorted(lasts, "right") > at.searchsorted(firsts)) for at, sure in hit.places], 0
        )
        worth = held * hit.weight * np.log(1 + view.size / max(len(at) for at, _ in hit.places))
        distance = min((abs(ask - query.text.rfind(term.text)) for ask in asks), default=0)
        wording += worth * np.exp(-distance / FOCUS_REACH)
    shares: Floats = wording / (wording.max() or 1)
    return shares


def _expected(question: str, view: View) -> list[re.Pattern[str]]:
    patterns = [answer for asks, answer in EXPECTED if re.search(asks, question, re.I)][:1]
    patterns += [NUMBER + counter for counter in COUNTER.findall(question)]
    patterns += [KIN_WORD] * bool(KIN_ASKED.search(question))
    for kind, asks in ENTITY_ASKED:
        if asks.search(question):
            # Whoever the question names is not its answer.
            named = {link.entity.id for link in link_entities(question, view) if link.sure}
            others = [e for e in view.graph.entities if e.type == kind and e.id not in named][:60]
            if forms := [re.escape(form) for entity in others for form in entity.forms if len(form) > 1]:
                patterns.append("|".join(forms))
    return [re.compile(pattern) for pattern in patterns]
