"""A puzzle as the book keeps it, the words for it, and the game that it is played as."""

from collections.abc import Callable, Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from driftline.core.dice import Faces, Roller, RollName
from driftline.core.errors import IllegalError
from driftline.core.words import counted
from driftline.intercept.planning.outlook import after_move
from driftline.intercept.rules.checking import check_setup
from driftline.intercept.rules.design import Card, Sensors
from driftline.intercept.rules.feats import ASTERN, OTHER, OTHERS_SHIP, SOLVER, Feat, Theme
from driftline.intercept.rules.grid import ZERO, Facing, Square, Vector, octant
from driftline.intercept.rules.helm import pilot_task, steps_of_turn
from driftline.intercept.rules.movement import Manoeuvre, plot
from driftline.intercept.rules.scenario import BodyEntry, Goal, Scenario, Setup, ShipEntry, SideEntry, ZoneEntry
from driftline.intercept.rules.sensors import Scan
from driftline.intercept.rules.ship import Course, Helm, Ship, Volley
from driftline.intercept.rules.space import Space
from driftline.intercept.rules.tables import Options, Rules
from driftline.intercept.rules.tasks import attempt, degree_of
from driftline.intercept.rules.terms import Sensor

Grade = Literal["easy", "medium", "hard", "fiendish"]

SHEET = (35, 35)
THEMES: dict[Theme, str] = {
    "land": "Land",
    "slip": "Slip past unseen",
    "behind": "Get behind him",
    "shake": "Shake the missile",
    "match": "Come alongside",
}
# The least difficulty of each.
GRADES: dict[Grade, int] = {"easy": 0, "medium": 9, "hard": 12, "fiendish": 15}

_BUOY = "the buoy"
_SEES: dict[Sensor, str] = {"visual": "any sunlit ship", "ir": "any ship with its power on", "radar": "any ship"}
# Just keen enough that `_SEES` is the whole truth about a ship of Size 8, glare or none.
_PICKET = Sensors(optical=2, radar=2)
# A missile that reaches its target then hits it.
_DEAD_SHOT = 8


class NoDice:
    """What a puzzle is proved with."""

    def roll(self, name: RollName, count: int, sides: int = 6) -> Faces:
        if count:
            raise AssertionError(f"A puzzle rolled dice, for {name.purpose}.")
        return ()


class Piece(Struct, frozen=True, kw_only=True):
    """A ship or a missile, as the puzzle begins."""

    card: str = ""
    at: Square
    vector: Vector
    facing: Facing | None = None


class Puzzle(Struct, frozen=True, kw_only=True):
    name: str
    title: str
    theme: Theme
    turns: int
    bodies: tuple[BodyEntry, ...]
    ship: Piece
    other: Piece | None = None
    # The other ship's thrust on each turn.
    burns: tuple[Vector, ...] = ()
    # The body to land on, or the buoy.
    at: Square | None = None
    sensor: Sensor | None = None
    # A square of the middle box of the picket's scan.
    watch: Square | None = None
    missile: Piece | None = None
    # What the search found: the plainest answer, how many first squares and whole runs of squares win, and how hard.
    answer: tuple[Manoeuvre, ...] = ()
    firsts: int = 0
    lines: int = 0
    difficulty: float = 0

    @property
    def grade(self) -> Grade:
        return [grade for grade, least in GRADES.items() if self.difficulty >= least][-1]

    @property
    def task(self) -> str:
        limit = f"in {counted(self.turns, 'turn')}"
        match self.theme:
            case "land":
                body = next(body.name for body in self.bodies if body.at == self.at)
                return f"Land on {body} {limit}: end one move on it, and cancel all your speed with the next."
            case "slip":
                return (
                    f"Reach the buoy {limit}, unseen. In the red frame the picket sees {_SEES[self.sensor or 'radar']}"
                    " that is not behind a body or on its aft centerline."
                )
            case "behind":
                return (
                    f"Get behind him {limit}: end a move on his aft centerline, "
                    f"within {ASTERN} squares, and facing as he does."
                )
            case "shake":
                return (
                    f"The missile homes on you for {counted(self.turns, 'turn')}, and moves after you. It strikes "
                    "only where its launcher sees you, ahead or abeam. Do not be struck."
                )
            case "match":
                return f"Come alongside {limit}: end a move on her square, with her vector."


