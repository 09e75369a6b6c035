"""Whole careers, in which the captain flies both sides of every battle: python -m benchmarks.careers SHIP DEBT SEEDS"""

import sys
from collections import deque
from collections.abc import Callable

from driftline.campaign.career import crew
from driftline.campaign.career.advice import Advice, advice_for
from driftline.campaign.commerce import bank, carriage, offers, patrons
from driftline.campaign.party import fleet, health
from driftline.campaign.party.crews import able
from driftline.campaign.play.acting import act, staged, take_in
from driftline.campaign.state import actions
from driftline.campaign.state.model import Campaign, Party
from driftline.campaign.travel import fuel
from driftline.campaign_service.missions import mission_for
from driftline.catalog.careers import new_career
from driftline.core.dice import KeyedDice, secret_from_seed
from driftline.personal.calendar import DAY
from driftline.simulation.games import Run, play

PLAYER = "player-1"
_RESERVE = 300_000
_WAIT = actions.Advance(span="3 days")


def chores(party: Party) -> actions.Action | None:
    """What any crew does first: it sees to the dying, sells its prizes, and does as the page advises."""
    career, everyone = bank.career_of(party), party.characters.values()
    if dying := next((one for one in everyone if health.is_dying(one.body)), None):
        helper = max(filter(able, everyone), key=lambda one: one.traits.worlds, default=None)
        regardless = actions.Advance(span="1 hour", regardless=True)
        return actions.Aid(patient=dying.id, helper=helper.id) if helper else regardless
    if career.ambush:
        return actions.MeetRaiders(answer="pay")
    for prize in career.prizes:
        return actions.SettlePrize(prize=prize.id)
    if pupil := next((one for one in everyone if "starships" in crew.lessons(party, one)), None):
        return actions.Train(character=pupil.id, trait="starships")
    if advice := advice_for(party):
        return _advised(party, advice)
    if party.journey:
        return actions.Advance(until="arrived")
    return actions.Repay(amount=party.credits - _RESERVE) if party.credits > _RESERVE else None


def _advised(party: Party, advice: Advice) -> actions.Action:
    ship = fleet.own_ship(party)
    steps: dict[str, Callable[[], actions.Action]] = {
        "repay": lambda: actions.Repay(amount=bank.career_of(party).owed),
        "repair": actions.Repair,
        "refuel": lambda: actions.Refuel(
            method=next(it.method for it in fuel.supplies(party, ship) if it.price <= max(0, party.credits)),
            ammunition=False,
        ),
        "wait": lambda: actions.Advance(until="repaired"),
        "rearm": lambda: actions.Refuel(method="port"),
        "tow": actions.Tow,
        "rest": lambda: actions.Rest(tl=health.care_tl(party)),
        "hire": lambda: actions.Hire(replacing=advice.subject),
        "return": lambda: actions.Fly(planet=advice.subject),
        "leave": lambda: actions.JumpTo(world=next(iter(offers.destinations(party)))),
    }
    return steps[advice.step]()


def hauler(party: Party) -> actions.Action:
    """It never fights, and carries the best load between good ports."""
    for world in carriage.bound_for(party):
        return actions.JumpTo(world=world)
    near = [key for key in offers.destinations(party) if party.worlds[key].starport in ("A", "B")]
    best = max(near, key=lambda key: carriage.worth(carriage.best_load(party, key)))
    return actions.Fill(world=best) if carriage.best_load(party, best) else _WAIT


def fighter(party: Party) -> actions.Action:
    """It stays where it is, and takes every battle that is offered there."""
    for job in party.business.jobs:
        return actions.DoJob(job=job.id)
    here = [job for job in offers.port_of(party).jobs if job.kind == "battle" and not patrons.why_not_here(party, job)]
    return actions.TakeJob(job=here[0].id) if here else _WAIT


def career_of(policy: Callable[[Party], actions.Action], card: str, debt: str, seed: int) -> Campaign:
    dice, number = KeyedDice(secret_from_seed(seed)), 0
    campaign = new_career(["Ana"], card, "Kestrel", debt, dice)
    while not bank.career_of(party := campaign.party).ending:
        action, number = chores(party) or policy(party), number + 1
        dice = KeyedDice(secret_from_seed(seed * 10**6 + number))
        written = mission_for(party, action, seed * 10**4 + number)
        campaign, opening = act(campaign, PLAYER, action, dice, written=written)
        if opening:
            [last] = deque(play(Run(opening.setup, ("captain", "captain"), seed), number), maxlen=1)
            campaign = take_in(staged(campaign, "0" * 12), last.step.state, dice).campaign
    return campaign


def main(card: str, debt: str, seeds: int) -> None:
    for seed in range(seeds):
        party = career_of(fighter, card, debt, seed).party
        career = bank.career_of(party)
        assert career.ending
        days, won = (party.now - career.began) // DAY, f"{career.victories} of {career.battles}"
        print(f"{seed}: {career.ending.outcome} after {days} days; battles won {won}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], int(sys.argv[3]))
