"""The design that is on the shipyard's page: as it was typed, and as the yard makes it out."""

from typing import Any, NamedTuple

from msgspec import Struct

from driftline.catalog.library import Library
from driftline.core.documents import in_words
from driftline.core.drafts import Reading, read_draft
from driftline.core.errors import IllegalError, MalformedError
from driftline.core.forms import Field, Form
from driftline.intercept.rules.design import Card, check_design
from driftline.shipyard.assessment import Assessment, assess
from driftline.shipyard.refit import refitted
from driftline.shipyard.specification import (
    FORM,
    MOST_TURRET_ROWS,
    TURRET_FORM,
    Specification,
    read_specification,
)

_SOURCE = "The design"
_NEW_TURRET = {"mount": "top", "weapons": ["10MW"]}

WHOLE_FORM: Form = FORM | {
    "turrets": Field("Turret", many="parted", parts=TURRET_FORM, most_rows=MOST_TURRET_ROWS, new_row=_NEW_TURRET)
}
_LABELS = {key: field.label for key, field in (WHOLE_FORM | TURRET_FORM).items()}


class Docked(Struct, forbid_unknown_fields=True):
    """A campaign's ship as it stands, and the specification that its refit starts from."""

    card: Card
    was: dict[str, Any]


class OnSlip(Struct, forbid_unknown_fields=True, kw_only=True):
    """`design` has the keys of a specification, with values as they were typed."""

    design: dict[str, Any]
    docked: Docked | None = None


class BuiltShip(NamedTuple):
    """A ship that is being refitted has a `card` of its own."""

    found: Assessment
    card: Card


def first_problem(reading: Reading) -> str:
    """With the name of its field."""
    for path, problem in reading.problems.items():
        place = " ".join(str(int(step) + 1) if step.isdigit() else _LABELS[step] for step in path.split("."))
        return f"{place}: {problem}"
    return ""


def specification_in(reading: Reading) -> Specification:
    if problem := first_problem(reading):
        raise MalformedError(problem)
    with in_words(_LABELS, _SOURCE):
        return read_specification(reading.document, _SOURCE)


def specification_of(design: dict[str, Any]) -> Specification:
    return specification_in(read_draft(WHOLE_FORM, design))


def outcome_of(library: Library, spec: Specification, docked: Docked | None = None) -> BuiltShip:
    found = assess(library.yard, spec)
    if docked is None:
        return BuiltShip(found, found.card)
    check_design(library.rules, docked.card.design)
    before = assess(library.yard, specification_of(docked.was)).card.design
    return BuiltShip(found, Card(refitted(docked.card.design, before, found.card.design), docked.card.crew))


def launched(library: Library, design: dict[str, Any], docked: Docked | None = None) -> BuiltShip:
    """Refuses a design that does not fit."""
    outcome = outcome_of(library, specification_of(design), docked)
    if faults := outcome.found.faults:
        raise IllegalError(f"{outcome.found.spec.name} cannot be built yet. {faults[0].message}")
    check_design(library.rules, outcome.card.design)
    return outcome
