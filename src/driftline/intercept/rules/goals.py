"""Each kind of goal: whether it can be met, when it is, how far a side has got, and the words for all three."""

from collections.abc import Sequence
from typing import assert_never

from driftline.core.words import counted
from driftline.intercept.rules import steps
from driftline.intercept.rules.damage import location_of
from driftline.intercept.rules.deeds import BEGUN, Deeds, GoalRule, Meaning, Placed, Progress, down_safely
from driftline.intercept.rules.grid import distance
from driftline.intercept.rules.helm import under_power
from driftline.intercept.rules.jump import may_jump, outside_jump_limits, prepared, why_jump_is_futile, why_no_jump
from driftline.intercept.rules.movement import Ending
from driftline.intercept.rules.repair import riggable
from driftline.intercept.rules.scenario import Aim, Goal, GoalKind
from driftline.intercept.rules.ship import Ship
from driftline.intercept.rules.space import Space, body_at, ground_under
from driftline.intercept.rules.tables import Rules
from driftline.intercept.rules.terms import DISABLED, RANK

_PLACE = ("zone", "body", "at", "within")
# The keys that each kind reads, besides `name`.
KEYS: dict[GoalKind, tuple[str, ...]] = {
    "land": ("body", "hull", "ship"),
    "skim": ("percent", "ship"),
    "jump": ("ship",),
    "escape": ("ship",),
    "board": ("ship",),
    "reach": (*_PLACE, "turns", "ship"),
    "fuel": ("percent", "ship"),
    "track": ("ship", "turns"),
    "untracked": ("turns", "ship"),
    "survive": ("turn",),
    "protect": ("ship", "turn"),
    "put-out": ("ship",),
    "hold": _PLACE,
    "deny": (),
    "points": ("landed", "docked", "out"),
    "steps": ("steps",),
}


class Land(GoalRule):
    def text(self) -> str:
        land, hull = f"Land on {self.goal.body}" if self.goal.body else "Land", self.goal.hull
        if self.goal.body and hull in DISABLED:
            return land
        return f"{land} with the Hull no worse than {hull.title()}" if RANK[hull] else f"{land} unharmed"

    def progress(self, deeds: Deeds) -> str:
        ship = self._best(deeds)
        if not ship.fighting or ship.record.crashed:
            return "crashed" if ship.record.crashed else "out of the fight"
        if self.body and (away := distance(ship.course.at, self.body.at)):
            return f"{counted(away, 'square')} to go"
        hull = f"Hull {ship.damage.hull.title()}" if RANK[ship.damage.hull] else "Hull sound"
        return f"{'landed' if ship.course.landed else 'in flight'}, {hull}"

    def outcome(self, deeds: Deeds) -> str:
        return f"landed on {self.goal.body}" if self.goal.body else "landed safely"

    def met(self, deeds: Deeds) -> bool:
        return any(down_safely(ship) and self._there(ship) and self.too_damaged_by(ship) <= 0 for ship in deeds.ships)

    def _there(self, ship: Ship) -> bool:
        return self.body in (None, body_at(self.space, ship.course.at) or ground_under(self.space, ship.course))

    def too_damaged_by(self, ship: Ship) -> int:
        """In levels of Hull damage."""
        return RANK[ship.damage.hull] - RANK[self.goal.hull]

    def meaning(self, ship: Ship, ending: Ending) -> Meaning | None:
        reason = self._why_no_win(ship) if ending in ("touchdown", "landed") and self._there(ship) else None
        return Meaning(False, reason, final=ending == "landed") if reason else None

    def obstacle(self, deeds: Deeds) -> str | None:
        ship = self._best(deeds)
        return self._why_no_win(ship) if ship.fighting else None

    def why_impossible(self, ships: Sequence[Ship]) -> str | None:
        if self.body and self.body.giant:
            return f"{self.body.name} is a gas giant, and cannot be landed on"
        return "there is no planet to land on" if all(body.giant for body in self.space.bodies) else None

    def _best(self, deeds: Deeds) -> Ship:
        return min(deeds.ships, key=lambda ship: (not ship.fighting, ship.record.crashed, self.too_damaged_by(ship)))

    def _why_no_win(self, ship: Ship) -> str | None:
        if ship.record.crashed:
            return f"{ship.name} has crashed, so its landing does not win."
        if self.too_damaged_by(ship) <= 0:
            return None
        mendable = self.too_damaged_by(ship) == 1 and any(
            location_of(ship.design, part) == "hull" for part in riggable(self.rules, ship)
        )
        unless = " unless a jury-rig mends it" if mendable else ""
        return f"With a {ship.damage.hull.title()} Hull, {ship.name}'s landing does not win{unless}."


