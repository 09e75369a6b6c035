"""The order of a round, and the end of the fighting."""

from driftline.core.working import Modifier, Working
from driftline.personal.classic.stats import format_stats
from driftline.personal.classic.wounds import Wounds, fight_ended
from driftline.personal.fight import blows, tactics
from driftline.personal.fight.actions import takes_turns
from driftline.personal.fight.clock import pass_time
from driftline.personal.fight.messages import AskContinue, Attack, Continue, Move
from driftline.personal.fight.people import Person
from driftline.personal.fight.run import FightJob, Run
from driftline.personal.fight.scene import FightScene

MOST_QUIET_ROUNDS = 60
MOST_ROUNDS_UNWATCHED = 500
_CLASSIC_ACTIONS = 2


def begin_round(run: Run) -> None:
    scene = run.scene
    played = any(person.seat and takes_turns(person) for person in scene.people.values())
    if not played and not scene.progress.playing_out and scene.progress.done:
        answer = run.ask_for(Continue, run.terms.director, "watch", AskContinue(default=Continue(to_the_end=True)))
        run.note(playing_out=answer.to_the_end)
    number = scene.progress.round + 1
    run.note(round=number, done=(), quiet=scene.progress.quiet + 1)
    if not number % MOST_ROUNDS_UNWATCHED:
        run.note(playing_out=False)
    run.say(f"Round {number}", "round")
    run.then(FightJob("next"))


def roll_initiative(run: Run, person: Person) -> None:
    """Once, and without wound penalties."""
    faces = run.roll("initiative", person)(1)
    total = faces[0] + person.traits.combat
    run.update(person, initiative=total)
    combat = (Modifier("Combat", person.traits.combat),)
    working = Working(label="Initiative", dice=faces, kept=faces, modifiers=combat, total=total)
    run.say(f"{person.name} has initiative {total}.", workings=(working,), by=person.id)


def next_group(run: Run) -> None:
    """Those with the next initiative act together. In Classic, that is everyone."""
    scene, micro = run.scene, run.terms.system == "micro"
    waiting = [person for person in scene.turn_order() if person.id not in scene.progress.done and takes_turns(person)]
    if not waiting or len(scene.sides_standing()) < 2:
        run.then(FightJob("end-round"))
        return
    if unrolled := [person for person in waiting if micro and person.initiative is None]:
        run.then(*(FightJob("initiative", person.id) for person in unrolled), FightJob("next"))
        return
    group = [person for person in waiting if person.initiative == waiting[0].initiative]
    run.note(group=tuple(person.id for person in group), bracing=())
    if len(group) == 1:
        run.update(group[0], evading=False)
    actions = run.micro.combat.actions if micro else _CLASSIC_ACTIONS
    run.then(*(FightJob("act", person.id, actions) for person in group), FightJob("land"))


def land(run: Run) -> None:
    progress = run.scene.progress
    for person in [run.scene.people[key] for key in progress.group if key in run.scene.people]:
        run.update(person, evading=person.id in progress.bracing, stunned=max(0, person.stunned - 1))
    blows.land(run)
    run.note(done=progress.done + progress.group, group=(), bracing=(), acting="")
    # Anyone who joins a Classic fight in mid-round waits for the next, since its wounds have now landed.
    run.then(FightJob("next" if run.terms.system == "micro" else "end-round"))


def end_round(run: Run) -> None:
    pass_time(run, run.terms.round)
    standing = run.scene.sides_standing()
    if len(standing) < 2:
        end_fighting(run, f"{standing[0]} alone still stands" if standing else "Nobody is left standing")
    elif run.scene.progress.quiet and _deadlocked(run.scene):
        end_fighting(run, "Nobody can hurt anybody")
    elif run.scene.progress.quiet >= MOST_QUIET_ROUNDS:
        end_fighting(run, f"Nobody has been hurt for {MOST_QUIET_ROUNDS} rounds")
    else:
        run.then(FightJob("round"))


def _deadlocked(scene: FightScene) -> bool:
    """A person may think of something. Those who fight by themselves will not."""
    return not any(
        person.seat or person.stunned or isinstance(tactics.choose(scene, person), Attack | Move)
        for person in scene.people.values()
        if person.standing
    )


def end_fighting(run: Run, reason: str) -> None:
    standing = run.scene.sides_standing()
    run.note(phase="aftercare", winner=standing[0] if len(standing) == 1 else "", ending=f"{reason}.")
    run.note(acting="", group=(), done=(), bracing=(), playing_out=False)
    run.say(f"{reason}. The fighting is over.", "round")
    for person in run.scene.people.values():
        run.update(person, initiative=None, evading=False, stunned=0)
        if isinstance(person.body, Wounds):
            catch_breath(run, person)
    run.then(FightJob("lull"))


def catch_breath(run: Run, person: Person) -> None:
    wounds, workings = fight_ended(person.wounds)
    run.update(person, body=wounds)
    if workings:
        run.say(f"{person.name} rallies to {format_stats(wounds.current)}.", "heal", workings, on=person.id)
