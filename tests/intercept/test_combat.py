from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from msgspec.structs import replace

from driftline.intercept.messages import reports
from driftline.intercept.messages.orders import Attack, Defend, Fire, Locate, Move, Rolls
from driftline.intercept.planning.attacks import attack_odds, attack_options, worth_asking
from driftline.intercept.referee.game import INTERCEPT
from driftline.intercept.rules.arcs import aspect_from, bears
from driftline.intercept.rules.ship import Course, Stance
from driftline.intercept.rules.tasks import pool_left
from tests.intercept.scene import Scene, modifiers, seen, ship

LASER, SNAP = 0, 1
ARMOUR = ("hull", "crew", "core", "surface_out", "surface_in", "power_on", "power_off", "thrust")


def face_off(distance=3, target=None, **options):
    """A is hidden, south of B, and has the initiative. B cannot defend against what it does not track."""
    return Scene(options=options, A=ship(at=(0, -distance)), B=target or seen(facing="e"))


def test_the_published_missile_attack():
    scene = Scene(
        A=seen("free-trader", at=(-2, 0), facing="e", more='damage.power = "critical"'),
        B=seen("far-trader", at=(2, 0), vector=(1, 0), facing="w", more="crew = { skill = 2, pilot = 4, tactics = 1 }"),
    )
    scene.standing("A", ask=("location",))
    scene.move("B", thrust=(-1, 0))
    scene.script(attack=[1, 1])
    scene.fire("B", 0, 2)
    assert "has no power" in scene.refusal("A", Fire(attacks=(Attack(target="T-1", weapons=(LASER,)),)))

    scene.script(attack=[5, 6, 2], hit_location=[3, 5], damage=[2, 3])
    scene.fire("A", SNAP, pool=1)
    [fired] = scene.told("A", reports.Fired)
    assert modifiers(fired.working) == {"target's Size": 9, "Gunner skill": 2, "unused thrust": 1}
    assert (fired.working.target, fired.working.outcome, fired.pen, fired.dam) == (19, "good", 28, 28)
    assert scene.view("A").prompt.parts == ("crew", "core", "surface")
    scene.send("A", Locate(part="surface"))
    [landed] = scene.told("A", reports.HitLanded)
    assert (landed.workings[1].total, landed.workings[2].total, landed.level) == (15, 9, "critical")
    assert scene.told("B", reports.Hurt)[0].level == "critical"


@pytest.mark.parametrize(("distance", "target", "dam"), [(1, 14, 24), (3, 16, 24), (4, 18, 21), (11, 21, 18)])
def test_a_beam_gets_harder_and_weaker_with_each_range_band(distance, target, dam):
    scene = face_off(distance)
    scene.fire("A", LASER)
    [fired] = scene.told("A", reports.Fired)
    assert (fired.working.target, fired.pen, fired.dam) == (target, dam, dam)
    assert modifiers(fired.working) == {
        "target's Size": 8,
        "Gunner skill": 3,
        "target drifting": 2,
        "attacker drifting": 2,
    }


def test_like_weapons_fire_as_one_volley_and_an_underpowered_ship_suffers_under_thrust():
    scene = Scene(A=ship("free-trader", at=(-1, -3), facing="e"), B=seen())
    scene.move("A", thrust=(1, 0))
    assert "Only like weapons" in scene.refusal("A", Fire(attacks=(Attack(target="T-1", weapons=(0, 1)),)))
    scene.fire("A", 0, 3)
    found = modifiers(scene.told("A", reports.Fired)[0].working)
    assert (found["volley of 2"], found["underpowered"], len(scene.told("B", reports.Hurt))) == (2, -2, 1)


