"""The built-in contests: each side's par and share of the score, and whether a game was one of them, unchanged."""

from functools import cache
from hashlib import sha256

from msgspec import Struct

from driftline.catalog.files import built_in
from driftline.catalog.library import Library
from driftline.core.jsonable import non_defaults, to_json
from driftline.core.tables import Origins, build
from driftline.intercept.rules.scenario import Setup
from driftline.table.codec import decode, encode

_FILE = "logbook/ladder.toml"
# Neither where a value came from nor an option, which is the same for every side, makes it another contest.
_BESIDE_THE_POINT = ("origins", "options")


class Contest(Struct, frozen=True):
    par: dict[str, int]
    share: dict[str, int]


class Ladder(Struct, frozen=True):
    """`bots` has their ratings, weakest first."""

    bots: dict[str, int]
    contests: dict[str, Contest]
    earlier: dict[str, tuple[str, ...]]
    origins: Origins


@cache
def ladder() -> Ladder:
    return build(built_in(_FILE), Ladder, _FILE)


@cache
def built_in_library() -> Library:
    return Library()


def par_for(setup: Setup, side: str) -> int | None:
    """None unless it is a scenario of ours, with its own ships and our tables."""
    name, library = setup.scenario.name, built_in_library()
    if name not in library.scenario_names():
        return None
    if fingerprint(setup) not in (fingerprint(library.setup(name)), *ladder().earlier.get(name, ())):
        return None
    if setup.scenario.lessons:
        return sum(lesson.par for lesson in setup.scenario.lessons)
    return ladder().contests[name].par[side] if name in ladder().contests else None


def fingerprint(setup: Setup) -> str:
    """It leaves out every field that has its default, so a saved game's stays the same as fields are added."""
    # As it is after saving, which makes 400 tons 400.0.
    setup = decode(encode(setup), Setup)
    cards = [setup.cards[ship.card] for side in setup.scenario.sides.values() for ship in side.ships]
    return sha256(to_json(_pared([setup.rules, setup.scenario, cards]))).hexdigest()[:12]


def _pared(value: object) -> object:
    if isinstance(value, dict):
        return {key: _pared(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_pared(item) for item in value]
    if not isinstance(value, Struct):
        return value
    return {key: _pared(item) for key, item in sorted(non_defaults(value).items()) if key not in _BESIDE_THE_POINT}
