"""Ramming: a Pilot task that hits both ships."""

from driftline.core.working import Modifier, total_of
from driftline.intercept.rules.attack import AttackRoll, vector_damage, vector_to_hit
from driftline.intercept.rules.helm import steerable
from driftline.intercept.rules.ship import Seen, Ship, popped_in
from driftline.intercept.rules.tables import RammingTable, Rules
from driftline.intercept.rules.tasks import Task


def why_no_ram(rules: Rules, ship: Ship, target: Seen) -> str | None:
    if rules.ramming is None:
        return "this game's rules have no ramming"
    if ship.course.at != target.course.at:
        return "it is not on the target's square"
    if not steerable(ship):
        return "it cannot be steered"
    if popped_in(ship):
        return "it is popped in"
    if ship.course.landed or target.course.landed:
        return "a landed ship neither rams nor is rammed"
    return "it is docked" if ship.course.docked else None


def _table(rules: Rules) -> RammingTable:
    assert rules.ramming is not None
    return rules.ramming


def impact(rules: Rules, dab: int, vector: int) -> tuple[Modifier, ...]:
    """The terms of PEN and DAM alike, with which a ship of this DAB strikes the other."""
    mass = rules.modifier(f"impact of DAB {dab}", dab + _table(rules).over_dab, "ramming.over_dab")
    return (mass, *vector_damage(rules, vector))


def ram_roll(rules: Rules, pilot: Task, dab: int, vector: int, target_drifting: bool) -> AttackRoll:
    """`pilot` and `dab` are the rammer's."""
    modifiers = (*pilot.modifiers, *vector_to_hit(rules, vector))
    if target_drifting:
        modifiers += (rules.modifier("target drifting", _table(rules).target_drifting, "ramming.target_drifting"),)
    terms = impact(rules, dab, vector)
    return AttackRoll(Task("Ram", pilot.target, modifiers), total_of(terms), total_of(terms), terms)
