"""From a hit to its harm, and mending it."""

from fractions import Fraction

import pytest

from driftline.core.working import Modifier, total_of
from driftline.intercept.rules.damage import (
    Blow,
    Harm,
    blow_odds,
    parts_of,
    passed_on,
    pick_odds,
    roll_blow,
    struck,
    worse,
)
from driftline.intercept.rules.hazards import Hazard, hazard_odds, roll_hazard
from driftline.intercept.rules.heat import heat_hazard, heat_on
from driftline.intercept.rules.hits import (
    armour,
    damage_terms,
    exposure,
    exposure_of,
    penetrates,
    penetration,
    roll_location,
    target_picks,
    weapon_blow,
)
from driftline.intercept.rules.repair import jury_rig_task, jury_rigged, repair_crews, repair_hours
from driftline.intercept.rules.ship import Stance
from driftline.intercept.rules.space import Space
from tests.intercept.rules.parts import DICELESS, RULES, SECTIONS, design, dice, named, ship

SECTIONED = {"sections": SECTIONS}


@pytest.mark.parametrize(
    ("origin", "first", "last"),
    [
        ((0, 5), "front-1", "front-6"),
        ((5, 5), "front-4", "central-3"),
        ((-5, 0), "central-1", "central-6"),
        ((0, 0), "central-1", "central-6"),
        ((5, -5), "central-4", "rear-3"),
        ((0, -5), "rear-1", "rear-6"),
    ],
)
def test_the_origin_s_octant_picks_six_sections(origin, first, last):
    table = exposure(RULES, ship(refit=SECTIONED), origin).table
    assert (table[0], table[5], len(table)) == (first, last, 6)


def test_a_ship_with_sections_has_twenty_and_a_hull():
    assert len(parts_of(design(**SECTIONED))) == 21


@pytest.mark.parametrize(
    ("face", "parts"), [(1, ("hull", "crew")), (2, ("hull", "crew", "core")), (6, ("power", "thrust"))]
)
def test_a_good_hit_may_move_one_place_without_wrapping(face, parts):
    choices, working = roll_location(RULES, exposure_of(RULES, "side"), "good", dice(face))
    assert (choices, working.outcome) == (parts, parts[face > 1])


def test_the_target_picks_only_a_diceless_fair_hit_s_location():
    assert [target_picks(*case) for case in ((DICELESS, "fair"), (DICELESS, "good"), (RULES, "fair"))] == [
        True,
        False,
        False,
    ]


def test_each_third_has_its_own_armour_and_the_core_lies_behind_the_central():
    parts = ("front-2", "central-2", "rear-2", "core-1", "hull")
    assert [armour(ship(refit=SECTIONED), part) for part in parts] == [7, 8, 9, 8, 19]


def test_power_has_less_armour_with_the_plant_on_or_the_radiators_out():
    stances = (Stance(), Stance(power=False, radiators=True), Stance(power=False))
    assert [armour(ship(stance=stance), "power") for stance in stances] == [16, 16, 19]


@pytest.mark.parametrize(("hit", "margin"), [("fair", 3), ("good", 0), ("very-good", -3)])
def test_a_better_hit_needs_less_to_penetrate(hit, margin):
    assert [penetrates(RULES, 20 + margin - short, 20, hit) for short in (0, 1)] == [True, False]
    workings = [working for short in (0, 1) for working in penetration(RULES, 20 + margin - short, 20, hit)]
    assert [working.outcome for working in workings] == ["penetrates", "stopped"]


def test_damage_is_four_more_only_between_two_converted_ships():
    ours, theirs = design(), design(converted=True)
    pairs = ((theirs, theirs), (theirs, ours), (ours, theirs))
    assert [total_of(damage_terms(RULES, (Modifier("DAM", 24),), *pair)) for pair in pairs] == [6, 2, 2]


def test_the_odds_of_a_kept_die():
    assert pick_odds("six") == {6: 1}
    assert [pick_odds(die)[6] for die in ("lower-of-2", "higher-of-2")] == [Fraction(1, 36), Fraction(11, 36)]


