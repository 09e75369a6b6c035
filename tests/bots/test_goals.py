"""What both bots can do: fly each rule, and play for each kind of goal."""

import pytest

from driftline.intercept.referee import events
from tests.bots.arena import BOTS, LIBRARY, Game, setup_of
from tests.intercept.scene import AIRLESS, GIANT, PLANET, seen, ship

pytestmark = pytest.mark.parametrize("bot", BOTS)

BYSTANDER = ship("hulk", (60, 60))
HULK = '[cards.hulk]\nbase = "scout"\nweapons = []\ndrive = { kind = "none", g = 0 }\n'


def played(bot, head, own, goal="", other=BYSTANDER):
    sheet = "sheet = [125, 125]" if other == BYSTANDER else ""
    sides = f"[sides.A]\ngoals = [{goal}]\nships = [{own}]\n[sides.B]\npassive = true\nships = [{other}]"
    return Game(setup_of(f"{sheet}\n{head}\n{HULK}{sides}"), bot)


@pytest.mark.parametrize("planet", [PLANET, AIRLESS])
@pytest.mark.parametrize("card", ["free-trader", "mercenary-cruiser"])
def test_it_lands_without_a_crash(bot, planet, card):
    assert "landed safely" in played(bot, planet, ship(card, (11, -17), (0, 3)), '{ kind = "land" }').reason


def test_it_aerobrakes_to_skim_and_then_leaves(bot):
    game = played(
        bot, GIANT, ship(at=(3, -14), more="hydrogen = 0"), '{ kind = "skim", percent = 20 }', ship("hulk", (17, 27))
    )
    assert "got away with its fuel" in game.reason
    assert any(order.drag for order in game.orders(kind="helm"))


def test_it_takes_off_and_jumps_from_beyond_the_limit(bot):
    game = played(bot, f'scale = "large"\n{PLANET}', ship("subsidized-merchant"), '{ kind = "jump" }')
    assert game.state.ships["A1"].record.gone == "jumped"


def test_it_escapes_when_that_is_its_goal(bot):
    assert "escaped" in played(bot, "", ship(), '{ kind = "escape" }', ship("hulk", (9, 9))).reason


def test_it_docks_with_a_ship_that_has_shown_it_cannot_thrust(bot):
    game = played(bot, "", ship(), '{ kind = "board" }', seen("hulk", (6, 3), (0, -1)))
    assert "docked" in game.reason


def test_it_finds_a_hidden_ship_and_shoots_it(bot):
    game = played(bot, "open_forces = true\nturns = 15", ship(at=(-10, -15)), other=ship("hulk", (8, 12)))
    assert game.happened(events.Struck)


def test_it_launches_heavy_missiles(bot):
    game = played(bot, "turns = 4", ship("system-defence-boat"), other=seen("hulk", (0, 12)))
    assert any(attack.weapon_kind == "regular" for attack in game.happened(events.Attacked))


def test_it_holds_the_planet_against_a_ship_that_never_comes(bot):
    assert Game(LIBRARY.setup("duel"), bot, "drifter").winners == ("A",)


def test_it_passes_flight_school(bot):
    game = Game(LIBRARY.setup("flight-school"), bot)
    assert len(game.state.views["A"].lesson_turns) == 7
    assert game.state.turn <= 25
