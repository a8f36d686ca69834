"""The request for one window of a build: its prompt, what it should cost, and its reply as it is saved."""

from collections.abc import Sequence

from ...base.book import Range
from ...base.facts import Fact
from ...models import prompts
from ...models.chat import request_for, tokens_of
from ...models.token_estimates import estimate_tokens
from .doubtful_speeches import MARK, doubtful_speeches, with_marks
from .model_facts import Extraction, FoundRelation, SavedExtraction, Spoken
from .prompt_hints import hints_for
from .scene_lines import WindowScenes

OUTPUT_SHARE = 0.3  # of a window's tokens, for the estimate
MARK_TOKENS = 2  # that a mark costs beyond what its length suggests, since each brace is a token
SPEAKER_TOKENS = 3  # in the reply, for each speech: its number, a comma and a share of the name


class WindowRequest:
    def __init__(
        self, text: str, window: Range, by_rule: Sequence[Fact], asks_speakers: bool, scenes: WindowScenes
    ) -> None:
        self._scenes = scenes
        self._piece = text[slice(*window)]
        self._speeches = doubtful_speeches(text, window, by_rule) if asks_speakers else []
        marked = with_marks(self._piece, self._speeches)
        hints = hints_for(window, by_rule)
        prompt = prompts.extract(self._piece, *hints, marked if self._speeches else "", scenes.openings)
        self._further_tokens = SPEAKER_TOKENS * len(self._speeches) + scenes.reply_tokens
        self.prompt = prompt._replace(reply_tokens=prompt.reply_tokens + self._further_tokens)

    @property
    def input_tokens(self) -> int:
        return tokens_of(request_for(self.prompt, Extraction)) + MARK_TOKENS * len(self._speeches)

    @property
    def output_tokens(self) -> int:
        return int(estimate_tokens(self._piece) * OUTPUT_SHARE) + self._further_tokens

    def to_save(self, reply: Extraction) -> SavedExtraction:
        """With nothing left of the numbers, since newer rules will doubt other speeches."""
        spoken = []
        for number, (start, end) in enumerate(self._speeches, 1):
            names = {speaker.name for speaker in reply.speakers if number in speaker.speeches}
            if len(names) == 1:
                spoken.append(Spoken(start=start, end=end, name=names.pop()))
        relations = [self._unmarked(relation) for relation in reply.relations]
        told = self._scenes.to_save(reply.scenes)
        return SavedExtraction(entities=reply.entities, relations=relations, spoken=spoken, told=told)

    def _unmarked(self, relation: FoundRelation) -> FoundRelation:
        return relation.model_copy(update={"quote": MARK.sub("", relation.quote)}) if self._speeches else relation
