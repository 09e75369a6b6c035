"""One action of one person's turn."""

from typing import assert_never

from driftline.core.errors import IllegalError
from driftline.personal.fight import blows, tactics
from driftline.personal.fight.aiming import take_aim
from driftline.personal.fight.messages import (
    Action,
    Aid,
    AskAction,
    Attack,
    Evade,
    GiveUp,
    Improvise,
    Move,
    Pass,
    UseSystem,
)
from driftline.personal.fight.moving import destination, within_reach
from driftline.personal.fight.people import Person, metres_between
from driftline.personal.fight.run import FightJob, Run, wrong_order
from driftline.personal.fight.scene import FightScene
from driftline.personal.limits import words
from driftline.personal.micro import tasks
from driftline.personal.micro.health import aid_task, stabilised


def takes_turns(person: Person) -> bool:
    """Someone Critical keeps their turn only if they are played."""
    return person.standing or (person.conscious and bool(person.seat) and not person.surrendered)


def act(run: Run, person: Person) -> None:
    if not takes_turns(person) or len(run.scene.sides_standing()) < 2:
        return
    run.note(acting=person.id)
    action = tactics.choose(run.scene, person)
    if person.seat:
        prompt = AskAction(default=action, person=person.id, actions_left=run.job.left)
        order = run.ask(person.seat, "act", prompt)
        if not isinstance(order, Action):
            raise wrong_order(order, prompt)
        action = order
    perform(run, person, action)
    # A Classic round is one attack, after a move or none.
    ends = isinstance(action, Pass | GiveUp) or (isinstance(action, Attack) and run.terms.system == "classic")
    if run.job.left > 1 and not ends:
        run.then(FightJob("act", person.id, run.job.left - 1))


def perform(run: Run, person: Person, action: Action) -> None:
    if run.terms.system == "classic" and isinstance(action, Evade | Aid | UseSystem | Improvise):
        raise IllegalError("That is an action of Micro Traveller. In Classic, attack, move or pass.")
    match action:
        case Attack():
            blows.attack(run, take_aim(run.scene, person, action))
        case Move():
            _move(run, person, action)
        case Evade():
            _evade(run, person)
        case Aid():
            _aid(run, person, run.scene.person(action.target))
        case UseSystem() | Improvise():
            _try(run, person, action)
        case GiveUp():
            give_up(run, person)
        case Pass():
            if person.seat:
                run.say(f"{person.name} waits.", by=person.id)
        case _:
            assert_never(action)


def _move(run: Run, person: Person, order: Move) -> None:
    moved = run.update(person, at=destination(run.scene, person, order), cover=False)
    text = f"{person.name} {'leaves cover and ' * person.cover}moves {metres_between(person.at, moved.at):g} m"
    if key := order.toward or order.away:
        other = run.scene.person(key)
        text += f", to {metres_between(moved.at, other.at):g} m from {other.name}"
    run.say(f"{text}.", by=person.id)


def _evade(run: Run, person: Person) -> None:
    progress = run.scene.progress
    if person.id in progress.bracing:
        raise IllegalError(f"{person.name} has already chosen Evade, and a second one adds nothing.")
    run.note(bracing=(*progress.bracing, person.id))
    # Those who tie meet each other in the state that they began with.
    if len(progress.group) == 1:
        run.update(person, evading=True)
    run.say(f"{person.name} evades.", by=person.id)


def task_for(scene: FightScene, person: Person, action: Aid | UseSystem | Improvise) -> tasks.Task:
    rules, condition = scene.terms.rules.micro, person.health.condition
    if isinstance(action, Aid):
        return aid_task(person.traits.worlds, condition, rules)
    if isinstance(action, UseSystem):
        trait, name, target = person.traits.starships, "Starships", rules.combat.system_target
    else:
        trait, name, target = person.traits.worlds, "Worlds", rules.combat.other_target
    return tasks.task(trait, (tasks.Grade(target),), rules, trait_name=name, condition=condition)


def check_can_aid(person: Person) -> None:
    if person.natural:
        raise IllegalError(f"{person.name} is a creature, and cannot give first aid.")


def _aid(run: Run, person: Person, patient: Person) -> None:
    if not patient.dying:
        raise IllegalError(f"{patient.name} is not dying.")
    check_can_aid(person)
    if not within_reach(run.scene, person, patient):
        raise IllegalError(
            f"{patient.name} is {metres_between(person.at, patient.at):g} m away: aid needs Close range."
        )
    tried = tasks.attempt(task_for(run.scene, person, Aid(patient.id)), run.roll("first aid", person))
    if tried.grade:
        run.update(patient, body=stabilised(patient.health))
    text = f"{person.name} gives first aid: {patient.name} is {'stable' if tried.grade else 'still dying'}."
    run.say(text, "heal" if tried.grade else "miss", (tried.working,), person.id, patient.id)


def _try(run: Run, person: Person, action: UseSystem | Improvise) -> None:
    what = words(action.what, "What is tried")
    tried = tasks.attempt(task_for(run.scene, person, action), run.roll("task", person))
    doing = "uses a ship's system" if isinstance(action, UseSystem) else "tries something"
    text = f"{person.name} {doing}{f' ({what})' if what else ''}: {'it works' if tried.grade else 'no luck'}."
    run.say(text, "hit" if tried.grade else "miss", (tried.working,), person.id)


def give_up(run: Run, person: Person) -> None:
    run.update(person, surrendered=True, evading=False)
    run.say(f"{person.name} gives up.", "down", by=person.id)
