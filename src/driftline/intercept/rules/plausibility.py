"""Whether a story can happen: goals within reach, triggers that can fire, and messages that keep secrets."""

import re
from collections.abc import Iterator
from math import ceil

from driftline.core.errors import fold, quote
from driftline.core.words import counted
from driftline.intercept.rules.deeds import OF_OTHERS, GoalRule, Zone
from driftline.intercept.rules.deployment import Berth
from driftline.intercept.rules.goals import KEYS, is_stepped, step_rule
from driftline.intercept.rules.grid import ZERO, distance
from driftline.intercept.rules.jump import why_jump_is_futile
from driftline.intercept.rules.problems import Problems
from driftline.intercept.rules.scenario import MOST_GOALS, Condition, Goal, Setup, Trigger
from driftline.intercept.rules.sensors import Bounds
from driftline.intercept.rules.space import Space, body_at, pull_at
from driftline.intercept.rules.story import Role, Story, aims_of


def check_goals(setup: Setup, space: Space, story: Story, problems: Problems) -> None:
    goals, fires, limit = list(story.every_goal()), _earliest_firings(story), setup.scenario.turns
    for key, side, goal, set_by in goals:
        roles = [role for role in story.cast if role.side == side]
        at_fault = any(problem.key.startswith(key) or problem.key.startswith("zones") for problem in problems.refusals)
        if all(role.berth for role in roles) and not at_fault:
            _check_goal(setup, space, story, problems, key, side, goal)
            first = 1 if set_by is None else fires.get(set_by, limit + 1)
            turns = zip(aims_of(key, goal), _earliest_steps(story, side, goal, first), strict=True)
            late = [(at, turn) for (at, _), turn in turns if turn > limit]
            # A trigger that cannot fire in time is refused itself.
            for at, turn in late[:1] if first <= limit else ():
                problems.refuse(at, f"it cannot be done before turn {turn}, and the battle has only {limit}")
    for side in story.goals:
        if sum(each == side for _, each, _, _ in goals) > 2 * MOST_GOALS:
            problems.refuse("triggers", f"side {side} may be set at most {2 * MOST_GOALS} goals in all")


def _check_goal(setup: Setup, space: Space, story: Story, problems: Problems, key: str, side: str, goal: Goal) -> None:
    aims = aims_of(key, goal)
    for at, aim in aims:
        rule = step_rule(aim, setup.rules, space)
        berths = [role.berth for role in story.cast if role.side == side and role.berth]
        # Any of the side's ships may bring fuel to the one that needs it.
        everyone = [berth.ship for berth in berths]
        berths = [berth for berth in berths if rule.set_for(berth.ship)]
        if reason := rule.why_impossible(everyone if aim.kind == "fuel" else [berth.ship for berth in berths]):
            problems.refuse(at, reason)
        elif reason := _why_out_of_reach(setup, rule, berths, story.cast):
            # Files that set a plain goal which cannot be met have always loaded, and can be won by fighting.
            (problems.refuse if is_stepped(goal) or goal.body else problems.warn)(at, reason)
        elif aim.kind in ("jump", "escape", "skim") and at != aims[-1][0] and _alone(story, side):
            problems.refuse(at, "the side's only ship leaves play at this step, so it must be the last")
        if (
            aim.kind in OF_OTHERS
            and (role := story.role(aim.ship))
            and role.side != side
            and _has_twin(story, role, side)
        ):
            problems.warn(
                f"{at}.ship", "another ship has the same design, and this goal's progress may tell them apart"
            )


def _earliest_steps(story: Story, side: str, goal: Goal, first: int) -> Iterator[int]:
    """The turn before which each step cannot be done, if the goal is there from the `first`."""
    earliest = first - 1
    for aim in goal.steps or (goal,):
        # Another side's ship is safe as soon as it gets away.
        sooner = aim.kind == "protect" and (ward := story.role(aim.ship)) and ward.side != side
        earliest = max(earliest + aim.turns * ("turns" in KEYS[aim.kind]), 0 if sooner else aim.turn or 0)
        yield earliest


