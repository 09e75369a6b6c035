from pathlib import Path

import pytest
from msgspec.structs import replace

from driftline.catalog.library import Library
from driftline.core.errors import MalformedError
from driftline.core.toml import toml_value
from driftline.formats.card_file import card_file, card_file_name
from driftline.formats.gurps.ship import read_ship
from driftline.formats.gurps.stat_line import design_in, whole_design_in
from driftline.intercept.messages import reports
from driftline.intercept.messages.orders import Locate
from driftline.intercept.rules.helm import rated_g
from tests.intercept.scene import Scene, seen, ship

HERON = Path(__file__).parents[2] / "examples/gurps-freighter.toml"
LASER = {"name": "laser", "damage": "4d", "armor_divisor": 2, "half_damage_miles": 1000}
# The figures of the author's worked example.
FREIGHTER = {
    "tl": 11,
    "sm": 8,
    "streamlined": True,
    "sensor_level": 10,
    "power_points": 2,
    "drive": "reactionless",
    "acceleration": 2,
    "artificial_gravity": True,
    "ddr": 7,
    "dhp": 70,
    "weapon": [LASER],
}
LIBRARY = Library()


def converted(**changes):
    return LIBRARY.convert_gurps(FREIGHTER | changes, "tramp.toml")


def armed(**changes):
    return converted(weapon=[{key: value for key, value in (LASER | changes).items() if value is not None}])


def test_the_authors_example(cli, tmp_path):
    (tmp_path / "tramp.toml").write_text("".join(f"{key} = {toml_value(item)}\n" for key, item in FREIGHTER.items()))
    facts = cli.json(f"convert gurps {tmp_path}/tramp.toml")
    assert (facts["name"], facts["arm"], facts["dab"]) == ("tramp", 9, 8)
    assert facts["weapons"] == [{"name": "laser", "dam": 11, "pen": 13, "effective_squares": 1}]
    assert facts["sensors"] == {"visual_ir": 4, "radar": 8, "neutrino": None, "mass": None}
    assert facts["signatures"] == {
        **{"visual_hull": 8, "visual_hull_shadow": 2, "visual_thrust": None, "radar_hull": 8},
        **{"ir_hull": 2, "ir_power": 6, "ir_thrust": None, "neutrino_power": 6, "neutrino_thrust": None},
        **{"mass_hull_off": 2, "mass_hull_on": 8, "mass_thrust": 14},
    }
    assert "dHP 70 reaches 70, rung 11; -3" in cli.text(f"convert gurps {tmp_path}/tramp.toml")


def test_the_card_is_shifted_to_fly_beside_ours():
    design = converted(array="multipurpose").card.design
    laser, sensors = design.weapons[0].values, design.sensors
    assert (design.arm.hull, design.dab, laser.pen, laser.dam) == (21, 20, 25, 23)
    assert (sensors.optical, sensors.radar, sensors.neutrino, sensors.mass) == (-1, -2, -4, -5)


@pytest.mark.parametrize(
    ("damage", "dam"),
    [
        *[("1d", 7), ("2d", 9), ("4D6", 11), ("8d", 13), ("6d+2", 12), ("2d − 1", 8), ("1d-2", 5), (28, 13)],
        *[("2d×10", 15), ("3dx5", 14), ("4d x 10", 17), ("2d*1,000", 27), ("6d×5 burn, sur", 16), ("27.9", 12)],
    ],
)
def test_dice_are_read_as_the_books_write_them(damage, dam):
    assert armed(damage=damage).facts["weapons"][0]["dam"] == dam


@pytest.mark.parametrize(("divisor", "bonus"), [(None, 0), (1.5, 1), (3, 3), (4, 3), (5, 4), (7, 5), (10, 6), (100, 6)])
def test_an_armour_divisor_adds_to_pen(divisor, bonus):
    assert armed(armor_divisor=divisor).facts["weapons"][0]["pen"] == 11 + bonus


@pytest.mark.parametrize(("damage", "pen"), [("4d(5) burn", 15), ("4d (∞)", 17)])
def test_the_divisor_may_follow_the_dice(damage, pen):
    assert armed(damage=damage, armor_divisor=None).facts["weapons"][0]["pen"] == pen


@pytest.mark.parametrize(("miles", "squares"), [(300, 0), (1999, 1), (10_000, 10), (10**9, 999)])
def test_a_thousand_miles_is_a_square(miles, squares):
    assert armed(half_damage_miles=miles).facts["weapons"][0]["effective_squares"] == squares


@pytest.mark.parametrize("ddr", [[20, 4, 0], "20/4/0"])
def test_ddr_by_section(ddr):
    conversion = converted(ddr=ddr)
    arm = conversion.card.design.arm
    assert (conversion.facts["arm"], arm.crew, arm.core, arm.thrust) == ([12, 7, 0], 24, 19, 12)


