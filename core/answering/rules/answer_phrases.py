"""Which words answer: by the kind of thing that the question asks for, or by a small model that points them out."""

import re
from collections.abc import Sequence

from ...base.book import Passage, Span
from ...books.view import View
from ...language import asked_in
from ...language.spelling_folds import fold_query
from ...models.local_model_table import PHRASE_FINDERS, is_local
from ...retrieval.name_linking import link_entities
from ...retrieval.query import Query
from ...retrieval.search_terms import search_terms

CANDIDATES = 60
# All set by answer_holds_gold on the tuning questions.
READ = 6  # passages
STANDING = 2.0  # what a passage's standard score counts for, beside the model's
SURE = 17.0  # the model's score from which a phrase is marked


def expected_phrases(question: str, view: View) -> list[re.Pattern[str]]:
    wordings = asked_in(question)[1]
    folded = fold_query(question)
    patterns = [asked.expand(answer) for asks, answer in wordings.expected if (asked := asks.search(folded))][:2]
    for kind, asks in wordings.asks_for.items():
        if asks.search(folded):
            # Whoever the question names is not its answer.
            named = {link.entity.id for link in link_entities(question, view) if link.sure}
            others = [e for e in view.graph.entities if e.type == kind and e.id not in named][:CANDIDATES]
            forms = sorted((form for entity in others for form in entity.forms if len(form) > 1), key=len, reverse=True)
            if forms:
                patterns.append("|".join(map(re.escape, forms)))
    return [re.compile(pattern) for pattern in patterns]


def expected_cues(question: str) -> list[re.Pattern[str]]:
    return [re.compile(cue) for asks, cue in asked_in(question)[1].cues if asks.search(fold_query(question))]


def phrase_by_kind(question: str, excerpt: Span, view: View) -> Span | None:
    """Only where the excerpt has one thing of the kind asked for. A mark on one of several would be a guess."""
    for pattern in expected_phrases(question, view):
        found = [m for m in pattern.finditer(view.text, excerpt.start, excerpt.end) if m[0] not in question]
        opening_end = view.sentence(view.index.sentence_at(excerpt.start))[1]
        if view.language.script.spaced:  # its excerpt opens with the sentence that matches
            found = [m for m in found if m.end() <= opening_end] or found
        if len({getattr(view.graph.by_form.get(m[0]), "id", m[0]) for m in found}) == 1:
            return view.span(*found[0].span())
    return None


def fits_the_question(question: str, phrase: Span, view: View) -> bool:
    """Whether half of the question's words, but for names and "how much", are in or just before its sentence."""
    folded = fold_query(question)
    aside = [link.words for link in link_entities(question, view)]
    aside += [asked[0] for asks, _ in asked_in(question)[1].expected if (asked := asks.search(folded))]
    terms = [term for term in search_terms(question, view.language.code) if not term.is_gram]
    number = view.index.sentence_at(phrase.start)
    held = [
        any(at in view.sentences_with(key) for key, _ in term.keys for at in (number - 1, number))
        for term in terms
        if fold_query(term.text) not in " ".join(aside)
    ]
    return sum(held) * 2 >= len(held)


def finder_for(query: Query, view: View) -> str | None:
    """Whoever has switched local vectors off does not want a model on this machine."""
    wanted = query.embedder and is_local(query.embedder.name) and asked_in(query.text)[0] is view.language
    return PHRASE_FINDERS.get(view.language.code) if wanted else None


def phrase_by_model(model: str, query: Query, passages: Sequence[Passage], view: View) -> tuple[Span, bool]:
    """The best phrase in these passages, and whether the model is sure of it."""
    passages = passages[:READ]
    found = query.local_model(model).phrases(query.text, [passage.text for passage in passages])
    passage, ((start, end), score) = max(
        zip(passages, found, strict=True), key=lambda pair: pair[1][1] + STANDING * pair[0].score
    )
    return view.span(passage.start + start, passage.start + end), score >= SURE
