"""A specification as a file: the `design` command, and everywhere else that a card is taken."""

from pathlib import Path

import pytest

from driftline.catalog.library import Library
from driftline.core.documents import parse_toml
from driftline.shipyard.assessment import assess
from driftline.shipyard.guess import specification_from
from driftline.shipyard.specification import Specification, Turret, read_specification, specification_file
from tests.shipyard.slipway import CUTTER, LIBRARY, YARD

FLEET = [name for name in LIBRARY.card_names() if not LIBRARY.specification(name)[1]]


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda text=CUTTER, name="cutter.toml": (tmp_path / name).write_text(text, encoding="utf-8")


def test_a_400_ton_cutter_gets_its_card(cli, write):
    write()
    built = cli.json("design cutter.toml")
    card = built["card"]["design"]
    assert (built["name"], built["tons"], built["cargo"], built["reinforced"]) == ("Revenue cutter", 400, 99.9, False)
    assert [card[key] for key in ("size", "dab", "pool", "jump")] == [9, 23, 2, 3]
    assert (card["drive"]["g"], card["sensors"]["optical"], card["sensors"]["radar"]) == (4, 0, 0)
    arm = {"hull": 20, "core": 23, "surface_out": 13, "surface_in": 20, "power_on": 16, "thrust": 16}
    assert arm.items() <= card["arm"].items()
    assert len(card["weapons"]) == 12
    assert "Volume: 300.1 of 400 tons." in cli.text("design cutter.toml")


def test_the_same_cutter_does_not_fit_in_100_tons(cli, write, tmp_path):
    write(CUTTER.replace("400", "100"))
    refusal = cli.refusal("design cutter.toml --out card.toml")
    assert "key 'tons': Volume is over by 32.6" in refusal
    assert "key 'surface': Surface is over by 2" in refusal
    assert not (tmp_path / "card.toml").exists()
    assert "Volume is over" in cli.refusal("ships cutter.toml")


def test_the_card_that_is_written_is_for_the_load_given(cli, write):
    write()
    light = cli.json("design cutter.toml --load 0% --out card.toml")["card"]["design"]
    assert light["drive"]["g"] == 5.33
    assert cli.json("ships card.toml")["ships"][0]["drive"] == light["drive"]
    assert "--load: give a number from 0 to 100" in cli.refusal("design cutter.toml --load 101")
    assert "the specification itself" in cli.refusal("design cutter.toml --out cutter.toml")
    assert "is a card" in cli.refusal("design card.toml")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Missing key 'tons'"),
        ("tons = 9", "key 'tons': give a whole number from 10 to 1,000,000"),
        ("tons = 1_000_001", "key 'tons'"),
        ("tons = 100\ng = 12.5", "key 'g'"),
        ("tons = 100\narmor = 2", "Did you mean 'armour'"),
        ('tons = 100\nname = " "', "key 'name'"),
        ("tons = 100\npurifier = 0", "key 'purifier'"),
        ("tons = 100\nturrets = [{ count = 0 }]", "key 'turrets[0].count'"),
        ('tons = 100\nturrets = [{ weapons = ["snpa"] }]', "Did you mean 'snap'?"),
    ],
)
def test_a_slip_is_refused_by_its_key(cli, write, text, cause):
    write(text)
    assert cause in cli.refusal("design cutter.toml")


def test_a_rules_file_changes_the_yards_prices_and_our_designs(cli, write):
    write("shipyard.hull.price.0 = 1.04\ncards.boat.g = 5", "rules.toml")
    ours, theirs = cli.json("design boat"), cli.json("design boat --rules rules.toml")
    assert theirs["price"] > ours["price"] + 30
    assert theirs["card"]["design"]["drive"]["g"] == 5


