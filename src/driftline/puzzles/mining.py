"""Puzzles from the games of `cadet`, which is frozen, so that a seed always finds the same ones."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from driftline.core.errors import DriftlineError
from driftline.intercept.planning.moves import is_safe, move_options, plot_move
from driftline.intercept.referee.state import State
from driftline.intercept.rules.arcs import why_unseen
from driftline.intercept.rules.attack import missile_g
from driftline.intercept.rules.design import Card
from driftline.intercept.rules.feats import OTHER, OTHERS_SHIP, SOLVER, SOLVERS_SHIP, Theme, goal_squares
from driftline.intercept.rules.grid import Square, box_centre, distance, minus, on_sheet, plus, vectors_within
from driftline.intercept.rules.scenario import BodyEntry, Goal, Scenario, Setup, ShipEntry, SideEntry
from driftline.intercept.rules.sensors import bounds
from driftline.intercept.rules.ship import Course, Ship
from driftline.intercept.rules.space import body_at, in_shadow
from driftline.intercept.rules.tables import Rules
from driftline.intercept.rules.terms import Sensor
from driftline.missions.lots import Lots
from driftline.puzzles.grading import as_order, graded, is_solved, played
from driftline.puzzles.puzzle import SHEET, THEMES, Piece, Puzzle, setup_of
from driftline.puzzles.search import Lines, winning_lines

# Gives the state at the start of each turn of a game between cadets, from its set-up and a seed.
PlayOut = Callable[[Setup, int], Sequence[State]]

MOST_FIRSTS = 2
_MOST_LINES = 6
# By its turns. Once a missile is dodged, the last move is often free.
_MOST_ESCAPES = {1: 2, 2: 16, 3: 120}
# A ship further than this from what it is after would not share a phone's screen with it.
_FURTHEST = 12
# A picket must stop this many lines for each that it lets through, which must spend so long in its scan.
_WATCH_STOPS = 3
_TURNS_WATCHED = 2
# How many buoys or missiles are tried in one position.
_DRAWS = 4
_GAMES_TO_A_MAP = 12

_MAPS = (
    (BodyEntry(kind="large-planet", name="Halcyon", size=8),),
    (BodyEntry(kind="small-planet", name="Tarn", size=4),),
    (
        BodyEntry(kind="large-planet", name="Corve", size=7),
        BodyEntry(kind="moon", name="Pike", at=(7, 4), of="Corve", size=2),
    ),
    (
        BodyEntry(kind="small-gas-giant", name="Brume", earth_masses=20),
        BodyEntry(kind="moon", name="Skerry", at=(-8, -3), of="Brume", size=3),
    ),
    (
        BodyEntry(kind="small-planet", name="Castor", size=4),
        BodyEntry(kind="small-planet", name="Pollux", at=(-5, 4), size=3),
    ),
)
# None has a rocket, whose flame and reaction mass the search leaves out. The first two are of Size 8.
_SOLVERS = ("scout", "free-trader", "far-trader", "yacht", "system-defence-boat")
_OTHERS: dict[Theme, tuple[str, ...]] = {
    "land": ("scout", "corsair"),
    "slip": ("scout", "system-defence-boat", "patrol-cruiser"),
    "behind": ("corsair", "scout", "patrol-cruiser", "mercenary-cruiser"),
    "shake": ("system-defence-boat", "mercenary-cruiser"),
    "match": ("subsidized-merchant", "far-trader", "yacht"),
}


class Wanted(NamedTuple):
    title: str
    theme: Theme
    turns: int
    sensor: Sensor | None = None


def mine(wanted: Sequence[Wanted], rules: Rules, fleet: Mapping[str, Card], play: PlayOut, seed: int) -> list[Puzzle]:
    """One puzzle for each that is wanted, from a game of its own. Each theme's are numbered from the easiest."""
    found = [next(_finds(each, place, rules, fleet, play, seed)) for place, each in enumerate(wanted)]
    found.sort(key=lambda puzzle: puzzle.difficulty)
    return [
        replace(puzzle, name=f"{theme}-{number}")
        for theme in THEMES
        for number, puzzle in enumerate((each for each in found if each.theme == theme), 1)
    ]


