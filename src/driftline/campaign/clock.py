"""The one clock. It runs from each timer to the next, and stops where the party has something to decide.

Only the party's timers stop it: a stop for a hidden one would show the players that something is there.
"""

from collections.abc import Callable, Collection, Iterator
from typing import Literal, NamedTuple

from msgspec.structs import replace

from driftline.campaign import actions, fuel, journeys
from driftline.campaign.crews import able
from driftline.campaign.draft import Draft, is_hidden
from driftline.campaign.fleet import jobs_in_hand, losing_air, work_on
from driftline.campaign.health import is_dying, is_hurt, state_of, suffocate
from driftline.campaign.model import Character, Half, Party, Vessel
from driftline.campaign.tables import Rules
from driftline.core.errors import IllegalError
from driftline.core.working import Working
from driftline.personal.calendar import YEAR, format_span
from driftline.personal.micro import hazards, tasks
from driftline.personal.micro.health import Health, aid_task, stabilised, under_care
from driftline.personal.rules import elapse, status, timers

LONGEST_ADVANCE = 10 * YEAR
MOST_STEPS = 5_000

Kind = Literal["dying", "waking", "healing", "disease", "hazard", "air", "fuel conversion", "repair", "plant fuel"]

_KINDS: dict[str, Kind] = {
    "dies": "dying",
    "wakes": "waking",
    "falls sick": "disease",
    "is hurt by disease": "disease",
    "is hurt by suffocation": "air",
}
_NO_AIR = "suffocation"
_MOST_CHOKING_DICE = 20


class Due(NamedTuple):
    """Something that will happen to `name` by itself. The clock stops for one that is `urgent`."""

    seconds: int
    kind: Kind
    subject: str
    name: str
    what: str
    urgent: bool = False


def people_timers(rules: Rules, half: Half) -> list[Due]:
    return sorted(
        Due(seconds, _KINDS.get(what, "hazard" if "hurt" in what else "healing"), key, one.name, what, urgent)
        for key, one in half.characters.items()
        for seconds, what, urgent in timers(one.body, rules.people)
    )


def _ship_timers(party: Party, ship: Vessel) -> Iterator[Due]:
    state, warning = ship.condition, party.rules.house.plant_warning
    if state.batch:
        yield Due(state.batch.seconds, "fuel conversion", ship.id, ship.name, "has its fuel ready")
    for job in jobs_in_hand(party, ship):
        yield Due(job.seconds, "repair", ship.id, ship.name, f"has its {job.part.title()} repaired")
    if state.air and losing_air(party, ship):
        yield Due(state.air, "air", ship.id, ship.name, "runs out of air", urgent=True)
    if choking := _choking(party, ship):
        aboard = (one for one in party.characters.values() if one.ship == ship.id and not one.body.dead)
        yield from (Due(choking[0], "air", one.id, one.name, "is hurt by suffocation", urgent=True) for one in aboard)
    if state.plant and state.plant > warning:
        yield Due(state.plant - warning, "plant fuel", ship.id, ship.name, "runs low on plant fuel", not ship.left_at)
    elif state.plant:
        yield Due(state.plant, "plant fuel", ship.id, ship.name, "runs out of plant fuel", not ship.left_at)


def _choking(party: Party, ship: Vessel) -> tuple[int, int] | None:
    """Classic has no rule for air, so it borrows Micro's times: the seconds to the next wound, and its dice.

    Each is a die more than the last, or the halfway step would keep everyone alive for ever.
    """
    if party.system != "classic" or ship.condition.air or not losing_air(party, ship):
        return None
    rule, since = party.rules.people.micro.exposures[_NO_AIR], ship.condition.airless
    count = max(0, since - rule.grace) // rule.period + 1
    return rule.grace + count * rule.period - since, min(count, _MOST_CHOKING_DICE)


def coming(party: Party) -> list[Due]:
    """Every timer of the party's, soonest first."""
    ships = [due for ship in party.ships.values() if not ship.lost for due in _ship_timers(party, ship)]
    return sorted([*people_timers(party.rules, party), *ships])


def advance(
    draft: Draft, seconds: int, done: Callable[[Party], bool] = lambda party: False, regardless: bool = False
) -> None:
    """Let time pass until it is up, the party is `done`, or a decision is needed.

    Nothing passes while someone is dying, so that all their minutes are left for first aid.
    """
    known = {
        (due.subject, due.kind) for due in coming(draft.party) if regardless and due.subject not in draft.party.ships
    }
    passing = Passing(draft)
    for _ in range(MOST_STEPS):
        for due in coming(draft.party):
            if due.kind == "dying" and (due.subject, due.kind) not in known:
                draft.halt(f"{due.name} is dying.")
        if not seconds or draft.party.halt or done(draft.party):
            break
        seconds -= passing.step(seconds, known)
    else:
        draft.halt("So much has happened that the clock stops here.")
    passing.close()


def spend(draft: Draft, seconds: int, spared: Collection[str] = ()) -> None:
    """Time that a scene has taken, which nothing can stop. It has passed over the `spared` already."""
    passing = Passing(draft, spared, travelling=False)
    while seconds:
        seconds -= passing.step(seconds, ())
    passing.close()


