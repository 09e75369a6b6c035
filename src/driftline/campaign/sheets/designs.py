"""Changing a ship's design: by a refit in the shipyard, or key by key of its card. What changes is a house value."""

from functools import partial
from operator import eq
from typing import Any, cast, get_args

import msgspec
from msgspec.structs import replace

from driftline.campaign.party.fleet import as_new
from driftline.campaign.sheets.changes import (
    Changes,
    note,
)
from driftline.campaign.state.actions import Refit
from driftline.campaign.state.model import Condition, Vessel
from driftline.campaign.state.tables import CampaignRules
from driftline.core.documents import convert
from driftline.core.errors import MalformedError, naming, pick, quote
from driftline.core.forms import Field, Form, choices_of, field_for, read_number, text_of
from driftline.core.jsonable import int_if_whole, to_plain
from driftline.intercept.rules.armament import TRAITS
from driftline.intercept.rules.design import Design, Weapon, beam_rating, check_design, full_load
from driftline.intercept.rules.ship import Stores
from driftline.intercept.rules.terms import FEEDS, MOUNTS, WEAPON_KINDS, DriveKind, Hull, Lander, Radiators, WeaponKind
from driftline.personal.limits import name_of
from driftline.shipyard.loading import at_load
from driftline.shipyard.refit import refitted
from driftline.shipyard.specification import read_specification

_USUAL = {
    "name": "Class",
    "size": "Size",
    "hull": "Hull",
    "drive.g": "Thrust, in G",
    "jump": "Jump",
    "fuel.hydrogen": "Hydrogen tank, %",
    "sensors.optical": "Optical sensor",
    "sensors.radar": "Radar",
    "pool": "Dice pool",
}
_RARE = {
    **{f"arm.{part}": f"ARM: {part}" for part in ("hull", "crew", "core", "thrust")},
    **{
        f"arm.{part}": f"ARM: {part.replace('_', ' ')}"
        for part in ("surface_out", "surface_in", "power_on", "power_off")
    },
    "dab": "DAB",
    "cargo": "Hold, in tons",
    "price": "Price, in MCr",
    "wings": "Wings",
    "jump_turns": "Turns to jump",
    "drive.kind": "Drive",
    "drive.reaction_mass": "Reaction mass",
    "drive.floater": "Floater, %",
    "drive.lander": "Lands on",
    "plant.kind": "Power plant",
    "plant.signature": "Its signature",
    "plant.radiators": "Radiators",
    **{f"sensors.{kind}": f"{kind.title()} sensor" for kind in ("neutrino", "mass")},
    **{f"stealth.{kind}": f"{kind.title()} stealth" for kind in ("hull", "neutrino", "mass")},
    **{f"fuel.{feed}": f"{feed.title()} tank, %" for feed in FEEDS},
    **{f"fuel.{machine}": f"{machine.title()}, hours" for machine in ("cracker", "converter", "purifier")},
    "fuel.scoops": "It has fuel scoops",
    "plant.underpowered": "It is underpowered",
    "floor_field": "It has a floor field",
    "civilian": "It is a civilian ship",
}
_CHOICES = {
    "hull": get_args(Hull),
    "drive.kind": get_args(DriveKind),
    "drive.lander": get_args(Lander),
    "plant.kind": ("fusion", "fission", "other"),
    "plant.radiators": get_args(Radiators),
}
_WEAPONS = "Weapons, one a line: mount, kind, and a beam's rating or the size of a magazine"
_FITTINGS = ("homing", "nuclear")


def _holder(tree: dict[str, Any], key: str) -> tuple[dict[str, Any], str]:
    table, _, name = key.rpartition(".")
    return tree[table] if table else tree, name


def _line(weapon: Weapon) -> str:
    more = weapon.rating or weapon.magazine
    fittings = "".join(f"{name} " for name in _FITTINGS if getattr(weapon, name))
    return f"{weapon.mount} {fittings}{weapon.kind}{'' if more is None else f' {more}'}"


def fields(rules: CampaignRules, design: Design) -> Form:
    tree, form = msgspec.to_builtins(design), {}
    for key, label in (_USUAL | _RARE).items():
        table, name = _holder(tree, key)
        value, rare = table[name], key in _RARE
        if isinstance(value, bool):
            form[key] = field_for(label, value, rare=rare)
        elif key in _CHOICES:
            form[key] = Field(label, kind="choice", value=value, choices=choices_of(_CHOICES[key]), rare=rare)
        else:
            hint, parse = "One jump" if key == "fuel.hydrogen" else "", name_of if key == "name" else _number
            form[key] = Field(label, value=text_of(value), parse=parse, hint=hint, rare=rare)
    weapons = "\n".join(map(_line, design.weapons))
    return form | {"weapons": Field(_WEAPONS, kind="text", value=weapons, parse=partial(_weapons, rules, design))}


