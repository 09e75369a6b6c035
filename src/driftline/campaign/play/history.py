"""Taking back a move. Only what moves change is restored, so a note or a skill typed since then stays."""

from msgspec.structs import replace

from driftline.campaign.state.draft import CampaignDraft, is_hidden
from driftline.campaign.state.model import Before, Gather
from driftline.core.errors import IllegalError

MOST_UNDONE = 20


def remember(draft: CampaignDraft, label: str) -> None:
    """Keep what this draft has changed, if it has moved the clock, the party, money, a body or a ship."""
    old, party = draft.before.party, draft.party
    halves = ((old, party), (draft.before.screen, draft.screen))
    bodies = {
        key: one.body
        for then, now in halves
        for key, one in then.characters.items()
        if key in now.characters and now.characters[key].body != one.body
    }
    ships = {
        key: (ship.card, ship.condition)
        for then, now in halves
        for key, ship in then.ships.items()
        if key in now.ships and (now.ships[key].card, now.ships[key].condition) != (ship.card, ship.condition)
    }
    moved = (old.now, old.credits, old.place, old.journey) != (party.now, party.credits, party.place, party.journey)
    if not (bodies or ships or moved) or (old.worlds, old.systems) != (party.worlds, party.systems):
        return
    before = Before(
        label=label,
        now=old.now,
        credits=old.credits,
        place=old.place,
        journey=old.journey,
        halt=old.halt,
        bodies=bodies,
        ships=ships,
        entries=tuple(entry.id for then, now in halves for entry in now.journal[len(then.journal) :]),
    )
    draft.set_screen(history=(*draft.screen.history, before)[-MOST_UNDONE:])


def undo(draft: CampaignDraft) -> None:
    """The players are told only if something of theirs goes back."""
    if not draft.screen.history:
        raise IllegalError("There is nothing to take back. What came before the last scene stands.")
    *earlier, before = draft.screen.history
    draft.set_screen(history=tuple(earlier))
    stage = before.journey.stages[0] if before.journey else None
    # A ship that has since been removed cannot go back to refuelling.
    journey = None if isinstance(stage, Gather) and stage.ship not in draft.party.ships else before.journey
    draft.set(now=before.now, credits=before.credits, place=before.place, journey=journey)
    for key, body in before.bodies.items():
        if character := draft.half(is_hidden(key)).characters.get(key):
            draft.put(character, body=body)
    for key, (card, condition) in before.ships.items():
        if ship := draft.half(is_hidden(key)).ships.get(key):
            draft.put_ship(replace(ship, card=card, condition=condition))
    for hidden in (False, True):
        journal = draft.half(hidden).journal
        draft.set_half(hidden, journal=tuple(entry for entry in journal if entry.id not in before.entries))
    if seen := draft.party != draft.before.party:
        draft.set(halt=before.halt)
    draft.tell(f"The referee takes back {before.label}.", hidden=not seen)
