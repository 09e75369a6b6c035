"""Patrons and their jobs: offering, taking and ending them. `scenes.jobs` sets about one."""

from msgspec.structs import replace

from driftline.campaign.commerce import trials
from driftline.campaign.commerce.offers import amend_port, amount, danger, destinations, port_of, world_name
from driftline.campaign.commerce.terms import amend, check_dealer, earn
from driftline.campaign.party import holds, places
from driftline.campaign.party.fleet import in_company
from driftline.campaign.state import actions
from driftline.campaign.state.actions import JobKind
from driftline.campaign.state.business import HARDEST, Job, Load
from driftline.campaign.state.commerce_tables import JobRow
from driftline.campaign.state.draft import CampaignDraft
from driftline.campaign.state.model import LONGEST_NOTE, Character, Party
from driftline.core.errors import IllegalError, StaleError, pick
from driftline.core.words import in_credits
from driftline.personal.calendar import DAY, format_date
from driftline.personal.fight.setup import armor_named, weapons_named
from driftline.personal.limits import name_of, words
from driftline.personal.micro import tasks

MOST_JOBS = 6
MOST_OFFERED = 20
_THOUSAND = 1000


def _is_away(row: JobRow) -> bool:
    return row.away or row.kind == "journey"


def offers(draft: CampaignDraft, count: int, kind: JobKind | None = None) -> tuple[Job, ...]:
    """So many different jobs, or fewer if the party could set about no more."""
    party, near = draft.party, list(destinations(draft.party))
    in_hand = {job.title for job in party.business.jobs}
    flies = any(ship.card.design.drive.g for ship in in_company(party)[:1])
    rows = [
        row
        for row in party.rules.commerce.jobs.values()
        if kind in (None, row.kind) and row.title not in in_hand
        if (near or not _is_away(row)) and (flies or row.kind != "battle")
    ]
    drawn = [rows.pop(draft.lots("job", "the port", len(rows))) for _ in range(min(count, len(rows)))]
    return tuple(_made(draft, row, near) for row in drawn)


def _made(draft: CampaignDraft, row: JobRow, near: list[str]) -> Job:
    party = draft.party
    world = near[draft.lots("job's world", "the port", len(near))] if _is_away(row) else party.place.world
    return Job(
        id=draft.new_id("job", False),
        brief=row.brief.replace("{world}", world_name(party, world)),
        world=world,
        pay=amount(draft, "pay", row.pay) * _THOUSAND * danger(party, world),
        due=party.now + row.days * DAY,
        **{key: getattr(row, key) for key in _AS_IN_THE_TABLE},
    )


_AS_IN_THE_TABLE = ("kind", "title", "patron", "tons", "hours", "target", "trait", "skills", "gang", "mission")


def missions(party: Party) -> list[str]:
    return sorted({row.mission for row in party.rules.commerce.jobs.values() if row.mission})


def offer(draft: CampaignDraft, action: actions.OfferJob) -> str:
    """The referee's own job. Whatever would stop it when it is begun is refused now."""
    check_dealer(party := draft.party, "")
    port, world = port_of(party), places.world_named(party, action.world.strip() or party.place.world)
    if len(port.jobs) >= MOST_OFFERED:
        raise IllegalError(f"A port offers at most {MOST_OFFERED} jobs.")
    if action.work == "journey" and world == party.place.world:
        raise IllegalError("A journey needs another world to go to.")
    if action.work == "fight" and not action.gang.count:
        raise IllegalError("A fight needs someone to fight.")
    weapons_named([action.gang.weapon], draft.rules.people.micro)
    armor_named([action.gang.armor], draft.rules.people.micro)
    # A job's target is stated for Micro, and eased for Classic, but the referee means the number that was typed.
    eased = party.rules.commerce.classic_easier * (party.system == "classic")
    job = Job(
        id=draft.new_id("job", False),
        kind=action.work,
        title=name_of(action.title, "A job's title"),
        patron=name_of(action.patron.strip().rstrip(".") or "A patron"),
        brief=words(action.brief, "A job's brief", LONGEST_NOTE),
        world=world,
        pay=action.pay,
        due=party.now + action.days * DAY,
        tons=action.tons * (action.work == "journey"),
        hours=action.hours,
        target=min(action.target + eased, HARDEST),
        trait=action.trait,
        skills=(name_of(action.skill, "A skill"),) if action.skill.strip() else (),
        gang=replace(action.gang, name=name_of(action.gang.name)),
        mission=action.mission and pick(action.mission, missions(party), "mission"),
    )
    amend_port(draft, jobs=(job, *port.jobs))
    return f"the offer of “{job.title}”"


