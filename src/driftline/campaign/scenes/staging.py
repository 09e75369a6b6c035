"""A scenario made from the party's situation, with the enemy placed as the opening says."""

from collections.abc import Iterable
from math import ceil

from msgspec.structs import replace

from driftline.campaign.party import places
from driftline.campaign.party.crews import manned
from driftline.campaign.party.fleet import as_new, in_company, loaded_card, own_ship
from driftline.campaign.party.roster import ship_name
from driftline.campaign.scenes.casting import chosen_enemies, entry_for
from driftline.campaign.scenes.situation import Situation, may_be_grounded, situation_of, usually_grounded
from driftline.campaign.state import actions
from driftline.campaign.state.draft import CampaignDraft
from driftline.campaign.state.model import Vessel
from driftline.core.errors import IllegalError, pick
from driftline.intercept.rules.courses import can_recover
from driftline.intercept.rules.deployment import facing_inward
from driftline.intercept.rules.design import Card
from driftline.intercept.rules.grid import (
    ZERO,
    Sheet,
    Square,
    Vector,
    distance,
    minus,
    on_sheet,
    plus,
    sheet_holding,
    vectors_within,
)
from driftline.intercept.rules.layout import lay_out
from driftline.intercept.rules.scenario import LARGEST_SHEET, MOST_SHIPS, Goal, Scenario, Setup, ShipEntry, SideEntry
from driftline.intercept.rules.space import Space, blocker
from driftline.personal.limits import free_name

OURS, THEIRS = "A", "B"

_LEAST_SHEET = (55, 65)
# Squares of sheet beyond a body, beyond where the party could stop, and beyond the enemy.
_BODY_MARGIN, _PARTY_MARGIN, _ENEMY_MARGIN = 8, 14, 5
_BOARD = (Goal(kind="board"),)


def staged(draft: CampaignDraft, action: actions.Battle) -> Setup:
    """It changes nothing in the campaign, so the referee can look at it first."""
    party = draft.party
    fleets = {OURS: [own_ship(party), *in_company(party)[1:]], THEIRS: _enemy(draft, action)}
    if sum(map(len, fleets.values())) > MOST_SHIPS:
        raise IllegalError(f"A battle holds at most {MOST_SHIPS} ships.")
    if action.grounded and not may_be_grounded(party):
        raise IllegalError(f"The party is {places.whereabouts(party)}, with no ground under it.")
    now = situation_of(party, usually_grounded(party) if action.grounded is None else action.grounded)
    where = replace(party.place, out=False) if now.bodies else party.place
    scenario = Scenario(
        name="campaign",
        title=f"Battle {places.describe(party, where)}",
        turns=draft.rules.house.battle_turns,
        scale=now.scale,
        sun=places.sun_factor(party),
        sheet=_sheet(now, _g_of(draft, fleets[OURS])),
        split_movement=True,
        bodies=now.bodies,
        sides={},
    )
    setup = Setup(rules=draft.rules.ships.intercept, scenario=scenario, cards={})
    space = lay_out(setup)
    centres = {OURS: now.at if now.grounded else _nearest_open(space, now.at, 1)[0]}
    centres[THEIRS] = _their_centre(draft, space, centres[OURS], action.opening, now.grounded)
    # A ship that knows of no enemy must not start out facing it.
    ahead = plus(centres[OURS], now.vector if now.vector != ZERO else (0, 1))
    towards = {
        OURS: centres[THEIRS] if action.opening == "face-to-face" else ahead,
        THEIRS: ZERO if action.opening == "search" else centres[OURS],
    }
    tracked = {OURS: action.opening != "search", THEIRS: action.opening == "face-to-face"}
    sides, cards = {}, dict[str, Card]()
    for side, ships in fleets.items():
        down = now.grounded and side == OURS
        squares = [now.at] * len(ships) if down else _nearest_open(space, centres[side], len(ships))
        vector = _flyable(space, squares, now.vector, _g_of(draft, ships))
        start = ShipEntry(
            card="", vector=vector, facing=facing_inward(minus(centres[side], towards[side])), tracked=tracked[side]
        )
        entries: list[ShipEntry] = []
        for ship, at in zip(ships, squares, strict=True):
            cards[key := f"{side}{len(entries) + 1}"] = loaded_card(draft.rules, ship)
            entries.append(entry_for(draft, ship, replace(start, card=key, at=at)))
        title = ships[0].name if side == OURS else "The other side"
        sides[side] = SideEntry(
            title=title, brief=now.told + _brief(draft, ships[0]), goals=_BOARD, ships=tuple(entries)
        )
    return replace(setup, scenario=replace(scenario, sides=sides), cards=cards)


