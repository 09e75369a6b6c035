"""The page of jump limits, fuel conversion and refuelling. Each part is a form whose answer is drawn beside it."""

from typing import Annotated

from markupsafe import Markup
from msgspec import Meta, Struct

from driftline.catalog.library import Library
from driftline.catalog.voyages import rulebook
from driftline.core.errors import IllegalError, MalformedError
from driftline.intercept.rules.design import Fuel, Rating, hydrogen_tank
from driftline.intercept.rules.fuel import machine_for
from driftline.intercept.rules.terms import Percent
from driftline.voyage import jump, wording
from driftline.voyage.fuel import conversion, plant_fuel_days
from driftline.voyage.refuelling import dry_ship, refuelling
from driftline.voyage.ships import STAND_IN
from driftline.voyage.tables import STORES
from driftline.voyage.worlds import LONGEST_JUMP
from driftline.web.pages import render
from driftline.web.room import Access, route
from driftline.web.rooms.voyage.setup import Berth, card_of
from driftline.web.visit import Visit


class LimitForm(Struct, frozen=True):
    by: jump.Measure = "size"
    value: Annotated[float, Meta(ge=0)] = 8
    density: Annotated[float, Meta(ge=jump.DENSITIES[0], le=jump.DENSITIES[1])] = 1
    g: Annotated[float, Meta(ge=jump.ACCELERATIONS[0], le=jump.ACCELERATIONS[1])] = 1


class ConvertForm(Struct, frozen=True):
    make: Percent = 10
    rating: Rating = 1


class RefuelForm(Struct, frozen=True):
    """`fuel` is tanks and machines typed over the card's. Without `parsecs` the tank is filled."""

    ship: Berth = Berth(STAND_IN)
    parsecs: Annotated[int, Meta(ge=0, le=LONGEST_JUMP)] | None = None
    fuel: Fuel | None = None


@route("GET", "/voyage/fuel", Access.PUBLIC)
def page(visit: Visit) -> Markup:
    parts = _limit(visit, LimitForm()), _refuel(visit, RefuelForm()), _convert(visit, ConvertForm())
    return visit.page("voyage/fuel.html", parts=dict(zip(("limit", "refuel", "convert"), parts, strict=True)))


@route("POST", "/voyage/fuel/limit", Access.PUBLIC)
def limit(visit: Visit) -> Markup:
    return _limit(visit, visit.body(LimitForm))


@route("POST", "/voyage/fuel/refuel", Access.PUBLIC)
def refuel(visit: Visit) -> Markup:
    return _refuel(visit, visit.body(RefuelForm))


@route("POST", "/voyage/fuel/convert", Access.PUBLIC)
def convert(visit: Visit) -> Markup:
    return _convert(visit, visit.body(ConvertForm))


def _limit(visit: Visit, form: LimitForm) -> Markup:
    if form.value > jump.LARGEST[form.by]:
        raise MalformedError(f"That is too large: the limit is {jump.LARGEST[form.by]:,.0f}.")
    book = rulebook(visit.site.overrides)
    found = jump.limit(book, form.by, form.value, form.density, form.g)
    return render("voyage/limit.html", form=form, limit=found, tables=book.voyage, say=wording)


def _convert(visit: Visit, form: ConvertForm) -> Markup:
    tables = rulebook(visit.site.overrides).voyage
    rows = [(store, machine_for(store), conversion(tables, store, form.make, form.rating)) for store in STORES]
    return render("voyage/convert.html", form=form, rows=rows, tables=tables, say=wording)


def _refuel(visit: Visit, form: RefuelForm) -> Markup:
    book, library = rulebook(visit.site.overrides), Library(visit.site.overrides)
    cards, card = library.card_names(), card_of(form.ship, library)
    ship = dry_ship(book, card, form.fuel or card.design.fuel)
    plan, problem = None, None
    try:
        plan = refuelling(book, ship, None if form.parsecs is None else jump.fuel_for_jump(book, form.parsecs))
    except IllegalError as error:
        problem = str(error)
    return render(
        "voyage/refuel.html",
        form=form,
        cards=cards,
        fuel=ship.design.fuel,
        tank=hydrogen_tank(book.intercept, ship.design),
        jumps={parsecs: jump.fuel_for_jump(book, parsecs) for parsecs in range(LONGEST_JUMP + 1)},
        plan=plan,
        problem=problem,
        plant_days=plant_fuel_days(book.voyage, ship.design),
        tables=book.voyage,
        say=wording,
    )


ROUTES = (page, limit, refuel, convert)
