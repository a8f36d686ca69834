import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.answering.llm.verify_quotes import Reply
from core.graph.gathering.model_facts import Extraction
from core.models.reply_parsing import UnreadableReplyError, field_so_far, parse_reply


@pytest.mark.parametrize(
    "text",
    [
        '{"quotes": ["a b",], "status": "answered", "answer": "Yes",}',
        '{"Quotes": "a b", "Status": "Answered", "Answer": "Yes"}',
        '{"quotes": ["a b", null], "status": null, "answer": "Yes"}',
        "Sure!\n```json\n{'result': {'evidence': [{'text': 'a b'}], 'answer': 'Yes'}}\n```",
    ],
)
def test_form_is_forgiven(text):
    assert parse_reply(text, Reply) == Reply(quotes=["a b"], status="answered", answer="Yes")


def test_other_names_for_a_graphs_fields_are_read():
    relation = {"from": "A", "relationship": "spouse", "to": "B", "evidence": "A wed B", "properties": None}
    found = parse_reply(
        json.dumps({"characters": [{"name": "A", "aliases": None}], "relationships": [relation]}), Extraction
    )
    assert (found.entities[0].name, found.relations[0].target, found.relations[0].quote) == ("A", "B", "A wed B")


@pytest.mark.parametrize(
    ("text", "schema"),
    [
        ('{"quotes": ["a b"], "status": "perhaps", "answer": "Yes"}', Reply),
        ('{"quotes": ["a b"], "answer": "It was not', Reply),
        ('<think>{"answer": "Yes"}', Reply),
        ('{"entities": [], "links": [{"a": "b"}]}', Extraction),
        ('{"entities": [{"title": "A"}], "relations": []}', Extraction),
    ],
)
def test_substance_is_never_guessed(text, schema):
    with pytest.raises(UnreadableReplyError):
        parse_reply(text, schema)


@given(st.text(st.characters(max_codepoint=0xD7FF, exclude_characters="<"), max_size=12), st.booleans())
def test_a_growing_field_is_always_a_beginning_of_the_whole(words, escaped):
    text = json.dumps({"quotes": [], "answer": words}, ensure_ascii=escaped)
    assert all(words.startswith(field_so_far(text[:end], "answer")) for end in range(len(text)))
    assert field_so_far(text, "answer") == words
