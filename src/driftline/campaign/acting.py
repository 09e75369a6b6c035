"""Carrying out an action, and taking in a finished scene."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from driftline.campaign import actions, battles, clock, fights, fleet, fuel, health, history, journeys, places, roster
from driftline.campaign.draft import Draft, Opening
from driftline.campaign.model import Campaign, Screen, Waiting
from driftline.campaign.rolls import Asking, answered
from driftline.campaign.sheets import editing
from driftline.core.dice import Dice, DiceNeeded
from driftline.core.errors import DriftlineError, IllegalError, MalformedError
from driftline.core.game import REFEREE
from driftline.intercept.referee.state import State as BattleState
from driftline.intercept.rules.design import Card
from driftline.personal.calendar import format_span, parse_span
from driftline.personal.fight.game import State as FightState


class Acted(NamedTuple):
    """With an `opening`, start that game, and store the campaign that `staged` gives."""

    campaign: Campaign
    opening: Opening | None = None


def draft_for(campaign: Campaign, role: str, dice: Dice, cards: Mapping[str, Card] | None = None) -> Draft:
    """A player's draft has a blank screen, so neither its result nor its refusal can depend on a secret."""
    if role == REFEREE:
        return Draft(campaign, dice, cards)
    if role not in campaign.party.players:
        raise IllegalError("You are no longer a player in this campaign.")
    return Draft(replace(campaign, screen=Screen()), dice)


def act(
    campaign: Campaign, role: str, action: actions.Action, dice: Dice, cards: Mapping[str, Card] | None = None
) -> Acted:
    """`cards` are those that a new ship may have. A move that needs real dice only sets the party's `wanted`."""
    if role != REFEREE and not isinstance(action, actions.PlayerAction):
        raise IllegalError("Only the referee may do that.")
    draft, waiting = draft_for(campaign, role, dice, cards), campaign.screen.waiting
    if isinstance(action, actions.Roll):
        return _go_on(campaign, answered(campaign, role, action), dice, cards)
    if not isinstance(action, actions.TimedAction | actions.Harm):
        return _carry_out(campaign, draft, role, action)
    if (wanted := campaign.party.wanted) is None:
        return _try(campaign, Waiting(action=action), dice, cards)
    if not (isinstance(action, actions.Undo) and waiting and waiting.action):
        raise IllegalError(f"Dice are wanted first, for {wanted.label}.")
    return Acted(_unasked(campaign, dice).finish())


def _unasked(campaign: Campaign, dice: Dice, cards: Mapping[str, Card] | None = None) -> Draft:
    draft = Draft(campaign, dice, cards)
    draft.set(wanted=None)
    draft.set_screen(waiting=None)
    return draft


def _asking(campaign: Campaign, waiting: Waiting, dice: Dice, work: Callable[[Dice], Acted]) -> Acted:
    asking = Asking(campaign, waiting, dice)
    try:
        return work(asking)
    except DiceNeeded as needed:
        asking.put_by(draft := Draft(campaign, dice), needed)
        return Acted(draft.finish())


def _try(campaign: Campaign, waiting: Waiting, dice: Dice, cards: Mapping[str, Card] | None) -> Acted:
    action = waiting.action
    assert action
    return _asking(
        campaign, waiting, dice, lambda asking: _carry_out(campaign, _unasked(campaign, asking, cards), REFEREE, action)
    )


def _go_on(campaign: Campaign, waiting: Waiting, dice: Dice, cards: Mapping[str, Card] | None) -> Acted:
    draft = _unasked(campaign, dice)
    if waiting.action is None:
        draft.set_screen(waiting=waiting)
        return Acted(draft.finish())
    try:
        return _try(campaign, waiting, dice, cards)
    except DriftlineError as error:
        # A sheet has changed meanwhile. The cause may be a secret, so it is not for whoever rolled.
        draft.halt("Things changed while the dice were out, so the move was called off.")
        draft.tell(f"A move was called off. {error}", hidden=True)
        return Acted(draft.finish())


def _carry_out(campaign: Campaign, draft: Draft, role: str, action: actions.Action) -> Acted:
    if isinstance(action, actions.TimedAction):
        if scene := draft.party.scene:
            raise IllegalError(f"A scene is being played: {scene.title}. Finish it first.")
        if isinstance(action, actions.Undo):
            history.undo(draft)
            return Acted(draft.finish())
        draft.set(halt="")
        label = _move(draft, action)
    else:
        label = _arrange(draft, role, action)
    clock.breathe(draft)
    if role != REFEREE:
        draft.before, draft.screen = campaign, campaign.screen
    if draft.opening:
        draft.set_screen(history=())
    elif not draft.party.scene:
        history.remember(draft, label)
    return Acted(draft.finish(), draft.opening)


