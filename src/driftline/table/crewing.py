"""Changes to a seat's crew. Only that seat is told of any, so no other seat's cursor moves."""

from typing import assert_never

from msgspec.structs import replace

from driftline.core.errors import IllegalError, StaleError, pick
from driftline.core.game import Message
from driftline.core.mappings import without
from driftline.core.words import capitalised
from driftline.table.crew import (
    SEAT_HOLDER,
    Assign,
    Crew,
    CrewCommand,
    Member,
    Point,
    Pointer,
    TakeCommand,
    TakeOver,
)
from driftline.table.messages import Seating
from driftline.table.revision import NextRevision
from driftline.table.watch import Watch


def token_role(seat: str, member: str) -> str:
    return f"{seat}/{member}"


def crew_roles(seating: Seating, only: str | None = None) -> dict[str, tuple[str, str]]:
    """The seat and the member that each role of a station's link opens."""
    crews = [(seat, crew) for seat, crew in seating.crews.items() if only in (None, seat)]
    return {token_role(seat, member): (seat, member) for seat, crew in crews for member in crew.members}


def set_crew(revision: NextRevision, seat: str, crew: Crew) -> None:
    """With it, the game learns which stations have somebody to ask."""
    game, stations = revision.before.kind.game, revision.before.kind.stations
    assert stations is not None
    revision.seating = replace(revision.seating, crews=revision.seating.crews | {seat: crew})
    if command := stations.manning(game.view(revision.state, seat), crew.held()):
        revision.take(game.command(revision.state, seat, command, revision.dice))


def disband(revision: NextRevision, seat: str) -> None:
    """Parts that have been given stand, like any order that has had its receipt. A crew of nobody keeps them."""
    old = revision.before.watch(seat).crew
    set_crew(revision, seat, Crew(prompt=old.prompt, parts=old.parts))
    if not old.parts:
        revision.seating = replace(revision.seating, crews=without(revision.seating.crews, seat))


def answer(
    revision: NextRevision, seat: str, watch: Watch, member: str, prompt_id: str, order: Message
) -> Message | None:
    """Gives the seat's whole order, or None while other stations have still to answer."""
    crew, whole = watch.answer(member, prompt_id, order)
    revision.seating = replace(revision.seating, crews=revision.seating.crews | {seat: crew})
    if whole is None:
        revision.announce(f"{crew.name_of(member)} is ready.", (seat,), quiet=True)
    return whole


def enlist(revision: NextRevision, seat: str, station: str, name: str) -> str:
    """Gives the member for whom a station's link is made: its holder, or else somebody new."""
    watch = revision.before.watch(seat)
    crew, station = watch.crew, pick(station, watch.titles, "station")
    key = next((key for key, member in crew.members.items() if station in member.stations), station)
    while station not in crew.held_by(key) and crew.held_by(key):
        key += "+"
    title = capitalised(watch.titles[station].removeprefix("the "))
    member = crew.members[key] if crew.held_by(key) else Member(title, (station,))
    set_crew(revision, seat, replace(crew, members=crew.members | {key: replace(member, name=name or member.name)}))
    revision.announce(f"There is a new link for {watch.titles[station]}.", (seat,), quiet=True)
    return key


def carry_out(revision: NextRevision, seat: str, member: str, command: CrewCommand) -> None:
    if seat not in revision.seating.crews:
        raise IllegalError("This seat has no crew. Make a link for one of its stations first.")
    watch = revision.before.watch(seat)
    crew, name = watch.crew, watch.crew.name_of(member)
    if watch.view.over:
        raise StaleError("The game is over.")
    match command:
        case Point(at=None):
            crew = replace(crew, pointers={key: each for key, each in crew.pointers.items() if key != member})
            text = f"{name} stops pointing."
        case Point(at=at):
            assert at is not None
            text = f"{name} points at {watch.stations.place(watch.view, at)}."
            crew = replace(crew, pointers=crew.pointers | {member: Pointer(at, watch.view.turn)})
        case TakeOver():
            if member != crew.commander:
                raise IllegalError("That is for whoever commands to decide.")
            if command.prompt != watch.prompt_id:
                raise StaleError("That decision has been made already.")
            crew, text = replace(crew, taken=True), f"{name} steps in to decide."
        case TakeCommand():
            crew, text = replace(crew, commander=member), f"{name} takes command."
        case Assign():
            crew, text = _assigned(watch, member, command)
        case _:
            assert_never(command)
    if crew != watch.crew:
        set_crew(revision, seat, crew)
        revision.announce(text, (seat,), quiet=isinstance(command, Point))


def _assigned(watch: Watch, by: str, command: Assign) -> tuple[Crew, str]:
    """Anybody may take a vacant station, or leave their own."""
    crew, station, to = watch.crew, pick(command.station, watch.titles, "station"), command.member
    if to not in (SEAT_HOLDER, by, crew.commander):
        to = pick(to, crew.members, "member")
    takes, leaves = to == by and station not in crew.held(), to == SEAT_HOLDER and station in crew.held_by(by)
    if not (takes or leaves):
        watch.check_commands(by)
    members = {
        key: replace(member, stations=tuple(each for each in member.stations if each != station))
        for key, member in crew.members.items()
    }
    if to == SEAT_HOLDER:
        return replace(crew, members=members), f"Whoever commands now decides for {watch.titles[station]}."
    member = members.get(to, Member(crew.name_of(to)))
    members[to] = replace(member, stations=(*member.stations, station))
    return replace(crew, members=members), f"{member.name} is now {watch.titles[station]}."
