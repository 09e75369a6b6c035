"""Every row of Micro Traveller's lists, typed from the rules and not from our data file."""

import pytest

from driftline.core.errors import IllegalError
from driftline.personal.calendar import DAY, HOUR, MINUTE, WEEK
from driftline.personal.micro import hazards, repair, scales, tasks
from driftline.personal.micro.arms import layer_named, weapon_named
from driftline.personal.micro.attack import Attack, aim, strike
from driftline.personal.micro.health import Health, health_of, under_care
from driftline.personal.micro.timers import elapse
from tests.personal.table import MICRO, rolls

ROUND = 15

# By damage dice and the metres at which the last band ends.
WEAPONS = {
    (1, 2): "bare hands, martial arts, punches, kicks, grapples, foil",
    (1, 150): "thrown",
    (2, 2): "claws, bites, horns, hooves, thrasher, bayonets, blades, clubs, cudgels, daggers, swords",
    (2, 5): "spears",
    (2, 150): "flintlock muskets, bows",
    (3, 2): "venomous stingers, huge claws, huge bites, huge horns, huge hooves, huge thrasher, cutlasses",
    (3, 5): "pikes, halberds, flamethrowers",
    (3, 150): "automatic pistols, body pistols, revolvers, submachineguns, SMGs",
    (3, 400): "assault rifles, automatic rifles, carbines, light machine guns, LMGs, rifles",
    (4, 2): "gigantic claws, gigantic bites, gigantic horns, gigantic hooves, gigantic thrasher",
    (4, 5): "broadswords",
    (4, 150): "shotguns",
    (4, 400): "advanced combat rifles, ACRs, gauss rifles, coilguns, laser carbines, light assault guns, LAGs",
    (5, 400): "laser rifles",
    (8, 400): "RAM grenades",
    (8, 1000): "auto-cannons",
    (10, 1000): "VRF gauss guns, VRF coilguns, PGMP-12",
    (12, 1000): "PGMP-13",
    (16, 1000): "FGMP-14, PGMP-14, fusion gun",
}
WEAPON_ROWS = [(name, *row) for row, names in WEAPONS.items() for name in names.split(", ")]

# The dice stopped of a bullet, and of a laser.
ARMOR = {
    "none": (0, 0),
    "ablative": (1, 3),
    "reflec": (1, 3),
    "relec": (1, 3),
    "jack": (1, 1),
    "mesh": (1, 1),
    "flak jackets": (1, 1),
    "body pressure suits": (1, 1),
    "ballistic cloth armor": (2, 2),
    "hostile environment suits": (2, 2),
    "vacc suit": (2, 2),
    "vacc suit 12": (2, 2),
    "vacc suit 13": (3, 3),
    "combat environment suits": (3, 3),
    "combat armour": (5, 5),
    "combat armour TL12": (5, 5),
    "combat armour TL13": (7, 7),
    "battle dress": (7, 7),
}

# The damage, how often it comes, and how long passes before the first period starts.
EXPOSURES = {
    "suffocation": (2, MINUTE, 3 * MINUTE),
    "thirst": (2, DAY, 3 * DAY),
    "starvation": (2, WEEK, 3 * WEEK),
    "vacuum": (6, ROUND, 0),
    "acid": (1, ROUND, 0),
    "burning-room": (1, ROUND, 0),
    "burning-house": (5, ROUND, 0),
    "forest-fire": (7, ROUND, 0),
    "forge": (9, ROUND, 0),
    "volcano": (15, ROUND, 0),
    "heat": (1, HOUR, 0),
    "cold": (1, HOUR, 0),
    "light-fallout": (1, DAY, 0),
    "heavy-fallout": (1, HOUR, 0),
    "deadly-fallout": (5, HOUR, 0),
}


def shot(weapon, metres=0, **values):
    return aim(Attack(combat=3, weapon=weapon_named(weapon, MICRO), metres=metres, **values), MICRO)


def targets(aimed):
    return [grade.target for grade in aimed.task.grades]


def after(health, seconds, *faces):
    return elapse(health, seconds, MICRO, rolls(*faces))[0]


def test_the_lists_here_leave_out_no_row():
    assert {weapon_named(name, MICRO) for name, _, _ in WEAPON_ROWS} == set(MICRO.weapons)
    assert {layer_named(name, MICRO).name for name in ARMOR} == set(MICRO.armor)
    assert set(EXPOSURES) == set(MICRO.exposures)


