"""The page of all puzzles, and the puzzle and mission of the day."""

from contextlib import suppress
from datetime import date
from functools import cache, lru_cache

from markupsafe import Markup
from msgspec import Struct

from driftline.catalog.library import Library, puzzle_setup
from driftline.core.errors import DriftlineError, pick
from driftline.draw.chart.geometry import around
from driftline.intercept.rules.checking import check_setup
from driftline.intercept.rules.feats import SOLVER, goal_squares
from driftline.intercept.rules.grid import FACINGS
from driftline.intercept.rules.scenario import Scenario
from driftline.intercept.rules.sensors import bounds
from driftline.missions.generator import generate
from driftline.puzzles.book import book, mission_seed, next_after, puzzle_of
from driftline.puzzles.puzzle import THEMES
from driftline.table import HUMAN
from driftline.web.pages import render
from driftline.web.room import Access, Offer, Room, route
from driftline.web.site import Site
from driftline.web.visit import NewGame, Visit, flag_in

# The games of this many earlier puzzles are kept, for tabs that are still open on them.
_KEPT = 3


class PuzzlesSolved(Struct):
    solved: list[str]
    today: str


@cache
def _sketch(name: str) -> Markup:
    setup = puzzle_setup(name)
    (space, berths), feat = check_setup(setup), setup.puzzle
    assert feat is not None
    ships, goals = [berth.ship.course for berth in berths.values()], goal_squares(feat, setup.scenario.turns)
    missiles = [feat.missile.course] if feat.missile else []
    frame = around([*goals, *(course.at for course in (*ships, *missiles, *feat.course))], 3)
    watched = bounds(feat.watch.area, feat.watch.at) if feat.watch else None
    facts = {"ships": ships, "missiles": missiles, "goals": goals, "frame": frame, "watched": watched}
    return render("puzzles/sketch.html", space=space, feat=feat, facings=FACINGS, **facts)


@route("GET", "/puzzles", Access.PUBLIC)
def page(visit: Visit) -> Markup:
    return visit.page("puzzles/page.html", themes=THEMES, puzzles=book().values(), sketch=_sketch)


@route("GET", "/api/puzzles", Access.HOST, reply=PuzzlesSolved)
def solved(visit: Visit) -> PuzzlesSolved:
    """The names of the puzzles that have been solved here, and of today's."""
    won = visit.site.logbook.won()
    return PuzzlesSolved([name for name in book() if name in won], puzzle_of(date.today()).name)


@route("POST", "/api/puzzles/{name}", Access.HOST, reply=NewGame, status=201)
def start(visit: Visit) -> NewGame:
    """Start a puzzle, or with `?next=true` the next harder one that is unsolved. Old puzzles' games are deleted."""
    site, won = visit.site, visit.site.logbook.won()
    puzzle = book()[pick(visit.path["name"], book(), "puzzle")]
    if flag_in(visit.query, "next"):
        puzzle = next_after(puzzle, won)
    _clear_away(site)
    started = site.table.start(
        "intercept", puzzle_setup(puzzle.name), {SOLVER: HUMAN}, title=puzzle.title, listed=False
    )
    return visit.new_game(started)


def _clear_away(site: Site) -> None:
    games = []
    for game in site.table.summaries():
        # A damaged game must not close the puzzles.
        with suppress(DriftlineError):
            if not game.listed and game.kind == "intercept" and site.table.sitting(game.id).state.setup.puzzle:
                games.append(game.id)
    for game_id in games[_KEPT:]:
        site.table.delete(game_id)


@lru_cache(maxsize=2)
def _mission(library: Library, seed: int) -> Scenario | None:
    """None where the host's own ships or rules leave no such mission, which must not close the lobby."""
    with suppress(DriftlineError):
        return generate(library.rules, library.cards(), seed).setup.scenario
    return None


def _offer(visit: Visit) -> Markup:
    today = date.today()
    seed, puzzle = mission_seed(today), puzzle_of(today)
    facts = {"mission": _mission(visit.site.library, seed), "won": visit.site.logbook.won(), "names": book()}
    return render("puzzles/offer.html", puzzle=puzzle, theme=THEMES[puzzle.theme], seed=seed, **facts)


ROOM = Room(routes=(page, solved, start), offer=Offer(_offer, scripts=("puzzles/offer.js",), shelf="today"))
