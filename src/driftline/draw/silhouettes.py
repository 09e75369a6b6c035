"""A ship from above, nose up, in a box from -50 to 50 each way. Its shape follows from its design, never its name."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from markupsafe import Markup

from driftline.draw.svg import number, points, tag
from driftline.intercept.rules.damage import standing_in
from driftline.intercept.rules.design import Design, tons_of
from driftline.intercept.rules.ship import Damage
from driftline.intercept.rules.terms import RANK, Location, Mount

Corner = tuple[float, float]

# The right half of each outline, from nose to tail.
_HALVES = {
    "fighter": "0,-44 6,-28 9,2 24,-4 29,-24 33,4 24,20 10,26 8,36",
    "dart": "0,-46 9,-24 33,26 31,36 11,30 9,36",
    "striker": "0,-47 8,-29 20,-19 20,-13 10,-13 12,0 35,16 35,36 27,26 12,28 9,36",
    "needle": "0,-50 6,-28 9,4 15,10 19,-8 23,10 23,37 16,37 14,28 9,30 8,36",
    "hunter": "0,-49 15,-27 15,-19 8,-13 8,-6 20,2 30,2 34,-12 38,4 38,22 24,22 13,29 11,36",
    "monitor": "0,-48 16,-28 25,-4 25,4 19,7 25,10 25,27 17,36",
    "launch": "0,-40 9,-33 14,-20 16,14 23,24 23,33 12,30 9,36",
    "yacht": "0,-49 8,-35 13,-14 13,2 24,12 31,40 20,27 11,25 8,36",
    "trader": "0,-44 20,-20 20,-2 30,12 30,36 21,29 11,29 9,36",
    "hauler": "0,-47 12,-33 13,-10 21,-10 21,-17 26,-25 31,-17 31,24 26,31 21,24 13,22 10,36",
    "liner": "0,-46 8,-39 11,-24 12,-6 38,20 38,29 13,24 10,36",
    "lifter": "0,-43 10,-36 18,-14 25,8 38,25 38,34 24,31 12,31 10,36",
    "raider": "0,-46 11,-32 11,0 20,-4 24,-24 29,-4 29,32 12,26 10,36",
    "tower": "0,-47 9,-33 20,-26 20,-10 28,-6 28,10 23,15 34,29 34,41 18,28 12,36",
    "capital": "0,-50 6,-43 9,-27 15,-23 15,-11 20,-7 20,6 26,10 26,32 21,37 16,32 12,36",
    "frame": "0,-47 12,-36 12,-20 5,-16 5,-8 27,-8 27,16 8,16 8,22 15,36",
    "station": "0,-43 8,-36 8,-29 18,-24 26,-16 28,-7 41,-7 41,9 28,9 26,18 18,26 8,30 8,40",
}
_SMALL_CRAFT_TONS, _SCOUT_TONS, _CRUISER_TONS, _CAPITAL_TONS = 50, 150, 300, 5000
_TRADERS_HOLD, _HAULERS_SIZE = 0.2, 9
# Further than this from the keel, a hull is drawn as its Surface.
_SPINE = 11
_ABEAM = 12
_INNARDS: dict[Location, str] = {
    "crew": "M0-31 4.8-22 4-14H-4L-4.8-22z",
    "core": "M0-9.5 6.5-5.7V1.7L0 5.5-6.5 1.7V-5.7z",
    "power": "M-6.5 17a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0z",
}
# One more for each level of damage to the Hull.
_CRACKS = (
    "M-9 3l-3 5 4 3-2 5",
    "M7-16l3 5-4 3 5 6",
    "M-8-18l-2 6 4 2-4 7",
    "M11 6l-4 5 4 4-2 8",
    "M-14 9l9-2 4 3 7-3 9 3",
)


def _family(design: Design) -> str:
    tons = tons_of(design)
    if not design.drive.g:
        return "station"
    if design.hull == "open-frame":
        return "frame"
    if design.hull == "airframe":
        return "liner" if design.jump else "lifter"
    if tons < _SMALL_CRAFT_TONS:
        return "launch" if design.civilian else "fighter"
    if tons >= _CAPITAL_TONS:
        return "capital"
    if design.hull == "normal":
        return "tower" if design.drive.lander == "tail" else "hauler" if design.civilian else "raider"
    if design.civilian and design.cargo is not None and _hold(design) < _TRADERS_HOLD:
        return "yacht"
    if design.civilian:
        return "hauler" if design.size >= _HAULERS_SIZE else "trader"
    if not design.jump:
        return "monitor"
    if tons >= _CRUISER_TONS:
        return "hunter"
    return "needle" if design.jump > 2 else "dart" if tons < _SCOUT_TONS else "striker"


def _hold(design: Design) -> float:
    return min(1, (design.cargo or 0) / tons_of(design))


def _half(design: Design | None) -> list[Corner]:
    """A hold and wings make it broader, and speed makes it lean."""
    family = _family(design) if design else "dart"
    breadth = 1 + 0.12 * _hold(design) + 0.03 * design.wings - 0.012 * design.drive.g if design else 1
    corners = (corner.split(",") for corner in _HALVES[family].split())
    return [(round(int(x) * breadth, 1), int(y)) for x, y in corners]


def _mirrored(half: Sequence[Corner]) -> list[Corner]:
    return [(-x, y) for x, y in reversed(half)]


def outline(design: Design | None) -> str:
    """The points of a polygon."""
    half = _half(design)
    return points([*half, *_mirrored(half)])


def mount_points(design: Design) -> dict[Mount, Corner]:
    edges = ((one, other) for one, other in pairwise(_half(design)) if one[1] < _ABEAM <= other[1])
    side = max(x + (to_x - x) * (_ABEAM - y) / (to_y - y) for (x, y), (to_x, to_y) in edges)
    beam = max(_SPINE + 2, side - 7)
    return {"fixed": (0, -35), "top": (0, -8), "bottom": (0, 20), "left": (-beam, _ABEAM), "right": (beam, _ABEAM)}


def _flank(half: Sequence[Corner]) -> Iterator[Corner]:
    """What lies beyond the spine."""
    for (x, y), (to_x, to_y) in pairwise([*half, (0, half[-1][1])]):
        if (x > _SPINE) != (to_x > _SPINE):
            yield _SPINE, y + (to_y - y) * (_SPINE - x) / (to_x - x)
        if to_x > _SPINE:
            yield to_x, to_y


def _nozzles(design: Design) -> str:
    if not design.drive.g:
        return "M-5 28h10v7h-10z"
    count = min(3, round(design.drive.g / 1.5 + 0.3) or 1)
    width = 18 / count
    lefts = (number(-9 + place * width + 1.2) for place in range(count))
    return "".join(f"M{left} 28h{width - 2.4:g}l.8 13h{0.8 - width:g}z" for left in lefts)


def silhouette(design: Design, damage: Damage, **attributes: object) -> Markup:
    """Each location is a shape whose class is its level of damage. Its look is in `web/static/battle/chart.css`."""
    flank = list(_flank(_half(design)))
    shapes = {"surface": f"M{points(flank)}zM{points(_mirrored(flank))}z", **_INNARDS, "thrust": _nozzles(design)}
    parts = [
        tag("path", d=shape, class_=f"at-{location} {getattr(damage, location)}")
        for location, shape in shapes.items()
        if standing_in(location, design.unmanned) == location
    ]
    sides = {weapon.mount for weapon in design.weapons} & {"left", "right"}
    turrets = (at for mount, at in mount_points(design).items() if mount in sides)
    return tag(
        "g",
        tag("polygon", points=outline(design), class_=f"at-hull {damage.hull}"),
        *parts,
        *(tag("circle", cx=x, cy=y, r=3.6, class_="turret") for x, y in turrets),
        tag("path", d="".join(_CRACKS[: RANK[damage.hull]]), class_="cracks") if damage.hull != "none" else "",
        class_="silhouette",
        **attributes,
    )
