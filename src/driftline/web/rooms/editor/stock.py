"""What each new part starts as. Where it can, it works just as it is."""

from itertools import count
from string import ascii_uppercase
from typing import Any, NamedTuple

from driftline.catalog.library import Library
from driftline.core.documents import Document
from driftline.core.toml_edits import rewritten
from driftline.intercept.rules.grid import ZERO, Square, distance, on_sheet, plus
from driftline.intercept.rules.scenario import (
    Aim,
    Arrival,
    BodyEntry,
    Dispatch,
    Lesson,
    NewGoal,
    Script,
    ShipEntry,
    SideEntry,
    Trigger,
    ZoneEntry,
)
from driftline.web.rooms.editor.manuscript import Manuscript
from driftline.web.rooms.editor.names import handle_of, unused_name
from driftline.web.rooms.editor.parts import Part, every, kind_of, side_of

STATION = "station"

_NAMES = {
    "planet": ("Tarn", "Verity", "Ansel", "Marrow"),
    "giant": ("Bellows", "Thrum", "Goliad"),
    "moon": ("Pale", "Wick", "Cinder", "Tallow"),
    "asteroid": ("Knuckle", "Flint", "Anvil"),
    "comet": ("Harbinger", "Wisp"),
    "ring": ("the ring",),
    "belt": ("the belt",),
}
# How far from a body something is put that was not put anywhere in particular.
_ELBOW_ROOM = 9


def blank() -> str:
    planet = {"kind": "large-planet", "name": "Tarn", "at": [0, 0], "air": True, "size": 8}
    sides = {name: {"ships": [{"card": "scout", "at": [0, y]}]} for name, y in (("A", 18), ("B", -18))}
    return rewritten(
        "", {"title": "New scenario", "turns": 30, "split_movement": True, "bodies": [planet], "sides": sides}
    )


class Stock(NamedTuple):
    """New parts go `near` a square. With `exactly`, on it."""

    script: Manuscript
    library: Library
    near: Square = ZERO
    exactly: bool = False

    def new(self, part: Part, kind: str) -> Document:
        """`part` is where it will stand."""
        side = self.script.key(("sides", 0))
        if part.is_a(BodyEntry):
            return self._body(kind)
        if part.is_a(ShipEntry):
            return ({"side": side} if part.is_a(Arrival) else {}) | self._ship(part, kind)
        if part.is_a(Aim):
            return ({"side": side} if part.is_a(NewGoal) else {}) | {"kind": kind} | self.needs(part, kind)
        if part.is_a(Script):
            return {"kind": kind} | self.needs(part, kind)
        if part.is_a(SideEntry):
            return {"ships": [{"card": "scout", "at": self.free_square()}]}
        if part.is_a(ZoneEntry):
            return {"at": self.free_square(), "within": 2}
        if part.is_a(Trigger):
            name = unused_name(self.script, *(f"Trigger {number}" for number in range(1, 40)))
            return {"name": name, "when": {kind: self.condition(kind)}}
        if part.is_a(Dispatch):
            return {"text": "Something has changed."}
        if part.is_a(Lesson):
            return {"title": "A lesson", "text": "Burn until your speed is 4.", "goal": "speed", "amount": 4, "par": 2}
        return {}

    def name_for(self, part: Part) -> str:
        """For a part that stands under its name."""
        return unused_name(self.script, *(ascii_uppercase if part.is_a(SideEntry) else ["Rendezvous"]))

    def needs(self, part: Part, kind: str) -> Document:
        """The keys that a part of this kind must have."""
        if part.is_a(BodyEntry):
            return {key: value for key, value in self._body(kind).items() if key in ("size", "radii", "zones")}
        if part.is_a(Script):
            return {"waypoints": [self.free_square()]} if kind == "waypoints" else {}
        zones, side = every(self.script, ZoneEntry), side_of(self.script, part) or 0
        ships = [
            it for it in every(self.script, ShipEntry) if (side_of(self.script, it) == side) == (kind == "protect")
        ]
        match kind:
            case "reach":
                return {"zone": handle_of(self.script, zones[-1])} if zones else {"at": self.free_square(), "within": 2}
            case "fuel" | "skim":
                return {"percent": 10}
            case "protect" | "put-out" if ships:
                return {"ship": handle_of(self.script, ships[0])}
            case "track" | "untracked":
                return {"turns": 3}
            case "points":
                return {"out": 1}
        return {}

    def condition(self, key: str) -> Any:
        """Until there is something for it to name, it is a problem that says so."""
        if key == "turn":
            return 3
        found = every(self.script, {"done": Aim, "after": Trigger}.get(key, ShipEntry))
        named = [part for part in found if kind_of(self.script, part) != "steps"]
        return handle_of(self.script, named[0]) if named else "nothing yet"

    def area(self, middle: Square) -> list[list[int]]:
        return [list(self.within_sheet(plus(middle, corner))) for corner in ((-4, -2), (4, 2))]

    def within_sheet(self, square: Square) -> Square:
        (x, y), (east, north) = square, (extent // 2 for extent in self.script.sheet)
        return max(-east, min(east, x)), max(-north, min(north, y))

    def free_square(self) -> list[int]:
        near, script = self.within_sheet(self.near), self.script
        taken = [
            (script.square(part.at("at")) or ZERO, _ELBOW_ROOM if part.is_a(BodyEntry) else 4)
            for part in every(script, BodyEntry, ShipEntry, ZoneEntry, Aim)
            if part.is_a(BodyEntry) or script.square(part.at("at"))
        ]
        for away in count(0, 2):
            if self.exactly or away > max(script.sheet):
                break
            for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)):
                square = plus(near, (dx * away, dy * away))
                if on_sheet(square, script.sheet) and all(distance(square, at) >= room for at, room in taken):
                    return list(square)
        return list(near)

    def _ship(self, part: Part, kind: str) -> Document:
        if kind == STATION:
            return {"card": STATION, "at": self.free_square(), "keeps": "square"}
        before = self.script.line((*part.path[:-1], int(part.path[-1]) - 1, "card")) if part.path[-1] else ""
        return {"card": before if before not in ("", STATION) else "scout", "at": self.free_square()}

    def _body(self, kind: str) -> Document:
        script, at = self.script, self.free_square()
        body: Document = {"kind": kind, "name": unused_name(script, *_NAMES.get(kind.rpartition("-")[2], [kind]))}
        planets = [it for it in every(script, BodyEntry) if kind_of(script, it).endswith(("planet", "giant"))]
        parent = min(planets, key=lambda it: distance(script.square(it.at("at")) or ZERO, self.near), default=None)
        of: Document = {"of": script.line(parent.at("name"))} if parent and script.line(parent.at("name")) else {}
        match kind:
            case "belt":
                return body | {"zones": [self.area((at[0], at[1]))]}
            case "ring":
                return body | (of or {"at": at}) | {"radii": [8, 9]}
            case "moon":
                return body | {"at": at, "size": 2, "offers": "water"} | of
            case "asteroid" | "comet":
                return body | {"at": at}
        return body | {"at": at} | ({"size": 30} if kind.endswith("giant") else {"size": 6, "air": True})
