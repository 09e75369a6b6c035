import pytest
from msgspec.structs import replace

from driftline.catalog.library import Library
from driftline.catalog.missions import mission_file
from driftline.intercept.rules.checking import problems_of
from driftline.missions.fairness import firepower
from driftline.missions.generator import generate
from driftline.missions.plots import KINDS
from driftline.simulation.games import Run
from driftline.simulation.tally import tally_games

LIBRARY = Library()
FLEET = LIBRARY.cards()


def loaded(text):
    return LIBRARY.read_scenario(text, "mission.toml")


def refitted(name, **drive):
    card = FLEET[name]
    return replace(card, design=replace(card.design, name="odd one", drive=replace(card.design.drive, **drive)))


@pytest.mark.parametrize("kind", KINDS)
def test_captains_play_each_kind_from_its_file_with_no_order_refused(kind):
    made, text = mission_file(LIBRARY, 1, kind, FLEET["scout"])
    setup = loaded(text)
    assert made.setup.scenario.sides["A"].goals == setup.scenario.sides["A"].goals
    assert "{" not in setup.scenario.sides["A"].brief
    tally = tally_games(Run(setup, ("captain", "captain"), 1), [1])
    assert (tally.refused_orders, tally.first_tracks.total()) == (0, 1)


@pytest.mark.parametrize(
    "ship",
    [FLEET["boat"], FLEET["subsidized-merchant"], refitted("scout", g=0.3), refitted("scout", kind="grav")],
    ids=["unarmed", "rocket", "slow", "grav"],
)
def test_every_kind_can_be_made_for_an_odd_ship(ship):
    for seed, kind in enumerate(KINDS):
        setup = generate(LIBRARY.rules, FLEET, seed, kind, ship).setup
        assert [problem for problem in problems_of(setup) if not problem.warning] == []


def test_a_ship_of_the_players_own_is_written_into_the_file_even_under_a_built_in_name():
    own = replace(FLEET["scout"], design=replace(FLEET["scout"].design, dab=23))
    setup = loaded(mission_file(LIBRARY, 2, "run", own).text)
    assert setup.cards[setup.scenario.sides["A"].ships[0].card].design.dab == 23


def test_a_stronger_ship_meets_a_stronger_enemy():
    def threat(name):
        setup = generate(LIBRARY.rules, FLEET, 3, "hunt", FLEET[name]).setup
        return len(setup.scenario.sides["B"].ships) * firepower(LIBRARY.rules, setup.cards["enemy"], FLEET["corsair"])

    assert threat("mercenary-cruiser") > 2 * threat("yacht")


def test_an_unarmed_ship_gets_a_hired_gun_only_where_it_must_fight():
    def ships(kind):
        return [
            it.card for it in generate(LIBRARY.rules, FLEET, 4, kind, FLEET["boat"]).setup.scenario.sides["A"].ships
        ]

    assert (ships("hunt"), ships("run")) == (["player", "scout"], ["player"])


def test_the_command_writes_the_same_file_for_the_same_seed(cli, tmp_path):
    texts, file = [], tmp_path / "mission.toml"
    for seed in (5, 5, 6):
        told = cli.json(f"generate --seed {seed} --out {file}")
        texts.append(file.read_text())
        assert (told["text"], told["sides"]) == (texts[-1], ["A", "B"])
    assert texts[0] == texts[1] != texts[2]


def test_the_command_names_what_is_wrong_and_spares_the_ships_own_file(cli, tmp_path):
    assert "--kind: " in cli.refusal("generate --kind rescew")
    assert "--ship: Station has no drive" in cli.refusal("generate --ship station")
    (own := tmp_path / "own.toml").write_text('base = "scout"')
    assert "the ship's own file" in cli.refusal(f"generate --ship {own} --out {own}")
    assert own.read_text() == 'base = "scout"'
