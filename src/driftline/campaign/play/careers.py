"""A player's action in a career. Nothing is remembered, since nothing can be taken back."""

from driftline.campaign.career import course, dockyard, rights
from driftline.campaign.play import handlers
from driftline.campaign.state import actions
from driftline.campaign.state.draft import CampaignDraft
from driftline.campaign.state.model import Party, Screen
from driftline.core.errors import IllegalError

# These leave the reason why the clock stopped on the page.
_TIMELESS = actions.Deal | actions.Repay | actions.Train | actions.SettlePrize


def is_overtaken(party: Party, action: actions.Action, seen: str) -> bool:
    """Any player may move the clock, so two who press at once must not move it twice."""
    return seen != str(party.revision) and not isinstance(action, rights.Paperwork | actions.Deal | actions.Train)


def carry_out(draft: CampaignDraft, role: str, action: actions.Action) -> None:
    if isinstance(action, rights.Paperwork):
        # During a scene the enemy is behind the screen, and no refusal may name it.
        screen, draft.screen = draft.screen, Screen()
        handlers.arrange(draft, role, action)
        draft.screen = screen
        return None
    if isinstance(action, actions.Undo):
        raise IllegalError("In a career, what is done stands.")
    if not isinstance(action, rights.Errand | actions.CareerMove | actions.Refit):
        raise IllegalError(rights.NO_REFEREE)
    rights.check_move(draft.party, action)
    if not isinstance(action, _TIMELESS):
        draft.set(halt="")
    if isinstance(action, actions.Refit):
        dockyard.refit(draft, action)
    elif isinstance(action, actions.CareerMove):
        course.move(draft, role, action)
    else:
        handlers.move(draft, action, role)
    return course.sit_out_a_risky_jump(draft)