def _enemy(draft: CampaignDraft, action: actions.Battle) -> list[Vessel]:
    ships = chosen_enemies(draft, action)
    if action.card:
        card = draft.cards[pick(action.card, draft.cards, "ship card")]
        name = free_name(ship_name(card, action.name), (ship.name for ship in draft.screen.ships.values()))
        ships.append(Vessel(id="", name=name, card=card, condition=as_new(draft.rules, card)))
    if not ships:
        raise IllegalError("A battle needs an enemy: choose a hidden ship, or a card for a new one.")
    return ships


def _brief(draft: CampaignDraft, ship: Vessel) -> str:
    posts = manned(draft.rules, ship, draft.aboard(ship) if ship.id else ())
    crew = "".join(f" {post.replace('-', ' ').capitalize()}: {one.name}." for post, (one, _) in posts.items())
    return f"Put the enemy out of the fight and dock to board it, or get away off the edge of the sheet.{crew}"


def _g_of(draft: CampaignDraft, ships: Iterable[Vessel]) -> int:
    return int(min(loaded_card(draft.rules, ship).design.drive.g for ship in ships))


def _sheet(now: Situation, g: int) -> Sheet:
    """It depends on nothing of the enemy's, since the players see it."""
    braking = ceil(distance(now.vector) / max(1, g) / 2)
    stop = plus(now.at, (now.vector[0] * braking, now.vector[1] * braking))
    needs = [(now.at, _PARTY_MARGIN), (stop, _PARTY_MARGIN)]
    needs += [(body.at, _BODY_MARGIN) for body in now.bodies if not isinstance(body.at, str)]
    width, height = sheet_holding(*(max(abs(at[axis]) + margin for at, margin in needs) for axis in (0, 1)))
    return min(max(width, _LEAST_SHEET[0]), LARGEST_SHEET), min(max(height, _LEAST_SHEET[1]), LARGEST_SHEET)


def _open(space: Space, at: Square) -> bool:
    """Clear of every body and its air, and high enough over a gas giant to recover from a turn's fall."""
    return all(
        distance(at, body.at) > max(0, body.solid) + (3 if body.giant and body.solid else 1) for body in space.bodies
    )


def _nearest_open(space: Space, centre: Square, count: int) -> list[Square]:
    around = (plus(centre, step) for step in sorted(vectors_within(10), key=distance))
    return [square for square in around if _open(space, square) and on_sheet(square, space.sheet)][:count]


def _flyable(space: Space, squares: list[Square], vector: Vector, g: int) -> Vector:
    """The vector, less any speed from which a ship could not keep off the bodies and on the sheet."""
    for speed in range(fastest := distance(vector), 0, -1):
        slowed = round(vector[0] * speed / fastest), round(vector[1] * speed / fastest)
        if all(can_recover(space, at, slowed, g) for at in squares):
            return slowed
    return ZERO


def _their_centre(draft: CampaignDraft, space: Space, ours: Square, opening: str, grounded: bool) -> Square:
    """In a direction that nobody can foresee. A ship that is to see the party starts where it can."""
    house, inner = draft.rules.house, (space.sheet[0] - 2 * _ENEMY_MARGIN, space.sheet[1] - 2 * _ENEMY_MARGIN)
    apart = {"ambush": house.ambush_range, "search": house.search_range}.get(opening, house.face_to_face)
    fit = [plus(ours, step) for step in vectors_within(apart) if distance(step) == apart]
    for wanted in (
        lambda at: on_sheet(at, inner) and _open(space, at),
        lambda at: opening == "search" or not (blocker(space, at, ours) or (grounded and at[1] <= ours[1])),
        lambda at: all(distance(at, body.at) > min(body.gravity, body.solid + 6) for body in space.bodies),
    ):
        fit = list(filter(wanted, fit)) or fit
    return fit[draft.lots("the bearing", "referee", len(fit))]
