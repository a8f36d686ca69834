"""An answer that is still being made: its steps, what has been found, and its words so far."""

from collections.abc import Sequence

from markupsafe import Markup

from core.base.answer import Answer
from core.facade.for_asking import AnswerProgress

from .actions import button
from .markup import quiet, tag
from .session import Session
from .translation import t, translate

POLL_SECONDS = 0.4
STEP_LENGTH = 200


def stop_button(session: Session, works: Sequence[AnswerProgress], name: str) -> None:
    """Only a model takes long enough to be worth stopping."""

    def stop() -> None:
        for work in works:
            work.stop.set()

    if session.library.settings.has_model:
        button(t("Stop"), f"stop {name}", stop, icon=":material/stop_circle:")


def progress_of(session: Session, work: AnswerProgress) -> tuple[Answer | None, Markup]:
    """The draft, and what stands where its answer will. The guard may have been moved back since it began."""
    draft = work.draft
    reading = tag("p", "status working", t("Reading…"))
    if draft and draft.spoils(session.library.reading.guards()):
        return None, reading
    steps = Markup().join(quiet(f"{translate(step.action)} · {step.detail[:STEP_LENGTH]}") for step in list(work.steps))
    if draft and draft.answer:
        mark = tag("p", "status working", t("Being written, not checked yet"))
        return draft, mark + tag("p", "reply draft", draft.answer) + steps
    return draft, reading + steps
