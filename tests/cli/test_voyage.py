from xml.etree import ElementTree

import pytest

from tests.formats.files import LEGACY, PROSE, SHEET, TAB

BOAT = "--g 3 --habitable 4 --hull streamlined --radiators fragile"


def choices(answer):
    return [(route["turns"], route["risk"]) for route in answer["routes"]]


def words_of(path):
    return " ".join(ElementTree.parse(path).getroot().itertext())


def test_bare_numbers_a_card_and_the_built_in_system_give_one_answer(cli):
    answer = choices(cli.json(f"route --from 16,0 --to=-7,0 {BOAT} --extra 4"))
    assert answer == [(6, "37/18"), (7, "403/216"), (8, "53/36"), (9, "121/216"), (10, "11/27")]
    assert choices(cli.json("route --from 16,0 --to -7,0 --habitable 4 --ship system-defence-boat")) == answer
    assert choices(cli.json("route --system Mertactor --to ember")) == answer


def test_each_route_lists_its_turns(cli):
    text = cli.text("route --system mertactor --turns 10")
    assert text.count("Sunstance + radiators") == 2
    assert "10 turns, 5 days, risk 0.41" in text and "lands Darkside" in text


def test_the_outer_map_has_36_hour_turns_and_says_that_they_are_inferred(cli):
    command = "route --from 10,0 --to 0,19 --g 1 --map OUTER"
    assert [(route["turns"], route["days"]) for route in cli.json(command)["routes"]] == [(9, 13.5)]
    assert "36 hours (inferred)" in cli.text(command)


def test_a_cards_reaction_mass_is_respected(cli):
    routes = cli.json("route --from 100,0 --to 200,0 --ship subsidized-merchant")["routes"]
    assert [(route["turns"], route["reaction_mass"]) for route in routes] == [(21, 16)]


def test_a_hand_plot_is_judged_and_flown_with_real_dice(cli):
    command = f"route --from 11,0 --to 7,2 {BOAT} --plot '(9, 0), (7,2); 7,2' --fly --dice 1,6,3,5,4,6,5,4,1,1"
    answer = cli.json(command)
    assert (answer["plotted"]["turns"], answer["gap"]["turns"]) == (3, 0)
    assert (answer["flight"]["state"], answer["flight"]["damage"]) == (
        "landed",
        {"hull": "scratch", "surface": "severe"},
    )
    assert "Damage: Hull scratch, Surface severe" in cli.text(command)


def test_a_vanishing_ammonia_tank_is_no_tank(cli):
    assert "needs an ammonia tank" in cli.json("refuel --ammonia 1e-320 --converter 1")["ways"][-1]["why_not"]


def test_a_seed_repeats_a_flight(cli):
    flights = [cli.json(f"route --system mertactor --turns 6 --fly --seed {seed}")["flight"] for seed in (1, 1, 2)]
    assert flights[0] == flights[1] != flights[2]


def test_the_drawings_are_svg_in_which_names_stay_text(cli, tmp_path):
    system = tmp_path / "system.toml"
    system.write_text('name = "S"\nhabitable = 3\n[planets]\n"<b>&" = { orbit = 2 }\nB = { orbit = 3, degrees = 90 }')
    cli.text(f"route --system {system} --from '<b>&' --to b --g 1 --svg {tmp_path}/a.svg --chart {tmp_path}/b.svg")
    assert "<b>&" in words_of(tmp_path / "a.svg")
    assert "days" in words_of(tmp_path / "b.svg")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--from 0,0", "--from: A trip can neither start nor end on the star"),
        ("--to 16,0", "--to: The start and the destination are the same square"),
        ("--to Embre", "--to: Unknown planet 'Embre'. Did you mean 'Ember'"),
        ("--to 1.5,2", "--to: '1.5,2' is not a pair"),
        ("--to 99999,0", "--to: 99999,0 is beyond the limit"),
        ("--g 0", "--g"),
        ("--g nan", "--g"),
        ("--habitable 11", "--habitable: There is no orbit 11"),
        ("--hull round", "--hull"),
        ("--drive grav", "no thrust between the planets"),
        ("--reaction-mass 5", "--reaction-mass"),
        ("--extra -1", "--extra"),
        ("--extra 1000000", "--extra"),
        ("--extra 99", "--extra: Searching 99 turns"),
        ("--drive fusion --reaction-mass 1", "--reaction-mass: No route lands"),
        ("--turns 11", "Choose from: 6, 7, 8, 9, 10"),
        ("--plot 9,0", "--plot: Turn 1: 9,0 needs 7G"),
        ("--ship barge", "--ship"),
        ("--map outer --to 'Mertactor 1'", "shares the star's square"),
        ("--fly --dice 1", "--dice: Too few"),
    ],
)
def test_a_bad_route_names_its_cause(cli, options, words):
    assert words in cli.refusal(f"route --system mertactor {options}")


