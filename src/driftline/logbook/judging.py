"""Whose result a finished battle is, and whether it was a fair test."""

from driftline.core.game import REFEREE, Finish
from driftline.intercept.rules.scenario import Setup
from driftline.logbook.contests import ladder, par_for
from driftline.logbook.entry import Entry, Unrated
from driftline.store.records import GameRecord
from driftline.table import HUMAN, Table
from driftline.table.codec import decode
from driftline.table.messages import Logged, Seating
from driftline.table.sitting import Sitting


def is_on_record(game: GameRecord) -> bool:
    """A finished battle that a person played here from its start, outside any campaign."""
    if not game.over or game.kind != "intercept" or game.owner:
        return False
    seating: Seating = decode(game.seating, Seating)
    return seating.on_record and not seating.branch_of and bool(_people(seating))


def entry_for(table: Table, sitting: Sitting) -> Entry:
    game, seating, people = sitting.record, sitting.seating, _people(sitting.seating)
    setup: Setup = sitting.state.setup
    side = people[0] if len(people) == 1 else None
    lessons, par = setup.scenario.lessons, par_for(setup, side) if side else None
    return Entry(
        game=game.id,
        scenario=setup.scenario.name,
        turns=sum(sitting.view(people[0]).lesson_turns) if lessons else game.turn,
        side=side,
        bots={seat: player for seat, player in seating.players.items() if player != HUMAN},
        finish=_finish(sitting, side) if side else None,
        unrated=_unrated(table, sitting) or ("own" if par is None else None),
        par=par,
        school=bool(lessons),
        listed=seating.listed,
    )


def _people(seating: Seating) -> list[str]:
    return [seat for seat, player in seating.players.items() if player == HUMAN and seat != REFEREE]


def _finish(sitting: Sitting, side: str) -> Finish:
    assert sitting.seating.result is not None
    finish, view = sitting.seating.result.finish_of(side), sitting.view(side)
    if view.briefing.lessons:
        return "won" if finish == "won" and all(view.lesson_turns) else "lost"
    return finish


def _unrated(table: Table, sitting: Sitting) -> Unrated | None:
    seating = sitting.seating
    if len(_people(seating)) > 1 or any(crew.members for crew in seating.crews.values()):
        return "friends"
    if REFEREE in seating.players:
        return "referee"
    if seating.seeded or not seating.listed or set(seating.players.values()) - {HUMAN, *ladder().bots}:
        return "practice"
    if seating.rewinds:
        return "undone"
    return "stand-in" if _changed_hands(table, sitting) else None


def _changed_hands(table: Table, sitting: Sitting) -> bool:
    """Whether anybody but a side's own player answered for it."""
    own = {seat: seat if player == HUMAN else player for seat, player in sitting.seating.players.items()}
    steps: list[Logged] = [decode(step.body, Logged) for step in table.store.games.rows(sitting.record.id)["steps"]]
    return any(step.by != own.get(step.seat) for step in steps if step.sent is not None)
