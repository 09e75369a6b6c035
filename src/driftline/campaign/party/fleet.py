"""A campaign's ships: their crews, stores, damage and repairs."""

from msgspec.structs import replace

from driftline.campaign.party.crews import crew_of
from driftline.campaign.party.health import crew_hit
from driftline.campaign.party.places import describe, port_here
from driftline.campaign.state.business import Space
from driftline.campaign.state.draft import CampaignDraft, is_hidden
from driftline.campaign.state.model import Condition, Gather, Half, Party, RepairJob, Vessel
from driftline.campaign.state.tables import CampaignRules
from driftline.core.dice import Faces, joined
from driftline.core.errors import IllegalError
from driftline.core.words import counted
from driftline.core.working import Source, Working
from driftline.intercept.rules.damage import UNHARMED, with_wound
from driftline.intercept.rules.design import Card
from driftline.intercept.rules.helm import rated_g
from driftline.intercept.rules.repair import repair_crews, repair_hours
from driftline.intercept.rules.ship import Damage, Ship, full_stores
from driftline.intercept.rules.terms import DISABLED, RANK
from driftline.personal.calendar import DAY, HOUR
from driftline.shipyard.loading import at_load, full_load_tons
from driftline.voyage.fuel import plant_fuel_days
from driftline.voyage.ships import new_ship


def as_new(rules: CampaignRules, card: Card) -> Condition:
    days = plant_fuel_days(rules.ships.voyage, card.design)
    stores = full_stores(rules.ships.intercept, card.design)
    return Condition(stores=stores, air=rules.house.air_reserve, plant=days and days * DAY)


def in_company(party: Party) -> list[Vessel]:
    """The ships that travel with the party, the flagship first."""
    ships = [ship for ship in party.ships.values() if not (ship.lost or ship.left_at)]
    return sorted(ships, key=lambda ship: ship.id != party.flagship)


def jump_number(party: Party) -> int:
    """That of the ship with the shortest reach."""
    return min((ship.card.design.jump for ship in in_company(party)), default=0)


def own_ship(party: Party, key: str = "") -> Vessel:
    """One that is with the party: the flagship, unless another is named."""
    ship = next((ship for ship in in_company(party) if key in ("", ship.id)), None)
    if ship is None:
        raise IllegalError("That ship is not with the party." if key else "The party has no ship with it.")
    return ship


def leave_behind(draft: CampaignDraft, ship: Vessel) -> None:
    party = draft.party
    if party.in_jump:
        raise IllegalError("No ship can be left in jump space.")
    if not (others := [other for other in in_company(party) if other.id != ship.id]):
        raise IllegalError(f"{ship.name} is the only ship with the party.")
    if party.journey and isinstance(stage := party.journey.stages[0], Gather) and stage.ship == ship.id:
        draft.set(journey=None)
    for one in draft.aboard(ship):
        draft.put(one, ship=others[0].id, stations=())
    draft.put_ship(replace(ship, left_at=party.place.name or party.worlds[party.place.world].label))
    draft.tell(f"{ship.name} is left behind, {describe(party, party.place)}.")


def other_cargo(ship: Vessel) -> float:
    """What the referee says that it carries, besides its manifest."""
    hold, cargo = ship.card.design.cargo or 0, ship.condition.cargo
    return hold if cargo is None else min(hold, cargo)


def cargo_aboard(ship: Vessel) -> float:
    return min(ship.card.design.cargo or 0, other_cargo(ship) + booked(ship, "ton"))


def booked(ship: Vessel, space: Space) -> int:
    return sum(load.count for load in ship.condition.manifest if load.space == space)


def loaded_card(rules: CampaignRules, ship: Vessel) -> Card:
    """With the G and the floater that its cargo, water, ammonia and methane leave it."""
    design = ship.card.design
    if not (design.tons and (most := full_load_tons(design))):
        return ship.card
    load = cargo_aboard(ship) + design.tons * sum(ship.condition.feed.values()) / 100
    return at_load(rules.load_weight, ship.card, 100 * load / most)


def crewed_ship(rules: CampaignRules, half: Half, ship: Vessel) -> Ship:
    """As the rules of flight want it, with the crew at their stations."""
    card = Card(loaded_card(rules, ship).design, crew_of(rules, ship, half.characters.values()))
    fresh = new_ship(rules.ships.intercept, card)
    return replace(fresh, id=ship.id, name=ship.name, damage=ship.condition.damage, stores=ship.condition.stores)


def keep_condition(draft: CampaignDraft, key: str, flown: Ship) -> Vessel:
    """Its damage and stores. Fires are put out, and a repair is begun again if its part was hit again."""
    ship, parts = draft.ship(key), flown.damage.parts
    damage = replace(flown.damage, parts={part: replace(wound, continuing=False) for part, wound in parts.items()})
    return draft.put_ship(ship, damage=damage, stores=flown.stores, repairs=jobs_that_stand(ship, damage))


