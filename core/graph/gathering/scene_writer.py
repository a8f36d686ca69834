"""Having a model write the lines of the scenes that a build left without. The graph stays as it is."""

from contextlib import closing

from ...base.book import Range
from ...base.errors import ModelError
from ...base.facts import SceneLine
from ...base.progress import Progress
from ...models import prompts
from ...models.chat import request_for, tokens_of
from ...models.parallel_requests import side_by_side
from ..model_batches import scenes_batch
from .model_build import Build, BuildReport, Estimate, estimate_of
from .scene_lines import SavedSceneLines, SceneLines, WindowScenes, line_facts


class SceneWriter:
    """It reads the same windows as the build."""

    def __init__(self, build: Build) -> None:
        self._build = build
        self._chat = build.chat
        self._book = build.book.id
        facts = (fact for batch in build.store.facts(self._book).values() for fact in batch)
        told = [(fact.start + fact.end) // 2 for fact in facts if isinstance(fact, SceneLine)]
        untold = [(start, end) for start, end in build.windows if not any(start <= at < end for at in told)]
        scenes = {window: WindowScenes(build.text, window, build.scenes, build.language) for window in untold}
        self._scenes = {window: found for window, found in scenes.items() if found.openings}

    def estimate(self) -> Estimate:
        unpaid = [window for window in self._scenes if not self._saved(window)]
        sent = sum(tokens_of(request_for(self._prompt(window), SceneLines)) for window in unpaid)
        received = sum(self._scenes[window].reply_tokens for window in unpaid)
        return estimate_of(self._chat, len(self._scenes), len(unpaid), sent, received)

    def run(self, progress: Progress) -> BuildReport:
        report = BuildReport(len(self._scenes))
        with self._build.holding_the_book():
            try:
                with closing(side_by_side(self._chat, self._write, self._scenes, any_failure_counts=True)) as results:
                    for window, result in results:
                        if isinstance(result, ModelError):
                            report.failed.append((window, result.message))
                        else:
                            report.done += 1
                        progress(report.done + len(report.failed), report.windows)
            except ModelError as reason:
                report.stopped = reason.message
        report.usage = self._chat.usage
        report.dollars = self._chat.dollars
        return report

    def _prompt(self, window: Range) -> prompts.Prompt:
        return prompts.scene_lines(self._build.text[slice(*window)], self._scenes[window].openings)

    def _saved(self, window: Range) -> SavedSceneLines | None:
        return self._chat.saved(self._prompt(window), SavedSceneLines, self._book)

    def _write(self, window: Range) -> None:
        build = self._build
        if (reply := self._saved(window)) is None:
            found = self._chat.ask(self._prompt(window), SceneLines).scenes
            reply = SavedSceneLines(told=self._scenes[window].to_save(found))
            self._chat.save(self._prompt(window), reply, self._book)
        facts = line_facts(reply.told, build.text, window, build.language)
        build.store.put_facts(self._book, scenes_batch(window), facts)
