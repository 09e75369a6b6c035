"""Real dice between scenes. A move that needs a typed roll is put by whole, and made again with the answer."""

from msgspec.structs import replace

from driftline.campaign.party.crews import manned
from driftline.campaign.state import actions
from driftline.campaign.state.draft import CampaignDraft
from driftline.campaign.state.model import Campaign, Waiting, Wanted
from driftline.core.dice import Dice, DiceNeeded, Faces, RollName, check_faces
from driftline.core.errors import IllegalError, StaleError
from driftline.core.game import REFEREE

_WOUND = {"micro": "minutes to live", "classic": "which stat is hit"}


def roller_of(campaign: Campaign, name: RollName) -> str:
    """The role that types this roll, or nothing for the table, which rolls for all that is hidden."""
    party = campaign.party
    if one := party.characters.get(name.actor):
        player = one.player
    elif ship := party.ships.get(name.actor):
        pilot = manned(party.rules, ship, party.characters.values()).get("pilot")
        player = pilot[0].player if pilot and name.purpose == "skimming" else ""
    else:
        return ""
    return player if player in party.real_dice else REFEREE if campaign.screen.real_dice else ""


class Asking:
    """The dice of one try at a move. The table's rolls are kept too, so that the next try goes the same way."""

    def __init__(self, campaign: Campaign, waiting: Waiting, table: Dice) -> None:
        self._campaign, self._waiting, self._table = campaign, waiting, table
        self._made: dict[str, Faces] = {}

    def roll(self, name: RollName, count: int, sides: int = 6) -> Faces:
        known = self._waiting.rolled.get(key := name.key())
        if known and len(known) == count and max(known) <= sides:
            return known
        if count and known != () and roller_of(self._campaign, name) not in ("", *self._waiting.excused):
            raise DiceNeeded(name, count)
        self._made[key] = self._table.roll(name, count, sides)
        return self._made[key]

    def ask_for(self, draft: CampaignDraft, needed: DiceNeeded) -> None:
        """`draft` is a fresh one: nothing of the try is kept but its dice."""
        name, party = needed.name, draft.party
        whose = party.characters.get(name.actor) or party.ships[name.actor]
        what = _WOUND[party.system] if name.purpose == "wound" else name.purpose
        role, label = roller_of(self._campaign, name), f"{whose.name}: {what}"
        draft.set(wanted=Wanted(role=role, key=name.key(), count=needed.count, label=label))
        draft.set_screen(waiting=replace(self._waiting, rolled=self._waiting.rolled | self._made))


def answered(campaign: Campaign, role: str, roll: actions.Roll) -> Waiting:
    wanted, waiting = campaign.party.wanted, campaign.screen.waiting
    if not (wanted and waiting) or wanted.key != roll.key:
        raise StaleError("That roll is no longer wanted.")
    if role not in (wanted.role, REFEREE):
        raise IllegalError("That roll is someone else's.")
    if roll.faces:
        check_faces(roll.faces, wanted.count)
    excused = (*waiting.excused, wanted.role) if roll.rest else waiting.excused
    return replace(waiting, rolled=waiting.rolled | {roll.key: roll.faces}, excused=excused)
