"""The app under AppTest."""

import html
import re

from streamlit.testing.v1 import AppTest

from support import ROOT, wait_for

PAGES = ["app.py", *(f"pages/{path.name}" for path in sorted((ROOT / "pages").glob("[A-Z]*.py")))]
WORKING = "status working"


class App:
    def __init__(self, page="app.py", query=(), opened=(), **state):
        self.opened = opened  # AppTest forgets an open expander with each run
        self.test = AppTest.from_file(str(ROOT / "app.py"), default_timeout=120)
        for name, value in state.items():
            self.test.session_state[name] = value
        self.go(page, query)

    def go(self, page, query=()):
        self.page = page
        self.test.switch_page(page)
        self.test.query_params = dict(query)
        return self.run()

    def run(self):
        for key in self.opened:
            self.test.session_state[key] = True
        self.test.run()
        assert not self.test.exception, self.test.exception[0].stack_trace
        return self

    def reload(self):
        """A new session at the same address."""
        return App(self.page, self.query, self.opened)

    @property
    def query(self):
        return {name: value if isinstance(value, str) else value[-1] for name, value in self.test.query_params.items()}

    def widget(self, kind, label):
        return next(widget for widget in getattr(self.test, kind) if widget.label.startswith(label))

    def click(self, label):
        self.widget("button", label).click()
        return self.run()

    def set(self, kind, label, value):
        self.widget(kind, label).set_value(value)
        return self.run()

    def ask(self, question, wait=True):
        self.test.chat_input[0].set_value(question)
        self.run()
        return self.answered() if wait else self

    def answered(self):
        wait_for(lambda: WORKING not in self.html or WORKING not in self.run().html)
        return self

    def wait_for(self, words):
        wait_for(lambda: words in self.run().text)
        return self

    @property
    def html(self):
        return "\n".join(element.proto.body for element in self.test.html)

    @property
    def text(self):
        kinds = ("title", "header", "subheader", "markdown", "caption", "info", "success", "warning", "error")
        written = "\n".join(element.value for kind in kinds for element in getattr(self.test, kind))
        return re.sub("\\\\|\u2060", "", written) + html.unescape(re.sub("<[^>]*>", "", self.html))
