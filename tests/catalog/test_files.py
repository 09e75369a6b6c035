"""Scenario, card and rules files: what the manual says of them, and how a broken one is refused."""

import codecs

import pytest

from driftline.catalog.library import Library
from driftline.core.errors import MalformedError
from driftline.formats.gurps import ship as gurps
from driftline.intercept.rules import design, scenario
from tests.catalog.samples import FILES, MANUAL, play, setup_of

ALONE = 'sides.A.ships = [{ card = "scout", at = [0, 9] }]\n'
GIANT = 'bodies = [{ kind = "small-gas-giant", earth_masses = 17 }]\n'
SCOUT = 'base = "scout"\n'
LESSON = 'lessons = [{{ title = "Go", text = "Go.", par = 3, goal = "{}" }}]'


def enemy(keys):
    return f'{ALONE}sides.B.ships = [{{ card = "scout", {keys} }}]\n'


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in FILES.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path


def test_the_manuals_examples_load_and_play(cli, folder):
    assert cli.json("scenarios ambush.toml")["scenarios"][0]["ships"] == {"A": ["smuggler"], "B": ["cutter.toml"]}
    assert cli.json("ships picket.toml")["ships"][0]["sections"]["arm"] == [24, 22, 22]
    assert cli.json("ships scout --rules our-table.toml")["ships"][0]["drive"]["g"] == 3
    assert cli.json("calc beam --size 8 --range 1 --laser 50 --odds --rules our-table.toml")["target"] == 13
    for name in ("ambush.toml", "first-steps.toml"):
        report = cli.json(
            f"simulate {name} --games 1 --bots {'cadet,cadet' if 'amb' in name else 'cadet'} --seed 1 --jobs 1"
        )
        assert report["refused_orders"] == 0


