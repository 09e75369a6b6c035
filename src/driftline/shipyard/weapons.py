"""A turret's words as weapons: their size and price, and their place on a card."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from driftline.core.errors import MalformedError, fold, quote, suggestion
from driftline.core.forms import Choices
from driftline.core.words import capitalised
from driftline.intercept.rules.armament import TRAITS
from driftline.intercept.rules.design import MOST_WEAPONS, Weapon, full_load
from driftline.intercept.rules.tables import BeamRow
from driftline.intercept.rules.terms import Mount, WeaponKind
from driftline.shipyard.ledger import Fault, Part, banded, figure, nearest, row_for
from driftline.shipyard.specification import WEAPONS_IN_A_TURRET, Specification, Turret
from driftline.shipyard.tables import Yard

_POWER = re.compile(r"(?<![\w.,-])(\d{1,3}(?:,\d{3})+|\d{1,9}(?:\.\d{1,3})?)[\s-]*([mg]w)?(?![\w.,])", re.ASCII)
_OPTIONS: tuple[Literal["nuclear", "homing"], ...] = ("nuclear", "homing")
_MOST_MW = 10_000_000
_USUAL_MW = (5, 10, 20, 50, 100, 250, 1000)
_FULLEST_MAGAZINE = 999
_GROUP = 10


class Fitted(NamedTuple):
    """One weapon. A beam has `mw`, a gun a `rating`, and `rounds` of None is the usual magazine."""

    kind: WeaponKind
    mw: float = 0
    rating: str = ""
    nuclear: bool = False
    homing: bool = False
    rounds: int | None = None

    @property
    def word(self) -> str:
        """As a specification has it. A bare power is a laser's."""
        power = f"{self.mw:.12g}MW" if self.mw else self.rating
        return " ".join(filter(None, [*self.options, power, self.kind.replace("laser", "")]))

    @property
    def name(self) -> str:
        power = f"{figure(self.mw)} MW" if self.mw else self.rating
        return " ".join(filter(None, [*self.options, power, TRAITS[self.kind].name]))

    @property
    def options(self) -> list[Literal["nuclear", "homing"]]:
        return [option for option in _OPTIONS if getattr(self, option)]


Battery = Counter[tuple[Mount, Fitted]]


def _unpowered(yard: Yard) -> Iterator[Fitted]:
    """All that is not sized by its MW."""
    for kind in yard.tables.launchers:
        choices = (False, True) if TRAITS[kind].rounds == "missiles" else (False,)
        yield from (Fitted(kind, nuclear=nuclear, homing=homing) for nuclear in choices for homing in choices)
    yield from (Fitted("gun", rating=rating) for rating in yard.tables.guns if rating in yard.rules.guns)


def weapon_choices(yard: Yard) -> Choices:
    """Words for a turret, with their labels. A beam may be of any other power too."""
    beams = [Fitted(kind, mw) for kind, row in yard.tables.beams.items() for mw in _USUAL_MW if mw >= row.least_mw]
    return tuple((one.word, capitalised(one.name)) for one in [*beams, *_unpowered(yard)])


def _words(text: str) -> list[str]:
    return sorted(fold(text).split("-"))


def read_weapon(yard: Yard, word: str) -> Fitted:
    """By its word or its name, in any order: `10MW`, `1 GW particle beam`, `snap`, `nuclear Cruise missile`."""
    power = _POWER.search(word.lower())
    rest = _words(_POWER.sub(" ", word.lower(), count=1).strip() or "laser")
    for one in map(Fitted, yard.tables.beams) if power else _unpowered(yard):
        if rest in (_words(one.word or one.kind), _words(one.name)):
            break
    else:
        # There are too many to list, and the first dozen are all beams.
        near = suggestion(word, dict(weapon_choices(yard)))
        kinds = "A beam goes by its power, as '10MW', and a launcher is 'snap', 'regular', 'cruise' or 'sand'."
        raise MalformedError(f"Unknown weapon {quote(word)}. {near if near.endswith('?') else kinds}")
    if not power:
        return one
    mw = round(float(power[1].replace(",", "")) * (1000 if power[2] == "gw" else 1), 3)
    if not (least := yard.tables.beams[one.kind].least_mw) <= mw <= _MOST_MW:
        raise MalformedError(f"A {one.name} is from {figure(least)} to {_MOST_MW:,} MW, not {figure(mw)}.")
    return one._replace(mw=mw)


def round_price(yard: Yard, weapon: Weapon) -> float:
    """MCr for one missile or canister."""
    row = yard.tables.launchers.get(weapon.kind)
    nuclear, homing = yard.rules.nuclear.price, yard.tables.missiles["homing"].times
    return (row.round_price if row else 0) * (nuclear if weapon.nuclear else 1) * (homing if weapon.homing else 1)


def battery_of(yard: Yard, spec: Specification) -> tuple[Battery, list[Fault]]:
    """Every weapon aboard. One that cannot be read is left out, with a fault."""
    battery, faults = Battery(), []
    for index, turret in enumerate(spec.turrets):
        key, place = f"turrets[{index}].weapons", f"Turret {index + 1}"
        if (extra := len(turret.weapons) - WEAPONS_IN_A_TURRET) > 0 and not spec.imported:
            faults.append(Fault(key, f"{place} holds {WEAPONS_IN_A_TURRET} weapons, and has {extra} too many.", extra))
        for word in turret.weapons:
            try:
                one = _stocked(read_weapon(yard, word), turret)
            except MalformedError as error:
                faults.append(Fault(key, f"{place}: {error}"))
                continue
            battery[turret.mount, one] += turret.count
            if spec.civilian and (TRAITS[one.kind].military or one.nuclear):
                faults.append(Fault(key, f"{place}: a civilian ship may not carry a {one.name}."))
    return battery, list(dict.fromkeys(faults))


