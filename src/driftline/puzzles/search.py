"""Every way to solve a puzzle, found with the rules' own functions.

The solver tries each thrust, float and final facing, and against IR the power switch. Nothing else that a move can
say bears on a ruling. A square is passed over only if a ship that could face any way at all would not win from it.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from math import inf

from msgspec.structs import replace

from driftline.core.errors import IllegalError
from driftline.intercept.messages.view import Track
from driftline.intercept.planning.outlook import after_move
from driftline.intercept.planning.volleys import homing_thrust
from driftline.intercept.referee.game import INTERCEPT
from driftline.intercept.rules.checking import check_setup
from driftline.intercept.rules.feats import OTHER, OTHERS_SHIP, SOLVERS_SHIP, Peril, goal_squares, is_watched, ruling
from driftline.intercept.rules.grid import Square, Vector, distance, facings_within, minus, plus, vectors_within
from driftline.intercept.rules.helm import g_this_turn, why_no_float
from driftline.intercept.rules.missiles import flown, why_lost
from driftline.intercept.rules.movement import MISHAPS, Manoeuvre, Plot, ending_of, plot
from driftline.intercept.rules.scenario import Setup
from driftline.intercept.rules.sensors import can_see
from driftline.intercept.rules.ship import Course, Ship, Stance, Volley
from driftline.intercept.rules.space import body_at, drift, drift_of
from driftline.intercept.rules.weapons import why_no_shot
from driftline.puzzles.puzzle import NoDice, at_the_helm

Moves = tuple[Manoeuvre, ...]
# Each winning run of squares, with the plainest moves that fly it.
Lines = dict[tuple[Square, ...], Moves]


def winning_lines(setup: Setup, most: float = inf) -> Lines:
    """All of them, unless it stops on finding more than `most`."""
    search = _Search(setup, most)
    return search.lines_from(search.ship, search.feat.missile, 1)


def fuss(moves: Moves) -> int:
    """The choices in them that take more than picking a square."""
    return sum(move.floating + (move.facing is not None) + (move.stance is not None) for move in moves)


class _Search:
    def __init__(self, setup: Setup, most: float) -> None:
        assert setup.puzzle is not None
        self.space, berths = check_setup(setup)
        self.rules, self.feat, self.last = setup.rules, setup.puzzle, setup.scenario.turns
        self.ship, self.most = berths[SOLVERS_SHIP].ship, most
        self.others = [replace(berths[OTHERS_SHIP].ship, course=course) for course in self.feat.course]
        self.guiding = INTERCEPT.start(setup, NoDice()).state.views[OTHER] if self.feat.missile else None
        turns = range(1, self.last + 1)
        self.goals = {turn: goal_squares(self.feat, turn) for turn in turns}
        self.g = {turn: g_this_turn(self.rules, self.space, self.ship, turn, power=True) for turn in turns}
        self.known: dict[object, Lines] = {}
        self.chase, self.hopeful = cache(self._chase), cache(self._hopeful)

    def lines_from(self, ship: Ship, missile: Volley | None, turn: int) -> Lines:
        """`turn` is about to begin."""
        ship = at_the_helm(self.rules, ship)
        key = turn, replace(ship.course, thrusting=False), ship.helm.steps, ship.stance, missile
        if key not in self.known:
            lines = self.known[key] = Lines()
            for move, planned in self._moves(ship, missile, turn):
                for rest, later in self._lines_after(ship, planned, missile, turn).items():
                    line, moves = (planned.course.at, *rest), (move, *later)
                    if line not in lines or fuss(moves) < fuss(lines[line]):
                        lines[line] = moves
                if len(lines) > self.most:
                    break
        return self.known[key]

    def _lines_after(self, ship: Ship, planned: Plot, missile: Volley | None, turn: int) -> Lines:
        if planned.ending in MISHAPS:
            return {}
        moved, watch = after_move(ship, planned), self.feat.watch
        missile, peril = self.chase(missile, moved.course.at, moved.course.vector, turn)
        if watch and is_watched(self.rules, self.space, self.others[turn - 1], watch, moved):
            peril = "seen"
        if ruled := ruling(self.feat, self.space, moved, peril, turn, self.last):
            return {(): ()} if ruled.solved else {}
        return self.lines_from(moved, missile, turn + 1)

    def _moves(self, ship: Ship, missile: Volley | None, turn: int) -> Iterator[tuple[Manoeuvre, Plot]]:
        at, drifted, lit = ship.course.at, drift_of(self.space, ship.course), ship.stance.power
        switch = [Stance(power=not lit)] if self.feat.watch and self.feat.watch.sensor == "ir" else []
        floats = (False,) if why_no_float(ship, turn, drifted.pull, lit) else (False, True)
        facing_counts = turn < self.last or self.feat.theme == "behind"
        facings = facings_within(ship.helm.steps, ship.course.facing) if facing_counts else ()
        for thrust in vectors_within(self.g[turn] if lit else 0):
            for floating in floats:
                end = plus(drifted.straight if floating else drifted.at, thrust)
                if not self.hopeful(missile, end, minus(end, at), turn):
                    continue
                may_turn_late = distance(thrust) * self.rules.pilot.late_turn_cost <= self.g[turn]
                for facing in (None, *facings) if may_turn_late else (None,):
                    for stance in (None, *switch):
                        move = Manoeuvre(thrust, floating, facing, stance=stance)
                        with suppress(IllegalError):
                            yield move, plot(self.rules, self.space, ship, turn, move)

    def _hopeful(self, missile: Volley | None, at: Square, vector: Vector, turn: int) -> bool:
        """A ship that ended this turn so might win, if it could always turn, float and hide as it liked."""
        if at in self.goals[turn]:
            return True
        if ending_of(self.space, minus(at, vector), at) != "flying":
            return False
        if missile:
            missile, peril = self.chase(missile, at, vector, turn)
            if peril != "chased":
                return peril == "clear"
        elif not any(self._in_reach(at, vector, turn, then) for then in range(turn + 1, self.last + 1)):
            return False
        drifted = drift(self.space, at, vector)
        thrusts = vectors_within(self.g[turn + 1])
        ends = (plus(start, thrust) for start in {drifted.at, drifted.straight} for thrust in thrusts)
        return any(self.hopeful(missile, end, minus(end, at), turn + 1) for end in ends)

    def _in_reach(self, at: Square, vector: Vector, turn: int, then: int) -> bool:
        """Thrust and gravity change each part of a vector by at most G and 1 a turn."""
        spread = sum((self.g[each] + 1) * (then - each + 1) for each in range(turn + 1, then + 1))
        x, y = at[0] + vector[0] * (then - turn), at[1] + vector[1] * (then - turn)
        return any(abs(goal[0] - x) <= spread and abs(goal[1] - y) <= spread for goal in self.goals[then])

    def _chase(self, missile: Volley | None, at: Square, vector: Vector, turn: int) -> tuple[Volley | None, Peril]:
        """The missile's move and attack, once the solver has moved."""
        if not (missile and self.guiding):
            return None, "clear"
        rules, space, launcher = self.rules, self.space, self.others[turn - 1]
        target = Track(label="", design=self.ship.design, course=Course(at=at, vector=vector), stance=Stance())
        missile = flown(rules, space, launcher, missile, homing_thrust(self.guiding, missile, target), turn)
        if why_lost(rules, space, launcher, missile) or not can_see(rules, space, launcher.course, target.course):
            return None, "clear"
        weapon = launcher.design.weapons[missile.weapons[0]]
        if missile.course.at == at and not why_no_shot(rules, space, launcher, weapon, target):
            return None, "struck"
        spent = missile.endurance <= 0 or body_at(space, missile.course.at)
        return (None, "clear") if spent else (missile, "chased")