def jobs_that_stand(ship: Vessel, damage: Damage) -> tuple[RepairJob, ...]:
    jobs = ship.condition.repairs if damage.hull != "destroyed" else ()
    return tuple(job for job in jobs if damage.parts.get(job.part, UNHARMED).level == job.level)


def wound_crew(draft: CampaignDraft, key: str, flown: Ship) -> None:
    ship = draft.ship(key)
    if ship.lost and not is_hidden(key):
        draft.halt(f"{ship.name} is destroyed.{' The referee rules on who gets out.' * (not draft.party.career)}")
    for level in ("destroyed",) if ship.lost else flown.record.crew_hits:
        crew_hit(draft, ship, level)


def damage_of(ship: Vessel) -> str:
    parts = ship.condition.damage.parts.items()
    return ", ".join(f"{part.title()} {wound.level.title()}" for part, wound in parts) or "no damage"


def thrust_of(party: Party, ship: Vessel) -> float:
    return (
        0 if ship.condition.plant == 0 else rated_g(party.rules.ships.intercept, crewed_ship(party.rules, party, ship))
    )


def losing_air(party: Party, ship: Vessel) -> bool:
    """A ship in port breathes the port's air, and nobody counts the air of one that was left behind."""
    state = ship.condition
    failed = state.leaking or state.plant == 0 or state.damage.power in DISABLED
    return failed and not (ship.lost or ship.left_at or port_here(party) not in (None, "X"))


def at_yard(party: Party) -> bool:
    return port_here(party) in party.rules.house.yard_ports


def jobs_in_hand(party: Party, ship: Vessel) -> list[RepairJob]:
    """One for each repair crew. Only a yard works on what is Destroyed, and it works on everything at once."""
    if at_yard(party) and not ship.left_at:
        return list(ship.condition.repairs)
    jobs = [job for job in ship.condition.repairs if job.level != "destroyed"]
    return jobs[: max(1, repair_crews(crewed_ship(party.rules, party, ship)))]


def mendable(party: Party, ship: Vessel) -> list[str]:
    """The parts that could be put in hand here, the worst first."""
    parts, begun = ship.condition.damage.parts, {job.part for job in ship.condition.repairs}
    open_ = [part for part in parts if part not in begun and (at_yard(party) or parts[part].level != "destroyed")]
    return sorted(open_, key=lambda part: -RANK[parts[part].level])


def begin_repairs(draft: CampaignDraft, ship: Vessel) -> None:
    if not (parts := mendable(draft.party, ship)):
        waiting = any(wound.level == "destroyed" for wound in ship.condition.damage.parts.values())
        if waiting and not at_yard(draft.party):
            ports = ", ".join(draft.rules.house.yard_ports)
            raise IllegalError(f"What is Destroyed on {ship.name} needs a starport of class {ports}.")
        raise IllegalError(f"{ship.name} has nothing more to repair.")
    planned = [_job(draft, ship, part) for part in parts]
    draft.put_ship(ship, repairs=(*ship.condition.repairs, *(job for job, _ in planned)))
    draft.tell(f"Repairs begin on {ship.name}.", (working for job, working in planned if job.seconds))
    work_on(draft, ship.id, 0)


def _job(draft: CampaignDraft, ship: Vessel, part: str) -> tuple[RepairJob, Working]:
    level, rolls = ship.condition.damage.parts[part].level, list[Faces]()

    def roll(count: int) -> Faces:
        rolls.append(draft.roll(f"{part} repair", ship.id)(count))
        return rolls[-1]

    # A yard replaces what is Destroyed in the time that a crew needs for Critical damage.
    hours = repair_hours("critical" if level == "destroyed" else level, roll) or 0
    working = Working(
        label=f"{part.title()}, {level.title()}",
        dice=joined(*rolls),
        kept=joined(*rolls),
        total=hours,
        outcome=counted(hours, "hour"),
        sources=(Source("repair time", "house"),),
    )
    draft.show(ship, [working])
    return RepairJob(part=part, level=level, seconds=hours * HOUR), working


def work_on(draft: CampaignDraft, key: str, seconds: int) -> None:
    """Spend time on the jobs in hand, none of which ends sooner."""
    ship = draft.ship(key)
    in_hand, damage = jobs_in_hand(draft.party, ship), ship.condition.damage
    jobs = [replace(job, seconds=job.seconds - seconds) if job in in_hand else job for job in ship.condition.repairs]
    done = [job.part for job in jobs if not job.seconds]
    for part in done:
        damage = with_wound(ship.card.design, damage, part, UNHARMED)
    draft.put_ship(ship, damage=damage, repairs=tuple(job for job in jobs if job.seconds))
    if done:
        draft.tell(f"Repaired on {ship.name}: {', '.join(done).title()}.")
