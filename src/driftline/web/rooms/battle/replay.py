"""After the game: the true courses, turn by turn, beside what each side believed."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup
from msgspec.structs import replace

from driftline.core.game import REFEREE
from driftline.draw.chart import hindsight
from driftline.draw.chart.geometry import around, whole
from driftline.draw.chart.knowledge import chart, clues, pieces, side_tone
from driftline.intercept.messages import reports
from driftline.intercept.messages.folding import fold
from driftline.intercept.messages.view import View
from driftline.intercept.rules.ship import Ship
from driftline.table import FeedEntry, History, Notice, Table
from driftline.web.battle.log import Line, log_of
from driftline.web.errors import ForbiddenError
from driftline.web.pages import render
from driftline.web.room import Access, route
from driftline.web.rooms.battle.advice import battle_seen, belief_map
from driftline.web.rooms.battle.draft import whole_number
from driftline.web.visit import Visit

_MARGIN = 4


class Moment(NamedTuple):
    """The end of a turn; turn 0 is the set-up. `views` and `logs` are by side."""

    ships: dict[str, Ship]
    views: dict[str, View]
    logs: dict[str, list[Line]]


class Screen(NamedTuple):
    title: str
    tone: str
    chart: Markup
    lines: list[Line]


def _turn_ends(feed: Sequence[FeedEntry]) -> Iterator[View]:
    """The seat's view as each turn left it, before the end of the game revealed anything."""
    view = None
    for _, report in feed:
        if view and isinstance(report, reports.TurnBegan | reports.Ended):
            yield replace(view, prompt=None)
        if not isinstance(report, Notice):
            view = fold(view, report)


def moments_of(history: History) -> list[Moment]:
    feeds = {side: feed for side, feed in history.feeds.items() if side != REFEREE}
    ends = {side: list(_turn_ends(feed)) for side, feed in feeds.items()}
    logs = {side: log_of(ends[side][-1], feed) for side, feed in feeds.items()}
    moments = []
    for turn, views in enumerate(zip(*ends.values(), strict=True)):
        # A side that nobody plays has no feed, so its ships come from the saved turns.
        saved = next((state for state in history.states if state.turn > turn), history.states[-1])
        ships = saved.ships | {key: ship for view in views for key, ship in view.ships.items()}
        told = {side: [line for line in lines if line.turn == turn] for side, lines in logs.items()}
        moments.append(Moment(ships, dict(zip(feeds, views, strict=True)), told))
    return moments


@lru_cache(maxsize=4)
def _remembered(table: Table, game_id: str, _rewinds: int) -> list[Moment]:
    """A slider asks for one turn after another. Only a rewind changes a finished game."""
    return moments_of(table.history(game_id))


def draw_replay(seat: View, moments: list[Moment], turn: int, beliefs: bool) -> Markup:
    now, space = moments[turn], seat.space
    visited = [ship.course.at for moment in moments for ship in moment.ships.values()]
    sheet, frame = whole(space.sheet), around([*visited, *(body.at for body in space.bodies)], _MARGIN)
    if frame.north - frame.south > sheet.north - sheet.south - 2 * _MARGIN:
        frame = around([sheet[:2], sheet[2:]], 1)
    tones = {side.name: side_tone(seat, side.name) for side in seat.briefing.sides}
    volleys = {key: volley for view in now.views.values() for key, volley in view.volleys.items()}
    truth = View(seat=seat.seat, briefing=seat.briefing, over=True, ships=now.ships, volleys=volleys)
    courses = [
        hindsight.course([moment.ships[key].course for moment in moments], turn, tones[ship.side])
        for key, ship in now.ships.items()
    ]
    screens = [
        Screen("The truth", "plain", chart(space, "The true courses", frame, *courses, pieces(truth, "true-")), [])
    ]
    titles = {side.name: side.title for side in seat.briefing.sides}
    for side in sorted(now.views, key=lambda side: side != seat.seat):
        view, title = now.views[side], "What you knew" if side == seat.seat else f"What {titles[side]} knew"
        others = [ship for ship in now.ships.values() if ship.side != side and not ship.record.gone]
        layers = [
            belief_map(view) if beliefs else "",
            clues(view),
            hindsight.unseen(view, others),
            pieces(view, f"{side}-knew-", tones[side]),
        ]
        screens.append(Screen(title, tones[side], chart(space, title, frame, *layers), now.logs[side]))
    return render("battle/replay.html", screens=screens, turn=turn, ships=list(now.ships.values()), tones=tones)


@route("GET", "/api/games/{game_id}/replay", Access.SEAT)
def replay(visit: Visit) -> Markup:
    """One `?turn=` of a finished battle, as HTML. `?beliefs=1` adds the captain's map to each side's chart."""
    seen = battle_seen(visit)
    if seen.facts.owner and visit.role != REFEREE:
        raise ForbiddenError("In a campaign only the referee sees the replay, since the story goes on.")
    moments = _remembered(visit.site.table, visit.game_id, seen.facts.rewinds)
    turn = min(whole_number(visit.query.get("turn", ""), 0), len(moments) - 1)
    return draw_replay(seen.view, moments, turn, visit.query.get("beliefs") == "1")
