import json
import re

import pytest

from core.base.errors import InputError
from core.language import language_named
from core.language.scene_breaks import scene_ranges
from core.library.api import Library
from support import ENGLISH, yomitoki
from support.serials import add, friendships, serial


def with_lines(request):
    numbers = re.findall(r'(\d+) "', request.text.partition("Scenes begin at:")[2].partition("\n")[0])
    lines = [{"number": int(number), "line": f"Nora tidies, part {number}."} for number in numbers]
    return (friendships(request) or {}) | {"scenes": lines}


def test_scenes_cover_what_has_been_read_and_quote_it(samples):
    text = samples.text(ENGLISH)
    for until in (len(text), text.index("Steal a bell"), 3):
        scenes = samples.timeline(ENGLISH, until=until)
        assert [scene.start for scene in scenes] + [until] == [0] + [scene.end for scene in scenes]
        assert all(scene.summary in text[scene.start : scene.end] and not scene.written for scene in scenes)
        assert {one for scene in scenes for one in scene.people} <= samples.graph(ENGLISH, until=until).by_id.keys()


def test_someone_who_is_only_talked_of_is_not_there(samples):
    assert samples.timeline(ENGLISH, person="mrs pollard")[0].chapter.startswith("Chapter 2")
    assert not samples.timeline(ENGLISH, person="Jonas")[0].chapter.startswith("Chapter 1")
    with pytest.raises(InputError, match="Nobody called Jonas"):
        samples.timeline(ENGLISH, until=500, person="Jonas")


def test_a_chapter_breaks_at_an_ornament_and_where_the_story_moves_on():
    first, second, third = (f"It rained, and {name} sat by the fire all day.\n" * 70 for name in ("Ann", "Tom", "Sue"))
    text = f"{first}* * *\n{second}The next morning, Sue left.\n{third}"
    starts = [start for start, _ in scene_ranges(text, [], language_named("en"))]
    assert starts == [0, text.index("It rained, and Tom"), text.index("The next morning")]


def test_the_command(samples):
    first, *_ = map(json.loads, yomitoki("timeline", ENGLISH, "--person", "Edwin", "--json").out.splitlines())
    assert list(first) == ["book", "start", "end", "chapter", "people", "place", "summary", "written"]
    assert "Tobias Wren" in yomitoki("timeline", ENGLISH, "--until", 900).out


def test_a_build_writes_the_lines_in_its_own_requests(model):
    model.reply = with_lines
    with Library(window=2000) as library:
        book = add(library, serial(8, sentences=30)).book.id
        windows = library.build(book).windows
        assert [request.schema for request in model.requests] == ["Extraction"] * windows + ["Groups"]
        assert all(scene.written and scene.summary.startswith("Nora tidies") for scene in library.timeline(book))
        assert library.estimate_lines(book).requests == 0
        # A line is known only once all that the model saw with it has been read.
        assert not any(scene.written for scene in library.timeline(book, until=library.timeline(book)[0].end))
        add(library, serial(9, sentences=30).replace("Good morning", "Good day", 1))
        assert [scene.written for scene in library.timeline(book)] == [True] * 8 + [False]


def test_a_book_built_without_lines_keeps_its_graph_and_pays_for_them_once(model):
    model.reply = friendships
    with Library(window=2000) as library:
        book = add(library, serial(8, sentences=30)).book.id
        library.build(book)
        graph = library.graph(book).to_json()
        model.reply = with_lines
        model.requests.clear()
        cost = library.estimate_lines(book)
        assert library.write_lines(book).complete and len(model.requests) == cost.requests > 1
        assert library.build(book).complete and library.write_lines(book).complete
        assert len(model.requests) == cost.requests and library.graph(book).to_json() == graph
        assert all(scene.written for scene in library.timeline(book))


def test_a_line_that_names_someone_unmet_is_dropped(model):
    model.reply = lambda request: {"scenes": [{"number": 1, "line": "Zenobia waits for Nora."}, {"line": 3}]}
    with Library() as library:
        book = add(library, serial(2)).book.id
        assert library.write_lines(book).complete and not any(scene.written for scene in library.timeline(book))
