"""A scenario from three choices: each side's ships, a place and a goal."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, assert_never

from driftline.core.documents import Document

Place = Literal["planet", "moon", "giant", "belt", "open"]
Goal = Literal["fight", "land", "cross", "raid"]

SIDES = "ABCD"
MOST_ON_A_SIDE = 10

_SHEET = [35, 45]
# North, south, west and east.
_EDGES = ([[-12, 18], [12, 21]], [[-12, -21], [12, -18]], [[-17, -10], [-15, 10]], [[15, -10], [17, 10]])
# Where those wait who are to stop the first side.
_PICKETS: tuple[list[list[int]], ...] = ([], [[-12, -12], [12, -9]], [[-15, -7], [-12, 4]], [[12, -7], [15, 4]])
_FUEL = 10


class Battleground(NamedTuple):
    """`port` is the body to land on."""

    label: str
    where: str
    port: str
    bodies: tuple[Document, ...]

    @property
    def skimmed(self) -> bool:
        return any(body["kind"].endswith("giant") for body in self.bodies)


_TARN = {"kind": "large-planet", "name": "Tarn", "at": [0, 0], "air": True, "size": 8, "offers": "water"}
BATTLEGROUNDS: dict[Place, Battleground] = {
    "planet": Battleground("Planet", "at Tarn", "Tarn", (_TARN,)),
    "moon": Battleground(
        "Moon",
        "at Tarn's moon",
        "Pale",
        (
            _TARN | {"at": [-7, 5]},
            {"kind": "moon", "name": "Pale", "of": "Tarn", "at": [6, -4], "size": 2, "offers": "water"},
        ),
    ),
    "giant": Battleground(
        "Gas giant",
        "at Bellows",
        "Wick",
        (
            {"kind": "small-gas-giant", "name": "Bellows", "at": [-3, 2], "earth_masses": 17},
            {"kind": "moon", "name": "Wick", "of": "Bellows", "at": [10, -5], "size": 2, "offers": "water"},
        ),
    ),
    "belt": Battleground(
        "Belt",
        "in the belt",
        "Anvil",
        (
            {
                "kind": "belt",
                "name": "the belt",
                "zones": [[[-17, 5], [-3, 7]], [[3, 4], [17, 6]], [[-8, -7], [8, -6]]],
            },
            {"kind": "asteroid", "name": "Anvil", "at": [0, 0], "offers": "water"},
            {"kind": "asteroid", "name": "Flint", "at": [-9, -2]},
            {"kind": "asteroid", "name": "Knuckle", "at": [8, 11]},
        ),
    ),
    "open": Battleground("Deep space", "in deep space", "", ()),
}

# What each goal is called, and what it asks of the first side.
GOALS: dict[Goal, tuple[str, str]] = {
    "fight": ("Fight", "Win outright, or hold the middle longest."),
    "land": ("Landing", "Side A must land. The rest must stop it."),
    "cross": ("Breakthrough", "Side A must reach the far edge."),
    "raid": ("Raid", "Side A must land, or skim a gas giant, and get away."),
}


def why_not_there(goal: Goal, place: Place) -> str | None:
    if BATTLEGROUNDS[place].port or goal not in ("land", "raid"):
        return None
    return "There is nowhere to land in deep space. Choose another place or goal."


def _orders(goal: Goal, setting: Battleground, *, first: bool) -> tuple[str, list[Document]]:
    if goal == "fight":
        brief = "Put the others out of the fight. Failing that, end more turns within 10 squares of the middle."
        return brief, [{"kind": "hold", "at": [0, 0], "within": 10}]
    if not first:
        aim = {"land": f"landing on {setting.port}", "cross": "crossing to the south", "raid": "getting in and out"}
        return f"Stop side A from {aim[goal]}.", [{"kind": "deny"}]
    match goal:
        case "land":
            return f"Land a ship on {setting.port}.", [{"kind": "land", "body": setting.port}]
        case "cross":
            return "Get a ship to the gate, in the south.", [{"kind": "reach", "zone": "the gate"}]
        case "raid" if setting.skimmed:
            steps = [{"kind": "fuel", "percent": _FUEL}, {"kind": "escape"}]
            return f"Your tanks are dry. Skim {_FUEL}% of hydrogen, then leave the sheet.", [{"steps": steps}]
        case "raid":
            steps = [{"kind": "land", "body": setting.port}, {"kind": "escape"}]
            return f"Land on {setting.port}, then leave the sheet.", [{"steps": steps}]
        case _:
            assert_never(goal)


def quick_scenario(forces: Sequence[Sequence[str]], place: Place, goal: Goal) -> Document:
    """`forces` has each side's cards."""
    setting, sides = BATTLEGROUNDS[place], {}
    for index, cards in enumerate(forces):
        brief, goals = _orders(goal, setting, first=not index)
        start: Document = {"zones": [_PICKETS[index] if index and goal != "fight" else _EDGES[index]]}
        start |= {"hydrogen": 0} if goal == "raid" and setting.skimmed and not index else {}
        sides[SIDES[index]] = {"brief": brief, "goals": goals, "ships": [{"card": card} | start for card in cards]}
    scenario: Document = {
        "title": f"{GOALS[goal][0]} {setting.where}",
        "turns": 40 if goal == "raid" else 30,
        "sheet": _SHEET,
        "open_forces": True,
        "split_movement": True,
    }
    scenario |= {"bodies": list(setting.bodies)} if setting.bodies else {}
    scenario |= {"zones": {"the gate": {"at": [0, -18], "within": 3}}} if goal == "cross" else {}
    return scenario | {"sides": sides}
