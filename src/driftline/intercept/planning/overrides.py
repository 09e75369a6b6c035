"""The values that a referee may set, each with its name and its value in a player's words."""

import re
from collections.abc import Iterator
from contextlib import suppress
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin

from msgspec import Struct
from msgspec.structs import fields

from driftline.core.documents import convert
from driftline.core.errors import fold, naming
from driftline.core.words import capitalised
from driftline.intercept.messages.view import View
from driftline.intercept.rules.attack import weapon_name
from driftline.intercept.rules.damage import UNHARMED, parts_of
from driftline.intercept.rules.design import Skill
from driftline.intercept.rules.grid import FACINGS, Sheet, parse_square, parse_vector, square_name
from driftline.intercept.rules.scenario import Scenario
from driftline.intercept.rules.ship import Ship
from driftline.intercept.rules.terms import Count, Level

SHIP_PARTS = ("course", "damage", "stance", "stores", "helm", "duty", "record", "crew", "design", "name")
# These follow from play, or are fixed when the game starts.
_FIXED = re.compile(
    r"course\.(turn|docked)|record\.carrier|design\.(sections|weapons\.\d+\.kind)|options|(.*\.)?origins"
)
_HEADINGS = {"duty": "Used this turn", "helm": "This turn's helm", "record": "Fate", "effects": "Effects of damage"}
_LABELS = {
    "course.at": "Square",
    "course.vector": "Last move, east and north",
    "course.braking": "Aerobraking",
    "course.jumping": "Preparing to jump",
    "stance.power": "Power on",
    "stance.radiators": "Radiators out",
    "stores.hydrogen": "Jump fuel, %",
    "stores.water": "Water, %",
    "stores.ammonia": "Ammonia, %",
    "stores.methane": "Methane, %",
    "course.anchored": "Keeping its square",
    "record.converted": "Hydrogen made, %",
    "helm.result": "Pilot result",
    "helm.steps": "Steps of turn",
    "helm.jump": "Jump declared",
    "duty.pool": "Pool dice used",
    "duty.weapons": "Weapons used, counted from 0",
    "record.gone": "Off the map",
    "record.out": "Out of the fight",
    "record.skimmed": "Fuel skimmed, %",
    "record.jump_turns": "Turns prepared for a jump",
    "design.name": "Class",
    "design.hull": "Hull shape",
    "design.pool": "Pool dice",
    "turns": "Turn limit",
    "sun": "Sun factor",
}
_CAPITALS = re.compile(r"\b(dam|pen|dab|arm|g|au)\b")
_WORDS: dict[object, str] = {None: "None", True: "Yes", False: "No", **{facing: facing.upper() for facing in FACINGS}}


class Setting(NamedTuple):
    """`kind` is the type of `value`. A key with no parts is under the heading "General"."""

    key: str
    heading: str
    label: str
    kind: Any
    value: Any

    @property
    def name(self) -> str:
        return f"{self.heading} / {self.label}" if "." in self.key else self.label

    @property
    def choices(self) -> list[object]:
        """Every value that it can take, or none where that is a number or a text."""
        plain = _plain(self.kind)
        some = [True, False] if plain is bool else list(get_args(plain)) if get_origin(plain) is Literal else []
        return [None, *some] if some and _optional(self.kind) else some

    def spoken(self, value: Any, sheet: Sheet) -> str:
        """A value as `read` takes it."""
        if self.key == "course.at":
            return square_name(value, sheet)
        if isinstance(value, tuple):
            return ", ".join(map(str, value)) or _WORDS[None]
        if self.choices or value is None:
            return capitalised(_WORDS.get(value) or value.replace("-", " "))
        return str(value).removesuffix(".0") if isinstance(value, float) else str(value)

    def read(self, sent: Any, sheet: Sheet) -> Any:
        """A checked value, from JSON or from what a person typed."""
        with naming(self.name):
            value = self._typed(sent, sheet) if isinstance(sent, str) else sent
        return convert(value, self.kind, self.name)

    def _typed(self, text: str, sheet: Sheet) -> object:
        plain = _plain(self.kind)
        if self.key in ("course.at", "course.vector"):
            return list(parse_square(text, sheet) if self.key == "course.at" else parse_vector(text))
        if self.choices:
            return {fold(self.spoken(choice, sheet)): choice for choice in self.choices}.get(fold(text), text)
        blank = fold(text) in ("", "none")
        if get_origin(plain) is tuple:
            return [] if blank else [_number(item) for item in re.findall(r"[^\s,;\[\]]+", text)]
        return None if blank and _optional(self.kind) else text if plain is str else _number(text)


