from fractions import Fraction

import pytest

from driftline.core.errors import IllegalError, MalformedError
from driftline.personal.calendar import DAY, HOUR
from driftline.personal.fight import messages as m
from driftline.personal.fight.aiming import forecasts, take_aim
from driftline.personal.fight.game import outcome
from driftline.personal.fight.setup import Recruit
from driftline.personal.micro.health import Health
from tests.personal.table import Table, played


def ana(**values):
    return played("Ana", "Crew", **{"at": (0, 0), "combat": 3, "worlds": 3, "weapons": ("rifle",), **values})


def bo(name="Bo", **values):
    return played(name, "Pirates", **{"at": (10, 0), "combat": 3, "weapons": ("rifle",), **values})


def test_initiative_is_rolled_once_and_without_wound_penalties():
    table = Table(ana(points=0), bo()).begin(4, 3)
    assert (table["Ana"].initiative, table.prompt.person) == (7, "Ana")
    table.order(m.Pass()).order(m.Pass())
    assert (table.progress.round, table.prompt.person, table.progress.seconds) == (2, "Ana", 15)


def test_two_attacks_may_have_two_targets_and_land_in_order():
    table = Table(ana(), bo(), bo("Cy")).begin(6, 2, 1).order(m.Attack("Bo"), 3, 3, 1, 1, 1)
    assert (table["Bo"].health.points, table.prompt.actions_left) == (4, 1)
    table.order(m.Attack("cy"), 5, 4, 1, 1, 2)
    assert (table["Cy"].health.points, table.prompt.person) == (-1, "Bo")


def test_those_who_tie_all_act_before_their_damage_lands():
    table = Table(ana(), bo()).begin(3, 3).order(m.Attack("Bo"), 3, 3, 5, 5, 5).order(m.Evade())
    assert table["Bo"].health.points == 7
    # A bare 5 hits only if Bo has no penalty and Ana is not yet evading.
    table.order(m.Attack("Ana"), 2, 3, 5, 5, 5).order(m.Pass(), 2, 4)
    assert [table[name].health.points for name in ("Ana", "Bo")] == [-8, -8]
    assert (table.progress.phase, table.progress.winner) == ("aftercare", "")


def test_evade_lasts_until_that_characters_next_turn():
    table = Table(ana(), bo()).begin(1, 6).order(m.Evade())
    with pytest.raises(IllegalError, match="adds nothing"):
        table.order(m.Evade())
    table.order(m.Pass()).order(m.Attack("Bo"), 3, 3).order(m.Attack("Bo"), 3, 4, 1, 1)
    assert (table["Bo"].health.points, table["Bo"].evading) == (5, False)


@pytest.mark.parametrize(("points", "metres"), [(7, 40), (0, 20)])
def test_two_moves_are_a_run_and_serious_wounds_halve_it(points, metres):
    table = Table(ana(points=points), bo()).begin(6, 1).order(m.Move(to=(0, 100))).order(m.Move(to=(0, 100)))
    assert table["Ana"].at == (0, metres)


def test_the_critical_cannot_move():
    table = Table(ana(points=-8), played("Di", "Crew"), bo()).begin(6, 1, 1)
    with pytest.raises(IllegalError, match="Critical"):
        table.order(m.Move(toward="Bo"))


def test_a_blade_must_close_before_it_can_strike():
    table = Table(ana(weapons=("sword",)), bo()).begin(6, 1)
    with pytest.raises(IllegalError, match="out of range"):
        table.order(m.Attack("Bo"))
    with pytest.raises(IllegalError, match="has no rifle"):
        table.order(m.Attack("Bo", "rifle"))
    assert table.order(m.Move(toward="Bo")).order(m.Attack("Bo"), 2, 3, 1, 1)["Bo"].health.points == 5


