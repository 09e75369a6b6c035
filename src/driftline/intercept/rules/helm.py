"""What a ship can do in a move: the Pilot task, its G, its floater, and the drag that it may declare."""

from functools import lru_cache

from driftline.intercept.rules.design import Crew, Design
from driftline.intercept.rules.grid import Facing, distance, steps_between
from driftline.intercept.rules.ship import Course, Damage, Ship
from driftline.intercept.rules.space import Space, air_at, field_at
from driftline.intercept.rules.tables import Rules
from driftline.intercept.rules.tasks import Task, damage_modifiers, degree, skill_modifier
from driftline.intercept.rules.terms import DISABLED, ROCKETS, Degree, Lander

_CYCLE = 4


def pilot_task(rules: Rules, ship: Ship) -> Task:
    return _pilot_task(rules, ship.design.size, ship.crew, ship.damage)


@lru_cache(maxsize=256)
def _pilot_task(rules: Rules, size: int, crew: Crew, damage: Damage) -> Task:
    skill = skill_modifier(crew, "Pilot skill", crew.skill_at("pilot"))
    return Task("Pilot", size, (skill, *damage_modifiers(rules, damage, "hull", "crew")))


@lru_cache(maxsize=256)
def default_result(rules: Rules, task: Task) -> Degree:
    """What the Pilot default gives: it counts the dice as a fixed number."""
    return degree(rules, rules.pilot.default - task.needs)


def docking_task(rules: Rules, ship: Ship, both_drift: bool) -> Task:
    task = pilot_task(rules, ship)
    modifiers = (*task.modifiers, rules.modifier("docking", rules.pilot.docking, "pilot.docking"))
    if both_drift:
        modifiers += (rules.modifier("both drifting", rules.pilot.docking_adrift, "pilot.docking_adrift"),)
    return Task("Docking", task.target, modifiers)


def matched(one: Course, other: Course) -> bool:
    """Ships on these courses may dock."""
    return (one.at, one.vector) == (other.at, other.vector)


def steerable(ship: Ship) -> bool:
    return ship.crewed and ship.damage.hull not in DISABLED


def steps_of_turn(rules: Rules, ship: Ship, result: Degree) -> int:
    if not steerable(ship):
        return 0
    steps = rules.pilot.steps[result]
    return max(0, steps - (ship.leg.steps + 1) // 2) if rules.options.diceless else steps


@lru_cache(maxsize=256)
def in_cycle(rating: float, turn: int) -> int:
    """A fractional rating as a whole number for this turn: 2.9 gives 3, 3, 3, 2."""
    # The small term keeps a product such as 2 x 0.875 x 4 from falling just short in floating point.
    whole, extra = divmod(int(rating * _CYCLE + 1e-9), _CYCLE)
    return whole + ((turn - 1) % _CYCLE < extra)


def rated_g(rules: Rules, ship: Ship) -> float:
    """The drive's G after damage. It is 0 where damage or an empty tank leaves no thrust."""
    return (
        0
        if ship.design.drive.kind in ROCKETS and not ship.stores.reaction_mass
        else _g_after_damage(rules, ship.design, ship.damage)
    )


@lru_cache(maxsize=256)
def _g_after_damage(rules: Rules, design: Design, damage: Damage) -> float:
    if damage.thrust in DISABLED or damage.hull in DISABLED or damage.crew in DISABLED:
        return 0
    if design.drive.kind not in ROCKETS and damage.power in DISABLED:
        return 0
    return design.drive.g * rules.effects.thrust.get(damage.thrust, 1)


def under_power(rules: Rules, ship: Ship) -> bool:
    """If it leaves the sheet it has escaped, and is not adrift."""
    return ship.crewed and rated_g(rules, ship) > 0


def can_ever_thrust(rules: Rules, space: Space, ship: Ship) -> bool:
    """False where only repair or fuel would let it. A dry rocket with scoops still thrusts in air."""
    if not _g_after_damage(rules, ship.design, ship.damage):
        return False
    return ship.design.drive.kind not in ROCKETS or ship.stores.reaction_mass >= burn_per_g(rules, space, ship)


def can_pull_away(rules: Rules, space: Space, ship: Ship) -> bool:
    """It could thrust from this square if it chose to, on the best turn of the four."""
    return g_this_turn(rules, space, ship, turn=1, power=ship.damage.power not in DISABLED) > 0


def burn_per_g(rules: Rules, space: Space, ship: Ship) -> int:
    """G-turns of reaction mass for each G, from the square where the ship began the turn."""
    design = ship.design
    if design.drive.kind not in ROCKETS or (design.fuel.scoops and air_at(space, ship.course.at)):
        return 0
    return rules.scales[space.scale].burn


def g_this_turn(rules: Rules, space: Space, ship: Ship, turn: int, power: bool) -> int:
    """The most thrust that the coming move may use. `power` says that the plant is on and stays on."""
    damage, drive = ship.damage, ship.design.drive
    if damage.thrust in DISABLED or not steerable(ship):
        return 0
    g = in_cycle(drive.g * rules.effects.thrust.get(damage.thrust, 1), turn)
    if drive.kind in ROCKETS:
        burn = burn_per_g(rules, space, ship)
        return min(g, ship.stores.reaction_mass // burn) if burn else g
    if not power or (drive.kind == "grav" and not ship.course.landed and field_at(space, ship.course.at) is None):
        return 0
    return g


def floats_against(lander: Lander, facing: Facing, pull: Facing) -> bool:
    return steps_between(facing, pull) == (2 if lander == "belly" else 4)


def why_no_float(ship: Ship, turn: int, pull: Facing | None, power: bool) -> str | None:
    drive = ship.design.drive
    if pull is None:
        return "No gravity is pulling on it."
    if drive.kind == "none" or not drive.floater or ship.damage.thrust in DISABLED or not steerable(ship):
        return "It has no working floater."
    if not power:
        return "A floater needs power."
    if not in_cycle(drive.floater / 100, turn):
        return "Its floater is too weak to work on this turn of the four."
    if not floats_against(drive.lander, ship.course.facing, pull):
        return f"A {drive.lander} lander must have begun the turn with its {drive.lander} to the pull."
    return None


def most_drag(space: Space, ship: Ship) -> int:
    """0 unless the ship is moving, begins the turn in air, and can be flown."""
    if air_at(space, ship.course.at) is None or not steerable(ship):
        return 0
    return distance(ship.course.vector)
