"""What the captain does and the cadet does not. Each test sets a scene and asks for one order."""

import pytest
from msgspec.structs import replace

from driftline import Battle
from driftline.bots.admiral.hints import hint
from driftline.catalog.battles import make_bot
from driftline.core.errors import IllegalError
from driftline.intercept.messages.orders import Attack, Fire
from driftline.intercept.planning.moves import plot_move
from driftline.intercept.rules.arcs import on_aft_centerline
from driftline.intercept.rules.grid import distance
from driftline.intercept.rules.sensors import bounds
from driftline.intercept.rules.space import blocker
from tests.bots.arena import LIBRARY, Game
from tests.intercept.scene import PLANET, Scene, seen, ship

OPEN = "open_forces = true"
DISARMED = 'damage.surface = "destroyed"'


def asked(scene, kind, bot="captain"):
    scene.until("A", kind)
    return make_bot(bot, 0).order(scene.view("A"))


def flown(scene, bot="captain"):
    move = asked(scene, "move", bot)
    return plot_move(scene.view("A"), scene.ship("A1"), move)


def test_it_scans_where_the_enemy_is_likeliest():
    scene = Scene(OPEN, A=ship(at=(0, 5)), B='{ card = "scout", zones = [[[9, -12], [14, -8]]] }')
    first, *_ = asked(scene, "scan").scans
    assert bounds(first.area, first.at).holds((11, -10))
    assert first.pool == 2


def test_it_looks_for_a_ship_in_shadow_by_infrared():
    scene = Scene(f"{OPEN}\n{PLANET}", A=ship(at=(15, -20)), B=ship("system-defence-boat", (0, -20)))
    scene.until("A", "scan")
    assert "ir" in [scan.sensor for scan in asked(scene, "scan").scans]


def test_it_slips_on_to_the_enemys_aft_centerline():
    scene = Scene(A=seen(at=(1, -4), more="crew.tactics = 3"), B=seen(at=(0, -1)))
    scene.move("B", thrust=(0, 1))
    assert on_aft_centerline(scene.ship("B1").course, flown(scene).course.at)
    assert "aft centerline" in hint(scene.view("A")).reason


def wide_duel():
    """Its scoring zone holds a lair."""
    duel = LIBRARY.setup("duel")
    sides = {name: replace(it, goals=(replace(it.goals[0], within=14),)) for name, it in duel.scenario.sides.items()}
    return replace(duel, scenario=replace(duel.scenario, sides=sides))


def test_where_no_lair_scores_it_hides_on_the_way_in_and_then_takes_the_zone():
    game = Game(LIBRARY.setup("duel"), "drifter", "captain")
    squares = {state.turn: state.ships["B1"].course.at for state, _, _ in game.decisions}
    assert all(abs(squares[turn][0]) <= 1 for turn in range(2, 6))
    assert min(distance(squares[turn]) for turn in squares if turn <= 11) <= 6


def test_it_runs_silent_in_its_lair_and_its_overt_twin_never_does():
    def silences(bot):
        games = (Game(wide_duel(), "drifter", bot, seed=seed) for seed in range(3))
        return [order for game in games for order in game.orders("B", "move") if not order.stance.power]

    assert silences("captain")
    assert not silences("captain-overt")


def test_it_starts_in_its_lairs_column_and_its_overt_twin_starts_anywhere():
    def columns(bot):
        duels = (Battle("duel", seed=seed) for seed in range(12))
        return {make_bot(bot, seed).order(duel.view("B")).at[0] for seed, duel in enumerate(duels)}

    assert columns("captain") == {-1, 0, 1}
    assert max(map(abs, columns("captain-overt"))) > 5


def test_it_lies_in_wait_with_the_sun_behind_it_or_in_the_shadow():
    for bots, name, side in ((("captain", "drifter"), "A1", 1), (("drifter", "captain"), "B1", -1)):
        game = Game(wide_duel(), *bots)
        x, y = next(state.ships[name].course.at for state, _, _ in game.decisions if state.turn == 10)
        assert abs(x) <= 1 and y * side > 0