def _arrange(draft: Draft, role: str, action: actions.Action) -> str:
    """What takes no time. Each gives the words for taking it back."""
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
        case actions.Transfer():
            roster.transfer(draft, action.target)
        case actions.ClearFallen():
            roster.clear_fallen(draft)
        case actions.Harm():
            victim = draft.character(action.target)
            roster.check_off_stage(draft, victim.id, victim.name)
            health.harm(draft, action)
            return f"the harm to {victim.name}"
    return "a change to a sheet"


def _move(draft: Draft, action: actions.TimedAction) -> str:
    party = draft.party
    match action:
        case actions.Advance():
            _advance(draft, action)
            return f"the passing of {format_span(draft.party.now - party.now)}"
        case actions.Fly() | actions.JumpTo() | actions.Refuel() | actions.Repair() | actions.Rest():
            label, until = _set_about(draft, action)
            if action.wait:
                clock.wait_until(draft, until)
            return label
        case actions.Aid():
            clock.first_aid(draft, action)
            return "the first aid"
        case actions.Abandon():
            journeys.abandon(draft)
            return "the change of plans"
        case actions.Put():
            draft.set(place=places.place_at(party, action.world, action.planet), journey=None)
            draft.tell(f"The party is {places.whereabouts(draft.party)}.")
        case actions.Battle():
            battles.open_battle(draft, action)
        case actions.Fight():
            fights.open_fight(draft, action)
    return "the party's move"


def _advance(draft: Draft, action: actions.Advance) -> None:
    if bool(action.until) == bool(action.span.strip()):
        raise MalformedError("Give a length of time, such as '3 days', or else what to wait for.")
    if action.until:
        return clock.wait_until(draft, action.until, action.regardless)
    if not 0 < (seconds := parse_span(action.span)) <= clock.LONGEST_ADVANCE:
        raise IllegalError(f"The clock moves by 1 second to {format_span(clock.LONGEST_ADVANCE)} at a time.")
    return clock.advance(draft, seconds, regardless=action.regardless)


def _set_about(
    draft: Draft, action: actions.Fly | actions.JumpTo | actions.Refuel | actions.Repair | actions.Rest
) -> tuple[str, actions.Until]:
    party = draft.party
    if isinstance(action, actions.Rest):
        health.begin_care(draft, action)
        return "the rest", "healed"
    if isinstance(action, actions.Repair):
        fleet.begin_repairs(draft, fleet.own_ship(party, action.ship))
        _pay(draft, action.price)
        return "the repairs", "repaired"
    if party.journey and not (isinstance(action, actions.Refuel) and action.method.startswith("convert-")):
        raise IllegalError(f"The party is busy: {party.journey.stages[0].what}. Finish that, or give it up.")
    if isinstance(action, actions.Refuel):
        seconds = fuel.begin(draft, fleet.own_ship(party, action.ship), action.method)
        _pay(draft, action.price)
        clock.advance(draft, seconds)
        return "the refuelling", "fuelled"
    if isinstance(action, actions.Fly):
        journeys.fly(draft, to := places.place_at(party, party.place.world, action.planet), action.path)
        return f"the trip to {to.planet}", "arrived"
    journeys.jump(draft, to := places.place_at(party, action.world, action.planet), action.parsecs)
    return f"the jump to {to.planet}", "arrived"


def _pay(draft: Draft, price: int) -> None:
    """The party may go into debt."""
    if price:
        draft.set(credits=draft.party.credits - price)
        draft.tell(f"The party spends Cr{price:,}.")


def staged(campaign: Campaign, game: str) -> Campaign:
    """The campaign, now that its scene's game has this id."""
    assert campaign.party.scene
    return replace(campaign, party=replace(campaign.party, scene=replace(campaign.party.scene, game=game)))


def take_in(campaign: Campaign, state: BattleState | FightState | None, dice: Dice) -> Acted:
    """Close the scene with its game's last state, or with None if the game has been deleted.

    The one document both gains the result and loses the scene, so no result can be taken twice. If its wounds
    need real dice, the scene stays: call this again once the party's `wanted` has been answered.
    """
    waiting = campaign.screen.waiting or Waiting()
    return _asking(campaign, waiting, dice, lambda asking: _close(_unasked(campaign, asking), state))


def _close(draft: Draft, state: BattleState | FightState | None) -> Acted:
    scene = draft.party.scene
    assert scene
    if isinstance(state, BattleState):
        battles.close_battle(draft, scene, state)
    elif state:
        fights.close_fight(draft, scene, state)
    else:
        draft.set(scene=None)
        draft.set_screen(cast={})
        draft.tell(f"{scene.title}: its game was deleted, and nothing came of it.")
    clock.breathe(draft)
    return Acted(draft.finish(), draft.opening)
