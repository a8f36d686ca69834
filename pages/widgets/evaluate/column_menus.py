"""How a file's columns were understood, and changing that."""

from functools import partial

import streamlit as st

from core.evaluation import QuestionSet, UserEvaluation

from ..common.inputs import State, menu
from ..common.translation import md, t

MENU_WIDTH = 190


def show(evaluation: UserEvaluation, key: str, found: QuestionSet) -> None:
    if found.table is None:
        return
    fields = {
        "question": t("Question"),
        "answer": t("Expected answer"),
        "evidence": t("Expected evidence"),
        "book": t("Book"),
        "kind": t("Kind"),
        "id": t("Number"),
    }
    chosen = {field: next(iter(found.columns.get(field, ())), None) for field in fields}
    used = {header for headers in found.columns.values() for header in headers[:1]}
    unused = [header for header in found.table.headers if header not in used]
    lines = [f"{fields[field]} ← “{header}”" for field, header in chosen.items() if header]
    if unused:
        lines.append(t("not used: {names}", names=", ".join(unused)))
    with st.container():
        st.caption(md(" · ".join(lines)))
        if not chosen["question"]:
            st.warning(t("Choose the column that holds the questions."))
    doubtful = not chosen["question"] or (not chosen["answer"] and bool(unused))
    with st.expander(t("Change the columns"), expanded=doubtful, icon=":material/view_column:"):
        headers = {header: header for header in found.table.headers}
        with st.container(horizontal=True):
            for field, name in fields.items():
                state = State(
                    f"column {key} {field}", chosen[field], partial(evaluation.sets.choose_column, key, field)
                )
                menu(name, headers, state, optional=True, placeholder=t("None"), width=MENU_WIDTH)
        st.caption(t("A change reads the file again, without any edits that you made here."))