def test_unseen_it_keeps_a_poor_beam_that_would_give_it_away():
    scene = Scene(A=ship(), B=seen(at=(0, 14)))
    assert asked(scene, "attack") == Fire()
    assert "give you away" in hint(scene.view("A")).reason
    assert asked(scene, "attack", "captain-overt").attacks


def test_it_spends_the_whole_pool_on_an_ambush():
    attacks = asked(Scene(A=ship(), B=seen(at=(0, 3))), "attack").attacks
    assert (1,) in [attack.weapons for attack in attacks]
    assert sum(attack.pool for attack in attacks) == 2


def test_it_rolls_for_the_initiative_when_a_fight_is_near():
    scene = Scene(A=seen(), B=seen(at=(0, 6)))
    scene.standing("A", ask=("pilot",))
    scene.finish_turn()
    order = asked(scene, "helm")
    assert (order.roll, order.pool) == (True, 1)


def test_it_turns_its_laser_on_a_deadly_missile():
    scene = Scene(A=seen(), B=seen(at=(0, 3), facing="s", more="crew.tactics = 3"))
    scene.standing("A", ask=("defence",))
    scene.script(attack=[6, 6])
    scene.order("B", Fire(attacks=(Attack(target="T-1", weapons=(1,)),)))
    assert asked(scene, "defend").weapons == (0,)


def test_disarmed_it_runs_away():
    scene = Scene(A=seen(more=DISARMED), B=seen(at=(0, 5), facing="s"))
    assert distance(flown(scene).course.at, (0, 5)) > 5


def test_once_its_rocket_has_burned_it_is_not_shy_of_radar():
    def scans(thrust):
        scene = Scene(OPEN, A=ship("corsair", (-8, 0), facing="e"), B=ship("system-defence-boat", (8, 0)))
        scene.move("A", thrust=thrust)
        return [scan.sensor for scan in asked(scene, "scan").scans]

    assert (scans((0, 0))[0], scans((1, 0))[0]) == ("visual", "radar")


def test_a_pack_closes_where_one_of_its_ships_would_not():
    def range_after(count):
        pack = [seen("fighter", (x, 0), more="crew.tactics = 3") for x in range(count)]
        scene = Scene(A=pack, B=seen("patrol-cruiser", (0, 9), facing="s"))
        return distance(flown(scene).course.at, (0, 9))

    assert range_after(6) < range_after(1)


def test_it_holds_a_zone_in_open_space():
    sides = {"A": ship(at=(-9, 0)), "B": ship("boat", (15, 25))}
    goals = dict.fromkeys(sides, '{ kind = "hold", at = [-5, -5], within = 3 }')
    game = Game(Scene("turns = 6", goals=goals, **sides).state.setup, "captain", "drifter")
    assert game.winners == ("A",)


def test_disarmed_it_puts_a_planet_between_itself_and_the_enemy():
    scene = Scene(PLANET, A=seen(at=(3, -3), more=f"{DISARMED}, crew.tactics = 3"), B=seen(at=(0, 4), facing="s"))
    assert blocker(scene.state.space, flown(scene).course.at, scene.ship("B1").course.at)


def test_there_is_no_hint_without_a_prompt():
    with pytest.raises(IllegalError, match="nothing to decide"):
        hint(Game(LIBRARY.setup("traders-quarrel"), "cadet").state.views["A"])


def test_it_beats_the_cadet_in_most_duels():
    pairs = [(("captain", "cadet"), "A"), (("cadet", "captain"), "B")]
    wins = [
        Game(LIBRARY.setup("duel"), *bots, seed=seed).winners == (side,) for seed in range(15) for bots, side in pairs
    ]
    assert sum(wins) >= 18
