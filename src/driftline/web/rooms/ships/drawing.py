"""The shipyard's page, drawn again at each change."""

import re
from functools import lru_cache, partial
from typing import Any, NamedTuple, get_args

from markupsafe import Markup
from msgspec import Struct
from msgspec.structs import replace

from driftline.catalog.library import Library
from driftline.core.drafts import filled, read_draft
from driftline.core.errors import DriftlineError
from driftline.core.forms import Form, text_of
from driftline.draw.silhouettes import outline
from driftline.intercept.rules.terms import Hull
from driftline.shipyard.loading import at_load
from driftline.shipyard.specification import WEAPONS_IN_A_TURRET
from driftline.shipyard.weapons import weapon_choices
from driftline.web.pages import render
from driftline.web.rooms.ships.blueprint import armed_mounts, blueprint
from driftline.web.rooms.ships.parts import drawn
from driftline.web.rooms.ships.sighting import sightings
from driftline.web.rooms.ships.slipway import WHOLE_FORM, BuiltShip, OnSlip, outcome_of, specification_in

_MOST_SLOTS, _LONGEST_WORD = 12, 80
_HEADING = ("name",)
_LAST_TAB = "Aboard"
# The last tab also takes any field that is not listed.
_TABS = {
    "Hull": ("tons", "tl", "hull", "armour", "wings", "reinforced", "stealth", "civilian"),
    "Drives": ("drive", "g", "reaction_mass", "jump", "plant", "lander", "floater", "underpowered"),
    "Weapons": ("turrets",),
    "Sensors": ("sensors", "computer"),
    "Fuel": ("hydrogen", "water", "ammonia", "methane", "cracker", "converter", "purifier", "scoops"),
}
_TABS[_LAST_TAB] = tuple(key for key in WHOLE_FORM if not any(key in keys for keys in (_HEADING, *_TABS.values())))


class Tab(NamedTuple):
    title: str
    form: Form
    faulty: bool


class Drawing(Struct):
    """HTML, by the id of its place. While a field cannot be read, there is none of what would follow from it."""

    parts: dict[str, str]
    read: bool


def drawing(library: Library, slip: OnSlip) -> Drawing:
    reading = read_draft(WHOLE_FORM, slip.design)
    try:
        outcome, unread = outcome_of(library, specification_in(reading), slip.docked), ""
    except DriftlineError as error:
        outcome, unread = None, str(error)
    faults = outcome.found.faults if outcome else ()
    form = filled(WHOLE_FORM, slip.design, reading.problems)
    wrong = [*reading.problems, *("turrets" if fault.key == "surface" else fault.key for fault in faults)]
    controls = render(
        "ships/yard/controls.html",
        tabs=_tabs(form, {re.split(r"\W", key)[0] for key in wrong}, docked=slip.docked is not None),
        slots=_slots(slip.design.get("turrets")),
        weapons=partial(_weapon_options, library),
        outlines=_outlines(library),
    )
    verdict = render("ships/yard/verdict.html", unread=unread, faults=faults, outcome=outcome)
    parts = {"title": render("ships/yard/title.html", name=form["name"]), "controls": controls, "verdict": verdict}
    if outcome:
        parts |= _figures(library, outcome)
    return Drawing({place: str(html) for place, html in parts.items()}, bool(outcome))


def _tabs(form: Form, wrong: set[str], docked: bool) -> list[Tab]:
    """A refit leaves the crew as it is."""
    drive = form["drive"].value
    shown = {key: field for key, field in form.items() if field.applies(drive) or key in wrong}
    return [
        Tab(
            title,
            {
                key: shown[key]._replace(rare=shown[key].rare and title == _LAST_TAB and key != "hangar")
                for key in keys
                if key in shown and not (docked and key == "skill")
            },
            not wrong.isdisjoint(keys),
        )
        for title, keys in _TABS.items()
    ]


def _slots(turrets: Any) -> list[list[str]]:
    """Each turret's weapons, with its empty places."""
    slots = []
    for turret in turrets if isinstance(turrets, list) else ():
        weapons = turret.get("weapons") if isinstance(turret, dict) else None
        words = [text_of(word)[:_LONGEST_WORD] for word in weapons[:_MOST_SLOTS]] if isinstance(weapons, list) else []
        slots.append(words + [""] * (WEAPONS_IN_A_TURRET - len(words)))
    return slots


@lru_cache(maxsize=256)
def _weapon_options(library: Library, chosen: str) -> Markup:
    return render("ships/yard/weapons.html", choices=weapon_choices(library.yard), chosen=chosen)


@lru_cache(maxsize=4)
def _outlines(library: Library) -> dict[str, str]:
    return {hull: outline(replace(library.card("scout").design, hull=hull)) for hull in get_args(Hull)}


def _figures(library: Library, outcome: BuiltShip) -> dict[str, Any]:
    found, card = outcome
    design = card.design
    context = {
        "found": found,
        "card": card,
        "price": found.price if design.price is None else design.price,
        "cargo": found.cargo if design.cargo is None else design.cargo,
        "empty": at_load(library.yard.tables.card.load_weight, card, 0).design.drive,
        "blueprint": blueprint(design),
        "armed": armed_mounts(design),
        "sightings": sightings(library, design),
    }
    places = ("gauges", "picture", "sightings", "ledger", "card")
    return {place: drawn(f"ships/yard/{place}.html", library, **context) for place in places}
