"""The fight as a `Game`: it works through an agenda of small steps until one needs an answer."""

from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from driftline.core.dice import Dice, DiceNeeded, check_faces
from driftline.core.errors import DriftlineError, IllegalError, StaleError, pick
from driftline.core.game import Result, Step, Types
from driftline.personal.fight import actions, aftercare, blows, commands, rounds
from driftline.personal.fight import messages as m
from driftline.personal.fight.run import AnswerNeeded, FightJob, Run, wrong_order
from driftline.personal.fight.scene import FightScene, LogLine
from driftline.personal.fight.setup import Setup, opening_scene
from driftline.personal.rules import Body

_MOST_WAITING = 100


class Open(Struct, frozen=True):
    """The one open prompt, and the key under which the first job will look for its answer."""

    seat: str
    key: str
    prompt: m.Prompt


class State(Struct, frozen=True):
    """`asked` counts each seat's prompts, and `serial` the jobs that have run."""

    scene: FightScene
    agenda: tuple[FightJob, ...]
    asked: dict[str, int]
    serial: int = 0
    log: tuple[LogLine, ...] = ()
    open: Open | None = None


class Outcome(Struct, frozen=True):
    """What a campaign takes from a finished fight.

    The `seconds` have already passed over these `bodies`, which are keyed by id. Anyone removed is not among them.
    """

    seconds: int
    bodies: dict[str, Body]
    winner: str
    modifiers: dict[str, int]
    spent: float


def outcome(state: State) -> Outcome | None:
    progress = state.scene.progress
    if progress.phase != "over":
        return None
    bodies = {key: person.body for key, person in state.scene.people.items()}
    return Outcome(progress.seconds, bodies, progress.winner, progress.modifiers, progress.spent)


class Fight:
    kind = "fight"
    types = Types(Setup, State, m.View, m.Order, m.Command, m.Report)

    def start(self, setup: Setup, dice: Dice) -> Step[State]:
        scene = opening_scene(setup)
        state = State(scene, (FightJob("lull"),), dict.fromkeys(scene.terms.seats, 0))
        step = _proceed(state, state.agenda, dice)
        reports = {seat: [m.Opened(seat, scene), *told] for seat, told in step.reports.items()}
        return Step(step.state, step.events, reports)

    def apply(self, state: State, seat: str, order: m.Order, dice: Dice) -> Step[State]:
        if state.open is None or state.open.seat != seat:
            raise StaleError("You are not being asked for anything.")
        job, prompt = state.agenda[0], state.open.prompt
        if not isinstance(prompt, m.AskDice):
            job = replace(job, answers={**job.answers, state.open.key: order})
        elif isinstance(order, m.Rolled):
            if order.faces:
                check_faces(order.faces, prompt.count)
            job = replace(job, typed={**job.typed, state.open.key: order.faces})
        else:
            raise wrong_order(order, prompt)
        return _proceed(state, (job, *state.agenda[1:]), dice, answered=True)

    def command(self, state: State, seat: str, command: m.Command, dice: Dice) -> Step[State]:
        pick(seat, state.asked, "seat")
        if state.open is None:
            raise IllegalError("This fight is over.")
        if sum(job.do in ("command", "wound") for job in state.agenda) > _MOST_WAITING and state.agenda[0].command:
            raise IllegalError("Too much is waiting for dice. Answer the open prompt first.")
        return _proceed(state, (FightJob("command", seat, command=command), *state.agenda), dice)

    def rewind(self, state: State, start: State, dice: Dice) -> Step[State]:
        progress = replace(start.scene.progress, real_dice=state.scene.progress.real_dice)
        return _told(start, replace(start, scene=replace(start.scene, progress=progress)), [])

    def seats(self, state: State) -> tuple[str, ...]:
        return state.scene.terms.seats

    def view(self, state: State, seat: str) -> m.View:
        return m.view_of(seat, state.scene, state.log, _prompt_for(state, seat))

    def fold(self, view: m.View | None, report: m.Report) -> m.View:
        return m.fold(view, report)

    def turn(self, state: State) -> int:
        return state.scene.progress.round

    def result(self, state: State) -> Result | None:
        """The winner is a side, which need not be a seat."""
        progress = state.scene.progress
        return Result((progress.winner,) if progress.winner else (), progress.ending) if state.open is None else None


FIGHT = Fight()


def _prompt_for(state: State, seat: str) -> m.Prompt | None:
    return state.open.prompt if state.open and state.open.seat == seat else None


