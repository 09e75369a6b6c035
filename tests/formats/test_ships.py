import json
import random
import textwrap
from collections import Counter

import pytest
from msgspec.structs import replace

from driftline.catalog.imported import import_ships
from driftline.catalog.library import Library
from driftline.core.errors import MalformedError
from driftline.formats.ships.wording import number, pattern
from driftline.shipyard.specification import specification_file
from tests.formats.files import ACTOR, LEGACY, PROSE
from tests.formats.test_fuzz import damaged, with_odd_values
from tests.formats.test_gurps import HERON
from tests.intercept.scene import seen

LIBRARY = Library()

HUNTER = (
    "Using a 300-ton hull (6 Hull, 6 Structure), the Wolfhound runs down smugglers. It mounts jump drive A, maneuver "
    "drive B, and power plant J, giving a performance of Jump-2 and 6-G acceleration. Fuel tankage of 156 tons feeds "
    "two Jump-2 jumps. Its computer Model 3/fib drives Advanced sensors (DM+1). Aboard are twenty-one staterooms, five "
    "emergency low berths and twelve low berths. It bears two triple turrets armed with missiles and one triple turret "
    "armed with beam lasers. 120 smart missiles are carried as ammunition. Cargo capacity is 25 tons. The hull is "
    "standard, armored with Crystaliron (8 points), under a stealth coating. Special features include a kennel, five "
    "tons of fuel processors (processes 100 tons per day) and fuel scoops. It takes a crew of 18. It costs MCr194.445 "
    "and takes 50 weeks to build."
)
TRADER = (
    "Using a 200-ton hull, the Mule plods. It makes Jump-1 and 1-G acceleration with a Model 2 computer. Cargo "
    "capacity is 85 tons. (If weapons are wanted, fit two triple turrets armed with pulse lasers)."
)
DART = (
    "Using a 10-ton hull, the Dart stings. It makes 6-G acceleration. On its nose is a fixed mount single turret armed "
    "with a pulse laser. It has no cargo capacity. The hull is Streamlined, with no additional armor."
)
GIANT = (
    "Using a 5,000-ton hull, the Anvil ends wars. It makes Jump-2 and 2-G acceleration. It bears ten fusion gun bays, "
    "two meson gun bays, one particle beam bay, five missile bays and forty triple turrets armed with beam lasers. "
    "3,000 missiles are carried as ammunition for the missile bays. It has two screens: a meson screen and a nuclear "
    "damper. There are 22 small craft hangers, 20 holding fighters and two carrying cutters. It costs MCr2,500.5."
)
FLEET = f"TL11 Wolfhound\n{HUNTER}\n\nTL9 Mule\n{TRADER}\n\nTL 9 Dart\n{DART}\n\nTL14 Anvil\n{GIANT}\n"


def read(text):
    return import_ships(LIBRARY, text, "file")


def ship(words, tons=400):
    (found,) = read(f"TL12 Test\nUsing a {tons}-ton hull, it is a test. It mounts a good drive. {words}").ships
    return found


def arms(spec):
    return Counter(word for turret in spec.turrets for word in turret.weapons * turret.count)


def part(name, subtype, **more):
    return {"name": name, "type": "component", "system": {"subtype": subtype, "quantity": 1, "weight": 0} | more}


PARTS = [
    part("Hull", "hull", weight=300, isBaseHull=True),
    part("Crystaliron", "armor", weight=5, weightIsPct=True),
    part("m-drive", "drive", rating="2-G", weight=5),
    part("j-drive", "drive", rating="2", weight=15),
    part("Tank", "fuel", weight=60),
    part("Avionics", "electronics", rating="Model/3, DM+1", weight=3),
    part("Pulse Laser", "armament", quantity=2),
    part("Triple Sandcaster", "armament", quantity=3),
    part("Sand Magazine", "otherInternal", quantity=24),
    part("Staterooms", "accomodations", quantity=10, weight=4),
    part("Aviary", "otherInternal", quantity=2),
    part("Turnips", "cargo", weight=7),
]


