import pytest

from core.base.errors import InputError
from core.growth.updating import UnsureError
from support import yomitoki
from support.serials import add, episode, serial


def revised(text):
    return text.replace("Nora smiled at Bram", "Nora smiled warmly at Bram")


def untitled(text):
    return text.partition("\n\n")[2]


@pytest.fixture
def book(library):
    return add(library, serial(4)).book


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (serial(6), "toll.txt"),
        (revised(serial(6)), "toll (1).txt"),
        (serial(6, title="Nora of the Toll House"), "renamed.txt"),
        (untitled(serial(6)), "download 2.txt"),
        (serial(6).replace("\n", "\r\n").replace('"', "“"), "windows.txt"),
        (untitled(serial(6)).replace("Chapter", "## Chapter"), "toll.md"),
        (serial(6, first=3), "latest.txt"),
    ],
    ids=["same", "revised", "renamed", "untitled", "retyped", "other format", "only the latest"],
)
def test_a_later_download_updates_the_book(library, book, text, name):
    added = add(library, text, name)
    assert added.updated and str(added.remark) == "2 new episodes"
    (grown,) = library.books()
    assert (grown.id, grown.title) == (book.id, book.title)
    assert [chapter.title for chapter in grown.chapters] == [f"Chapter {number}" for number in range(1, 7)]
    assert library.text(book.id).count("So ended day") == 6


def test_a_download_with_only_revisions_is_taken_once(library, book):
    assert "text is revised" in str(add(library, revised(serial(4))).remark)
    assert "older download" in str(add(library, serial(4)).remark)
    assert "warmly" in library.text(book.id) and library.guard(book.id) is None


@pytest.mark.parametrize("older", [serial(4), serial(2), revised(serial(3)), serial(3, first=2)], ids=range(4))
def test_an_older_download_changes_nothing(library, book, older):
    add(library, serial(6))
    text = library.text(book.id)
    added = add(library, older)
    assert added.known and "older download" in str(added.remark) and added.book.id == book.id
    assert len(library.books()) == 1 and library.text(book.id) == text


@pytest.mark.parametrize(
    "other",
    [serial(6, seed="other"), serial(5, title="Tales", seed="x") + untitled(serial(4)) + episode(9, seed="y")],
    ids=["same title", "anthology"],
)
def test_another_text_stays_separate(library, book, other):
    added = add(library, other)
    assert not added.updated and added.book.id != book.id and library.book(book.id) == book


@pytest.mark.parametrize(
    "doubtful",
    [serial(3) + episode(4, seed="fork") + episode(5, seed="fork"), serial(6, author="Somebody Else")],
    ids=["another ending", "another author"],
)
def test_a_doubt_is_put_to_the_user(library, book, doubtful):
    assert isinstance(add(library, doubtful).error, UnsureError) and library.books() == [book]
    assert add(library, doubtful, to=book.id).updated
    assert library.text(book.id) == untitled(doubtful).strip()


def test_a_download_that_lacks_an_episode_is_not_taken_unasked(library):
    add(library, serial(12, sentences=40))
    assert isinstance(add(library, serial(13, sentences=40).replace(episode(5, 40), "")).error, UnsureError)


def test_separate_never_updates(library, book):
    later = add(library, serial(6), separate=True).book
    assert later.id != book.id and library.book(book.id) == book
    library.remove(later.id)
    add(library, serial(6))
    first = add(library, serial(4), separate=True)
    assert not first.known and first.book.id != book.id and first.book.length == book.length
    assert add(library, serial(4), separate=True).book.id == first.book.id
    with pytest.raises(InputError, match="cannot be both"):
        add(library, serial(7), to=book.id, separate=True)


def test_an_episode_is_appended_once_and_a_full_download_takes_over(library, book):
    before = library.text(book.id)
    assert str(add(library, episode(5), "5.txt", to="The Toll House").remark) == "1 new episode"
    assert add(library, episode(5), "5.txt", to=book.id).known
    assert library.text(book.id) == f"{before}\n\n{episode(5).strip()}"
    assert add(library, serial(6)).updated and library.text(book.id) == untitled(serial(6)).strip()


