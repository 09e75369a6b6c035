"""A goal in steps, and the kinds of step that stories add. The referee keeps their progress from turn to turn."""

from collections.abc import Sequence

from driftline.core.words import counted
from driftline.intercept.rules.deeds import (
    BEGUN,
    OF_OTHERS,
    Deeds,
    GoalRule,
    Meaning,
    Placed,
    Progress,
    Zone,
    beaten,
    got_away,
)
from driftline.intercept.rules.fuel import why_no_fuel
from driftline.intercept.rules.grid import distance
from driftline.intercept.rules.movement import Ending
from driftline.intercept.rules.scenario import Aim
from driftline.intercept.rules.ship import Ship
from driftline.intercept.rules.space import Space
from driftline.intercept.rules.tables import Rules


class Steps(GoalRule):
    def __init__(
        self, goal: Aim, rules: Rules, space: Space, made: Progress = BEGUN, steps: Sequence[GoalRule] = ()
    ) -> None:
        super().__init__(goal, rules, space, made)
        self._steps = steps

    @property
    def steps(self) -> Sequence[GoalRule]:
        return self._steps

    @property
    def now(self) -> GoalRule:
        return self.steps[min(self.made.step, len(self.steps) - 1)]

    @property
    def boards(self) -> bool:
        return any(step.boards for step in self.steps[self.made.step :])

    def text(self) -> str:
        first, *rest = map(words_of, self.steps)
        return ", then ".join([first, *(text[0].lower() + text[1:] for text in rest)])

    def progress(self, deeds: Deeds) -> str:
        if self.met(deeds):
            return "done"
        own = _for(self.now, deeds)
        if not own.ships:
            return "not here yet"
        return "still aboard" if all(ship.aboard and ship.in_play for ship in own.ships) else self.now.progress(own)

    def outcome(self, deeds: Deeds) -> str:
        *first, last = [step.outcome(deeds) for step in self.steps]
        return f"{', '.join(first)}, then {last}" if first else last

    def met(self, deeds: Deeds) -> bool:
        return self.made.step >= len(self.steps)

    def advanced(self, deeds: Deeds) -> Progress:
        """At the end of a turn. A step counts turns from the one after the step before was done."""
        made = Progress(self.made.step, self.now.counts(_for(self.now, deeds)))
        for step in self.steps[made.step :]:
            if not type(step)(step.goal, self.rules, self.space, made).met(_for(step, deeds)):
                break
            made = Progress(made.step + 1)
        return made

    def met_by_leaving(self, ship: Ship) -> bool:
        return self.now.set_for(ship) and self.now.met_by_leaving(ship)

    def zone(self) -> Zone | None:
        return self.now.zone()

    def meaning(self, ship: Ship, ending: Ending) -> Meaning | None:
        meant = self.now.meaning(ship, ending) if self.now.set_for(ship) else None
        if meant and meant.helps and meant.final and self.now is not self.steps[-1]:
            return meant._replace(text="Getting away does this step, but it is not the last.")
        return meant

    def obstacle(self, deeds: Deeds) -> str | None:
        own = _for(self.now, deeds)
        if self.met(deeds) or not own.ships:
            return None
        if self.now.goal.ship and not any(ship.in_play for ship in own.ships) and self.now.goal.kind not in OF_OTHERS:
            return f"{self.now.goal.ship} is out of the fight."
        return self.now.obstacle(own)


def words_of(step: GoalRule) -> str:
    by_one = step.goal.ship and step.goal.kind not in OF_OTHERS
    return f"{step.text()} ({step.goal.ship})" if by_one else step.text()


def _for(step: GoalRule, deeds: Deeds) -> Deeds:
    return deeds._replace(ships=list(filter(step.set_for, deeds.ships))) if step.goal.ship else deeds


class Step(GoalRule):
    """A kind that is only played by `Steps`."""


class _Counted(Step):
    def met(self, deeds: Deeds) -> bool:
        return self.made.turns >= self.goal.turns

    def progress(self, deeds: Deeds) -> str:
        return f"{self.made.turns} of {counted(self.goal.turns, 'turn')}"

    def _for_turns(self) -> str:
        return f" for {counted(self.goal.turns, 'turn')}" if self.goal.turns > 1 else ""