class Passing:
    """One stretch of time. What each person rolled in it is gathered into as few lines of the journal as will do."""

    def __init__(self, draft: Draft, spared: Collection[str] = (), travelling: bool = True) -> None:
        self._draft, self._spared, self._travelling, self._start = draft, spared, travelling, draft.party.now
        self._rolled: dict[str, list[Working]] = {}

    def step(self, most: int, known: Collection[tuple[str, Kind]]) -> int:
        """Pass time up to the next change, and give the seconds that took."""
        draft, journey = self._draft, self._draft.party.journey
        moving = journey is not None and (self._travelling or journey.in_jump)
        leg = journeys.next_change(draft.party) if moving else None
        if leg:
            journeys.get_going(draft)
        dues = [due for due in coming(draft.party) if due.subject not in self._spared]
        # A jump that needs a ruling stops just inside jump space.
        seconds = 1 if leg and self._travelling and draft.party.halt else most
        seconds = max(1, min(seconds, leg or most, *(due.seconds for due in dues[:1])))
        draft.set(now=draft.party.now + seconds)
        for character in draft.party.characters.values():
            self._live(character, seconds)
        told = set(self._rolled)
        for ship in draft.party.ships.values():
            choking = _choking(draft.party, ship)
            _run_ship(draft, ship, seconds)
            if choking and choking[0] <= seconds:
                for one in (one for one in draft.aboard(ship) if one.id not in self._spared):
                    suffocate(draft, one, choking[1])
                    told.add(one.id)
        for due in dues:
            if due.seconds <= seconds and due.urgent and due.kind != "dying" and (due.subject, due.kind) not in known:
                draft.halt(f"{due.name} {due.what}.")
                if due.subject not in told:
                    draft.tell(f"{due.name} {due.what}.")
        if leg:
            journeys.go_on(draft, seconds, due=seconds == leg)
        breathe(draft)
        return seconds

    def _live(self, character: Character, seconds: int) -> None:
        draft, before = self._draft, character.body
        if character.id in self._spared:
            return
        body, workings = elapse(before, seconds, draft.rules.people, draft.roll("healing", character.id))
        if isinstance(body, Health) and body.care_tl is not None and not is_hurt(body):
            body = under_care(body, None, draft.rules.people.micro)
        if body != before:
            draft.put(character, body=body)
        if workings:
            self._rolled.setdefault(character.id, []).extend(workings)
        if status(body) != status(before) or is_hurt(body) != is_hurt(before):
            self._write(character.id)
        if body.dead and not before.dead and not is_hidden(character.id):
            draft.halt(f"{character.name} is dead.")

    def _write(self, key: str) -> None:
        character = self._draft.character(key)
        body = character.body
        news = "dead" if body.dead else f"at {state_of(body)}" if is_hurt(body) else "back to full health"
        self._draft.tell(f"{character.name} is {news}.", self._rolled.pop(key, ()), hidden=is_hidden(key))

    def close(self) -> None:
        for character in self._draft.screen.characters.values():
            self._live(character, self._draft.party.now - self._start)
        for key in list(self._rolled):
            self._write(key)


def _run_ship(draft: Draft, ship: Vessel, seconds: int) -> None:
    state = ship.condition
    if ship.lost:
        return
    lost = seconds * losing_air(draft.party, ship)
    air, airless = max(0, state.air - lost), 0 if state.air else state.airless + lost
    ship = draft.put_ship(ship, air=air, airless=airless, plant=state.plant and max(0, state.plant - seconds))
    if state.batch and state.batch.seconds > seconds:
        draft.put_ship(ship, batch=replace(state.batch, seconds=state.batch.seconds - seconds))
    elif state.batch:
        ship = fuel.deliver(draft, ship, state.batch)
        draft.tell(f"The fuel is ready: {ship.name} has {ship.condition.stores.hydrogen:g}% of hydrogen.")
    if state.repairs:
        work_on(draft, ship.id, seconds)


def breathe(draft: Draft) -> None:
    """Those aboard a ship with no air suffocate, until its life support works again and refills the reserve."""
    for ship in draft.party.ships.values():
        losing, empty = losing_air(draft.party, ship), not ship.condition.air
        if not losing and ship.condition.air != draft.rules.house.air_reserve:
            draft.put_ship(ship, air=draft.rules.house.air_reserve, airless=0)
        for character in draft.aboard(ship) if empty else ():
            if isinstance(body := character.body, Health):
                draft.put(character, body=(hazards.exposed if losing else hazards.sheltered)(body, _NO_AIR))


def wait_until(draft: Draft, until: actions.Until, regardless: bool = False) -> None:
    start = draft.party
    waits: dict[actions.Until, Callable[[Party], bool]] = {
        "healed": lambda party: not any(due.kind in ("healing", "waking") for due in coming(party)),
        "repaired": lambda party: not any(due.kind == "repair" for due in coming(party)),
        "fuelled": lambda party: _stalled(party) and not any(due.kind == "fuel conversion" for due in coming(party)),
        "arrived": _stalled,
        "stage": lambda party: _stalled(party) or _stages_left(party) < _stages_left(start),
        "turn": lambda party: _stalled(party) or party.place != start.place,
    }
    advance(draft, LONGEST_ADVANCE, waits[until], regardless)
    if until in ("arrived", "stage", "turn") and _stalled(draft.party) and (reason := journeys.holdup(draft.party)):
        draft.halt(reason)


def _stages_left(party: Party) -> int:
    return len(party.journey.stages) if party.journey else 0


def _stalled(party: Party) -> bool:
    """There is no journey, or it is held up by something that no timer will end."""
    if party.journey is None:
        return True
    return bool(journeys.holdup(party)) and not any(due.kind in ("repair", "fuel conversion") for due in coming(party))


def first_aid(draft: Draft, action: actions.Aid) -> None:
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
        if tries[-1].grade:
            draft.put(draft.character(patient.id), body=stabilised(body))
        if tries[-1].grade or not len(tries) % micro.combat.actions:
            spend(draft, micro.combat.round)
    told = "stabilises" if tries[-1].grade else "cannot save"
    text = f"{helper.name} {told} {patient.name}, in {format_span(draft.party.now - start)}."
    draft.tell(text, (attempt.working for attempt in tries), hidden=is_hidden(patient.id))