def actor(parts=PARTS, tons=300, **system):
    stats = {"mass": {"max": tons}, "drives": {"jDrive": {"rating": 1}, "mDrive": {"rating": 1}}}
    sheet = {"techLevel": 11, "shipValue": "129.4", "shipStats": stats} | system
    return json.dumps({"name": "Packhorse", "type": "ship", "system": sheet, "items": parts}, indent=1)


def test_the_command_gives_each_ship_its_card_cargo_and_price(cli, tmp_path):
    (tmp_path / "fleet.txt").write_text(FLEET)
    report = cli.json(f"import ships {tmp_path}/fleet.txt")
    hunter, trader, dart, _ = report["ships"]
    assert [hunter[key] for key in ("name", "tons", "cargo", "price")] == ["Wolfhound", 300, 25.0, 194.445]
    design = hunter["card"]["design"]
    assert (design["size"], design["dab"], design["jump"], design["drive"]["g"]) == (9, 22, 2, 6.0)
    assert (design["arm"]["hull"], len(design["weapons"])) == (22, 9)
    design = trader["card"]["design"]
    assert (trader["cargo"], design["size"], design["dab"], design["pool"], design["weapons"]) == (85, 9, 22, 1, [])
    assert (dart["card"]["design"]["size"], dart["card"]["design"]["jump"]) == (6, 0)
    assert any(warning.startswith("Wolfhound: Left out:") and "a kennel" in warning for warning in report["warnings"])


def test_a_paragraph_fills_the_specification():
    spec = read(FLEET).ships[0].spec
    assert (spec.tl, spec.hull, spec.armour, spec.computer, spec.sensors) == (11, "normal", 8, 3, "advanced")
    assert (spec.staterooms, spec.low_berths, spec.crew, spec.hydrogen, spec.purifier) == (21, 12, 18, 40, 0.72)
    assert (spec.stealth, spec.scoops, spec.summary) == (True, True, "The Wolfhound runs down smugglers.")
    turrets = [(turret.mount, turret.weapons[0], turret.magazine) for turret in spec.turrets]
    assert turrets == [("top", "snap", 20), ("bottom", "snap", 20), ("left", "20MW", None)]


def test_what_is_left_out_is_listed_in_the_sources_words():
    hunter, trader, *_ = read(FLEET).ships
    assert {"five emergency low berths", "a kennel", "jump drive A"} <= {
        words.removeprefix("Aboard are ") for words in hunter.left_out
    }
    assert "“one triple turret armed with beam lasers” is taken as 3 × 20 MW laser." in hunter.assumed
    assert "No price is given, so it is the shipyard's." in trader.assumed
    assert trader.left_out == ("(If weapons are wanted, fit two triple turrets armed with pulse lasers)",)


def test_a_dreadnought_is_grouped_onto_one_card():
    giant = read(FLEET).ships[3]
    assert arms(giant.spec) == {
        **{"100MW": 10, "100MW meson": 2, "100MW particle": 1, "regular": 15, "20MW": 120},
        **{"meson-screen": 1, "damper": 1},
    }
    assert (giant.spec.hangar, giant.spec.price) == (300, 2500.5)
    assert len(giant.card.design.weapons) <= 60
    assert any("grouped" in sentence for sentence in giant.assumed)


def _pdf(width):
    pages = textwrap.fill(HUNTER, width).replace("staterooms", "state-\nrooms").replace("fib", "ﬁb").split("\n")
    return "\n".join(["TL11 Wolfhound", *pages[:5], "", "Cepheus Engine SRD 141", "\f", *pages[5:]])