@pytest.mark.parametrize(
    ("mount", "rolled", "covered"),
    [
        ("top", False, "NEW"),
        ("top", True, "ESW"),
        ("left", False, "NSW"),
        ("right", False, "NES"),
        ("fixed", False, "N"),
    ],
)
def test_a_mount_covers_its_half_and_rolling_swaps_it(mount, rolled, covered):
    around = {"N": (0, 5), "E": (5, 0), "S": (0, -5), "W": (-5, 0)}
    course = Course(at=(0, 0), rolled=rolled)
    assert "".join(name for name, square in around.items() if bears(mount, course, square)) == covered
    assert bears(mount, course, (0, 0))


def test_front_and_rear_are_quarters_without_their_edges():
    squares = [(1, 2), (2, 2), (0, 0), (-1, -2), (-2, -2)]
    assert [aspect_from(Course(at=(0, 0)), square) for square in squares] == ["front", "side", "side", "rear", "side"]


def test_a_snap_missile_s_range_runs_from_the_drift_square():
    scene = face_off(6)
    scene.move("A", thrust=(0, 2))
    assert "6 squares from the drift square" in scene.refusal(
        "A", Fire(attacks=(Attack(target="T-1", weapons=(SNAP,)),))
    )


def test_a_launcher_holds_three_missiles_and_fires_one_a_turn():
    scene = face_off(5)
    twice = Fire(attacks=(Attack(target="T-1", weapons=(SNAP,)),) * 2)
    assert "used this turn" in scene.refusal("A", twice)
    for _ in range(3):
        scene.script(attack=[1, 1])
        scene.fire("A", SNAP)
    assert "is empty" in scene.refusal("A", Fire(attacks=twice.attacks[:1]))


@pytest.mark.parametrize(("weapon", "revealed"), [(LASER, True), (SNAP, False)])
def test_a_beam_gives_its_firer_away_and_a_missile_does_not(weapon, revealed):
    scene = face_off()
    scene.fire("A", weapon)
    [fired_on], [hurt] = scene.told("B", reports.FiredOn), scene.told("B", reports.Hurt)[:1]
    assert (fired_on.by, fired_on.dice, fired_on.pen, hurt.workings) == (None, (), None, ())
    assert bool(scene.view("B").tracks) == revealed


def test_a_popped_in_ship_cannot_attack_and_has_a_thicker_surface():
    scene = face_off(4)
    scene.move("B", stance=Stance(popped_in=True))
    scene.script(attack=[1, 2], hit_location=[4])
    scene.fire("A", LASER)
    assert scene.told("A", reports.HitLanded)[0].workings[-1].outcome == "stopped"
    scene.finish_turn()
    assert "attack" not in [asked.prompt.kind for asked in scene.told("B", reports.Asked)]


@pytest.mark.parametrize(("dice", "left"), [([1, 2, 3], []), ([3, 4, 1], ["fair"]), ([5, 5, 1], [None])])
def test_sand_lowers_a_beam_hit_by_the_degree_of_the_defence(dice, left):
    scene = Scene(A=seen(at=(0, -3)), B=seen(facing="n"))
    scene.script(attack=[2, 2], defence=dice)
    scene.fire("A", LASER)
    assert [lowered.hit for lowered in scene.told("A", reports.HitLowered)] == left
    assert scene.ship("B1").stores.ammunition == (0, 3, 5)


def test_a_laser_that_has_defended_cannot_attack():
    scene = Scene(A=seen(at=(0, -3)), B=seen(facing="s"))
    scene.standing("B", ask=("defence",))
    scene.fire("A", SNAP)
    assert scene.view("B").prompt.weapons == (LASER,)
    scene.script(defence=[6, 6])
    scene.send("B", Defend(weapons=(LASER,)))
    assert scene.view("B").prompt.options == (Attack(target="T-1", weapons=(SNAP,)),)


def test_nothing_defends_against_an_attack_from_the_aft_centerline():
    scene = Scene(A=[seen(at=(0, -2))], B=[seen(), ship(at=(9, 0))])
    scene.move("B", thrust=(0, 1))
    scene.fire("A", LASER)
    assert "defence:2" not in [name.purpose for name in scene.dice.rolled]
    assert scene.ship("B1").stores.ammunition == scene.ship("B2").stores.ammunition
    assert len(scene.told("B", reports.Hurt)) == 1


