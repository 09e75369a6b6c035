"""After the game: the true courses, turn by turn, beside what each side believed."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup
from msgspec.structs import replace

from driftline.core.game import REFEREE
from driftline.draw.chart import hindsight
from driftline.draw.chart.geometry import around, box_text, layer, whole
from driftline.draw.chart.knowledge import chart, clues, goal_zones, pieces, side_tone
from driftline.draw.chart.plans import likelihood
from driftline.intercept.messages import reports
from driftline.intercept.messages.folding import fold
from driftline.intercept.messages.view import View
from driftline.intercept.rules.sensors import Bounds
from driftline.intercept.rules.ship import Course, Ship
from driftline.table import FeedEntry, History, Notice
from driftline.web.battle.drama import Cue, cues_of, drawn
from driftline.web.battle.log import Line, log_of
from driftline.web.pages import render

_MARGIN = 4


class Moment(NamedTuple):
    """The end of a turn; turn 0 is the set-up. `views`, `logs` and `cues` are by side. `attacks` are every side's."""

    ships: dict[str, Ship]
    views: dict[str, View]
    logs: dict[str, list[Line]]
    cues: dict[str, list[Cue]]
    attacks: list[Cue]


class Screen(NamedTuple):
    name: str
    title: str
    tone: str
    chart: Markup
    lines: list[Line]


def belief_map(view: View) -> Markup:
    # The captain brings NumPy, which a table that never asks need not load.
    from driftline.bots.captain.belief import enemy_map

    return likelihood(enemy_map(view))


def _turn_ends(feed: Sequence[FeedEntry]) -> Iterator[View]:
    """The seat's view as each turn left it, before the end of the game revealed anything."""
    view = None
    for _, report in feed:
        if view and isinstance(report, reports.TurnBegan | reports.Ended):
            yield replace(view, prompt=None)
        if not isinstance(report, Notice):
            view = fold(view, report)


def moments_of(history: History, seat: View) -> list[Moment]:
    """Each side has the colour that it has for `seat`."""
    feeds = {side: feed for side, feed in history.feeds.items() if side != REFEREE}
    ends = {side: list(_turn_ends(feed)) for side, feed in feeds.items()}
    logs = {side: log_of(ends[side][-1], feed) for side, feed in feeds.items()}
    cues = {side: cues_of(ends[side][-1], feed, f"{side}-", side_tone(seat, side)) for side, feed in feeds.items()}
    attacks, moments = list(_attacks(history, cues)), []
    for turn, views in enumerate(zip(*ends.values(), strict=True)):
        # A side that nobody plays has no feed, so its ships come from the saved turns.
        saved = next((state for state in history.states if state.turn > turn), history.states[-1])
        moments.append(
            Moment(
                saved.ships | {key: ship for view in views for key, ship in view.ships.items()},
                dict(zip(feeds, views, strict=True)),
                {side: [line for line in lines if line.turn == turn] for side, lines in logs.items()},
                {side: [cue for cue in each if cue.turn == turn] for side, each in cues.items()},
                [cue for cue in attacks if cue.turn == turn],
            )
        )
    return moments


def _attacks(history: History, cues: dict[str, list[Cue]]) -> Iterator[Cue]:
    """Each attack as its own side saw it. Only the true record has the order of one side's among another's."""
    made = {
        side: iter([list(parts) for attack, parts in groupby(each, lambda cue: cue.attack) if attack])
        for side, each in cues.items()
    }
    ships = history.states[-1].ships
    for step in history.steps:
        for event in step.events:
            if event["kind"] == "attacked" and (side := ships[event["attacker"]].side) in made:
                yield from next(made[side], ())


def _courses(key: str, moments: list[Moment]) -> list[Course]:
    """Once the ship has arrived, or has first left its hangar."""
    ships = (each.ships[key] for each in moments if key in each.ships)
    return [ship.course for ship in ships if ship.course.turn or not ship.aboard]


def _frame(seat: View, moments: list[Moment]) -> Bounds:
    """All that happened."""
    visited = [course.at for key in moments[-1].ships for course in _courses(key, moments)]
    sheet, frame = whole(seat.space.sheet), around([*visited, *(body.at for body in seat.space.bodies)], _MARGIN)
    tall = frame.north - frame.south > sheet.north - sheet.south - 2 * _MARGIN
    return around([sheet[:2], sheet[2:]], 1) if tall else frame


def draw_replay(seat: View, moments: list[Moment], turn: int, beliefs: bool, *, you: bool = True) -> Markup:
    """Without `you`, it is for somebody who did not play."""
    now, frame = moments[turn], _frame(seat, moments)
    # Asteroids and comets move.
    space = next(iter(now.views.values())).space
    tones = {side.name: side_tone(seat, side.name) for side in seat.briefing.sides}
    volleys = {key: volley for view in now.views.values() for key, volley in view.volleys.items()}
    truth = View(seat=seat.seat, briefing=seat.briefing, over=True, ships=now.ships, volleys=volleys)
    courses = [
        hindsight.course(_courses(key, moments[: turn + 1]), _courses(key, moments[turn + 1 :]), tones[ship.side])
        for key, ship in now.ships.items()
    ]
    present = [ship.course for ship in now.ships.values() if ship.record.charted]
    action = around([at for course in present for at in (course.at, course.last)], _MARGIN) if present else frame
    layers = [layer(goal_zones(truth), class_="clues"), *courses, pieces(truth, "true-"), drawn(now.attacks, "true-")]
    picture = chart(space, "The true courses", frame, *layers, data_action=box_text(action))
    screens = [Screen("Truth", "The truth", "plain", picture, [])]
    titles = seat.briefing.side_titles
    for side in sorted(now.views, key=lambda side: side != seat.seat):
        view, name = now.views[side], "you" if you and side == seat.seat else titles[side]
        others = [ship for ship in now.ships.values() if ship.side != side and not ship.record.gone]
        layers = [
            belief_map(view) if beliefs else Markup(),
            clues(view),
            hindsight.unseen(view, others),
            pieces(view, f"{side}-knew-", tones[side]),
            drawn(now.cues[side], f"{side}-knew-"),
        ]
        title = f"What {name} knew"
        screens.append(
            Screen(titles[side], title, tones[side], chart(view.space, title, frame, *layers), now.logs[side])
        )
    return render("battle/replay.html", screens=screens, turn=turn, ships=list(now.ships.values()), tones=tones)