PASTES = {
    "pdf": _pdf(70),
    "narrow pdf": _pdf(28),
    "markdown": f"# Ships\n\n## **TL11 Wolfhound** {{#w}}\n\n> {HUNTER.replace('25 tons', '**25** [tons](t.md)')}\n",
    "pdf on one line": "TL11 Wolfhound\n" + HUNTER.replace("staterooms", "state- rooms"),
    "spreadsheet cells": f'"TL11 Wolfhound"\n"{HUNTER}"',
    "no last words": "TL11 Wolfhound\n" + HUNTER.replace(" and takes 50 weeks to build", "") + "\nTable: a damper",
    "underlined": f"TL11 Wolfhound\n--------------\n\n{HUNTER}",
    "html": f"<body><h2 id='x'>TL11 Wolfhound</h2>\n<p>{HUNTER.replace('25 tons', '25&nbsp;tons')}</p></body>",
    "one line": f"TL11 Wolfhound {HUNTER}",
    "contents above, table below": f"TL9 Mule\nTL9 Dart\n\nTL11 Wolfhound\n{HUNTER}\nModule\ta meson screen",
    "name first": f"Wolfhound (TL 11)\n{HUNTER}",
    "tl on its own line": f"Wolfhound\nTech Level: 11\n{HUNTER}",
    "dashes": f"TL11 Wolfhound\n{HUNTER}".replace("-", "\u2011"),
    "lost spaces": f"TL11 Wolfhound\n{HUNTER}".replace(". 1", ".1").replace("and one", "andone").replace("G a", "Ga"),
    "words": "TL11 Wolfhound\n"
    + HUNTER.replace("300", "three-hundred").replace("120", "One hundred and twenty").replace("25 t", "twenty five t"),
    "digits": "TL11 Wolfhound\n" + HUNTER.replace("twenty-one", "21").replace("two ", "2 ").replace("one ", "1 "),
    "forum": f"[b]TL11 Wolfhound[/b]\n[quote]{HUNTER.replace('25 tons', '[i]25[/i] tons')}[/quote]",
    "bits of html": f"<b>TL11 Wolfhound</b><br>{HUNTER.replace('Jump-2 and', 'Jump&#8209;2 and')}",
    "picture": f"## TL11 Wolfhound\n\n![deck plan](plan.png)\n\n{HUNTER}",
    "footnotes": "TL11 Wolfhound\n" + HUNTER.replace("Jump-2 and", "Jump-2[1] and").replace("of 18", "of 18²"),
    "struck out": "TL11 Wolfhound\n" + HUNTER.replace("25 tons", "~~31~~ 25 tons"),
    "run-in heading": f"TL11 Wolfhound. {HUNTER}",
    "adjectives": "TL11 Wolfhound\n" + HUNTER.replace("a 300-ton hull", "the 300-ton self-sealing, welded hull"),
    "utf-16": f"TL11 Wolfhound\r\n{HUNTER}".encode("utf-16"),
}


@pytest.mark.parametrize("paste", PASTES)
def test_however_it_was_pasted_it_is_the_same_ship(paste):
    assert [each.spec for each in read(PASTES[paste]).ships] == [read(FLEET).ships[0].spec]


def test_ships_are_told_apart_with_no_blank_lines_or_no_headings():
    clean = [each.spec for each in read(FLEET).ships]
    assert [each.spec for each in read(FLEET.replace("\n\n", "\n")).ships] == clean
    assert [each.spec for each in read(" ".join(FLEET.split())).ships] == clean
    bare = read("\n\n".join([HUNTER, TRADER, DART, GIANT]))
    assert [each.spec for each in bare.ships] == [replace(spec, tl=12) for spec in clean]


@pytest.mark.parametrize(
    ("words", "value"),
    [
        *[("seventeen", 17), ("Sixty-six", 66), ("a dozen", 12), ("one thousand and ninety six", 1096)],
        *[("twelve hundred", 1200), ("2,768.145", 2768.145), ("1,5", 1.5), ("5 000", 5000), ("60 000", 60_000)],
    ],
)
def test_a_number_in_words_or_digits(words, value):
    assert number(pattern("#").fullmatch(words)[1]) == value


