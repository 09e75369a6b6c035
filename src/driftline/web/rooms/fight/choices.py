"""What the page offers a seat, with the odds of each choice. All of it is worked out from that seat's view."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from driftline.core.errors import DriftlineError
from driftline.personal.calendar import Timer
from driftline.personal.fight import messages as m
from driftline.personal.fight.actions import task_for
from driftline.personal.fight.aiming import Forecast, can_be_hit, forecasts, hit_chance, take_aim
from driftline.personal.fight.moving import destination, pace_of, within_reach
from driftline.personal.fight.people import Person, Point, metres_between
from driftline.personal.fight.scene import FightScene
from driftline.personal.micro.health import Health
from driftline.personal.micro.tasks import chance
from driftline.personal.micro.timers import soonest_death
from driftline.personal.rules import timers


class Target(NamedTuple):
    person: Person
    hit: Fraction | None


class Turn(NamedTuple):
    """`attack` is the one order that both `forecasts` and the button are made from. `problem` is its refusal."""

    actor: Person
    targets: list[Target]
    target: Person | None
    weapon: str
    attack: m.Attack | None
    forecasts: list[Forecast]
    problem: str
    pace: float
    spot: Point | None
    patients: list[Person]
    chances: dict[str, Fraction]


def turn_for(scene: FightScene, prompt: m.AskAction, options: Mapping[str, str], spot: Point | None) -> Turn:
    actor, default = scene.people[prompt.person], prompt.default
    others = [person for person in scene.people.values() if person.id != actor.id and can_be_hit(person)]
    others.sort(key=lambda other: (other.side == actor.side, not other.standing, metres_between(actor.at, other.at)))
    suggested = default if isinstance(default, m.Attack) else m.Attack("")
    wanted = options.get("target") or suggested.target
    target = next((other for other in others if other.id == wanted), others[0] if others else None)
    weapon = next(name for name in (options.get("weapon"), suggested.weapon, *actor.arms) if name in actor.arms) or ""
    micro = scene.terms.system == "micro"
    attack = m.Attack(target.id, weapon, micro and options.get("stun") == "true") if target else None
    try:
        seen, problem = forecasts(scene, take_aim(scene, actor, attack)) if attack else [], ""
    except DriftlineError as error:
        seen, problem = [], str(error)
    pace = pace_of(scene, actor)
    tries: tuple[m.Aid | m.UseSystem | m.Improvise, ...] = (m.Aid(""), m.UseSystem(), m.Improvise()) if micro else ()
    return Turn(
        actor,
        [Target(other, _hit(scene, actor, m.Attack(other.id, weapon))) for other in others],
        target,
        weapon,
        attack,
        seen,
        problem,
        pace,
        destination(scene, actor, m.Move(to=spot)) if spot and pace else None,
        []
        if actor.natural
        else [person for person in scene.people.values() if person.dying and within_reach(scene, actor, person)],
        {action.kind: chance(task_for(scene, actor, action)) for action in tries},
    )


def _hit(scene: FightScene, actor: Person, attack: m.Attack) -> Fraction | None:
    try:
        return hit_chance(scene, take_aim(scene, actor, attack))
    except DriftlineError:
        return None


def helpers_for(scene: FightScene, patient: Person, seat: str) -> list[tuple[Person, Fraction]]:
    """Those whom this seat could send to give first aid, the likeliest friend first."""
    able = [
        (person, chance(task_for(scene, person, m.Aid(patient.id))))
        for person in scene.people.values()
        if person.conscious
        and not person.natural
        and seat in (person.seat, scene.terms.director)
        and (pace_of(scene, person) or within_reach(scene, person, patient))
    ]
    return sorted(able, key=lambda pair: (not pair[0].standing, pair[0].side != patient.side, -pair[1]))


def doomed(scene: FightScene) -> list[tuple[int, str]]:
    """The seconds in which each person who is in danger may be dead, with their name."""
    bodies = [(person.name, person.body) for person in scene.people.values() if isinstance(person.body, Health)]
    return [(seconds, name) for name, body in bodies if (seconds := soonest_death(body, scene.terms.rules.micro))]


def coming(scene: FightScene) -> list[tuple[Timer, Person]]:
    """Every running timer, soonest first."""
    running = [(timer, person) for person in scene.people.values() for timer in timers(person.body, scene.terms.rules)]
    return sorted(running, key=lambda pair: pair[0])
