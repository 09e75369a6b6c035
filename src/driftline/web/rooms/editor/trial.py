"""Try it: bots play the scenario, and the page shows who won, how, and where ships died."""

from functools import partial
from typing import Annotated

from markupsafe import Markup
from msgspec import Meta, Struct

from driftline.core.errors import IllegalError, pick
from driftline.core.words import counted
from driftline.draw.chart.grips import grave
from driftline.draw.chart.knowledge import TONES
from driftline.intercept.rules.grid import square_name
from driftline.intercept.rules.scenario import Scenario
from driftline.simulation.executors import running_tally
from driftline.simulation.games import Run
from driftline.simulation.tally import Tally, summary
from driftline.web.pages import render
from driftline.web.progress import WorkProgress, start_work
from driftline.web.room import Access, route
from driftline.web.shelf import ScenarioFile, open_shelf
from driftline.web.visit import Visit

BOTS = ("captain", "cadet")
_MOST_GAMES = 200


class ScenarioTrial(Struct, forbid_unknown_fields=True):
    """The same seed is used each time, so that what changes is down to the scenario."""

    scenario: ScenarioFile
    bot: str
    games: Annotated[int, Meta(ge=1, le=_MOST_GAMES)]


@route("POST", "/api/editor/trials", Access.HOST, body=ScenarioTrial, reply=WorkProgress, status=201)
def start(visit: Visit) -> WorkProgress:
    """Have bots play a scenario that is being edited."""
    asked = visit.body(ScenarioTrial)
    setup = open_shelf(visit.site).library.read_scenario(asked.scenario.text, asked.scenario.file)
    if setup.referee:
        raise IllegalError("These rules stop at the hit, and bots cannot play without a referee to enter the damage.")
    run = Run(setup, (pick(asked.bot, BOTS, "bot"),) * len(setup.scenario.seats), seed=1)
    return start_work(visit, running_tally, (run, asked.games), total=asked.games, draw=partial(_result, run))


def _result(run: Run, tally: Tally) -> Markup:
    scenario = run.setup.scenario
    tones = dict(zip(scenario.sides, TONES, strict=False))
    titles = {name: side.title or f"Side {name}" for name, side in scenario.sides.items()}
    lost = {name: sum(count for (side, _), count in tally.deaths.items() if side == name) for name in titles}
    graves = _graves(scenario, tally, tones, titles)
    figures = summary(run, tally)
    return render(
        "editor/trial.html", tally=tally, figures=figures, tones=tones, titles=titles, lost=lost, graves=graves
    )


def _graves(scenario: Scenario, tally: Tally, tones: dict[str, str], titles: dict[str, str]) -> Markup:
    most, (east, north) = max(tally.deaths.values(), default=1), (extent // 2 + 1 for extent in scenario.sheet)
    return Markup().join(
        grave(
            (max(-east, min(east, x)), max(-north, min(north, y))),
            count / most,
            f"{titles[side]} lost {counted(count, 'ship')} at {square_name((x, y), scenario.sheet)}",
            tones[side],
        )
        for (side, (x, y)), count in sorted(tally.deaths.items())
    )
