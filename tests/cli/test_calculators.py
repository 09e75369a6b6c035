import subprocess
import sys
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from driftline.catalog.library import Library
from driftline.core.calculator import Asker
from driftline.core.dice import KeyedDice
from driftline.core.errors import DriftlineError
from driftline.core.forms import form_of, read_question
from driftline.intercept.calculators import CALCULATORS

ORBIT = [[2, 2], [0, 3], [-2, 3], [-3, 2], [-3, 0], [-2, -2], [0, -3], [2, -3], [3, -2], [3, 0]]
FLOAT = "drift --vector 0,3 --body large-planet --floater belly"
SHOT = "missile --size 9 --skill 2 --range 4 --vector 4 --pool 1"
RULES = Library().rules


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("distance 0,0 3,3", {"distance": 4, "octant": "ne"}),
        ("distance A1-1-1 D6-3-3", {"distance": 35, "from": [-17, 27]}),
        ("distance -7,0 -3,-2 --scale large", {"distance": 5, "km": 500_000}),
        ("distance a1-1-1 0,0 --sheet 45x65", {"from": [-22, 32]}),
        ("task --target 8 --dm 2 --pool 1 --dice 1,3,3", {"total": 8, "result": "fair", "steps": 4}),
        ("task --target 8 --dm -2 --odds", {"success": "1/6", "result": None}),
        ("task --target 8 --skill 2 --pilot-default", {"total": 7, "result": "miss", "steps": 3}),
        ("task --target 8 --pool 1 --diceless", {"total": 8, "dice": []}),
        ("drift --at 3,0 --vector 0,2 --body large-planet --turns 10", {"path": ORBIT}),
        (f"{FLOAT} --at=-3,0 --facing n", {"path": [[-3, 3]]}),
        (f"{FLOAT} --at -3,3 --facing N", {"path": [[-2, 5]]}),
        (f"{FLOAT} --at -3,3 --facing ne", {"path": [[-3, 6]]}),
        ("drift --at 0,7 --body small-gas-giant --turns 9", {"path": [[0, 6], [0, 4], [0, 1]], "ending": "swallowed"}),
        (f"{SHOT} --dice 5,6,2", {"needs": 7, "result": "good", "pen": 28, "dam": 28}),
        ("missile --size 9 --range 1 --vector 1 --odds", {"needs": 5, "pen": 25, "dam": 25}),
        ("beam --size 8 --range 3 --volley 3 --target-drifting --dice 1,1", {"needs": 3, "hit": False, "dam": 24}),
        ("beam --size 8 --range 11 --laser '5 MW' --arm 19 --odds", {"pen": 14, "penetrating": "0"}),
        ("beam --beam particle --size 8 --range 3 --odds", {"needs": 8, "pen": 27, "dam": 24}),
        ("beam --beam meson --size 8 --range 3 --arm 99 --odds", {"needs": 11, "pen": None, "penetrating": "1/12"}),
        ("beam --beam gun --rating heavy --size 8 --range 1 --power-damage critical --odds", {"dam": 25}),
        ("missile --size 9 --range 2 --nuclear --burst --homing --skill 3 --odds", {"needs": 7, "dam": 34}),
        ("ram --size 8 --dab 20 --target-dab 25 --vector 5 --skill 3 --odds", {"needs": 7, "dam": 29, "recoil": 34}),
        ("defence --hit fair --against nuclear --vector 9 --odds", {"needs": 7}),
        ("defence --hit good --skill 2 --dice 4,4", {"result": "fair", "hit": "fair"}),
        ("sense --signature 8 --sensor radar", {"signal": 6, "finding": "track"}),
        ("sense --signature 5 --dice 4,4", {"signal": 4, "finding": "contact"}),
        ("sense --signature 3 --glare", {"signal": -1, "finding": "nothing"}),
        ("location --hit good --from front --dice 3,5", {"locations": ["crew", "core", "surface"]}),
        (
            "damage --dam 28 --dab 22 --hit good --location surface --dice 2,3",
            {"total": 9, "level": "critical", "continuing": False},
        ),
        ("damage --dam 24 --dab 22 --hit very-good --location crew --dice 6,3", {"total": 12, "level": "critical"}),
        ("damage --dam 28 --dab 22 --location hull --dice 4,1", {"total": 7, "level": "light", "continuing": True}),
        ("damage --dam 34 --dab 22 --location core --dice 3,4", {"level": "destroyed", "pass_on": "severe"}),
        ("damage --dam 28 --dab 22 --already light --dice 2,2", {"level": "light", "becomes": "severe"}),
        ("damage --dam 28 --dab 22 --pen 24 --arm 22", {"penetrates": False, "level": "none"}),
        (
            "aerobrake --hull streamlined --speed 4 --drag 2 --pilot fair --dice 2,5",
            {"dam": 3, "total": 5, "level": "scratch", "skimmed_percent": 40},
        ),
        (
            "aerobrake --scale large --hull normal --speed 1 --drag 1 --dice 4",
            {"dam": 2, "level": "light", "skimmed_percent": 20},
        ),
        ("debris --hull normal --speed 5 --dice 2,5", {"level": "light"}),
        ("debris --hull open-frame --speed 2", {"level": "none"}),
        ("sense --signature 8 --debris --odds", {"signal": 5}),
        ("aerobrake --hull airframe --speed 3 --drag 3 --room 20", {"dam": 0, "level": "none", "skimmed_percent": 20}),
        (
            "heat --heat 1 --hours 12 --facing sun --sunstance --dice 1,6,3,5",
            {"location": "hull", "total": 5, "level": "scratch"},
        ),
        ("heat --heat 2 --hours 12 --facing side --dice 3,6,5,4", {"location": "core", "total": 10, "level": "severe"}),
        ("heat --sun 6", {"heat": 0, "level": "none"}),
    ],
)
def test_worked_examples(cli, command, expected):
    answer = cli.json(f"calc {command}")
    assert {key: answer[key] for key in expected} == expected
    assert cli.text(f"calc {command}").strip()


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("missile --size 9 --range 6 --vector 4", "--range: Range 6 is too far"),
        ("distance 0,0 Z9-1-1", "TO: 'Z9-1-1' is off the sheet"),
        ("task --target eight", "--target: give a whole number"),
        ("task --target 8 --dice 1", "--dice: Too few dice"),
        ("task --target 8 --dice 1,2,3", "--dice: Too many dice"),
        ("task --target 8 --pool 999999999", "--pool: give a whole number from 0 to 12"),
        ("drift --at 1,1 --body large-gas-giant", "--at: 1,1 is inside the gas giant"),
        ("damage --dam 28 --dab 22 --location hul", "--location: Unknown value 'hul'. Did you mean 'hull'?"),
        ("aerobrake --speed 2 --drag 3", "--drag: drag runs from 1 up to the ship's speed"),
        ("heat --heat 1 --sunstance --facing away", "--sunstance"),
        ("missile --size 8 --range 1 --burst", "--burst: only a nuclear missile"),
        ("beam --size 8 --range 1 --laser 15", "--laser: Unknown laser"),
    ],
)
def test_a_refusal_names_the_option(cli, command, words):
    assert words in cli.refusal(f"calc {command}")