def most_lines(puzzle: Puzzle) -> int:
    return _MOST_ESCAPES[puzzle.turns] if puzzle.missile else _MOST_LINES


def _finds(
    wanted: Wanted, place: int, rules: Rules, fleet: Mapping[str, Card], play: PlayOut, seed: int
) -> Iterator[Puzzle]:
    for game in count():
        lots = Lots((seed * 1000 + place) * 100_000 + game)
        bodies = _MAPS[(place + game // _GAMES_TO_A_MAP) % len(_MAPS)]
        states = play(_arena(wanted, lots, bodies, rules, fleet), lots.seed)
        for turn in range(1, len(states) - wanted.turns):
            puzzles = _positions(wanted, Lots(lots.seed * 100 + turn), states[turn : turn + wanted.turns + 1])
            yield from filter(None, (_proved(puzzle, rules, fleet) for puzzle in puzzles))


def _arena(wanted: Wanted, lots: Lots, bodies: tuple[BodyEntry, ...], rules: Rules, fleet: Mapping[str, Card]) -> Setup:
    """Two ships in plain sight contest a body."""
    # A fourth turn or a missile with 3G to answer it would take too long to prove.
    solvers = (
        _SOLVERS[:2] if wanted.sensor else _SOLVERS[:-1] if wanted.turns > 3 or wanted.theme == "shake" else _SOLVERS
    )
    cards = {SOLVER: lots.pick("solver", solvers), OTHER: lots.pick("other", _OTHERS[wanted.theme])}
    sides = {}
    for (side, card), way in zip(cards.items(), (1, -1), strict=True):
        at = lots.between(f"x {side}", -13, 13), way * lots.pick("way", (1, -1)) * lots.between(f"y {side}", 9, 14)
        vector = lots.pick(f"vector {side}", vectors_within(2))
        ship = ShipEntry(card=card, at=at, vector=vector, tracked=True)
        sides[side] = SideEntry(goals=(Goal(kind="hold", within=8),), ships=(ship,))
    scenario = Scenario(name="arena", turns=16, sheet=SHEET, open_forces=True, bodies=bodies, sides=sides)
    return Setup(rules=rules, scenario=scenario, cards={card: fleet[card] for card in cards.values()})


def _piece(ship: Ship) -> Piece:
    return Piece(card=ship.design.name, at=ship.course.at, vector=ship.course.vector, facing=ship.course.facing)


def _positions(wanted: Wanted, lots: Lots, states: Sequence[State]) -> Iterator[Puzzle]:
    """The first of the states as puzzles, in which the other ship burns as it went on to."""
    start, theme = states[0], wanted.theme
    ship, other = start.ships[SOLVERS_SHIP], start.ships[OTHERS_SHIP]
    if any(it.record.gone or body_at(start.space, it.course.at) for it in (ship, other)):
        return
    bodies = start.setup.scenario.bodies
    puzzle = Puzzle(name=theme, title=wanted.title, theme=theme, turns=wanted.turns, bodies=bodies, ship=_piece(ship))
    if theme == "land":
        yield replace(puzzle, at=lots.pick("body", [body.at for body in start.space.bodies if not body.giant]))
    elif 2 <= distance(ship.course.at, other.course.at) <= _FURTHEST:
        burns = tuple(state.ships[OTHERS_SHIP].leg.thrust for state in states[1:])
        puzzle = replace(puzzle, other=_piece(other), burns=burns)
        if theme == "shake":
            yield from (replace(puzzle, missile=missile) for missile in _missiles(lots, start))
        elif theme == "slip":
            yield from _buoys(replace(puzzle, sensor=wanted.sensor), lots, states[-1])
        else:
            yield puzzle


def _missiles(lots: Lots, state: State) -> Iterator[Piece]:
    """The other ship's volleys in flight, and then some that it could have launched last turn."""
    ship, other = state.ships[SOLVERS_SHIP], state.ships[OTHERS_SHIP]
    launcher = next(weapon for weapon in other.design.weapons if weapon.traits.use == "volley")
    reach = [plus(other.leg.drift, it) for it in vectors_within(missile_g(state.setup.rules, launcher, cold=False))]
    nearer = [at for at in reach if distance(at, ship.course.at) < distance(other.course.at, ship.course.at)]
    launched = dict.fromkeys(lots.pick(f"launch {draw}", nearer) for draw in range(_DRAWS * bool(nearer)))
    courses = [volley.course for volley in state.volleys.values() if volley.side == OTHER]
    for course in [*courses, *(Course(at=at, vector=minus(at, other.course.last)) for at in launched)]:
        clear = course.at not in (ship.course.at, other.course.at) and not body_at(state.space, course.at)
        if clear and distance(course.vector):
            yield Piece(at=course.at, vector=course.vector)


def _buoys(puzzle: Puzzle, lots: Lots, end: State) -> Iterator[Puzzle]:
    """Buoys near where the ship really went, on squares where it could hide, and a scan that covers each."""
    space, picket = end.space, end.ships[OTHERS_SHIP].course

    def hides(at: Square) -> bool:
        shaded = puzzle.sensor == "ir" or (puzzle.sensor == "visual" and in_shadow(space, at))
        return not body_at(space, at) and (shaded or why_unseen(space, picket, Course(at=at)) is not None)

    near = (plus(end.ships[SOLVERS_SHIP].course.at, step) for step in vectors_within(5))
    squares = [at for at in near if distance(at, puzzle.ship.at) >= 2 * puzzle.turns and hides(at)]
    for buoy in dict.fromkeys(lots.pick(f"buoy {draw}", squares) for draw in range(_DRAWS * bool(squares))):
        watch = box_centre(plus(buoy, lots.pick(f"watch {buoy}", vectors_within(5))))
        if on_sheet(watch, SHEET):
            yield replace(puzzle, at=buoy, watch=watch)


def _proved(puzzle: Puzzle, rules: Rules, fleet: Mapping[str, Card]) -> Puzzle | None:
    """With its answer, if it is worth setting."""
    try:
        setup = setup_of(puzzle, rules, fleet.__getitem__)
    except DriftlineError:
        return None
    assert setup.puzzle is not None
    goals = goal_squares(setup.puzzle, puzzle.turns)
    if not (goals or puzzle.missile) or any(distance(at, puzzle.ship.at) > _FURTHEST for at in goals):
        return None
    if is_solved(played(setup, ())[-1]):
        return None
    lines = winning_lines(setup, most := most_lines(puzzle))
    if not 0 < len(lines) <= most or any(len(line) < puzzle.turns for line in lines):
        return None
    if len({line[0] for line in lines}) > MOST_FIRSTS or _is_obvious(puzzle, setup, lines):
        return None
    if watch := setup.puzzle.watch:
        if any(sum(map(bounds(watch.area, watch.at).holds, line)) < _TURNS_WATCHED for line in lines):
            return None
        if watch.sensor == "ir" and not all(any(move.stance for move in moves) for moves in lines.values()):
            return None
        unwatched = winning_lines(replace(setup, puzzle=replace(setup.puzzle, watch=None)), _WATCH_STOPS * len(lines))
        if len(unwatched) <= _WATCH_STOPS * len(lines):
            return None
    puzzle = graded(puzzle, setup, lines)
    *_, before, _ = played(setup, puzzle.answer)
    ship = before.ships[SOLVERS_SHIP]
    return puzzle if is_safe(before, ship, plot_move(before, ship, as_order(puzzle.answer[-1]))) else None


def _is_obvious(puzzle: Puzzle, setup: Setup, lines: Lines) -> bool:
    """It is won by drifting first, or by going straight for the goal or away from the missile."""
    assert setup.puzzle is not None
    view = played(setup, ())[0]
    squares = [option.plot.course.at for option in move_options(view, view.ships[SOLVERS_SHIP])]
    if puzzle.missile:
        threat = plus(puzzle.missile.at, puzzle.missile.vector)
        greedy = max(squares, key=lambda at: distance(at, threat))
    else:
        goal = goal_squares(setup.puzzle, puzzle.turns)[0]
        greedy = min(squares, key=lambda at: distance(at, goal))
    # With a move or a touchdown to go, heading for the goal is all that there is.
    direct = puzzle.turns <= 1 + (puzzle.theme in ("land", "match"))
    return any(line[0] == squares[0] or (line[0] == greedy and not direct) for line in lines)
