"""Whatever is in a file, it is refused with a reason, or it loads and can be played."""

from contextlib import suppress
from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import inspect

from driftline.catalog.library import Library
from driftline.catalog.overrides import NO_OVERRIDES
from driftline.core import notation
from driftline.core.dice import KeyedDice, Roller
from driftline.core.errors import DriftlineError
from driftline.core.tables import values
from driftline.formats.card_file import card_file
from driftline.formats.gurps.ship import Ship
from driftline.formats.gurps.tables import Tables
from driftline.intercept.rules.design import Design
from driftline.intercept.rules.grid import STANDARD_SHEET, on_sheet, parse_square, square_name
from driftline.intercept.rules.scenario import Scenario
from driftline.intercept.rules.tables import Rules
from driftline.printouts import CountersOrder, MapOrder, Order, battle_map, counters, ship_cards
from tests.catalog.samples import FILES, document, play, setup_of, text

JUNK = [-1, 2**63, 1e308, 0.5, True, "", "x" * 3000, [], [[]], {}, {"published": {}}, {"origin": 1}, "../x.toml"]
WORDS = ["scout", "A1", "B", "hull", "thrust", "rear-4", "D6-3-3", "10MW", "2d×10", "9999d*999999", " ", "é" * 80]
SQUARE_PARTS = (["", *"AdGHß(-−"], ["0", "1", "11", "12", "99999", "٣"], "-, ", "1560", ["-", "", ")"], ["", *"1560"])
LIBRARY = Library()


def fitting(draw, kind):
    """A value of a type, often at one of its limits."""
    match kind:
        case inspect.Metadata():
            return fitting(draw, kind.type)
        case inspect.UnionType():
            return fitting(draw, draw(st.sampled_from([t for t in kind.types if not isinstance(t, inspect.NoneType)])))
        case inspect.IntType() | inspect.FloatType():
            tiny = 1e-9 if isinstance(kind, inspect.FloatType) else 2
            return draw(st.sampled_from([1, 0, 5, tiny, *(limit for limit in (kind.ge, kind.le) if limit is not None)]))
        case inspect.BoolType():
            return draw(st.booleans())
        case inspect.LiteralType():
            return draw(st.sampled_from(kind.values))
        case inspect.TupleType():
            return [fitting(draw, item) for item in kind.item_types]
        case inspect.CollectionType():
            return [fitting(draw, kind.item_type) for _ in range(kind.min_length or draw(st.integers(0, 2)))]
        case inspect.DictType():
            return {str(fitting(draw, kind.key_type)): fitting(draw, kind.value_type)}
        case inspect.StructType():
            return {field.name: fitting(draw, field.type) for field in kind.fields if field.required}
    return draw(st.sampled_from(WORDS))


def changed(draw, value, kind):
    """Go down into a document, by keys that it has or might have, and change one thing."""
    if isinstance(kind, inspect.UnionType) and isinstance(value, dict):
        kind = next((member for member in kind.types if isinstance(member, inspect.StructType)), kind)
    if isinstance(value, dict) and isinstance(kind, inspect.StructType):
        field = draw(st.sampled_from(kind.fields))
        return {**value, field.name: changed(draw, value.get(field.name), field.type)}
    if value and draw(st.integers(0, 5)) < 5:
        if isinstance(value, dict) and isinstance(kind, inspect.DictType):
            key = draw(st.sampled_from(list(value)))
            return {**value, key: changed(draw, value[key], kind.value_type)}
        if isinstance(value, list) and isinstance(kind, inspect.CollectionType):
            place = draw(st.integers(0, len(value) - 1))
            return [*value[:place], changed(draw, value[place], kind.item_type), *value[place + 1 :]]
    return fitting(draw, kind) if draw(st.integers(0, 9)) < 9 else deepcopy(draw(st.sampled_from(JUNK)))


@st.composite
def edited(draw, start, into):
    kind = inspect.type_info(into)
    for _ in range(draw(st.integers(1, 4))):
        start = changed(draw, start, kind)
    return start


def check(**files):
    try:
        setup = setup_of(**files)
    except DriftlineError as refusal:
        assert ".toml" in str(refusal)
        assert len(str(refusal)) < 600
    else:
        play(setup, "cadet")
        return setup


@pytest.mark.parametrize("name", ["ambush.toml", "first-steps.toml"])
@given(data=st.data())
def test_any_scenario(name, data):
    if setup := check(scenario=text(data.draw(edited(document(name), Scenario)))):
        library = Library()
        library.setup = lambda _: setup
        assert battle_map(library, MapOrder(scenario=name, layout="page")).pages
        assert counters(library, CountersOrder(scenario=name)).pages


@given(edited(document("cutter.toml"), Design))
def test_any_card(card):
    if setup := check(card=text(card)):
        assert ship_cards(LIBRARY, Order(), [setup.cards["cutter"]]).pages


@given(edited(values(NO_OVERRIDES.tree("intercept")), Rules))
def test_any_rules(rules):
    check(rules=text({"intercept": rules}))


@given(edited(document("picket.toml"), Ship), st.just({}) | edited(values(NO_OVERRIDES.tree("gurps")), Tables))
def test_any_gurps_design_gives_a_card_that_loads(design, tables):
    if setup := check(card=text(design), rules=text({"gurps": tables})):
        assert setup_of(card=card_file(setup.cards["cutter"])).cards["cutter"].design.converted


@pytest.mark.parametrize(
    ("name", "role"), [("ambush.toml", "scenario"), ("picket.toml", "card"), ("our-table.toml", "rules")]
)
@settings(max_examples=25)
@given(data=st.data())
def test_any_damaged_file(name, role, data):
    whole = FILES[name].encode()
    start, end = sorted(data.draw(st.tuples(*[st.integers(0, len(whole))] * 2)))
    check(**{role: whole[:start] + data.draw(st.binary(max_size=4)) + whole[end:]})


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*"0123669dDkl+- x×²٣", ">=", "8+", "9" * 30])).map("".join))
def test_any_dice_notation(typed):
    with suppress(DriftlineError):
        expression = notation.parse(typed)
        total = notation.roll(expression, Roller(KeyedDice(b"dice"), "test")).total
        assert sum(pool.count for pool in expression.pools) > 20 or total in notation.odds(expression)


@settings(max_examples=300)
@given(st.tuples(*map(st.sampled_from, SQUARE_PARTS)).map("".join))
def test_any_square_name(typed):
    with suppress(DriftlineError):
        square = parse_square(typed)
        assert parse_square(square_name(square)) == square
        assert on_sheet(square, STANDARD_SHEET) or not typed.strip()[0].isalpha()