@pytest.mark.parametrize(
    ("words", "weapons"),
    [
        ("It has a triple turret (beam laser, missile rack, sandcaster).", {"20MW": 1, "snap": 1, "sand": 1}),
        ("It has 2 triple turrets, each with two pulse lasers and a sandcaster.", {"10MW": 4, "sand": 2}),
        ("It has two triple turrets with six beam lasers.", {"20MW": 6}),
        ("It has three double pulse laser turrets and a 50-ton missile bay.", {"10MW": 6, "regular": 3}),
        ("It has a triple turret armed with particle beams.", {"20MW particle": 3}),
        ("It has one pop-up turret with a railgun, and two meson screens.", {"light gun": 1, "meson-screen": 2}),
        ("It is armed with four pulse lasers.", {"10MW": 4}),
        ("It has a double turret armed with missiles. It holds 12 nuclear missiles.", {"nuclear snap": 2}),
        ("It has three triple turrets: two with beam lasers and one with sand.", {"20MW": 6, "sand": 3}),
        ("It has two twin turrets. One is armed with lasers, and the other with missiles.", {"10MW": 2, "snap": 2}),
        ("It has four hardpoints. On each hardpoint is a double turret with beam lasers.", {"20MW": 8}),
        ("It has two (2) dorsal turrets with a laser and a pair of missile turrets.", {"10MW": 2, "snap": 2}),
        ("It has a missile turret, with 24 smart missiles and 2 nuclear missiles.", {"snap": 1}),
        ("It has a double turret armed with nuclear missiles.", {"nuclear snap": 2}),
        ("It has five single turrets: three beam lasers and two sandcasters.", {"20MW": 3, "sand": 2}),
        ("It has two turrets, each with two lasers and two sandcasters.", {"10MW": 4, "sand": 4}),
        ("It has two turrets with twin lasers.", {"10MW": 4}),
        ("It has two turrets with quad lasers and a turret with heavy beam lasers.", {"10MW": 8, "20MW": 1}),
        ("It has two turrets with a twin beam laser and a sandcaster.", {"20MW": 4, "sand": 2}),
        ("It is armed with twin lasers.", {"10MW": 2}),
        ("It has a missile turret and a triple turret with a laser and two missiles.", {"10MW": 1, "snap": 3}),
        ("It is a fast fighter armed with a pulse laser.", {"10MW": 1}),
        ("It carries a gig. The boat is armed with a pulse laser.", {"10MW": 1}),
        ("It has a hangar for a pinnace, and a turret with a laser.", {"10MW": 1}),
        ("It has a single turret with 6 missiles.", {}),
        ("It has a fixed mount triple turret mounting missiles.", {"snap": 3}),
        ("A laser communicator is installed.", {}),
        ("It has a cargo bay, and is known as a missile boat.", {}),
        ("It could take a triple turret armed with missiles.", {}),
    ],
)
def test_weapons(words, weapons):
    assert arms(ship(words).spec) == weapons


@pytest.mark.parametrize(
    ("words", "key", "value"),
    [
        ("It has no fuel scoops.", "scoops", False),
        ("The hull is distributed.", "hull", "open-frame"),
        ("The hull is not streamlined.", "hull", "normal"),
        ("It has Very Advanced sensors.", "sensors", "very-advanced"),
        ("It has ten staterooms and two luxury staterooms. Cells are half of a stateroom.", "staterooms", 12),
        ("It has two small craft hangars, each holding a life boat/launch.", "hangar", 40),
        ("It has one hangar holding three 15-ton fighters.", "hangar", 45),
        ("It has jump drive D and maneuver drive F.", "g", 3),
        ("It has jump drive D and maneuver drive F.", "jump", 2),
        ("It makes Jump-1 on 85 tons of fuel.", "hydrogen", 20),
        ("It runs on a budget of MCr3 a year. It costs Cr45,500,000.", "price", 45.5),
        ("It has ten large crew staterooms, including two luxury staterooms.", "staterooms", 10),
        ("It has twenty low berths, one galley, ten staterooms.", "staterooms", 10),
        ("Cargo capacity is 2½ tons.", "cargo", 2.5),
        ("It makes 1/2-G.", "g", 0.5),
        ("It costs Cr45.5 million.", "price", 45.5),
        ("It is armored with Bonded Superdense (20 points).", "armour", 15),
    ],
)
def test_a_phrase(words, key, value):
    assert getattr(ship(words).spec, key) == value


