"""For each kind of job, how a process does one that another has started."""

from collections.abc import Callable
from typing import Any

from pydantic import TypeAdapter

from ..base.errors import InputError
from ..base.user import LOCAL_USER, OPERATOR
from ..graph.gathering.model_build import BuildReport
from ..models.model_errors import STOPPED
from .access import LibraryAccess
from .book_editor import Imported
from .jobs.job import Job, Kind, Work
from .jobs.server_jobs import CHORES, Recipe
from .maintenance.backups import CopyReport
from .maintenance.check_and_repair import CheckReport
from .maintenance.maintenance_jobs import Backup
from .shared_state import SharedState
from .user_library import UserLibrary


def recipes(shared: SharedState) -> dict[Kind, Recipe]:
    """A download has none, since each machine needs its own. Evaluation, a layer above, adds its recipe."""
    return {
        "import": recipe(shared, lambda own: own.editor.run_import, list[Imported]),
        "update": recipe(shared, lambda own: own.model_jobs.run_update),
        "vectors": recipe(shared, lambda own: own.model_jobs.run_vectors),
        "build": recipe(shared, lambda own: own.model_jobs.run_build, BuildReport, may_cost=True),
        "lines": recipe(shared, lambda own: own.model_jobs.run_lines, BuildReport, may_cost=True),
        "rearrange": recipe(shared, lambda own: own.series.run, list[str]),
        "pull": recipe(shared, lambda own: own.model_setup.run_pull),
        "upkeep": recipe(shared, lambda own: own.maintenance.run, Backup | CheckReport | CopyReport),
    }


def recipe(
    shared: SharedState, work_of: Callable[[UserLibrary], Work], result: Any = None, may_cost: bool = False
) -> Recipe:
    """It is done with the rights that its owner has now."""

    def work(job: Job) -> object:
        if job.owner and shared.accounts.is_removed(job.owner):
            raise InputError(STOPPED)
        nobody = OPERATOR if job.kind in CHORES else LOCAL_USER
        user = shared.accounts.user(job.owner) if job.owner else nobody
        shared.saved_settings.refresh()
        return work_of(UserLibrary(LibraryAccess(shared, user)))(job)

    return Recipe(work, TypeAdapter(result), may_cost)
