"""Each kind of fact as a stored row. All kinds share one set of columns, and a column at its default is left out."""

from dataclasses import fields
from typing import Any

from ..base import facts
from ..base.facts import Fact

Row = dict[str, Any]

# In their stored order.
COLUMN_DEFAULTS: Row = {
    "origin": None,
    "subject": None,
    "value": "",
    "object": "",
    "start": 0,
    "end": 0,
    "known_at": 0,
    "description": "",
    "properties": {},
    "mentions": (),
    "weight": 1.0,
    "formal": False,
    "naming": "name",
    "role": "",
    "sex": "",
    "inferred": False,
}
# A field that is not listed has a column of its own name.
COLUMN_OF_FIELD = {
    **dict.fromkeys(("form", "source", "speaker"), "subject"),
    **dict.fromkeys(("type", "sign", "name", "stretch"), "value"),
    **dict.fromkeys(("other", "target", "addressee"), "object"),
    "target_sex": "sex",
    "sex_is_inferred": "inferred",
}
KINDS: dict[str, type[Fact]] = {
    "entity": facts.Sighting,
    "alias": facts.Alias,
    "maybe same": facts.PossibleAlias,
    "relation": facts.Statement,
    "clue": facts.FamilyClue,
    "speech": facts.Utterance,
    "reference": facts.References,
    "scene": facts.SceneLine,
    "merge": facts.Merge,
    "split": facts.Split,
    "rename": facts.Rename,
    "retype": facts.Retype,
    "hide": facts.Hide,
    "unrelate": facts.Unrelate,
    "assign": facts.Assign,
}
KIND_OF_TYPE = {fact_type: kind for kind, fact_type in KINDS.items()}


def _fields_by_column(fact_type: type[Fact]) -> dict[str, str]:
    own = {COLUMN_OF_FIELD.get(field.name, field.name): field.name for field in fields(fact_type)}
    return {column: own[column] for column in COLUMN_DEFAULTS if column in own}


FIELDS = {kind: _fields_by_column(fact_type) for kind, fact_type in KINDS.items()}


def row_of(fact: Fact) -> Row:
    kind = KIND_OF_TYPE[type(fact)]
    row: Row = {"kind": kind}
    for column, field in FIELDS[kind].items():
        value = getattr(fact, field)
        if value != COLUMN_DEFAULTS[column]:
            row[column] = value
    return row


def fact_of(row: Row) -> Fact:
    kind = row["kind"]
    values: Row = {field: row.get(column, COLUMN_DEFAULTS[column]) for column, field in FIELDS[kind].items()}
    if "mentions" in values:
        values["mentions"] = tuple(values["mentions"])
    return KINDS[kind](**values)
