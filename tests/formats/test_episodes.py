import pytest

from core.books.deriving import read_again
from core.formats import unpack
from support.files import aozora, read, zipped

PROSE = "The kiln smoked all night, and nobody slept."


def books(members):
    return [read(data, name) for name, data in unpack(zipped(members), "kiln.zip")]


@pytest.mark.parametrize(
    "stems",
    [
        ["1", "2", "3", "4", "5", "10"],
        ["Prologue", "ep9", "ep10", "Epilogue"],
        ["第九話 火", "第十話 灰", "第十一話 土"],
        ["n4821zz-９", "n4821zz-１０"],
        ["9 Fire", "10 Ash"],
    ],
)
def test_numbered_episodes_are_one_book_in_natural_order(stems):
    ((_, chapters, document),) = books({f"{stem}.txt": PROSE for stem in sorted(stems)})
    assert (chapters, document.warnings()) == (stems, [])


@pytest.mark.parametrize(
    "members",
    [
        {"fire.txt": PROSE, "ash.txt": PROSE},
        {"pg11.txt": PROSE, "pg342.txt": PROSE},
        {"Kiln vol 1.txt": PROSE, "Kiln vol 2.txt": PROSE},
        {"1.txt": aozora("火が出た。"), "2.txt": aozora("灰が残った。", "灰\n鈴木花子")},
        {"1.txt": f"Title: Fire\n\n{PROSE}", "2.txt": f"Title: Ash\n\n{PROSE}"},
        dict.fromkeys(["1.txt", "2.txt"], f"Chapter 1\n{PROSE}\nChapter 2\n{PROSE}"),
    ],
)
def test_unrelated_books_stay_apart(members):
    assert len(books(members)) == 2


def test_each_folder_is_a_book_under_its_name():
    found = books({f"{folder}/{at}.txt": PROSE for folder in ("Ash", "Fire") for at in (1, 2)})
    assert [document.title for _, _, document in found] == ["Ash", "Fire"]


def test_a_lost_episode_is_named_and_the_book_can_be_read_again(library):
    members = {"1.txt": "第1話 火\n窯に火が入った。".encode("cp932"), "2.txt": "", "3.txt": "第3話 灰\n灰が残った。"}
    (added,) = library.add("窯.zip", data=zipped(members))
    assert (added.book.title, [chapter.title for chapter in added.book.chapters]) == ("窯", ["第1話 火", "第3話 灰"])
    assert "2.txt" in str(added.warnings[0])
    assert read_again(library.store, added.book, added.book.encoding).book.id == added.book.id
