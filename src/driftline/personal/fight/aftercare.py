"""Before and after the fighting: first aid, care, repair, and letting time pass."""

from msgspec.structs import replace

from driftline.core.errors import IllegalError
from driftline.core.words import in_credits
from driftline.personal.calendar import LONGEST, YEAR, check_span, format_span
from driftline.personal.classic import wounds
from driftline.personal.classic.wounds import Wounds
from driftline.personal.fight.actions import check_can_aid, perform
from driftline.personal.fight.clock import pass_time
from driftline.personal.fight.messages import Aid, AskNext, Begin, Finish, Move, Repair, Tend, Treat, Wait
from driftline.personal.fight.moving import pace_of, within_reach
from driftline.personal.fight.people import Person
from driftline.personal.fight.rounds import catch_breath
from driftline.personal.fight.run import FightJob, Run, wrong_order
from driftline.personal.micro import repair as repairs
from driftline.personal.micro.health import under_care

# A campaign takes a scene's whole time as one span. The last year of that is left for rounds of fighting.
_LONGEST_WAITED = LONGEST - YEAR


def lull(run: Run) -> None:
    contested = len(run.scene.sides_standing()) > 1
    prompt = AskNext(default=Begin() if contested and run.scene.progress.phase == "ready" else Finish())
    match order := run.ask(run.terms.director, "next", prompt):
        case Begin():
            if not contested:
                raise IllegalError("A fight needs people standing on at least two sides.")
            _begin(run)
        case Wait():
            if not check_span(order.seconds):
                raise IllegalError("Let at least one second pass.")
            if run.scene.progress.seconds + order.seconds > _LONGEST_WAITED:
                raise IllegalError(f"A scene may last at most {format_span(_LONGEST_WAITED)} in all.")
            run.say(f"Time passes: {format_span(order.seconds)}.", "round")
            _rally(run)
            _wait(run, order.seconds)
        case Finish():
            _rally(run)
            run.note(phase="over", ending=run.scene.progress.ending or "It never came to blows.")
            run.say("The scene is closed.", "round")
        case _:
            raise wrong_order(order, prompt)


def _begin(run: Run) -> None:
    run.note(phase="fighting", quiet=0, done=(), winner="", ending="")
    for person in run.scene.people.values():
        # Nobody is nursed under fire.
        if isinstance(person.body, Wounds):
            body = person.body if person.body.serious else replace(person.body, care="rest", care_left=0)
            run.update(person, tending="", body=replace(body, bloodied=False))
        else:
            run.update(person, tending="", body=under_care(person.body, None, run.micro))
    run.then(FightJob("round"))


def _rally(run: Run) -> None:
    """A Classic wound taken outside a fight has no fight's end to wait for."""
    for person in run.scene.people.values():
        if isinstance(person.body, Wounds):
            catch_breath(run, person)


def _wait(run: Run, seconds: int) -> None:
    """Round by round while anyone is giving first aid, and then the rest at once."""
    while seconds:
        helping = any(_patient(run, person) for person in run.scene.people.values())
        step = min(seconds, run.terms.round) if helping else seconds
        pass_time(run, step)
        seconds -= step
        if step >= run.terms.round:
            run.note(done=())
            for key in run.scene.people:
                _help(run, run.scene.people[key])
    run.then(FightJob("lull"))


def _patient(run: Run, helper: Person) -> Person | None:
    patient = run.scene.people.get(helper.tending)
    if patient is None or not patient.dying or not helper.conscious:
        return None
    return patient if pace_of(run.scene, helper) or within_reach(run.scene, helper, patient) else None


def _help(run: Run, helper: Person) -> None:
    """One round's actions: reach the patient, then try."""
    if _patient(run, helper):
        run.note(done=(*run.scene.progress.done, helper.id))
    for _ in range(run.micro.combat.actions):
        helper = run.scene.people[helper.id]
        if patient := _patient(run, helper):
            near = within_reach(run.scene, helper, patient)
            perform(run, helper, Aid(patient.id) if near else Move(toward=patient.id))
    if helper.tending and not _patient(run, helper):
        run.update(helper, tending="")


def tend(run: Run, helper: Person, command: Tend) -> None:
    check_can_aid(helper)
    patient = run.scene.person(command.patient)
    if not patient.dying:
        raise IllegalError(f"{patient.name} is not dying.")
    helper = run.update(helper, tending=patient.id)
    if not _patient(run, helper):
        raise IllegalError(f"{helper.name} is in no state to reach {patient.name}.")
    if helper.id in run.scene.progress.done:
        run.say(f"{helper.name} will help {patient.name} as time passes.", by=helper.id)
    else:
        _help(run, helper)


def treat(run: Run, command: Treat) -> None:
    person = run.scene.person(command.person)
    if isinstance(person.body, Wounds):
        if command.tl is not None:
            raise IllegalError("Classic care is 'rest', 'medic' or 'facility', not a tech level.")
        body, workings = wounds.under_care(person.body, command.care, run.classic, run.roll("days of care", person))
        run.update(person, body=body)
        where = {"rest": "rests", "medic": "is with a medic", "facility": "is in a medical facility"}[command.care]
        run.say(f"{person.name} {where}.", "heal", workings, on=person.id)
        return
    if command.care != "rest":
        raise IllegalError("Micro care needs the carer's tech level, as 'tl'.")
    if (best := run.terms.best_care) is not None and (command.tl or 0) > best:
        raise IllegalError(f"The best care at hand is of tech level {best}.")
    run.update(person, body=under_care(person.body, command.tl, run.micro))
    how = (
        "leaves care" if command.tl is None else f"is {'revived' if person.body.dead else 'in care'} at TL {command.tl}"
    )
    saved = ", and is stable" if person.dying and command.tl is not None else ""
    run.say(f"{person.name} {how}{saved}.", "heal", on=person.id)


def repair(run: Run, command: Repair) -> None:
    thing = run.scene.person(command.person)
    if not thing.is_object:
        raise IllegalError(f"{thing.name} is not an object.")
    if thing.health.points == thing.health.maximum or thing.health.mending is not None:
        raise IllegalError(f"{thing.name} is whole, or already being repaired.")
    quote = repairs.quote(thing.health.condition, command.tl, thing.price, run.micro)
    seconds, working = repairs.time_taken(quote, run.micro, run.roll("repair time", thing))
    run.update(thing, body=replace(thing.health, mending=seconds))
    run.note(spent=run.scene.progress.spent + quote.cost)
    text = f"{thing.name} will be repaired in {format_span(seconds)}, for {in_credits(quote.cost)}."
    run.say(text, "heal", (working,), on=thing.id)