def load_of(job: Job) -> Load:
    return Load(id=job.id, kind="job", count=job.tons, to=job.world, name=job.title)


def why_not_take(party: Party, job: Job) -> str | None:
    if len(party.business.jobs) >= MOST_JOBS:
        return f"The party has {MOST_JOBS} jobs in hand, and no patron trusts it with more."
    if job.due <= party.now:
        return "It is too late for that job."
    return holds.why_no_room(party, load_of(job)) if job.kind == "journey" else None


def take(draft: CampaignDraft, who: str, action: actions.TakeJob) -> str:
    party, port = draft.party, port_of(draft.party)
    if (job := next((job for job in port.jobs if job.id == action.job), None)) is None:
        raise StaleError("That job is no longer on offer. Someone may have taken it just now.")
    if reason := why_not_take(party, job):
        raise IllegalError(reason)
    if job.kind == "journey":
        holds.stow(draft, load_of(job))
    amend_port(draft, jobs=tuple(other for other in port.jobs if other is not job))
    amend(draft, jobs=(*party.business.jobs, job))
    draft.tell(f"{who} takes a job: {job.title}, for {in_credits(job.pay)}, by {format_date(job.due)}. {job.brief}")
    return f"the taking of “{job.title}”"


def in_hand(party: Party, key: str) -> Job:
    if (job := next((job for job in party.business.jobs if job.id == key), None)) is None:
        raise StaleError("The party no longer has that job.")
    return job


def why_not_here(party: Party, job: Job) -> str | None:
    """A battle can begin anywhere in its system, and any other job only on the main world."""
    where = world_name(party, job.world)
    if party.place.world != job.world or party.place.deep or party.in_jump:
        return f"That job is at {where}."
    return None if job.kind == "battle" or places.on_main_world(party) else f"That job is on the ground at {where}."


def workers(party: Party, job: Job) -> list[tuple[Character, tasks.Task]]:
    grades = [tasks.Grade(job.target)]
    return trials.best_first(
        (one, trials.task_of(party, one, job.title, grades, job.trait, job.skills)) for one in trials.fit_for(party, "")
    )


def end(draft: CampaignDraft, job: Job, failure: str = "") -> None:
    """With no `failure` it is done, and pays."""
    business = draft.party.business
    for ship in draft.party.ships.values():
        if any(load.id == job.id for load in ship.condition.manifest):
            draft.put_ship(ship, manifest=tuple(load for load in ship.condition.manifest if load.id != job.id))
    doing = "" if business.doing == job.id else business.doing
    amend(draft, jobs=tuple(other for other in business.jobs if other.id != job.id), doing=doing)
    if not failure:
        earn(draft, job.pay, "job", job.title)
    draft.tell(f"{job.title}: {failure or f'the job is done, and pays {in_credits(job.pay)}'}.")


def close(draft: CampaignDraft, by: str, action: actions.EndJob) -> str:
    if action.paid and by:
        raise IllegalError("Only the referee may rule that a job is done.")
    end(draft, job := in_hand(draft.party, action.job), "" if action.paid else "the party gives the job up")
    return f"the end of “{job.title}”"


def settle(draft: CampaignDraft) -> None:
    """A journey is done by arriving with its load. Any job lapses when it is due."""
    party = draft.party
    aboard = {load.id for load in holds.carried(party)}
    for job in party.business.jobs:
        if job.id in aboard and party.now <= job.due and not why_not_here(party, job):
            end(draft, job)
        elif party.now >= job.due and job.id != party.business.doing:
            end(draft, job, "the time has run out, and nobody pays")


def scene_over(draft: CampaignDraft, won: bool | None) -> None:
    """A scene that nobody won leaves its job in hand. One that has led to a boarding leaves it to that."""
    party = draft.party
    if not party.business.doing or (party.scene and not won):
        return
    job = in_hand(party, party.business.doing)
    amend(draft, doing="")
    if won is not None:
        end(draft, job, "" if won else "the job has failed")