@pytest.mark.parametrize(
    "craft",
    [
        "It carries a launch armed with a pulse laser",
        "It has two hangars, each holding a fighter with a fixed mount single turret armed with a pulse laser",
        "There is a ship's boat (armed with a pulse laser and a missile rack)",
        "It has a hangar holding a cutter. The cutter has a single turret armed with a pulse laser",
        "Its two 10-ton fighters are each fitted with a pulse laser",
        "It has an armoured air/raft, which mounts a pulse laser",
    ],
)
@pytest.mark.parametrize("then", [". It has", ", and"])
def test_a_carried_crafts_weapon_is_not_the_ships(craft, then):
    found = ship(f"{craft}{then} a double turret with beam lasers.")
    assert arms(found.spec) == {"20MW": 2}
    assert any("pulse laser" in words for words in found.left_out)


@pytest.mark.parametrize(
    "words",
    [
        "It has a double turret armed with missile racks and 6 missiles.",
        "It is armed with two missile racks and six missiles.",
        "It has a double missile turret with 6 missiles.",
        "It has a double turret with missiles. It is equipped with 6 missiles.",
        "It is armed with two missile racks (3 missiles each).",
        "It has a double turret with missile racks, each with 3 missiles.",
        "It has a double turret with torpedo tubes and 6 torpedoes.",
    ],
)
def test_missiles_that_are_counted_after_their_launcher_are_its_rounds(words):
    (turret,) = ship(words).spec.turrets
    assert (len(turret.weapons), turret.count, turret.magazine) == (2, 1, 3)


def test_a_craft_too_big_to_be_carried_is_the_ship_itself():
    assert arms(ship("Such a fighter is armed with a pulse laser.", tons=15).spec) == {"10MW": 1}


def test_rounds_for_each_launcher_are_not_shared_out():
    assert ship("It has a double turret with missile racks (12 missiles each).").spec.turrets[0].magazine == 12


def test_what_is_said_in_passing_never_beats_the_stock_words():
    asides = (
        "It chases Jump-1 traders that make 1-G with a crew of four and Very Advanced sensors. Its drone is built on a "
        "10-ton hull, and is streamlined. A refit costs MCr2. It mounts"
    )
    stock = HUNTER.replace("drives Advanced", "is equipped with Advanced").replace("takes a crew", "requires a crew")
    (found,) = read("TL11 Wolfhound\n" + stock.replace("It mounts", asides)).ships
    assert replace(found.spec, summary="") == replace(read(FLEET).ships[0].spec, summary="")


def test_a_boat_does_not_take_the_jump_of_its_tender():
    text = "Using a 400-ton hull, the Warden rides a Jump-3 tender. It has a performance of 6-G acceleration."
    assert read(text).ships[0].spec.jump == 0


def test_a_name_may_run_into_its_paragraph_or_give_the_hull():
    body = "Using the type 200 hull, it plods at 1-G."
    found = read(f"Mule (Type A): {body}\n\nOx (200-ton hull)\n{body}")
    assert [(each.spec.name, each.spec.tons) for each in found.ships] == [
        ("Mule (Type A)", 200),
        ("Ox (200-ton hull)", 200),
    ]


def test_too_little_fuel_is_named():
    said = "“10 tons of fuel” is too little for a full jump, so it is given enough for one."
    assert said in ship("It makes Jump-2 on 10 tons of fuel.").assumed


