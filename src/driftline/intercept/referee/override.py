"""The referee's hand: setting any value of a ship, the rules or the turn limit."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from driftline.core.documents import convert
from driftline.core.errors import DriftlineError, IllegalError, fold, naming, pick, quote
from driftline.core.game import REFEREE
from driftline.core.jsonable import to_plain
from driftline.intercept.messages.orders import Override
from driftline.intercept.planning.overrides import SHIP_PARTS, settings, spoken_key
from driftline.intercept.referee import events
from driftline.intercept.referee.harm import depart, set_damage, set_out
from driftline.intercept.referee.play import Play
from driftline.intercept.rules.checking import check_setup, story_of
from driftline.intercept.rules.consistency import check_rules
from driftline.intercept.rules.damage import parts_of, with_wound
from driftline.intercept.rules.deployment import starting_course
from driftline.intercept.rules.design import check_design
from driftline.intercept.rules.grid import ZERO
from driftline.intercept.rules.hangars import craft_aboard
from driftline.intercept.rules.layout import lay_out
from driftline.intercept.rules.movement import stance_taken
from driftline.intercept.rules.scenario import Scenario, Start
from driftline.intercept.rules.ship import Course, Ship, Stance, Wound
from driftline.intercept.rules.space import body_at, ground_under, on_turn
from driftline.intercept.rules.tables import Rules

_LONGEST_TOLD = 200


def override(play: Play, command: Override) -> None:
    target = pick(command.target, [*play.state.ships, "rules", "scenario"], "target")
    ship, sheet = play.state.ships.get(target), play.state.space.sheet
    offered = {fold(key): setting for key, setting in settings(play.views[REFEREE], target).items()}
    whose = ship.name if ship else f"the {target}"
    with naming(f"Override of {whose}"), _keys_spoken():
        if (setting := offered.get(fold(command.key))) and not isinstance(command.value, dict):
            value = setting.read(command.value, sheet)
            told = f"{setting.name} is now {setting.spoken(value, sheet)[:_LONGEST_TOLD]}"
            path, value = setting.key.split("."), to_plain(value)
        else:
            # A program may set several values at once, such as a whole course.
            path, value, told = command.key.split("."), command.value, f"{spoken_key(command.key)} has changed"
        if ship:
            play.emit(events.Overridden(target, f"{whose}: {told}"))
            _override_ship(play, ship, path, value)
        else:
            _override_setup(play, target, path, value)
            play.emit(events.Overridden(None, f"{whose}: {told}"))


@contextmanager
def _keys_spoken() -> Iterator[None]:
    """The checks were written for files, and name a value by its key."""
    try:
        yield
    except DriftlineError as error:
        spoken = re.sub(r"key '(?:intercept\.)?([^']+)':", lambda found: f"{spoken_key(found[1])}:", str(error))
        raise type(error)(spoken) from None


def _with_value(struct: object, path: list[str], value: Any) -> dict[str, Any]:
    """The struct as plain data with one value changed, which is a house value from then on."""
    document = holder = to_plain(struct)
    for depth, word in enumerate(path):
        if not isinstance(holder, dict | list):
            raise IllegalError(f"{quote('.'.join(path[:depth]))} has no parts.")
        keys = holder if isinstance(holder, dict) else map(str, range(len(holder)))
        key = word if path[:depth] == ["crew", "gunners"] or holder == {} else pick(word, keys, "key")
        if isinstance(holder, dict) and "origins" in holder:
            holder["origins"][".".join(path[depth:])] = "house"
        place: Any = key if isinstance(holder, dict) else int(key)
        if depth == len(path) - 1:
            holder[place] = value
        holder = holder[place]
    return dict(document)


def _override_setup(play: Play, target: str, path: list[str], value: Any) -> None:
    setup = play.state.setup
    if target == "rules":
        if len(path) < 2 or isinstance(value, dict) or path[0] in ("origins", "options"):
            raise IllegalError("Name one value of one table, such as sensors.range.")
        setup = replace(setup, rules=convert(_with_value(setup.rules, path, value), Rules, "value"))
        check_rules(setup.rules)
    else:
        pick(".".join(path), ("turns", "sun"), "key")
        setup = replace(setup, scenario=convert(_with_value(setup.scenario, path, value), Scenario, "value"))
    check_setup(setup)
    play.update(setup=setup, space=on_turn(lay_out(setup), play.state.space.turn or 0))


def _override_ship(play: Play, ship: Ship, path: list[str], value: Any) -> None:
    part = path[0] = pick(path[0], SHIP_PARTS, "key")
    if part == "damage":
        hurt = pick(".".join(path[1:]), parts_of(ship.design), "part")
        wound = convert(value if isinstance(value, dict) else {"level": value}, Wound, "value")
        set_damage(play, ship.id, with_wound(ship.design, ship.damage, hurt, wound))
        return
    new = convert(_with_value(ship, path, value), Ship, "value")
    if (new.course.turn, new.course.docked) != (ship.course.turn, ship.course.docked):
        raise IllegalError("Whether a ship has moved this turn, and whether it is docked, follow from play.")
    if new.name != ship.name and {new.name, ship.name} & story_of(play.state.setup).ships_named():
        raise IllegalError("A goal or a trigger knows a ship by that name, so it must stay as it is.")
    check_design(play.state.setup.rules, new.design)
    kinds = [[weapon.kind for weapon in each.design.weapons] for each in (new, ship)]
    if (
        kinds[0] != kinds[1]
        or len(new.stores.ammunition) != len(kinds[0])
        or new.design.sections != ship.design.sections
    ):
        raise IllegalError("The kinds of weapon aboard and the hull sections cannot change in mid-game.")
    if part == "course":
        new = replace(new, course=_checked_course(play, new))
    if ship.record.gone and not new.record.gone:
        _check_return(play, ship)
    if new.aboard != ship.aboard or new.record.carrier != ship.record.carrier:
        raise IllegalError("Whether a craft is aboard its carrier follows from play.")
    if new.record.gone and new.record.gone != "aboard" and not ship.record.gone:
        depart(play, ship.id, new.record.gone)
    elif part == "stance":
        _set_stance(play, ship, new.stance)
    elif getattr(new, part) != getattr(ship, part):
        play.change(ship.id, **{part: getattr(new, part)})
        if new.record.out != ship.record.out and craft_aboard(ship, play.state.ships.values()):
            set_out(play, ship.id, new.record.out)


def _set_stance(play: Play, ship: Ship, ordered: Stance) -> None:
    """It holds like a stance that the side ordered, or the ship's next move would undo it."""
    stance = stance_taken(ship, ordered)
    if stance.power != ordered.power:
        raise IllegalError("Its plant is too damaged to run. Change its Power damage first.")
    play.change(ship.id, stance=stance, leg=replace(ship.leg, ordered=stance))


def _check_return(play: Play, ship: Ship) -> None:
    if ship.damage.hull == "destroyed":
        raise IllegalError("A ship with a Destroyed Hull cannot come back. Change its Hull damage first.")
    with naming("Change its square first"):
        _checked_course(play, ship)


def _checked_course(play: Play, ship: Ship) -> Course:
    course, space = ship.course, play.state.space
    if (ground := ground_under(space, course)) and ground.rock:
        return course
    down = body_at(space, course.at) is not None and course.landed is not None
    starting_course(space, Start(at=course.at, vector=ZERO if body_at(space, course.at) else course.vector))
    return replace(course, vector=ZERO) if down else replace(course, landed=None)
