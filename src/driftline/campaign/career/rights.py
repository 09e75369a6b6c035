"""What a career's players may ask for. Whatever is not listed here is a referee's, and so nobody's."""

from driftline.campaign.commerce.bank import career_of
from driftline.campaign.party.health import care_tl
from driftline.campaign.state import actions
from driftline.campaign.state.model import Party
from driftline.core.errors import IllegalError
from driftline.personal.calendar import format_span, parse_span

NO_REFEREE = "A career has no referee, so nobody may do that."

Paperwork = actions.Edit | actions.Write | actions.Remove
Errand = (
    actions.Deal
    | actions.DoJob
    | actions.Advance
    | actions.Undertaking
    | actions.Abandon
    | actions.LeaveBehind
    | actions.Aid
)
_IN_AN_AMBUSH = actions.MeetRaiders | actions.Aid


def check_move(party: Party, action: Errand | actions.CareerMove | actions.Refit) -> None:
    career = career_of(party)
    if career.ending:
        raise IllegalError(f"This career is over. {career.ending.text}")
    if party.scene:
        raise IllegalError(f"A scene is being played: {party.scene.title}. Finish it first.")
    if career.ambush and not isinstance(action, _IN_AN_AMBUSH):
        raise IllegalError("The raiders are waiting for an answer.")
    match action:
        case actions.Refuel() | actions.Repair() if action.price is not None:
            raise IllegalError("In a career the port sets its own prices.")
        case actions.Rest() if (action.tl or 0) > care_tl(party):
            raise IllegalError(f"The best care at hand is of tech level {care_tl(party)}.")
        case actions.DoJob() if action.player != actions.DoJob(job="").player:
            raise IllegalError("In a career the captain flies the enemy.")
        case actions.Advance() if action.span.strip() and parse_span(action.span) > career.tables.longest_wait:
            raise IllegalError(f"In a career, wait at most {format_span(career.tables.longest_wait)} at a time.")
        case actions.LeaveBehind() if action.ship in ("", party.flagship):
            raise IllegalError("The flagship cannot be left behind. Move the flag first.")