def _number(text: str) -> object:
    """Anything else is left for its type to refuse."""
    for kind in (int, float):
        with suppress(ValueError):
            return kind(text.replace("−", "-"))
    return text


def _optional(kind: Any) -> bool:
    return NoneType in get_args(kind)


def _plain(kind: Any) -> Any:
    """A type without its limits, or its being optional."""
    return _plain(get_args(kind)[0]) if get_origin(kind) in (Annotated, Union, UnionType) else kind


def settings(view: View, target: str) -> dict[str, Setting]:
    """By key. `target` is a ship's id, "rules" or "scenario", and `view` is the referee's."""
    if target == "scenario":
        now = {"turns": view.briefing.turns, "sun": view.space.sun}
        found = [_setting((it.name,), it.type, now[it.name]) for it in fields(Scenario) if it.name in now]
    elif target == "rules":
        found = list(_settings_in((), type(view.rules), view.rules))
    else:
        found = list(_of_ship(view.ships[target]))
    return {setting.key: setting for setting in found}


def _of_ship(ship: Ship) -> Iterator[Setting]:
    kinds = {field.name: field.type for field in fields(Ship)}
    weapons = [capitalised(f"{weapon.mount} {weapon_name(weapon)}") for weapon in ship.design.weapons]
    for part in SHIP_PARTS:
        if part == "damage":
            for name in parts_of(ship.design):
                yield _setting((part, name), Level, ship.damage.parts.get(name, UNHARMED).level)
            continue
        for setting in _settings_in((part,), kinds[part], getattr(ship, part)):
            if setting.key == "stores.ammunition":
                for index, left in enumerate(setting.value):
                    if ship.design.weapons[index].traits.rounds:
                        label = f"{weapons[index]}, rounds left"
                        yield Setting(f"{setting.key}.{index}", setting.heading, label, Count, left)
            elif found := re.fullmatch(r"Weapons, (\d+)(.*)", setting.label):
                yield setting._replace(label=weapons[int(found[1])] + found[2])
            elif not setting.key.startswith("crew.gunners."):
                yield setting
        if part == "crew":
            for mount in dict.fromkeys(weapon.mount for weapon in ship.design.weapons):
                yield _setting((part, "gunners", mount), Skill, ship.crew.gunners.get(mount, ship.crew.skill))


def _settings_in(path: tuple[str, ...], kind: Any, value: Any) -> Iterator[Setting]:
    if _FIXED.fullmatch(".".join(path)):
        return
    plain = _plain(kind)
    inner: list[tuple[object, Any, Any]]
    if isinstance(value, Struct):
        inner = [(field.name, field.type, getattr(value, field.name)) for field in fields(value)]
    elif isinstance(value, dict):
        inner = [(key, get_args(plain)[1], item) for key, item in value.items()]
    elif isinstance(value, tuple) and _is_struct(get_args(plain)[0]):
        inner = [(index, type(item), item) for index, item in enumerate(value)]
    else:
        inner = []
        if not _is_struct(plain):
            yield _setting(path, kind, value)
    for key, its_kind, item in inner:
        yield from _settings_in((*path, str(key)), its_kind, item)


def _is_struct(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Struct)


def _setting(path: tuple[str, ...], kind: Any, value: Any) -> Setting:
    key = ".".join(path)
    heading = _HEADINGS.get(path[0]) or spoken_key(path[0]) if len(path) > 1 else "General"
    return Setting(key, heading, _LABELS.get(key) or spoken_key(".".join(path[1:] or path)), kind, value)


def spoken_key(key: str) -> str:
    words = key.replace("_", " ").replace("-", " ").replace(".", ", ")
    return capitalised(_CAPITALS.sub(lambda found: found[0].upper(), words))
