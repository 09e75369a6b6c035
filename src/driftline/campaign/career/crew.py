"""A career's crew: signing them on, what they learn, and replacing the dead."""

from msgspec.structs import replace

from driftline.campaign.commerce.bank import career_of
from driftline.campaign.commerce.offers import port_of
from driftline.campaign.party import ledger, roster
from driftline.campaign.party.crews import stations_of
from driftline.campaign.party.fleet import own_ship
from driftline.campaign.sheets import characters
from driftline.campaign.state import actions
from driftline.campaign.state.career import Hand
from driftline.campaign.state.draft import CampaignDraft
from driftline.campaign.state.model import Character, Party, Vessel
from driftline.core.errors import IllegalError
from driftline.personal.fight.setup import armor_named, weapons_named
from driftline.personal.micro.characters import TRAITS, Trait, Traits, intercept_skill

_ARMOR = "cloth"


def sign_on_all(draft: CampaignDraft) -> None:
    """One for each post, shared out among the players, and more if there are more players than posts."""
    posts, players = list(career_of(draft.party).tables.crew), list(draft.party.players)
    for number in range(max(len(posts), len(players))):
        _sign_on(draft, posts[number % len(posts)], players[number % len(players)])
    man(draft, own_ship(draft.party))


def _sign_on(draft: CampaignDraft, post: str, player: str) -> Character:
    party, tables, micro = draft.party, career_of(draft.party).tables, draft.rules.people.micro
    taken, hand = {one.name for one in party.characters.values()}, tables.crew[post]
    names = [name for name in tables.names if name not in taken] or tables.names
    one = Character(
        id="",
        name=names[draft.lots("a name", "the port", len(names))],
        body=roster.average_body(party, hand.combat),
        player=player,
        traits=Traits(hand.combat, hand.starships, hand.worlds),
        weapons=weapons_named([hand.weapon], micro),
        armor=armor_named([_ARMOR], micro),
        service=post.capitalize(),
        ship=roster.home_ship(party),
    )
    return roster.enlist(draft, one, hidden=False)


def _post_of(party: Party, one: Character) -> tuple[str, Hand]:
    crew = career_of(party).tables.crew
    post = one.service.lower() if one.service.lower() in crew else next(iter(crew))
    return post, crew[post]


def _stations_for(party: Party, one: Character, free: list[str]) -> tuple[str, ...]:
    return tuple(station for station in free if station.endswith(_post_of(party, one)[1].stations))


def man(draft: CampaignDraft, ship: Vessel) -> None:
    """Everyone goes aboard, to the stations of their post."""
    free = stations_of(ship)
    for one in draft.party.characters.values():
        held = () if one.body.dead else _stations_for(draft.party, one, free)
        free = [station for station in free if station not in held]
        draft.put(one, ship=ship.id, stations=held)


def man_new_stations(draft: CampaignDraft, before: Vessel, ship: Vessel) -> None:
    """After a refit, which may have added mounts or taken some away."""
    free = [station for station in stations_of(ship) if station not in stations_of(before)]
    for one in draft.aboard(ship):
        added = _stations_for(draft.party, one, free)
        free = [station for station in free if station not in added]
        draft.put(one, stations=(*(held for held in one.stations if held in stations_of(ship)), *added))


def hire(draft: CampaignDraft, action: actions.Hire) -> None:
    port_of(draft.party)
    if not (gone := draft.character(action.replacing)).body.dead:
        raise IllegalError(f"{gone.name} is alive, and keeps the berth.")
    ledger.post(draft, -career_of(draft.party).tables.hiring_fee, "wages", "A new hand signs on")
    one = _sign_on(draft, _post_of(draft.party, gone)[0], gone.player)
    roster.remove(draft, gone.id)
    ship = own_ship(draft.party)
    held = {station for other in draft.aboard(ship) if other.id != one.id for station in other.stations}
    draft.put(one, stations=_stations_for(draft.party, one, [it for it in stations_of(ship) if it not in held]))


def award(draft: CampaignDraft, xp: int) -> None:
    for one in draft.party.characters.values():
        if xp and not one.body.dead:
            draft.put(one, xp=one.xp + xp)


def lessons(party: Party, one: Character) -> list[Trait]:
    """The traits that their XP could raise now."""
    tables = career_of(party).tables
    ready = one.xp >= tables.point_xp and not one.body.dead
    return [trait for trait in TRAITS if ready and getattr(one.traits, trait) < tables.best_trait]


def next_skill_at(party: Party, one: Character) -> int | None:
    """The Starships that would add 1 at their stations."""
    micro, now = party.rules.people.micro, one.traits.starships
    levels = range(now + 1, career_of(party).tables.best_trait + 1)
    return next((level for level in levels if intercept_skill(level, micro) > intercept_skill(now, micro)), None)


def train(draft: CampaignDraft, role: str, action: actions.Train) -> None:
    one, tables, trait = draft.character(action.character), career_of(draft.party).tables, action.trait
    if one.player != role:
        raise IllegalError(f"Another player plays {one.name}.")
    if one.body.dead:
        raise IllegalError(f"{one.name} is dead.")
    if one.xp < tables.point_xp:
        raise IllegalError(f"That takes {tables.point_xp} XP, and {one.name} has {one.xp}.")
    if trait not in lessons(draft.party, one):
        raise IllegalError(f"{trait.title()} goes no higher than {tables.best_trait}.")
    level, paid = getattr(one.traits, trait) + 1, replace(one, xp=one.xp - tables.point_xp)
    draft.put(characters.edited(draft, paid, {trait: level}, by_player=False))
    draft.tell(f"{one.name} now has {trait.title()} {level}.")
