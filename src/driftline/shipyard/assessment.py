"""From a specification to all that can be said of it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from driftline.core.errors import IllegalError
from driftline.core.words import counted
from driftline.intercept.rules.design import MOST_WEAPONS, Card
from driftline.intercept.rules.helm import in_cycle
from driftline.shipyard.card import crew_of, design_of, plant_of, posts_of
from driftline.shipyard.ledger import Budget, Fault, Part, figure
from driftline.shipyard.loading import at_load
from driftline.shipyard.parts import TANKS, Power, parts_of, surface_of
from driftline.shipyard.specification import Specification
from driftline.shipyard.tables import Yard, YardTables
from driftline.shipyard.weapons import battery_of, grouped, on_card, unused_rounds

_MACHINERY = ("drive", "jump", "plant")


class Assessment(NamedTuple):
    """With `faults` it cannot be built, and its card is only for show. `notes` do not stop it."""

    spec: Specification
    card: Card
    price: float
    cargo: float
    crew: dict[str, int]
    parts: tuple[Part, ...]
    volume: Budget
    surface: Budget
    power: Budget
    faults: tuple[Fault, ...]
    notes: tuple[str, ...]

    @property
    def budgets(self) -> tuple[Budget, ...]:
        return self.volume, self.surface, self.power

    @property
    def facts(self) -> dict[str, object]:
        """For programs."""
        spec = self.spec
        return {
            "name": spec.name,
            "tons": spec.tons,
            "cargo": self.cargo,
            "price": self.price,
            "reinforced": spec.reinforced,
            "crew": self.crew,
            "card": self.card,
        }


def assess(yard: Yard, spec: Specification, load: float = 100) -> Assessment:
    """Never refuses. The card is made for `load`, a percentage of the full one."""
    tables = yard.tables
    battery, faults = battery_of(yard, spec)
    parts, power = parts_of(yard, spec, battery)
    volume = Budget("Volume", "tons", tuple((part.name, part.tons) for part in parts if part.tons), spec.tons)
    taken = tuple((part.name, part.surface) for part in parts if part.surface)
    surface = Budget("Surface", "points", taken, surface_of(tables, spec))
    cargo, price = round(max(0.0, spec.tons - volume.used), 3), round(sum(part.price for part in parts), 3)
    if spec.imported:
        cargo, price = cargo if spec.cargo is None else spec.cargo, price if spec.price is None else spec.price
    else:
        faults = [*_overruns(volume, surface), *_beyond_the_yard(tables, spec, parts), *faults]

    carded = grouped(yard, battery)
    if (extra := carded.total() - MOST_WEAPONS) > 0:
        message = f"Even in groups, it has {extra} more weapons than the {MOST_WEAPONS} of a card. Make more alike."
        faults.append(Fault("turrets", message, extra))
    weapons = tuple(on_card(yard, *each) for each in carded.elements())[:MOST_WEAPONS]
    crew = posts_of(tables, spec, sum(part.tons for part in parts if part.key in _MACHINERY))
    plant = plant_of(tables, spec, power, sum(part.tons for part in parts if part.key == "plant"))
    design = design_of(tables, spec, plant=plant, weapons=weapons, cargo=cargo, price=price, crew=sum(crew.values()))
    card = at_load(tables.card.load_weight, Card(design, crew_of(tables, spec, price)), load)

    notes = [*_notes(yard, spec, sum(crew.values())), *_without_effect(yard, spec)]
    if carded != battery:
        notes.append(f"Its {battery.total():,} weapons are grouped into {carded.total()} on the card.")
    faults += _contradictions(spec, cargo)
    budgets = volume, surface, _power_budget(power)
    return Assessment(spec, card, price, cargo, crew, tuple(parts), *budgets, tuple(faults), tuple(notes))


def built(yard: Yard, spec: Specification, load: float = 100) -> Assessment:
    """As `assess`, but a design with faults is refused, with each key and amount."""
    found = assess(yard, spec, load)
    if found.faults:
        raise IllegalError(" ".join(f"key '{fault.key}': {fault.message}" for fault in found.faults))
    return found


def _power_budget(power: Power) -> Budget:
    """Only an underpowered ship is over it, and that is no fault."""
    jump = power.needed - power.drive - power.weapons
    uses = (("Drive", power.drive), ("Weapons", power.weapons), ("Jump drive, beyond the rest", round(jump, 6)))
    return Budget("Power", "MW", tuple(use for use in uses if use[1] > 0), round(power.plant, 6))


def _overruns(volume: Budget, surface: Budget) -> Iterator[Fault]:
    for key, budget in (("tons", volume), ("surface", surface)):
        if over := budget.over:
            sums = f"its parts take {figure(budget.used)} {budget.unit}, and the hull has {figure(budget.limit)}"
            yield Fault(key, f"{budget.name} is over by {figure(max(over, 0.001))}: {sums}.", over)


def _beyond_the_yard(tables: YardTables, spec: Specification, parts: Sequence[Part]) -> Iterator[Fault]:
    for part in parts:
        if part.tl > spec.tl:
            yield Fault(part.key, f"{part.name}: this needs TL {part.tl}, not TL {spec.tl}.", part.tl - spec.tl)
    if (extra := spec.armour - spec.tl) > 0:
        yield Fault("armour", f"Armour is over by {extra}: TL {spec.tl} allows {counted(spec.tl, 'point')}.", extra)
    if spec.jump and (short := tables.jump.least_hull - spec.tons) > 0:
        yield Fault("jump", f"A jump drive needs a hull of {tables.jump.least_hull:,} tons, not {spec.tons}.", short)
    if (short := spec.jump - spec.model) > 0:
        yield Fault("computer", f"Jump {spec.jump} needs a model {spec.jump} computer, not model {spec.model}.", short)
    if spec.scoops and spec.hull == "open-frame":
        yield Fault("scoops", "An open frame cannot have scoops.")


def _contradictions(spec: Specification, cargo: float) -> Iterator[Fault]:
    """What no ship can be, wherever it was built."""
    if spec.rocket and spec.g and not spec.reaction_mass:
        yield Fault("reaction_mass", f"A {spec.drive} rocket needs reaction mass: at least 1 G-turn.", 1)
    if (extra := cargo - spec.tons) > 0:
        yield Fault("cargo", f"Its cargo is {figure(extra)} tons more than its whole hull.", extra)


def _notes(yard: Yard, spec: Specification, crew: int) -> Iterator[str]:
    if spec.jump and not spec.imported and crew > (beds := spec.staterooms * yard.tables.crew.per_stateroom):
        yield f"Its staterooms sleep {beds:,}, and its crew is {crew:,}."
    if spec.g and not in_cycle(spec.g, 1):
        yield f"At {figure(spec.g)}G it cannot change its course on the map. That takes 0.25G."
    if spec.hydrogen is not None and spec.hydrogen < (needed := spec.jump * yard.rules.jump.fuel_per_parsec):
        yield f"A full jump burns {figure(needed)}% of hydrogen, and its tank holds {figure(spec.hydrogen)}%."
    for tank, machine in zip(TANKS, ("cracker", "converter", "converter"), strict=True):
        if getattr(spec, tank) and not getattr(spec, machine):
            yield f"It has no {machine} to turn its {tank} into hydrogen."


def _without_effect(yard: Yard, spec: Specification) -> Iterator[str]:
    """These are no faults, since a design keeps such a choice while another drive or weapon is tried."""
    if not spec.imported and (spec.cargo is not None or spec.price is not None):
        yield "Only a ship that was built elsewhere keeps its own cargo and price."
    if spec.reaction_mass and not (spec.rocket and spec.g):
        yield "Its reaction mass is left out: only a rocket that thrusts burns any."
    if spec.floater and not spec.rocket and not spec.g:
        yield "Its floater is left out: with no thrust, only a rocket has one."
    if spec.crew and spec.unmanned:
        yield "Its crew is left out: it is unmanned."
    yield from unused_rounds(yard, spec)
