"""Which player holds which station of a battle: those of their characters who are fit for duty."""

from collections.abc import Mapping

from driftline.campaign.party.crews import able, stations_of
from driftline.campaign.state.draft import Muster
from driftline.campaign.state.model import Party
from driftline.intercept.planning.stations import station

# A battle has one station for every kind of repair.
_SHARED = {"mechanical": "engineer", "electronic": "engineer"}


def muster_of(party: Party, side: str, cast: Mapping[str, str]) -> Muster | None:
    """The player at the flagship's Tactics commands, or else its pilot's. One player alone is no crew."""
    if len(party.players) < 2:
        return None
    flying = {key: name for name, key in cast.items()}
    held: dict[str, list[str]] = {role: [] for role in party.players}
    leaders: dict[str, str] = {}
    for character in party.characters.values():
        if character.player not in held or character.ship not in flying or not able(character):
            continue
        for post in (post for post in stations_of(party.ships[character.ship]) if post in character.stations):
            if character.ship == party.flagship:
                leaders.setdefault(post, character.player)
            if post != "tactics":
                held[character.player].append(station(flying[character.ship], _SHARED.get(post, post)))
    commander = leaders.get("tactics") or leaders.get("pilot") or next(iter(leaders.values() or party.players))
    return Muster(side, commander, {role: tuple(dict.fromkeys(stations)) for role, stations in held.items()})
