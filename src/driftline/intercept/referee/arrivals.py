"""Ships that come in mid-battle, by a trigger or by the referee's hand."""

from collections.abc import Sequence
from math import ceil

from msgspec.structs import replace

from driftline.core.dice import Roller
from driftline.core.errors import IllegalError, fold, pick, quote
from driftline.intercept.messages.orders import AddShip
from driftline.intercept.referee import events
from driftline.intercept.referee.play import Play
from driftline.intercept.referee.tracking import gain_tracks, tell_the_tracked
from driftline.intercept.rules.checking import story_of
from driftline.intercept.rules.deployment import berth_for, zones_of
from driftline.intercept.rules.design import check_design
from driftline.intercept.rules.grid import AHEAD, Facing, Square, Vector, distance
from driftline.intercept.rules.problems import Problems
from driftline.intercept.rules.scenario import MOST_SHIPS, Arrival, Setup
from driftline.intercept.rules.ship import Ship
from driftline.intercept.rules.space import Space, body_at, on_turn


def bring_in(play: Play, arrivals: Sequence[Arrival], setup: Setup) -> None:
    """`setup` holds their cards. They have made this turn's move, unless the first turn has yet to begin."""
    ships = [_enter(play, arrival, setup) for arrival in arrivals]
    flashes = tuple(ship.id for ship, arrival in zip(ships, arrivals, strict=True) if arrival.by_jump)
    if flashes:
        play.emit(events.JumpedIn(flashes))
    in_sight = [ship for ship, arrival in zip(ships, arrivals, strict=True) if arrival.tracked]
    for side in play.state.sides:
        gain_tracks(play, side, [ship.id for ship in in_sight if ship.side != side])
    tell_the_tracked(play)


def _enter(play: Play, arrival: Arrival, setup: Setup) -> Ship:
    state, side = play.state, pick(arrival.side, play.state.sides, "side")
    name = f"{side}{1 + sum(ship.side == side for ship in state.ships.values())}"
    turn = state.turn if play.views[side].step != "setup" else 0
    space = on_turn(state.space, turn)
    if arrival.zones:
        arrival = replace(arrival, at=_diced(space, arrival, Roller(play.dice, "arrival", name, state.turn)), zones=())
    ship = berth_for(setup, space, arrival, side, name, "ship").ship
    ship = replace(ship, course=replace(ship.course, turn=turn))
    play.update(ships={**state.ships, name: ship})
    play.emit(events.Arrived(ship))
    return ship


def _diced(space: Space, arrival: Arrival, roll: Roller) -> Square:
    zones = zones_of(space, arrival)
    every = {at for it in zones for at in it.squares()}
    squares = sorted(at for at in every if body_at(space, at) is None) or sorted(every)
    return squares[roll(1, len(squares))[0] - 1]


def add_ship(play: Play, command: AddShip) -> None:
    setup, story = play.state.setup, story_of(play.state.setup)
    to_come = [role for role in story.cast if role.trigger is not None and role.trigger not in play.state.story.fired]
    if len(play.state.ships) + len(to_come) >= MOST_SHIPS:
        raise IllegalError(f"A battle holds at most {MOST_SHIPS} ships.")
    names = [ship.name for ship in play.state.ships.values()] + [role.name for role in to_come]
    if command.name and fold(command.name) in map(fold, names):
        raise IllegalError(f"There is already a ship called {quote(command.name)}.")
    card = setup.cards[pick(command.card, setup.cards, "card")] if isinstance(command.card, str) else command.card
    check_design(setup.rules, card.design)
    arrival = Arrival(
        side=command.side,
        card=card.design.name,
        name=command.name.strip() or None,
        at=command.at,
        facing=command.facing,
        vector=_along(command.facing, command.speed) if command.speed else command.vector,
        by_jump=command.by_jump,
        tracked=command.tracked,
    )
    with (problems := Problems()).at(""):
        bring_in(play, [arrival], replace(setup, cards={card.design.name: card}))
    for problem in problems:
        raise IllegalError(f"The ship cannot be added: {problem.cause}")
    ship = [*play.state.ships.values()][-1]
    play.emit(events.Overridden(ship.id, f"the forces, adding {ship.name}"))


def _along(facing: Facing | None, speed: int) -> Vector:
    if facing is None:
        raise IllegalError("A ship with a speed needs a facing.")
    x, y = AHEAD[facing]
    # A diagonal step counts one and a half.
    steps = ceil(speed / 1.5) if x and y else speed
    return x * steps, y * (steps if distance((x * steps, y * steps)) <= speed else steps - 1)
