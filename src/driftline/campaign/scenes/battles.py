"""A space battle: set up from the campaign's ships where they are, and taken back in when it is over."""

from msgspec.structs import replace

from driftline.campaign.clock.passing import spend
from driftline.campaign.party import places
from driftline.campaign.party.crews import manned
from driftline.campaign.party.fleet import (
    as_new,
    crewed_ship,
    damage_of,
    in_company,
    keep_condition,
    own_ship,
    wound_crew,
)
from driftline.campaign.party.roster import add_gang, add_ship, role_of
from driftline.campaign.scenes import fights
from driftline.campaign.state import actions
from driftline.campaign.state.draft import CampaignDraft, Opening, is_hidden
from driftline.campaign.state.model import MOST_PLAYERS, Party, Run, SceneInPlay, Vessel
from driftline.core.errors import IllegalError
from driftline.core.game import REFEREE
from driftline.core.words import counted
from driftline.intercept.referee.state import State
from driftline.intercept.rules.checking import check_setup
from driftline.intercept.rules.damage import with_wound
from driftline.intercept.rules.deployment import facing_inward
from driftline.intercept.rules.grid import Square, distance, minus, on_sheet, plus, vectors_within
from driftline.intercept.rules.scenario import MOST_SHIPS, BodyEntry, Goal, Scenario, Setup, ShipEntry, SideEntry
from driftline.intercept.rules.ship import Ship, Wound
from driftline.intercept.rules.terms import BodyKind
from driftline.personal.calendar import MINUTE

OURS, THEIRS = "A", "B"

_SHEET = (55, 65)
# Ships start this far inside the sheet's edge, and clear of any planet's gravity.
_INNER_SHEET = (45, 55)
_CLEAR_OF_BODY = 10
_LARGE_PLANET = 5
_BOARD = (Goal(kind="board"),)
_FATES = {"destroyed": "is destroyed", "escaped": "gets away", "adrift": "drifts away", "jumped": "jumps"}


def _bodies(party: Party) -> tuple[BodyEntry, ...]:
    place, running = party.place, party.journey and isinstance(party.journey.stages[0], Run)
    if not place.planet or (place.out and not running):
        return ()
    if places.at_giant(party, place):
        masses = party.rules.house.system.giant_earth_masses
        return (BodyEntry(kind="small-gas-giant", name=place.planet, earth_masses=masses),)
    size, main = places.size_of(party, place), place.planet == places.system_of(party, place.world).main
    kind: BodyKind = "large-planet" if size >= _LARGE_PLANET else "small-planet"
    air = main and bool(party.worlds[place.world].atmosphere)
    return (BodyEntry(kind=kind, name=place.planet, size=size, air=air),)


def _squares(centre: Square, count: int, near_body: bool) -> list[Square]:
    """The centre and the open squares nearest to it."""
    around = (plus(centre, step) for step in sorted(vectors_within(6), key=distance))
    return [square for square in around if not near_body or distance(square) >= _CLEAR_OF_BODY][:count]


def _their_centre(draft: CampaignDraft, ours: Square, opening: str, near_body: bool) -> Square:
    """In a direction that nobody can foresee."""
    house = draft.rules.house
    apart = {"ambush": house.ambush_range, "search": house.search_range}.get(opening, house.face_to_face)
    ring = [plus(ours, step) for step in vectors_within(apart) if distance(step) == apart]
    fit = [at for at in ring if on_sheet(at, _INNER_SHEET) and (not near_body or distance(at) >= _CLEAR_OF_BODY)]
    return fit[draft.lots("the bearing", "referee", len(fit))]


def _entry(draft: CampaignDraft, ship: Vessel, at: Square, towards: Square, tracked: bool) -> ShipEntry:
    state = ship.condition
    if "destroyed" in (state.damage.hull, state.damage.crew):
        raise IllegalError(f"{ship.name} cannot fight with a Destroyed Hull or Crew.")
    return ShipEntry(
        card="",
        name=ship.name,
        at=at,
        facing=facing_inward(minus(at, towards)),
        tracked=tracked,
        power=state.plant != 0,
        crew=crewed_ship(draft.rules, draft.half(is_hidden(ship.id)), ship).crew,
        damage={part: wound.level for part, wound in state.damage.parts.items()},
        hydrogen=state.stores.hydrogen,
        reaction_mass=state.stores.reaction_mass,
        ammunition=state.stores.ammunition,
    )


def _brief(draft: CampaignDraft, ship: Vessel) -> str:
    posts = manned(draft.rules, ship, draft.half(is_hidden(ship.id)).characters.values())
    crew = "".join(f" {post.replace('-', ' ').capitalize()}: {one.name}." for post, (one, _) in posts.items())
    return f"Put the enemy out of the fight and dock to board it, or get away off the edge of the sheet.{crew}"


def _enemy(draft: CampaignDraft, action: actions.Battle) -> list[Vessel]:
    ships = [draft.ship(key) for key in dict.fromkeys(action.ships)]
    if ours := next((ship for ship in ships if not is_hidden(ship.id)), None):
        raise IllegalError(f"{ours.name} is the party's own. Move it behind the screen first.")
    if action.card:
        ships.append(add_ship(draft, action.card, action.name, hidden=True))
    for ship in ships[-1:] if action.card else ships:
        add_gang(draft, action.crew, ship.id)
    if not ships:
        raise IllegalError("A battle needs an enemy: choose a hidden ship, or a card for a new one.")
    return ships


