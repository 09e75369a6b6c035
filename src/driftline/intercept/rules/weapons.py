"""Which of a ship's weapons may fire, at what, and the shot that they make."""

from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter

from msgspec.structs import replace

from driftline.core.errors import IllegalError
from driftline.intercept.rules.arcs import bears, on_aft_centerline, why_unseen
from driftline.intercept.rules.armament import TRAITS
from driftline.intercept.rules.attack import Gunnery, Shot, missile_g, weapon_name
from driftline.intercept.rules.design import Crew, Design, Weapon
from driftline.intercept.rules.grid import Square, distance
from driftline.intercept.rules.ship import Damage, Duty, Seen, Ship, Stores, Volley, popped_in
from driftline.intercept.rules.space import Space, air_at
from driftline.intercept.rules.tables import Rules
from driftline.intercept.rules.tasks import skill_modifier
from driftline.intercept.rules.terms import DISABLED, AttackKind, WeaponKind

_MAKE = attrgetter("kind", "rating", "values", "warhead", "nuclear", "homing")


def why_disarmed(ship: Ship) -> str | None:
    """What stops every weapon aboard."""
    if not ship.crewed:
        return "is out of control range" if ship.record.uncontrolled else "has nobody fit to fire"
    if popped_in(ship):
        return "is popped in"
    return "has a critically damaged Surface" if ship.damage.surface in DISABLED else None


def why_unready(ship: Ship, index: int) -> str | None:
    """What stops one weapon, whatever its target."""
    if index in ship.duty.weapons:
        return "has been used this turn"
    if TRAITS[ship.design.weapons[index].kind].needs_power and not ship.powered:
        return "has no power"
    return None if loaded(ship, index) else "is empty"


def loaded(ship: Ship, index: int) -> bool:
    """It has a round left, or needs none."""
    return ship.stores.ammunition[index] > 0 or not TRAITS[ship.design.weapons[index].kind].rounds


def _wrecked(ship: Ship) -> bool:
    return ship.damage.crew in DISABLED or ship.damage.surface in DISABLED


def working_weapons(ship: Ship) -> list[int]:
    """Those that need no repair or ammunition, whatever the ship's stance and whatever it has done this turn."""
    dark = ship.damage.power in DISABLED
    weapons = () if _wrecked(ship) else ship.design.weapons
    return [
        index
        for index, weapon in enumerate(weapons)
        if loaded(ship, index) and not (dark and weapon.traits.needs_power)
    ]


def why_no_shot(rules: Rules, space: Space, ship: Ship, weapon: Weapon, target: Seen) -> str | None:
    """What stops a ready weapon, or the launcher of a volley in flight, from attacking this target."""
    traits, course = TRAITS[weapon.kind], ship.course
    if weapon.homing:
        if traits.use == "volley":
            return None
        # A seeker needs no arc, and so has no aft centerline.
        course = replace(course, thrusting=False)
    elif not bears(weapon.mount, course, target.course.at):
        return "does not bear on the target"
    if hidden := why_unseen(space, course, target.course):
        return f"cannot fire at a target {hidden}"
    if traits.needs_vacuum and (air_at(space, course.at) or air_at(space, target.course.at)):
        return "cannot fire into or out of air"
    if traits.use == "missile":
        away, g = distance(ship.leg.drift, target.course.at), missile_g(rules, weapon, cold=False)
        if away > g:
            return f"is out of range: the target is {away} squares from the drift square, and it flies {g}"
    return None


def alike(a: Weapon, b: Weapon) -> bool:
    return a is b or _MAKE(a) == _MAKE(b)


def like_the_first(ship: Ship, indexes: Sequence[int]) -> tuple[int, ...]:
    """Those of these weapons that can fire together with the first."""
    weapons = ship.design.weapons
    return tuple(index for index in indexes if alike(weapons[index], weapons[indexes[0]]))


def refusal(ship: Ship, weapon: Weapon, reason: str) -> IllegalError:
    return IllegalError(f"{ship.name}'s {weapon.mount} {weapon_name(weapon)} {reason}.")