def _earliest_firings(story: Story) -> dict[int, int]:
    """The turn before which each trigger cannot fire. One that waits for ever is left out."""
    needs = [set(_needs(story, trigger.when)) for trigger in story.triggers]
    earliest: dict[int, int] = {}
    while ready := [at for at, waits in enumerate(needs) if at not in earliest and waits <= earliest.keys()]:
        for at in ready:
            when = story.triggers[at].when
            turns = [when.turn or 1, *(earliest[other] for other in needs[at])]
            for _, side, goal, set_by in story.every_goal():
                if when.done and when.done in (names := [aim.name for aim in (*goal.steps, goal)]):
                    steps = list(_earliest_steps(story, side, goal, 1 if set_by is None else earliest[set_by]))
                    turns += steps[: names.index(when.done) + 1]
            earliest[at] = max(turns) + story.triggers[at].delay
    return earliest


def _alone(story: Story, side: str) -> bool:
    return sum(role.side == side for role in story.cast) == 1


def _has_twin(story: Story, role: Role, side: str) -> bool:
    designs = [other.berth.ship.design.name for other in story.cast if other.berth and other.side != side]
    return role.berth is not None and designs.count(role.berth.ship.design.name) > 1


def _why_out_of_reach(setup: Setup, rule: GoalRule, berths: list[Berth], cast: tuple[Role, ...]) -> str | None:
    space, aim, turns, ships = rule.space, rule.goal, setup.scenario.turns, [berth.ship for berth in berths]
    if aim.kind in ("track", "board") and len({role.side for role in cast}) == 1:
        return "there is no other side"
    if aim.kind == "skim" and aim.percent and not any(ship.design.fuel.scoops for ship in ships):
        return "none of this side's ships has scoops"
    if aim.kind == "jump":
        friends = [role.berth.ship for role in cast if role.berth and role.side == ships[0].side]
        reasons = [why_jump_is_futile(setup.rules, space, ship, friends) for ship in ships if ship.design.jump]
        return f"nobody can jump. {reasons[0]}".rstrip(".") if all(reasons) else None
    # A comet may come to the ship, and a carrier may take a craft anywhere.
    moving = any(body.vector != ZERO for body in space.bodies) or any(ship.aboard for ship in ships)
    zones = _destinations(rule)
    if (
        zones
        and not moving
        and not any(_gap(berth, zone) <= _range(space, berth, turns) for berth in berths for zone in zones)
    ):
        return f"no ship of this side can get to {zones[0].name} in {counted(turns, 'turn')}"
    if aim.kind == "reach" and (body := body_at(space, zones[0].centre)) and body.giant:
        inside = distance(zones[0].centre, body.at) + zones[0].radius <= body.solid
        return f"all of it is inside {body.name}, which is solid out to {body.solid} squares" if inside else None
    if aim.kind == "escape" and not any(ship.design.drive.g or ship.design.jump for ship in ships):
        return "none of this side's ships has a drive"
    return None


def _destinations(rule: GoalRule) -> list[Zone]:
    if rule.goal.kind != "land":
        return list(filter(None, [rule.zone()]))
    planets = [rule.body] if rule.body else [body for body in rule.space.bodies if not body.giant]
    return [Zone(body.at, body.solid, body.name) for body in planets]


def _gap(berth: Berth, zone: Zone) -> int:
    (x, y), at = zone.centre, berth.ship.course.at
    starts = berth.zones or (Bounds(*at, *at),)
    nearest = [(max(it.west, min(it.east, x)), max(it.south, min(it.north, y))) for it in starts]
    return min(distance(square, zone.centre) for square in nearest) - zone.radius


def _range(space: Space, berth: Berth, turns: int) -> int:
    """No ship goes further: a square a turn is added for the rounding of distances, and a G for gravity."""
    g, speed = ceil(berth.ship.design.drive.g), distance(berth.ship.course.vector)
    course = berth.ship.course
    falls = (berth.zones or pull_at(space, course.at)) and not (course.landed or course.anchored)
    pulled = bool(speed or g or falls) and any(body.gravity for body in space.bodies)
    return (speed + bool(speed or g)) * turns + (g + pulled) * turns * (turns + 1) // 2


