"""What a battle's page shows of a crew at stations."""

from collections.abc import Iterator

from markupsafe import Markup

from driftline.draw.chart.geometry import HALF, caption, placed
from driftline.draw.svg import tag
from driftline.intercept.rules.grid import Square
from driftline.web.room import Seat

_DOING = {
    "place": "choosing a start",
    "helm": "at the helm",
    "move": "plotting the move",
    "missiles": "seeing to the missiles",
    "scan": "scanning",
    "attack": "choosing shots",
    "defend": "defending",
    "locate": "placing a hit",
    "repair": "making repairs",
    "dock": "answering a request to dock",
    "roll": "rolling dice",
}
_CALLED_WHEN = {
    "pilot": "You are asked for each move.",
    "sensors": "You are asked for scans while there is anything left to find.",
    "gunner": "You are asked when your mount can fire, launch or defend.",
    "engineer": "You are asked whenever there is damage to patch up.",
}


def posts(seat: Seat) -> list[str]:
    """The kinds of station that the reader holds."""
    crew = seat.table.crew
    held = crew.members[crew.you].stations if crew else ()
    return [post for post in _CALLED_WHEN if any(key.endswith(post) for key in held)]


def duties(seat: Seat) -> list[str]:
    return [_CALLED_WHEN[post] for post in posts(seat)]


def doing(seat: Seat) -> str:
    crew = seat.table.crew
    return _DOING.get(crew.deciding or "", "") if crew else ""


def pointed_at(seat: Seat) -> dict[Square, list[str]]:
    """Who points at each square."""
    squares: dict[Square, list[str]] = {}
    if (crew := seat.table.crew) and not seat.view.over:
        for member, pointer in crew.pointers.items():
            squares.setdefault(pointer.at, []).append(crew.members[member].name)
    return squares


def pointers(seat: Seat) -> Iterator[Markup]:
    for at, names in pointed_at(seat).items():
        who = ", ".join(names)
        rings = (tag("circle", r=HALF, class_=kind) for kind in ("ripple", "aim-ring"))
        label = caption((0, 0), who, "name above")
        yield placed(at, *rings, label, id=f"pointer-{at[0]}-{at[1]}", class_="pointer", data_called=who)
