"""The answer that needs no model: the sentence or two most likely to hold what the question asks for."""

import re

from ..language import UNSPACED
from ..language.sentences import longest_sentence
from ..model import Range
from ..retrieval.keyword import bm25, hits_of
from ..retrieval.linking import link_entities
from ..retrieval.shelf import View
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
PASSAGES = 8
WORDING_SHARE = 0.4
KIND_SHARE = 0.25
FILL_SHARE = 0.1


def closest_excerpt(inquiry: Inquiry) -> Verdict:
    passages = inquiry.found.passages[:PASSAGES]
    if not passages:
        return not_found(inquiry)
    view = inquiry.view(passages[0].book)
    text, longest = inquiry.query.text, longest_sentence(view.language)
    wording = bm25(view, hits_of(search_terms(text, view.language), view, inquiry.query.options), ((0, 1.0),))
    wording /= wording.max() + 1e-9
    expected = _expected(text, view)
    scores = {}
    for passage in (passage for passage in passages if passage.book == view.id):
        first, last = (view.index.sentence_at(at) for at in (passage.start, passage.end - 1))
        for number in range(max(first - 1, 0), last + 1):
            end = number
            while end + 1 < view.size and view.sentence(end + 1)[1] - view.sentence(number)[0] <= longest:
                end += 1
            end = end if view.language in UNSPACED else min(end, number + 1)
            span: Range = view.sentence(number)[0], view.sentence(end)[1]
            if end < first:
                continue
            own = wording[number : end + 1]
            scores[span] = (
                passage.score / (passages[0].score + 1e-9)
                + WORDING_SHARE * (own.max() + 0.3 * (own.sum() - own.max()) + 0.1 * own[0])
                + KIND_SHARE * sum(bool(pattern.search(view.text, *span)) for pattern in expected)
                + FILL_SHARE * (span[1] - span[0]) / longest
            )
    best = view.span(*max(scores, key=scores.__getitem__))
    return Verdict("excerpt", best.text, [best])


def _expected(question: str, view: View) -> list[re.Pattern[str]]:
    patterns = [answer for asks, answer in EXPECTED if re.search(asks, question, re.I)][:1]
    patterns += [NUMBER + counter for counter in COUNTER.findall(question)]
    for kind, asks in ENTITY_ASKED:
        if asks.search(question):
            # Whoever the question names is not its answer.
            named = {link.entity.id for link in link_entities(question, view) if link.sure}
            others = [e for e in view.graph.entities if e.type == kind and e.id not in named][:60]
            if forms := [re.escape(form) for entity in others for form in entity.forms if len(form) > 1]:
                patterns.append("|".join(forms))
    return [re.compile(pattern) for pattern in patterns]
