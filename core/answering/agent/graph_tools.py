"""The agent's tools for the graph. As with those for the text, each docstring is what the model is told."""

from collections.abc import Callable

from ...base.errors import InputError
from ...base.story_graph import MEETINGS, Entity, Relation
from ...books.character_cards import ties_of
from ...books.timeline import lines_of, scenes_with, sighting_in
from ...books.view import View
from ...graph import walks
from ...retrieval.lookup.find_text import find_text
from ...retrieval.name_linking import describe, entity_named, link_entities
from ...retrieval.options import DEEPEST
from ...retrieval.retrievers.cypher_patterns import Edge, Node, Pattern, Variable
from ...retrieval.retrievers.cypher_search import run_pattern, schema_of
from .agent_state import AgentState

ENTITIES = 36
RELATIONS = 12
MEETINGS_SHOWN = 3
SPEECHES = 8
SCENES_AT_EACH_END = 3
SPEECH_LENGTH = 100  # Japanese characters
CYPHER_TRIPLES = 20


class GraphTools:
    def __init__(self, state: AgentState) -> None:
        self.state = state

    def all(self) -> list[Callable[..., str]]:
        tools: list[Callable[..., str]] = [self.people, self.ties, self.speech, self.scenes]
        return [*tools, self.cypher] if self.state.context.views[0].runs_cypher else tools

    def ties(self, name: str, depth: int = 1, book: str = "") -> str:
        """Someone's relatives, then other relations within 1-3 steps."""
        view, entity, about = self._entity(name, book)
        family = sorted(ties_of(view, entity), key=lambda tie: (tie[2].inferred, not tie[1].is_family))
        relations = [relation for _, _, relation in family[:RELATIONS]]
        others = [relation for relation in _relations_near(view, entity, depth) if relation not in relations]
        relations += others[: max(RELATIONS - len(relations), MEETINGS_SHOWN)]
        shown = self.state.keep_triples([view.graph.triple(relation) for relation in relations])
        return f"{about}\n{shown}\nThe graph may lack some: find the kin word too."

    def speech(self, name: str, to: str = "", containing: str = "", page: int = 1, book: str = "") -> str:
        """What someone says."""
        view, entity, about = self._entity(name, book)
        said = lines_of(view, entity)
        if to:
            hearer = self._entity(to, book)[1]
            said = [speech for speech in said if hearer.id in speech.addressees]
        places = find_text(containing, view) if containing else [(speech.start, speech.end) for speech in said]
        # A long speech is shown from where the words stand.
        hits = [(s, at) for s in said for at in [start for start, _ in places if s.start <= start < s.end][:1]]
        first = (max(page, 1) - 1) * SPEECHES
        length = int(SPEECH_LENGTH * view.language.script.scale)
        shown = [view.sentence_span(at, min(speech.end, at + length)) for speech, at in hits[first : first + SPEECHES]]
        pages = f"page {max(page, 1)} of {-(-len(hits) // SPEECHES)}"
        return f"{about}\n{len(hits)} speeches fit, of those taken to be theirs; {pages}\n{self.state.keep(shown)}"

    def scenes(self, name: str, other: str = "", book: str = "") -> str:
        """Where someone appears, or two together."""
        view, entity, about = self._entity(name, book)
        scenes = scenes_with(view, entity, *([self._entity(other, book)[1]] if other else []))
        ends = (
            scenes
            if len(scenes) <= 2 * SCENES_AT_EACH_END
            else scenes[:SCENES_AT_EACH_END] + scenes[-SCENES_AT_EACH_END:]
        )
        shown = self.state.keep([sighting_in(view, scene, entity) for scene in ends])
        return f"{about}\n{len(scenes)} scenes, by rule; the first and the last:\n{shown}"

    def people(self, type: str = "", book: str = "") -> str:
        """The main characters and places, or those of one type."""
        wanted = [type.lower().removesuffix("s")] if type else ["character", "place"]
        lines = []
        for view in self.state.views(book):
            for kind in wanted:
                found = [entity for entity in view.graph.entities if entity.type == kind]
                sound = [entity for entity in found if _is_someone(entity, view)] or found
                lines += [f"{kind}: {describe(entity)} @{entity.first}" for entity in sound[: ENTITIES // len(wanted)]]
        return "\n".join(lines) or "The graph has none. Types: character, place, group, object, event."

    def cypher(self, nodes: list[Node], edges: list[Edge], returns: list[Variable], count: bool = False) -> str:
        """Matches a pattern of 1 to 3 connected edges in the graph, for joins, intersections and counts."""
        view = self.state.context.views[0]
        try:
            result = run_pattern(Pattern(nodes=nodes, edges=edges, returns=returns, count=count), view)
        except InputError as error:
            return " ".join(f"Error: {error} {schema_of(view)}".split())
        triples = [view.graph.triple(relation) for relation in result.relations[:CYPHER_TRIPLES]]
        return "\n".join([*result.rows, self.state.keep_triples(triples)])

    def _entity(self, name: str, book: str) -> tuple[View, Entity, str]:
        """With a line that says whom the name was taken for."""
        for view in self.state.views(book):
            if entity := entity_named(name, view):
                return view, entity, describe(entity)
            for link in link_entities(name, view)[:1]:
                return view, link.entity, f"No entity has that very name. The nearest: {describe(link.entity)}"
        raise InputError("The graph has no entity called {name}. Take a name from people, or use find.", name=name)


def _relations_near(view: View, entity: Entity, depth: int) -> list[Relation]:
    """Who merely meets whom says little, so those are few and last."""
    near = walks.within(walks.network(view.graph), [entity.id], min(max(depth, 1), DEEPEST) - 1)
    relations = [r for r in view.graph.relations if r.source in near or r.target in near]
    relations.sort(key=lambda r: (r.type in MEETINGS, entity.id not in (r.source, r.target), r.inferred, -r.weight))
    return relations[: sum(relation.type not in MEETINGS for relation in relations) + MEETINGS_SHOWN]


def _is_someone(entity: Entity, view: View) -> bool:
    """A name that stands once is often a misreading, and "the man" is many people."""
    is_role = entity.type == "character" and entity.naming == "role" and not view.graph.relatives(entity.id)
    return bool(entity.description) or (entity.mentions > 1 and not is_role)