def test_the_odds_are_those_of_every_throw(cli):
    throws = [sum(sorted(dice)[1:]) for dice in product(range(1, 7), repeat=3)]
    assert Fraction(cli.json(f"calc {SHOT} --odds")["success"]) == Fraction(sum(t >= 7 for t in throws), 216)


def test_a_seed_repeats_a_roll(cli):
    rolls = [cli.json(f"calc task --target 8 --pool 8 --seed {seed}")["dice"] for seed in (1, 1, 2)]
    assert rolls[0] == rolls[1] != rolls[2]


def test_the_working_marks_what_is_not_the_authors(cli):
    assert "beam target number: house" in cli.text("calc beam --size 8 --range 3 --dice 3,3")
    assert "house" not in cli.text(f"calc {SHOT} --dice 5,6,2")


def test_rules_override_a_calculators_tables(cli, tmp_path):
    (tmp_path / "book.toml").write_text("[intercept.attack.beam_target]\n2 = { published = 11 }")
    command = f"calc beam --size 8 --range 3 --dice 3,3 --rules {tmp_path}/book.toml"
    assert cli.json(command)["needs"] == 3
    assert "beam target number" not in cli.text(command)


def test_a_drift_is_drawn(cli, tmp_path):
    cli.text(f"calc drift --at 3,0 --vector 0,2 --body large-planet --turns 3 --svg {tmp_path}/course.svg")
    assert all(f">{turn}</text>" in (tmp_path / "course.svg").read_text() for turn in range(4))


def typed(field):
    if field.choices or field.kind == "flag":
        return st.sampled_from([*dict(field.choices)] or ["on"])
    if field.kind == "line":
        return st.sampled_from([field.value, "0,0", "-99999,3", "0,999", "A1-1-1", "5,5", "20", "x"])
    low, high = field.least, field.most
    return st.sampled_from([low, high, max(low, 1), min(high, 4)]).map(str)


@pytest.mark.parametrize("calculator", CALCULATORS, ids=lambda calculator: calculator.name)
@given(data=st.data())
def test_any_question_is_answered_or_refused(calculator, data):
    form = form_of(calculator.question)
    needed = {key: typed(field) for key, field in form.items() if field.required}
    values = data.draw(
        st.fixed_dictionaries(needed, optional={key: typed(form[key]) for key in form if key not in needed})
    )
    asker = Asker("test", RULES, KeyedDice(b"seed"), str, odds_only=data.draw(st.booleans()))
    try:
        answer = calculator.answer(read_question(calculator.question, values, str), asker)
    except DriftlineError as refusal:
        assert any(key in str(refusal) for key in form)
    else:
        assert answer.headline
        assert sum(answer.facts.get("odds", {"": 1}).values()) == 1 or calculator.name == "location"


def test_the_lists_name_what_is_built_in(cli):
    sides = {each["name"]: each["sides"] for each in cli.json("scenarios")["scenarios"]}
    assert (len(sides), sides["duel"], sides["convoy"], sides["flight-school"]) == (13, ["A", "B"], list("ABC"), ["A"])
    sizes = {each["name"]: each["size"] for each in cli.json("ships")["ships"]}
    assert (len(sizes), sizes["scout"], sizes["far-trader"]) == (16, 8, 9)
    assert (
        "scout" in cli.text("ships") and "duel" in cli.text("scenarios") and "corsair" in cli.text("scenarios convoy")
    )
    assert "Did you mean 'scout'?" in cli.refusal("ships scuot")


def test_a_card_shows_each_values_origin(cli):
    lines = [" ".join(line.split()) for line in cli.text("ships 'Free Trader'").splitlines()]
    assert {"Thrust 1.8G", "G, turn by turn 2, 2, 2, 1 (inferred)", "Size 8 (house)"} <= set(lines)


def test_help_imports_neither_the_server_nor_numpy():
    command = [sys.executable, "-X", "importtime", "-m", "driftline", "--help"]
    ran = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in ran.stderr.splitlines()}
    assert "driftline.cli.app" in imported
    assert imported.isdisjoint({"numpy", "litestar", "uvicorn", "driftline.web"})