def _number(text: str) -> float | None:
    """Empty is for what is not fitted. The card's own types then say what each key allows."""
    number: float | None = int_if_whole(read_number(text, -(10**6), 10**6, whole=False)) if text else None
    return number


def _weapons(rules: CampaignRules, design: Design, text: str) -> list[Weapon]:
    """A line that is as it was keeps its weapon, which may have values of its own."""
    fitted, weapons = {_line(weapon): weapon for weapon in design.weapons}, []
    for line in filter(None, map(str.strip, note(text).split("\n"))):
        typed = line.replace(",", " ").split()
        more: dict[str, object] = {word.lower(): True for word in typed if word.lower() in _FITTINGS}
        words = [word for word in typed if word.lower() not in _FITTINGS]
        if line in fitted:
            weapons.append(fitted[line])
            continue
        if len(words) < 2:
            raise MalformedError(f"{quote(line)} is not a weapon. Write it like: top laser 10MW, or top homing snap 6.")
        mount, kind = pick(words[0], MOUNTS, "mount"), cast(WeaponKind, pick(words[1], WEAPON_KINDS, "kind"))
        if TRAITS[kind].ratings:
            more["rating"] = beam_rating(rules.ships.intercept, kind, "".join(words[2:]))
        elif words[2:]:
            more["magazine"] = _number(" ".join(words[2:]))
        weapons.append(convert({"mount": mount, "kind": kind, **more}, Weapon, quote(line)))
    return weapons


def edited(rules: CampaignRules, ship: Vessel, changes: Changes) -> Vessel:
    design = at_load(rules.load_weight, ship.card, 100).design
    for key, value in changes.items():
        table, name = _holder(tree := msgspec.to_builtins(design), key)
        table[name], tree["origins"][key] = value, "house"
        # Read again as a file would be, which checks its limits.
        design = convert(to_plain(tree), Design, (_USUAL | _RARE).get(key, "Weapons"))
    return _redesigned(rules, ship, design) if changes else ship


def refit(rules: CampaignRules, ship: Vessel, action: Refit) -> Vessel:
    design = refitted(at_load(rules.load_weight, ship.card, 100).design, action.before, action.after)
    specification = read_specification(to_plain(action.specification), "The specification")
    return replace(_redesigned(rules, ship, convert(to_plain(design), Design, "The card")), specification=specification)


def _redesigned(rules: CampaignRules, ship: Vessel, design: Design) -> Vessel:
    with naming("The card"):
        check_design(rules.ships.intercept, design)
    after = replace(ship, card=replace(ship.card, design=design))
    return replace(after, condition=_fitted(rules, ship, after))


def _ammunition(rules: CampaignRules, before: Vessel, design: Design) -> tuple[int, ...]:
    """A weapon that stays keeps its rounds. One that is moved or altered lacks as many as it did. A new one is full."""
    full = partial(full_load, rules.ships.intercept)
    left = list(zip(before.card.design.weapons, before.condition.stores.ammunition, strict=True))
    rounds: dict[int, int] = {}
    for alike in (eq, lambda old, new: old.kind == new.kind):
        for index, weapon in enumerate(design.weapons):
            if index not in rounds and (kept := next((pair for pair in left if alike(pair[0], weapon)), None)):
                left.remove(kept)
                rounds[index] = max(0, kept[1] + full(weapon) - full(kept[0]))
    return tuple(rounds.get(index, full(weapon)) for index, weapon in enumerate(design.weapons))


def _fitted(rules: CampaignRules, before: Vessel, after: Vessel) -> Condition:
    """Damage stays, and no tank holds more than it now can."""
    state, design, new = before.condition, after.card.design, as_new(rules, after.card)
    stores = Stores(
        ammunition=_ammunition(rules, before, design),
        reaction_mass=min(state.stores.reaction_mass, new.stores.reaction_mass),
        hydrogen=min(state.stores.hydrogen, new.stores.hydrogen),
    )
    feed = {kind: min(amount, getattr(design.fuel, kind)) for kind, amount in state.feed.items()}
    same_plant = design.plant.kind == before.card.design.plant.kind
    return replace(state, stores=stores, feed=feed, plant=state.plant if same_plant else new.plant)
