"""Scores, and who has won."""

from collections.abc import Iterator
from functools import lru_cache
from math import inf

from driftline.core.game import Result
from driftline.intercept.messages import reports
from driftline.intercept.referee import events
from driftline.intercept.referee.play import Play
from driftline.intercept.referee.state import State
from driftline.intercept.rules.checking import story_of
from driftline.intercept.rules.deeds import BEGUN, Deeds, GoalRule, Progress, Wins, beaten, down_safely, got_away
from driftline.intercept.rules.goals import rule_of
from driftline.intercept.rules.scenario import Goal, Setup
from driftline.intercept.rules.ship import Ship
from driftline.intercept.rules.space import Space


def goals_in_force(state: State) -> list[tuple[str, str, GoalRule]]:
    """Each goal's key, its side, and its rule with the progress made."""
    story = state.story
    return _rules(state.setup, state.space, story.fired, tuple(story.progress.items()) if story.progress else ())


@lru_cache(maxsize=64)
def _rules(
    setup: Setup, space: Space, fired: tuple[int, ...], progress: tuple[tuple[str, Progress], ...]
) -> list[tuple[str, str, GoalRule]]:
    story, made = story_of(setup), dict(progress)
    return [
        (key, side, rule_of(goal, setup.rules, space, made.get(key, BEGUN)))
        for side in story.goals
        for key, goal in story.goals_after(fired, side).items()
    ]


def _goals(state: State, wins: Wins | None = None) -> list[tuple[str, GoalRule]]:
    return [(side, goal) for _, side, goal in goals_in_force(state) if wins is None or goal.wins == wins]


def _ships(state: State, side: str) -> list[Ship]:
    return [ship for ship in state.ships.values() if ship.side == side]


def _prizes(state: State) -> Iterator[Ship]:
    for name, side in state.setup.scenario.sides.items():
        yield from (ship for ship, entry in zip(_ships(state, name), side.ships, strict=False) if entry.prize)


def _title(state: State, side: str) -> str:
    return state.setup.scenario.sides[side].title or f"Side {side}"


def _neutral(state: State, ship: Ship) -> bool:
    """It is there to sell fuel, and a customer has not boarded it."""
    return ship.sells and state.setup.scenario.sides[ship.side].passive


def _boarded(state: State, side: str) -> list[str]:
    return [name for name in state.sides[side].boarded if not _neutral(state, state.ships[name])]


def deeds_of(state: State, side: str) -> Deeds:
    struck = [state.ships[name] for name, blamed in state.blame.items() if blamed == side]
    deeds = Deeds(
        ships=_ships(state, side),
        turns_left=state.setup.scenario.turns - state.turn,
        held=state.sides[side].held,
        delivered=sum(state.ships[name].side == side for name in state.delivered),
        boarded=len(_boarded(state, side)),
        put_out=sum(map(beaten, struck)),
    )
    if not story_of(state.setup).moves:
        return deeds
    others, record = [ship for ship in state.ships.values() if ship.side != side], state.sides[side]
    return deeds._replace(
        turn=state.turn,
        others=others,
        tracking=[ship.name for ship in others if ship.id in record.tracks],
        docked_with=[ship.name for ship in others if ship.id in record.boarded],
    )


def wants_to_leave(state: State, ship: Ship) -> bool:
    return any(side == ship.side and goal.met_by_leaving(ship) for side, goal in _goals(state))


def keep_score(play: Play) -> None:
    state = play.state
    for _, side, goal in goals_in_force(state):
        if goal.wins == "on-turns" and (zone := goal.zone()):
            for ship in state.ships.values():
                if ship.side == side and zone.holds(ship.course.at) and ship.fighting:
                    held = state.sides[side].held + 1
                    play.update_side(side, held=held)
                    play.emit(events.Held(side, held))
                    break
        elif goal.wins == "on-points":
            down = [ship.id for ship in _prizes(state) if down_safely(ship) and ship.id not in play.state.delivered]
            play.update(delivered=(*play.state.delivered, *down))
    for name, record in state.sides.items():
        if record.boarded or play.state.delivered:
            deeds, view = deeds_of(play.state, name), play.views[name]
            if (deeds.delivered, deeds.boarded) != (view.delivered, view.boarded):
                play.emit(events.Scored(name, reports.Scored(deeds.delivered, deeds.boarded)))


def _scoring(state: State) -> dict[str, GoalRule]:
    """The goal by which each side scores, if it has one. Points come before turns."""
    return dict(_goals(state, "on-turns") + _goals(state, "on-points"))


def scores(state: State) -> dict[str, int]:
    return {side: goal.score(deeds_of(state, side)) for side, goal in _scoring(state).items()}


def _told(state: State, side: str, goal: GoalRule | None) -> str:
    if goal and state.setup.lasting_secrets and isinstance(goal.goal, Goal):
        # Every side reads it, so each ship goes by its design.
        goal = rule_of(story_of(state.setup).told(goal.goal, seat=""), goal.rules, goal.space, goal.made)
    return f"{_title(state, side)} {goal.outcome(deeds_of(state, side)) if goal else 0}"


