"""Distance, and where a ship drifts to."""

from typing import Annotated, Literal, NamedTuple

from msgspec import Struct

from driftline.core.answer import Answer, Table
from driftline.core.errors import IllegalError, MalformedError
from driftline.core.forms import Field
from driftline.core.working import mark
from driftline.intercept.calculators.questions import ShipAsker, calculator
from driftline.intercept.rules.courses import coast
from driftline.intercept.rules.grid import (
    BOX,
    STANDARD_SHEET,
    Facing,
    Sheet,
    Square,
    distance,
    minus,
    octant,
    on_sheet,
    pair_text,
    parse_square,
    parse_vector,
    square_name,
)
from driftline.intercept.rules.movement import Ending
from driftline.intercept.rules.scenario import LARGEST_SHEET
from driftline.intercept.rules.space import Space, body_at, drift, make_body
from driftline.intercept.rules.terms import Lander, PlanetKind, Scale

MOST_TURNS = 1000
_FASTEST = 999
_NO_EDGE: Sheet = (10**9, 10**9)
_ENDINGS: dict[Ending, str] = {
    "flying": "It ends at {at}, with a vector of {vector}",
    "touchdown": "It reaches the planet on turn {turn}, and must stop there next turn",
    "landed": "It lies at rest on the planet",
    "crashed": "It reaches the planet on turn {turn}, and crashes unless it stops",
    "swallowed": "The gas giant destroys it on turn {turn}",
    "off-sheet": "It leaves the sheet on turn {turn}",
}

SheetSize = Annotated[str | None, Field("Sheet", "Squares across and down, such as 45,65.", rare=True)]
MapScale = Annotated[Scale, Field("Scale")]


def _sheet(text: str | None, asker: ShipAsker) -> Sheet:
    if text is None:
        return STANDARD_SHEET
    with asker.field("sheet"):
        sheet = parse_vector(text.lower().replace("x", ","))
        if any(extent % (2 * BOX) != BOX or not 0 < extent <= LARGEST_SHEET for extent in sheet):
            raise MalformedError(f"a sheet is an odd number of boxes each way: 35, 45 and so on to {LARGEST_SHEET}.")
    return sheet


def _square(name: str, text: str, sheet: Sheet, asker: ShipAsker) -> Square:
    with asker.field(name):
        return parse_square(text, sheet)


def _place(square: Square, sheet: Sheet) -> str:
    return (
        f"{square_name(square, sheet)} ({pair_text(square)})" if on_sheet(square, sheet) else f"({pair_text(square)})"
    )


class DistanceQuestion(Struct, frozen=True, kw_only=True):
    start: Annotated[str, Field("From", "A square: x,y or a name such as D6-3-3.", value="D6-3-3", positional="FROM")]
    end: Annotated[str, Field("To", "Another square.", value="7,-4", positional="TO")] = "0,0"
    scale: MapScale = "normal"
    sheet: SheetSize = None


def _distance(question: DistanceQuestion, asker: ShipAsker) -> Answer:
    sheet = _sheet(question.sheet, asker)
    start, end = _square("start", question.start, sheet, asker), _square("end", question.end, sheet, asker)
    vector, away = minus(end, start), distance(start, end)
    km, facing = away * asker.rules.scales[question.scale].km, octant(vector) if away else None
    shorter, longer = sorted(map(abs, vector))
    return Answer(
        f"Distance {away}",
        {"distance": away, "from": start, "to": end, "vector": vector, "octant": facing, "km": km},
        [
            f"From {_place(start, sheet)} to {_place(end, sheet)}.",
            f"The longer leg, {longer}, and half of the shorter, {shorter}, rounded down.",
            f"That is {km:,} km" + (f", in the {facing.upper()} octant." if facing else "."),
        ],
    )


