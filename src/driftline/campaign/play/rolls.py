"""Real dice between scenes. A move that needs a typed roll waits whole, and made again with the answer."""

from msgspec.structs import replace

from driftline.campaign.party.crews import manned
from driftline.campaign.state import actions
from driftline.campaign.state.draft import CampaignDraft
from driftline.campaign.state.model import Campaign, JournalEntry, Party, Waiting, Wanted
from driftline.core.dice import Dice, DiceNeeded, RealDice, RollName, TypedFaces, check_faces
from driftline.core.errors import IllegalError, StaleError
from driftline.core.game import REFEREE
from driftline.core.working import Working

_MOST_RESULTS = 4
# Whose player types these rolls of a ship's.
_STATIONS = {"skimming": "pilot", "risky jump": "engineer"}
_WOUND = {"micro": "minutes to live", "classic": "which stat is hit"}


def roller_of(campaign: Campaign, name: RollName) -> str:
    """The role that types this roll, or nothing for the table, which rolls for all that is hidden."""
    party = campaign.party
    if one := party.characters.get(name.actor):
        player = one.player
    elif ship := party.ships.get(name.actor):
        holder = manned(party.rules, ship, party.characters.values()).get(_STATIONS.get(name.purpose, ""))
        player = holder[0].player if holder else ""
    else:
        return ""
    return player if player in party.real_dice else REFEREE if campaign.screen.real_dice else ""


def real_dice(campaign: Campaign, waiting: Waiting, table: Dice) -> RealDice:
    """The dice of one try at a move."""
    unasked = ("", *waiting.excused)
    return RealDice(waiting.typed, table, lambda name: roller_of(campaign, name) not in unasked, waiting.rolled)


def waiting_for(needed: DiceNeeded, waiting: Waiting, tried: CampaignDraft, dice: RealDice) -> Campaign:
    """Nothing of the try is kept but its dice, so that the next goes the same way, and its newest results."""
    name, party = needed.name, tried.before.party
    whose = party.characters.get(name.actor) or party.ships[name.actor]
    what = _WOUND[party.system] if name.purpose == "wound" else name.purpose
    wanted = Wanted(
        role=roller_of(tried.before, name),
        key=name.key(),
        count=needed.count,
        label=f"{whose.name}: {what}",
        results=_last_results(party, waiting, tried.results[waiting.shown :]),
    )
    draft = CampaignDraft(tried.before, dice)
    draft.set(wanted=wanted)
    draft.set_screen(waiting=replace(waiting, rolled=dice.rolled, shown=len(tried.results)))
    return draft.finish()


def _last_results(party: Party, waiting: Waiting, results: list[JournalEntry]) -> tuple[JournalEntry, ...]:
    """Each roll once. One that a rule has yet to make anything of is shown as its sum."""
    if not waiting.typed:
        return ()
    faces, asked = waiting.typed[next(reversed(waiting.typed))], party.wanted
    if faces and asked and not any(result.workings for result in results):
        working = Working(label="Rolled", dice=TypedFaces(faces), kept=faces, total=sum(faces))
        return (JournalEntry(id="", at=party.now, text=asked.label, workings=(working,)),)
    told = [id(working) for result in results if result.id for working in result.workings]
    return tuple(result for result in results if result.id or id(result.workings[0]) not in told)[-_MOST_RESULTS:]


def answered(campaign: Campaign, role: str, roll: actions.Roll) -> Waiting:
    wanted, waiting = campaign.party.wanted, campaign.screen.waiting
    if not (wanted and waiting) or wanted.key != roll.key:
        raise StaleError("That roll is no longer wanted.")
    if role not in (wanted.role, REFEREE):
        raise IllegalError("That roll is someone else's.")
    if roll.faces:
        check_faces(roll.faces, wanted.count)
    excused = (*waiting.excused, wanted.role) if roll.rest else waiting.excused
    return replace(waiting, typed=waiting.typed | {roll.key: roll.faces}, excused=excused)