def _work(run: Run) -> None:
    job, person = run.job, run.scene.people.get(run.job.who)
    match job.do:
        case "command":
            assert job.command is not None
            commands.carry_out(run, job.who, job.command)
        case "lull":
            aftercare.lull(run)
        case "round":
            rounds.begin_round(run)
        case "next":
            rounds.next_group(run)
        case "land":
            rounds.land(run)
        case "end-round":
            rounds.end_round(run)
        case "halt":
            rounds.end_fighting(run, "The referee calls a halt")
        case _ if person is None:
            pass  # The referee has removed them.
        case "initiative":
            rounds.roll_initiative(run, person)
        case "act":
            actions.act(run, person)
        case "wound":
            blows.wound(run, person)
        case "effect":
            blows.special_effect(run, person)
        case _:
            assert_never(job.do)


def _perform(run: Run) -> Open | None:
    """Do the job, or return the question that stops it."""
    try:
        _work(run)
    except AnswerNeeded as needed:
        return Open(needed.seat, needed.key, replace(needed.prompt, so_far=tuple(run.entries)))
    except DiceNeeded as needed:
        name, so_far = needed.name, tuple(run.entries)
        prompt = m.AskDice(
            default=m.Rolled(), so_far=so_far, person=name.actor, purpose=name.purpose, count=needed.count
        )
        return Open(run.scene.people[name.actor].seat, name.key(), prompt)
    return None


def _proceed(before: State, agenda: tuple[FightJob, ...], dice: Dice, answered: bool = False) -> Step[State]:
    """Work down the agenda. Only its first job, which holds what the seat has just sent, can be refused."""
    scene, serial, entries, question, first = before.scene, before.serial, list[LogLine](), None, True
    while agenda:
        job, rest = agenda[0], agenda[1:]
        if not job.serial:
            job = replace(job, serial=(serial := serial + 1))
        run = Run(scene, job, dice)
        try:
            question = _perform(run)
        except DriftlineError as error:
            if first:
                raise
            # The referee has changed things under a half-answered step: ask it afresh, or drop it.
            entries.append(LogLine(scene.progress.round, f"That no longer works: {error}", "referee"))
            agenda = (replace(job, answers={}, typed={}), *rest) if job.answers else rest
            continue
        if question:
            progress = replace(scene.progress, acting=getattr(question.prompt, "person", ""))
            scene, agenda = replace(scene, progress=progress), (job, *rest)
            break
        scene, first = run.scene, False
        entries += run.entries
        if run.halts:
            rest = (*(later for later in rest if later.do in ("wound", "effect", "command")), FightJob("halt"))
            agenda = (*rest[:-1], *run.follow, rest[-1])
        else:
            agenda = (*run.follow, *rest)
    asked, question = _numbered(before, dict.fromkeys(scene.terms.seats, 0) | before.asked, question, answered)
    progress = replace(scene.progress, awaited=question.seat if question else "")
    log = (*before.log, *entries)[-m.LOG_LENGTH :]
    return _told(before, State(replace(scene, progress=progress), agenda, asked, serial, log, question), entries)


def _numbered(
    before: State, asked: dict[str, int], question: Open | None, answered: bool
) -> tuple[dict[str, int], Open | None]:
    """A prompt that a command leaves as it was keeps its number, so an order on its way still fits."""
    if question is None:
        return asked, None
    number = asked[question.seat]
    if answered or before.open is None or _gist(before.open) != _gist(question):
        number += 1
    return {**asked, question.seat: number}, replace(question, prompt=replace(question.prompt, number=number))


def _gist(question: Open) -> Open:
    return replace(question, prompt=replace(question.prompt, number=0, default=m.Pass(), so_far=()))


def _told(before: State, after: State, entries: list[LogLine]) -> Step[State]:
    old, new = before.scene.people, after.scene.people
    events = [m.Logged(entry) for entry in entries]
    changed = m.Changed(
        tuple(person for key, person in new.items() if old.get(key) != person),
        tuple(key for key in old if key not in new),
        after.scene.progress,
    )
    reports: dict[str, list[m.Report]] = {seat: [*events, changed] for seat in after.asked}
    for seat, told in reports.items():
        if seat not in before.asked:
            told[:] = [m.Opened(seat, after.scene), *map(m.Logged, after.log)]
        elif len(after.asked) > len(before.asked):
            told.append(m.Seated(after.scene.terms.seats))
        if (prompt := _prompt_for(after, seat)) != _prompt_for(before, seat):
            told.append(m.Asked(prompt))
    return Step(after, events, reports)
