"""Risky jumps. One is rolled as it begins, and its fate stays behind the screen until the week is up."""

from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from driftline.campaign.party.fleet import crewed_ship, in_company, jobs_that_stand, jump_number
from driftline.campaign.party.places import cell_of, describe, key_of, place_at, starmap_of
from driftline.campaign.state.draft import CampaignDraft
from driftline.campaign.state.model import Journey, Jump, Party, Place, RolledJump, Run, Stage, Vessel
from driftline.campaign.travel import jumps
from driftline.campaign.travel.routes import layover
from driftline.core.errors import IllegalError
from driftline.core.words import counted
from driftline.core.working import Modifier, total_of
from driftline.intercept.rules.damage import part_for, struck
from driftline.personal.calendar import DAY
from driftline.voyage.misjump import Fate, Outcome, fate_of, jump_modifiers, jump_odds, roll_jump
from driftline.voyage.worlds import step_between, stepped

_MOST_NAMED = 3


class Risk(NamedTuple):
    ship: Vessel
    modifiers: tuple[Modifier, ...]
    odds: dict[Outcome, Fraction]


def risk_of(party: Party, inside: bool = False, unpurified: bool = False) -> Risk | None:
    """Ships in company share one roll, that of the worst placed. `unpurified` supposes a fill of such fuel first."""
    tables, risks = party.rules.ships.voyage, []
    for ship in in_company(party):
        state, skill = ship.condition, crewed_ship(party.rules, party, ship).crew.skill_at("engineer")
        bad_fuel = state.unpurified or (unpurified and ship.card.design.fuel.purifier is None)
        if modifiers := jump_modifiers(tables, skill, bad_fuel, state.damage.core, inside):
            risks.append(Risk(ship, modifiers, jump_odds(tables, modifiers)))
    return min(risks, key=lambda risk: total_of(risk.modifiers), default=None)


def risk_ahead(party: Party) -> Risk | None:
    """That of the journey's next jump, as things stand."""
    journey = party.journey
    if journey is None or journey.in_jump:
        return None
    if any(isinstance(stage, Jump) for stage in journey.stages):
        return risk_of(party, inside=isinstance(journey.stages[0], Jump) and not party.place.clear)
    if not journey.route[1:]:
        return None
    return risk_of(party, unpurified=journey.route[0].fuel not in (None, "refined"))


def enter(draft: CampaignDraft) -> None:
    """Whatever is rolled, the players are told the same."""
    draft.set_screen(jump=None)
    if risk := risk_of(draft.party, inside=not draft.party.place.clear):
        outcome, working = roll_jump(draft.rules.ships.voyage, risk.modifiers, draft.roll("risky jump", risk.ship.id))
        draft.tell(f"The jump of {risk.ship.name}: {_seal(draft, risk.ship.id, outcome)}", [working], hidden=True)
        draft.halt(f"{risk.ship.name} has made a risky jump. Nobody aboard will know how it went until the week is up.")


def overrule(draft: CampaignDraft, outcome: Outcome) -> None:
    journey, rolled = draft.party.journey, draft.screen.jump
    if not (journey and journey.in_jump and rolled):
        raise IllegalError("The party is not in a risky jump.")
    draft.tell(f"The referee rules on the jump: {_seal(draft, rolled.ship, outcome)}", hidden=True)


def _seal(draft: CampaignDraft, ship: str, outcome: Outcome) -> str:
    # To ask for these dice would tell the players that it has gone wrong.
    fate = fate_of(outcome, lambda: 1 + draft.lots("misjump", ship, 6))
    draft.set_screen(jump=RolledJump(ship=ship, fate=fate))
    return foretold(draft.party, fate)


def _emerging(party: Party, fate: Fate) -> Place:
    assert party.journey
    if fate.outcome != "misjump":
        return party.journey.stages[0].to
    starmap, cell = starmap_of(party), stepped(cell_of(party, party.place), fate.step)
    if world := starmap.cells.get(cell):
        return replace(place_at(party, key_of(world)), out=True)
    left = party.place.world
    return Place(world=left, out=True, deep=step_between(starmap.cell_of(party.worlds[left]), cell))


def foretold(party: Party, fate: Fate) -> str:
    if fate.outcome == "clean":
        return "It is clean."
    to = _emerging(party, fate)
    thrown = f"misjumps {counted(fate.parsecs, 'parsec')} {fate.bearing}, and " * (fate.outcome == "misjump")
    where = describe(party, to) if to.deep else f"{counted(fate.days, 'day')} from {to.planet}"
    return f"The ship {thrown}comes out {where}, with a Light hit to its Core."


def goes_wrong(draft: CampaignDraft, stage: Jump) -> bool:
    """At the end of the week. If it does, the party is put where it comes out, with what is left of its journey."""
    party, journey, rolled = draft.party, draft.party.journey, draft.screen.jump
    draft.set_screen(jump=None)
    if not (journey and rolled) or rolled.fate.outcome == "clean":
        return False
    if ship := party.ships.get(rolled.ship):
        damage = struck(ship.card.design, ship.condition.damage, part_for(ship.card.design, "core"), "light")
        draft.put_ship(ship, damage=damage, repairs=jobs_that_stand(ship, damage))
    to, news = _emerging(party, rolled.fate), f"The jump has gone wrong. {foretold(party, rolled.fate)}"
    draft.tell(news)
    draft.halt(news)
    route = journey.route if to == stage.to else ()
    draft.set(
        place=to,
        journey=None if to.deep else Journey(stages=_way_in(party, to, rolled.fate, bool(route[1:])), route=route),
    )
    return True


def _way_in(party: Party, out: Place, fate: Fate, going_on: bool) -> tuple[Stage, ...]:
    planet = replace(out, out=False)
    run = Run(what=f"Make the long way in to {planet.name}", seconds=fate.days * DAY, to=planet, far=True)
    return (run, layover(planet)) if going_on else (run,)


def way_on(party: Party) -> str:
    """What a party in deep space can do."""
    if near := jumps.worlds_within(party, min(jump_number(party), jumps.parsecs_aboard(party))):
        return f"There is fuel for a jump to {' or '.join(world.label for world, _ in near[:_MOST_NAMED])}."
    lack = "of the fuel aboard" if jumps.worlds_within(party, jump_number(party)) else "of one jump"
    if party.career:
        return f"No world is within reach {lack}. Only a tug can bring the party in."
    return (
        f"No world is within reach {lack}. It is for the referee to say what saves the party: ice on a dark comet "
        "(edit the ship's hydrogen), or a rescue (put the party at a world, from the star map)."
    )