def test_a_stun_costs_its_rounds_and_durations_do_not_add():
    stun = m.Attack("Bo", non_lethal=True)
    table = Table(ana(), bo()).begin(6, 1).order(stun, 6, 6, 2).order(stun, 3, 3, 1)
    assert (table["Bo"].stunned, table["Bo"].health.points) == (2, 7)
    for _ in range(2):
        for order in (m.Attack("Ana"), m.Move(away="Ana")):
            with pytest.raises(IllegalError, match="stunned"):
                table.order(order)
        table.order(m.Evade()).order(m.Pass()).order(m.Pass())
    assert table.order(m.Attack("Ana"), 1, 1).said("Bo attacks Ana")


def test_a_grenade_compares_one_roll_with_everyone_within_25_metres_friends_too():
    friend, far = played("Di", "Crew", (75, 0), armor=("battle dress",)), bo("Cy", at=(100, 25.1))
    table = Table(ana(weapons=("grenade",)), bo(at=(100, 0), survival=20), friend, far).begin(6, 1, 1, 1)
    table.order(m.Attack("Bo"), 3, 3, *[1] * 8, 2)
    assert [table[name].health.points for name in ("Ana", "Bo", "Di", "Cy")] == [7, 12, 3, 7]


def test_the_other_two_actions_need_starships_10_and_worlds_8():
    table = (
        Table(ana(starships=1), bo()).begin(6, 1).order(m.UseSystem("hatch"), 4, 4).order(m.Improvise("bluff"), 2, 3)
    )
    assert table.said("(hatch): no luck")
    assert table.said("(bluff): it works")


def test_aid_needs_close_range_may_be_retried_and_new_damage_restarts_the_timer():
    table = Table(ana(), played("Di", "Crew", (0, 5), seat=""), bo()).command(m.Harm("Di", "11"), 3).begin(6, 1)
    with pytest.raises(IllegalError, match="Close range"):
        table.order(m.Aid("Di"))
    table.order(m.Move(toward="Di")).order(m.Aid("Di"), 1, 3).order(m.Pass())
    assert table["Di"].health.dying == 165
    assert table.order(m.Aid("Di"), 2, 3)["Di"].health.dying is None
    assert table.command(m.Harm("Di", "1"), 2)["Di"].health.dying == 120


def test_objects_have_structure_points_ignore_stuns_and_are_repaired_for_a_price():
    door = Recruit(name="Door", structure=5, price=1000, at=(5, 0))
    table = Table(ana(), bo(), door).begin(6, 1).order(m.Attack("Door", non_lethal=True), 6, 6)
    table.order(m.Attack("Door"), 3, 3, 4, 4, 4).command(m.EndFight())
    assert (table["Door"].health.condition, table["Door"].health.dying) == ("critical", None)
    table.command(m.Repair("Door", 8), 2).order(m.Wait(2 * DAY - 1))
    assert table["Door"].health.points == -7
    assert (table.order(m.Wait(1))["Door"].health.points, table.progress.spent) == (5, 750)


def test_five_like_thugs_join_in_one_step_and_fight_by_themselves():
    table = Table(ana(armor=("jack",)), bo()).begin(6, 5)
    table.command(m.Add(Recruit(name="Thug", side="pirates", count=5, weapons=("club",))))
    thugs = [person for person in table.state.scene.people.values() if not person.seat]
    assert [(thug.name, thug.side) for thug in thugs] == [(f"Thug {n}", "Pirates") for n in range(1, 6)]
    assert len({thug.at for thug in thugs}) == 5
    table.order(m.Pass(), *[1] * 5).order(m.Pass(), *[1, 1] * 5)
    assert len(table.said("attacks Ana (club")) == 5


def test_those_who_cannot_hurt_each_other_break_off():
    knights = [Recruit(name=side, side=side, armor=("battle dress",), weapons=("dagger",)) for side in "AB"]
    table = Table(*knights).begin(1, 2)
    assert table.progress.phase == "aftercare"
    assert table.progress.ending == "Nobody can hurt anybody."


