"""The host's record, as JSON and as the lobby shows it."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from driftline.logbook.contests import built_in_library, ladder
from driftline.logbook.entry import Unrated
from driftline.logbook.standing import FIRST_RATING, PlayerStanding
from driftline.web.pages import render
from driftline.web.room import Access, route
from driftline.web.visit import Visit

_MOST_CHARTED = 50
_MARGIN = 60

_UNRATED: dict[Unrated, str] = {
    "friends": "friends played",
    "referee": "it had a referee",
    "practice": "it was practice",
    "undone": "a turn was undone",
    "stand-in": "a side changed hands",
    "own": "it was not a built-in contest with its own ships and rules",
}


class RatingChart(NamedTuple):
    """In percent from the top left. `levels` has each bot's name, rating and height."""

    points: list[tuple[float, float]]
    levels: list[tuple[str, int, float]]


def _chart(ratings: Sequence[int]) -> RatingChart:
    shown, bots = [FIRST_RATING, *ratings][-_MOST_CHARTED:], ladder().bots
    top, bottom = max(*shown, *bots.values()) + _MARGIN, min(*shown, *bots.values()) - _MARGIN

    def height(rating: int) -> float:
        return round(100 * (top - rating) / (top - bottom), 1)

    points = [(round(100 * index / (len(shown) - 1), 1), height(rating)) for index, rating in enumerate(shown)]
    return RatingChart(points, [(bot, rating, height(rating)) for bot, rating in bots.items()])


def draw_record(standing: PlayerStanding) -> Markup:
    contests = [(built_in_library().scenario(name), contest) for name, contest in ladder().contests.items()]
    chart = _chart(standing.ratings()) if standing.rating is not None else None
    return render("lobby/record.html", standing=standing, contests=contests, chart=chart)


@route("GET", "/api/record", Access.HOST, reply=PlayerStanding)
def record(visit: Visit) -> PlayerStanding:
    """The host's results, medals and rating."""
    return visit.site.logbook.standing()


@route("GET", "/api/lobby/marks/{game_id}", Access.HOST)
def marks(visit: Visit) -> Markup:
    """What a finished battle earned the host, as HTML."""
    return render("lobby/marks.html", marks=visit.site.logbook.standing().results.get(visit.game_id), why=_UNRATED)


ROUTES = (record, marks)
