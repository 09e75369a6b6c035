"""Ships, places and dice for trying one rule at a time, with no referee."""

from msgspec.structs import replace

from driftline.catalog.library import Library
from driftline.core.dice import Roller, ScriptedDice
from driftline.intercept.rules.damage import struck
from driftline.intercept.rules.design import Sections
from driftline.intercept.rules.ship import Course, Damage, Ship, full_stores
from driftline.intercept.rules.space import Space, make_body

LIBRARY = Library()
RULES = LIBRARY.rules
DICELESS = replace(RULES, options=replace(RULES.options, diceless=True))
EMPTY = Space()
_BARE = ("none",) * 5
SECTIONS = Sections(
    front=("crew", *_BARE), central=(*_BARE, "surface"), rear=("thrust", *_BARE), core=("core", "power"), arm=(7, 8, 9)
)


def dice(*faces):
    return Roller(ScriptedDice(faces), "test")


def design(card="scout", **changes):
    return replace(LIBRARY.card(card).design, **changes)


def ship(card="scout", *, refit=None, hurt=None, **changes):
    """`refit` changes its design, and `hurt` gives parts their levels."""
    built, damage = design(card, **(refit or {})), Damage()
    for part, level in (hurt or {}).items():
        damage = struck(built, damage, part, level)
    whole = {"design": built, "crew": LIBRARY.card(card).crew, "stores": full_stores(RULES, built), "damage": damage}
    return Ship(id="A1", side="A", name="Wren", **{**whole, "course": Course(at=(0, 0)), **changes})


def body(kind="large-planet", at=(0, 0), *, air=False, scale="normal"):
    return make_body(RULES, scale, kind, kind, at, air, jump_km=1e6)


def around(*arguments, **keywords):
    return Space(bodies=(body(*arguments, **keywords),))


def named(modifiers):
    return {modifier.name: modifier.value for modifier in modifiers}
