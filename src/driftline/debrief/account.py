"""What one seat knew and did in a finished battle, rebuilt from its own feed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, get_args

from msgspec import convert
from msgspec.structs import replace

from driftline.core.errors import IllegalError, pick, quote
from driftline.core.game import REFEREE, Result
from driftline.debrief.luck import Toss, enemy_tosses, tosses_in
from driftline.intercept.messages import prompts, reports
from driftline.intercept.messages.folding import fold
from driftline.intercept.messages.orders import Order, Scans
from driftline.intercept.messages.view import View
from driftline.intercept.planning.moves import repeated_move
from driftline.intercept.planning.stations import STATIONS
from driftline.intercept.rules.sensors import Scan
from driftline.table import HUMAN, Notice, Table
from driftline.table.messages import DEADLINE, Logged
from driftline.table.sitting import Sitting

# Who gave an order, besides a person, the referee or a bot.
REPEAT = "repeat"
_ORDERS = {kind.__struct_config__.tag for kind in get_args(Order)}
_UNJUDGED = (prompts.RollPrompt, prompts.EffectsPrompt)


class Occasion(NamedTuple):
    """An order, and all that the seat knew when it was given."""

    view: View
    order: Order
    by: str


class Account(NamedTuple):
    """`turns` has the view as each turn began. With `secret`, not even its `tosses` draw on the true record."""

    title: str
    players: dict[str, str]
    turns: list[View]
    occasions: list[Occasion]
    tosses: list[Toss]
    last: View
    result: Result
    secret: bool


class _Answer(NamedTuple):
    """How a prompt was closed. `parts` are a crew's, or the one order; with none, the prompt was withdrawn."""

    parts: Sequence[Any]
    by: str
    defaulted: bool = False


def keeps_secrets(sitting: Sitting) -> bool:
    return bool(sitting.record.owner or sitting.state.setup.lasting_secrets)


def finished_side(sitting: Sitting, seat: str) -> str:
    """The side that `seat` names, if it can be debriefed."""
    if sitting.record.kind != "intercept":
        raise IllegalError(f"{quote(sitting.record.title)} is not a space battle, and only those have a debrief.")
    side = pick(seat, [name for name in sitting.seating.players if name != REFEREE], "side")
    if sitting.sealed and sitting.seating.players[side] != HUMAN:
        raise IllegalError(f"Side {side} is a career's enemy, which keeps its secrets.")
    if not sitting.record.over:
        raise IllegalError(f"{quote(sitting.record.title)} is not over yet. Its debrief comes after the end.")
    return side


def account_of(table: Table, game_id: str, seat: str) -> Account:
    seat = finished_side(sitting := table.sitting(game_id), seat)
    history, secret = table.history(game_id), keeps_secrets(sitting)
    told = list(following(report for _, report in history.feeds[seat] if not isinstance(report, Notice)))
    tosses = list(tosses_in(told, hurts=secret))
    if not secret:
        tosses += enemy_tosses(sitting.state, history.steps, seat)
    return Account(
        title=sitting.record.title,
        players=sitting.seating.players,
        turns=turn_starts(told),
        occasions=list(_occasions(told, _answers(history.steps, seat))),
        tosses=sorted(tosses, key=lambda toss: toss.turn),
        last=told[-1][0],
        result=sitting.state.result,
        secret=secret,
    )


def following(feed: Iterable[reports.Report]) -> Iterator[tuple[View, reports.Report]]:
    """Each report after the briefing, with the view that it came to."""
    view = None
    for report in feed:
        if view is not None:
            yield view, report
        view = fold(view, report)


def turn_starts(told: Iterable[tuple[View, reports.Report]]) -> list[View]:
    return [fold(view, report) for view, report in told if isinstance(report, reports.TurnBegan)]


def _answers(steps: Iterable[Logged], seat: str) -> Iterator[_Answer]:
    """One for each of the seat's prompts that was closed. Nothing else is read from the record."""
    closed, parts = {"kind": "prompt-closed", "seat": seat}, list[Any]()
    for step in steps:
        sent, by = step.sent or {}, HUMAN if step.by == seat else step.by
        ordered = step.seat == seat and sent.get("kind") in _ORDERS
        if ordered:
            # A bot that is handed a side answers for all of it.
            parts = [*parts, sent] if by in (HUMAN, REFEREE, DEADLINE) else [sent]
        for place, event in enumerate(step.events):
            if event == closed:
                defaulted = sent.get("kind") == "play-default" and not place
                yield _Answer(parts if defaulted or (ordered and not place) else (), by, defaulted)
                parts = []


def _occasions(told: Sequence[tuple[View, reports.Report]], answers: Iterator[_Answer]) -> Iterator[Occasion]:
    scans = defaultdict(list)
    for _, report in told:
        if isinstance(report, reports.Scanned):
            scans[report.sweep.turn].append(report.sweep.scan)
    settled, ahead = set(), {view.turn for view, _ in told if view.standing.plan or view.standing.repeat}
    for view, report in told:
        if isinstance(report, reports.PromptClosed):
            occasion = _answered(view, next(answers, _Answer((), "")))
        elif view.turn not in ahead:
            continue
        else:
            # A move or a scan that answered no prompt was ordered ahead, unless a script or a lesson made it.
            occasion = _repeated_move(view, report) or _scan_ahead(view, report, scans[view.turn])
            occasion = None if occasion and _what(occasion) in settled else occasion
        if occasion:
            settled.add(_what(occasion))
            yield occasion


def _what(occasion: Occasion) -> tuple[int, str, str]:
    return occasion.view.turn, occasion.order.kind, getattr(occasion.view.prompt, "ship", "")


def _answered(view: View, answer: _Answer) -> Occasion | None:
    if view.prompt is None or isinstance(view.prompt, _UNJUDGED) or not (answer.parts or answer.defaulted):
        return None
    parts = [convert(part, Order) for part in answer.parts]
    if answer.defaulted and not parts:
        return Occasion(view, view.prompt.default, answer.by)
    return Occasion(view, parts[0] if len(parts) == 1 else STATIONS.joined(view, parts), answer.by)


def _repeated_move(view: View, report: reports.Report) -> Occasion | None:
    if not (view.standing.repeat and isinstance(report, reports.Changed) and report.leg and report.stance):
        return None
    ship = view.ships[report.ship]
    if not ship.crewed or ship.course.turn >= view.turn or not (move := repeated_move(view, ship)):
        return None
    prompt = prompts.MovePrompt(number=view.prompts, ship=ship.id, default=move)
    return Occasion(replace(view, step="movement", prompt=prompt), move, REPEAT)


def _scan_ahead(view: View, report: reports.Report, scans: Sequence[Scan]) -> Occasion | None:
    """A Sense task's dice are spent before its answer comes, so either may be the first sign of a scan."""
    sensing = isinstance(report, reports.Changed) and report.duty and report.duty.sensed
    if not (scans and (sensing or isinstance(report, reports.Scanned))):
        return None
    order = Scans(scans=tuple(scans))
    asked = replace(view, step="scans", prompt=prompts.ScanPrompt(number=view.prompts, default=order))
    return Occasion(asked, order, REPEAT if view.standing.repeat else HUMAN)
