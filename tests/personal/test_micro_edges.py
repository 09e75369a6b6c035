"""Micro's rules at their bounds: the last point, the last second and the last cent."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from driftline.core.errors import IllegalError, MalformedError
from driftline.personal.calendar import DAY, HOUR, MINUTE
from driftline.personal.micro import attack, characters, duel, hazards, health, repair, scales, tasks, timers
from driftline.personal.micro.health import Health, Illness
from tests.personal.table import MICRO, rolls


def shot(**changes):
    return attack.aim(attack.Attack(**{"combat": 3, "weapon": "rifle", "metres": 100, **changes}), MICRO)


def task(target=8, **changes):
    return tasks.task(0, (tasks.Grade(target),), MICRO, **changes)


def test_a_miss_and_a_hit_that_armour_stops_do_not_stun():
    blows = [attack.strike(shot(), (1, 1), rolls()), attack.strike(replace(shot(), pool=()), (6, 6), rolls())]
    assert [(blow.damage, blow.stun_rounds) for blow in blows] == [(0, 0), (0, 0)]


def test_only_a_critical_s_working_adds_its_dice_again():
    workings = [attack.strike(shot(), thrown, rolls(1, 2, 3)).workings[-1] for thrown in ((3, 4), (6, 6))]
    assert [[modifier.value for modifier in working.modifiers] for working in workings] == [[], [6]]


def test_where_every_hit_is_a_critical_a_plain_hit_has_no_chance():
    rules = replace(MICRO, combat=replace(MICRO.combat, critical=MICRO.combat.hit))
    found = attack.outcome_odds(attack.aim(attack.Attack(combat=3, weapon="rifle", metres=100), rules))
    assert (found["hit"], found["miss"] + found["critical"]) == (0, 1)


def test_a_harder_shot_says_why_and_only_values_that_are_not_published_are_marked():
    assert [one.task.label for one in (shot(), shot(evading=True))] == ["To hit", "To hit (evading)"]
    assert attack.describe_pool(shot(armor=("cloth",))) == "3D rifle, -2D cloth"
    assert [source.origin for source in MICRO.sources("healing.quick_fix", "healing.care_dice")] == ["house"]


def test_a_goal_is_achieved_alone_and_once_and_a_blank_one_is_no_goal():
    one = characters.new_character("Ash", characters.Traits(6, 3, 0), MICRO, goals=("a", " ", "b"), any_traits=True)
    done = characters.achieve(one, 0)
    assert ([goal.achieved for goal in done.goals], done.xp, characters.award(done, -1).xp) == ([True, False], 1, 0)
    with pytest.raises(IllegalError, match="Goal 1 is"):
        characters.achieve(done, 0)
    with pytest.raises(MalformedError, match="no goal 3"):
        characters.achieve(done, 2)


def test_a_duel_s_four_ends_add_up_and_survival_may_be_given():
    even = duel.duel_odds(duel.Duellist(3, 2, survival=1), duel.Duellist(3, 2, survival=1), MICRO)
    assert (even.a_wins, even.stalemate) == (even.b_wins, 0)
    assert even.both_out > 0
    frail = duel.duel_odds(duel.Duellist(3, 2, survival=1), duel.Duellist(3, 2), MICRO)
    assert frail.a_wins < even.a_wins
    assert duel.duel_odds(duel.Duellist(3, 0), duel.Duellist(3, 0), MICRO).stalemate == 1


@pytest.mark.parametrize(("leading", "tied"), [(5, True), (6, False)])
def test_both_duellists_fall_only_if_their_initiative_can_tie(leading, tied):
    for pair in ((leading, 0), (0, leading)):
        assert (duel.duel_odds(*(duel.Duellist(combat, 2, 1) for combat in pair), MICRO).both_out > 0) == tied


def test_the_damage_that_destroys_is_exactly_enough():
    whole = health.health_of(7, 3)
    after = [health.hurt(whole, hazards.destroying(whole) - less, MICRO, rolls(6, 6))[0] for less in (0, 1)]
    assert [one.condition for one in after] == ["destroyed", "critical"]


def test_fallout_stands_for_its_three_steps_and_none_is_harmless():
    assert hazards.covered_by("fallout", MICRO) == ["light-fallout", "heavy-fallout", "deadly-fallout"]
    assert hazards.fallout_at(0, MICRO) is None


def test_no_harm_is_done_within_a_hazard_s_grace():
    each_second = replace(MICRO.exposures["suffocation"], period=1)
    assert [hazards.exposure_damage(each_second, seconds) for seconds in (10, 180, 181)] == [0, 0, 2]
    assert [", after" in hazards.describe(MICRO.exposures[name]) for name in ("suffocation", "acid")] == [True, False]


@pytest.mark.parametrize("immune", [{"is_object": True}, {"dead_for": 0}, {"illness": Illness(DAY, DAY, 1)}])
def test_objects_the_dead_and_the_sick_catch_nothing(immune):
    assert hazards.risk_disease(Health(7, 7, **immune), MICRO.disease, rolls())[1] == ()


def test_the_infection_roll_says_how_it_went():
    throws = (rolls(1, 1, 1, 1), rolls(2))
    assert [hazards.risk_disease(Health(7, 7), MICRO.disease, one)[1][0].outcome for one in throws] == [
        "infected",
        "spared",
    ]


def test_no_damage_does_not_start_a_stable_person_dying():
    assert health.hurt(Health(7, -8), 0, MICRO, rolls()) == (Health(7, -8), ())


def test_healing_ends_dying_only_above_critical_and_at_full_points_forgets_all():
    assert [health.healed(Health(7, -9, dying=60), points).dying for points in (1, 2)] == [60, None]
    assert health.healed(Health(7, 6, blind=True, rested=5, tended=5), 1) == Health(7, 7)


def test_time_towards_the_next_roll_is_kept_only_under_care_of_the_same_tier():
    tended = Health(7, 3, care_tl=10, tended=600)
    assert [health.under_care(tended, tl, MICRO).tended for tl in (12, 13, None)] == [600, 0, 0]


def test_a_repair_costs_its_share_to_the_cent_and_a_quick_fix_nothing():
    assert repair.quote("serious", 10, 101, MICRO).cost == 25.25
    fix = repair.quote("fair", 10, 101, MICRO)
    seconds, working = repair.time_taken(fix, MICRO, rolls())
    assert (fix.percent, fix.cost, seconds, working.outcome) == (0, 0, 300, "5 minutes")
    assert [source.origin for source in working.sources] == ["house"]
    seconds, working = repair.time_taken(repair.quote("serious", 10, 101, MICRO), MICRO, rolls(3))
    assert (seconds, working.outcome, working.sources) == (3 * HOUR, "3 hours", ())


@pytest.mark.parametrize(
    ("typed", "metres"), [("2 million km", 2e9), ("3 metres", 3), ("1 light-year", scales.METRES["ly"])]
)
def test_a_distance_is_read_with_its_multiple_and_unit(typed, metres):
    assert scales.parse_distance(typed) == metres


def test_a_light_minute_is_not_a_light_year():
    with pytest.raises(MalformedError, match="not a distance"):
        scales.parse_distance("1 light minute")


def test_a_target_is_a_short_number_with_or_without_its_plus():
    assert tasks.target_named("8+", MICRO) == 8
    for typed in ("1000", "zz"):
        with pytest.raises(MalformedError, match="difficulty"):
            tasks.target_named(typed, MICRO)


def test_a_graded_outcome_has_a_target_a_name_of_its_own_and_perhaps_a_price():
    read = [tasks.parse_grade(typed, MICRO) for typed in ("8:bribe:Cr2,000", "10 : free")]
    assert read == [tasks.Grade(8, "bribe", 2000), tasks.Grade(10, "free")]
    with pytest.raises(MalformedError, match="name of its own"):
        tasks.check_grades((tasks.Grade(8, "failure"),))


def test_a_task_s_modifier_counts_and_its_working_names_the_outcome():
    assert tasks.chance(task(modifier=1)) == Fraction(7, 12)
    outcomes = [tasks.judge(task(fails_on=4), dice).working.outcome for dice in ((2, 2), (2, 3), (4, 4))]
    assert outcomes == ["failure, as dice of 4 or less always are", "failure", "success"]


def test_a_task_that_cannot_succeed_has_no_expected_time():
    assert tasks.expected_seconds(task(13), 60) is None


def test_dying_hazards_and_falling_sick_are_urgent_and_the_dead_have_no_timers():
    doomed = Health(7, -8, dying=60, exposed={"cold": 0}, illness=Illness(DAY, DAY, 1))
    assert [timer.kind for timer in timers.timers(doomed, MICRO) if timer.urgent] == ["dying", "hazard", "disease"]
    assert timers.timers(replace(doomed, dead_for=0), MICRO) == []


def test_each_timer_counts_down_from_what_has_passed():
    tended = Health(7, 3, care_tl=10, tended=HOUR - 1, rested=2 * DAY - 1, exposed={"cold": HOUR + 100})
    assert [timer.seconds for timer in timers.timers(tended, MICRO)] == [1, 1, HOUR - 100]
    assert timers.timers(Health(7, 7, care_tl=10), MICRO) == []
    assert timers.elapse(Health(7, 3), 2 * DAY, MICRO, rolls())[0] == Health(7, 4)


def test_the_dead_count_the_time_since_they_died():
    assert timers.elapse(Health(7, -8, dying=60), 5 * MINUTE, MICRO, rolls())[0].dead_for == 4 * MINUTE


@pytest.mark.parametrize(("tl", "dead"), [(12, True), (13, False)])
def test_only_the_best_care_brings_back_someone_who_dies_under_it(tl, dead):
    assert timers.elapse(Health(7, -12, dying=1, care_tl=tl), 1, MICRO, rolls())[0].dead == dead


def test_disease_does_not_blind():
    after, _ = timers.elapse(Health(7, -7, illness=Illness(0, DAY, 1)), DAY, MICRO, rolls(6, 6))
    assert (after.condition, after.blind) == ("critical", False)
