import json

import pytest

from core.base.book import Book
from core.base.citations import citation
from core.base.errors import InputError
from core.evaluation import Question, UserEvaluation
from core.growth.series_titles import series_among, series_title
from core.library.api import Library
from core.samples import STORIES
from core.users.conversations import Request, new_id
from support import yomitoki
from support.serials import add, episode, friendships, model_ties, serial

TITLES = ["The Toll House, Volume 1", "The Toll House, Volume 2", "The Toll House, Volume 3"]


def volume(number, episodes=2, **more):
    return serial(episodes, title=f"The Toll House, Volume {number}", seed=f"volume {number}", **more)


def add_volumes(library, **more):
    return [add(library, volume(number, **more), f"{number}.txt").book for number in (1, 2, 3)]


def test_volumes_become_one_book_and_part_again(any_store):
    with Library() as library:
        volumes = add_volumes(library)
        ids = [book.id for book in volumes]
        texts = [library.text(book) for book in ids]
        reader = library.for_local_user()
        library.set_guard(ids[1], 300)
        library.set_guard(ids[2], 40)
        reader.chats.ask(talk := new_id(), Request("Who smiled at Bram?", "keyword", (ids[1],)))
        reader.chats.wait(talk, 60)
        turns = reader.chats.turns(talk)
        reader.corrections(ids[1]).rename(reader.reading.view(ids[1]).graph.characters[0], "The keeper")
        sets = UserEvaluation(reader).sets
        key = sets.add("Mine", [Question(1, "Who?", (TITLES[1],), until=200)])

        whole = library.join(TITLES)
        start = whole.volumes[1].start
        assert library.books() == [whole] and (whole.id, whole.title) == (ids[0], "The Toll House")
        assert library.text(whole.id) == "\n\n".join(texts)
        assert citation(whole, start + 5, start + 9).startswith(f"The Toll House, {TITLES[1]} Chapter 1")
        assert [entity.name for entity in library.graph(whole.id).characters].count("Bram") == 1
        assert library.guard(whole.id) == start + 300
        assert "The keeper" in [entity.name for entity in reader.reading.view(whole.id).graph.entities]
        assert "The keeper" not in [entity.name for entity in library.graph(whole.id, until=start).entities]
        (turn,) = reader.chats.turns(talk).values()
        (span,) = turn.answer.evidence
        assert span.start >= start and library.text(span.book)[span.start : span.end] == span.text
        assert [(q.books, q.until) for q in sets.saved()[key].questions] == [((whole.id,), start + 200)]
        assert library.ask("Who smiled?", until={ids[1]: 10}).seen == {whole.id: start + 10}
        assert add(library, volume(2), "2.txt").known and len(library.books()) == 1

        assert library.split(whole.id) == volumes == library.books()
        assert [library.guard(book) for book in ids] == [None, 300, 40]
        assert [turn.answer.evidence for turn in reader.chats.turns(talk).values()] == [
            turn.answer.evidence for turn in turns.values()
        ]
        assert [len(reader.corrections(book).history()) for book in ids] == [0, 1, 0]
        assert [(q.books, q.until) for q in sets.saved()[key].questions] == [((ids[1],), 200)]
        assert library.maintenance.check().damaged == []


def test_joining_built_volumes_pays_only_for_joining_names(model):
    model.reply = friendships
    with Library(window=1000, embeddings="openai") as library:
        ids = [book.id for book in add_volumes(library, episodes=4, sentences=30)]
        for book in ids:
            library.build(book)
            library.embed(book)
        ties = model_ties(library, ids[1])
        model.requests.clear()
        whole = library.join(ids).id
        library.embed(whole)
        assert model_ties(library, whole) == ties and model.requests == []
        assert library.build(whole).complete and [request.schema for request in model.requests] == ["Groups"]
        model.requests.clear()
        for book in library.split(whole):
            library.embed(book.id)
            assert model_ties(library, book.id) == ties and library.build(book.id).complete
        assert model.requests == []
        library.join(ids)
        library.remove(whole)
        assert list(library.store.records("reply")) == []


