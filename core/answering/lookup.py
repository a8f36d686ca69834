"""Questions about people that the graph can answer with no model: “Who is A?”, “Who is A's wife?”."""

import re
from collections.abc import Iterable

from ..base.errors import say
from ..base.types import FIXED_RELATIONS, Entity, Range, Relation
from ..books.shelf import View
from ..language.folding import fold_query
from ..language.japanese.lexicon import FEMALE_ENDING
from ..retrieval.linking import KIN, KIN_WORD, kin_of, link_entities
from .inquiry import Inquiry, Verdict, not_found

QUESTIONS = [
    re.compile(pattern)
    for pattern in (
        rf"(?P<name>.+?)のお?(?P<kin>{KIN_WORD})(?:さん|さま|様)?(?:の名前|の名)?(?:は|って)(?:誰|だれ|どなた|何|なん)?(?:ですか|でしたか|でしょうか|だ|か)?",
        rf"(?:who (?:is|was|are|were)|who's|what (?:is|was) the name of) (?P<name>.+?)'s? (?P<kin>{KIN_WORD})s?",
        rf"who (?:is|was|are|were) the (?P<kin>{KIN_WORD})s? of (?P<name>.+)",
    )
]
WHO = re.compile(
    r"(?!主人公|語り手)(.+?)(?:って|とは|は)(?:誰|だれ|何者|どんな人物?)"
    r"(?:ですか|でしたか|だっけ|でしたっけ|なの)?|who(?:'s| is| was) (.+)"
)
CAST = re.compile(
    "(?:主な|おもな|主要な?)?登場人物(?:は(?:誰|だれ)?(?:ですか)?|を教えて(?:ください)?|の?一覧)?"
    "|who are the (?:main )?characters|list the (?:main )?characters"
)
MAIN_CAST = 8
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
WOMAN = re.compile(f"^お.{{1,2}}$|{FEMALE_ENDING.pattern}|^(?:Mrs|Miss|Lady)\\b")


def graph_answer(inquiry: Inquiry) -> Verdict | None:
    question = fold_query(inquiry.query.text).strip(" ?。.、,")
    if len(inquiry.views) > 1:
        return None
    if asked := next(filter(None, (pattern.fullmatch(question) for pattern in QUESTIONS)), None):
        return _family(inquiry, asked)
    if CAST.fullmatch(question):
        return _cast(inquiry)
    asked = WHO.fullmatch(question)
    return _introduction(inquiry, asked[1] or asked[2]) if asked else None


def _listed(inquiry: Inquiry, entities: Iterable[Entity]) -> str:
    return ("、" if inquiry.in_japanese else ", ").join(dict.fromkeys(entity.name for entity in entities))


def _cast(inquiry: Inquiry) -> Verdict | None:
    view = inquiry.views[0]
    cast = view.graph.characters[:MAIN_CAST]
    return Verdict("answered", _listed(inquiry, cast), [view.span(*e.spans[0]) for e in cast]) if cast else None


def _introduction(inquiry: Inquiry, name: str) -> Verdict | None:
    """The sentence that says whose someone is, or else the one in which they enter."""
    view = inquiry.views[0]
    entity = _named(name, view)
    if entity is None:
        unmet = re.fullmatch(r"[\w]{2,5}|[a-z]+", name) and not link_entities(name, view) and name not in view.folded
        return not_found(inquiry) if unmet and view.is_cut else None
    stated = [r for r in view.graph.relations_of(entity.id) if r.type in FIXED_RELATIONS and not r.inferred]
    early = [r.spans[0] for r in stated if sum(start < r.start for start, _ in entity.spans[:4]) < 4]
    span = view.sentence_span(*(min(early) if early else entity.spans[0]))
    return Verdict("excerpt", span.text, [span])


def _named(name: str, view: View) -> Entity | None:
    name = name.removeprefix("the ").strip()
    links = link_entities(name, view)
    return next((k.entity for k in links if re.fullmatch(f"{re.escape(k.words)}(さん|君|ちゃん)?", name)), None)


def _family(inquiry: Inquiry, asked: re.Match[str]) -> Verdict | None:
    view = inquiry.views[0]
    if not (owner := _named(asked["name"], view)):
        return None
    found = [
        (other, relation, span)
        for other, relation in kin_of(view.graph, owner, KIN[asked["kin"]])
        if _has_a_name(other)
        and not relation.inferred
        and (span := _saying(asked["kin"], owner, other, relation, view))
    ]
    if not found:
        return None
    triples = [*(view.graph.triple(relation) for _, relation, _ in found), *inquiry.found.triples]
    inquiry.found.triples = list({(t.subject, t.relation, t.object): t for t in triples}.values())
    inquiry.step(say("Looked it up in the graph"), f"{owner.name}, {asked['kin']}")
    if any(relation.origin == "user" for _, relation, _ in found):
        inquiry.found.notes.append(say("A reader added this relation, and chose its sentence."))
    return Verdict("answered", _listed(inquiry, (other for other, _, _ in found)), [view.span(*s) for _, _, s in found])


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