class DriftQuestion(Struct, frozen=True, kw_only=True):
    at: Annotated[str, Field("Square", "Where the ship is: x,y or a name such as D6-3-3.", value="3,0")]
    vector: Annotated[str, Field("Vector", "Its last move, as x,y.", value="0,2")] = "0,0"
    body: Annotated[Literal["none", PlanetKind], Field("Body", value="large-planet")] = "none"
    turns: Annotated[int, Field("Turns", "How far to look ahead.", 1, MOST_TURNS, value="10")] = 1
    floater: Annotated[Literal["none", Lander], Field("Floater", "It floats whenever it may.")] = "none"
    facing: Annotated[Facing, Field("Facing", "It matters only to a floater.")] = "n"
    scale: MapScale = "normal"
    body_at: Annotated[str, Field("Body's square", rare=True)] = "0,0"
    sheet: Annotated[str | None, Field("Sheet", "Stop at the edge of a sheet this size, such as 35,55.", rare=True)] = (
        None
    )


class Drifted(NamedTuple):
    """`squares` begins with the square before the ship's own, and the ship's own."""

    space: Space
    sheet: Sheet
    squares: tuple[Square, ...]
    ending: Ending


def drifted(question: DriftQuestion, asker: ShipAsker) -> Drifted:
    sheet = _sheet(question.sheet, asker)
    at, centre = _square("at", question.at, sheet, asker), _square("body_at", question.body_at, sheet, asker)
    with asker.field("vector"):
        vector = parse_vector(question.vector)
        if distance(vector) > _FASTEST:
            raise MalformedError(f"the highest speed is {_FASTEST}.")
    bodies = []
    if question.body != "none":
        bodies.append(make_body(asker.rules, question.scale, "", question.body, centre, air=False, jump_km=0))
    space = Space(sheet=sheet if question.sheet else _NO_EDGE, scale=question.scale, bodies=tuple(bodies))
    body = body_at(space, at)
    if (body and body.giant) or not on_sheet(at, space.sheet):
        raise IllegalError(
            f"{asker.label('at')}: {pair_text(at)} is {'inside the gas giant' if body else 'off the sheet'}."
        )
    floater = None if question.floater == "none" else (question.floater, question.facing)
    path, ending = coast(space, at, vector, question.turns, floater)
    return Drifted(space, sheet, (minus(at, vector), at, *path), ending)


def _drift(question: DriftQuestion, asker: ShipAsker) -> Answer:
    space, sheet, squares, ending = drifted(question, asker)
    rows, path = [], squares[2:]
    for turn, (last, start, end) in enumerate(zip(squares, squares[1:], path, strict=False), start=1):
        plain, moved = drift(space, start, minus(start, last)), minus(end, start)
        pull = f"{plain.pull.upper()}{'' if plain.at == end else ', floated'}" if plain.pull else "none"
        rows.append((turn, _place(end, sheet), pull, pair_text(moved), distance(moved)))
    vector = minus(squares[-1], squares[-2])
    notes = []
    for body in space.bodies:
        reach = "the whole sheet" if body.gravity > LARGEST_SHEET else f"{body.gravity} squares"
        whose = mark(asker.rules.origin(f"bodies.{body.kind}.gravity")) if question.scale == "normal" else " (house)"
        notes.append(f"Gravity reaches {reach}{whose}.")
    beyond = [turn for turn, square in enumerate(path, start=1) if not on_sheet(square, sheet)]
    if beyond and not question.sheet:
        notes.append(f"On turn {beyond[0]} it is off a standard sheet, and would leave the game.")
    return Answer(
        _ENDINGS[ending].format(at=_place(squares[-1], sheet), vector=pair_text(vector), turn=len(path)),
        {"path": path, "at": squares[-1], "vector": vector, "ending": ending},
        notes,
        tables=[Table("", ("Turn", "Square", "Pull", "Vector", "Speed"), rows)] if rows else [],
    )


DISTANCE = calculator("distance", "Range, speed or thrust between two squares.", DistanceQuestion, _distance)
DRIFT = calculator("drift", "Where a ship drifts to, with gravity and a floater.", DriftQuestion, _drift)
