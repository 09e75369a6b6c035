"""A ship's design as a sheet. Each field is a key of its card, and whatever is changed becomes a house value."""

from collections.abc import Callable
from typing import Any, cast, get_args

import msgspec
from msgspec.structs import replace

from driftline.campaign.party.fleet import as_new
from driftline.campaign.sheets.fields import YES, Field, Typed, flag, note, share, whole
from driftline.campaign.state.model import FEEDS, Condition, Vessel
from driftline.campaign.state.tables import CampaignRules
from driftline.core.documents import convert
from driftline.core.errors import MalformedError, naming, pick, quote
from driftline.intercept.rules.armament import TRAITS
from driftline.intercept.rules.design import Design, Weapon, beam_rating, check_design
from driftline.intercept.rules.ship import Stores
from driftline.intercept.rules.terms import MOUNTS, DriveKind, Hull, Lander, Radiators, WeaponKind
from driftline.personal.limits import name_of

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
_WEAPONS = "Weapons, one a line: mount, kind, and a laser's rating or the size of a magazine"


def _holder(tree: dict[str, Any], key: str) -> tuple[dict[str, Any], str]:
    table, _, name = key.rpartition(".")
    return tree[table] if table else tree, name


def _line(weapon: Weapon) -> str:
    more = weapon.rating or weapon.magazine
    return f"{weapon.mount} {weapon.kind}{'' if more is None else f' {more}'}"


def fields(design: Design) -> list[Field]:
    tree, found = msgspec.to_builtins(design), []
    for key, label in (_USUAL | _RARE).items():
        table, name = _holder(tree, key)
        value, rare = table[name], key in _RARE
        if isinstance(value, bool):
            found.append(Field(key, label, YES * value, "flag", rare=rare))
        elif key in _CHOICES:
            choices = [(word, word.capitalize()) for word in _CHOICES[key]]
            found.append(Field(key, label, value, "choice", choices, rare=rare))
        else:
            text = "" if value is None else str(value) if key == "name" else f"{value:.10g}"
            found.append(Field(key, label, text, "short", hint="One jump" if key == "fuel.hydrogen" else "", rare=rare))
    return [*found, Field("weapons", _WEAPONS, "\n".join(map(_line, design.weapons)), "text")]


def _number(text: str) -> float | None:
    """Empty is for what is not fitted. The card's own types then say what each key allows."""
    if not text.strip():
        return None
    return share(10**6)(text) if "." in text or "," in text else whole(-(10**6), 10**6)(text.removesuffix("%"))


def _weapons(rules: CampaignRules, design: Design, text: str) -> list[Weapon]:
    """A line that is as it was keeps its weapon, which may have values of its own."""
    fitted, weapons = {_line(weapon): weapon for weapon in design.weapons}, []
    for line in filter(None, map(str.strip, note(text).split("\n"))):
        words = line.replace(",", " ").split(maxsplit=2)
        if line in fitted:
            weapons.append(fitted[line])
            continue
        if len(words) < 2:
            raise MalformedError(f"{quote(line)} is not a weapon. Write it like: top laser 10MW, or left sand 6.")
        mount, kind = pick(words[0], MOUNTS, "mount"), cast(WeaponKind, pick(words[1], TRAITS, "kind"))
        more: dict[str, object] = {}
        if TRAITS[kind].ratings:
            more["rating"] = beam_rating(rules.ships.intercept, kind, "".join(words[2:]))
        elif words[2:]:
            more["magazine"] = _number(words[2])
        weapons.append(convert({"mount": mount, "kind": kind, **more}, Weapon, quote(line)))
    return weapons


def edited(rules: CampaignRules, ship: Vessel, typed: Typed) -> Vessel:
    design = ship.card.design

    def setting(key: str) -> Callable[[str], Design]:
        def parse(text: str) -> Design:
            table, name = _holder(tree := msgspec.to_builtins(design), key)
            if key == "weapons":
                table[name] = msgspec.to_builtins(_weapons(rules, design, text))
            elif isinstance(table[name], bool):
                table[name] = flag(text)
            else:
                table[name] = name_of(text) if key == "name" else text if key in _CHOICES else _number(text)
            tree["origins"][key] = "house"
            return convert(msgspec.json.decode(msgspec.json.encode(tree)), Design, "The card")

        return parse

    for key in (*_USUAL, *_RARE, "weapons"):
        design = typed.read(key, setting(key), design)
    with naming("The card"):
        check_design(rules.ships.intercept, design)
    after = replace(ship, card=replace(ship.card, design=design))
    return replace(after, condition=_fitted(rules, ship, after)) if typed.changes else ship


def _fitted(rules: CampaignRules, before: Vessel, after: Vessel) -> Condition:
    """Damage stays, and no tank holds more than it now can. A new weapon comes loaded."""
    state, design, new = before.condition, after.card.design, as_new(rules, after.card)
    left = list(zip(before.card.design.weapons, state.stores.ammunition, strict=True))
    ammunition = []
    for weapon, full in zip(design.weapons, new.stores.ammunition, strict=True):
        kept = next((index for index, (old, _) in enumerate(left) if old == weapon), None)
        ammunition.append(full if kept is None else left.pop(kept)[1])
    stores = Stores(
        ammunition=tuple(ammunition),
        reaction_mass=min(state.stores.reaction_mass, new.stores.reaction_mass),
        hydrogen=min(state.stores.hydrogen, new.stores.hydrogen),
    )
    feed = {kind: min(amount, getattr(design.fuel, kind)) for kind, amount in state.feed.items()}
    same_plant = design.plant.kind == before.card.design.plant.kind
    return replace(state, stores=stores, feed=feed, plant=state.plant if same_plant else new.plant)