def _magazines(turret: Turret) -> dict[str | None, int | None]:
    return {"missiles": turret.magazine, "canisters": turret.canisters}


def _stocked(one: Fitted, turret: Turret) -> Fitted:
    return one._replace(rounds=_magazines(turret).get(TRAITS[one.kind].rounds))


def unused_rounds(yard: Yard, spec: Specification) -> Iterator[str]:
    """A note for each magazine that nothing in its turret fires. A weapon that cannot be read has its own fault."""
    for place, turret in enumerate(spec.turrets, 1):
        for rounds, count in _magazines(turret).items():
            with suppress(MalformedError):
                fired = (TRAITS[read_weapon(yard, word).kind].rounds for word in turret.weapons)
                if count is not None and all(each != rounds for each in fired):
                    yield f"Turret {place} fires no {rounds}, so its magazine of {count} is left out."


def weapon_parts(yard: Yard, battery: Battery) -> Iterator[Part]:
    alike: Counter[Fitted] = Counter()
    for (_, one), count in battery.items():
        alike[one] += count
    for one, count in alike.items():
        name = f"{count:,} × {one.name}"
        if one.mw:
            beam, mw = yard.tables.beams[one.kind], count * banded(yard.tables.power.beam_rate, one.mw)
            surface = count * row_for(beam.surface, one.mw)
            yield Part(name, "turrets", count * one.mw * beam.tons, mw * beam.price, surface, mw, beam.tl)
            continue
        row = yard.tables.guns[one.rating] if one.rating else yard.tables.launchers[one.kind]
        items = [row, *(yard.tables.missiles[option] for option in one.options)]
        usual, each = _rounds(yard, one._replace(rounds=None)), round_price(yard, on_card(yard, "top", one))
        tons, surface = sum(item.tons for item in items), sum(item.surface for item in items)
        price, tl = sum(item.price for item in items) + usual * (each - row.round_price), max(it.tl for it in items)
        yield Part(name, "turrets", count * tons, count * price, count * surface, count * row.mw, tl)
        if (extra := count * (_rounds(yard, one) - usual)) > 0:
            name = f"{extra:,} more {TRAITS[one.kind].rounds}, {one.name}"
            yield Part(name, "turrets", extra * row.round_tons, extra * each)


def _rounds(yard: Yard, one: Fitted) -> int:
    return full_load(yard.rules, on_card(yard, "top", one))


def on_card(yard: Yard, mount: Mount, one: Fitted) -> Weapon:
    if not one.mw:
        return Weapon(
            mount=mount,
            kind=one.kind,
            rating=one.rating or None,
            magazine=one.rounds,
            nuclear=one.nuclear,
            homing=one.homing,
        )
    rating = f"{one.mw:.12g}MW"
    if rating in getattr(yard.rules, TRAITS[one.kind].ratings):
        return Weapon(mount=mount, kind=one.kind, rating=rating)
    beam = yard.tables.beams[one.kind]
    strength = beam.strength + nearest(3 * math.log10(one.mw))
    values = BeamRow(strength + beam.pen, strength, row_for(beam.range, one.mw))
    return Weapon(mount=mount, kind=one.kind, rating=one.name, values=values)


def grouped(yard: Yard, battery: Battery) -> Battery:
    """Few enough for a card, if grouping can do it. Each step is taken only while there are too many."""
    if battery.total() > MOST_WEAPONS:
        battery = _pooled(yard, battery, _GROUP)
    while battery.total() > MOST_WEAPONS and (joined := _in_tens(battery)) != battery:
        battery = joined
    if battery.total() > MOST_WEAPONS:
        battery = _one_to_a_mount(battery)
    for most in (5, 3, 2, 1):
        if battery.total() > MOST_WEAPONS:
            battery = _pooled(yard, battery, most)
    return battery


def _in_tens(battery: Battery) -> Battery:
    """Each ten like beams on a mount become one of ten times the power."""
    joined = Battery()
    for (mount, one), count in battery.items():
        groups = count // _GROUP if one.mw else 0
        joined[mount, one._replace(mw=round(one.mw * _GROUP, 3))] += groups
        joined[mount, one] += count - groups * _GROUP
    return +joined


def _one_to_a_mount(battery: Battery) -> Battery:
    """All of a mount's beams of one kind become one, with the power of them all."""
    power: dict[tuple[Mount, WeaponKind], float] = defaultdict(float)
    for (mount, one), count in battery.items():
        power[mount, one.kind] += count * one.mw
    beams = Battery((mount, Fitted(kind, round(mw, 3))) for (mount, kind), mw in power.items() if mw)
    return beams + Battery({(mount, one): count for (mount, one), count in battery.items() if not one.mw})


def _pooled(yard: Yard, battery: Battery, most: int) -> Battery:
    """At most `most` like launchers on a mount, which share the magazines of them all."""
    pooled, pools = Battery(), Battery()
    rounds = Battery()
    for (mount, one), count in battery.items():
        pools[mount, one._replace(rounds=None)] += count
        rounds[mount, one._replace(rounds=None)] += count * _rounds(yard, one)
    for (mount, one), count in battery.items():
        pool = (mount, one._replace(rounds=None))
        if one.mw or pools[pool] <= most:
            pooled[mount, one] = count
        else:
            each, odd = divmod(min(rounds[pool], most * _FULLEST_MAGAZINE), most)
            shares = Counter([each + 1] * odd + [each] * (most - odd)) if TRAITS[one.kind].rounds else {None: most}
            for share, launchers in shares.items():
                pooled[mount, one._replace(rounds=share)] = launchers
    return pooled
