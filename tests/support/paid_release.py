"""A library with much that was paid for, and its backup. `python -m support.paid_release NAME` stores a release's."""

import gzip
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from core.evaluation import Question
from core.evaluation.experiment import evaluate
from core.library.api import Library
from core.store import FILE_NAME
from support import ROOT
from support.scripted import Scripted, answer, calls

FOLDER = ROOT / "tests" / "releases"
SETTINGS = {"model": "m", "window": 500, "concurrency": 1, "embeddings": "none"}
DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday")
DAY = """Chapter {number}

On {day} Nora Finch opened the shop, and she swept the step. The lamplighter went by, and he nodded.
Nora's brother, Hugh, carried in {number} sacks of flour. Hugh said that he was tired.
"Sit down, then," said Nora. Old Crake watched them from the lane, and he said nothing.
The oven was slow that morning, and the first loaves came out pale. Nobody complained of them.
By noon the shelves were bare, and the till held a little more than it had held the day before.

"""
STORY = "".join(DAY.format(number=number, day=day) for number, day in enumerate(DAYS, 1))
GUARD = STORY.index("Chapter 6")
QUOTE = "the first loaves came out pale"
GRADED = [Question(1, "How did the loaves come out?", answers=("pale",))]
REPLIES = {
    "Groups": {"groups": [[1, 2]]},
    "Summary": {"summary": "Bread is baked.", "quotes": [QUOTE]},
    "Findings": {"findings": [{"note": "pale", "quote": QUOTE}]},
    "Reply": answer("Pale.", QUOTE),
}


def reply(request):
    if request.schema == "Extraction":
        other = "Old Crake" if "Monday" in request.book else "lamplighter"
        return {"entities": [{"name": name, "description": f"{name}, of the lane"} for name in ("Nora Finch", other)]}
    if request.body.get("tools"):
        return REPLIES["Reply"] if request.tool_results else calls(("scan", {"question": "loaves"}))
    return REPLIES.get(request.schema)


def spend(library, book):
    """All that a model is paid for once."""
    assert library.build(book).complete
    library.ask("What is it about?", book=book, strategy="global")
    library.ask("How did the loaves come out?", book=book, strategy="agent")
    evaluate(library, GRADED, ["keyword"])


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        model = Scripted()
        model.reply = reply
        library = Library(folder, openai_base_url=model.url, **SETTINGS)
        book = library.add("Bakery.txt", data=STORY.encode())[0].book.id
        library.corrections(library.view(book)).rename(library.graph(book).by_form["Hugh"], "Hughie")
        spend(library, book)
        library.for_local_user().reading.set_guard(book, GUARD)
        library.maintenance.back_up(Path(folder, "backup"))
        for kind, name in (("library", FILE_NAME), ("backup", "backup")):
            with (FOLDER / f"{kind}-{sys.argv[1]}.gz").open("xb") as file:
                file.write(gzip.compress(Path(folder, name).read_bytes()))
