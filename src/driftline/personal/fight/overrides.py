"""The referee's say over any value of a person."""

from typing import Any

from msgspec.structs import asdict, replace

from driftline.core.errors import IllegalError
from driftline.personal.calendar import check_span
from driftline.personal.classic.stats import format_stats, parse_stats
from driftline.personal.classic.wounds import Wounds, wounds_of
from driftline.personal.fight import setup
from driftline.personal.fight.blows import MOST_EFFECTS
from driftline.personal.fight.messages import Override
from driftline.personal.fight.people import Person
from driftline.personal.fight.run import Run
from driftline.personal.fight.scene import Scene
from driftline.personal.limits import MOST_TRAIT, name_of, within, words
from driftline.personal.micro.characters import TRAITS, check_traits
from driftline.personal.micro.health import Health, health_of, hurt

_ONLY_IN = {
    "micro": {*TRAITS, "survival", "points", "dying", "initiative", "evading", "stunned", "damaged"},
    "classic": {"skill", "stats", "current", "effects"},
}


def current_values(person: Person) -> dict[str, Any]:
    """A person in the terms of an `Override`."""
    values = {**asdict(person), **asdict(person.traits)}
    if isinstance(body := person.body, Health):
        return values | {"survival": body.maximum, "points": body.points, "dying": body.dying or 0}
    return values | {"stats": format_stats(body.full), "current": format_stats(body.current), "effects": body.effects}


def override(run: Run, command: Override) -> None:
    before = run.scene.person(command.person)
    given = {key: value for key, value in asdict(command).items() if value is not None and key != "person"}
    other = "classic" if run.terms.system == "micro" else "micro"
    if foreign := sorted(given.keys() & _ONLY_IN[other]):
        raise IllegalError(f"'{foreign[0]}' belongs to the {other} system.")
    changes = {key: _checked(run.scene, key, value) for key, value in given.items() if hasattr(before, key)}
    if before.is_object and changes.keys() & {"seat", "side"}:
        raise IllegalError("An object has no side and no player.")
    traits = check_traits(replace(before.traits, **{trait: given[trait] for trait in TRAITS if trait in given}))
    body = _health(run, before, command) if run.terms.system == "micro" else _wounds(run, before.wounds, command)
    old, new = current_values(before), current_values(run.update(before, traits=traits, body=body, **changes))
    if told := [f"{key} from {_shown(old[key])} to {_shown(new[key])}" for key in given if old[key] != new[key]]:
        run.say(f"The referee changes {before.name}: {'; '.join(told)}.", "referee", on=before.id)


def _checked(scene: Scene, key: str, value: Any) -> object:
    rules = scene.terms.rules.micro
    match key:
        case "name":
            return name_of(value)
        case "side":
            return setup.side_named(scene, value)
        case "seat":
            return setup.seat_named(scene, value)
        case "at":
            return setup.check_point(value)
        case "weapons" | "damaged":
            return setup.weapons_named(value, rules)
        case "armor":
            return setup.armor_named(value, rules)
        case "skill":
            return setup.check_skill(value)
        case "initiative" | "stunned":
            return within(value, 0, 2 * MOST_TRAIT, key.title())
    return value


def _health(run: Run, person: Person, command: Override) -> Health:
    health = person.health
    maximum = health.maximum if command.survival is None else command.survival
    # The damage taken stays the same when only the maximum changes.
    points = health.points + maximum - health.maximum if command.points is None else command.points
    health_of(maximum, points)
    if (maximum, points) != (health.maximum, health.points):
        health = replace(health, maximum=maximum, points=points, blind=health.blind and points < maximum)
        if health.condition != "critical":
            health = replace(health, dying=None, dead_for=None)
        elif person.health.condition != "critical" and command.dying is None:
            roll = run.roll("minutes to live", person)
            health, _ = hurt(replace(health, points=points + 1), 1, run.micro, roll)
    if command.dying is None:
        return health
    if check_span(command.dying) and (health.condition != "critical" or health.is_object):
        raise IllegalError("Only someone Critical can be dying.")
    return replace(health, dying=command.dying or None, dead_for=None)


def _wounds(run: Run, wounds: Wounds, command: Override) -> Wounds:
    full = parse_stats(command.stats) if command.stats else wounds.full
    current = parse_stats(command.current) if command.current else wounds.current
    if (full, current) != (wounds.full, wounds.current):
        unhurt = wounds.current == wounds.full and not command.current
        wounds = replace(wounds_of(full, full if unhurt else current, run.classic), effects=wounds.effects)
    if command.effects is None:
        return wounds
    within(len(command.effects), 0, MOST_EFFECTS, "The number of effects")
    return replace(wounds, effects=tuple(text for effect in command.effects if (text := words(effect, "An effect"))))


def _shown(value: object) -> str:
    if isinstance(value, tuple):
        return f"({', '.join(map(_shown, value))})" if value else "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:g}" if isinstance(value, float) else "none" if value in (None, "") else str(value)
