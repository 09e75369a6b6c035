"""The story so far, for the players. It is written from the party's half alone."""

from itertools import groupby

from driftline.campaign.party.fleet import damage_of
from driftline.campaign.party.health import state_of
from driftline.campaign.party.places import whereabouts
from driftline.campaign.state.model import Party
from driftline.core.game import REFEREE
from driftline.core.words import in_credits
from driftline.personal.calendar import format_date, format_moment
from driftline.personal.micro.arms import title


def author(party: Party, role: str) -> str:
    return "The referee" if role == REFEREE else party.players.get(role, "A former player")


def recap(party: Party) -> str:
    lines = [party.title, "", f"It is {format_moment(party.now)}. The party is {whereabouts(party)}."]
    lines += [f"It has {in_credits(party.credits)}.", ""]
    for one in party.characters.values():
        played = f" ({party.players[one.player]})" if one.player else ""
        lines.append(f"- {one.name}{played}: {state_of(one.body)}.")
    for ship in party.ships.values():
        state = "lost" if ship.lost else f"{damage_of(ship)}, {ship.condition.stores.hydrogen:g}% of hydrogen"
        lines.append(f"- {ship.name}, a {title(ship.card.design.name)}: {state}.")
    for date, entries in groupby(party.journal, key=lambda entry: format_date(entry.at)):
        lines += ["", date]
        for entry in entries:
            text = f"{author(party, entry.by)} wrote: {entry.text}" if entry.by else entry.text
            lines.append(f"  {format_moment(entry.at).split()[1][:5]}  " + text.replace("\n", "\n         "))
    return "\n".join(lines) + "\n"
