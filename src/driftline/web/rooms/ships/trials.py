"""Sea trials: bots fight a design many times, or its designer flies it once."""

import secrets
from functools import partial
from typing import Annotated

from markupsafe import Markup
from msgspec import Meta

from driftline.catalog.battles import KIND
from driftline.catalog.trials import MOST_A_SIDE, Entrant, trial_setup
from driftline.core.errors import IllegalError
from driftline.draw.people.charts import interval
from driftline.simulation.trials import Record, bout
from driftline.table.messages import HUMAN
from driftline.web.pages import render
from driftline.web.progress import WorkProgress, start_work
from driftline.web.room import Access, route
from driftline.web.rooms.ships.slipway import OnSlip, launched
from driftline.web.shelf import open_shelf, ship_groups
from driftline.web.visit import NewGame, Visit

_Ships = Annotated[int, Meta(ge=1, le=MOST_A_SIDE)]


class SeaTrial(OnSlip, kw_only=True):
    """So many of the design, `ours`, against so many of the ship that is named `against`.

    Captains play the `games`. It is the `bot` that a person flies against.
    """

    against: str
    ours: _Ships = 1
    theirs: _Ships = 1
    bot: str = "cadet"
    games: Annotated[int, Meta(ge=1, le=1000)] = 20


def _entrants(visit: Visit, trial: SeaTrial) -> tuple[Entrant, Entrant]:
    ours = launched(visit.site.library, trial.design, trial.docked).card
    theirs = open_shelf(visit.site).library.card(trial.against)
    return Entrant(ours.design.name, ours, trial.ours), Entrant(theirs.design.name, theirs, trial.theirs)


def _score(sides: tuple[Entrant, Entrant], record: Record) -> Markup:
    return render("ships/yard/score.html", sides=sides, record=record, interval=interval)


@route("GET", "/api/yard/trials", Access.HOST)
def form(visit: Visit) -> Markup:
    """The form for sea trials, as HTML."""
    groups = ship_groups(open_shelf(visit.site).library)
    return render("ships/yard/trials.html", groups=groups, bots=KIND.bots, most=MOST_A_SIDE)


@route("POST", "/api/yard/trials", Access.HOST, body=SeaTrial, reply=WorkProgress, status=202)
def trials(visit: Visit) -> WorkProgress:
    """Have bots fight a design against another ship. Follow it at `/api/work/{id}`."""
    library, trial = visit.site.library, visit.body(SeaTrial)
    if library.rules.options.stop_at_hit:
        raise IllegalError("Bots cannot play on their own, since this table's rules stop at the hit.")
    sides = _entrants(visit, trial)
    arguments = (library, *sides, trial.games, secrets.randbits(48))
    return start_work(visit, bout, arguments, total=trial.games, draw=partial(_score, sides), unit="battle")


@route("POST", "/api/yard/battles", Access.HOST, body=SeaTrial, reply=NewGame, status=201)
def battle(visit: Visit) -> NewGame:
    """Start the battle of a sea trial, with a person as side A."""
    trial = visit.body(SeaTrial)
    ours, theirs = _entrants(visit, trial)
    setup = trial_setup(visit.site.library, ours.card, theirs.card, (ours.ships, theirs.ships))
    seats = {"A": HUMAN, "B": trial.bot}
    return visit.new_game(visit.site.table.start("intercept", setup, seats, title=f"Sea trials: {ours.name}"))


ROUTES = (form, trials, battle)