def test_our_designs_outlast_a_rules_file_under_which_they_would_not_fit(cli, write):
    write("intercept.jump.fuel_per_parsec = 19", "rules.toml")
    assert len(cli.json("ships --rules rules.toml")["ships"]) == len(LIBRARY.card_names())
    assert "Volume is over" in cli.refusal("design courier --rules rules.toml")


def test_a_rules_file_cannot_make_a_laser_a_launcher(cli, write):
    write("shipyard.launchers.laser.price = 1", "rules.toml")
    assert "'laser' does not belong in 'launchers'" in cli.refusal("design boat --rules rules.toml")


def test_a_scenario_takes_a_specification_as_a_file_or_as_a_table_or_over_a_design(write, tmp_path):
    write()
    cards = '[cards.own]\ntons = 30\n[cards.quick]\nbase = "yacht"\ng = 3\n[cards.tough]\nbase = "yacht"\ndab = 30\n'
    names = ("cutter.toml", "own", "quick", "tough")
    ships = ", ".join(f'{{ card = "{name}", at = [{x}, 0] }}' for x, name in enumerate(names))
    library = Library()
    setup = library.setup(library.add_scenario(f"{cards}[sides.A]\nships = [{ships}]", "mine.toml", tmp_path))
    found = [(card.design.tons, card.design.drive.g, card.design.dab) for card in map(setup.cards.get, names)]
    assert found == [(400, 4, 23), (30, 1, 19), (200, 3, 22), (200, 2, 30)]


def test_nine_designs_are_built_in_and_every_ship_has_tons_cargo_berths_and_a_price():
    assert len(FLEET) == 9
    for card in LIBRARY.cards().values():
        assert None not in (card.design.tons, card.design.cargo, card.design.berths, card.design.price)


@pytest.mark.parametrize("name", LIBRARY.card_names())
def test_any_built_in_ship_starts_a_design_that_fits_and_survives_its_file(name):
    spec, _ = LIBRARY.specification(name)
    assert not assess(YARD, spec).faults
    assert read_specification(parse_toml(specification_file(spec), "ship.toml"), "ship.toml") == spec


@pytest.mark.parametrize("name", FLEET)
def test_the_guess_from_a_designed_card_flies_and_fights_as_the_card_does(name):
    card = LIBRARY.card(name).design
    guess = assess(YARD, specification_from(YARD, LIBRARY.card(name))).card.design
    for key in ("size", "dab", "arm", "drive", "pool", "sensors", "fuel"):
        assert getattr(guess, key) == getattr(card, key), key
    assert sorted(map(repr, guess.weapons)) == sorted(map(repr, card.weapons))


def test_the_manual_has_every_key():
    manual = (Path(__file__).parents[2] / "docs/shipyard.md").read_text(encoding="utf-8")
    assert [
        key for key in (*Specification.__struct_fields__, *Turret.__struct_fields__) if f"`{key}`" not in manual
    ] == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("g = 2\narmour = 4", "Missing key 'tons'"),
        ('base = "free-trader"\nturrets = []', "the base 'free-trader' is a card. Start from `driftline design"),
        ('tons = 200\nturrets = [{ weapons = ["missile"] }]', "a launcher is 'snap'"),
    ],
)
def test_a_first_try_at_a_specification_is_told_what_it_lacks(cli, write, text, cause):
    write(text)
    assert cause in cli.refusal("design cutter.toml")


@pytest.mark.parametrize("file", ["fighter.toml", "mine.toml"])
def test_a_file_does_not_take_the_place_of_the_built_in_ship_whose_name_it_has(write, file):
    write('name = "fighter"\ntons = 40', file)
    library = Library()
    assert [library.card_or_file(name).design.tons for name in (file, "fighter")] == [40, 10]
    ships = f'{{ card = "{file}", at = [0, 5] }}, {{ card = "fighter", at = [0, 9] }}'
    cards = Library().read_scenario(f"sides.A.ships = [{ships}]", "pair.toml", Path()).cards
    assert [card.design.tons for card in cards.values()] == [40, 10]
