"""What every page starts with. A direct link runs a page without app.py, so each one calls this."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import streamlit as st

from core.base.errors import Message, YomitokiError

from .. import ASSETS
from ..common import links
from ..common import progress as work
from ..common.language import language, md, t, told
from ..common.session import Session, server
from . import sidebar
from .sign_in import require_sign_in

STYLE = ASSETS / "style.css"


@contextmanager
def page(title: str, needs_books: bool = True) -> Iterator[Session]:
    st.set_page_config(page_title=f"{title} · Yomitoki", page_icon=str(STYLE.with_name("icon.svg")), layout="wide")
    st.html(STYLE)
    if language() == "ja":
        st.html(STYLE.with_name("ja.css"))
    try:
        st.secrets.load_if_toml_exists()  # which copies them into the environment, where the settings look
        shared = server()
        person = require_sign_in(shared.library)
        library = shared.library.using(partial(work.want_vectors, shared.jobs), **st.session_state.get("settings", {}))
        session = Session(library, shared.jobs, person)
        links.follow(session)
        sidebar.show(session)
        if problem := st.session_state.pop("problem", None):
            show_error(problem)
        if needs_books and not session.books:
            st.title(title, anchor=False)
            st.info(t("The library is empty. Add a book first."))
            st.page_link("pages/Library.py", label=t("Add your own books"), icon=":material/upload:")
            work.samples_button(session)
            st.stop()
        yield session
    except YomitokiError as error:
        show_error(error.message)


def show_error(message: Message) -> None:
    st.error(md(told(message)), icon=":material/error:")
