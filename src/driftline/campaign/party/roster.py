"""Players, characters and ships: adding them, removing them, and moving them from behind the screen."""

from collections.abc import Sequence

from msgspec.structs import replace

from driftline.campaign.party.crews import free_station, skill_at, stations_of, with_hands
from driftline.campaign.party.fleet import as_new, in_company
from driftline.campaign.state import actions
from driftline.campaign.state.draft import CampaignDraft, is_hidden
from driftline.campaign.state.model import MOST_CHARACTERS, MOST_PLAYERS, MOST_SHIPS, Character, Gather, Party, Vessel
from driftline.core.errors import IllegalError, MalformedError, fold, pick, quote
from driftline.core.game import REFEREE
from driftline.core.mappings import without
from driftline.core.words import counted
from driftline.intercept.rules.design import Card
from driftline.personal.classic.wounds import wounds_of
from driftline.personal.fight.setup import armor_named, weapons_named
from driftline.personal.limits import LONGEST_NAME, free_name, name_of
from driftline.personal.micro.arms import title
from driftline.personal.micro.characters import Traits, survival
from driftline.personal.micro.health import health_of
from driftline.personal.rules import Body
from driftline.shipyard.specification import Specification

# The seat of players who have nobody in a fight.
ONLOOKERS = "Onlookers"
AVERAGE_UPP = "777777"


def role_of(number: int) -> str:
    return f"player-{number}"


def referee_seat(party: Party) -> dict[str, str]:
    """By role, for a scene's seats. A career has none."""
    return {} if party.career else {REFEREE: REFEREE}


def player_name(party: Party, typed: str, role: str = "") -> str:
    """A player's name is their seat's in a fight, so no two may be alike."""
    name = name_of(typed, "A player's name")
    if fold(name) in map(fold, (REFEREE, ONLOOKERS, *without(party.players, role).values())):
        raise IllegalError(f"The name {quote(name)} is taken. Choose another.")
    return name


def add_player(draft: CampaignDraft, typed: str) -> None:
    party = draft.party
    if len(party.players) >= MOST_PLAYERS:
        raise IllegalError(f"A campaign has at most {MOST_PLAYERS} players.")
    draft.set(players={**party.players, role_of(party.joined + 1): player_name(party, typed)}, joined=party.joined + 1)


def average_body(party: Party, combat: int) -> Body:
    rules = party.rules.people
    return (
        health_of(survival(combat, rules.micro))
        if party.system == "micro"
        else wounds_of((7, 7, 7), None, rules.classic)
    )


def enlist(draft: CampaignDraft, character: Character, hidden: bool, numbered: bool = False) -> Character:
    """Someone who joins the party with no station takes a vacant one."""
    others = draft.half(hidden).characters
    if len(others) >= MOST_CHARACTERS:
        raise IllegalError(f"There is room for at most {MOST_CHARACTERS} characters. Remove some first.")
    name = free_name(character.name, (other.name for other in others.values()), numbered)
    character = draft.put(character, id=draft.new_id("character", hidden), name=name)
    if not hidden:
        if character.ship and not (character.stations or character.body.dead or character.natural):
            stations = free_station(draft.rules, draft.ship(character.ship), character, others.values())
            character = draft.put(character, stations=stations)
        draft.tell(f"{name} joins the party.")
    return character


def share_stations(draft: CampaignDraft, keys: Sequence[str]) -> None:
    """Of several who join at once, the ablest choose first, so that the pilot is not just whoever was listed first."""
    crew = [draft.put(one, stations=()) for one in map(draft.character, keys) if one.ship and not one.body.dead]

    def best(one: Character) -> int:
        return max(skill_at(draft.rules, one, post) for post in stations_of(draft.ship(one.ship)))

    for one in sorted(crew, key=best, reverse=True):
        draft.put(one, stations=free_station(draft.rules, draft.ship(one.ship), one, draft.party.characters.values()))


def take_stations(draft: CampaignDraft, before: Character, one: Character, role: str) -> None:
    """Whoever holds a station that `one` has just taken gives it up. A player cannot take another player's."""
    hidden = is_hidden(one.id)
    for post in (post for post in one.stations if post not in before.stations or one.ship != before.ship):
        station = title(post).capitalize()
        if not one.ship or post not in stations_of(draft.ship(one.ship)):
            if post in before.stations:
                continue
            raise IllegalError(f"{station}: {one.name} is aboard no ship that has this station.")
        for holder in draft.aboard(draft.ship(one.ship)):
            if holder.id == one.id or post not in holder.stations:
                continue
            if role != REFEREE and holder.player not in ("", role):
                raise IllegalError(f"{station}: {holder.name} holds this station. They or the referee can free it.")
            draft.put(holder, stations=tuple(held for held in holder.stations if held != post))
            draft.tell(f"{one.name} takes over from {holder.name}: {station}.", hidden=hidden)


def home_ship(party: Party) -> str:
    return next((ship.id for ship in in_company(party)), "")


def add_gang(draft: CampaignDraft, gang: actions.Gang, ship: str = "") -> list[Character]:
    micro, classic = draft.rules.people.micro, draft.party.system == "classic"
    if not gang.count:
        return []
    one = Character(
        id="",
        name=name_of(gang.name),
        body=average_body(draft.party, gang.skill),
        traits=Traits(gang.skill, 1, 1),
        upp=AVERAGE_UPP * classic,
        skills={"Combat": gang.skill} if classic else {},
        weapons=weapons_named([gang.weapon], micro),
        armor=armor_named([gang.armor], micro),
        ship=ship,
    )
    return [enlist(draft, one, hidden=True, numbered=gang.count > 1) for _ in range(gang.count)]