@pytest.mark.parametrize(("name", "dice", "reach"), WEAPON_ROWS)
def test_each_weapon_has_its_dice_and_its_last_band(name, dice, reach):
    assert strike(shot(name), (3, 3), rolls(*[2] * dice)).damage == 2 * dice
    assert (targets(shot(name)), targets(shot(name, reach))) == ([12, 8], [12, 8] if reach == 2 else [14, 10])
    with pytest.raises(IllegalError, match="out of range"):
        shot(name, reach + 0.1)


@pytest.mark.parametrize(
    ("name", "dice"),
    [("PGMP-12", [10, 5, 2]), ("PGMP-13", [12, 6, 3]), ("FGMP-14", [16, 16, 4]), ("VRF gauss gun", [10, 10, 9])],
)
def test_listed_fall_off_replaces_the_lost_die(name, dice):
    assert [shot(name, metres).dice for metres in (150, 400, 1000)] == dice


def test_evade_and_the_last_band_never_stack():
    for aimed in shot("rifle", 10, evading=True), shot("rifle", 151), shot("rifle", 151, evading=True):
        assert (targets(aimed), aimed.dice) == ([14, 10], 2)


def test_weapons_without_listed_dice_are_marked_as_house_values():
    assert [shot(name).pool[0].origin for name in ("bow", "flamethrower", "rifle")] == ["house", "house", "published"]


@pytest.mark.parametrize("name", ARMOR)
def test_each_armour_takes_its_dice_from_bullets_and_from_lasers(name):
    bullets, lasers = ARMOR[name]
    assert shot("auto-cannon", armor=(name,)).dice == 8 - bullets
    assert shot("laser rifle", armor=(name,)).dice == max(0, 5 - lasers)


def test_reflec_counts_fully_against_lasers_alone():
    mirrored = {name for name in MICRO.weapons if shot(name, armor=("reflec",)).pool[1].value == -3}
    assert mirrored == {"laser-carbine", "laser-rifle"}


def test_the_best_single_layer_counts():
    assert [shot(name, armor=("reflec", "cloth")).dice for name in ("gauss rifle", "laser carbine")] == [2, 1]


@pytest.mark.parametrize(
    ("tl", "period"), [(0, WEEK), (6, WEEK), (7, DAY), (9, DAY), (10, HOUR), (12, HOUR), (13, MINUTE), (20, MINUTE)]
)
def test_care_heals_a_die_for_each_whole_period_and_nature_adds(tl, period):
    patient, natural = under_care(health_of(20, 1), tl, MICRO), period // (2 * DAY)
    nearly = after(patient, period - 1)
    assert (nearly.points, after(nearly, 1, 5).points) == (1 + natural, 6 + natural)


def test_nature_heals_a_point_every_two_days_and_never_above_full():
    assert [after(health_of(7, 4), days * DAY).points for days in (1, 2, 5, 6, 60)] == [4, 5, 6, 7, 7]


@pytest.mark.parametrize(
    ("tl", "points", "dead_for", "refusal"),
    [(12, -8, 0, "cannot revive"), (13, -8, 8 * MINUTE, "less than 8 minutes"), (15, -14, 0, "destroyed")],
)
def test_only_tl_13_revives_within_eight_minutes_and_never_the_destroyed(tl, points, dead_for, refusal):
    assert after(under_care(Health(7, -8, dead_for=8 * MINUTE - 1), 13, MICRO), MINUTE, 4).points == -4
    with pytest.raises(IllegalError, match=refusal):
        under_care(Health(7, points, dead_for=dead_for), tl, MICRO)


@pytest.mark.parametrize(
    ("levels", "condition", "unit", "cost"),
    [
        ((0, 6), "serious", DAY, 500),
        ((0, 6), "critical", WEEK, 750),
        ((7, 9), "serious", HOUR, 500),
        ((7, 9), "critical", DAY, 750),
        ((10, 12), "serious", HOUR, 250),
        ((10, 12), "critical", WEEK, 500),
        ((13, 20), "serious", MINUTE, 100),
        ((13, 20), "critical", HOUR, 750),
    ],
)
def test_each_repair_has_its_time_and_cost(levels, condition, unit, cost):
    for tl in levels:
        quote = repair.quote(condition, tl, 1000, MICRO)
        assert (repair.time_taken(quote, MICRO, rolls(4))[0], quote.cost) == (4 * unit, cost)


def test_fair_damage_is_fixed_in_minutes_for_nothing():
    quote = repair.quote("fair", 0, 1000, MICRO)
    assert (repair.time_taken(quote, MICRO, rolls())[0], quote.cost) == (5 * MINUTE, 0)