def test_the_odds_shown_before_firing_are_the_referee_s_own():
    """Every fall of the dice is played through the referee. A second explosion is as bad as it gets here."""
    scene = face_off(4, seen("free-trader", facing="e"))
    scene.until("A", "attack")
    attack, levels = Attack(target="T-1", weapons=(SNAP,)), Counter()

    class Short(Exception):
        pass

    class Falls:
        def __init__(self, faces):
            self.faces = list(faces)

        def roll(self, name, count, sides=6):
            if not name.purpose.startswith(("attack", "hit location", "damage")) or name.repeat > 1:
                return (3,) * count
            if not self.faces:
                raise Short(count)
            return self.faces.pop(0)

    def explore(faces, chance):
        try:
            told = INTERCEPT.apply(scene.state, "A", Fire(attacks=(attack,)), Falls(faces)).reports["A"]
        except Short as short:
            falls = Counter(tuple(sorted(fall)) for fall in product(range(1, 7), repeat=short.args[0]))
            for fall, ways in falls.items():
                explore([*faces, fall], chance * ways / falls.total())
        else:
            levels[next((report.level for report in told if isinstance(report, reports.HitLanded)), "none")] += chance

    explore([], Fraction(1))
    odds = attack_odds(scene.view("A"), scene.ship("A1"), attack)
    assert {level: chance for level, chance in odds.levels.items() if chance} == dict(levels)


@pytest.mark.parametrize("stop_at_hit", [False, True])
def test_a_ship_that_cannot_hurt_is_not_asked_to_fire_unless_the_referee_enters_the_damage(stop_at_hit):
    far = Scene(
        options={"referee": True, "stop_at_hit": stop_at_hit},
        tail='[cards.fort]\nbase = "scout"\narm = { ' + ", ".join(f"{key} = 40" for key in ARMOUR) + " }",
        A=ship(at=(0, -3)),
        B=seen("fort"),
    )
    far.finish_turn()
    assert ("attack" in [told.prompt.kind for told in far.told("A", reports.Asked)]) == stop_at_hit
    assert not attack_odds(far.view("A"), far.ship("A1"), Attack(target="T-1", weapons=(LASER,))).can_hurt


@pytest.mark.parametrize("diceless", [False, True])
def test_a_shot_is_worth_asking_about_just_when_its_exact_odds_can_hurt(diceless):
    verdicts = set()
    for distance, arm, dab in product((1, 4, 12, 29), (15, 21, 24, 30), (22, 34)):
        plated = ", ".join(f"{part} = {arm}" for part in ("hull", "crew", "core", "surface_out", "power_on", "thrust"))
        card = f'[cards.target]\nbase = "scout"\ndab = {dab}\narm = {{ {plated} }}'
        scene = Scene(
            tail=card, options={"diceless": diceless}, A=ship(at=(0, -15)), B=seen("target", (0, distance - 15))
        )
        view, scout = scene.view("A"), scene.ship("A1")
        for attack in attack_options(view, scout):
            hurts = attack_odds(view, scout, replace(attack, pool=pool_left(scout))).can_hurt
            assert worth_asking(view, scout, (attack,)) == hurts
            verdicts.add(hurts)
    assert verdicts == {True, False}


def test_real_dice_are_asked_for_one_roll_at_a_time_exploding_ones_too():
    scene = face_off()
    scene.standing("A", real_dice=True)
    scene.fire("A", LASER)
    assert "takes 2 dice" in scene.refusal("A", Rolls(dice=(1,)))
    asked = []
    for dice in [(1, 1), (2,), (6, 6), (6,), (4,)]:
        asked.append((scene.view("A").prompt.purpose, scene.view("A").prompt.exploding))
        scene.send("A", Rolls(dice=dice))
    assert asked == [("attack", False), ("hit location", False), ("damage", False), ("damage", True), ("damage", True)]
    assert scene.told("A", reports.HitLanded)[0].workings[-1].total == 24 - 22 + 6 + 3 + 2


