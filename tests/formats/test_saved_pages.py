import pytest

from core.base.errors import InputError
from support.files import read

PROSE = "The kiln smoked all night, and nobody in the yard slept until the last of the pots had been drawn."
FORM = '<form><label>Name</label><input name="user"><input type="password"><button>Go</button></form>'


def page(body, title="Kiln"):
    return f"<!DOCTYPE html><html><head><title>{title}</title></head><body>{body}</body></html>"


@pytest.mark.parametrize("name", ["a.html", "a.txt", "a.epub", "a.zip", "a.pdf"])
@pytest.mark.parametrize(
    "saved", [page(FORM), page(f"<p>{PROSE * 3}</p>{FORM}", "Sign in"), page("<form><input></form>", "ログイン")]
)
def test_a_login_page_is_refused_as_one(saved, name):
    with pytest.raises(InputError, match="login page"):
        read(saved, name)


def test_a_robot_check_is_refused_as_one():
    with pytest.raises(InputError, match="check for robots"):
        read(page("<p>Wait.</p><script></script>", "Just a moment..."), "a.html")


def test_a_story_beside_a_login_box_is_read():
    assert read(page(f"{FORM}<p>{PROSE}</p><p>{PROSE}</p>"), "a.html")[0][-2:] == [PROSE, PROSE]


@pytest.mark.parametrize(
    ("form", "name"),
    [("<h3>Chapter {}</h3><h3>Chapter Text</h3><p>{}</p>", "a.html"), ("Chapter {}\nChapter Text\n{}\n", "a.txt")],
)
def test_the_label_under_a_heading_is_no_chapter(form, name):
    lines, chapters, _ = read("".join(form.format(at, PROSE) for at in (1, 2)), name)
    assert (lines, chapters) == (["Chapter 1", PROSE, "Chapter 2", PROSE], ["Chapter 1", "Chapter 2"])


@pytest.mark.parametrize(
    "note",
    [
        "<p>Chapter End Notes</p> <blockquote><p>Thanks, Odo!</p></blockquote>",
        '<p>Notes</p><blockquote class="userstuff">Thanks, Odo!</blockquote>',
        '<div class="end notes module"><div class="author-note">Thanks, Odo!</div></div>',
    ],
)
def test_marked_notes_are_left_out_and_counted(note):
    lines, _, document = read(page(f"<p>{PROSE}</p>{note}"), "a.html")
    assert (lines, list(+document.omissions.known), document.warnings()) == ([PROSE], ["asides"], [])


@pytest.mark.parametrize(
    "markup", ["<p>Notes</p><blockquote>{}</blockquote>", '<div class="notes module"><div class="userstuff">{}']
)
def test_what_may_be_story_is_kept(markup):
    assert PROSE in read(page(markup.format(PROSE)), "a.html")[0]