def add_ship(draft: CampaignDraft, card_name: str, name: str, hidden: bool) -> Vessel:
    return add_card(draft, draft.cards[pick(card_name, draft.cards, "ship card")], name, hidden)


def add_ships(
    draft: CampaignDraft, ships: Sequence[tuple[Card, Specification]], *, hidden: bool = False
) -> tuple[list[str], list[str]]:
    """Gives the names added, and warnings. One whose name is here already is left out, so a file can come twice."""
    known = {fold(ship.name) for ship in draft.half(hidden).ships.values()}
    added, warnings = [], []
    for card, specification in ships:
        if fold(name := card.design.name[:LONGEST_NAME].strip()) in known:
            warnings.append(f"{name} is here already, and was left as it is.")
        else:
            added.append(draft.put_ship(replace(add_card(draft, card, name, hidden), specification=specification)).name)
    return added, warnings


def add_card(draft: CampaignDraft, card: Card, name: str, hidden: bool) -> Vessel:
    ship = Vessel(id="", name=ship_name(card, name), card=card, condition=as_new(draft.rules, card))
    return _berth(draft, ship, hidden)


def ship_name(card: Card, typed: str) -> str:
    return name_of(typed) if typed.strip() else title(card.design.name).capitalize()[:LONGEST_NAME]


def _berth(draft: CampaignDraft, ship: Vessel, hidden: bool) -> Vessel:
    others = draft.half(hidden).ships
    if len(others) >= MOST_SHIPS:
        raise IllegalError(f"There is room for at most {MOST_SHIPS} ships. Remove some first.")
    name = free_name(ship.name, (other.name for other in others.values()))
    ship = replace(ship, card=ship.card if hidden else with_hands(draft.rules, ship.card))
    ship = draft.put_ship(replace(ship, id=draft.new_id("ship", hidden), name=name))
    if not hidden:
        draft.set(flagship=home_ship(draft.party))
        draft.tell(f"The party has a ship: {name}, a {title(ship.card.design.name)}.")
    return ship


def check_off_stage(draft: CampaignDraft, key: str, name: str) -> None:
    """What is in a scene has its true values there, and they will come back over any set here."""
    scene = draft.party.scene
    if scene and key in (draft.screen.cast.values() if is_hidden(key) else scene.cast):
        raise IllegalError(f"{name} is in the scene that is being played. Change that there, or when it is over.")


def remove(draft: CampaignDraft, key: str, keep_crew: bool = False) -> None:
    """A hidden ship takes its hidden crew with it."""
    hidden = is_hidden(key)
    half, gone = draft.half(hidden), [key]
    if key in half.characters:
        name = half.characters[key].name
    else:
        name, stage = draft.ship(key).name, draft.party.journey and draft.party.journey.stages[0]
        if isinstance(stage, Gather) and stage.ship == key:
            draft.set(journey=None)
        for character in (one for one in half.characters.values() if one.ship == key):
            draft.put(character, ship="", stations=())
            gone += [character.id] * (hidden and not keep_crew)
    for each in gone:
        check_off_stage(draft, each, name)
    draft.set_half(hidden, characters=without(draft.half(hidden).characters, *gone), ships=without(half.ships, key))
    draft.set_screen(notes=without(draft.screen.notes, *gone))
    if not hidden:
        draft.set(flagship=home_ship(draft.party))
        draft.tell(f"{name} is no longer with the party.")


def clear_fallen(draft: CampaignDraft) -> None:
    dead = [key for key, one in draft.screen.characters.items() if one.body.dead]
    for key in [*dead, *(key for key, ship in draft.screen.ships.items() if ship.lost)]:
        remove(draft, key, keep_crew=True)


def transfer(draft: CampaignDraft, key: str) -> None:
    """It gets a new id in the other half, and its secret notes stay secret."""
    hidden, note = not is_hidden(key), draft.screen.notes.get(key)
    moved: Character | Vessel
    if character := draft.half(is_hidden(key)).characters.get(key):
        remove(draft, key)
        ship = "" if hidden else home_ship(draft.party)
        moved = enlist(draft, replace(character, player="", ship=ship, stations=()), hidden)
    else:
        vessel = draft.ship(key)
        remove(draft, key, keep_crew=True)
        moved = _berth(draft, vessel, hidden)
    if note:
        draft.set_screen(notes={**draft.screen.notes, moved.id: note})
    _forget_moves_of(draft, key, moved.name)


def _forget_moves_of(draft: CampaignDraft, key: str, name: str) -> None:
    """They know it by its old id, so a purchase would be refunded and its goods kept."""
    history = draft.screen.history
    changed = (n for n, it in enumerate(history, 1) if key in {*it.ships, *it.left_at, *it.bodies, *it.goals})
    if lost := max(changed, default=0):
        draft.set_screen(history=history[lost:])
        draft.tell(f"With {name} across the screen, {counted(lost, 'move')} can no longer be taken back.", hidden=True)


def set_real_dice(draft: CampaignDraft, role: str, real: bool) -> None:
    others = set(draft.party.real_dice) - {role}
    draft.set(real_dice=tuple(sorted(others | {role} if real else others)))


def remove_player(draft: CampaignDraft, role: str) -> None:
    """Their characters stay, with nobody to play them."""
    if role not in draft.party.players:
        raise MalformedError("There is no such player. They may have been removed.")
    draft.set(players=without(draft.party.players, role))
    set_real_dice(draft, role, False)
    for character in draft.party.characters.values():
        if character.player == role:
            draft.put(character, player="")