class Escape(GoalRule):
    def text(self) -> str:
        return "Leave the sheet"

    def progress(self, deeds: Deeds) -> str:
        east, north = self.space.sheet[0] // 2, self.space.sheet[1] // 2
        squares = [ship.course.at for ship in deeds.ships if ship.fighting]
        if self.met(deeds) or not squares:
            return "away" if self.met(deeds) else "out of the fight"
        return f"{counted(1 + min(min(east - abs(x), north - abs(y)) for x, y in squares), 'square')} to go"

    def outcome(self, deeds: Deeds) -> str:
        return "escaped"

    def met_by_leaving(self, ship: Ship) -> bool:
        return True

    def meaning(self, ship: Ship, ending: Ending) -> Meaning | None:
        if ending == "off-sheet" and self.met_by_leaving(ship) and under_power(self.rules, ship):
            return Meaning(True, "You leave the sheet, and get away.", final=True)
        return None


class Skim(Escape):
    def text(self) -> str:
        return f"Skim {self.goal.percent:g}%, then leave the sheet"

    def progress(self, deeds: Deeds) -> str:
        return f"{max(ship.record.skimmed for ship in deeds.ships):g}% skimmed"

    def outcome(self, deeds: Deeds) -> str:
        return "got away with its fuel"

    def met_by_leaving(self, ship: Ship) -> bool:
        return ship.record.skimmed >= self.goal.percent

    def why_impossible(self, ships: Sequence[Ship]) -> str | None:
        return None if any(body.giant for body in self.space.bodies) else "there is no gas giant to skim"


class Jump(GoalRule):
    def text(self) -> str:
        return "Jump, from outside the limit"

    def progress(self, deeds: Deeds) -> str:
        ship = max(deeds.ships, key=lambda ship: (ship.record.jump_turns, ship.design.jump > 0))
        return f"prepared {min(ship.record.jump_turns, ship.design.jump_turns)} of {ship.design.jump_turns}"

    def outcome(self, deeds: Deeds) -> str:
        return "jumped"

    def met(self, deeds: Deeds) -> bool:
        return any(ship.record.gone == "jumped" for ship in deeds.ships)

    def meaning(self, ship: Ship, ending: Ending) -> Meaning | None:
        if ending != "flying" or not outside_jump_limits(self.space, ship.course.at):
            return None
        if may_jump(self.rules, self.space, prepared(ship)):
            return Meaning(True, "You jump at the end of this turn and win, unless you are stopped first.", final=True)
        return Meaning(True, "Outside the jump limit, but not ready to jump this turn.")

    def obstacle(self, deeds: Deeds) -> str | None:
        ships = [ship for ship in deeds.ships if ship.fighting and ship.design.jump]
        reasons = [why_no_jump(ship) or why_jump_is_futile(self.rules, self.space, ship, ships) for ship in ships]
        return reasons[0] if reasons and all(reasons) else None

    def why_impossible(self, ships: Sequence[Ship]) -> str | None:
        return None if any(ship.design.jump for ship in ships) else "none of this side's ships has a jump drive"


class Board(GoalRule):
    @property
    def boards(self) -> bool:
        return True

    def text(self) -> str:
        return f"Dock with {self.goal.ship or 'the enemy'}"

    def progress(self, deeds: Deeds) -> str:
        return "docked" if self.met(deeds) else "not docked"

    def outcome(self, deeds: Deeds) -> str:
        return f"docked with {self.goal.ship or 'its quarry'}"

    def met(self, deeds: Deeds) -> bool:
        return self.goal.ship in deeds.docked_with if self.goal.ship else deeds.boarded > 0