@pytest.mark.parametrize(
    ("options", "key", "value"),
    [
        ("--size 5", "km", 625_000),
        ("--size 8 --density 8", "km", 2_000_000),
        ("--size 8 --diameters", "km", 1_280_000),
        ("--earth-masses 8", "km", 2_000_000),
        ("--solar-masses 1", "au", 0.5),
        ("--size 4 --g 1", "hours", 10_000 / 3600),
        ("--size 8 --g 4", "hours_to_rest", 10_000 / 3600),
        ("--size 8 --g 1", "turns", 14),
        ("--size 0", "turns", 0),
    ],
)
def test_jump_limits(cli, options, key, value):
    assert cli.json(f"calc jump-limit {options}")[key] == pytest.approx(value)


@pytest.mark.parametrize(
    ("options", "feed", "mass", "hours"),
    [
        ("--from methane --make 30 --rating 2", 10, 100, 60),
        ("--from Water --feed 10 --rating 1", 10, 100, 15),
        ("--from ammonia --parsecs 2 --rating 1", 10, 100, 20),
        ("--parsecs 0", 5, 5, None),
    ],
)
def test_a_rating_is_the_hours_to_deliver_one_percent(cli, options, feed, mass, hours):
    answer = cli.json(f"calc fuel {options}")
    assert (answer["feed_percent"], answer["feed_mass"], answer["hours"]) == (feed, mass, hours)


def test_a_users_value_is_used_and_not_passed_off_as_the_authors(cli, tmp_path):
    rules = tmp_path / "rules.toml"
    rules.write_text("[voyage.stores.water]\nhydrogen = 2")
    assert "/ 2 (house) = 5% of water" in cli.text(f"calc fuel --from water --make 10 --rules {rules}")


def test_refuel_compares_the_ways_with_the_fittings_given(cli):
    answer = cli.json("refuel --ship scout --parsecs 1 --converter 2 --methane 5 --purifier 0")
    hours = {way["method"]: way["hours"] for way in answer["ways"] if way["hours"]}
    assert hours == {"skimming": 0.25, "hovering": 2, "water": 10, "ammonia": 20, "methane": 1}
    assert "Warning: Wilderness fuel is unpurified" in cli.text("refuel --ship free-trader")


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("route", "--g"),
        ("route --g 1", "--from"),
        ("calc jump-limit", "one of --size"),
        ("calc jump-limit --size 5 --earth-masses 1", "only one"),
        ("calc jump-limit --earth-masses=-1", "--earth-masses"),
        ("calc jump-limit --earth-masses 1 --density 2", "--density"),
        ("calc jump-limit --size 5 --g 0", "--g"),
        ("calc fuel --from beer --make 1", "--from"),
        ("calc fuel --make inf", "--make"),
        ("calc fuel --make 1 --rating 0", "--rating"),
        ("refuel --parsecs 3", "--parsecs: scout has room for 20%"),
        ("refuel --need nan", "--need"),
        ("import sector missing.tab", "missing.tab"),
    ],
)
def test_bad_input_names_the_option(cli, command, words):
    assert words in cli.refusal(command)


def test_a_world_gives_its_jump_limit_tech_level_gas_giants_and_neighbours(cli, tmp_path):
    path = tmp_path / "sector.anything"
    path.write_bytes((TAB + "junk\n").encode("utf-16"))
    answer = cli.json(f"import sector {path} --jump 2")
    first, _, unknown = answer["worlds"]
    assert (first["jump_limit_km"], first["tech_level"], first["gas_giants"]) == (625_000, 11, 0)
    assert first["neighbours"] == [{"hex": "0202", "name": "Céleste", "parsecs": 2}]
    assert (unknown["tech_level"], answer["warnings"]) == (None, ["line 7: skipped, because 'junk' has no UWP."])
    assert "Warning: line 7" in cli.text(f"import sector {path}")


def test_one_world_can_be_shown_and_drawn(cli, tmp_path):
    path = tmp_path / "sector.sec"
    path.write_text(LEGACY.replace("Amber Gate", "[/x] <&>"), encoding="utf-8")
    text = cli.text(f"import sector {path} --world 0101 --svg {tmp_path}/map.svg")
    assert "[/x] <&>" in text and "Céleste" not in text
    assert "[/x] <&>" in words_of(tmp_path / "map.svg")


def test_characters_are_printed_with_their_wounds_and_the_dead_marked(cli, tmp_path):
    path = tmp_path / "crew"
    path.write_text(PROSE, encoding="cp1252")
    first = cli.json(f"import characters {path}")["characters"][0]
    assert (first["upp"], first["age"], first["credits"], first["skills"]["Jack-o-T"]) == ("7A2633", 30, 41000, 2)
    path.write_text(SHEET, encoding="utf-8")
    text = cli.text(f"import characters {path}")
    assert "7A2633, now 582" in text and "Ito (dead)" in text
