"""What a book tells of one character, or of two together, as far as it has been read."""

from dataclasses import dataclass

from ..base.book import Range, Span
from ..base.citations import block_quote
from ..base.escaping import escape_markdown
from ..base.kinship import PLACES, Kin
from ..base.spreadsheet import to_csv
from ..base.story_graph import FIXED_RELATIONS, TALKS_WITH, Entity, Relation, Speech
from ..language.spelling_folds import fold_query
from .timeline import Scene, is_narrated, lines_of, scenes_with, sighting_in
from .view import View

LONG_PARAGRAPH = 400  # Japanese characters
EARLY_MENTIONS = 12  # within which a book introduces someone
DESCRIBED_WITHIN = 120  # characters after a name


@dataclass(frozen=True)
class Card:
    entity: Entity
    introduction: Span
    ties: list[tuple[Entity, Kin, Relation]]
    talks: list[tuple[Entity, int]]
    lines: list[Speech]
    first: Span
    latest: Span


@dataclass(frozen=True)
class Meeting:
    scene: Scene
    exchange: list[Speech]  # what the two say to each other in it


def card_of(view: View, entity: Entity) -> Card:
    return Card(
        entity,
        introduction_of(view, entity),
        ties_of(view, entity),
        partners_of(view, entity),
        lines_of(view, entity),
        appearance_of(view, entity) or view.sentence_span(*entity.spans[0]),
        appearance_of(view, entity, is_last=True) or view.sentence_span(*entity.spans[-1]),
    )


def ties_of(view: View, entity: Entity) -> list[tuple[Entity, Kin, Relation]]:
    """What others are to them, the closest first."""
    ties = view.graph.relatives(entity.id)
    return sorted(ties, key=lambda tie: (list(PLACES).index(tie[1].place), -tie[0].importance))


def has_a_name(entity: Entity, view: View) -> bool:
    """“A's wife” is no answer to who A's wife is."""
    wordings = view.language.wordings
    if entity.naming == "relative" or wordings is None:
        return entity.naming != "relative"
    name = fold_query(entity.name)
    owned = wordings.kin_after.search(name)
    return not (wordings.bare_kin.fullmatch(name) or (owned and wordings.bare_kin.fullmatch(name, owned.start(1))))


def partners_of(view: View, entity: Entity) -> list[tuple[Entity, int]]:
    """Whom they talk with, and how many speeches pass between them. The most first."""
    talks = [r for r in view.graph.relations_of(entity.id) if r.type == TALKS_WITH]
    partners = [(view.graph.by_id[r.source if r.target == entity.id else r.target], r.weight) for r in talks]
    return sorted(partners, key=lambda pair: -pair[1])


def appearance_of(view: View, entity: Entity, is_last: bool = False) -> Span | None:
    """Where they are first, or last, in a scene. None if they are only talked of."""
    scenes = scenes_with(view, entity)
    return sighting_in(view, scenes[-1 if is_last else 0], entity, is_last) if scenes else None


def introduction_of(view: View, entity: Entity) -> Span:
    """An early sentence that says whose or what someone is, or else the first in which the narration names them."""
    early = entity.spans[:EARLY_MENTIONS]
    stated = [r for r in view.graph.relations_of(entity.id) if r.type in FIXED_RELATIONS and not r.inferred]

    def is_a_tag(span: Range) -> bool:
        """Such as “said Ann”, which tells nothing of her."""
        start, end = view.sentence_around(*span)
        return any(line.start < end and start < line.end for line in lines_of(view, entity))

    narrated = [span for span in early if is_narrated(view, span[0]) and not is_a_tag(span)]
    telling = [r.spans[0] for r in stated if r.start <= early[-1][0]]
    describes = view.language.describing.match
    telling += [(start, end) for start, end in narrated if describes(view.text, end, end + DESCRIBED_WITHIN)]
    if entity.aliases and len(entity.name) == max(map(len, entity.forms)):  # named in full, as on being introduced
        telling += [span for span in narrated if view.text[slice(*span)] == entity.name]
    return view.sentence_span(*min(telling or narrated or early))


def meetings_of(view: View, first: Entity, second: Entity) -> list[Meeting]:
    """The scenes that both are in."""
    pair = {first.id, second.id}
    exchange = [s for s in view.graph.speeches if s.addressees and {s.speaker, s.addressees[0]} == pair]
    return [
        Meeting(scene, [speech for speech in exchange if scene.start <= speech.start < scene.end])
        for scene in scenes_with(view, first, second)
    ]


def opening_of(view: View, meeting: Meeting, first: Entity, second: Entity) -> Span:
    """The sentence in which the later of the two comes in."""
    return max((sighting_in(view, meeting.scene, one) for one in (first, second)), key=lambda span: span.start)


def passages_about(view: View, entity: Entity) -> list[Span]:
    """Every paragraph that names them, refers to them or holds their speech. Of a long one, only those sentences."""
    places = [*entity.spans, *((at, at + 1) for at in entity.references)]
    places += [(speech.start, speech.end) for speech in lines_of(view, entity)]
    runs: list[Range] = []
    for span in sorted(places):
        start = view.text.rfind("\n", 0, span[0]) + 1
        end = view.text.find("\n", span[1]) % (view.until + 1)
        if end - start > LONG_PARAGRAPH * view.language.script.scale:
            start, end = view.sentence_around(*span)
        if runs and not view.text[runs[-1][1] : start].strip():
            start, last_end = runs.pop()
            end = max(end, last_end)
        runs.append((start, end))
    return [view.span(*run) for run in runs]


def passages_csv(view: View, entity: Entity) -> str:
    book = view.book
    rows = [(book.title, book.chapter_label(p.start), p.start, p.end, p.text) for p in passages_about(view, entity)]
    return to_csv(("book", "chapter", "start", "end", "passage"), rows)


def passages_markdown(view: View, entity: Entity) -> str:
    source = ", ".join(filter(None, [view.book.author, view.book.title, view.book.credits.partition("\n")[0]]))
    quotes = [block_quote(passage, view.book) for passage in passages_about(view, entity)]
    return "\n\n".join([f"# {escape_markdown(entity.name)}", escape_markdown(source), *quotes]) + "\n"