def test_stealth_grows_with_tech_level_and_never_hides_thrust():
    signatures = converted(stealth=True, tl="TL12^", streamlined=False).facts["signatures"]
    keys = ("visual_hull", "ir_power", "radar_hull", "neutrino_power", "mass_hull_on", "mass_thrust")
    assert [signatures[key] for key in keys] == [-4, -6, -2, 0, 4, 14]
    assert converted(stealth=True, tl=8).facts["signatures"]["mass_hull_on"] == 8


@pytest.mark.parametrize(
    ("drive", "g", "expected"),
    [
        ("fusion", 3, (17, 17, None)),
        ("fission", 0.5, (13, 13, None)),
        ("chemical", 10, (15, None, None)),
        ("contragravity", 10, (None, None, 14)),
        ("reactionless", 50, (None, None, 16)),
        ("none", 0, (None, None, None)),
    ],
)
def test_each_drive_shows_to_its_own_sensors(drive, g, expected):
    signatures = converted(drive=drive, acceleration=g).facts["signatures"]
    assert (signatures["ir_thrust"], signatures["neutrino_thrust"], signatures["mass_thrust"]) == expected


@pytest.mark.parametrize(
    ("reactor", "points", "expected"),
    [("fission", 3, (7, 7)), ("super-fusion", 10, (8, 8)), ("cosmic", 30, (9, None)), ("none", 0, (None, None))],
)
def test_only_fission_and_fusion_plants_shed_neutrinos(reactor, points, expected):
    signatures = converted(reactor=reactor, power_points=points).facts["signatures"]
    assert (signatures["ir_power"], signatures["neutrino_power"]) == expected


def test_what_the_map_cannot_show_gets_a_warning():
    assert converted().warnings == []
    assert "the card has 12G" in converted(acceleration=50).warnings[0]
    assert "cannot change its course" in converted(drive="electric", acceleration=0.005).warnings[0]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"drive": "reactionles"}, "key 'drive': Unknown value 'reactionles'. Did you mean 'reactionless'"),
        ({"streamlind": True}, "Unknown key 'streamlind'. Did you mean 'streamlined'?"),
        ({"dhp": 0}, "key 'dhp'"),
        ({"ddr": [7, 7]}, "key 'ddr'"),
        ({"sm": "big"}, "key 'sm': Expected a whole number"),
        ({"drive": "none"}, "key 'acceleration': a ship with no drive"),
        ({"reactor": "none"}, "key 'power_points'"),
        ({"reaction_mass": 5}, "key 'reaction_mass'"),
        ({"weapon": [LASER | {"damage": "4q"}]}, "key 'weapon[0].damage': '4q' is not damage"),
        ({"weapon": [LASER | {"damage": "0d"}]}, "key 'weapon[0].damage': '0d' must average"),
        ({"weapon": [LASER | {"damage": "4d(5)"}]}, "a divisor of 5, and its armour divisor is 2"),
        ({"weapon": [LASER | {"count": 40}] * 2}, "key 'weapon': a ship may carry at most 60"),
        ({"sections": {"front": ["crew"] * 5}}, "key 'sections.front'"),
    ],
)
def test_an_impossible_design_is_refused_by_its_key(changes, words):
    with pytest.raises(MalformedError, match=r"^tramp\.toml: ") as refused:
        converted(**changes)
    assert words in str(refused.value)


@pytest.mark.parametrize("name", ["Tramp", 'Ünder "Way"\\\n\x7f', "../.."])
@pytest.mark.parametrize("drive", ["fusion", "contragravity"])
def test_the_card_file_loads_as_the_same_ship(name, drive):
    card, library = converted(name=name, drive=drive, stealth=True).card, Library()
    loaded = library.card(library.add_card(card_file(card), card_file_name(card)))
    assert (replace(loaded.design, origins={}), replace(loaded.crew, origins={})) == (card.design, card.crew)
    assert "/" not in card_file_name(card)


def test_the_design_is_never_overwritten_by_its_card(cli, tmp_path):
    (design := tmp_path / "heron.toml").write_bytes(HERON.read_bytes())
    assert "--out" in cli.refusal(f"convert gurps {design} -o {design}")
    assert design.read_bytes() == HERON.read_bytes()


def battle(attacker, target):
    """The attacker is hidden, dead astern of the target."""
    library, scene = Library(), Scene(A=ship(), B=ship())
    library.add_card(card_file(library.card_or_file(str(HERON))), "heron.toml")
    sides = f"sides.A.ships = [{ship(attacker, at=(0, -3))}]\nsides.B.ships = [{seen(target)}]"
    scene.begin(library.setup(library.add_scenario(sides, "test.toml")))
    return scene


