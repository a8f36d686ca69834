"""An answer is stored as the flat object that every release has written."""

import json

import pytest

from core.base.answer import Answer, Excerpt, Extracts, Interpretation, More, NextSteps, Prose, Step, Trace, WordCount
from core.base.book import Span
from core.base.errors import say
from core.users.stored_answers import STORED_ANSWER

STORED_FIELDS = """question books strategy status answer evidence passages triples usage seconds runners_up trace notes
error counted likely phrase extracts offers understood subjects seen scan_tokens dollars stages more""".split()


@pytest.mark.parametrize(
    ("status", "form", "stored"),
    [
        ("answered", Prose(), {"counted": "", "phrase": None, "extracts": False}),
        ("answered", WordCount("rain"), {"counted": "rain"}),
        ("excerpt", Excerpt(Span("b", 1, 2, "a")), {"phrase": {"book": "b", "start": 1, "end": 2, "text": "a"}}),
        ("excerpt", Extracts(), {"extracts": True}),
    ],
)
def test_each_form_is_stored_flat_and_read_back(status, form, stored):
    answer = Answer("Who?", ["b"], "keyword", status, "Ann", form=form)
    answer.interpretation = Interpretation("Who is Ann?", ("Ann",))
    answer.next_steps = NextSteps(("Why?",), ("c",), 7, More("two", ("Ann", "Tom")))
    answer.trace = Trace((Step(say("Book"), "b"),), (), 1.5)
    written = STORED_ANSWER.dump_json(answer)
    row = json.loads(written)
    assert sorted(row) == sorted(STORED_FIELDS)
    assert stored.items() <= row.items()
    assert (row["subjects"], row["scan_tokens"], row["trace"][0]["detail"]) == (["Ann"], 7, "b")
    assert STORED_ANSWER.validate_json(written) == answer
