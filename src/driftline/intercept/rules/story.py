"""A scenario's goals, triggers and scripts, with every name in them looked up once.

Afterwards a ship goes by its name, a side, body, step or trigger is spelled as its own entry spells it, and a zone has
become a square.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar, get_args

from msgspec.structs import asdict, replace

from driftline.core.errors import MalformedError, fold, pick, quote, suggestion
from driftline.core.game import REFEREE
from driftline.intercept.rules.deeds import known_as, may_name_ship
from driftline.intercept.rules.deployment import Berth
from driftline.intercept.rules.goals import KEYS, is_stepped
from driftline.intercept.rules.grid import ZERO, Square
from driftline.intercept.rules.layout import name_of, square_of
from driftline.intercept.rules.problems import Problems
from driftline.intercept.rules.scenario import Aim, Goal, NewGoal, Scenario, Script, StepKind, Trigger, Where
from driftline.intercept.rules.terms import DebrisKind

AimT = TypeVar("AimT", bound=Aim)
GoalT = TypeVar("GoalT", bound=Goal)


class Role(NamedTuple):
    """A ship of the scenario. `berth` is None where its own entry is at fault."""

    key: str
    side: str
    name: str
    id: str | None
    berth: Berth | None
    # The trigger that brings it, by its place in the list.
    trigger: int | None = None


class Story(NamedTuple):
    cast: tuple[Role, ...]
    goals: dict[str, tuple[Goal, ...]]
    triggers: tuple[Trigger, ...]
    scripts: dict[str, Script]
    # There is something to do between turns.
    moves: bool

    def role(self, name: str | None) -> Role | None:
        return next((role for role in self.cast if role.name == name), None)

    def every_goal(self) -> Iterator[tuple[str, str, Goal, int | None]]:
        """Each goal's key and side, itself, and the trigger that sets it."""
        for side, goals in self.goals.items():
            yield from ((f"sides.{side}.goals[{at}]", side, goal, None) for at, goal in enumerate(goals))
        for index, trigger in enumerate(self.triggers):
            yield from ((f"triggers[{index}].goals[{at}]", it.side, it, index) for at, it in enumerate(trigger.goals))

    def goals_after(self, fired: Iterable[int], side: str) -> dict[str, Goal]:
        """A side's goals by their keys, once these triggers have fired."""
        goals = {f"sides.{side}.goals[{at}]": goal for at, goal in enumerate(self.goals.get(side, ()))}
        for index in fired:
            new = {f"triggers[{index}].goals[{at}]": it for at, it in enumerate(self.triggers[index].goals)}
            new = {key: goal for key, goal in new.items() if goal.side == side}
            goals = {**({} if any(goal.replaces for goal in new.values()) else goals), **new}
        return goals

    def ships_named(self) -> set[str]:
        aims = [aim.ship for _, _, goal, _ in self.every_goal() for aim in (goal, *goal.steps)]
        whens = [name for it in self.triggers for name in (it.when.tracked, it.when.hit, it.when.gone)]
        return set(filter(None, [*aims, *whens]))

    def told(self, goal: Goal, seat: str) -> Goal:
        """The goal as a side is given it, with other sides' ships called by their designs."""

        def unnamed(aim: AimT) -> AimT:
            role = self.role(aim.ship)
            return (
                replace(aim, ship=known_as(role.berth.ship.design))
                if role and role.berth and seat not in (role.side, REFEREE)
                else aim
            )

        plain = Goal(**{key: value for key, value in asdict(goal).items() if key in Goal.__struct_fields__})
        return replace(unnamed(plain), steps=tuple(map(unnamed, goal.steps)))


def aims_of(key: str, goal: Goal) -> list[tuple[str, Aim]]:
    """Its steps with their keys, or itself if it has none."""
    return [(f"{key}.steps[{at}]", step) for at, step in enumerate(goal.steps)] or [(key, goal)]


def read_story(scenario: Scenario, cast: tuple[Role, ...], problems: Problems) -> Story:
    """A name that is refused is left out of the story."""
    names = _Names(scenario, cast, problems)
    sides = scenario.sides.items()
    return Story(
        cast,
        {
            name: tuple(names.goal(f"sides.{name}.goals[{at}]", name, goal) for at, goal in enumerate(side.goals))
            for name, side in sides
        },
        tuple(names.trigger(f"triggers[{at}]", trigger) for at, trigger in enumerate(scenario.triggers)),
        {name: names.script(f"sides.{name}.script", side.script) for name, side in sides if side.script},
        bool(scenario.triggers) or any(is_stepped(goal) for _, side in sides for goal in side.goals),
    )


