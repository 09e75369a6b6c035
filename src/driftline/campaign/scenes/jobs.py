"""Setting about a patron's job: its task, its fight or its battle."""

from typing import assert_never

from driftline.campaign.clock.passing import spend
from driftline.campaign.commerce import patrons, trials
from driftline.campaign.commerce.terms import amend
from driftline.campaign.party.health import check_nobody_dying
from driftline.campaign.scenes import battles, fights
from driftline.campaign.state import actions
from driftline.campaign.state.draft import CampaignDraft
from driftline.core.errors import IllegalError
from driftline.personal.calendar import HOUR
from driftline.personal.micro import tasks


def begin(draft: CampaignDraft, action: actions.DoJob) -> str:
    """A battle's mission must have been generated, as the draft's `written`. Gives the words for taking it back."""
    job = patrons.in_hand(draft.party, action.job)
    if reason := patrons.why_not_here(draft.party, job):
        raise IllegalError(reason)
    check_nobody_dying(draft.party)
    amend(draft, doing=job.id)
    match job.kind:
        case "journey":
            raise IllegalError("That job is done by arriving with its load, which is no longer with the party.")
        case "task":
            one, task = trials.chosen(draft.party, action.character, patrons.workers(draft.party, job))
            attempt = tasks.attempt(task, draft.roll(job.title, one.id))
            spend(draft, job.hours * HOUR)
            draft.tell(f"{one.name} {'succeeds' if attempt.grade else 'fails'}.", [attempt.working])
            patrons.scene_over(draft, bool(attempt.grade))
        case "fight":
            fights.open_fight(draft, actions.Fight(gang=job.gang))
        case "battle":
            battles.open_battle(draft, actions.Battle(scenario=job.title, player=action.player, stations=True))
        case _:
            assert_never(job.kind)
    return f"the work on “{job.title}”"
