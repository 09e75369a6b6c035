"""A space battle: set up from the campaign's ships where they are, and taken back in when it is over."""

from msgspec.structs import replace

from driftline.campaign.clock.passing import spend
from driftline.campaign.party.fleet import as_new, damage_of, in_company, keep_condition, wound_crew
from driftline.campaign.party.roster import add_gang, referee_seat, role_of
from driftline.campaign.scenes import fights
from driftline.campaign.scenes.casting import cast_in, enrol
from driftline.campaign.scenes.staging import staged
from driftline.campaign.scenes.stations import muster_of
from driftline.campaign.state import actions
from driftline.campaign.state.draft import CampaignDraft, Opening, is_hidden
from driftline.campaign.state.model import MOST_PLAYERS, MOST_SHIPS, SceneInPlay, Vessel
from driftline.core.errors import IllegalError
from driftline.core.game import REFEREE
from driftline.core.words import counted
from driftline.intercept.referee.state import State
from driftline.intercept.rules.checking import check_setup
from driftline.intercept.rules.damage import with_wound
from driftline.intercept.rules.deployment import muster
from driftline.intercept.rules.scenario import Setup
from driftline.intercept.rules.ship import Ship, Stores, Wound
from driftline.intercept.rules.terms import FEEDS
from driftline.personal.calendar import MINUTE

_FATES = {
    "destroyed": "is destroyed",
    "escaped": "gets away",
    "adrift": "drifts away",
    "jumped": "jumps",
    "aboard": "stays in its hangar",
}


def scenario_for(draft: CampaignDraft, action: actions.Battle) -> Setup:
    """The one that the referee brought, or else the party's own situation."""
    if draft.party.in_jump:
        raise IllegalError("No ship meets another in jump space.")
    if (action.scenario or action.text) and not draft.written:
        raise IllegalError("That scenario has not been read.")
    return draft.written or staged(draft, action)


def open_battle(draft: CampaignDraft, action: actions.Battle) -> None:
    party = draft.party
    setup, ours, cast, enrolled = cast_in(draft, scenario_for(draft, action), action)
    check_setup(setup)
    for key in enrolled[:1] or dict.fromkeys(action.ships):
        add_gang(draft, action.crew, key)
    # Roles not yet given out are seated too, for a friend who turns up late.
    roles = [*party.players, *(role_of(party.joined + more + 1) for more in range(MOST_PLAYERS))]
    scene = SceneInPlay(
        kind="intercept",
        title=setup.scenario.title or setup.scenario.name,
        cast=tuple(ship.id for ship in in_company(party)),
        seats=referee_seat(party) | dict.fromkeys(roles, ours),
    )
    draft.set(scene=scene)
    draft.set_screen(cast=cast)
    players = dict.fromkeys(setup.scenario.seats, action.player) | {ours: "human"}
    draft.opening = Opening(setup, players, muster_of(draft.party, ours, cast) if action.stations else None)


def close_battle(draft: CampaignDraft, scene: SceneInPlay, state: State) -> None:
    """Damage and stores come back, then the time passes, and then Crew hits wound. A docking opens a fight."""
    cast = dict(draft.screen.cast)
    for ship in state.ships.values():
        if ship.id not in cast and len(draft.screen.ships) < MOST_SHIPS:
            cast[ship.id] = enrol(draft, ship).id
    ships = {key: _as_left(state.ships[name]) for name, key in cast.items()}
    began = {name: berth.ship.stores for name, berth in muster(state.setup, state.space).items()}
    draft.set(scene=None)
    for key, flown in ships.items():
        _take_back(draft, draft.ship(key), flown, began.get(flown.id, flown.stores))
    spend(draft, state.turn * state.setup.rules.scales[state.space.scale].minutes * MINUTE)
    ours = ships[scene.cast[0]].side
    docked = [pair for pair in state.docked if [state.ships[name].side for name in pair].count(ours) == 1]
    reason = _docking_told(state, ours, *docked[0]) if docked else state.result.reason if state.result else ""
    draft.tell(f"{scene.title}, {counted(state.turn, 'turn')}. {reason}", game=scene.game)
    for key, flown in ships.items():
        draft.tell(_report(draft.ship(key), flown), hidden=is_hidden(key))
        wound_crew(draft, key, flown)
    flagship = ships[scene.cast[0]]
    if flagship.record.gone == "jumped":
        draft.set(journey=None, place=replace(draft.party.place, out=not draft.party.place.adrift, moon=""))
        draft.halt(f"{flagship.name} jumped out of the battle. Choose Jump to say where to, and to spend the fuel.")
    elif not in_company(draft.party):
        draft.set(journey=None)
    boarding = {cast.get(name) for pair in docked for name in pair}
    aboard = [one for key in ships if key in boarding for one in draft.aboard(draft.ship(key))]
    draft.set_screen(cast={})
    # A career's enemies have nobody aboard, and no referee to add them. Beating nobody would win the job.
    if any(not is_hidden(one.id) for one in aboard) and not draft.party.career:
        fights.open_boarding(draft, aboard)


def party_won(scene: SceneInPlay, state: State) -> bool | None:
    """None is a draw."""
    sides = set(scene.seats.values()) - {REFEREE}
    finishes = {state.result.finish_of(side) for side in sides} if state.result else {"drawn"}
    return True if "won" in finishes else None if "drawn" in finishes else False


def _as_left(ship: Ship) -> Ship:
    """One that fell into a gas giant is as lost as one that was shot apart."""
    if ship.record.gone != "destroyed":
        return ship
    return replace(ship, damage=with_wound(ship.design, ship.damage, "hull", Wound("destroyed")))


def _take_back(draft: CampaignDraft, ship: Vessel, flown: Ship, began: Stores) -> None:
    """A campaign keeps its ices apart from the stores. What stayed out of the battle is still there."""
    state, design = ship.condition, ship.card.design
    ashore = {kind: max(0, state.feed.get(kind, 0) - getattr(began, kind)) for kind in FEEDS}
    feed = {kind: min(getattr(design.fuel, kind), getattr(flown.stores, kind) + ashore[kind]) for kind in FEEDS}
    wild = bool(flown.record.skimmed or flown.record.converted) and design.fuel.purifier is None
    flown = _with_spares(draft, ship, replace(flown, stores=replace(flown.stores, water=0.0, ammonia=0.0, methane=0.0)))
    ship = keep_condition(draft, ship.id, flown)
    draft.put_ship(ship, feed={kind: held for kind, held in feed.items() if held}, unpurified=state.unpurified or wild)


def _with_spares(draft: CampaignDraft, ship: Vessel, flown: Ship) -> Ship:
    """Rounds that its magazines could not hold stayed out of the battle, and are still aboard."""
    full = as_new(draft.rules, ship.card).stores.ammunition
    counts = zip(flown.stores.ammunition, ship.condition.stores.ammunition, full, strict=True)
    rounds = tuple(left + max(0, had - most) if left <= most else left for left, had, most in counts)
    return replace(flown, stores=replace(flown.stores, ammunition=rounds))


def _docking_told(state: State, ours: str, asker: str, other: str) -> str:
    if state.ships[asker].side == ours:
        return f"{state.ships[asker].name} docked with the enemy."
    return f"The enemy docked with {state.ships[other].name}."


def _report(ship: Vessel, flown: Ship) -> str:
    record = flown.record
    fate = _FATES[record.gone] if record.gone else "is out of the fight" if record.out else "comes through"
    return f"{ship.name} {fate}." if ship.lost else f"{ship.name} {fate}, with {damage_of(ship)}."
