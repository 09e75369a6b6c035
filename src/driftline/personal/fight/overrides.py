"""The referee's say over any value of a person."""

from typing import Any

from msgspec.structs import asdict, replace

from driftline.core.errors import IllegalError
from driftline.core.forms import Field, Form, text_of
from driftline.core.game import REFEREE
from driftline.personal.calendar import LONGEST, check_span
from driftline.personal.classic.stats import format_stats, parse_stats
from driftline.personal.classic.wounds import Wounds, restated
from driftline.personal.fight import setup
from driftline.personal.fight.blows import MOST_EFFECTS
from driftline.personal.fight.messages import Override
from driftline.personal.fight.people import FLOOR, Person
from driftline.personal.fight.run import Run
from driftline.personal.fight.scene import FightScene
from driftline.personal.limits import MOST_POINTS, MOST_TRAIT, name_of, within, words
from driftline.personal.micro.arms import title
from driftline.personal.micro.characters import TRAITS, check_traits
from driftline.personal.micro.health import Health, health_of, hurt

_FAR, _TRAIT = (-FLOOR, FLOOR), (0, MOST_TRAIT)
_MICRO, _CLASSIC = ("micro",), ("classic",)
_GEAR = Field("", many="parted", wide=True)

# The fields of an `Override`.
_FORM: Form = {
    "name": Field("Name", required=True),
    "side": Field("Side", required=True),
    "seat": Field("Played by", kind="choice"),
    "survival": Field("Full points", "", 1, MOST_POINTS, "whole", required=True, only=_MICRO),
    "points": Field("Points left", "", -10 * MOST_POINTS, MOST_POINTS, "whole", required=True, only=_MICRO),
    **{trait: Field(trait.title(), "", *_TRAIT, "whole", required=True, only=_MICRO) for trait in TRAITS},
    "initiative": Field("Initiative", "", 0, 2 * MOST_TRAIT, "whole", hint="Not rolled", only=_MICRO),
    "stunned": Field("Rounds stunned", "", 0, 2 * MOST_TRAIT, "whole", required=True, only=_MICRO),
    "stats": Field("Full stats", required=True, only=_CLASSIC),
    "current": Field("Stats now", required=True, only=_CLASSIC),
    "skill": Field("Skill to hit", kind="whole", required=True, only=_CLASSIC),
    "effects": _GEAR._replace(label="Special effects", help="Part them by semicolons.", only=_CLASSIC),
    "at": Field("Position", "", *_FAR, "number", required=True, many="parted", each=("Metres across", "Metres down")),
    "dying": Field("Seconds to live", "", 0, LONGEST, "whole", hint="0 is stable", only=_MICRO),
    "armor": _GEAR._replace(label="Armour"),
    "weapons": _GEAR._replace(label="Weapons", hint="SMG, cutlass"),
    "damaged": _GEAR._replace(label="Seriously damaged weapons", only=_MICRO),
    "cover": Field("In cover", "Until they move.", kind="flag", only=_MICRO),
    "evading": Field("Evading", "Until their next turn.", kind="flag", only=_MICRO),
    "surrendered": Field("Has given up", kind="flag"),
}
_OF_OBJECTS = ("name", "survival", "points", "at", "armor")


def _texts(person: Person) -> dict[str, str]:
    """A person's values, as the referee would type them."""
    values: dict[str, object] = {**asdict(person), **asdict(person.traits)}
    values |= {key: [*map(title, getattr(person, key))] for key in ("armor", "weapons", "damaged")}
    if isinstance(body := person.body, Health):
        values |= {"survival": body.maximum, "points": body.points, "dying": body.dying}
    else:
        values |= {"stats": format_stats(body.full), "current": format_stats(body.current)}
        values["effects"] = "; ".join(body.effects)
    return {key: text_of(values[key]) for key in _FORM if key in values}


def override_form(scene: FightScene, person: Person) -> Form:
    texts = _texts(person)
    seats = (("", "Themselves"), *((seat, "The referee" if seat == REFEREE else seat) for seat in scene.terms.seats))
    return {
        key: field._replace(value=texts[key], choices=seats if key == "seat" else ())
        for key, field in _FORM.items()
        if field.applies(scene.terms.system) and (key in _OF_OBJECTS or not person.is_object)
    }


def override(run: Run, command: Override) -> None:
    before = run.scene.person(command.person)
    given = {key: value for key, value in asdict(command).items() if value is not None and key != "person"}
    if foreign := [_FORM[key] for key in given if not _FORM[key].applies(run.terms.system)]:
        raise IllegalError(f"{foreign[0].label} belongs to the {foreign[0].only[0]} system.")
    changes = {key: _checked(run.scene, key, given[key]) for key in Person.__struct_fields__ if key in given}
    if before.is_object and changes.keys() & {"seat", "side"}:
        raise IllegalError("An object has no side and no player.")
    traits = check_traits(replace(before.traits, **{trait: given[trait] for trait in TRAITS if trait in given}))
    body = _health(run, before, command) if run.terms.system == "micro" else _wounds(run, before.wounds, command)
    old, new = _texts(before), _texts(run.update(before, traits=traits, body=body, **changes))
    if told := [_change(_FORM[key], old[key], new[key]) for key in new if old[key] != new[key]]:
        run.say(f"The referee changes {before.name}: {'; '.join(told)}.", "referee", on=before.id)


def _change(field: Field, old: str, new: str) -> str:
    blank = "no" if field.kind == "flag" else "none"
    old, new = (f"({text})" if "," in text else text or blank for text in (old, new))
    return f"{field.label.lower()} from {old} to {new}"


def _checked(scene: FightScene, key: str, value: Any) -> object:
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
            return within(value, _FORM[key].least, _FORM[key].most, _FORM[key].label)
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
    wounds = restated(wounds, full, parse_stats(command.current) if command.current else None, run.classic)
    if command.effects is None:
        return wounds
    within(len(command.effects), 0, MOST_EFFECTS, "The number of effects")
    return replace(wounds, effects=tuple(text for effect in command.effects if (text := words(effect, "An effect"))))