def test_an_appended_text_with_no_heading_is_a_chapter_under_its_name(library, book):
    grown = add(library, "The river rose in the night, and took the gate.", "The flood.txt", to=book.id).book
    assert grown.chapter_label(grown.length - 1) == "The flood"


def test_a_japanese_serial_is_updated(library):
    first = "岬の灯\n作者：浜野みち\n\n第1話　着任\n\n　千代は灯台に着いた。源蔵は油を差してていた。海は荒れた。\n\n"
    first += "第2話　嵐\n\n　夜になると風が強まり、千代は源蔵と階段を上った。灯は朝まで消えなかった。\n"
    book = add(library, first, "a.txt").book
    later = first.replace("してていた", "していた") + "\n第3話　客\n\n　朝、浜に小舟が着き、早苗という娘が降りた。\n"
    assert add(library, later, "b.txt").book.id == book.id and (book.title, book.author) == ("岬の灯", "浜野みち")
    assert library.text(book.id)[: library.guard(book.id)].endswith("消えなかった。")


def test_the_commands(tmp_path):
    for name, text in {"a.txt": serial(2), "b.txt": serial(5), "c.txt": serial(6, author="Somebody Else")}.items():
        (tmp_path / name).write_text(text)
    length = yomitoki("add", "a.txt").out.split()[-1]
    assert yomitoki("guard", "Toll").out == "off\n"
    assert "Updated The Toll House: 3 new episodes" in yomitoki("add", "b.txt").err
    assert yomitoki("guard", "Toll").out == f"{length}\n"
    assert "older download" in yomitoki("add", "a.txt").err
    assert "--separate" in yomitoki("add", "c.txt", ok=False).err
    assert yomitoki("guard", "Toll", "40").out == "40\n"
    assert "not a place" in yomitoki("guard", "Toll", "99999", ok=False).err
    assert "an offset, or off" in yomitoki("guard", "Toll", "soon", ok=False).err
    assert yomitoki("undo", "Toll").out.split()[-1] == length
    assert yomitoki("guard", "Toll", "off").out == "off\n"


def test_tales_that_open_alike_are_different_books(library):
    opening = untitled(serial(3))
    for number, ending in enumerate(["The fox went home alone.", "A crow flew over the hill at dusk.", "Nobody came."]):
        assert not add(library, opening + ending, f"tale {number}.txt").updated
    assert len(library.books()) == 3


@pytest.mark.parametrize("to", [None, "The Toll House"])
def test_an_older_download_with_the_same_last_line_changes_nothing(library, to):
    book = add(library, serial(7) + "To be continued.").book
    assert add(library, serial(5) + "To be continued.", to=to).known and library.books() == [book]


def test_new_front_matter_is_not_put_before_the_guard(library):
    def download(last, synopsis):
        return serial(last).replace("Chapter 1", f"{synopsis}\n\nChapter 1")

    book = add(library, download(3, "Nora keeps a gate.")).book.id
    later = download(5, "Nora keeps a gate, until Felix betrays her and burns it.")
    assert add(library, later).updated and add(library, later).known
    assert library.text(book) == untitled(download(5, "Nora keeps a gate.")).strip()


def test_episodes_go_where_their_numbers_say_and_can_be_mended(library, book):
    for text in (episode(6), episode(5).replace("smiled", "smield"), episode(5)):
        assert add(library, text, "more.txt", to=book.id).updated
    assert library.text(book.id) == untitled(serial(6)).strip()
    assert [chapter.title[-1] for chapter in library.book(book.id).chapters] == list("123456")


def test_the_next_episodes_alone_are_asked_about(library, book):
    assert isinstance(add(library, serial(6, first=5)).error, UnsureError)
    assert str(add(library, serial(6, first=5), to=book.id).remark) == "2 new episodes"


def test_two_versions_of_a_very_short_text_stay_apart(library):
    story = "# The Oar\n\nAnn took the boat out before dawn. The fog was thick. She heard the {} ring twice.\n"
    ending = "\nHer brother waited on the far bank, and they rowed home together before the village woke.\n"
    library.add("draft.md", data=(story.format("bell") + ending).encode())
    [added] = library.add("reading.md", data=story.format("old clock").encode())
    assert len(library.books()) == 2 and "old clock" in library.text(added.book.id)
