"""What a book tells of one character, or of two together, as far as it has been read."""

from bisect import bisect_right
from dataclasses import dataclass

from ..base.book import Range, Span
from ..base.citations import block_quote
from ..base.escaping import escape_markdown
from ..base.kinship import PLACES, Kin
from ..base.spreadsheet import to_csv
from ..base.story_graph import FIXED_RELATIONS, TALKS_WITH, Entity, Relation, Speech
from .view import View

LONG_PARAGRAPH = 400  # Japanese characters, as is the next
SCENE_GAP = 500
EARLY_MENTIONS = 12  # within which a book introduces someone
DESCRIBED_WITHIN = 120  # characters after a name


@dataclass(frozen=True)
class Card:
    entity: Entity
    introduction: Span
    ties: list[tuple[Entity, Kin, Relation]]  # the closest first
    talks: list[tuple[Entity, int]]  # with how many speeches pass between them
    lines: list[Speech]


@dataclass(frozen=True)
class Scene:
    start: int
    end: int
    exchange: list[Speech]  # what the two say to each other in it


def card_of(view: View, entity: Entity) -> Card:
    graph = view.graph
    ties = sorted(graph.relatives(entity.id), key=lambda tie: (list(PLACES).index(tie[1].place), -tie[0].importance))
    talks = [r for r in graph.relations_of(entity.id) if r.type == TALKS_WITH]
    partners = [(graph.by_id[r.source if r.target == entity.id else r.target], r.weight) for r in talks]
    lines = [speech for speech in graph.speeches if speech.speaker == entity.id]
    return Card(entity, introduction_of(view, entity), ties, sorted(partners, key=lambda pair: -pair[1]), lines)


def introduction_of(view: View, entity: Entity) -> Span:
    """An early sentence that says whose or what someone is, or else the first in which the narration names them."""
    early = entity.spans[:EARLY_MENTIONS]
    speeches = view.graph.speeches
    stated = [r for r in view.graph.relations_of(entity.id) if r.type in FIXED_RELATIONS and not r.inferred]

    def is_narrated(span: Range) -> bool:
        at = bisect_right(speeches, span[0], key=lambda speech: speech.start)
        chapter = view.book.chapter_at(span[0])
        in_heading = chapter and span[0] < chapter.start + len(chapter.title)
        return not in_heading and (not at or speeches[at - 1].end <= span[0])

    def is_a_tag(span: Range) -> bool:
        """Such as “said Ann”, which tells nothing of her."""
        start, end = view.sentence_around(*span)
        at = bisect_right(speeches, end - 1, key=lambda speech: speech.start)
        return bool(at) and speeches[at - 1].end > start and speeches[at - 1].speaker == entity.id

    narrated = [span for span in early if is_narrated(span) and not is_a_tag(span)]
    telling = [r.spans[0] for r in stated if r.start <= early[-1][0]]
    describes = view.language.describing.match
    telling += [(start, end) for start, end in narrated if describes(view.text, end, end + DESCRIBED_WITHIN)]
    if entity.aliases and len(entity.name) == max(map(len, entity.forms)):  # named in full, as on being introduced
        telling += [span for span in narrated if view.text[slice(*span)] == entity.name]
    return view.sentence_span(*min(telling or narrated or early))


def scenes_of(view: View, first: Entity, second: Entity) -> list[Scene]:
    """Stretches in which they speak to each other, or the narration keeps naming both."""
    pair = {first.id, second.id}
    gap = SCENE_GAP * view.language.script.scale
    exchange = [s for s in view.graph.speeches if s.addressees and {s.speaker, s.addressees[0]} == pair]
    together = [
        span for r in view.graph.relations_of(first.id) if second.id in (r.source, r.target) for span in r.spans
    ]
    runs: list[list[Range]] = []
    for span in sorted(set(together)):
        if runs and span[0] - runs[-1][-1][1] < gap:
            runs[-1].append(span)
        else:
            runs.append([span])
    bounds = [(run[0][0], max(end for _, end in run)) for run in runs if len(run) > 1]
    return [Scene(start, end, [s for s in exchange if start <= s.start < end]) for start, end in bounds]


def passages_about(view: View, entity: Entity) -> list[Span]:
    """Every paragraph that names them, refers to them or holds their speech. Of a long one, only those sentences."""
    places = [*entity.spans, *((at, at + 1) for at in entity.references)]
    places += [(speech.start, speech.end) for speech in view.graph.speeches if speech.speaker == entity.id]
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
