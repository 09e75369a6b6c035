"""Scores, and who has won."""

from collections.abc import Iterator

from driftline.core.game import Result
from driftline.intercept.referee import events
from driftline.intercept.referee.play import Play
from driftline.intercept.referee.state import State
from driftline.intercept.rules.grid import distance
from driftline.intercept.rules.scenario import Goal
from driftline.intercept.rules.ship import Ship
from driftline.intercept.rules.terms import RANK

_DEEDS = {
    "land": "landed safely",
    "skim": "got away with its fuel",
    "jump": "jumped",
    "escape": "escaped",
    "board": "docked with the enemy",
}


def _goals(state: State, kind: str | None = None) -> list[tuple[str, Goal]]:
    sides = state.setup.scenario.sides
    return [(name, goal) for name, side in sides.items() for goal in side.goals if kind is None or goal.kind == kind]


def _ships(state: State, side: str) -> list[Ship]:
    return [ship for ship in state.ships.values() if ship.side == side]


def _prizes(state: State) -> Iterator[Ship]:
    for name, side in state.setup.scenario.sides.items():
        yield from (ship for ship, entry in zip(_ships(state, name), side.ships, strict=True) if entry.prize)


def _title(state: State, side: str) -> str:
    return state.setup.scenario.sides[side].title or f"Side {side}"


def _down_safely(ship: Ship) -> bool:
    return ship.fighting and ship.course.landed is not None and not ship.record.crashed


def wants_to_leave(state: State, ship: Ship) -> bool:
    return any(goal.met_by_leaving(ship.record.skimmed) for goal in state.setup.scenario.sides[ship.side].goals)


def _achieved(state: State, side: str, goal: Goal) -> bool:
    ships = _ships(state, side)
    if goal.kind == "land":
        return any(_down_safely(ship) and RANK[ship.damage.hull] <= RANK[goal.hull] for ship in ships)
    if goal.kind == "jump":
        return any(ship.record.gone == "jumped" for ship in ships)
    if goal.kind == "board":
        return bool(state.sides[side].boarded)
    return any(ship.record.gone in ("escaped", "jumped") and goal.met_by_leaving(ship.record.skimmed) for ship in ships)


def keep_score(play: Play) -> None:
    state = play.state
    for side, goal in _goals(state):
        if goal.kind == "hold":
            near = (distance(ship.course.at, state.space.bodies[0].at) for ship in _ships(state, side) if ship.fighting)
            if any(away <= goal.within for away in near):
                play.update_side(side, held=state.sides[side].held + 1)
                play.emit(events.Held(side, state.sides[side].held + 1))
        elif goal.kind == "points":
            down = [ship.id for ship in _prizes(state) if _down_safely(ship) and ship.id not in play.state.delivered]
            play.update(delivered=(*play.state.delivered, *down))


def scores(state: State) -> dict[str, int]:
    """Points, or turns held, for each side that counts them."""
    counted = {side: state.sides[side].held for side, _ in _goals(state, "hold")}
    for side, goal in _goals(state, "points"):
        landed = sum(state.ships[name].side == side for name in state.delivered)
        beaten = [state.ships[name] for name, blamed in state.blame.items() if blamed == side]
        out = sum(not ship.fighting and ship.record.gone not in ("escaped", "jumped") for ship in beaten)
        counted[side] = goal.landed * landed + goal.docked * len(state.sides[side].boarded) + goal.out * out
    return counted


def verdict(state: State, turn_ended: bool) -> Result | None:
    """None while the game goes on. A surrender in mid-turn settles it only where no contest is left."""
    goals, seats = _goals(state), state.setup.scenario.seats
    fighting = {ship.side for ship in state.ships.values() if ship.fighting}
    left = [side for side in seats if side in fighting]
    due = turn_ended or len(left) <= 1
    deeds = {side: goal.kind for side, goal in goals if due and goal.kind in _DEEDS and _achieved(state, side, goal)}
    if deeds:
        told = " and ".join(f"{_title(state, side)} {_DEEDS[kind]}" for side, kind in deeds.items())
        return Result(tuple(deeds) if len(deeds) == 1 else (), f"{told}.")
    out_of_time = turn_ended and state.turn >= state.setup.scenario.turns
    if any(goal.kind == "points" for _, goal in goals):
        return _by_score(state, "points", seats) if out_of_time or _settled(state, left) else None
    if not left:
        return Result((), "No side is left in the fight.")
    if len(fighting) == 1 and len(state.sides) > 1 and (out_of_time or not _has_a_prize_to_board(state, left[0])):
        return Result((left[0],), _last_standing(state, left[0]))
    if not out_of_time:
        return None
    if _goals(state, "hold"):
        return _by_score(state, f"turns near {state.space.bodies[0].name}", left)
    if len(deniers := [side for side, _ in _goals(state, "deny") if side in left]) == 1:
        return Result((deniers[0],), f"Time ran out, and {_title(state, deniers[0])} let nobody through.")
    return Result((), "Time ran out.")


def _has_a_prize_to_board(state: State, side: str) -> bool:
    boards = any(name == side for name, _ in _goals(state, "board"))
    return boards and any(ship.side != side and not ship.record.gone for ship in state.ships.values())


def _last_standing(state: State, side: str) -> str:
    others = [ship.record for ship in state.ships.values() if ship.side != side]
    if all(_given_up(state, other) for other in state.sides if other != side):
        return f"The enemy surrendered to {_title(state, side)}."
    if all(record.gone in ("escaped", "jumped") for record in others):
        return f"The enemy left the field to {_title(state, side)}."
    return f"{_title(state, side)} is the last side in the fight."


def _settled(state: State, left: list[str]) -> bool:
    """No more points can be scored for a prize; or with no prizes, nobody is left to fight."""
    boarded = {name for side in state.sides.values() for name in side.boarded}
    prizes = list(_prizes(state))
    if not prizes or not left:
        return len(left) <= 1
    return all(
        ship.id in state.delivered
        or ship.id in boarded
        or ship.record.gone
        or (left == [ship.side] and ship.record.out)
        for ship in prizes
    )


def _given_up(state: State, side: str) -> bool:
    ships = _ships(state, side)
    return any(ship.record.out == "surrendered" for ship in ships) and not any(ship.fighting for ship in ships)


def _by_score(state: State, unit: str, contenders: list[str] | tuple[str, ...]) -> Result:
    counted = scores(state)
    eligible = {side: counted.get(side, 0) for side in contenders if not _given_up(state, side)}
    best = [side for side, score in eligible.items() if score == max(eligible.values())]
    tally = ", ".join(f"{_title(state, side)} {counted.get(side, 0)}" for side in contenders)
    return Result(tuple(best) if len(best) == 1 else (), f"Decided on {unit}: {tally}.")