class Hold(Placed):
    wins = "on-turns"

    def text(self) -> str:
        return f"Or stay longest within {self.goal.within} of {self.zone().name}"

    def progress(self, deeds: Deeds) -> str:
        return counted(deeds.held, "turn")

    def outcome(self, deeds: Deeds) -> str:
        return str(deeds.held)

    def score(self, deeds: Deeds) -> int:
        return deeds.held

    def meaning(self, ship: Ship, ending: Ending) -> Meaning | None:
        return Meaning(True, "In the scoring zone.") if self.zone().holds(ship.course.at) else None

    def why_impossible(self, ships: Sequence[Ship]) -> str | None:
        return None if self.space.bodies or self.goal.at else "there is no body to hold"


class Deny(GoalRule):
    wins = "by-lasting"

    def text(self) -> str:
        return "Let nobody through"

    def progress(self, deeds: Deeds) -> str:
        return f"{counted(deeds.turns_left, 'turn')} to go"

    def outcome(self, deeds: Deeds) -> str:
        return "let nobody through"


class Points(GoalRule):
    wins = "on-points"

    @property
    def boards(self) -> bool:
        return self.goal.docked > 0

    def rates(self) -> str:
        worth = {"a landing": self.goal.landed, "a docking": self.goal.docked, "a ship put out": self.goal.out}
        return ", ".join(f"{points} for {deed}" for deed, points in worth.items() if points) or "nothing"

    def text(self) -> str:
        return f"Most points wins. You score {self.rates()}"

    def progress(self, deeds: Deeds) -> str:
        """A side sees a ship put out, but is not told whether its own hit was the last."""
        unsure = self.goal.out * deeds.put_out
        return counted(self.score(deeds) - unsure, "point") + (f", perhaps {self.score(deeds)}" if unsure else "")

    def outcome(self, deeds: Deeds) -> str:
        goal = self.goal
        scored = [
            (goal.landed, deeds.delivered, "landed"),
            (goal.docked, deeds.boarded, "docked with"),
            (goal.out, deeds.put_out, "put out"),
        ]
        how = ", ".join(f"{counted(count, 'ship')} {deed}" for worth, count, deed in scored if worth and count)
        return f"{self.score(deeds)} ({how})" if how else "0"

    def score(self, deeds: Deeds) -> int:
        return self.goal.landed * deeds.delivered + self.goal.docked * deeds.boarded + self.goal.out * deeds.put_out


def rule_of(goal: Goal, rules: Rules, space: Space, made: Progress = BEGUN) -> GoalRule:
    """`made` is how far the side has got, with a goal whose progress is kept from turn to turn."""
    if not is_stepped(goal):
        return step_rule(goal, rules, space)
    aims = enumerate(goal.steps or (goal,))
    each = [step_rule(aim, rules, space, made if index == made.step else BEGUN) for index, aim in aims]
    return steps.Steps(goal, rules, space, made, each)


def is_stepped(goal: Goal) -> bool:
    """It is played as steps, if only as one, since its progress cannot be read off the side's own ships."""
    return bool(goal.ship) or issubclass(_class_of(goal.kind), steps.Steps | steps.Step)


def step_rule(aim: Aim, rules: Rules, space: Space, made: Progress = BEGUN) -> GoalRule:
    return _class_of(aim.kind)(aim, rules, space, made)


def _class_of(kind: GoalKind) -> type[GoalRule]:
    match kind:
        case "land":
            return Land
        case "skim":
            return Skim
        case "jump":
            return Jump
        case "escape":
            return Escape
        case "board":
            return Board
        case "reach":
            return steps.Reach
        case "fuel":
            return steps.Fuel
        case "track":
            return steps.Track
        case "untracked":
            return steps.Untracked
        case "survive":
            return steps.Survive
        case "protect":
            return steps.Protect
        case "put-out":
            return steps.PutOut
        case "hold":
            return Hold
        case "deny":
            return Deny
        case "points":
            return Points
        case "steps":
            return steps.Steps
        case _:
            assert_never(kind)
