"""The last step of the migration from format 1: moving its paid replies to today's keys.

Format 1 keyed a reply by the model's name and the whole prompt, hints included. The library does not say which model
that was, so the store's migration only keeps the hints, and this step waits until a model is about to be used.
"""

import json
from contextlib import suppress

from ..base.errors import StoreError
from ..base.facts import Alias, Fact
from ..graph.gathering.model_build import Build
from ..graph.gathering.model_facts import SavedExtraction
from ..graph.model_batches import same_people_batch
from ..models.saved_replies import SAME_PEOPLE, note_book
from ..store import codec
from .format_1_prompt import format_1_prompt


def migrate_replies(build: Build) -> None:
    book = build.book.id
    if "hints" not in build.store.part_names(book):
        return
    hints = codec.load_facts(build.store.part(book, "hints"))
    with suppress(StoreError):  # where nothing can be written, nothing can be built either
        moved = [_move_window_replies(build, window, hints) for window in build.windows]
        if moved and all(moved) and build.is_paid_for():
            _move_joined_names(build)


def _move_window_replies(build: Build, window: tuple[int, int], hints: list[Fact]) -> bool:
    """Whether format 1 had any."""
    book = build.book.id
    found = False
    for start, end in build.parts_read(window):
        old_prompt = format_1_prompt(build.text, (start, end), hints)
        if reply := build.chat.saved(old_prompt, SavedExtraction, book):
            found = True
            prompt = build.lasting_prompt((start, end))
            if not build.chat.saved(prompt, SavedExtraction, book):
                build.chat.save(prompt, reply, book)
    return found


def _move_joined_names(build: Build) -> None:
    """The reply that joined names is made again from the facts that it gave."""
    store = build.store
    if store.get(SAME_PEOPLE, build.same_people_key) is None:
        joined = store.facts(build.book.id).get(same_people_batch(build.windows[-1][1]), [])
        groups = [[fact.other, fact.form] for fact in joined if isinstance(fact, Alias)]
        store.put(SAME_PEOPLE, build.same_people_key, json.dumps(groups))
        note_book(store, build.book.id, SAME_PEOPLE, build.same_people_key)