def open_battle(draft: CampaignDraft, action: actions.Battle) -> None:
    party = draft.party
    if party.journey and party.journey.in_jump:
        raise IllegalError("No ship meets another in jump space.")
    flagship, bodies = own_ship(party), _bodies(party)
    fleets = {OURS: in_company(party), THEIRS: _enemy(draft, action)}
    if sum(map(len, fleets.values())) > MOST_SHIPS:
        raise IllegalError(f"A battle holds at most {MOST_SHIPS} ships.")
    centres = {OURS: (0, _CLEAR_OF_BODY + 2 if bodies else 0)}
    centres[THEIRS] = _their_centre(draft, centres[OURS], action.opening, bool(bodies))
    # A ship that knows of no enemy must not start out facing it.
    towards = {OURS: centres[THEIRS] if action.opening == "face-to-face" else (0, 99), THEIRS: centres[OURS]}
    if action.opening == "search":
        towards[THEIRS] = (0, 0)
    tracked = {OURS: action.opening != "search", THEIRS: action.opening == "face-to-face"}
    titles = {OURS: flagship.name, THEIRS: "The other side"}
    sides, cast = {}, {}
    for side, ships in fleets.items():
        entries: list[ShipEntry] = []
        for ship, at in zip(ships, _squares(centres[side], len(ships), bool(bodies)), strict=True):
            cast[key := f"{side}{len(entries) + 1}"] = ship.id
            entries.append(replace(_entry(draft, ship, at, towards[side], tracked[side]), card=key))
        brief = _brief(draft, ships[0])
        sides[side] = SideEntry(title=titles[side], brief=brief, goals=_BOARD, ships=tuple(entries))
    title = f"Battle {places.describe(party, replace(party.place, out=party.place.out and not bodies))}"
    scenario = Scenario(
        name="campaign",
        title=title,
        turns=draft.rules.house.battle_turns,
        sun=places.sun_factor(party),
        sheet=_SHEET,
        bodies=bodies,
        sides=sides,
    )
    cards = {key: draft.ship(ship).card for key, ship in cast.items()}
    setup = Setup(rules=draft.rules.ships.intercept, scenario=scenario, cards=cards, referee=True, lasting_secrets=True)
    check_setup(setup)
    # Roles not yet given out are seated too, for a friend who turns up late.
    roles = [*party.players, *(role_of(party.joined + more + 1) for more in range(MOST_PLAYERS))]
    seats = {REFEREE: REFEREE, **dict.fromkeys(roles, OURS)}
    draft.set(
        scene=SceneInPlay(kind="intercept", title=title, cast=tuple(ship.id for ship in fleets[OURS]), seats=seats)
    )
    draft.set_screen(cast=cast)
    draft.opening = Opening(setup, {OURS: "human", THEIRS: action.player})


def close_battle(draft: CampaignDraft, scene: SceneInPlay, state: State) -> None:
    """Damage and stores come back, then the time passes, and then Crew hits wound. A docking opens a fight."""
    ships = {key: _as_left(state.ships[name]) for name, key in draft.screen.cast.items()}
    docked = [pair for pair in state.docked if state.ships[pair[0]].side != state.ships[pair[1]].side]
    draft.set(scene=None)
    for key, flown in ships.items():
        keep_condition(draft, key, _with_spares(draft, draft.ship(key), flown))
    spend(draft, state.turn * state.setup.rules.scales[state.space.scale].minutes * MINUTE)
    reason = _docking_told(state, *docked[0]) if docked else state.result.reason if state.result else ""
    draft.tell(f"{scene.title}, {counted(state.turn, 'turn')}. {reason}", game=scene.game)
    for key, flown in ships.items():
        draft.tell(_report(draft.ship(key), flown), hidden=is_hidden(key))
        wound_crew(draft, key, flown)
    flagship = ships[scene.cast[0]]
    if flagship.record.gone == "jumped":
        draft.set(journey=None, place=replace(draft.party.place, out=bool(draft.party.place.planet)))
        draft.halt(f"{flagship.name} jumped out of the battle. Choose Jump to say where to, and to spend the fuel.")
    elif not in_company(draft.party):
        draft.set(journey=None)
    boarding = {draft.screen.cast[name] for pair in docked for name in pair}
    aboard = [one for key in ships if key in boarding for one in draft.aboard(draft.ship(key))]
    draft.set_screen(cast={})
    if any(not is_hidden(one.id) for one in aboard):
        fights.open_boarding(draft, aboard)


def _as_left(ship: Ship) -> Ship:
    """One that fell into a gas giant is as lost as one that was shot apart."""
    if ship.record.gone != "destroyed":
        return ship
    return replace(ship, damage=with_wound(ship.design, ship.damage, "hull", Wound("destroyed")))


def _with_spares(draft: CampaignDraft, ship: Vessel, flown: Ship) -> Ship:
    """Rounds that its magazines could not hold stayed out of the battle, and are still aboard."""
    full = as_new(draft.rules, ship.card).stores.ammunition
    counts = zip(flown.stores.ammunition, ship.condition.stores.ammunition, full, strict=True)
    rounds = tuple(left + max(0, had - most) if left <= most else left for left, had, most in counts)
    return replace(flown, stores=replace(flown.stores, ammunition=rounds))


def _docking_told(state: State, asker: str, other: str) -> str:
    if state.ships[asker].side == OURS:
        return f"{state.ships[asker].name} docked with the enemy."
    return f"The enemy docked with {state.ships[other].name}."


def _report(ship: Vessel, flown: Ship) -> str:
    record = flown.record
    fate = _FATES[record.gone] if record.gone else "is out of the fight" if record.out else "comes through"
    return f"{ship.name} {fate}." if ship.lost else f"{ship.name} {fate}, with {damage_of(ship)}."
