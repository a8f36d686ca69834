"""An answer as it is stored: one flat JSON object."""

from dataclasses import asdict
from typing import Annotated, Any, assert_never

from pydantic import BeforeValidator, SerializerFunctionWrapHandler, TypeAdapter, WrapSerializer

from ..base.answer import Answer, AnswerForm, Excerpt, Extracts, Prose, WordCount
from ..base.book import Span

Json = dict[str, Any]
# For each of an answer's parts, its fields and their stored names.
PARTS = {
    "interpretation": {"understood": "understood", "subjects": "subjects"},
    "next_steps": {"offers": "offers", "runners_up": "runners_up", "scan_tokens": "scan_tokens", "more": "more"},
    "trace": {"steps": "trace", "stages": "stages", "seconds": "seconds"},
}
PHRASE = TypeAdapter[Span | None](Span | None)


def _flattened(answer: Answer, dump: SerializerFunctionWrapHandler) -> Json:
    row: Json = dump(answer)
    del row["form"]
    for part, names in PARTS.items():
        values = row.pop(part)
        row |= {stored: values[field] for field, stored in names.items()}
    return row | _form_fields(answer.form)


def _form_fields(form: AnswerForm) -> Json:
    blank = {"counted": "", "phrase": None, "extracts": False}
    match form:
        case Prose():
            return blank
        case WordCount(words):
            return blank | {"counted": words}
        case Excerpt(phrase):
            return blank | {"phrase": phrase and asdict(phrase)}
        case Extracts():
            return blank | {"extracts": True}
        case _:
            assert_never(form)


def _nested(row: object) -> object:
    if not isinstance(row, dict):
        return row
    parts = {part: {field: row[name] for field, name in names.items() if name in row} for part, names in PARTS.items()}
    return row | parts | {"form": _form_in(row)}


def _form_in(row: Json) -> AnswerForm:
    if row.get("counted"):
        return WordCount(row["counted"])
    if row.get("extracts"):
        return Extracts()
    return Excerpt(PHRASE.validate_python(row.get("phrase"))) if row.get("status") == "excerpt" else Prose()


StoredAnswer = Annotated[Answer, BeforeValidator(_nested), WrapSerializer(_flattened)]
STORED_ANSWER = TypeAdapter[Answer](StoredAnswer)