def at_the_helm(rules: Rules, ship: Ship) -> Ship:
    """With the steps of turn that its next diceless Pilot task gives it."""
    result = degree_of(attempt(rules, pilot_task(rules, ship), 0, Roller(NoDice(), "Pilot task")))
    return replace(ship, helm=Helm(result=result, steps=steps_of_turn(rules, ship, result)))


def setup_of(puzzle: Puzzle, rules: Rules, card_named: Callable[[str], Card]) -> Setup:
    """The game that it is played as."""
    rules = replace(rules, options=Options(diceless=True))
    own, goals = card_named(puzzle.ship.card), list[Goal]()
    # Pool dice would buy steps of turn that the search does not count on.
    cards = {"solver": replace(own, design=replace(own.design, pool=0, jump=0, weapons=()))}
    if puzzle.theme == "land":
        goals.append(Goal(kind="land", body=next(body.name for body in puzzle.bodies if body.at == puzzle.at)))
    elif puzzle.at is not None:
        goals.append(Goal(kind="reach", zone=_BUOY))
    ship = _entry(puzzle.ship, "solver", "Kestrel", tracked=puzzle.missile is not None)
    sides = {SOLVER: SideEntry(title="Solver", goals=tuple(goals), ships=(ship,))}
    if puzzle.other:
        cards["other"] = _fitted(puzzle, card_named(puzzle.other.card))
        sides[OTHER] = SideEntry(title="Other", passive=True, ships=(_entry(puzzle.other, "other", "Shrike", True),))
    scenario = Scenario(
        name=puzzle.name,
        title=puzzle.title,
        summary=puzzle.task,
        turns=puzzle.turns,
        sheet=SHEET,
        open_forces=True,
        bodies=puzzle.bodies,
        zones={_BUOY: ZoneEntry(at=puzzle.at, within=0)} if puzzle.theme == "slip" and puzzle.at else {},
        sides=sides,
    )
    setup = Setup(rules=rules, scenario=scenario, cards=cards)
    space, berths = check_setup(setup)
    other = berths[OTHERS_SHIP].ship if puzzle.other else None
    feat = Feat(
        theme=puzzle.theme,
        at=puzzle.at,
        course=tuple(_flown(rules, space, other, puzzle.burns)) if other else (),
        watch=Scan(OTHERS_SHIP, puzzle.sensor, "3x3-boxes", puzzle.watch) if puzzle.sensor and puzzle.watch else None,
        missile=_volley(puzzle.missile, other, puzzle.turns) if other and puzzle.missile else None,
    )
    return replace(setup, puzzle=feat)


def _entry(piece: Piece, card: str, name: str, tracked: bool) -> ShipEntry:
    return ShipEntry(card=card, name=name, at=piece.at, vector=piece.vector, facing=piece.facing, tracked=tracked)


def _fitted(puzzle: Puzzle, card: Card) -> Card:
    if puzzle.sensor:
        return replace(card, design=replace(card.design, sensors=_PICKET))
    return replace(card, crew=replace(card.crew, skill=_DEAD_SHOT)) if puzzle.missile else card


def _flown(rules: Rules, space: Space, ship: Ship, burns: tuple[Vector, ...]) -> Iterator[Course]:
    for turn, thrust in enumerate(burns, 1):
        planned = plot(rules, space, at_the_helm(rules, ship), turn, Manoeuvre(thrust))
        if planned.ending != "flying" or planned.course.vector == ZERO:
            raise IllegalError(f"The other ship does not fly on through turn {turn}.")
        ship = after_move(ship, planned)
        yield planned.course


def _volley(missile: Piece, launcher: Ship, endurance: int) -> Volley:
    index, weapon = next(each for each in enumerate(launcher.design.weapons) if each[1].traits.use == "volley")
    # Turn 0 would mean that it is still on the rail.
    course = Course(at=missile.at, vector=missile.vector, facing=octant(missile.vector), turn=-1)
    return Volley(
        id=f"{OTHER}:M1",
        side=OTHER,
        ship=launcher.id,
        weapons=(index,),
        missile=weapon.kind,
        cold=False,
        course=course,
        thrust=0,
        endurance=endurance,
    )