def test_a_native_ship_hits_one_section_of_a_converted_one():
    scene = battle("scout", "heron")
    scene.script(attack=[1, 1], hit_location=[4], damage=[2, 3], **{"jury-rig": [1, 1]})
    scene.fire("A", 0)
    [landed] = scene.told("A", reports.HitLanded)
    # PEN 24 against the rear's ARM of 20; then DAM 24, less DAB 21, and the lower die.
    assert (landed.part, landed.workings[1].total, landed.workings[2].total) == ("rear-4", 4, 5)
    heron = scene.ship("B1")
    assert (list(heron.damage.parts), heron.damage.thrust, rated_g(LIBRARY.rules, heron)) == (["rear-4"], "light", 1.5)


def test_a_converted_ship_hits_a_native_one_with_its_own_beam():
    scene = battle("heron", "scout")
    scene.script(attack=[1, 1], hit_location=[1, 1], damage=[3, 4])
    scene.fire("A", 0)
    [fired], [landed] = scene.told("A", reports.Fired), scene.told("A", reports.HitLanded)
    assert (fired.pen, fired.dam, landed.part, landed.workings[2].total) == (26, 24, "hull", 5)


def test_a_very_good_hit_picks_among_twenty_sections_and_converted_ships_add_four():
    scene = battle("heron", "heron")
    scene.standing("A", ask=("location",))
    scene.script(attack=[6, 6], damage=[1])
    scene.fire("A", 0, 1)
    assert len(scene.view("A").prompt.parts) == 20
    scene.send("A", Locate(part="core-2"))
    assert scene.told("A", reports.HitLanded)[0].workings[-1].total == 24 - 21 + 6 + 4
    assert scene.ship("B1").damage.power == "destroyed"


def test_bots_fight_a_design_that_a_scenario_names_by_its_file(cli, tmp_path):
    (tmp_path / "heron.toml").write_bytes(HERON.read_bytes())
    sides = f"sides.A.ships = [{seen('heron.toml', at=(-2, 0))}]\nsides.B.ships = [{seen(at=(2, 0))}]"
    (tmp_path / "clash.toml").write_text(f"turns = 8\n{sides}")
    report = cli.json(f"simulate {tmp_path}/clash.toml --games 3 --bots cadet,cadet --seed 1 --jobs 1")
    assert (report["refused_orders"], report["games_with_hit"] > 0) == (0, True)


@pytest.mark.parametrize(
    ("printed", "plain"),
    [
        ({"acceleration": "1.5G"}, {"acceleration": 1.5}),
        ({"acceleration": "0.0005 G/30 mps", "dhp": "1,500"}, {"acceleration": 0.0005, "dhp": 1500}),
        ({"sensor_level": "level 9", "power_points": "4 PP"}, {"sensor_level": 9, "power_points": 4}),
        ({"drive": "Fusion Torch"}, {"drive": "fusion"}),
        ({"drive": "nuclear thermal rocket"}, {"drive": "fission"}),
        ({"drive": "ion drive"}, {"drive": "electric"}),
        ({"drive": "Hot Reactionless Engine"}, {"drive": "reactionless"}),
        (
            {"reactor": "Super Fusion Reactor", "array": "tactical array"},
            {"reactor": "super-fusion", "array": "tactical"},
        ),
        ({"weapon": [LASER | {"half_damage_miles": "1,000 miles", "armor_divisor": "(2)"}]}, {}),
    ],
)
def test_a_value_may_be_written_as_the_books_print_it(printed, plain):
    assert converted(**printed) == converted(**plain)