def verdict(state: State, turn_ended: bool) -> Result | None:
    """None while the game goes on. A surrender in mid-turn settles it only where no contest is left."""
    goals, (seats, bystanders) = goals_in_force(state), _contest(state.setup)
    fighting = {ship.side for ship in state.ships.values() if ship.fighting} - bystanders
    if state.setup.scenario.triggers:
        fighting |= {side for side in _reinforced(state) if not given_up(state, side)} - bystanders
    left = [side for side in seats if side in fighting]
    met, on_points = {}, False
    for _, side, goal in goals:
        if goal.wins == "on-points":
            on_points = True
        elif goal.wins == "at-once" and (turn_ended or len(left) <= 1) and goal.met(deeds_of(state, side)):
            met[side] = goal
    if met:
        told = " and ".join(_told(state, side, goal) for side, goal in met.items())
        return _led_by(state, list(met), f"{told}.")
    out_of_time = turn_ended and state.turn >= state.setup.scenario.turns
    if on_points:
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


@lru_cache(maxsize=64)
def _contest(setup: Setup) -> tuple[tuple[str, ...], frozenset[str]]:
    """The sides that may win, and those that need not be beaten while there is a rival.

    Those are the scripted ones with no goal, and the passive ones that only sell fuel.
    """
    sides, seats = setup.scenario.sides, setup.scenario.seats
    rivals = tuple(name for name, side in sides.items() if name in seats or (side.script and side.goals))
    idle = {name for name, it in sides.items() if it.script or (it.passive and all(ship.sells for ship in it.ships))}
    return rivals, frozenset(idle.difference(rivals) if len(rivals) > 1 else ())


def _reinforced(state: State) -> Iterator[str]:
    """Sides with ships that will arrive before time is up, whatever happens."""
    triggers, so_far = story_of(state.setup).triggers, state.story

    def due(index: int) -> float:
        when = triggers[index].when
        if index in so_far.due or when.done or when.tracked or when.hit or when.gone:
            return so_far.due.get(index, inf)
        earlier = [due(at) for at, other in enumerate(triggers) if when.after and other.name == when.after]
        return max([when.turn or 1, *earlier]) + triggers[index].delay

    for index, trigger in enumerate(triggers):
        if index not in so_far.fired and due(index) <= state.setup.scenario.turns:
            yield from (ship.side for ship in trigger.ships)


def _has_a_prize_to_board(state: State, side: str) -> bool:
    boards = any(name == side and goal.boards for name, goal in _goals(state))
    afloat = (ship for ship in state.ships.values() if ship.side != side and not ship.record.gone)
    return boards and not all(_neutral(state, ship) for ship in afloat)


def _last_standing(state: State, side: str) -> str:
    enemies = [other for other in state.sides if other != side and other not in _contest(state.setup)[1]]
    others = [ship for ship in state.ships.values() if ship.side in enemies]
    # Every seat reads this, so it cannot say "the enemy".
    beaten_sides = " and ".join(_title(state, other) for other in enemies)
    if all(given_up(state, other) for other in enemies):
        return f"{beaten_sides} surrendered to {_title(state, side)}."
    if all(map(got_away, others)):
        return f"{beaten_sides} left the field to {_title(state, side)}."
    return f"{_title(state, side)} is the last side in the fight."


def _settled(state: State, left: list[str]) -> bool:
    """No more points can be scored for a prize; or with no prizes, nobody is left to fight."""
    boarded = {name for side in state.sides for name in _boarded(state, side)}
    prizes = list(_prizes(state))
    if not prizes or not left:
        return len(left) <= 1
    return all(
        ship.id in state.delivered
        or ship.id in boarded
        or (ship.record.gone and not ship.in_play)
        or (left == [ship.side] and ship.record.out)
        for ship in prizes
    )


def given_up(state: State, side: str) -> bool:
    ships = _ships(state, side)
    return any(ship.record.out == "surrendered" for ship in ships) and not any(ship.fighting for ship in ships)


def _by_score(state: State, unit: str, contenders: list[str] | tuple[str, ...]) -> Result:
    counted = scores(state)
    eligible = {side: counted.get(side, 0) for side in contenders if not given_up(state, side)}
    best = [side for side, score in eligible.items() if score == max(eligible.values())]
    tally = ", ".join(_told(state, side, _scoring(state).get(side)) for side in contenders)
    return _led_by(state, best, f"Decided on {unit}: {tally}.")


def _led_by(state: State, best: list[str], reason: str) -> Result:
    """Sides that tie for first place draw with each other, and still beat the rest."""
    if len(best) < 2:
        return Result(tuple(best), reason)
    return Result((), reason, behind=tuple(side for side in _contest(state.setup)[0] if side not in best))
