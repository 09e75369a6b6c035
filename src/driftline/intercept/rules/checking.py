"""All that is wrong with a scenario, each thing by its key. One that cannot work is refused before play."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from driftline.core.errors import DriftlineError, MalformedError, fold, pick, quote
from driftline.core.game import REFEREE
from driftline.intercept.rules.deployment import Berth, berth_for
from driftline.intercept.rules.drills import ship_for_lesson, turns_running, why_no_drill, zone_of
from driftline.intercept.rules.layout import lay_out, square_of
from driftline.intercept.rules.plausibility import check_goals, check_triggers
from driftline.intercept.rules.problems import Problem, Problems, problem_in
from driftline.intercept.rules.scenario import MOST_SHIPS, Setup, ShipEntry
from driftline.intercept.rules.space import Space
from driftline.intercept.rules.story import Role, Story, read_story

# A ship's id is its side's name and a number, so the name must not end in a digit.
_SIDE_NAME = re.compile("[A-Za-z]([A-Za-z0-9-]{0,18}[A-Za-z])?")


class _Checked(NamedTuple):
    space: Space
    story: Story
    problems: Problems


def problems_of(setup: Setup) -> list[Problem]:
    """Refusals first, then warnings."""
    return sorted(dict.fromkeys(_checked(setup).problems), key=lambda problem: problem.warning)


def check_setup(setup: Setup) -> tuple[Space, dict[str, Berth]]:
    """The map and the ships that start on it, once they are known to work."""
    space, story, problems = _checked(setup)
    if problems.refusals:
        raise MalformedError(str(problems.refusals[0]))
    return space, {role.id: role.berth for role in story.cast if role.id and role.berth}


def story_of(setup: Setup) -> Story:
    return _checked(setup).story


@lru_cache(maxsize=64)
def _checked(setup: Setup) -> _Checked:
    problems = Problems()
    space = workable_space(setup, problems)
    whole_map = not problems
    cast = tuple(_cast(setup, space, problems))
    _check_sides(setup, len(cast), problems)
    _check_control(cast, problems)
    for name, zone in setup.scenario.zones.items():
        with problems.at(f"zones.{name}.at"):
            square_of(zone.at, space.sheet)
    story = read_story(setup.scenario, cast, problems)
    if whole_map:
        check_goals(setup, space, story, problems)
    check_triggers(setup, story, problems)
    _check_lessons(setup, space, {role.id: role.berth for role in cast if role.id}, problems)
    if setup.rules.options.stop_at_hit and not setup.referee:
        problems.refuse("", "A game that stops at the hit needs a referee's seat, to enter the damage")
    return _Checked(space, story, problems)


def workable_space(setup: Setup, problems: Problems) -> Space:
    """The map, without any body that is at fault, so that the rest can still be checked."""
    scenario = setup.scenario
    kept = list(range(len(scenario.bodies)))
    while True:
        try:
            bodies = tuple(scenario.bodies[index] for index in kept)
            return lay_out(replace(setup, scenario=replace(scenario, bodies=bodies)))
        except DriftlineError as error:
            problem = problem_in(str(error))
        if not (found := re.fullmatch(r"bodies\[(\d+)\](.*)", problem.key)):
            problems.append(problem)
            return Space(sheet=scenario.sheet, scale=scenario.scale, sun=scenario.sun)
        problems.append(replace(problem, key=f"bodies[{kept.pop(int(found[1]))}]{found[2]}"))


def _cast(setup: Setup, space: Space, problems: Problems) -> Iterator[Role]:
    def berth(entry: ShipEntry, side: str, name: str, key: str) -> Berth | None:
        with problems.at(key):
            return berth_for(setup, space, entry, side, name, key)
        return None

    scenario = setup.scenario
    for side, listed in scenario.sides.items():
        for index, entry in enumerate(listed.ships):
            key, name = f"sides.{side}.ships[{index}]", f"{side}{index + 1}"
            found = berth(entry, side, name, key)
            yield Role(key, side, found.ship.name if found else entry.name or name, name, found)
    for number, trigger in enumerate(scenario.triggers):
        for index, arrival in enumerate(trigger.ships):
            key, side = f"triggers[{number}].ships[{index}]", arrival.side
            with problems.at(f"{key}.side"):
                side = pick(side, scenario.sides, "side")
            if arrival.prize:
                problems.refuse(f"{key}.prize", "a prize must be there from the start")
            if arrival.aboard:
                problems.refuse(f"{key}.aboard", "a ship that arrives later cannot start aboard another")
            # It is given its id, and a name if it has none, when it comes.
            yield Role(key, side, arrival.name or key, None, berth(arrival, side, side, key), number)


def _check_sides(setup: Setup, ships: int, problems: Problems) -> None:
    scenario = setup.scenario
    if ships > MOST_SHIPS:
        problems.refuse("sides", f"a scenario may have at most {MOST_SHIPS} ships, not {ships}")
    if not any(not (side.passive or side.script) for side in scenario.sides.values()):
        scripted = any(side.script for side in scenario.sides.values())
        problems.refuse("sides", "at least one side must not be passive" + " or scripted" * scripted)
    if REFEREE in map(str.lower, scenario.sides):
        problems.refuse("sides", f"no side may be called '{REFEREE}'")
    if len(set(map(fold, scenario.sides))) < len(scenario.sides):
        problems.refuse("sides", "two sides have the same name")
    for name, side in scenario.sides.items():
        if not _SIDE_NAME.fullmatch(name):
            problems.refuse("sides", f"{quote(name)} cannot be a side's name. Use up to 20 letters, such as A or Red")
        if side.passive and side.script:
            problems.refuse(f"sides.{name}.script", "a passive side only drifts: take out 'passive' or 'script'")


def _check_control(cast: tuple[Role, ...], problems: Problems) -> None:
    # A ship whose card is at fault may have a crew.
    manned = {role.side for role in cast if not (role.berth and role.berth.ship.design.unmanned)}
    for role in cast:
        if role.side not in manned:
            problems.refuse(f"{role.key}.card", "an unmanned ship needs a ship with a crew on its side, to fly it")


def _check_lessons(setup: Setup, space: Space, ships: dict[str, Berth | None], problems: Problems) -> None:
    scenario = setup.scenario
    if scenario.lessons and scenario.triggers:
        problems.refuse("triggers", "a scenario of lessons cannot have triggers")
    for index, lesson in enumerate(scenario.lessons):
        with problems.at(f"lessons[{index}]"):
            if len(scenario.seats) > 1:
                raise MalformedError("lessons are for one side alone: make the others passive.")
            if reason := why_no_drill(lesson.goal, space, len(scenario.sides)):
                raise MalformedError(f"{reason}.")
            zone_of(scenario, lesson)
            if lesson.turns and lesson.turns < (needed := turns_running(lesson.goal, lesson.amount)):
                raise MalformedError(f"its goal takes {needed} turns, and 'turns' allows only {lesson.turns}.")
            for ship, start in (*lesson.starts.items(), *lesson.restarts.items()):
                if pick(ship, ships, "ship") != ship:
                    raise MalformedError(f"write the ship's id as '{pick(ship, ships, 'ship')}'.")
                if berth := ships[ship]:
                    ship_for_lesson(setup, space, berth, start)
