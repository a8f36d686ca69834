"""Nothing that was paid for with a release is paid for again."""

import gzip

import pytest

from core.evaluation import Question
from core.evaluation.batch_runs import Task, paid_answers
from core.library.api import Library
from core.retrieval.options import Options
from core.store import FILE_NAME
from support.paid_release import FOLDER, GUARD, SETTINGS, STORY, reply, spend

RELEASES = sorted(path.stem.removeprefix("library-") for path in FOLDER.glob("library-*.gz"))


@pytest.mark.parametrize("kind", ["library", "backup"])
@pytest.mark.parametrize("release", RELEASES)
def test_it_opens_whole_and_only_answers_are_asked_for(release, kind, model, home, tmp_path):
    home.mkdir()
    file = home / FILE_NAME if kind == "library" else tmp_path / "backup"
    file.write_bytes(gzip.decompress((FOLDER / f"{kind}-{release}.gz").read_bytes()))
    library = Library(**SETTINGS)
    if kind == "backup":
        assert not library.maintenance.restore(file).problems
    (book,) = library.books()
    people = library.graph(book.id).by_form
    assert library.text(book.id) == STORY.strip() and library.for_local_user().reading.guards() == {book.id: GUARD}
    assert people["Hugh"].name == "Hughie" and people["Nora"].description == "Nora Finch, of the lane"
    assert people["Old Crake"] is people["lamplighter"]
    model.reply = reply
    spend(library, book.id)
    # The release's graph had no community to summarise. Without the tie that its model did not confirm, it has one.
    asked = [request for request in model.requests if "belong together" not in request.text]
    assert {request.schema for request in asked} == {"Reply", ""} and len(model.requests) - len(asked) <= 1
    assert not library.maintenance.check().damaged


def test_an_unfinished_run_is_found_under_the_key_that_releases_gave_it(library):
    """The key is made from the names of these classes and of their fields."""
    tasks = [Task(Question(1, "Who?"), "auto", (), Options())]
    assert paid_answers(library, tasks, None).kind == "run:8a1a8ae08b15"