def test_a_later_volume_is_appended_and_the_last_goes_on_growing(library):
    whole = library.join([book.id for book in add_volumes(library)[:2]], title="Tolls")
    assert [one.title for one in library.join(["Tolls", TITLES[2]]).volumes] == TITLES
    assert str(add(library, volume(4), "4.txt", to="Tolls").remark) == "1 new volume"
    library.set_guard(whole.id, None)
    end = library.book("Tolls").length
    grown = add(library, volume(4, episodes=3), "4.txt")
    assert grown.updated and library.guard(whole.id) == end
    last = add(library, episode(4, seed="volume 4"), to="Tolls").book.chapters[-1]
    assert last.label == "The Toll House, Volume 4 Chapter 4"
    assert [len(book.chapters) for book in library.split("Tolls")] == [2, 2, 2, 4]


def test_unread_headings_stay_hidden_but_not_the_volumes(library):
    for number in (1, 2):
        add(library, volume(number).replace("Chapter 2", "Chapter 2: Nora dies"), f"{number}.txt")
    whole = library.join(TITLES[:2])
    outline = library.view(whole.id, 50).outline
    assert outline.chapters[-1].label == f"{TITLES[1]} Chapter 2" and "dies" not in str(outline)


def test_what_cannot_be_joined_is_left_as_it_was(library):
    first, second, _ = add_volumes(library)
    (japanese,) = library.add(STORIES[0])
    library.for_local_user().editor.set_private(second.id, True)
    before = library.books()
    refusals = {"two or more": first, "different languages": japanese.book, "all are shared": second}
    for reason, other in refusals.items():
        with pytest.raises(InputError, match=reason):
            library.join([first.id, other.id])
    with pytest.raises(InputError, match="owner or an administrator"):
        library.for_account("password:ann").access.join([first.id, TITLES[2]])
    with pytest.raises(InputError, match="was not joined"):
        library.split(first.id)
    assert library.books() == before


def test_the_commands(library):
    add_volumes(library)
    whole = json.loads(yomitoki("join", *TITLES, "--title", "Tolls", "--json").out)
    assert whole["title"] == "Tolls" and [chapter["part"] for chapter in whole["chapters"]][::2] == TITLES
    assert len(yomitoki("split", "Tolls").out.splitlines()) == 3


def shelf(*titles, author="A. Reed"):
    language = "en" if titles[0].isascii() else "ja"
    named = (title.partition("|") for title in titles)
    return [Book(f"{title}{sub}", title, author, language, 1, (), "", subtitle=sub) for title, _, sub in named]


@pytest.mark.parametrize(
    ("titles", "name"),
    [
        (["Tolls, Vol. 2", "Tolls, Vol. 10"], "Tolls"),
        (["Tolls", "Tolls II", "Tolls Book Three: The Gate"], "Tolls"),
        (["岬の灯（上）", "岬の灯（中）", "岬の灯（下）"], "岬の灯"),
        (["岬の灯 第二巻", "岬の灯 第十巻"], "岬の灯"),
        (["岬の灯２", "岬の灯１１"], "岬の灯"),
        (["岬の灯|前編", "岬の灯|後編"], "岬の灯"),
    ],
)
def test_a_series_is_known_by_its_titles_and_put_in_order(titles, name):
    books = shelf(*titles)
    assert series_among(reversed(books)) == [books] and series_title(books) == name


@pytest.mark.parametrize("titles", [["The King of Avalon", "Nell of Avalon"], ["岬の灯|春の巻", "岬の灯|夏の巻"]])
def test_a_series_without_numbers_keeps_the_order_of_adding(titles):
    assert series_among(shelf(*titles)) == [shelf(*titles)]


@pytest.mark.parametrize(
    "books",
    [
        shelf("Tolls", "Tolls"),
        shelf("Tolls 1") + shelf("Tolls 2", author="B. Marsh"),
        shelf("Adventures of Tom", "Adventures of Nell"),
        shelf("Summer 1914", "Summer 1939"),
        shelf("山の上", "山の下"),
    ],
)
def test_other_books_are_not_offered(books):
    assert series_among(books) == []