def check_triggers(setup: Setup, story: Story, problems: Problems) -> None:
    earliest = _earliest_firings(story)
    for at, trigger in enumerate(story.triggers):
        key = f"triggers[{at}]"
        if at not in earliest:
            waits = sorted(set(_needs(story, trigger.when)) - earliest.keys())
            others = ", ".join(_called(story, other) for other in waits)
            problems.refuse(f"{key}.when", f"it waits for {others}, and these triggers feed each other for ever")
        elif earliest[at] > setup.scenario.turns:
            limit = setup.scenario.turns
            problems.refuse(
                f"{key}.when", f"it cannot fire before turn {earliest[at]}, and the battle has only {limit}"
            )
        else:
            _check_secrets(story, problems, key, trigger)
        _check_effects(story, problems, key, trigger)


def _called(story: Story, index: int) -> str:
    name = story.triggers[index].name
    return quote(name) if name else f"trigger {index + 1}"


def _needs(story: Story, when: Condition) -> Iterator[int]:
    """The triggers that must fire first: by name, or to bring the ships and set the goals that it waits on."""
    yield from (at for at, trigger in enumerate(story.triggers) if when.after and trigger.name == when.after)
    ships = [when.tracked, when.hit, when.gone]
    for _, _, goal, set_by in story.every_goal():
        names = [aim.name for aim in (*goal.steps, goal)]
        if when.done and when.done in names:
            ships += [aim.ship for aim in (*goal.steps, goal)[: names.index(when.done) + 1]]
            yield from () if set_by is None else (set_by,)
    yield from (role.trigger for role in story.cast if role.name in ships and role.trigger is not None)


def _check_effects(story: Story, problems: Problems, key: str, trigger: Trigger) -> None:
    awaited = trigger.name and any(other.when.after == trigger.name for other in story.triggers)
    if not (trigger.messages or trigger.ships or trigger.goals or trigger.wakes or awaited):
        problems.warn(key, "it does nothing: give it 'messages', 'ships', 'goals' or sides that it 'wakes'")
    for side in trigger.wakes:
        if side not in story.scripts:
            problems.refuse(f"{key}.wakes", f"side {side} has no 'script' to be woken from")
    for at, message in enumerate(trigger.messages):
        if not message.text.strip():
            problems.refuse(f"{key}.messages[{at}].text", "a message needs some text")
    if (role := story.role(trigger.when.tracked)) and (role.side == trigger.when.by or len(story.goals) == 1):
        problems.refuse(f"{key}.when.tracked", "a ship is tracked only by other sides than its own")


def _check_secrets(story: Story, problems: Problems, key: str, trigger: Trigger) -> None:
    told = [(f"{key}.messages[{at}]", it.to, it.text) for at, it in enumerate(trigger.messages)]
    told += [(f"{key}.goals[{at}]", (it.side,), "") for at, it in enumerate(trigger.goals) if it.side]
    for at, sides, text in told:
        for side in sides:
            secrets = list(_secrets(story, trigger.when, side))
            others = (role.name for role in story.cast if role.side != side)
            secrets += [f"the name of {it}" for it in others if re.search(rf"\b{re.escape(fold(it))}\b", fold(text))]
            if secrets:
                problems.warn(at, f"it tells side {side} what it may not otherwise know: {'; '.join(secrets)}")


def _secrets(story: Story, when: Condition, side: str) -> Iterator[str]:
    """What a side would learn from the moment at which this comes true."""
    # With two sides, whatever is done to the other is this one's own doing.
    several = len(story.goals) > 2
    for _, owner, goal, _ in story.every_goal():
        if owner != side and when.done and when.done in (aim.name for aim in (goal, *goal.steps)):
            yield f"that side {owner} has done {quote(when.done)}"
    if (role := story.role(when.tracked)) and several and when.by != side and (when.by or role.side != side):
        yield f"that {role.name} is tracked" + (f" by side {when.by}" if when.by else "")
    if (role := story.role(when.hit)) and several and role.side != side:
        yield f"that {role.name} has been hit"
    if (role := story.role(when.gone)) and role.side != side:
        yield f"that {role.name} is out of the fight"
    for earlier in story.triggers:
        if when.after and earlier.name == when.after and not any(side in it.to for it in earlier.messages):
            yield from _secrets(story, earlier.when, side)