def test_the_owner_may_choose_a_lower_tech_levels_method():
    assert [quote.time for quote in repair.quotes("critical", 11, 0, MICRO)] == ["1D weeks", "1D days", "1D weeks"]


@pytest.mark.parametrize("name", EXPOSURES)
def test_each_lasting_hazard_hurts_for_each_whole_period(name):
    damage, period, grace = EXPOSURES[name]
    for seconds, times in (grace + period - 1, 0), (grace + period, 1), (grace + 2 * period, 2):
        assert hazards.exposure_damage(MICRO.exposures[name], seconds) == times * damage
        assert after(hazards.exposed(health_of(50), name), seconds).points == 50 - times * damage


@pytest.mark.parametrize(
    ("rads", "step"),
    [(9, None), (10, "light"), (99, "light"), (100, "heavy"), (999, "heavy"), (1000, "deadly"), (10**6, "deadly")],
)
def test_fallout_steps_at_10_100_and_1000_rads(rads, step):
    assert hazards.fallout_at(rads, MICRO) == (step and f"{step}-fallout")


@pytest.mark.parametrize(
    ("km", "damage"), [(0.9, None), (1, 40), (1.5, 40), (1.6, 10), (2, 10), (3, 5), (3.5, 5), (4, 2), (4.9, 2), (5, 0)]
)
def test_a_blast_goes_by_the_nearer_listed_distance_and_a_tie_to_the_worse(km, damage):
    assert hazards.sudden_damage("blast", km, 1, MICRO) == damage


@pytest.mark.parametrize(
    ("metres", "gravity", "damage"),
    [(0, 1, 0), (2, 1, 0), (2.1, 1, 2), (5, 1, 2), (5.1, 1, 4), (9, 1, 6), (9, 0.4, 2), (9, 2, 12), (77, 0.58, 29)],
)
def test_a_fall_hurts_for_each_three_metres_beyond_two(metres, gravity, damage):
    assert hazards.sudden_damage("fall", metres, gravity, MICRO) == damage


def test_lightning_does_nine():
    assert hazards.sudden_damage("lightning", 0, 1, MICRO) == 9


def test_disease_is_caught_on_a_one_shows_after_a_die_of_days_and_lasts_two_dice():
    assert hazards.risk_disease(health_of(9), MICRO.disease, rolls(2))[0].illness is None
    sick, _ = hazards.risk_disease(health_of(9), MICRO.disease, rolls(1, 3, 2, 3))
    assert [after(sick, days * DAY).points for days in (3, 4, 8, 9, 10)] == [9, 8, 4, 4, 5]


def test_vacuum_blinds_the_critical_until_every_point_is_healed():
    exposed = hazards.exposed(health_of(8), "vacuum")
    assert not after(exposed, 2 * ROUND).blind
    saved = under_care(hazards.sheltered(after(exposed, 3 * ROUND, 6), "vacuum"), 13, MICRO)
    nearly = after(saved, 3 * MINUTE, 6, 6, 5)
    assert (nearly.points, nearly.blind, after(nearly, MINUTE, 1).blind) == (7, True, False)


def test_the_deprived_do_not_heal_by_nature():
    assert after(hazards.exposed(health_of(7, 3), "starvation"), 2 * WEEK).points == 3


def test_the_six_difficulties():
    names = ["Easy", "Average", "Difficult", "Formidable", "Staggering", "Impossible"]
    assert [tasks.target_named(name, MICRO) for name in names] == [6, 8, 10, 12, 14, 16]


def test_each_tech_level_has_its_era():
    eras = ["very-low", "low", "moderate", "high", "very-high", "extremely-high", "ultra-high"]
    assert [scales.era_at(tl, MICRO) for tl in range(22)] == ["extremely-low", *(era for era in eras for _ in range(3))]


def test_the_range_scale_has_inclusive_upper_bounds():
    bounds = ["0", "2", "5", "150", "400", *(f"{10**power} km" for power in range(14))]
    bounds += [f"{3 * 10**power} pc" for power in range(6)]
    steps = ("close", "near", "far", "distant")
    bands = ["touching", *steps]
    bands += [f"{step}-{scale}" for scale in ("region", "orbit", "system", "sector", "galaxy") for step in steps]
    metres = [scales.parse_distance(bound) for bound in bounds]
    assert [scales.band_at(bound, MICRO) for bound in metres] == bands
    assert [scales.band_at(bound * 1.001 + 0.001, MICRO) for bound in metres[:-1]] == bands[1:]
