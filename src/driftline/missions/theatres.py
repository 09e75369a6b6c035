"""Where a mission is flown. The body that it is about lies at the centre, and comes first."""

from typing import Literal, NamedTuple, assert_never

from driftline.core.errors import unused
from driftline.intercept.rules.design import Design
from driftline.intercept.rules.grid import Square, along
from driftline.intercept.rules.scenario import BodyEntry, Where
from driftline.intercept.rules.terms import ROCKETS
from driftline.missions.lots import Lots

Setting = Literal["world", "barren", "moon", "rocks", "comet", "giant"]
Zones = tuple[tuple[Where, Where], ...]

SHEET = (55, 55)

_WORLDS = (
    *("Aldermoor", "Bracken", "Corvane", "Dunlin", "Esker", "Fallow", "Garnet", "Harrow", "Isling", "Juniper"),
    *("Kilnsey", "Loam", "Merrow", "Northam", "Osprey", "Pallas Deep", "Ravel", "Sorrel", "Tansy", "Umber"),
)
_GIANTS = ("Bellwether", "Cauldron", "Drum", "Grandam", "Leviathan", "Old Thunder", "Samovar", "Tempest")
_SMALL = (
    *("Acorn", "Button", "Cinder", "Dimple", "Flint", "Grist", "Hazel", "Knuckle", "Minnow", "Nib", "Pip", "Rivet"),
    *("Sprat", "Tack", "Whelk", "Wren"),
)


class Theatre(NamedTuple):
    """`bearing` is the way from the centre to the edge that the player comes from, in degrees."""

    setting: Setting
    bodies: tuple[BodyEntry, ...]
    sun: int
    bearing: int
    # To follow "at" or "off".
    described: str

    @property
    def name(self) -> str:
        return self.bodies[0].name

    def square(self, out: int, aside: int = 0) -> Square:
        """So far towards the player's edge, and so far to one side."""
        return _square(self.bearing, out, aside)

    def band(self, near: int, far: int, width: int) -> Zones:
        return ((self.square(near, -width), self.square(far, width)),)


def _square(bearing: int, out: int, aside: int) -> Square:
    x, y = along(bearing, 1)
    return x * out - y * aside, y * out + x * aside


def settings_for(design: Design) -> tuple[Setting, ...]:
    """Those that a ship can fly in. A gas giant pulls on the whole sheet, and a grav drive works only in a field."""
    drive = design.drive
    if drive.kind == "grav":
        return ("moon",)
    if drive.g < 1:
        return ("rocks", "comet")
    under_a_giant = drive.g >= 1.5 and drive.kind not in ROCKETS
    return ("world", "world", "barren", "rocks", "comet", *(("moon",) if under_a_giant else ()))


def _names(lots: Lots, setting: Setting) -> tuple[str, str, list[str]]:
    """A planet that is unlike the locale's world in its air is some other planet."""
    locale = lots.locale
    alike = setting != ("barren" if locale.air else "world")
    world, giant = (alike and locale.world) or lots.pick("world", _WORLDS), locale.giant or lots.pick("giant", _GIANTS)
    return world, giant, [unused((world, giant), name, name) for name in lots.shuffled("small", _SMALL)]


def theatre(lots: Lots, setting: Setting, bearings: tuple[int, ...] = (0, 90, 180, 270)) -> Theatre:
    bearing, hand = lots.pick("bearing", bearings), lots.pick("hand", (-1, 1))
    world, giant, small = _names(lots, setting)
    # Whatever else is there lies off to one side, clear of both sides' starts.
    aside = _square(bearing, lots.between("along", -8, -2), hand * lots.between("aside", 15, 18))
    sun = lots.between("sun", 5, 6) if setting in ("world", "barren") else lots.between("sun", 3, 5)
    gas = BodyEntry(kind="small-gas-giant", name=giant, earth_masses=lots.between("mass", 14, 30))
    bodies: list[BodyEntry]
    match setting:
        case "world":
            bodies = [BodyEntry(kind="large-planet", name=world, air=True, size=lots.between("size", 5, 9))]
            if not lots.one_in("moon", 3):
                bodies.append(BodyEntry(kind="moon", name=small[0], of=world, at=aside, size=2))
            described = world
        case "barren":
            bodies = [BodyEntry(kind="small-planet", name=world, size=lots.between("size", 2, 4))]
            if lots.one_in("rock", 2):
                bodies.append(BodyEntry(kind="asteroid", name=small[0], at=aside))
            described = f"airless {world}"
        case "moon":
            bodies = [
                BodyEntry(kind="moon", name=small[0], of=giant, size=2, offers="water"),
                BodyEntry(kind=gas.kind, name=giant, at=aside, earth_masses=gas.earth_masses),
            ]
            described = f"{small[0]}, a moon of {giant}"
        case "rocks":
            corners = _square(bearing, -9, -27), _square(bearing, -6, 27)
            bodies = [
                BodyEntry(kind="asteroid", name=small[0]),
                BodyEntry(kind="asteroid", name=small[1], at=_square(bearing, 4, -hand * 9)),
                BodyEntry(kind="belt", name=f"the {world} Belt", zones=(corners,)),
            ]
            described = f"{small[0]}, in the {world} Belt"
        case "comet":
            bodies = [BodyEntry(kind="comet", name=f"Comet {small[0]}")]
            described = bodies[0].name
        case "giant":
            bodies = [gas]
            if not lots.one_in("moon", 3):
                bodies.append(BodyEntry(kind="moon", name=small[0], of=giant, at=aside, size=2))
            described = f"the gas giant {giant}"
        case _:
            assert_never(setting)
    return Theatre(setting, tuple(bodies), sun, bearing, described)