def test_taking_up_real_dice_is_announced_once_without_naming_the_side():
    scene = face_off(referee=True)
    for real in (True, True, False):
        scene.standing("A", real_dice=real)
    assert scene.told("B", reports.RealDiceUsed) == [reports.RealDiceUsed(True), reports.RealDiceUsed(False)]
    assert scene.told("referee", reports.RealDiceUsed)[0].side == "A"
    assert not scene.told("A", reports.RealDiceUsed)


def test_real_dice_that_outlast_an_undo_are_announced_again():
    scene = face_off()
    start = scene.state
    scene.standing("A", real_dice=True)
    assert reports.RealDiceUsed(True) in INTERCEPT.rewind(scene.state, start, scene.dice).reports["B"]


def test_the_target_sees_which_dice_were_typed_in_and_which_were_left_to_the_table():
    scene = face_off()
    scene.standing("A", real_dice=True)
    scene.fire("A", LASER)
    scene.send("A", Rolls(dice=(1, 1)))
    assert not scene.told("B", reports.FiredOn)[0].typed, "the dice of an untracked attacker are not shown at all"
    scene.finish_turn()
    scene.script(hit_location=[2])
    scene.fire("A", LASER)
    for dice in [(1, 1), (), (6, 6), (4,)]:
        scene.send("A", Rolls(dice=dice))
    assert scene.told("B", reports.FiredOn)[1].typed
    assert [it.typed for it in scene.told("B", reports.Hurt)[-1].workings if it.dice] == [False, True]


def test_the_six_of_a_very_good_hit_is_not_asked_for_but_its_explosion_is():
    scene = face_off(1)
    scene.standing("A", real_dice=True)
    scene.fire("A", LASER)
    scene.send("A", Rolls(dice=(6, 6)))
    prompt = scene.view("A").prompt
    assert (prompt.purpose, prompt.count, prompt.exploding) == ("damage", 1, True)


def test_diceless_play_rolls_nothing_and_the_target_picks_a_fair_hit_s_location():
    frail = '[cards.frail]\nbase = "scout"\ndab = 17'
    scene = Scene(tail=frail, options={"diceless": True}, A=ship(at=(0, -11)), B=seen("frail", facing="e"))
    scene.standing("B", ask=("location",))
    scene.fire("A", LASER)
    assert (scene.told("A", reports.Fired)[0].working.total, scene.view("B").prompt.parts) == (
        22,
        ("crew", "core", "surface", "power"),
    )
    scene.send("B", Locate(part="surface"))
    assert (scene.told("A", reports.HitLanded)[0].workings[-1].total, scene.dice.rolled) == (18 - 17 + 2, [])


def test_in_diceless_play_hard_turning_costs_steps_next_turn():
    scene = face_off(diceless=True)
    scene.move("A", facing="se")
    scene.until("A", "move")
    assert scene.ship("A1").helm.steps == 4 - 2
    assert "3 steps" in scene.refusal("A", Move(facing="n"))


def test_dice_already_typed_still_count_after_real_dice_are_switched_off():
    scene = face_off()
    scene.standing("A", real_dice=True)
    scene.fire("A", LASER)
    for dice in [(1, 1), (2,), (6, 6)]:
        scene.send("A", Rolls(dice=dice))
    scene.standing("A", real_dice=False)
    scene.send("A", Rolls(dice=(6,)))
    assert scene.told("A", reports.HitLanded)[0].workings[-1].dice == (6, 6, 6, 3)


def test_a_scenario_loads_no_more_than_a_magazine_holds_and_tells_only_that_side():
    scene = Scene(A=ship(more='name = "Tern", ammunition = [5, 9, 2]'), B=ship(at=(9, 9)))
    assert scene.ship("A1").stores.ammunition == (0, 3, 2)
    assert [scene.view(seat).briefing.brief for seat in "AB"] == [
        "Tern's top magazine holds only 3 of its 9 missiles.",
        "",
    ]
