"""Running the clock until something is done."""

from collections.abc import Callable

from driftline.campaign.clock.passing import advance, spend
from driftline.campaign.clock.timers import coming
from driftline.campaign.party.crews import able
from driftline.campaign.party.health import is_dying, why_still_hurt
from driftline.campaign.party.places import cell_of
from driftline.campaign.state import actions
from driftline.campaign.state.draft import CampaignDraft, is_hidden
from driftline.campaign.state.model import Party
from driftline.campaign.travel import journeys
from driftline.core.errors import IllegalError
from driftline.personal.calendar import YEAR, format_span
from driftline.personal.micro import tasks
from driftline.personal.micro.health import Health, aid_task, stabilised

LONGEST_ADVANCE = 10 * YEAR


def wait_until(draft: CampaignDraft, until: actions.Until, regardless: bool = False) -> None:
    start = draft.party
    waits: dict[actions.Until, Callable[[Party], bool]] = {
        "healed": lambda party: not any(due.kind in ("healing", "waking") for due in coming(party)),
        "repaired": lambda party: not any(due.kind == "repair" for due in coming(party)),
        "fuelled": lambda party: (
            (_stalled(party) or _resting(party)) and not any(due.kind == "fuel conversion" for due in coming(party))
        ),
        "arrived": _stalled,
        "stop": lambda party: (
            _stalled(party) or (_resting(party) and cell_of(party, party.place) != cell_of(start, start.place))
        ),
        "stage": lambda party: _stalled(party) or _stages_left(party) != _stages_left(start),
        "turn": lambda party: _stalled(party) or party.place != start.place,
    }
    travelling = until in ("arrived", "stop", "stage", "turn")
    advance(draft, LONGEST_ADVANCE, waits[until], regardless, onward=travelling)
    if travelling and _stalled(draft.party) and (reason := journeys.holdup(draft.party)):
        draft.halt(reason)
    if until == "healed" and not draft.party.halt and (reason := why_still_hurt(draft.party)):
        draft.halt(reason)


def _resting(party: Party) -> bool:
    return party.journey is not None and party.journey.resting


def _stages_left(party: Party) -> int:
    return len(party.journey.stages) if party.journey else 0


def _stalled(party: Party) -> bool:
    """There is no journey, or it is held up by something that no timer will end."""
    if party.journey is None:
        return True
    return bool(journeys.holdup(party)) and not any(due.kind in ("repair", "fuel conversion") for due in coming(party))


def first_aid(draft: CampaignDraft, action: actions.Aid) -> None:
    patient, helper, micro = draft.character(action.patient), draft.character(action.helper), draft.rules.people.micro
    if not is_dying(patient.body):
        raise IllegalError(f"{patient.name} is not dying.")
    if is_hidden(helper.id) and not is_hidden(patient.id):
        raise IllegalError(f"{helper.name} is behind the screen. Bring them into the party first.")
    if not (able(helper) and isinstance(helper.body, Health)):
        raise IllegalError(f"{helper.name} is in no state to help.")
    task, start = aid_task(helper.traits.worlds, helper.body.condition, micro), draft.party.now
    tries: list[tasks.Attempt] = []
    while isinstance(body := draft.character(patient.id).body, Health) and is_dying(body):
        tries.append(tasks.attempt(task, draft.roll("first aid", helper.id)))
        draft.show(helper, [tries[-1].working])
        if tries[-1].grade:
            draft.put(draft.character(patient.id), body=stabilised(body))
        if tries[-1].grade or not len(tries) % micro.combat.actions:
            spend(draft, micro.combat.round)
    told = "stabilises" if tries[-1].grade else "cannot save"
    text = f"{helper.name} {told} {patient.name}, in {format_span(draft.party.now - start)}."
    draft.tell(text, (attempt.working for attempt in tries), hidden=is_hidden(patient.id))
