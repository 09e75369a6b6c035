"""What each action does. One that is added to `actions` and has no case here fails the type check."""

from typing import assert_never

from driftline.campaign.clock import passing, waiting
from driftline.campaign.commerce import chandlery, dealing, patrons, terms
from driftline.campaign.party import fleet, health, places, roster, strangers
from driftline.campaign.play import adventures
from driftline.campaign.scenes import battles, calls, fights, jobs
from driftline.campaign.sheets import editing
from driftline.campaign.state import actions
from driftline.campaign.state.draft import CampaignDraft
from driftline.campaign.travel import fuel, journeys, misjumps, routes
from driftline.core.errors import IllegalError, MalformedError
from driftline.personal.calendar import format_span, parse_span


def arrange(draft: CampaignDraft, role: str, action: actions.Arrangement) -> None:
    match action:
        case actions.AddCharacter():
            editing.add_character(draft, role, action)
        case actions.Edit():
            editing.edit(draft, role, action)
        case actions.Write():
            editing.write(draft, role, action)
        case actions.Remove():
            editing.remove(draft, role, action.target)
        case actions.AddPlayer():
            roster.add_player(draft, action.name)
        case actions.AddShip():
            roster.add_ship(draft, action.card, action.name, action.hidden)
        case actions.Refit():
            editing.refit(draft, action)
        case actions.Transfer():
            roster.transfer(draft, action.target)
        case actions.ClearFallen():
            roster.clear_fallen(draft)
        case actions.OfferRoll():
            calls.offer(draft, role, action)
        case actions.Decline():
            calls.decline(draft, role, action.offer)
        case actions.AddStrangers():
            strangers.introduce(draft, action.strangers)
        case actions.KeepTemplate():
            strangers.keep(draft, action)
        case actions.DropTemplate():
            strangers.drop(draft, action.template)
        case _:
            assert_never(action)


def move(draft: CampaignDraft, action: actions.Move, by: str = "") -> str:
    """Gives the words for taking it back. It is the referee's, unless it is `by` a player."""
    if isinstance(action, actions.Deal):
        return dealing.deal(draft, by, action)
    if isinstance(action, actions.Rolling):
        return calls.move(draft, by, action)
    party = draft.party
    match action:
        case actions.OpenBusiness():
            terms.open_business(draft, action)
            return "the opening for business"
        case actions.OfferJob():
            return patrons.offer(draft, action)
        case actions.DoJob():
            return jobs.begin(draft, action)
        case actions.PlayBeat():
            return adventures.play(draft, action, move)
        case actions.LeaveBeat():
            return adventures.leave(draft, action)
        case actions.Advance():
            _advance(draft, action)
            return f"the passing of {format_span(draft.party.now - party.now)}"
        case (
            actions.Fly()
            | actions.JumpTo()
            | actions.FollowRoute()
            | actions.Refuel()
            | actions.Repair()
            | actions.Rest()
        ):
            label, until = _set_about(draft, action)
            if action.wait:
                waiting.wait_until(draft, until)
            return label
        case actions.Aid():
            waiting.first_aid(draft, action)
            return "the first aid"
        case actions.Abandon():
            journeys.abandon(draft)
            return "the change of plans"
        case actions.Overrule():
            misjumps.overrule(draft, action.outcome)
            return "the ruling on the jump"
        case actions.LeaveBehind():
            fleet.leave_behind(draft, ship := fleet.own_ship(party, action.ship))
            return f"the leaving of {ship.name}"
        case actions.Put():
            draft.set(place=places.place_at(party, action.world, action.planet), journey=None)
            draft.tell(f"The party is {places.whereabouts(draft.party)}.")
            return f"the placing of the party at {draft.party.place.name}"
        case actions.Battle():
            battles.open_battle(draft, action)
        case actions.Fight():
            fights.open_fight(draft, action)
        case actions.Harm():
            victim = draft.character(action.target)
            roster.check_off_stage(draft, victim.id, victim.name)
            health.harm(draft, action)
            return f"the harm to {victim.name}"
        case _:
            assert_never(action)
    return "the party's move"


def _advance(draft: CampaignDraft, action: actions.Advance) -> None:
    if bool(action.until) == bool(action.span.strip()):
        raise MalformedError("Give a length of time, such as '3 days', or else what to wait for.")
    if action.until:
        return waiting.wait_until(draft, action.until, action.regardless)
    if not 0 < (seconds := parse_span(action.span)) <= waiting.LONGEST_ADVANCE:
        raise IllegalError(f"The clock moves by 1 second to {format_span(waiting.LONGEST_ADVANCE)} at a time.")
    return passing.advance(draft, seconds, regardless=action.regardless)


def _set_about(draft: CampaignDraft, action: actions.Undertaking) -> tuple[str, actions.Until]:
    party = draft.party
    match action:
        case actions.Rest():
            health.begin_care(draft, action)
            return "the rest", "healed"
        case actions.Repair():
            fleet.begin_repairs(draft, ship := fleet.own_ship(party, action.ship))
            # A crew that is far from any yard is not left adrift for want of money.
            owed = not fleet.at_yard(party)
            chandlery.charge(draft, [chandlery.repair_bill(party, ship)], "repairs", action.price, owed=owed)
            return "the repairs", "repaired"
        case actions.Refuel():
            if not (action.method.startswith("convert-") or (party.journey and party.journey.resting)):
                journeys.check_free(party)
            seconds = fuel.begin(draft, fleet.own_ship(party, action.ship), action)
            passing.advance(draft, seconds)
            return "the refuelling", "fuelled"
        case actions.Fly():
            journeys.check_free(party)
            journeys.fly(draft, to := places.place_at(party, party.place.world, action.planet), action.path)
            return f"the trip to {to.name}", "arrived"
        case actions.JumpTo():
            journeys.check_free(party)
            to = places.place_at(party, action.world, action.planet)
            journeys.jump(draft, to, action.parsecs, action.at_once)
            return f"the jump to {to.planet}", "arrived"
        case actions.FollowRoute():
            journeys.check_free(party)
            return f"the route to {routes.follow(draft, action).label}", "arrived"
        case _:
            assert_never(action)
