"""“Who is A's wife?”, answered from the graph when a sentence of the book says so."""

import re

from ..errors import say
from ..language.folding import fold_query
from ..model import Entity, Range, Relation
from ..retrieval.linking import KIN, KIN_WORD, kin_of, link_entities
from ..retrieval.shelf import View
from .inquiry import Inquiry, Verdict

QUESTIONS = [
    re.compile(pattern)
    for pattern in (
        rf"(?P<name>.+?)のお?(?P<kin>{KIN_WORD})(?:さん|さま|様)?(?:の名前|の名)?(?:は|って)(?:誰|だれ|どなた|何|なん)?(?:ですか|でしたか|でしょうか|だ|か)?",
        rf"(?:who (?:is|was|are|were)|who's|what (?:is|was) the name of) (?P<name>.+?)'s? (?P<kin>{KIN_WORD})s?",
        rf"who (?:is|was|are|were) the (?P<kin>{KIN_WORD})s? of (?P<name>.+)",
    )
]
# A relation's type does not tell a father from a mother, so its sentence must use the word asked for.
SAME_WORDS = [
    set(map(fold_query, words.split()))
    for words in (
        "妻 家内 女房 細君 奥 夫人",
        "夫 亭主 良人",
        "父 父親 とう 親父",
        "母 母親 かあ",
        "息子 むすこ 長男 次男 倅",
        "娘 むすめ 長女 次女",
        "兄 にい",
        "姉 ねえ",
    )
]
WIFE = {"wife", *SAME_WORDS[0]}
MARRIED = re.compile("結婚|夫婦|married|mr\\.? and mrs")
WOMAN = re.compile("^お.{1,2}$|[子代江枝恵美]$|^(?:Mrs|Miss|Lady)\\b")


def graph_answer(inquiry: Inquiry) -> Verdict | None:
    question = fold_query(inquiry.query.text).strip(" ?。.、,")
    asked = next(filter(None, (pattern.fullmatch(question) for pattern in QUESTIONS)), None)
    if not asked or len(inquiry.views) > 1:
        return None
    view, name = inquiry.views[0], asked["name"].removeprefix("the ").strip()
    links = [
        link for link in link_entities(name, view) if re.fullmatch(f"{re.escape(link.words)}(さん|君|ちゃん)?", name)
    ]
    if not links:
        return None
    found = [
        (other, relation, span)
        for other, relation in kin_of(view.graph, links[0].entity, KIN[asked["kin"]])
        if _has_a_name(other)
        and not relation.inferred
        and (span := _saying(asked["kin"], links[0].entity, other, relation, view))
    ]
    if not found:
        return None
    triples = [view.graph.triple(relation) for _, relation, _ in found]
    inquiry.found.triples = triples + [triple for triple in inquiry.found.triples if triple not in triples]
    inquiry.step(say("Looked it up in the graph"), f"{links[0].entity.name}, {asked['kin']}")
    names = ("、" if inquiry.in_japanese else ", ").join(dict.fromkeys(other.name for other, _, _ in found))
    return Verdict("answered", names, [view.span(*span) for _, _, span in found])


def _has_a_name(entity: Entity) -> bool:
    """“A's wife” is no answer to who A's wife is."""
    return not re.search(rf"(?:^|の|お|'s |the |his |her )(?:{KIN_WORD})(?:さん|さま|様|親)?$", fold_query(entity.name))


def _saying(kin: str, owner: Entity, other: Entity, relation: Relation, view: View) -> Range | None:
    words = "|".join(next((same for same in SAME_WORDS if kin in same), {kin}))
    owners, names = ("|".join(re.escape(fold_query(form)) for form in e.forms) for e in (owner, other))
    # In "B, A's daughter", it is B whom the word describes. The sentence says nothing of whether A is a father.
    owned = f"(?:(?:{owners})(?:[のが]お?|'s (?:\\w+ )?)|(?:その|彼の|彼女の)|\\b(?:his|her|my) (?:\\w+ )?)(?:{words})"
    bound = re.compile(
        f"{owned}.{{0,12}}(?:{names})|(?:{names}).{{0,30}}(?:{owned}|(?:{words}) (?:of|to) (?:{owners}))"
        f"|(?:{owners}).*(?<![㐀-鿿の])(?:{words})の?(?:{names})"
    )
    wife = other if kin in WIFE else owner
    wedding = relation.type == "spouse" and any(WOMAN.search(form) for form in wife.forms)
    for start, end in relation.spans:
        sentence = view.folded[start:end]
        if bound.search(sentence) or (wedding and MARRIED.search(sentence)) or relation.origin == "user":
            return start, end
    return None
