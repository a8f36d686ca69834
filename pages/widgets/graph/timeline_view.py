"""The timeline: who is present along the book, and its scenes."""

from collections import Counter
from functools import partial
from urllib.parse import urlencode

import streamlit as st
from markupsafe import Markup

from core.base.citations import money
from core.base.story_graph import Entity
from core.facade.for_reading import Scene, View, scenes_in, scenes_with

from ..common import address, job_progress, panels
from ..common.actions import button, show_error
from ..common.controls import one_page
from ..common.markup import PERCENT, heading, place, quiet, tag
from ..common.scene_list import scene_list
from ..common.session import Session
from ..common.translation import md, t

PEOPLE_DRAWN = 12
SCENES_A_PAGE = 12
TICKS = 4
# The list below has the same links, so a keyboard need not pass these.
MARK = Markup(
    '<a class="inside" href="Read?{query}" title="{name}" aria-label="{name}" tabindex="-1" '
    'style="left:{left:.2f}%;width:{width:.2f}%"></a>'
)


def show(session: Session, view: View, focus: str) -> None:
    person = view.graph.by_id.get(focus)
    person = person if person and person.type == "character" else None
    scenes = scenes_with(view, person) if person else scenes_in(view)
    if not scenes:
        st.info(t("No scene was found in this part of the book."))
        return
    st.html(_chart(view, scenes))
    _offer_lines(session, view)
    title = t("Scenes with {name}", name=person.name) if person else t("Scenes")
    listed = st.container()
    shown = one_page(scenes, SCENES_A_PAGE, "scenes")
    listed.html(heading(title, len(scenes)) + scene_list(view, shown, _focus_link))


def _focus_link(entity: Entity) -> Markup:
    return address.link(entity.name, "Graph", **address.here(focus=entity.id, scenes=None, picked=None))


def _chart(view: View, scenes: list[Scene]) -> Markup:
    rows = []
    for person, _ in Counter(person for scene in scenes for person in scene.people).most_common(PEOPLE_DRAWN):
        marks = (_mark(view, scene) for scene in scenes if person in scene.people)
        rows += [tag("div", "who-is", _focus_link(view.graph.by_id[person])), tag("div", "track", *marks)]
    ticks = (place(view.book, max(view.until - 1, 0) * at // TICKS, view.outline.length) for at in range(TICKS + 1))
    axis = tag("div", "axis", *(tag("span", "", tick) for tick in ticks))
    hint = quiet(t("Each mark is a scene that someone is in. Click it to open the scene, or a name to follow them."))
    return tag("div", "presence", *rows, tag("div", ""), axis) + hint


def _mark(view: View, scene: Scene) -> Markup:
    return MARK.format(
        query=urlencode({"book": view.id, "start": scene.start, "end": scene.start}),
        name=place(view.book, scene.sentence[0], view.outline.length),
        left=PERCENT * scene.start / view.until,
        width=PERCENT * (scene.end - scene.start) / view.until,
    )


def _offer_lines(session: Session, view: View) -> None:
    jobs = session.library.model_jobs
    job = session.library.jobs.latest("lines", view.id)
    if job and job.active:
        job_progress.live_progress(session, [job])
        if session.user.may_change(job.owner):
            button(t("Cancel"), f"cancel {job.id}", partial(session.library.jobs.cancel, job))
        return
    if job and job.owner == session.user.id:
        job_progress.note_seen([job])
        if failure := job.error or job.result.stopped or next((reason for _, reason in job.result.failed), None):
            show_error(failure)
        if job.result:
            st.caption(md(panels.spent(job.result.usage, job.result.dollars)))
    if session.library.settings.has_model and not all(scene.written for scene in scenes_in(view)):
        cost = jobs.estimate_lines(view.id)
        price = t("no price set") if cost.dollars is None else money(cost.dollars)
        tokens = cost.input_tokens + cost.output_tokens
        words = t(
            "Have the model write a line for each scene (about {tokens} tokens, {price})", tokens=tokens, price=price
        )
        if cost.requests:
            button(md(words), f"lines {view.id} {cost.requests}", partial(jobs.write_lines, view.id))
