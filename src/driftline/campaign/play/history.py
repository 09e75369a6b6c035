"""Taking back moves, the last first. Only what a move changed is restored, so what anyone has typed since then stays.

A player's deal is a move of its own, so no other move takes it back. An edit of theirs is never one. Nor is a change
of full strength: wounds go back onto what the sheet now has.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from driftline.campaign.party import goals, ledger
from driftline.campaign.party.health import at_strength_of
from driftline.campaign.play.adventures import turn_to
from driftline.campaign.state.draft import CampaignDraft, is_hidden
from driftline.campaign.state.model import Before, Gather, Party
from driftline.core.errors import IllegalError

MOST_UNDONE = 20
_MOST_NAMED = 3


def remember(draft: CampaignDraft, label: str = "", by: str = "") -> None:
    """Keep what this draft has changed, if it has moved the clock, the party, money, a body or a ship."""
    old, party = draft.before.party, draft.party
    if (old.worlds, old.systems) != (party.worlds, party.systems):
        if old.ledger != party.ledger:
            # An earlier move would bring back a load that has now been paid for.
            draft.set_screen(history=())
        return
    halves = ((old, party), (draft.before.screen, draft.screen))
    people = [
        (it, now.characters[key])
        for then, now in halves
        for key, it in then.characters.items()
        if key in now.characters
    ]
    ships = [(it, now.ships[key]) for then, now in halves for key, it in then.ships.items() if key in now.ships]
    left_at = {then.id: then.left_at for then, now in ships if then.left_at != now.left_at}
    adventure = draft.before.screen.adventure
    before = Before(
        label=label,
        now=old.now,
        credits=old.credits,
        place=old.place,
        journey=old.journey,
        halt=old.halt,
        bodies={
            then.id: then.body
            for then, now in people
            if at_strength_of(then.body, now.body, party.rules.people) != now.body
        },
        ships={
            then.id: (then.card, then.condition)
            for then, now in ships
            if (then.card, then.condition) != (now.card, now.condition)
        },
        entries=tuple(entry.id for then, now in halves for entry in now.journal[len(then.journal) :]),
        lines=tuple(line.id for line in party.ledger[len(ledger.lines_of(old)) :]),
        business=None if old.business == party.business else old.business,
        calls={
            key: old.calls.get(key) for key in old.calls | party.calls if old.calls.get(key) != party.calls.get(key)
        },
        goals={then.id: goal for then, now in people if label and (goal := goals.reached(then, now))},
        bookmark=adventure.bookmark if adventure and adventure != draft.screen.adventure else None,
        by=by,
        left_at=left_at,
        jump=draft.before.screen.jump,
        specifications={then.id: then.specification for then, now in ships if then.specification != now.specification},
        berths={
            then.id: (then.ship, then.stations)
            for then, now in people
            if then.ship in left_at and then.ship != now.ship
        },
    )
    names = [*_shared_changes(before, party), *(draft.ship(key).name for key in before.ships | left_at)]
    names += ["the jump"] * (before.jump != draft.screen.jump)
    names += [draft.character(key).name for key in before.bodies | before.goals]
    # A secret roll changes nothing but the referee's journal.
    if names or before.bookmark or (label and any(map(is_hidden, before.entries))):
        before = replace(before, label=label or f"the change to {' and '.join(names[:_MOST_NAMED])}")
        draft.set_screen(history=(*draft.screen.history, before)[-MOST_UNDONE:])


def _shared_changes(before: Before, party: Party) -> Iterator[str]:
    if before.now != party.now:
        yield "the date"
    if before.lines or before.credits != party.credits:
        yield "the credits"
    elif before.business is not None:
        yield "the party's business"
    if before.calls:
        yield "the offered rolls"
    if (before.place, before.journey) != (party.place, party.journey):
        yield "the journey"


def is_secret(last: Before, party: Party) -> bool:
    """The last move changed nothing of the party's, and so its label may name what is hidden."""
    changed = [*last.bodies, *last.goals, *last.ships, *last.left_at]
    return all(map(is_hidden, changed)) and not any(_shared_changes(last, party))


def undo(draft: CampaignDraft) -> None:
    """The players are told only if something of theirs goes back."""
    if not draft.screen.history:
        raise IllegalError("There is nothing to take back. What came before the last scene stands.")
    *earlier, before = draft.screen.history
    secret = is_secret(before, draft.party)
    draft.set_screen(history=tuple(earlier), jump=before.jump)
    stage = before.journey.stages[0] if before.journey else None
    # A ship that has since been removed cannot go back to refuelling.
    journey = None if isinstance(stage, Gather) and stage.ship not in draft.party.ships else before.journey
    draft.set(now=before.now, place=before.place, journey=journey, business=before.business or draft.party.business)
    if before.lines is None:
        ledger.post(draft, before.credits - draft.party.credits, "referee", f"Taken back: {before.label}")
    else:
        ledger.strike(draft, before.lines)
    for key, body in before.bodies.items():
        if character := draft.half(is_hidden(key)).characters.get(key):
            draft.put(character, body=at_strength_of(body, character.body, draft.rules.people))
    for key, (card, condition) in before.ships.items():
        if ship := draft.half(is_hidden(key)).ships.get(key):
            specification = before.specifications.get(key, ship.specification)
            draft.put_ship(replace(ship, card=card, condition=condition, specification=specification))
    for key, left_at in before.left_at.items():
        if ship := draft.half(is_hidden(key)).ships.get(key):
            draft.put_ship(replace(ship, left_at=left_at))
    for key, (berth, stations) in before.berths.items():
        # Someone who has taken a station since then stays at it.
        if (character := draft.party.characters.get(key)) and not character.stations and berth in draft.party.ships:
            draft.put(character, ship=berth, stations=stations)
    for key, goal in before.goals.items():
        if character := draft.half(is_hidden(key)).characters.get(key):
            goals.take_back(draft, character, goal)
    draft.set(calls={key: call for key, call in (draft.party.calls | before.calls).items() if call})
    turn_to(draft, before.bookmark)
    written = set(before.entries)
    for hidden in (False, True):
        journal = draft.half(hidden).journal
        draft.set_half(hidden, journal=tuple(entry for entry in journal if entry.id not in written))
    if not secret:
        draft.set(halt=before.halt)
    draft.tell(f"The referee takes back {before.label}.", hidden=secret)
