"""What a seat is told of the scenario before play."""

from collections.abc import Iterator
from functools import lru_cache

from driftline.core.game import REFEREE
from driftline.intercept.messages.view import Briefing, Force, LessonBrief, SideBrief
from driftline.intercept.rules.checking import story_of
from driftline.intercept.rules.deployment import Berth, muster
from driftline.intercept.rules.drills import lookout_of, zone_of
from driftline.intercept.rules.scenario import Goal, Lesson, Scenario, Setup
from driftline.intercept.rules.sensors import Bounds
from driftline.intercept.rules.space import Space


def goals_told(seat: str, setup: Setup, fired: tuple[int, ...]) -> tuple[Goal, ...]:
    story = story_of(setup)
    return tuple(story.told(goal, seat) for goal in story.goals_after(fired, seat).values())


@lru_cache(maxsize=64)
def briefing_for(seat: str, setup: Setup, space: Space, fired: tuple[int, ...]) -> Briefing:
    """`fired` are the triggers that have fired so far."""
    scenario, story, berths = setup.scenario, story_of(setup), muster(setup, space)
    own = scenario.sides.get(seat)
    told = scenario.open_forces or seat == REFEREE
    return Briefing(
        scenario=scenario.name,
        title=scenario.title or scenario.name,
        summary=scenario.summary,
        brief=" ".join(filter(None, [own.brief if own else "", *_left_behind(seat, berths)])),
        turns=scenario.turns,
        space=space,
        sides=tuple(
            SideBrief(
                name=name,
                title=side.title or name,
                goals=tuple(story.told(goal, seat) for goal in story.goals[name] if told or name == seat),
            )
            for name, side in scenario.sides.items()
        ),
        goals=goals_told(seat, setup, fired),
        prizes=tuple(name for name, berth in berths.items() if berth.ship.side == seat and berth.entry.prize),
        open_forces=scenario.open_forces,
        forces=tuple(
            _force(berth, berths) for berth in berths.values() if scenario.open_forces and berth.ship.side != seat
        ),
        lessons=tuple(_lesson(scenario, space, lesson) for lesson in scenario.lessons),
        rules=setup.rules,
        eventful=bool(scenario.triggers),
        split_movement=scenario.split_movement,
        puzzle=setup.puzzle,
    )


def _lesson(scenario: Scenario, space: Space, lesson: Lesson) -> LessonBrief:
    return LessonBrief(
        title=lesson.title,
        text=lesson.text,
        goal=lesson.goal,
        amount=lesson.amount,
        par=lesson.par,
        scans=lesson.scans,
        zone=zone_of(scenario, lesson),
        turns=lesson.turns,
        unseen=lesson.unseen,
        if_late=lesson.if_late,
        if_seen=lesson.if_seen,
        hint=lesson.hint,
        lookouts=tuple(it for start in lesson.starts.values() if (it := lookout_of(space, start))),
    )


def _left_behind(seat: str, berths: dict[str, Berth]) -> Iterator[str]:
    for ship, entry, _ in berths.values():
        given = entry.ammunition if seat in (ship.side, REFEREE) else None
        for weapon, asked, aboard in zip(ship.design.weapons, given or (), ship.stores.ammunition, strict=False):
            if (rounds := weapon.traits.rounds) and asked > aboard:
                yield f"{ship.name}'s {weapon.mount} magazine holds only {aboard} of its {asked} {rounds}."


def _force(berth: Berth, berths: dict[str, Berth]) -> Force:
    """A craft is told as starting where its carrier does."""
    ship, start = berth.ship, berths[berth.ship.record.carrier] if berth.ship.record.carrier else berth
    course = start.ship.course
    zones = start.zones or (Bounds(*course.at, *course.at),)
    return Force(side=ship.side, design=ship.design, zones=zones, vector=course.vector, prize=berth.entry.prize)
