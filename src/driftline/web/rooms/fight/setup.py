"""Starting a fight, and its odds beforehand."""

import secrets

from markupsafe import Markup
from msgspec import Struct

from driftline.catalog.overrides import Overrides
from driftline.catalog.people import people_rules
from driftline.core.errors import IllegalError, naming, pick
from driftline.core.game import REFEREE
from driftline.core.tables import overridden
from driftline.personal.calculators.combat import tally_answer
from driftline.personal.calendar import parse_date
from driftline.personal.fight.setup import Recruit, Setup, opening_scene, seats_of
from driftline.personal.fight.simulate import simulate
from driftline.personal.limits import LONGEST_NAME, words
from driftline.personal.rules import PeopleRules, System
from driftline.table.messages import HUMAN
from driftline.web.pages import qr_code, render
from driftline.web.people import HELPERS, quick_fights
from driftline.web.room import Access, route
from driftline.web.visit import Link, Visit


class RulesFile(Struct):
    """A `--rules` file, in base64."""

    name: str
    data: bytes


class FightBody(Struct, kw_only=True):
    """`seats` names any seat that is not `human`. `date` is in the Imperial calendar."""

    system: System = "micro"
    title: str = ""
    people: tuple[Recruit, ...] = ()
    referee: bool = True
    seats: dict[str, str] = {}
    metres: float = 20
    date: str = ""
    errata: bool = False
    doubles: bool = False
    ask_modifiers: bool = True
    rules: RulesFile | None = None
    seed: int | None = None


class Guest(Struct):
    seat: str


class NewFight(Struct):
    """`html` shows the players' links."""

    id: str
    seats: dict[str, Link]
    html: str


def _rules(visit: Visit, file: RulesFile | None) -> PeopleRules:
    """The uploaded file lies over the one that the server was started with."""
    if file is None:
        return people_rules(visit.site.overrides)
    own = Overrides.parse(file.data, words(file.name, "A file's name"))
    return people_rules(Overrides(own.source, overridden(visit.site.overrides.sections, own.sections)))


def _setup(visit: Visit, body: FightBody) -> Setup:
    with naming("The date"):
        started = parse_date(body.date) if body.date.strip() else None
    return Setup(
        rules=_rules(visit, body.rules),
        system=body.system,
        people=body.people,
        referee=body.referee,
        seats=tuple(body.seats),
        metres=body.metres,
        started=started,
        errata=body.errata,
        doubles=body.doubles,
        ask_modifiers=body.ask_modifiers,
    )


@route("GET", "/people/fight", Access.PUBLIC)
def form(visit: Visit) -> Markup:
    return visit.page("fight/setup.html", micro=people_rules(visit.site.overrides).micro, **HELPERS)


@route("POST", "/api/fights", Access.HOST, body=FightBody, reply=NewFight, status=201)
def new_fight(visit: Visit) -> NewFight:
    """Start a personal fight. The reply has a link for each seat that a person plays."""
    body = visit.body(FightBody)
    setup = _setup(visit, body)
    players = dict.fromkeys(seats_of(setup), HUMAN)
    players |= {pick(seat, players, "seat"): player for seat, player in body.seats.items()}
    title = words(body.title, "A title", LONGEST_NAME) or f"A {body.system.title()} Traveller fight"
    game = visit.new_game(visit.site.table.start("fight", setup, players, title=title, seed=body.seed))
    return _with_links(visit, game.id, game.seats)


def _with_links(visit: Visit, game_id: str, seats: dict[str, Link]) -> NewFight:
    html = render("fight/links.html", game_id=game_id, seats=seats, qr_code=qr_code, public_url=visit.site.public_url)
    return NewFight(game_id, seats, str(html))


@route("POST", "/api/fights/odds", Access.HOST, body=FightBody)
def odds(visit: Visit) -> Markup:
    """How a fight would go if everyone fought by themselves, as HTML."""
    body = visit.body(FightBody)
    setup = _setup(visit, body)
    seed = secrets.token_hex() if body.seed is None else body.seed
    tally = simulate(setup, quick_fights(len(opening_scene(setup).people)), seed)
    return render("people/answer.html", answer=tally_answer(tally, body.system), **HELPERS)


@route("POST", "/api/games/{game_id}/fight-links", Access.SEAT, body=Guest, reply=NewFight, status=201)
def late_link(visit: Visit) -> NewFight:
    """The referee of a fight makes a link for a player, whom the `invite` command has given a seat if they had none."""
    facts = visit.seen().facts
    if visit.role != REFEREE or facts.kind != "fight":
        raise IllegalError("Only the referee of a fight may make links to it.")
    seat = pick(visit.body(Guest).seat, [seat for seat in facts.players if seat != REFEREE], "player")
    seats = {seat: visit.link(visit.game_id, visit.site.table.link(visit.game_id, seat))}
    return _with_links(visit, visit.game_id, seats)


ROUTES = (form, new_fight, odds, late_link)
