"""Running an adventure. A beat is one move, made of actions that the referee could have sent by hand."""

from collections.abc import Callable

from msgspec.structs import replace

from driftline.campaign.commerce import patrons
from driftline.campaign.commerce.offers import amend_port, port_of
from driftline.campaign.commerce.settling import settle
from driftline.campaign.party import places
from driftline.campaign.sheets import editing
from driftline.campaign.state import actions
from driftline.campaign.state.adventure import Beat, Bookmark
from driftline.campaign.state.business import Job
from driftline.campaign.state.draft import CampaignDraft
from driftline.core.errors import IllegalError, StaleError
from driftline.core.game import REFEREE


def play(draft: CampaignDraft, action: actions.PlayBeat, move: Callable[[CampaignDraft, actions.Move], str]) -> str:
    """Gives the words for taking it back."""
    beat, bookmark = _open_at(draft, action.beat)
    if bookmark.played:
        raise StaleError("That beat has been played already.")
    draft.tell(beat.aloud)
    if beat.job:
        _hire(draft, beat.job)
    for step in beat.steps:
        if isinstance(step, actions.Edit):
            fields = editing.sheet_for(draft, REFEREE, step.target).fields
            editing.edit(draft, REFEREE, replace(step, was={key: field.value for key, field in fields.items()}))
        else:
            move(draft, step)
        # The next step may need the offers of a port that this one has reached.
        settle(draft)
    turn_to(draft, Bookmark(action.beat, played=True))
    return f"“{beat.title}”"


def leave(draft: CampaignDraft, action: actions.LeaveBeat) -> str:
    """Nothing of the party's changes, so the players cannot tell that a beat was skipped."""
    beat, _ = _open_at(draft, action.beat)
    turn_to(draft, Bookmark(action.beat + 1))
    return f"the turning of the page from “{beat.title}”"


def turn_to(draft: CampaignDraft, bookmark: Bookmark | None) -> None:
    if bookmark and (adventure := draft.screen.adventure):
        draft.set_screen(adventure=replace(adventure, bookmark=bookmark))


def _open_at(draft: CampaignDraft, number: int) -> tuple[Beat, Bookmark]:
    if (adventure := draft.screen.adventure) is None:
        raise IllegalError("This campaign has no written adventure.")
    if adventure.beat is None or adventure.bookmark.beat != number:
        raise StaleError("The adventure is not at that beat. Look at it again.")
    return adventure.beat, adventure.bookmark


def _hire(draft: CampaignDraft, job: Job) -> None:
    party = draft.party
    job = replace(job, id=draft.new_id("job", False), world=places.place_at(party, job.world, "").world)
    amend_port(draft, jobs=(*port_of(party).jobs, replace(job, due=party.now + job.due)))
    patrons.take(draft, "The party", actions.TakeJob(job=job.id))