def test_a_weapon_that_is_not_known_is_left_out_by_name():
    assert (
        "It has a triple turret armed with disintegrators"
        in ship("It makes 2-G. It has a triple turret armed with disintegrators.").left_out
    )


def test_a_ship_that_cannot_be_read_is_a_warning_and_the_rest_load():
    found = read(f"TL9 Gnat\nUsing a 5-ton hull, it is too small.\n\nTL9 Mule\n{TRADER}\n\nAfterword\n\nThe end.")
    assert [each.spec.name for each in found.ships] == ["Mule"]
    assert found.warnings == (
        "line 1: 'Gnat' skipped, because “5-ton hull” is not from 10 to 1,000,000 tons.",
        "line 7: skipped, down to line 9, because 'Afterword The end.' is in no ship's paragraph.",
    )


@pytest.mark.parametrize(
    ("text", "what"),
    [
        *[(LEGACY, "It holds worlds"), (PROSE, "It holds characters"), (ACTOR, "It holds characters")],
        *[
            (HERON.read_text(), "a GURPS design"),
            ("tons = 100", "a shipyard specification"),
            ("size = 8", "a ship card"),
        ],
        *[('{"name": "Car", "type": "vehicle"}', "its type is 'vehicle'"), ('{"name": ', "not valid JSON")],
        *[("Dear diary", "no ships found"), ("", "no ships found"), (actor([], 0), "it gives no tonnage")],
    ],
    ids=range(11),
)
def test_a_file_that_is_no_ship_says_what_it_is(text, what):
    with pytest.raises(MalformedError, match=f"(?s)^file: .*{what}"):
        read(text)


@pytest.mark.parametrize("text", [actor(), actor().replace('"system"', '"data"')], ids=["system", "data"])
def test_an_actors_parts_are_believed_over_its_totals(text):
    (found,) = read(text).ships
    spec, design = found.spec, found.card.design
    assert (spec.name, spec.tons, design.size, design.jump, design.drive.g) == ("Packhorse", 300, 9, 2, 2)
    assert (spec.tl, spec.armour, spec.computer, spec.sensors, spec.staterooms) == (11, 4, 3, "advanced", 10)
    assert (spec.cargo, spec.price, arms(spec)) == (162, 129.4, {"10MW": 2, "sand": 3})
    assert (spec.turrets[1].canisters, found.left_out) == (8, ("2 Aviary", "Turnips"))


@pytest.mark.parametrize(
    ("parts", "key", "value"),
    [
        ([part("Hull", "hull", weight=100, quantity=2, isBaseHull=True)], "tons", 200),
        ([part("Streamlined Hull", "hull")], "hull", "streamlined"),
        ([part("Jump Drive C", "drive")], "jump", 2),
        ([part("Jump-3", "drive"), part("Thrust 4", "drive")], "jump", 3),
        ([part("Jump-3", "drive"), part("Thrust 4", "drive")], "g", 4),
        ([part("Manoeuvre Drive", "drive", rating="F")], "g", 4),
        ([part("Jump Drive", "drive", rating="J-3")], "jump", 3),
        ([part("Jump 4 Control", "software")], "jump", 0),
        ([part("Computer/15", "computer")], "computer", 3),
        ([part("Basic Military", "sensor")], "sensors", "military"),
        ([part("Titanium Steel", "armor", rating="6")], "armour", 6),
        ([part("Low Berths x8", "accomodations")], "low_berths", 8),
        ([part("Cargo Hold", "cargo", weight="40")], "cargo", 40),
        ([part("Ship's Boat", "vehicle", quantity=2)], "hangar", 60),
        ([part("Shuttle", "vehicle", weight=95), part("Launch Tube", "dock")], "hangar", 95),
        ([part("Cargo: Wool", "cargo", weight=5), part("Hold", "storage", weight=40)], "cargo", 40),
        ([part("Armour", "armor", rating="TL 10")], "armour", 0),
        ([part("Computer", "computer", rating="15")], "computer", 3),
        ([part("Sensors (Basic Civilian)", "sensor")], "sensors", "civilian"),
    ],
)
def test_a_part_that_is_known_by_its_name(parts, key, value):
    assert getattr(read(actor(parts, shipStats={"mass": {"max": 300}})).ships[0].spec, key) == value