class Reach(_Counted, Placed):
    def text(self) -> str:
        zone, stay = self.zone(), self.goal.turns > 1
        if self.goal.zone or not zone.radius:
            return f"{'Stay at' if stay else 'Reach'} {zone.name}{self._for_turns()}"
        return f"{'Stay' if stay else 'Come'} within {zone.radius} of {zone.name}{self._for_turns()}"

    def progress(self, deeds: Deeds) -> str:
        zone = self.zone()
        gaps = [distance(ship.course.at, zone.centre) - zone.radius for ship in deeds.ships if ship.fighting]
        return f"{counted(min(gaps), 'square')} to go" if gaps and min(gaps) > 0 else super().progress(deeds)

    def outcome(self, deeds: Deeds) -> str:
        return f"reached {self.zone().name}"

    def counts(self, deeds: Deeds) -> int:
        there = any(ship.fighting and self.zone().holds(ship.course.at) for ship in deeds.ships)
        return self.made.turns + 1 if there else 0

    def meaning(self, ship: Ship, ending: Ending) -> Meaning | None:
        return Meaning(True, f"At {self.zone().name}.") if self.zone().holds(ship.course.at) else None


class Track(_Counted):
    """Its turns need not run together."""

    def text(self) -> str:
        return f"Track {self.goal.ship or 'an enemy'}{self._for_turns()}"

    def outcome(self, deeds: Deeds) -> str:
        return f"tracked {self.goal.ship or 'the enemy'}"

    def counts(self, deeds: Deeds) -> int:
        return self.made.turns + (self.goal.ship in deeds.tracking if self.goal.ship else bool(deeds.tracking))


class Untracked(_Counted):
    def text(self) -> str:
        return f"Stay untracked{self._for_turns()} running" if self.goal.turns > 1 else "End a turn untracked"

    def outcome(self, deeds: Deeds) -> str:
        return "went untracked"

    def counts(self, deeds: Deeds) -> int:
        ships = [ship for ship in deeds.ships if ship.fighting]
        return self.made.turns + 1 if ships and not any(ship.tracked for ship in ships) else 0


class Fuel(Step):
    def text(self) -> str:
        return f"Hold {self.goal.percent:g}% of hydrogen"

    def progress(self, deeds: Deeds) -> str:
        return f"{round(max(ship.stores.hydrogen for ship in deeds.ships), 2):g}% aboard"

    def outcome(self, deeds: Deeds) -> str:
        return "took on fuel"

    def met(self, deeds: Deeds) -> bool:
        # A ship may fill up and jump in one End step.
        able = [ship for ship in deeds.ships if ship.fighting or got_away(ship)]
        return any(round(ship.stores.hydrogen, 6) >= self.goal.percent for ship in able)

    def why_impossible(self, ships: Sequence[Ship]) -> str | None:
        reasons = [
            why_no_fuel(self.rules, self.space, ship, self.goal.percent, ships) for ship in filter(self.set_for, ships)
        ]
        return reasons[0].rstrip(".") if reasons[0] and all(reasons) else None


class Survive(Step):
    def text(self) -> str:
        return f"Survive to the end of turn {self.goal.turn}"

    def progress(self, deeds: Deeds) -> str:
        return f"{counted(max(0, (self.goal.turn or 0) - deeds.turn), 'turn')} to go"

    def outcome(self, deeds: Deeds) -> str:
        return "held out"

    def met(self, deeds: Deeds) -> bool:
        return deeds.turn >= (self.goal.turn or 0) and any(ship.in_play for ship in deeds.ships)


class Protect(Survive):
    def text(self) -> str:
        return f"Keep {self.goal.ship} in the fight to the end of turn {self.goal.turn}"

    def outcome(self, deeds: Deeds) -> str:
        return f"kept {self.goal.ship} safe"

    def met(self, deeds: Deeds) -> bool:
        """Another side's ship is safe too once it has got away, which its escort cannot order."""
        wards = [ship for ship in (*deeds.ships, *deeds.others) if ship.name == self.goal.ship]
        away = any(ship.name == self.goal.ship and got_away(ship) for ship in deeds.others)
        return away or super().met(deeds._replace(ships=wards))

    def obstacle(self, deeds: Deeds) -> str | None:
        lost = any(ship.name == self.goal.ship and not ship.in_play for ship in deeds.ships)
        return f"{self.goal.ship} is out of the fight." if lost else None


class PutOut(Step):
    def text(self) -> str:
        return f"Put {self.goal.ship} out of the fight"

    def progress(self, deeds: Deeds) -> str:
        return ""

    def outcome(self, deeds: Deeds) -> str:
        return f"put {self.goal.ship} out of the fight"

    def met(self, deeds: Deeds) -> bool:
        return any(ship.name == self.goal.ship and beaten(ship) for ship in deeds.others)
