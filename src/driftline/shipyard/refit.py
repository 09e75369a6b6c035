"""A refit changes on a ship only what was changed in its specification, which may be no more than a guess at it."""

from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from driftline.intercept.rules.design import MOST_WEAPONS, Design, Weapon
from driftline.intercept.rules.terms import MOUNTS

S = TypeVar("S", bound=Struct)

# These move by as much as the yard's own figures do.
_AMOUNTS = ("cargo", "price")


def refitted(own: Design, before: Design, after: Design) -> Design:
    """`before` and `after` are what the yard makes of the specification as it was, and as it is."""
    if before == after:
        return own
    changed: list[str] = []
    design = _merged(own, before, after, "", changed)
    amounts = {key: _moved(*(getattr(each, key) for each in (own, before, after))) for key in _AMOUNTS}
    design = replace(
        design,
        **amounts,
        tons=design.tons or after.tons,
        weapons=_weapons(own, before, after),
        origins=own.origins | {key: "house" for key in changed if key in own.origins},
    )
    if own.sections and (more := after.arm.hull - before.arm.hull):
        front, central, rear = (arm + more for arm in own.sections.arm)
        design = replace(design, sections=replace(own.sections, arm=(front, central, rear)))
    return design


def _merged(own: S, before: S, after: S, prefix: str, changed: list[str]) -> S:
    values: dict[str, Any] = {}
    for key, new in asdict(after).items():
        if new == (old := getattr(before, key)):
            continue
        # Another kind of drive has nothing of the old one's.
        alike = all(isinstance(each, Struct) for each in (getattr(own, key), old, new)) and _kind(old) == _kind(new)
        values[key] = _merged(getattr(own, key), old, new, f"{prefix}{key}.", changed) if alike else new
        if not alike:
            changed += [prefix + key, *(f"{prefix}{key}.{part}" for part in getattr(new, "__struct_fields__", ()))]
    return replace(own, **values)


def _kind(part: Struct) -> object:
    return getattr(part, "kind", None)


def _moved(own: float | None, before: float | None, after: float | None) -> float | None:
    return after if own is None or before is None or after is None else max(0, round(own + after - before, 3))


def _weapons(own: Design, before: Design, after: Design) -> tuple[Weapon, ...]:
    """A mount that was left alone keeps its weapons, which may have values that the yard cannot make."""
    if before.weapons == after.weapons:
        return own.weapons
    weapons: list[Weapon] = []
    for mount in MOUNTS:
        has, old, new = ([one for one in each.weapons if one.mount == mount] for each in (own, before, after))
        weapons += has if old == new else new
    return tuple(weapons[:MOST_WEAPONS])