def test_real_dice_are_asked_for_roll_by_roll_and_one_hit_lands_once():
    table = Table(ana(seat="Ann"), bo(), real_dice=("Ann",)).begin().order(m.Rolled((6,)), 1).order(m.Attack("Bo"))
    with pytest.raises(MalformedError, match="cannot show 7"):
        table.order(m.Rolled((7, 1)))
    table.order(m.Rolled((3, 3)))
    assert (table.prompt.count, table["Bo"].health.points) == (3, 7)
    table.command(m.Override("Bo", worlds=2)).order(m.Rolled((1, 1, 2)))
    assert (table["Bo"].health.points, len(table.said("attacks"))) == (3, 1)


def test_putting_real_dice_away_does_not_undo_a_typed_roll():
    table = Table(ana(seat="Ann"), bo()).begin(6, 1).command(m.UseRealDice(), seat="Ann")
    table.order(m.Attack("Bo")).order(m.Rolled((3, 3))).command(m.UseRealDice(False), 1, 1, 1, seat="Ann")
    assert table["Bo"].health.points == 4


def test_an_order_that_the_referee_has_made_impossible_is_asked_afresh():
    table = Table(ana(seat="Ann"), bo()).begin(6, 1).command(m.UseRealDice(), seat="Ann").order(m.Attack("Bo"))
    table.command(m.Override("Bo", at=(900, 0)))
    assert (table.prompt.kind, table.prompt.actions_left) == ("act", 2)


def test_a_command_leaves_an_open_prompt_its_number():
    table = Table(ana(seat="Ann"), bo()).begin(6, 1)
    number = table.prompt.number
    assert table.command(m.Override("Bo", armor=("cloth",))).prompt.number == number
    assert table.said("armour from none to cloth")
    assert table.order(m.Evade()).prompt.number == number + 1


def test_the_odds_shown_and_the_roll_made_use_the_same_modifiers():
    table = Table(ana(points=0, weapons=("smg",)), bo(armor=("jack",))).begin(6, 1)
    scene = table.state.scene
    [forecast] = forecasts(scene, take_aim(scene, table["Ana"], m.Attack("Bo")))
    assert (forecast.needs, forecast.hit, forecast.dice) == (9, Fraction(10, 36), 1)
    assert table.order(m.Attack("Bo"), 4, 4).order(m.Attack("Bo"), 4, 5, 2)["Bo"].health.points == 5


def test_players_cannot_use_the_referees_commands():
    table = Table(ana(seat="Ann"), bo())
    for command in (m.Override("Ana", combat=9), m.Remove("Bo"), m.Harm("Bo", "9"), m.Treat("Ana", tl=15)):
        with pytest.raises(IllegalError, match="Only"):
            table.command(command, seat="Ann")


def test_a_suit_made_for_vacuum_keeps_it_out_and_other_armour_does_not():
    table = Table(ana(armor=("vacc suit",)), bo(armor=("cloth",))).command(m.Hazard(("Ana", "Bo"), "vacuum"))
    table.order(m.Wait(30)).command(m.Hazard(("Bo",), "vacuum", stop=True)).order(m.Wait(30))
    assert [table[name].health.points for name in ("Ana", "Bo")] == [7, -5]


def test_a_campaign_gets_back_the_wounds_it_sent_with_the_time_that_passed():
    hurt = Health(7, -9, dying=120)
    table = Table(ana(), played("Di", "Crew", (30, 0), body=hurt)).command(m.Tend("Ana", "Di"))
    table.order(m.Wait(60), 1, 1, 6, 6).command(m.Treat("Di", tl=11)).order(m.Wait(HOUR + 5), 4)
    assert outcome(table.state) is None
    result = outcome(table.order(m.Finish()).state)
    assert result.seconds == HOUR + 65
    assert result.bodies["Di"] == Health(7, -5, care_tl=11, rested=HOUR + 65, tended=5)


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"weapons": ("riffle",)}, "Did you mean 'rifle'"),
        ({"combat": -1}, "Combat must be"),
        ({"points": 99}, "points left"),
        ({"at": (1e9, 0)}, "position"),
        ({"count": 2}, "used twice"),
    ],
)
def test_an_impossible_person_is_refused_by_name(values, cause):
    with pytest.raises(MalformedError, match=f"^Ana: .*{cause}"):
        Table(ana(**values))
