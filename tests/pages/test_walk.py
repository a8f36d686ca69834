"""Seeded random walks over the real pages. After each step, all that the user has done must still be there."""

import random

import pytest
from playwright.sync_api import expect

from core.library.api import Library
from support import wait_for
from support.app import PAGES, App
from support.browser import ask, settle, upload

STORY = "Chapter 1\n\nAnna said no. Anna's brother, Ben, laughed.\n\nChapter 2\n\nBen said that mill {0} was shut.\n"


class Walk:
    """What the user has done, and so expects to find."""

    def __init__(self, library, seed):
        self.random = random.Random(seed)
        self.library = library
        self.titles = {book.title for book in library.books()}
        self.guards = {}
        self.questions = []
        self.hidden = {}

    def take(self, steps, actions):
        # Each round does everything once, in a new order.
        rounds = [action for _ in range(steps) for action in self.random.sample(actions, len(actions))]
        for self.step, action in enumerate(rounds[:steps]):
            action()
            self.check()

    def check(self):
        with Library() as library:
            reader = library.for_local_user()
            books = reader.reading.books()
            assert reader.problems() == [] and {book.title for book in books.values()} == self.titles
            assert reader.reading.guards() == self.guards
            turns = [
                turn for conversation in reader.chats.titles() for turn in reader.chats.turns(conversation).values()
            ]
            assert [turn.request.question for turn in turns] == self.questions and len(reader.chats.titles()) <= 1
            for book in books:
                history = library.corrections(library.view(book)).history()
                assert [correction.fact.form for correction in history] == self.hidden.get(book, [])

    def any_book(self):
        return self.random.choice(self.library.books())

    def new_story(self):
        self.titles.add(f"Mill {self.step}")
        return f"Mill {self.step}.txt", STORY.format(self.step).encode()

    def new_question(self):
        self.questions.append(f"What did the brother say on day {self.step}?")
        return self.questions[-1]

    def new_guard(self, book):
        at = self.random.randrange(len(book.stops))
        self.guards = {
            key: until
            for key, until in (self.guards | {book.id: book.stops[at]}).items()
            if key != book.id or until < book.length
        }
        return at


@pytest.mark.parametrize("seed", range(3))
def test_a_walk_over_the_pages(samples, seed):
    walk = Walk(samples, seed)
    app = App(opened=["correcting"])

    def keyed(kind, start):
        return next(widget for widget in getattr(app.test, kind) if (widget.key or "").startswith(start))

    def use(kind, start, value=True):
        keyed(kind, start).set_value(value)
        app.run()

    def add():
        name, data = walk.new_story()
        app.go("pages/Library.py")
        use("file_uploader", "files", [(name, data, "text/plain")])
        wait_for(lambda: len(samples.books()) == len(walk.titles))

    def remove():
        book = walk.any_book()
        if len(walk.titles) > 1:
            app.go("pages/Library.py")
            use("button", f"remove {book.id}")
            use("button", f"really remove {book.id}")
            walk.titles.remove(book.title)

    def guard():
        book = samples.book(keyed("selectbox", "guard").key.split()[1])
        use("selectbox", "guard", book.stops[walk.new_guard(book)])

    def switch_book():
        app.go(walk.random.choice(["pages/Read.py", "pages/Graph.py"]))
        use("selectbox", "book-menu", walk.any_book().id)

    def switch_page():
        app.go(walk.random.choice(PAGES))

    def switch_language():
        use("segmented_control", "language", walk.random.choice(["en", "ja"]))

    def put_a_question():
        app.go("app.py").ask(walk.new_question())

    def correct():
        view = samples.for_local_user().reading.view(walk.any_book().id)
        for entity in view.graph.entities[:1]:
            app.go("pages/Graph.py", {"book": view.id, "picked": entity.id})
            use("segmented_control", "correction", "hide")
            use("button", "apply")
            walk.hidden.setdefault(view.id, []).append(entity.first_form)

    def reload():
        nonlocal app
        app = app.reload()

    walk.take(36, [add, remove, guard, switch_book, switch_page, switch_language, put_a_question, correct, reload])


def test_a_walk_in_chromium(samples, start, visit):
    walk = Walk(samples, 0)
    tab = visit(start())

    def pick(menu, number):
        tab.locator(f"[class*=st-key-{menu}]").get_by_role("combobox").click()
        tab.get_by_role("option").nth(number).click()
        settle(tab)

    def open_page(name):
        tab.get_by_test_id("stSidebar").get_by_role("link").nth(["Ask", "Library", "Graph", "Read"].index(name)).click()
        settle(tab)

    def add():
        open_page("Library")
        upload(tab, *walk.new_story())
        expect(tab.locator(".title")).to_have_count(len(walk.titles))
        settle(tab)

    def guard():
        classes = tab.locator("[class*=st-key-guard]").get_attribute("class")
        book = next(book for book in samples.books() if book.id in classes)
        # The menu opens with "The end", which is the last stop.
        pick("guard", (walk.new_guard(book) + 1) % len(book.stops))

    def switch_book():
        open_page(walk.random.choice(["Read", "Graph"]))
        pick("book-menu", walk.random.randrange(len(walk.titles)))

    def switch_language():
        tab.get_by_test_id("stSidebar").get_by_text(walk.random.choice(["English", "日本語"]), exact=True).click()
        settle(tab)

    def put_a_question():
        open_page("Ask")
        ask(tab, walk.new_question())
        expect(tab.locator(".question")).to_have_count(len(walk.questions))

    def reload():
        tab.reload()
        settle(tab)

    walk.take(18, [add, guard, switch_book, switch_language, put_a_question, reload])