@pytest.mark.parametrize(
    ("name", "weapons"),
    [
        ("Beam Laser (Triple Turret)", {"20MW": 3}),
        ("Turret #2: Laser, Beam/Sandcaster", {"20MW": 1, "sand": 1}),
        ("Dorsal Pulse Laser", {"10MW": 1}),
    ],
)
def test_a_weapon_as_a_list_names_it(name, weapons):
    assert arms(read(actor([part(name, "armament")])).ships[0].spec) == weapons


def test_missiles_that_are_listed_among_the_weapons_are_ammunition():
    parts = [part("Missile Rack", "armament"), part("Missiles", "armament", quantity=24)]
    (turret,) = read(actor(parts)).ships[0].spec.turrets
    assert (turret.weapons, turret.magazine) == (("snap",), 24)


def test_a_value_in_credits_is_not_taken_for_megacredits():
    assert read(actor(shipValue="Cr37,080,000")).ships[0].spec.price == 37.08


def test_an_actor_with_no_parts_is_read_from_its_totals():
    spec = read(actor([], weightStats={"available": 90, "cargo": 6})).ships[0].spec
    assert (spec.tons, spec.jump, spec.g, spec.cargo) == (300, 1, 1, 96)


def test_an_old_sheet_with_slots_for_parts():
    stats = {"m-drive": {"name": "M-Drive 3G"}, "j-drive": {"name": "J-Drive 2"}, "hull": "4"}
    stats["weapons"] = {"weapon1": {"name": "Double Turret (Beam Laser)"}, "weapon2": {"name": ""}}
    sheet = {"shipStats": stats, "ship_value": "MCr 51,5", "notes": "A 200 ton trader"}
    spec = read(json.dumps({"name": "Relic", "type": "ship", "data": sheet})).ships[0].spec
    assert (spec.tons, spec.g, spec.jump, spec.price, arms(spec)) == (200, 3, 2, 51.5, {"20MW": 2})


def test_whatever_is_read_from_a_damaged_file_loads_as_the_same_card():
    rng, library, count = random.Random(4), Library(), 0
    texts = [damaged(FLEET, rng) for _ in range(40)]
    for text in texts + [json.dumps(with_odd_values(json.loads(actor()), rng)) for _ in range(120)]:
        try:
            found = read(text).ships
        except MalformedError as refusal:
            assert str(refusal).startswith("file: ")
            continue
        for each in found:
            count += 1
            assert library.card(library.add_card(specification_file(each.spec), "ship.toml")) == each.card
    assert count > 200


def test_imported_ships_are_written_as_files_and_fight(cli, tmp_path):
    (tmp_path / "fleet.txt").write_text(FLEET)
    command = f"import ships {tmp_path}/fleet.txt --out {tmp_path}"
    assert "Read 4 ships (cepheus)." in cli.text(command)
    assert cli.json(f"design {tmp_path}/wolfhound.toml")["price"] == 194.445
    ours = [seen(f"{name}.toml", at=(-2, y)) for y, name in enumerate(("wolfhound", "mule", "dart"))]
    sides = f"sides.A.ships = [{', '.join(ours)}]\nsides.B.ships = [{seen('anvil.toml', at=(2, 0))}]"
    (tmp_path / "clash.toml").write_text(f"turns = 8\n{sides}")
    report = cli.json(f"simulate {tmp_path}/clash.toml --games 1 --bots captain,captain --seed 1 --jobs 1")
    assert (report["refused_orders"], report["games_with_hit"]) == (0, 1)
    (tmp_path / "mule.toml").write_text("tons = 210")
    assert "mule.toml is there already, and differs" in cli.refusal(command)