class _Names:
    def __init__(self, scenario: Scenario, cast: tuple[Role, ...], problems: Problems) -> None:
        self.scenario, self.cast, self.problems = scenario, cast, problems
        # A ring or a belt has no one square.
        self.solid = [body for body in scenario.bodies if body.kind not in get_args(DebrisKind)]
        self.bodies = {name_of(body): body for body in self.solid}
        goals = [goal for side in scenario.sides.values() for goal in side.goals]
        goals += [goal for trigger in scenario.triggers for goal in trigger.goals]
        self.steps = [aim.name for goal in goals for aim in (goal, *goal.steps) if aim.name]
        self.triggers = [trigger.name for trigger in scenario.triggers if trigger.name]

    def one(self, key: str, word: str | None, choices: Iterable[str], what: str) -> str | None:
        with self.problems.at(key):
            if word is not None:
                known = list(choices)
                found = pick(word, known, what)
                if list(map(fold, known)).count(fold(found)) > 1:
                    raise MalformedError(f"more than one {what} is called {quote(found)}.")
                return found
        return None

    def sides(self, key: str, words: Iterable[str]) -> tuple[str, ...]:
        found = (self.one(f"{key}[{at}]", word, self.scenario.sides, "side") for at, word in enumerate(words))
        return tuple(dict.fromkeys(filter(None, found)))

    def ship(self, key: str, word: str | None) -> str | None:
        by_id = {role.id: role.name for role in self.cast if role.id}
        names = [role.name for role in self.cast]
        known = dict.fromkeys([*by_id, *(role.name for role in self.cast if role.name != role.key)])
        if word and fold(word) not in map(fold, known) and any(role.name == role.key for role in self.cast):
            cause = f"Unknown ship {quote(word)}. {suggestion(word, known)} One that arrives later needs a 'name'"
            self.problems.refuse(key, cause)
            return None
        found = self.one(key, word, known, "ship")
        return found and self.one(key, by_id.get(found, found), names, "ship")

    def square(self, key: str, where: Where | None) -> Square | None:
        with self.problems.at(key):
            return None if where is None else square_of(where, self.scenario.sheet)
        return None

    def place(self, key: str, where: Where) -> Square | None:
        named = {name: body.at for name, body in self.bodies.items()}
        named |= {name: zone.at for name, zone in self.scenario.zones.items()}
        if isinstance(where, str) and (fold(where) in map(fold, named) or not where[-1:].isdigit()):
            found = self.one(key, where, named, "zone or body")
            if found in self.bodies and self.bodies[found].vector != ZERO:
                self.problems.refuse(key, f"{quote(found)} drifts, and a script needs a fixed place")
            return self.square(key, named[found]) if found else None
        return self.square(key, where)

    def goal(self, key: str, side: str, goal: GoalT) -> GoalT:
        if (goal.kind == "steps") != bool(goal.steps):
            self.problems.refuse(key, "give either its 'kind' or its 'steps'")
        steps = tuple(self.aim(f"{key}.steps[{at}]", side, step) for at, step in enumerate(goal.steps))
        for at, step in enumerate(steps):
            if step.kind not in get_args(StepKind):
                self.problems.refuse(f"{key}.steps[{at}].kind", f"'{step.kind}' can be a goal, but not a step of one")
        return replace(self.aim(key, side, goal), steps=steps)

    def aim(self, key: str, side: str, aim: AimT) -> AimT:
        reads = KEYS[aim.kind]
        for name in ("ship", "body", "zone", "at", "turn", "turns"):
            if getattr(aim, name) != getattr(Goal(), name) and name not in reads:
                self.problems.refuse(f"{key}.{name}", f"a goal of kind '{aim.kind}' has no '{name}'")
        # Files have always loaded with these on any goal.
        for name in ("within", "hull", "percent", "landed", "docked", "out"):
            if getattr(aim, name) != getattr(Goal(), name) and name not in reads:
                self.problems.warn(f"{key}.{name}", f"a goal of kind '{aim.kind}' takes no notice of '{name}'")
        if aim.zone and "within" in reads and aim.within != Goal().within:
            self.problems.warn(f"{key}.within", "a zone has its own 'within', and only that counts")
        places = sum(place is not None for place in (aim.zone, aim.body, aim.at))
        if "zone" in reads and (places > 1 or (aim.kind == "reach" and not places)):
            self.problems.refuse(key, "give one place: a 'zone', a 'body', or a square that it is 'at'")
        if aim.kind in ("protect", "put-out") and aim.ship is None:
            self.problems.refuse(key, "give the 'ship', by its id or its name")
        if aim.kind == "fuel" and not aim.percent:
            self.problems.refuse(key, "give the 'percent' of hydrogen to hold")
        zone = self.one(f"{key}.zone", aim.zone, self.scenario.zones, "zone")
        entry = self.scenario.zones[zone] if zone else None
        return replace(
            aim,
            ship=self._ship_of(f"{key}.ship", side, aim),
            body=self.one(f"{key}.body", aim.body, map(name_of, self.solid), "body"),
            zone=zone,
            at=self.square(f"zones.{zone}.at", entry.at) if entry else self.square(f"{key}.at", aim.at),
            within=entry.within if entry else aim.within,
            turn=aim.turn or (self.scenario.turns if "turn" in reads else None),
        )

    def _ship_of(self, key: str, side: str, aim: Aim) -> str | None:
        name = self.ship(key, aim.ship)
        own = any(role.name == name and role.side == side for role in self.cast)
        if name and side and not may_name_ship(aim.kind, own=own):
            whose = "this side's own, and must be another's" if own else "another side's, and must be this one's own"
            self.problems.refuse(key, f"{quote(name)} is {whose}")
        return name

    def trigger(self, key: str, trigger: Trigger) -> Trigger:
        when, at = trigger.when, f"{key}.when"
        if not any(value for name, value in asdict(when).items() if name != "by"):
            self.problems.refuse(at, "give a 'turn', or what is 'done', 'tracked', 'hit' or 'gone', or comes 'after'")
        if when.by and not when.tracked:
            self.problems.refuse(f"{at}.by", "give the ship that is 'tracked' by that side")
        when = replace(
            when,
            done=self.one(f"{at}.done", when.done, self.steps, "step or goal"),
            tracked=self.ship(f"{at}.tracked", when.tracked),
            by=self.one(f"{at}.by", when.by, self.scenario.sides, "side"),
            hit=self.ship(f"{at}.hit", when.hit),
            gone=self.ship(f"{at}.gone", when.gone),
            after=self.one(f"{at}.after", when.after, self.triggers, "trigger"),
        )
        everyone = self.scenario.sides
        by_fold = {fold(side): side for side in everyone}
        return replace(
            trigger,
            when=when,
            messages=tuple(
                replace(message, to=self.sides(f"{key}.messages[{at}].to", message.to or everyone))
                for at, message in enumerate(trigger.messages)
            ),
            ships=tuple(replace(ship, side=by_fold.get(fold(ship.side), "")) for ship in trigger.ships),
            goals=tuple(self._new_goal(f"{key}.goals[{at}]", goal) for at, goal in enumerate(trigger.goals)),
            wakes=self.sides(f"{key}.wakes", trigger.wakes),
        )

    def _new_goal(self, key: str, goal: NewGoal) -> NewGoal:
        side = self.one(f"{key}.side", goal.side, self.scenario.sides, "side") or ""
        return replace(self.goal(key, side, goal), side=side)

    def script(self, key: str, script: Script) -> Script:
        if (script.kind == "waypoints") != bool(script.waypoints):
            self.problems.refuse(f"{key}.waypoints", "a script of kind 'waypoints' needs them, and no other has them")
        if script.kind == "orbit" and not self.bodies:
            self.problems.refuse(f"{key}.kind", "there is no body to orbit")
        squares = (self.place(f"{key}.waypoints[{at}]", where) for at, where in enumerate(script.waypoints))
        return replace(
            script,
            waypoints=tuple(filter(None, squares)),
            body=self.one(f"{key}.body", script.body, self.bodies, "body"),
            watch=None if script.watch is None else self.place(f"{key}.watch", script.watch),
        )
