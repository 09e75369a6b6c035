"""Scores, and who has won."""

from collections.abc import Iterator
from functools import lru_cache

from driftline.core.game import Result
from driftline.intercept.messages import reports
from driftline.intercept.referee import events
from driftline.intercept.referee.play import Play
from driftline.intercept.referee.state import State
from driftline.intercept.rules.deeds import Deeds, GoalRule, Wins, down_safely, got_away
from driftline.intercept.rules.goals import rule_of
from driftline.intercept.rules.scenario import Setup
from driftline.intercept.rules.ship import Ship
from driftline.intercept.rules.space import Space


def _goals(state: State, wins: Wins | None = None) -> list[tuple[str, GoalRule]]:
    goals = _goals_of(state.setup, state.space)
    return goals if wins is None else [(name, goal) for name, goal in goals if goal.wins == wins]


@lru_cache(maxsize=64)
def _goals_of(setup: Setup, space: Space) -> list[tuple[str, GoalRule]]:
    sides = setup.scenario.sides
    return [(name, rule_of(goal, setup.rules, space)) for name, side in sides.items() for goal in side.goals]


def _ships(state: State, side: str) -> list[Ship]:
    return [ship for ship in state.ships.values() if ship.side == side]


def _prizes(state: State) -> Iterator[Ship]:
    for name, side in state.setup.scenario.sides.items():
        yield from (ship for ship, entry in zip(_ships(state, name), side.ships, strict=True) if entry.prize)


def _title(state: State, side: str) -> str:
    return state.setup.scenario.sides[side].title or f"Side {side}"


def _deeds(state: State, side: str) -> Deeds:
    beaten = [state.ships[name] for name, blamed in state.blame.items() if blamed == side]
    return Deeds(
        ships=_ships(state, side),
        turns_left=state.setup.scenario.turns - state.turn,
        held=state.sides[side].held,
        delivered=sum(state.ships[name].side == side for name in state.delivered),
        boarded=len(state.sides[side].boarded),
        put_out=sum(not (ship.fighting or got_away(ship)) for ship in beaten),
    )


def wants_to_leave(state: State, ship: Ship) -> bool:
    return any(side == ship.side and goal.met_by_leaving(ship) for side, goal in _goals(state))


def keep_score(play: Play) -> None:
    state = play.state
    for side, goal in _goals(state):
        zone = goal.zone()
        if zone and [it for it in state.ships.values() if it.side == side and it.fighting and zone.holds(it.course.at)]:
            play.update_side(side, held=state.sides[side].held + 1)
            play.emit(events.Held(side, state.sides[side].held + 1))
        if goal.wins == "on-points":
            down = [ship.id for ship in _prizes(state) if down_safely(ship) and ship.id not in play.state.delivered]
            play.update(delivered=(*play.state.delivered, *down))
    for name, record in state.sides.items():
        if record.boarded or play.state.delivered:
            deeds, view = _deeds(play.state, name), play.views[name]
            if (deeds.delivered, deeds.boarded) != (view.delivered, view.boarded):
                play.emit(events.Scored(name, reports.Scored(deeds.delivered, deeds.boarded)))


def _scoring(state: State) -> dict[str, GoalRule]:
    """The goal by which each side scores, if it has one. Points come before turns."""
    return dict(_goals(state, "on-turns") + _goals(state, "on-points"))


def scores(state: State) -> dict[str, int]:
    return {side: goal.score(_deeds(state, side)) for side, goal in _scoring(state).items()}


def _told(state: State, side: str, goal: GoalRule | None) -> str:
    return f"{_title(state, side)} {goal.outcome(_deeds(state, side)) if goal else 0}"


def verdict(state: State, turn_ended: bool) -> Result | None:
    """None while the game goes on. A surrender in mid-turn settles it only where no contest is left."""
    goals, seats = _goals(state), state.setup.scenario.seats
    fighting = {ship.side for ship in state.ships.values() if ship.fighting}
    left = [side for side in seats if side in fighting]
    due = turn_ended or len(left) <= 1
    met = {side: goal for side, goal in goals if due and goal.wins == "at-once" and goal.met(_deeds(state, side))}
    if met:
        told = " and ".join(_told(state, side, goal) for side, goal in met.items())
        return Result(tuple(met) if len(met) == 1 else (), f"{told}.")
    out_of_time = turn_ended and state.turn >= state.setup.scenario.turns
    if any(goal.wins == "on-points" for _, goal in goals):
        return _by_score(state, "points", seats) if out_of_time or _settled(state, left) else None
    if not left:
        return Result((), "No side is left in the fight.")
    if len(fighting) == 1 and len(state.sides) > 1 and (out_of_time or not _has_a_prize_to_board(state, left[0])):
        return Result((left[0],), _last_standing(state, left[0]))
    if not out_of_time:
        return None
    if places := dict.fromkeys(zone.name for _, goal in _goals(state, "on-turns") if (zone := goal.zone())):
        return _by_score(state, f"turns near {' or '.join(places)}", left)
    if len(lasting := {side: goal for side, goal in _goals(state, "by-lasting") if side in left}) == 1:
        ((side, goal),) = lasting.items()
        return Result((side,), f"Time ran out, and {_told(state, side, goal)}.")
    return Result((), "Time ran out.")


def _has_a_prize_to_board(state: State, side: str) -> bool:
    boards = any(name == side and goal.boards for name, goal in _goals(state))
    return boards and any(ship.side != side and not ship.record.gone for ship in state.ships.values())


def _last_standing(state: State, side: str) -> str:
    others = [ship for ship in state.ships.values() if ship.side != side]
    if all(_given_up(state, other) for other in state.sides if other != side):
        return f"The enemy surrendered to {_title(state, side)}."
    if all(map(got_away, others)):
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
    tally = ", ".join(_told(state, side, _scoring(state).get(side)) for side in contenders)
    return Result(tuple(best) if len(best) == 1 else (), f"Decided on {unit}: {tally}.")