def test_an_exploding_die_can_destroy_from_far_below():
    # 15 needs a 6, three more sixes, and no more luck.
    assert blow_odds(RULES, Blow("Crash", (), "single"), None)["destroyed"] == Fraction(1, 6**4)
    assert blow_odds(RULES, Blow("Crash", (Modifier("DAM", -3),), "single"), None)["destroyed"] == Fraction(1, 6**5)


def test_diceless_damage_that_no_weapon_did_counts_three():
    assert blow_odds(DICELESS, Blow("Heat", (), "single"), None) == {"scratch": 1}


def test_only_a_weapon_s_rolled_one_starts_continuing_damage():
    dam = (Modifier("DAM", 5),)
    assert roll_blow(RULES, weapon_blow(RULES, "fair", dam), "hull", "hull", dice(1, 4)).continuing
    assert not roll_blow(RULES, Blow("Heat", dam, "single"), "hull", "hull", dice(1)).continuing


def test_the_working_says_when_a_hit_is_a_row_worse():
    blow = weapon_blow(RULES, "fair", (Modifier("DAM", 4),))
    workings = [roll_blow(RULES, blow, part, part, dice(2, 2)).working for part in ("hull", "power")]
    assert [working.outcome for working in workings] == ["light", "light, one row worse on the Power: severe"]
    assert [source.name for source in workings[0].sources] == ["damage levels"]


@pytest.mark.parametrize(
    ("part", "before", "level", "hull"),
    [
        ("core", "none", "destroyed", "light"),
        ("core", "destroyed", "severe", "light"),
        ("core", "none", "critical", "none"),
        ("hull", "none", "destroyed", "none"),
    ],
)
def test_only_a_destroyed_part_passes_harm_on_to_the_hull(part, before, level, hull):
    assert passed_on(ship(hurt={part: before}).damage, Harm(part, level, "light", False, None)) == hull


def test_a_jury_rig_is_spent_until_the_part_is_damaged_again():
    patched = jury_rigged(ship(hurt={"core": "critical"}), "core")
    assert [struck(design(), patched, "core", level).parts["core"].rigged for level in ("light", "severe")] == [
        True,
        False,
    ]
    assert not struck(design(), ship(hurt={"core": "severe"}).damage, "core", "light").parts["core"].rigged


def test_a_jury_rig_can_clear_a_scratch():
    assert worse("scratch", -1) == "none"


def test_a_jury_rig_takes_the_trade_of_its_location():
    hurt = ship(hurt={"core": "light", "power": "light"})
    skills = [jury_rig_task(RULES, hurt, part).modifiers[0].name for part in ("core", "power")]
    assert skills == ["Electronic skill", "Engineer skill"]


def test_a_destroyed_crew_repairs_nothing():
    assert [repair_crews(ship(hurt={"crew": level})) for level in ("critical", "destroyed")] == [1, 0]


def test_light_damage_takes_one_die_of_hours():
    assert repair_hours("light", dice(4)) == 4


def test_a_hazard_rolls_its_location_and_then_its_damage_unless_play_is_diceless():
    heat = Hazard(Blow("Heat", (), "single"), "single")
    mishap = roll_hazard(RULES, heat, dice(6, 3))
    assert (mishap.located.outcome, mishap.harm.part, mishap.harm.level) == ("thrust", "thrust", "scratch")
    assert roll_hazard(RULES, heat, dice(6, 3), design(**SECTIONED)).harm.part == "rear-1"
    assert roll_hazard(DICELESS, heat, dice()).harm.part == "hull"


def test_no_hazard_does_no_harm():
    assert hazard_odds(RULES, None) == {"none": 1}
    assert hazard_odds(RULES, Hazard(Blow("Heat", (), "single")))["none"] == Fraction(1, 3)


def test_heat_is_shed_only_by_a_stance_that_was_taken():
    assert named(heat_hazard(RULES, 2, 15, "front").blow.modifiers) == {"heat": 2}
    stances = (Stance(power=False), Stance(power=False, radiators=True))
    assert [total_of(heat_on(RULES, Space(sun=8), ship(stance=one)).blow.modifiers) for one in stances] == [2, 1]
