"""Weapons and armour by name, however they are typed."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple, get_args

from driftline.core.errors import MalformedError, fold, quote, suggestion
from driftline.personal.micro.rules import MicroRules, Weapon
from driftline.personal.micro.scales import check_tl

BARE_HANDS = "bare-hands"
NO_ARMOR = "none"

Natural = Literal["claws", "bite", "horns", "hooves", "thrasher", "stinger"]
NATURAL: tuple[Natural, ...] = get_args(Natural)

_CREATURE = ("claw", "bite", "teeth", "horn", "hoof", "hooves", "thrasher")
_WEAPON_FORMS = {
    BARE_HANDS: ("hand", "fist", "unarmed", "brawling", "martial-art", "punch", "kick", "grapple"),
    "thrown": ("throw", "thrown-object", "rock"),
    "claws": (*_CREATURE, "creature"),
    "huge-claws": tuple(f"huge-{attack}" for attack in (*_CREATURE, "creature")),
    "gigantic-claws": tuple(f"gigantic-{attack}" for attack in (*_CREATURE, "creature")),
    "stinger": ("sting", "venomous-stinger"),
    "dagger": ("knife",),
    "musket": ("flintlock", "flintlock-musket"),
    "flamethrower": ("flamer",),
    "automatic-pistol": ("auto-pistol", "pistol"),
    "automatic-rifle": ("auto-rifle",),
    "light-machine-gun": ("lmg",),
    "submachinegun": ("smg",),
    "advanced-combat-rifle": ("acr",),
    "gauss-rifle": ("coilgun", "gauss"),
    "light-assault-gun": ("lag",),
    "ram-grenade": ("grenade", "ram", "ram-he", "ram-he-grenade"),
    "vrf-gauss-gun": ("vrf", "vrf-gauss", "vrf-coilgun"),
    "pgmp-12": ("pgmp", "plasma-gun"),
    # Micro Traveller prints the fusion gun's initials as PGMP-14.
    "fgmp-14": ("fgmp", "fusion-gun", "pgmp-14"),
}
_ARMOR_FORMS = {
    NO_ARMOR: ("nothing", "no-armor", "unarmored"),
    "flak-jacket": ("flak",),
    "ablative": ("ablat",),
    "reflec": ("relec",),
    "body-pressure-suit": ("pressure-suit",),
    "cloth": ("ballistic-cloth",),
    "hostile-environment-suit": ("hev", "hev-suit", "hes"),
    "vacc-suit": ("vacc", "vac-suit"),
    "combat-environment-suit": ("ces",),
    "combat-armor": ("combat", "battlesuit"),
    "battle-dress": ("bd",),
}
_CAPITALS = {"ram", "vrf", "pgmp", "fgmp"}
_WITH_TL = re.compile(r"(.+?)[-:@(]*(?:tl)?-?(\d{1,3})\)?", re.ASCII)


class Layer(NamedTuple):
    """A piece of armour, and the tech level that it was made at, where that was given."""

    name: str
    tl: int | None = None

    def __str__(self) -> str:
        return self.name if self.tl is None else f"{self.name}-{self.tl}"


def weapon_named(text: str, rules: MicroRules) -> str:
    return _match(text, rules.weapons, _WEAPON_FORMS) or _unknown(text, "weapon", rules.weapons, _WEAPON_FORMS)


def layer_named(text: str, rules: MicroRules) -> Layer:
    """`cloth`, or with its tech level: `vacc suit 13`, `combat armour TL14`."""
    if text in rules.armor:
        return Layer(text)
    spelt, tl = fold(text).replace("armour", "armor"), None
    if not _match(spelt, rules.armor, {}) and (found := _WITH_TL.fullmatch(spelt)):
        spelt, tl = found[1], check_tl(int(found[2]))
    name = _match(spelt, rules.armor, _ARMOR_FORMS) or _match(spelt.removesuffix("-armor"), rules.armor, _ARMOR_FORMS)
    return Layer(name or _unknown(text, "armour", rules.armor, _ARMOR_FORMS), tl)


def _squeezed(name: str) -> str:
    return fold(name).replace("-", "").removesuffix("s")


def _match(text: str, names: Iterable[str], forms: Mapping[str, tuple[str, ...]]) -> str | None:
    if text in names:
        return text
    spellings = {_squeezed(form): name for name, short in forms.items() for form in short}
    spellings |= {_squeezed(name): name for name in names}
    return spellings.get(_squeezed(text)) or spellings.get(_squeezed(fold(text).removesuffix("es")))


def _unknown(text: str, what: str, names: Iterable[str], forms: Mapping[str, tuple[str, ...]]) -> str:
    known = [*names, *(form for short in forms.values() for form in short)]
    raise MalformedError(f"Unknown {what} {quote(text)}. {suggestion(text, known)}")


def protection(worn: Iterable[str], weapon: Weapon, rules: MicroRules) -> tuple[str, int]:
    """The best single layer against this weapon, and the dice that it stops."""
    layers = [layer_named(text, rules) for text in worn] or [Layer(NO_ARMOR)]
    return max([(layer.name, _stops(layer, weapon, rules)) for layer in layers], key=lambda pair: pair[1])


def _stops(layer: Layer, weapon: Weapon, rules: MicroRules) -> int:
    armor = rules.armor[layer.name]
    if weapon.laser and armor.against_lasers is not None:
        return armor.against_lasers
    if armor.better is not None and layer.tl is not None and layer.tl >= armor.better_from:
        return armor.better
    return armor.dice


def proof_against(hazard: str, worn: Iterable[str], rules: MicroRules) -> str | None:
    """The layer, if any, that was made for this hazard."""
    names = [layer_named(text, rules).name for text in worn]
    return next((name for name in names if hazard in rules.armor[name].proof), None)


def weapon_title(name: str, natural: Natural | None) -> str:
    """The rows for claws stand for a bite, horns, hooves and a thrasher too, so a creature's goes by its own name."""
    return title(name.replace("claws", natural or "claws"))


def title(name: str) -> str:
    """A table's key as people write it: `RAM grenade`, `PGMP-12`, `vacc suit 13`."""
    parts = [part.upper() if part in _CAPITALS else part for part in name.replace("armor", "armour").split("-")]
    return ("-" if parts[0].endswith("GMP") else " ").join(parts)