def test_the_manual_has_every_key():
    shapes = [design.Design, design.Drive, design.Plant, design.Sensors, design.Stealth, design.Armour, design.Fuel]
    shapes += [design.Weapon, design.Crew, design.Layout, gurps.Ship, gurps.Armament]
    shapes += [
        scenario.Scenario,
        scenario.BodyEntry,
        scenario.SideEntry,
        scenario.ShipEntry,
        scenario.Goal,
        scenario.Lesson,
        scenario.LessonStart,
        scenario.Lookout,
        scenario.ZoneEntry,
        scenario.Script,
        scenario.Trigger,
        scenario.Condition,
        scenario.Dispatch,
        scenario.Arrival,
        scenario.NewGoal,
    ]
    keys = {key for shape in shapes for key in shape.__struct_fields__}
    assert {key for key in keys if f"`{key}`" not in MANUAL} == {"origins"}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (GIANT + enemy("at = [1, 1]"), "key 'sides.B.ships[0].at': [1, 1] is inside the gas giant"),
        (GIANT + enemy("zones = [[[0, 0], [1, 1]]]"), "key 'sides.B.ships[0].zones': every square"),
        (enemy("at = [99, 0]"), "key 'sides.B.ships[0].at': [99, 0] is off the sheet"),
        (enemy("at = [1, 2, 3]"), "key 'sides.B.ships[0].at': Expected a list of length 2, got 3"),
        (enemy("at = [1, 2], vecter = [0, 1]"), "key 'sides.B.ships[0]': Unknown key 'vecter'. Did you mean 'vector'"),
        (enemy("at = [1, 2], power = 'no'"), "key 'sides.B.ships[0].power': Expected true or false, got text"),
        (enemy("at = [1, 2], damage.hul = 'light'"), "Unknown part 'hul'. Did you mean 'hull'?"),
        (
            ALONE.replace("scout", "scuot"),
            "key 'sides.A.ships[0].card': Unknown ship card 'scuot'. Did you mean 'scout'",
        ),
        (ALONE.replace("sides.A", "sides.'Red team'"), "key 'sides': 'Red team' cannot be a side's name"),
        (ALONE + ALONE.replace("sides.A", "sides.a"), "key 'sides': two sides have the same name"),
        (ALONE + "sides.A.goals = [{ kind = 'skim' }]", "key 'sides.A.goals[0]': there is no gas giant"),
        (ALONE + LESSON.format("land"), "key 'lessons[0]': there is no planet to land on"),
        (ALONE + LESSON.format("hit"), "key 'lessons[0]': there is nothing to hit"),
        (ALONE + "turns = 99999999999999999999", "key 'turns': Expected a whole number <= 1000"),
        (ALONE + "turns = 2.5", "key 'turns': Expected a whole number, got a decimal"),
        (ALONE + "sheet = [30, 55]", "key 'sheet': a sheet is an odd number of boxes"),
        (ALONE + "cards.fast = 3", "key 'cards.fast' must be a table"),
        (ALONE + "cards.fast = { base = 'scout', drive.g = 99 }", "key 'cards.fast.drive.g'"),
        (ALONE + "origins = 'published'", "Did you mean 'origin'?"),
        (ALONE + "sun = ", "this is not valid TOML: Invalid value (at line 2"),
        ("", "Missing key 'sides'"),
    ],
)
def test_a_broken_scenario(text, words):
    assert words in refusal("ambush.toml", scenario=text)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("drive.kind = 'impluse'", "key 'drive.kind': Unknown value 'impluse'. Did you mean 'impulse'?"),
        ("drive.kind = 'fusion'", "key 'drive.reaction_mass': a fusion rocket needs reaction mass"),
        ("crew.skil = 3", "key 'crew': Unknown key 'skil'. Did you mean 'skill'?"),
        ("crew.gunners = { top = 3, left = 99 }", "key 'crew.gunners.left': Expected a whole number <= 12"),
        ("arm = 19", "key 'arm': Expected a table, got a whole number"),
        ("size = 1e400", "key 'size': inf is not a usable number"),
        ("weapons = [{ mount = 'top', kind = 'laser', rating = '15MW' }]", "key 'weapons[0].rating': Unknown laser"),
        ("weapons = [{ mount = 'top', kind = 'snap', rating = '5MW' }]", "key 'weapons[0].rating': a weapon of kind"),
        ("summary = " + "[" * 5000, "it is nested more than 32 levels deep"),
        (".".join("a" * 100) + " = 1", "it is nested more than 32 levels deep"),
        ("#" * 2**20, "the file is larger than the limit of 1 MB"),
    ],
    ids=lambda text: text[:40],
)
def test_a_broken_card(text, words):
    assert words in refusal("cutter.toml", card=SCOUT + text)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("sensors.range = 3", "Unknown section 'sensors'. Did you mean 'intercept.sensors'"),
        ("intersept.sensors.range = 3", "Unknown section 'intersept'. Did you mean 'intercept'?"),
        ("intercept.sensors.rang = 3", "key 'intercept.sensors': Unknown key 'rang'. Did you mean 'range'?"),
        ("intercept.sensors.areas.box = 'big'", "key 'intercept.sensors.areas.box': Expected a whole number"),
        ("intercept.lasers.20MW.pen = 99999", "key 'intercept.lasers.20MW.pen': Expected a whole number <= 999"),
        ("intercept.lasers.20WM.pen = 25", "key 'intercept.lasers.20WM': Missing key 'dam'"),
        ("intercept.attack.volley.two = 1", "key 'intercept.attack.volley.two': As a key: Expected a whole number"),
        (f"intercept.attack.volley.{10**20} = 1", f"key 'intercept.attack.volley.{10**20}': As a key"),
        ("intercept.damage.levels.light = 50", "key 'intercept.damage.levels': 'severe' is 9, and must be above"),
        ("intercept.repair.target.destroyed = 2", "key 'intercept.repair.target': Unknown row 'destroyed'"),
        ("cards.scuot.dab = 3", "Unknown card 'scuot'. Did you mean 'scout'?"),
        ("scenarios.duel.sides.B.ships = []", "[scenarios.duel]: key 'sides.B.ships'"),
        ("gurps.ladder = []", "key 'gurps.ladder'"),
    ],
)
def test_broken_rules(text, words):
    assert words in refusal("rules.toml", rules=text)


def refusal(file, **files):
    with pytest.raises(MalformedError) as refused:
        setup_of(**files)
    assert str(refused.value).startswith(file)
    return str(refused.value)


@pytest.mark.parametrize("section", ["micro.combat.hit", "classic.hit", "voyage.jump.days"])
@pytest.mark.parametrize("command", ["values", "play --no-browser --public-url never-served"])
def test_every_section_is_checked_before_play(cli, folder, command, section):
    (folder / "slip.toml").write_text(f"{section} = 'x'")
    assert f"slip.toml: key '{section}'" in cli.refusal(f"{command} --rules slip.toml")


def test_a_tank_is_never_larger_than_its_ship():
    state = play(setup_of(rules="intercept.jump.fuel_per_parsec = 100"), turns=1)
    assert state.ships["A2"].stores.hydrogen == 100


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: f"```toml\n{text}```".replace(" = ", "\xa0=\xa0").encode(),
        lambda text: (
            text.replace("half_damage_miles", "Half-Damage-Miles").replace("fusion", "Fusion").encode("cp1252")
        ),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(saved):
    for role, name in (("scenario", "ambush.toml"), ("card", "picket.toml"), ("rules", "our-table.toml")):
        assert setup_of(**{role: saved(FILES[name])}) == setup_of(**{role: FILES[name]})


def test_a_card_is_found_however_its_accents_are_stored():
    library = Library()
    library.add_card(SCOUT, "He\u0301ron.toml")
    assert library.card("h\xe9ron").design.size == 8