@pytest.mark.parametrize(
    "text",
    [
        "# Wren-class Boat (TL10^)\n\n| dST/HP | HT | Move | LWt. | SM | dDR |\n|-|-|-|-|-|-|\n"
        "| 50 | 13 | 1.5G/30 mps | 3,000 | +7 | 10/5/5 |",
        "TL Spacecraft dST/HP HT Move LWt. SM dDR Range\n10^ Wren-class Boat 50 13 1.5G/30 mps 3,000 +7 10/5/5* —",
        "TL\tSpacecraft\tdST/HP\tMove\tSM\tdDR\n10\tWren-class Boat\t50\t1.5G/c\t+7\t10/5/5",
        "Wren-class Boat, TL10^: dST/HP 50, Hnd/SR -1/5, Move 1.5G/30 mps, SM +7, dDR 10/5/5.",
        "**Name:** Wren-class Boat\nTL: 10\nSM: +7\ndHP: 50\ndDR: 10 / 5 / 5\nMove: 1.5G/c",
        "TL Spacecraft dST/HP HT Move SM dDR Cost\nPILOTING/TL10 (AEROSPACE)\n"
        "10^ Wren-class Boat 50 13 1.5G/30 mps +7 10/5/5 $9.5 million",
        "TL Spacecraft dST/HP HT Move SM dDR Range Cost\n10^ Wren-class Boat 50 13 1.5G/30 mps +7 10/5/5 $9M",
        "Wren-class Boat\n[1] Steel armor (dDR 3)\n[2] Hangar for SM +4\nTL10, dHP 50, Move 1.5G, SM +7, dDR 10*/5/5",
        "# *Wren-class Boat*\n- __TL__: 10\n- SM `+7`\n- dHP 50\n- Move 1.5G\n- dDR 10 front, 5 central, 5 rear",
        "TL\tShip\tdHP\tMove\tSM\tdDR\tCost in 2300\n10\tWren-class Boat\t50\t1.5G\t+7\t10/5/5\t$9M",
        "Wren-class Boat\nTL,10\nSM,+7\ndHP,50\nMove,1.5G\ndDR,10-5-5",
    ],
)
def test_a_stat_line_gives_its_figures_and_names_what_it_lacks(text):
    figures = {"name": "Wren-class Boat", "tl": 10, "sm": 7, "dhp": 50, "ddr": [10, 5, 5], "acceleration": 1.5}
    assert design_in(text, "boat.txt") == figures
    with pytest.raises(MalformedError, match="does not give: Sensor level, Drive"):
        whole_design_in(text, "boat.txt")
    whole = whole_design_in(f'{text}\nsensor_level = 8\ndrive = "fusion torch"', "boat.txt")
    assert whole == figures | {"sensor_level": 8, "drive": "fusion"}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("dHP 50, SM +7, dDR 10, Move 0,5G", "key 'acceleration'"),
        ("dHP 50, SM +7, dDR 10, Move 50 mps", "key 'acceleration'"),
        ("dHP 50, SM +7\nFront dDR 10, Central dDR 5, Rear dDR 5", "gives dDR as 10 and as 5"),
        ("dHP 50, SM +7, dDR 10/5/2005", "a spreadsheet has made it a date"),
        ("Spacecraft dST/HP HT Move LWt. SM dDR\nWren Mk 2 50 1G/c +7 10", "do not line up"),
    ],
)
def test_a_figure_in_doubt_is_refused_and_never_cut_short(text, words):
    with pytest.raises(MalformedError, match=words):
        read_ship(whole_design_in(f"{text}\nTL10, Sensor level 8, Drive: fusion", "boat.txt"), "boat.txt")


def test_a_space_may_part_the_thousands():
    assert design_in("dHP 1 000, SM +15", "boat.txt") == {"dhp": 1000, "sm": 15}


def test_a_gun_is_a_beam_that_needs_no_power():
    (beam,), (gun,) = armed().card.design.weapons, armed(kind="Gun").card.design.weapons
    assert (gun.kind, gun.values, gun.traits.needs_power) == ("gun", beam.values, False)
    unpowered = converted(weapon=[LASER | {"kind": "gun"}], reactor="none", power_points=0, drive="chemical")
    assert unpowered.warnings == []


@pytest.mark.parametrize(
    ("damage", "kind", "pen", "dam"),
    [("6d×4(2)", "snap", 29, 27), ("6d×16(2)", "regular", 33, 31), ("6d×50", "cruise", 34, 34), ("1d", "snap", 19, 19)],
)
def test_a_missile_takes_the_nearest_class_with_its_own_pen_and_dam(damage, kind, pen, dam):
    made = converted(weapon=[{"kind": "missile", "damage": damage, "shots": "7 shots", "count": 2}])
    assert made.facts["weapons"] == [
        {"name": "missile", "dam": dam - 12, "pen": pen - 12, "effective_squares": None, "class": kind}
    ]
    library = Library()
    weapons = library.card(library.add_card(card_file(made.card), "armed.toml")).design.weapons
    assert [(one.kind, one.warhead.pen, one.warhead.dam, one.magazine) for one in weapons] == [(kind, pen, dam, 7)] * 2


def test_a_key_of_another_kind_of_weapon_is_named():
    assert "1/2D of 'laser' is not used" in armed(kind="missile").warnings[0]
    with pytest.raises(MalformedError, match=r"weapon\[0\].shots': only a missile"):
        armed(shots=3)
    with pytest.raises(MalformedError, match=r"weapon\[0\]': Missing key 'half_damage_miles'"):
        armed(kind="gun", half_damage_miles=None)


def test_a_card_file_keeps_a_gunners_own_skill():
    library = Library()
    card = library.card("scout")
    card = replace(card, crew=replace(card.crew, gunners={"top": 5}))
    assert library.card(library.add_card(card_file(card), "ace.toml")).crew.gunners == {"top": 5}
