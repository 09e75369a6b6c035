import pytest

from driftline.bots.airmanship import declare
from driftline.bots.bunkering import refuelling
from driftline.bots.captain.bot import Captain
from driftline.bots.captain.doctrine import CAPTAIN
from driftline.bots.captain.pilot import plan_move
from driftline.core.dice import KeyedDice, secret_from_seed
from driftline.intercept.messages import reports
from driftline.intercept.referee.game import INTERCEPT
from driftline.intercept.rules.fuel import hydrogen_in_hand
from tests.bots.arena import Game, setup_of

JOVE = '{ kind = "small-gas-giant", name = "Jove", earth_masses = 0.001 }'
HEAD = """turns = 45
split_movement = true
cards.raider = { base = "scout", tons = 100, fuel = { methane = 8, converter = 0.1, cracker = 0.1, scoops = false } }
cards.depot = { base = "far-trader", tons = 1000, drive = { kind = "none", g = 0 }, weapons = [] }
cards.mother = { base = "far-trader", tons = 200, hangar = 50, fuel.scoops = false }
cards.shuttle = { base = "scout", size = 7, tons = 50, jump = 0, fuel.hydrogen = 60 }
"""
RING = '{ kind = "ring", of = "Jove", radii = [8, 9], offers = "water" }'
MOON = '{ kind = "moon", name = "Ice", at = [2, -13], size = 1, offers = "methane" }'
SOURCES = {
    "a moon behind its giant": (f"{JOVE}, {MOON}", ""),
    "a moon with air, beyond a ring": (f"{JOVE}, {MOON[:-1]}, air = true }}, {RING.replace('water', 'nothing')}", ""),
    "a drifting comet": ('{ kind = "comet", at = [-14, -9], vector = [1, 1] }', ""),
    "a comet in gravity": (f'{JOVE}, {{ kind = "comet", at = [12, -20], vector = [0, 1] }}', ""),
    "an icy asteroid": (f'{JOVE}, {{ kind = "asteroid", at = [-9, -9], offers = "water" }}', ""),
    "an icy ring": (f"{JOVE}, {RING}", ""),
    "a fixed station": (JOVE, "square"),
    "a station in orbit": (JOVE, "orbit"),
}


def fetch(text, seed, at=None):
    """Fly A1 on the errand alone until it is over. Gives the ship, and the harm that it came to."""
    dice, hurt = KeyedDice(secret_from_seed(seed)), []
    state = INTERCEPT.start(setup_of(HEAD + text), dice).state
    while state.result is None:
        view, ship = state.views["A"], state.ships["A1"]
        if not (errand := refuelling(view, ship, 10, 2, at)):
            break
        order = view.prompt.default
        if order.kind == "move" and view.prompt.ship == "A1":
            order = plan_move(view, ship, errand, [], CAPTAIN).move
        elif order.kind == "helm" and view.prompt.ship == "A1":
            order = declare(view, ship, errand, view.prompt)
        elif order.kind == "scan":
            order = Captain().order(view)
        step = INTERCEPT.apply(state, "A", order, dice)
        state, hurt = step.state, hurt + [it for it in step.reports["A"] if isinstance(it, reports.Hurt)]
    return state, [it for it in hurt if it.level != "none"]


def battle(bodies, keeps=""):
    text = f'bodies = [{bodies}]\nsides.A.ships = [{{ card = "raider", at = [0, 18], hydrogen = 0 }}]\n'
    depot = f'{{ card = "depot", at = [10, 0], keeps = "{keeps}", sells = true, tracked = true }}'
    return text + f"sides.B = {{ passive = true, ships = [{depot}] }}" * bool(keeps)


@pytest.mark.parametrize("source", SOURCES)
def test_the_captain_flies_to_its_fuel_and_takes_it_on_unharmed(source):
    state, hurt = fetch(battle(*SOURCES[source]), seed=1)
    assert hydrogen_in_hand(state.setup.rules, state.ships["A1"]) >= 10
    assert not hurt


def test_it_docks_with_a_station_of_its_own_side():
    depot = '{ card = "depot", at = [10, 0], keeps = "square", sells = true }'
    state, _ = fetch(battle(JOVE).replace("hydrogen = 0 }", f"hydrogen = 0 }}, {depot}"), seed=1)
    assert state.ships["A1"].stores.hydrogen == 20


def test_it_takes_the_quickest_source_unless_one_is_named():
    text = battle(f'{JOVE}, {MOON}, {{ kind = "comet", at = [3, 15] }}')
    assert [fetch(text, 1, at)[0].ships["A1"].course.at for at in (None, "Ice")] == [(3, 15), (2, -13)]


def test_a_carrier_that_cannot_skim_sends_its_shuttle_and_takes_it_back():
    ships = '{ card = "mother", at = [0, 14], hydrogen = 0 }, { card = "shuttle", aboard = "A1", hydrogen = 0 }'
    game = Game(
        setup_of(f'{HEAD}bodies = [{JOVE}]\nsides.A = {{ goals = [{{ kind = "jump" }}], ships = [{ships}] }}'),
        "captain",
    )
    assert game.winners == ("A",)
    assert [ship.record.gone for ship in game.state.ships.values()] == ["jumped", "jumped"]


def test_a_carrier_launches_its_armed_craft_when_an_enemy_is_near():
    ships = '{ card = "mother", at = [0, 9] }, { card = "fighter", aboard = "A1" }'
    enemy = '{ card = "free-trader", at = [0, 0], tracked = true }'
    text = f"{HEAD.replace('turns = 45', 'turns = 1')}sides.A.ships = [{ships}]\nsides.B.ships = [{enemy}]"
    assert [move.launch for move in Game(setup_of(text), "captain").orders("A", "move")] == [("A2",)]
