"""A draft is a file's document as it has been typed so far. Its fields have paths, such as `turrets.0.mount`."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from driftline.core.documents import Document
from driftline.core.errors import DriftlineError
from driftline.core.forms import Field, Form, read_field, text_of
from driftline.core.words import capitalised


class Reading(NamedTuple):
    """`document` is for the file's own reader. It lacks each field that is blank, or that has one of the `problems`."""

    document: Document
    problems: dict[str, str]


def read_draft(form: Form, draft: Mapping[str, object]) -> Reading:
    """Keys that the form does not have pass as they are."""
    problems: dict[str, str] = {}
    return Reading(_table(form, draft, "", problems), problems)


def _table(form: Mapping[str, Field], typed: Mapping[str, object], prefix: str, problems: dict[str, str]) -> Document:
    document = {key: value for key, value in typed.items() if key not in form}
    for key, field in form.items():
        if typed.get(key) is None and not field.required:
            continue
        try:
            value = _value(field, typed.get(key), prefix + key, problems)
        except DriftlineError as error:
            problems[prefix + key] = capitalised(str(error))
        else:
            if value not in (None, ""):
                document[key] = value
    return document


def _value(field: Field, typed: object, path: str, problems: dict[str, str]) -> object:
    if field.parts is None:
        if field.many and isinstance(typed, list):
            typed = [item for item in typed if item not in (None, "")]
        value = read_field(field, typed)
        return list(value) if field.many else value
    if not field.many:
        return _table(field.parts, _as_table(typed), f"{path}.", problems)
    if len(rows := _as_rows(typed)) > field.most_rows:
        problems[path] = f"There may be at most {field.most_rows:,}, not {len(rows):,}."
    return [_table(field.parts, row, f"{path}.{at}.", problems) for at, row in enumerate(rows[: field.most_rows])]


def _as_table(typed: object) -> Mapping[str, Any]:
    return typed if isinstance(typed, dict) else {}


def _as_rows(typed: object) -> list[Mapping[str, Any]]:
    return list(map(_as_table, typed)) if isinstance(typed, list | tuple) else []


def filled(
    form: Mapping[str, Field], draft: Mapping[str, object], problems: Mapping[str, str], prefix: str = ""
) -> Form:
    """The form with what was typed and what is wrong with it, to draw with `ui.fields`."""
    return {key: _filled(field, draft.get(key), problems, prefix + key) for key, field in form.items()}


def _filled(field: Field, typed: object, problems: Mapping[str, str], path: str) -> Field:
    problem = problems.get(path, "")
    if field.parts is None:
        return field._replace(value=field.value if typed is None else text_of(typed), drafted=True, problem=problem)
    if not field.many:
        return field._replace(parts=filled(field.parts, _as_table(typed), problems, f"{path}."))
    rows = enumerate(_as_rows(typed)[: field.most_rows])
    return field._replace(
        rows=tuple(filled(field.parts, row, problems, f"{path}.{at}.") for at, row in rows), problem=problem
    )
