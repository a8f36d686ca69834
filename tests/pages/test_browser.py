"""What depends on a real browser: what it sends, its history, and its clicks."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from core.samples import STORIES
from core.sources import aozora_catalogue
from support import ENGLISH, JAPANESE, wait_for
from support.browser import NODE_ON_SCREEN, ask, choose, go, settle, upload
from support.files import TRICKY_BOOK, TRICKY_NAME, TRICKY_TITLE
from support.site import BOOK, SITE, catalogue_of


def test_upload_graph_ask_and_read(any_store, start, visit):
    first = start()
    second = start()
    tab = visit(f"{first}/Library")
    upload(tab, "見本.txt", STORIES[0].read_text("utf-8").encode("cp932"))
    expect(tab.locator(".title")).to_have_text(JAPANESE)

    go(tab, "Graph")
    expect(tab.locator(".network canvas")).to_be_visible()
    settle(tab)
    tab.mouse.click(*tab.evaluate(NODE_ON_SCREEN, "源蔵"))
    expect(tab.get_by_text("源さん ×")).to_be_visible()
    tab.get_by_role("button", name="Every passage").click()
    with tab.expect_download() as download:
        tab.get_by_role("button", name="CSV").click()
    assert "番頭の源蔵" in Path(download.value.path()).read_text("utf-8-sig")

    go(tab, "Ask")
    ask(tab, "修平は源蔵からいくら借りましたか？")
    expect(tab.locator(".panel.answer mark")).to_contain_text("十五円")
    expect(tab.locator(".panel.triples .triple").first).to_be_visible()
    expect(tab.locator(".panel.passages .quote").first).to_be_visible()
    tab.locator(".panel.answer a").click()
    expect(tab.locator(".page mark", has_text="十五円")).to_be_in_viewport()
    tab.get_by_role("button", name="Make this my place").click()
    settle(tab)
    go(tab, "Ask")
    expect(tab.locator(".question")).to_have_count(1)

    # Another process, from a cold start and a direct link, in the browser's language.
    other = visit(f"{second}/Read", locale="ja")
    expect(other.locator(".page")).to_contain_text("十五円")
    expect(other.get_by_text("この章の登場人物")).to_be_visible()


def test_fetching_from_aozora_and_dropping_what_cannot_be_read(site, start, visit):
    row = f"1,峠の茶屋,とうけのちやや,,新字新仮名,なし,山田,太郎,やまだ,たろう,著者,{SITE}/1.zip"
    site.pages |= {aozora_catalogue.PATH: catalogue_of(row), "/1.zip": BOOK}
    tab = visit(f"{start()}/Library")
    upload(tab, "a.mobi", b"\0" * 99)
    expect(tab.get_by_text("Convert it to EPUB")).to_be_in_viewport()
    tab.get_by_text("Aozora Bunko", exact=True).click()
    tab.get_by_role("button", name="Fetch the catalogue").click()
    tab.get_by_role("textbox", name="Title, reading or author").fill("とうけ")
    tab.keyboard.press("Enter")
    tab.get_by_role("button", name="Add", exact=True).click()
    tab.locator(".outcome").get_by_role("link", name="Read").click()
    expect(tab.locator(".page")).to_contain_text("峠を越えた。")
    settle(tab)
    tab.go_back()
    expect(tab.get_by_role("button", name="In the library")).to_be_visible()


def test_text_from_a_book_stays_text(library, start, visit, tmp_path):
    book = library.add("a.md", data=TRICKY_BOOK)[0].book.id
    library.corrections(library.view(book)).rename(library.graph(book).by_form["Anna"], TRICKY_NAME)
    tab = visit(start())
    ask(tab, f"What did Anna say to Ben? {TRICKY_TITLE}")
    expect(tab.locator(".question")).to_contain_text(TRICKY_TITLE)
    expect(tab.locator(".panels")).to_contain_text("<script>alert(1)</script> costs $5 or $6.")
    for page, expected in (("Library", TRICKY_TITLE), ("Read", "![x](http://localhost/x.png)"), ("Graph", TRICKY_NAME)):
        go(tab, page)
        expect(tab.get_by_test_id("stMain")).to_contain_text(expected)
    assert TRICKY_TITLE in tab.get_by_test_id("stSidebar").inner_text().replace("\u2060", "")

    (tmp_path / "graph.html").write_text(library.view(book).export("html"), "utf-8")
    exported = visit((tmp_path / "graph.html").as_uri())
    expect(exported.locator("h1")).to_have_text(TRICKY_TITLE)
    expect(exported.locator("canvas")).to_be_visible()


def test_a_guard_and_a_conversation_outlast_other_actions(samples, start, visit):
    book = samples.book(JAPANESE)
    tab = visit(f"{start()}/?book={book.id}")
    choose(tab, "I have read", "二 ·")
    ask(tab, "宗一郎の妻は誰？")
    tab.get_by_role("button", name="Conversations").click()
    expect(tab.get_by_role("button", name="New conversation")).to_be_visible()
    tab.keyboard.press("Escape")
    ask(tab, "宗一郎の娘は誰？")
    ask(tab, "宗一郎の息子は誰？")
    go(tab, "Library")
    upload(tab, "Mill.txt", b"The mill stood still.")
    expect(tab.get_by_text("Books: 3")).to_be_visible()
    go(tab, "Ask")
    tab.reload()
    expect(tab.locator(".question")).to_have_count(3)
    reader = samples.for_local_user()
    assert (
        reader.reading.guards() == {book.id: book.stops[1]}
        and len(reader.chats.titles()) == 1
        and not reader.problems()
    )


def test_back_returns_to_the_results_and_a_restart_to_the_place(samples, start, visit):
    tab = visit(f"{start()}/Read?book={samples.book(JAPANESE).id}")
    tab.get_by_role("textbox", name="Search this book").fill("銀時計")
    tab.keyboard.press("Enter")
    tab.locator(".quote a").last.click()
    expect(tab.locator(".page")).to_contain_text("命日の朝")
    tab.go_back()
    expect(tab.locator(".page")).to_contain_text("岬の宿")
    expect(tab.get_by_text("Found: 4")).to_be_in_viewport()
    choose(tab, "Chapter", "町の噂")
    tab.locator(".page p", has_text="団子を二本").evaluate("paragraph => paragraph.scrollIntoView()")
    wait_for(
        lambda: (place := samples.for_local_user().reading.place(samples.book(JAPANESE).id)).reached > place.opened
    )
    expect(visit(f"{start()}/Read").locator(".page p", has_text="団子を二本")).to_be_in_viewport()


def test_back_from_a_hit_in_another_chapter_returns_to_the_search(samples, start, visit):
    tab = visit(f"{start()}/Read?book={samples.book(ENGLISH).id}&start=0&q=furnace")
    before = tab.url
    tab.locator(".stExpander .quote a").first.click()
    settle(tab)
    tab.go_back()
    settle(tab)
    assert tab.url == before


def test_a_double_click_applies_once(samples, start, visit):
    graph = samples.graph(ENGLISH)
    tab = visit(f"{start()}/Graph?book={graph.book}&picked={graph.by_form['Edwin'].id}")
    tab.get_by_text("Correct the graph", exact=True).click()
    tab.get_by_text("Hide", exact=True).click()
    settle(tab)
    tab.get_by_role("button", name="Apply").dblclick(delay=150)
    expect(tab.get_by_role("button", name="Undo")).to_have_count(1)
    settle(tab)
    assert [correction.fact.form for correction in samples.for_local_user().corrections(graph.book).history()] == [
        "Edwin"
    ]


def test_a_file_past_the_limit_is_refused_in_words(start, visit, tmp_path):
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(110 * 1024**2)
    tab = visit(f"{start()}/Library")
    expect(tab.get_by_text("The limit for one file is 100 MB")).to_be_hidden()
    tab.locator("input[type=file]").first.set_input_files(tmp_path / "huge.txt")
    expect(tab.get_by_text("The limit for one file is 100 MB")).to_be_visible()


@pytest.mark.parametrize("from_a_citation", [False, True])
def test_a_flag_before_the_open_place_moves_the_guard_without_a_warning(samples, start, visit, from_a_citation):
    book = samples.book(ENGLISH)
    reading = samples.for_local_user().reading
    reading.set_guard(book.id, book.stops[0])
    place = book.stops[0] - 20
    tab = visit(f"{start()}/Read?book={book.id}&start={place}" + f"&end={place + 5}" * from_a_citation)
    tab.wait_for_function("window.yomitokiRevealed")  # until the script has started, a flag is a dead link
    settle(tab)
    tab.get_by_role("link", name="⚑").nth(1).click()
    expect(tab.get_by_role("button", name="Undo")).to_be_visible()
    settle(tab)
    assert reading.guards()[book.id] < place
    assert "beyond where you have read" not in tab.content()


@pytest.mark.parametrize("screen", [{"width": 1400, "height": 420}, {"width": 390, "height": 700}])
def test_the_way_back_from_a_citation_stays_in_reach(samples, start, visit, screen):
    book = samples.book(ENGLISH)
    place = book.stops[0] - 20
    tab = visit(f"{start()}/Read?book={book.id}&start={place}&end={place + 10}", viewport=screen)
    expect(tab.locator(".page mark").first).to_be_in_viewport()
    expect(tab.locator(".page p").first).not_to_be_in_viewport()
    back = tab.get_by_role("button", name="Back to my place")
    expect(back).to_be_in_viewport(ratio=1)
    box = back.bounding_box()
    tab.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)  # back.click() would scroll to it
    expect(back).to_be_hidden()


def test_a_wide_family_tree_is_readable_on_a_phone(library, start, visit):
    names = ["Ada", "Bea", "Cora", "Dora", "Edna", "Flora", "Greta", "Hilda", "Ida", "Julia", "Lena", "Mona", "Nora"]
    lines = [f"{name} said that she was cold. Mr. Grey said nothing to {name}.\n\n" for name in names]
    book = library.add("a.txt", data=("".join(lines) * 4).encode())[0].book.id
    view = library.view(book)
    for name in names:
        library.corrections(view).relate(view.graph.by_form["Mr. Grey"], "father", view.graph.by_form[name], None)
    nora = view.graph.by_form["Nora"].id
    tab = visit(f"{start()}/Graph?book={book}&view=tree&focus={nora}", viewport={"width": 390, "height": 844})
    tab.wait_for_function("document.querySelector('.network')?.network?.getScale() < 1")
    assert tab.evaluate("document.querySelector('.network').network.getScale()") >= 0.65
    frame = tab.locator(".network").bounding_box()
    for name in ("Nora", "Mr. Grey"):
        x, _ = tab.evaluate(NODE_ON_SCREEN, name)
        assert frame["x"] < x < frame["x"] + frame["width"]
    assert frame["y"] < tab.evaluate(NODE_ON_SCREEN, "Nora")[1] < frame["y"] + frame["height"]


def test_a_selection_becomes_a_note_and_a_card_closes_in_one_step_back(samples, start, visit):
    tab = visit(f"{start()}/Read?book={samples.book(JAPANESE).id}")
    tab.locator(".page p:has(ruby)").first.select_text()
    tab.get_by_role("button", name="Add a note").click()
    tab.get_by_role("textbox", name="Note").fill("<b>伏線</b>")
    tab.get_by_role("button", name="Save").click()
    expect(tab.get_by_role("link", name="<b>伏線</b>")).to_be_visible()
    (note,) = samples.notes(JAPANESE)
    assert note.text.strip() in [line.strip() for line in samples.text(JAPANESE).splitlines()]
    settle(tab)
    steps = tab.evaluate("navigation.currentEntry.index")
    tab.locator(".page a.name:not(.note-mark)").first.click()
    tab.get_by_role("link", name="Close").click()
    expect(tab.get_by_role("dialog")).to_have_count(0)
    assert tab.evaluate("navigation.currentEntry.index") == steps
