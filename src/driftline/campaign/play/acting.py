"""Carrying out an action, and taking in a finished scene."""

from collections.abc import Callable, Mapping
from hashlib import sha256
from typing import NamedTuple, assert_never

import msgspec
from msgspec.structs import replace

from driftline.campaign.career import course, rights
from driftline.campaign.clock.passing import catch_up, update_air
from driftline.campaign.commerce import patrons
from driftline.campaign.commerce.settling import settle
from driftline.campaign.play import careers, handlers, history
from driftline.campaign.play.rolls import answered, real_dice, waiting_for
from driftline.campaign.scenes import battles, fights
from driftline.campaign.state import actions
from driftline.campaign.state.draft import CampaignDraft, Opening
from driftline.campaign.state.model import Campaign, Screen, Waiting
from driftline.core.dice import Dice, DiceNeeded
from driftline.core.errors import DriftlineError, IllegalError
from driftline.core.game import REFEREE
from driftline.intercept.referee.state import State as BattleState
from driftline.intercept.rules.design import Card
from driftline.intercept.rules.scenario import Setup
from driftline.personal.fight.game import State as FightState

_LEAVES_A_HALT = actions.Harm | actions.Overrule | actions.Deal | actions.OfferJob | actions.Rolling | actions.LeaveBeat


class Acted(NamedTuple):
    """With an `opening`, start that game, and store the campaign that `staged` gives."""

    campaign: Campaign
    opening: Opening | None = None


def draft_for(campaign: Campaign, role: str, dice: Dice, cards: Mapping[str, Card] | None = None) -> CampaignDraft:
    """A player's draft has a blank screen, so neither its result nor its refusal can depend on a secret."""
    if role == REFEREE:
        return CampaignDraft(campaign, dice, cards)
    if role not in campaign.party.players:
        raise IllegalError("You are no longer a player in this campaign.")
    return CampaignDraft(replace(campaign, screen=Screen()), dice)


def act(
    campaign: Campaign,
    role: str,
    action: actions.Action,
    dice: Dice,
    cards: Mapping[str, Card] | None = None,
    written: Setup | None = None,
) -> Acted:
    """A move that needs real dice only sets the party's `wanted`.

    `cards` are those that a new ship may have, and `written` is the scenario that a battle's action names.
    """
    if campaign.party.career:
        return _in_a_career(campaign, role, action, dice, written)
    if isinstance(action, actions.CareerMove):
        raise IllegalError("That belongs to a career, and this campaign has a referee.")
    if role != REFEREE and not isinstance(action, actions.PlayerAction):
        raise IllegalError("Only the referee may do that.")
    draft, waiting = draft_for(campaign, role, dice, cards), campaign.screen.waiting
    if isinstance(action, actions.Roll):
        return _go_on(campaign, answered(campaign, role, action), dice, cards)
    if isinstance(action, actions.Arrangement):
        handlers.arrange(draft, role, action)
        return _finished(campaign, draft, role)
    if isinstance(action, actions.Undo) and waiting and waiting.action:
        return Acted(_unasked(campaign, dice).finish())
    if wanted := campaign.party.wanted:
        raise IllegalError(f"Dice are wanted first, for {wanted.label}.")
    if (scene := campaign.party.scene) and not isinstance(action, actions.Harm):
        raise IllegalError(f"A scene is being played: {scene.title}. Finish it first.")
    if isinstance(action, actions.Undo):
        history.undo(draft)
        update_air(draft)
        return Acted(draft.finish())
    return _try(campaign, Waiting(action=action, by="" if role == REFEREE else role), dice, cards, written)


def _in_a_career(campaign: Campaign, role: str, action: actions.Action, dice: Dice, written: Setup | None) -> Acted:
    """Its players work on the real screen, which is empty but while a scene is played."""
    if role not in campaign.party.players:
        raise IllegalError(rights.NO_REFEREE)
    draft = CampaignDraft(campaign, dice)
    draft.written = written
    careers.carry_out(draft, role, action)
    return _settled(draft)


def _settled(draft: CampaignDraft) -> Acted:
    update_air(draft)
    settle(draft)
    if draft.party.career:
        course.follow_up(draft)
    return Acted(draft.finish(), draft.opening)


def amend(campaign: Campaign, role: str, dice: Dice, work: Callable[[CampaignDraft], None]) -> Acted:
    """A change that is no action, such as adding what a file holds."""
    if campaign.party.career:
        raise IllegalError(rights.NO_REFEREE)
    work(draft := draft_for(campaign, role, dice))
    return _finished(campaign, draft, role)