def check_ready(ship: Ship, indexes: Sequence[int]) -> Weapon:
    """Refuse anything but like weapons that are ready, and return the first of them."""
    if reason := why_disarmed(ship):
        raise IllegalError(f"{ship.name} {reason}.")
    weapons = ship.design.weapons
    if not indexes or len(set(indexes)) < len(indexes):
        raise IllegalError("Name at least one weapon, and each only once.")
    for index in indexes:
        if not 0 <= index < len(weapons):
            raise IllegalError(f"{ship.name} has no weapon {index}: it has {len(weapons)}, numbered from 0.")
        if reason := why_unready(ship, index):
            raise refusal(ship, weapons[index], reason)
        if index != indexes[0] and not alike(weapons[index], weapons[indexes[0]]):
            raise IllegalError("Only like weapons fire as one volley.")
    return weapons[indexes[0]]


def gunnery(ship: Ship, indexes: Sequence[int]) -> Gunnery:
    """The best of the gunners who fire leads the volley."""
    return _gunnery(ship.design, ship.crew, ship.damage, tuple(indexes), ship.duty.sensed)


@lru_cache(maxsize=256)
def _gunnery(design: Design, crew: Crew, damage: Damage, indexes: tuple[int, ...], sensed: bool) -> Gunnery:
    skill = max(crew.gunners.get(design.weapons[index].mount, crew.skill) for index in indexes)
    return Gunnery(
        weapon=design.weapons[indexes[0]],
        count=len(indexes),
        skill=skill_modifier(crew, "Gunner skill", skill),
        damage=damage,
        distracted=crew.dual_role and sensed,
    )


def origin_of(ship: Ship, kind: AttackKind, volley: Volley | None = None) -> Square:
    """Where an attack comes from."""
    traits = TRAITS[kind]
    if volley or traits.collides:
        return (volley or ship).course.last
    return ship.course.at if traits.use == "beam" else ship.leg.drift


def attack_vector(attacker: Volley | Seen, target: Seen) -> int:
    return distance(attacker.course.last, target.course.last)


def shot_at(
    ship: Ship, indexes: Sequence[int], target: Seen, volley: Volley | None = None, burst: bool = False
) -> Shot:
    kind = ship.design.weapons[indexes[0]].kind
    return Shot(
        gunnery=gunnery(ship, indexes),
        range=volley.thrust if volley else distance(origin_of(ship, kind), target.course.at),
        size=target.design.size,
        size_origin=target.design.origins.get("size", "house"),
        vector=attack_vector(volley or ship, target),
        cold=bool(volley and volley.cold),
        target_drifting=target.course.drifting,
        attacker_drifting=ship.course.drifting,
        underpowered=ship.design.plant.underpowered and ship.course.thrusting,
        burst=burst,
    )


def defenders(ship: Ship, kind: WeaponKind, origin: Square) -> tuple[int, ...]:
    """The weapons of this kind that may defend against an attack from a tracked attacker."""
    defence, course = TRAITS[kind].defence, ship.course
    if defence is None or why_disarmed(ship) or (not defence.all_round and on_aft_centerline(course, origin)):
        return ()
    return tuple(
        index
        for index, weapon in enumerate(ship.design.weapons)
        if weapon.kind == kind and why_unready(ship, index) is None
        if defence.all_round or bears(weapon.mount, course, origin)
    )


def ready_launchers(ship: Ship) -> tuple[int, ...]:
    """Those that may launch a volley now."""
    if not (launchers := _launchers(ship.design)) or why_disarmed(ship):
        return ()
    return tuple(index for index in launchers if why_unready(ship, index) is None)


@lru_cache(maxsize=256)
def direct_weapons(design: Design) -> tuple[int, ...]:
    """Those that attack in the combat step."""
    return tuple(index for index, weapon in enumerate(design.weapons) if weapon.traits.direct)


@lru_cache(maxsize=256)
def _launchers(design: Design) -> list[int]:
    return [index for index, weapon in enumerate(design.weapons) if weapon.traits.use == "volley"]


def can_ever_attack(ship: Ship, guiding: bool = False) -> bool:
    """False where only repair or ammunition would let it. `guiding` says that it has a volley in flight."""
    if guiding:
        return not _wrecked(ship)
    return any(ship.design.weapons[index].traits.attacks for index in working_weapons(ship))


def spent(ship: Ship, indexes: Sequence[int], pool: int) -> tuple[Stores, Duty]:
    """The ship's stores and duty after it has used these weapons and pool dice."""
    left = tuple(
        [count - 1 if count and index in indexes else count for index, count in enumerate(ship.stores.ammunition)]
    )
    duty = replace(ship.duty, weapons=(*ship.duty.weapons, *indexes), pool=ship.duty.pool + pool, fought=True)
    return replace(ship.stores, ammunition=left), duty
