"""Time passing. It runs from each timer to the next, and stops where the party has something to decide.

Only the party's timers stop it: a stop for a hidden one would show the players that something is there.
"""

from collections.abc import Callable, Collection

from msgspec.structs import replace

from driftline.campaign.clock.timers import NO_AIR, Kind, choking, coming
from driftline.campaign.commerce.settling import keep_accounts
from driftline.campaign.party.fleet import losing_air, work_on
from driftline.campaign.party.health import is_hurt, state_of, suffocate
from driftline.campaign.state.draft import CampaignDraft, is_hidden
from driftline.campaign.state.model import Character, Party, Vessel
from driftline.campaign.travel import fuel, journeys, raiders, routes
from driftline.core.working import Working
from driftline.personal.calendar import LONGEST
from driftline.personal.micro import hazards
from driftline.personal.micro.health import Health, under_care
from driftline.personal.rules import elapse, status

MOST_STEPS = 5_000


def advance(
    draft: CampaignDraft,
    seconds: int,
    done: Callable[[Party], bool] = lambda party: False,
    regardless: bool = False,
    onward: bool = False,
) -> None:
    """Let time pass until it is up, the party is `done`, or a decision is needed.

    Nothing passes while someone is dying, so that all their minutes are left for first aid. A route goes on from its
    stops only if `onward`.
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
        if onward:
            routes.go_on(draft)
        seconds -= passing.step(seconds, known)
    else:
        draft.halt("So much has happened that the clock stops here.")
    passing.close()


def spend(draft: CampaignDraft, seconds: int, spared: Collection[str] = ()) -> None:
    """Time that a scene has taken, which nothing can stop. It has passed over the `spared` already."""
    passing = Passing(draft, spared, travelling=False)
    while seconds:
        seconds -= passing.step(seconds, ())
    passing.close()


def catch_up(draft: CampaignDraft, since: int) -> None:
    """A player's move is made without the screen, so the time that it took passes there afterwards."""
    if draft.party.now > since:
        Passing(draft).close(since)


class Passing:
    """One stretch of time. What each person rolled in it is gathered into as few lines of the journal as will do."""

    def __init__(self, draft: CampaignDraft, spared: Collection[str] = (), travelling: bool = True) -> None:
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
            gasp = choking(draft.party, ship)
            _run_ship(draft, ship, seconds)
            if gasp and gasp[0] <= seconds:
                for one in (one for one in draft.aboard(ship) if one.id not in self._spared):
                    suffocate(draft, one, gasp[1])
                    told.add(one.id)
        for due in dues:
            if due.seconds <= seconds and due.urgent and due.kind != "dying" and (due.subject, due.kind) not in known:
                draft.halt(f"{due.name} {due.what}.")
                if due.subject not in told:
                    draft.tell(f"{due.name} {due.what}.")
        if leg:
            journeys.go_on(draft, seconds, due=seconds == leg)
            raiders.look_out(draft)
        update_air(draft)
        keep_accounts(draft)
        return seconds

    def _live(self, character: Character, seconds: int) -> None:
        draft, before = self._draft, character.body
        if character.id in self._spared:
            return
        body, workings = elapse(before, min(seconds, LONGEST), draft.rules.people, draft.roll("healing", character.id))
        if isinstance(body, Health) and body.care_tl is not None and not is_hurt(body):
            body = under_care(body, None, draft.rules.people.micro)
        if body != before:
            draft.put(character, body=body)
        if workings:
            self._rolled.setdefault(character.id, []).extend(workings)
            draft.show(character, workings)
        if status(body) != status(before) or is_hurt(body) != is_hurt(before):
            self._write(character.id)
        if body.dead and not before.dead and not is_hidden(character.id):
            draft.halt(f"{character.name} is dead.")

    def _write(self, key: str) -> None:
        character = self._draft.character(key)
        body = character.body
        news = "dead" if body.dead else f"at {state_of(body)}" if is_hurt(body) else "back to full health"
        self._draft.tell(f"{character.name} is {news}.", self._rolled.pop(key, ()), hidden=is_hidden(key))

    def close(self, since: int | None = None) -> None:
        for character in self._draft.screen.characters.values():
            self._live(character, self._draft.party.now - (self._start if since is None else since))
        for key in list(self._rolled):
            self._write(key)


def _run_ship(draft: CampaignDraft, ship: Vessel, seconds: int) -> None:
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


def update_air(draft: CampaignDraft) -> None:
    """Those aboard a ship with no air suffocate, until its life support works again and refills the reserve."""
    for ship in draft.party.ships.values():
        losing, empty = losing_air(draft.party, ship), not ship.condition.air
        if not losing and ship.condition.air != draft.rules.house.air_reserve:
            draft.put_ship(ship, air=draft.rules.house.air_reserve, airless=0)
        for character in draft.aboard(ship) if empty else ():
            if isinstance(body := character.body, Health):
                draft.put(character, body=(hazards.exposed if losing else hazards.sheltered)(body, NO_AIR))
