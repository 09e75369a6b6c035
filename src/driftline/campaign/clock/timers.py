"""What will happen by itself to the party's people and ships, and when."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from driftline.campaign.commerce.bank import foreclosure
from driftline.campaign.party.fleet import jobs_in_hand, losing_air
from driftline.campaign.state.model import Half, Party, Vessel
from driftline.campaign.state.tables import CampaignRules
from driftline.personal.calendar import TimerKind
from driftline.personal.rules import timers

Kind = TimerKind | Literal["fuel conversion", "repair", "plant fuel", "bills", "job", "debt"]

NO_AIR = "suffocation"
_MOST_CHOKING_DICE = 20


class Due(NamedTuple):
    """Something that will happen to `name` by itself. The clock stops for one that is `urgent`."""

    seconds: int
    kind: Kind
    subject: str
    name: str
    what: str
    urgent: bool = False


def people_timers(rules: CampaignRules, half: Half) -> list[Due]:
    return sorted(
        Due(seconds, kind, key, one.name, what, urgent)
        for key, one in half.characters.items()
        for seconds, kind, what, urgent in timers(one.body, rules.people)
    )


def _ship_timers(party: Party, ship: Vessel) -> Iterator[Due]:
    state, warning = ship.condition, party.rules.house.plant_warning
    if state.batch:
        yield Due(state.batch.seconds, "fuel conversion", ship.id, ship.name, "has its fuel ready")
    for job in jobs_in_hand(party, ship):
        yield Due(job.seconds, "repair", ship.id, ship.name, f"has its {job.part.title()} repaired")
    if state.air and losing_air(party, ship):
        yield Due(state.air, "air", ship.id, ship.name, "runs out of air", urgent=True)
    if due := choking(party, ship):
        aboard = (one for one in party.characters.values() if one.ship == ship.id and not one.body.dead)
        yield from (Due(due[0], "air", one.id, one.name, "is hurt by suffocation", urgent=True) for one in aboard)
    if state.plant and state.plant > warning:
        yield Due(state.plant - warning, "plant fuel", ship.id, ship.name, "runs low on plant fuel", not ship.left_at)
    elif state.plant:
        yield Due(state.plant, "plant fuel", ship.id, ship.name, "runs out of plant fuel", not ship.left_at)


def _business_timers(party: Party) -> Iterator[Due]:
    business = party.business
    if business.due is not None:
        yield Due(business.due - party.now, "bills", "", "The month's bills", "fall due")
    if party.career and (left := foreclosure(party.career) - party.now) > 0:
        yield Due(left, "debt", "", "The bank", "calls in its debt", urgent=True)
    for job in business.jobs:
        if job.id != business.doing:
            yield Due(job.due - party.now, "job", job.id, job.title, "lapses")


def choking(party: Party, ship: Vessel) -> tuple[int, int] | None:
    """Classic has no rule for air, so it borrows Micro's times: the seconds to the next wound, and its dice.

    Each is a die more than the last, or the halfway step would keep everyone alive for ever.
    """
    if party.system != "classic" or ship.condition.air or not losing_air(party, ship):
        return None
    rule, since = party.rules.people.micro.exposures[NO_AIR], ship.condition.airless
    count = max(0, since - rule.grace) // rule.period + 1
    return rule.grace + count * rule.period - since, min(count, _MOST_CHOKING_DICE)


def coming(party: Party) -> list[Due]:
    """Every timer of the party's, soonest first."""
    ships = [due for ship in party.ships.values() if not ship.lost for due in _ship_timers(party, ship)]
    return sorted([*people_timers(party.rules, party), *ships, *_business_timers(party)])