def moment_of(campaign: Campaign) -> str:
    """What the referee's moves are drawn for. A note, a name or a player's edit leaves it as it is."""
    party, history = campaign.party, campaign.screen.history
    last = [(move.label, move.entries) for move in history[-1:]]
    facts = (party.now, party.place, party.journey, party.scene, bool(party.wanted), len(history), last)
    return sha256(msgspec.json.encode(facts)).hexdigest()[:12]


def _unasked(campaign: Campaign, dice: Dice, cards: Mapping[str, Card] | None = None) -> CampaignDraft:
    draft = CampaignDraft(campaign, dice, cards)
    draft.set(wanted=None)
    draft.set_screen(waiting=None)
    return draft


def _asking(
    campaign: Campaign,
    waiting: Waiting,
    dice: Dice,
    cards: Mapping[str, Card] | None,
    work: Callable[[CampaignDraft], Acted],
) -> Acted:
    draft = _unasked(campaign, asking := real_dice(campaign, waiting, dice), cards)
    try:
        return work(draft)
    except DiceNeeded as needed:
        return Acted(waiting_for(needed, waiting, draft, asking))


def _try(
    campaign: Campaign, waiting: Waiting, dice: Dice, cards: Mapping[str, Card] | None, written: Setup | None = None
) -> Acted:
    def work(draft: CampaignDraft) -> Acted:
        assert waiting.action
        draft.written = written
        if not isinstance(waiting.action, _LEAVES_A_HALT):
            draft.set(halt="")
        unasked = replace(campaign, screen=draft.screen)
        if waiting.by:
            draft.screen = _with_jump(Screen(), draft.screen)
        return _finished(unasked, draft, waiting.by or REFEREE, handlers.move(draft, waiting.action, waiting.by))

    return _asking(campaign, waiting, dice, cards, work)


def _with_jump(screen: Screen, source: Screen) -> Screen:
    """The time of a player's roll may begin or end a risky jump, whose fate and working are behind the screen."""
    return replace(screen, jump=source.jump, journal=source.journal, serial=source.serial)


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


def _finished(campaign: Campaign, draft: CampaignDraft, role: str, label: str = "") -> Acted:
    """A player's change can be taken back only if it is a move, which has a `label`."""
    update_air(draft)
    settle(draft)
    if role != REFEREE:
        draft.before, draft.screen = campaign, _with_jump(campaign.screen, draft.screen) if label else campaign.screen
        catch_up(draft, campaign.party.now)
    if draft.opening:
        draft.set_screen(history=())
    elif not draft.party.scene and (label or role == REFEREE):
        history.remember(draft, label, "" if role == REFEREE else role)
    return Acted(draft.finish(), draft.opening)


def staged(campaign: Campaign, game: str) -> Campaign:
    """The campaign, now that its scene's game has this id."""
    assert campaign.party.scene
    return replace(campaign, party=replace(campaign.party, scene=replace(campaign.party.scene, game=game)))


def take_in(campaign: Campaign, state: BattleState | FightState, dice: Dice) -> Acted:
    """Close the scene with its game's last state.

    The one document both gains the result and loses the scene, so no result can be taken twice. If its wounds
    need real dice, the scene stays: call this again once the party's `wanted` has been answered.
    """
    waiting = campaign.screen.waiting or Waiting()
    return _asking(campaign, waiting, dice, None, lambda draft: _close(draft, state))


def _close(draft: CampaignDraft, state: BattleState | FightState) -> Acted:
    scene = draft.party.scene
    assert scene
    match state:
        case BattleState():
            battles.close_battle(draft, scene, state)
            won = battles.party_won(scene, state)
            if draft.party.career:
                course.battle_over(draft, state, next(iter(scene.seats.values())), won)
        case FightState():
            fights.close_fight(draft, scene, state)
            won = fights.party_won(state)
        case _:
            assert_never(state)
    patrons.scene_over(draft, won)
    return _settled(draft)


def drop_scene(campaign: Campaign, dice: Dice, cause: str | None = None) -> Acted:
    """Close the scene with no result: its game was deleted, or there is a `cause`, which may be secret."""
    scene, draft = campaign.party.scene, _unasked(campaign, dice)
    assert scene
    draft.set(scene=None)
    draft.set_screen(cast={})
    patrons.scene_over(draft, None)
    if cause is None:
        draft.tell(f"{scene.title}: its game was deleted, and nothing came of it.")
    else:
        draft.tell(f"{scene.title}: its result could not be taken in.", game=scene.game)
        draft.tell(f"Why the result of “{scene.title}” was not taken in: {cause}", hidden=True)
        remedy = " The referee can look back at it, and edit the sheets." * (not draft.party.career)
        draft.halt(f"The scene's result could not be taken in.{remedy}")
    if draft.party.career:
        course.scene_dropped(draft)
    return Acted(draft.finish())
