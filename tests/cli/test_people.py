from fractions import Fraction
from importlib.resources import files

import pytest

RIFLE = "micro attack --combat 3 --weapon rifle --range 100 --survival 6"
LASER = "micro attack --combat 6 --weapon laser-rifle --range 100 --survival 7"
CUSTOMS = "micro task --trait 3 --difficulty 10 --grade 8:bribe:2000 --fails-on 5"

ANSWERS = {
    f"{RIFLE} --armor cloth --dice 4,4,3": {"result": "hit", "damage": 3, "points": 3, "condition": "fair"},
    f"{RIFLE} --armor cloth --points 3 --dice 5,4,3": {"result": "critical", "points": -3, "condition": "serious"},
    f"{RIFLE} --armor cloth --points=-3 --dice 4,4,4": {"points": -7, "condition": "critical"},
    f"{RIFLE} --evading --dice 3,3": {"result": "miss", "damage": 0},
    f"{RIFLE} --non-lethal --dice 4,4,5": {"stun_rounds": 5, "points": 6},
    f"{RIFLE} --armour jack,vacc-suit --tl 13 --odds": {"cannot_hurt": True, "damage_dice": 0},
    f"{LASER} --armor reflec --dice 1,2,4,4": {"result": "hit", "damage": 8},
    "micro new Ana --combat 3 --dice 6 --goal Rich --achieved 1 --xp 2": {"survival": 7, "worlds": 6, "xp": 3},
    f"{CUSTOMS} --dice 3,3": {"result": "bribe", "price": 2000, "chance": "13/18"},
    "micro task --trait 3 --target 11 --every 1min --dice 1,1,4,4": {"seconds": 120, "expected_seconds": "144"},
    "micro hazard fall --metres 9": {"damage": 6},
    "micro hazard blast --km 2": {"damage": 10},
    "micro hazard blast --km 0.5 --survival 7": {"destroyed": True, "points": -14},
    "micro hazard VACUUM --rounds 3 --survival 8": {"damage": 18, "blind": True},
    "micro hazard vacuum --rounds 3 --armor jack,vacc-suit": {"damage": 0},
    "micro hazard fire --per-round 3 --minutes 1": {"damage": 12},
    "micro hazard radiation --rads 300 --hours 5": {"damage": 5},
    "micro hazard disease --per-day 2 --dice 1,3,2,2": {"onset_days": 3, "days": 4, "damage": 8},
    "micro hazard disease --chance 2 --odds": {"chance": "1/3"},
    "micro hazard acid --time 1min --rounds 2": {"seconds": 90},
    "micro heal --survival 7 --points=-3 --tl 11 --hours 2 --dice 4,3": {"points": 4, "condition": "fair"},
    "micro heal --survival 7 --points 6 --tl 11 --hours 2 --dice 4,3": {"points": 7},
    "micro heal --survival 7 --points 1 --tl 7 --days 2 --sick --dice 1,1": {"points": 3},
    "micro heal --survival 7 --points=-9 --tl 13 --minutes 1 --dead-minutes 7 --dice 6": {"revived": True},
    "micro repair --tl 11 --structure 10 --points=-12 --price 99 --method 9 --dice 2": {
        "time": "2 days",
        "cost": 74.25,
    },
    "micro repair --tl 7 --condition serious --price 100 --odds": {"method": "moderate", "cost": 50},
    "micro tech 12": {"era": "high"},
    "micro tech c": {"tl": 12},
    "micro range 2 million km": {"band": "distant-orbit"},
    "micro date 360-1105 --add 1week --until 003-1106": {"date": "002-1106", "seconds_until": 86400},
    "classic wound 867 --damage 3D --dice 2,5,1 --stat str": {"stats": "067", "state": "out-of-action"},
    "classic wound 867 --current 857 --damage 3D --dice 2,5,1 --assign end,str,str": {"stats": "255", "zeros": 0},
    "classic wound 777 --damage 3D --dice 6,3,4 --stat str,end,dex": {"stats": "035", "first_blood": True},
    "classic wound 777 --current 034 --damage 1D --dice 3 --assign dex": {"stats": "004", "state": "seriously-wounded"},
    "classic wound 777 --current 677 --damage SMG --errata --dice 1,1,1,6": {"stats": "674", "first_blood": True},
    "classic wound 777 --damage 2D-8 --dice 4,4": {"stats": "777", "damage": 0},
    "classic recover 867 --current 067": {"stats": "467", "minutes": 10},
    "classic recover 777 --current 047": {"stats": "357"},
    "classic recover 777 --current 004": {"stats": "114", "minutes": 180},
    "classic recover 777 --current 004 --care facility --days 5 --dice 1,1,1,1,1": {"stats": "777"},
    "classic odds 777 --damage 3D": {"zeros": ["5/54", "119/144", "35/432", "0"]},
    "classic odds 777 --damage 3D --modifier 1": {"hit": "7/12"},
}

# The option that is named, and the cause.
REFUSALS = {
    "micro attack --combat 6 --weapon shotgun --range 200 --survival 7": ("--range", "reaches 150 m"),
    f"{RIFLE} --range -1": ("--range", "a number from 0"),
    f"{RIFLE} --range nan": ("--range", "give a number"),
    f"{RIFLE} --weapon riffle": ("--weapon", "rifle"),
    f"{RIFLE} --armor clth": ("--armor", "cloth"),
    f"{RIFLE} --combat -1": ("--combat", "from 0 to 99"),
    f"{RIFLE} --survival 0": ("--survival", "from 1"),
    f"{RIFLE} --points 7": ("--points", "not 7"),
    f"{RIFLE} --tool critical": ("--tool", "useless"),
    f"{RIFLE} --condition destroyed": ("--condition", "attempt nothing"),
    f"{RIFLE} --dice 7,1": ("--dice", "cannot show 7"),
    f"{RIFLE} --dice 4,4": ("--dice", "few"),
    f"{RIFLE} --dice 1,1,1": ("--dice", "many"),
    "micro new --combat 6 --worlds 6": ("--combat", "6, 3 and 1"),
    "micro new --achieved 1": ("--achieved", "no goal 1"),
    "micro task --trait 3 --difficulty hardish": ("--difficulty", "formidable"),
    "micro task --trait 3 --price -5": ("--price", "from 0"),
    "micro task --trait 3 --grade 8:bribe": ("--grade", "same target"),
    "micro task --trait 3 --grade 6:success": ("--grade", "name of its own"),
    "micro task --trait 3 --tool destroyed": ("--tool", "useless"),
    "micro task --trait 0 --target 16 --every 1h": ("--every", "never succeed"),
    "micro duel --combat 1,2,3 --damage 1D": ("--combat", "two values"),
    "micro duel --combat 3 --damage 2D+1": ("--damage", "whole dice"),
    "micro groups --count 31 --combat 3 --weapon club": ("--count", "from 1 to 30"),
    "micro hazard fall": ("--metres", "height"),
    "micro hazard vaccum": ("HAZARD", "vacuum"),
    "micro hazard acid --time soon": ("--time", "length of time"),
    "micro hazard lightning --metres 3": ("--metres", "nothing to do with lightning"),
    "micro hazard fall --metres 3 --km 1": ("--km", "nothing to do with fall"),
    "micro heal --survival 7 --points 1": ("--time", "how long"),
    "micro heal --survival 7 --points 1 --days -1": ("--days", "from 0"),
    "micro heal --survival 7 --points 1 --weeks 99999": ("--weeks", "1,000 years"),
    "micro heal --survival 7 --points=-14 --days 1": ("--points", "destroyed"),
    "micro heal --survival 99 --points 1 --tl 13 --time 1h --odds": ("--time", "at most 50 dice"),
    "micro repair --tl 9 --condition destroyed": ("--condition", "destroyed"),
    "micro repair --tl 9 --structure 5 --points=-10": ("--points", "destroyed"),
    "micro repair --tl 9 --condition fair --structure 5 --points=-1": ("--condition", "not both"),
    "micro repair --tl 9 --condition serious --method 13": ("--method", "from 0 to 9"),
    "micro tech -1": ("Error: TL", "from 0 to 33"),
    "micro range far": ("DISTANCE", "not a distance"),
    "micro date 366-1105": ("DATE", "001 to 365"),
    "classic wound 8O7 --damage 3D": ("STATS", "8O7"),
    "classic wound 807 --damage 3D": ("STATS", "DEX"),
    "classic wound 777 --current 787 --damage 3D": ("--current", "7 at full health"),
    "classic wound 777 --damage 1d20": ("--damage", "six-sided"),
    "classic wound 777 --damage 1D --assign str": ("--assign", "first blood"),
    "classic wound 777 --current 077 --damage 1D --assign str": ("--assign", "already at zero"),
    "classic wound 777 --damage 2D --dice 6,6 --stat str": ("--stat", "Too few"),
    "classic recover 777 --current 004 --care medic": ("--care", "Medical-3"),
    "classic odds 777 --damage 17D": ("--damage", "at most 16"),
    "classic groups --count 2 --weapon club --stats 707": ("--stats", "DEX"),
}


@pytest.mark.parametrize(("command", "facts"), ANSWERS.items(), ids=list(ANSWERS))
def test_each_answer(cli, command, facts):
    answer = cli.json(command)
    assert {key: answer[key] for key in facts} == facts


@pytest.mark.parametrize(("command", "words"), REFUSALS.items(), ids=list(REFUSALS))
def test_a_refusal_names_the_option_and_the_cause(cli, command, words):
    message = cli.refusal(command)
    assert [word for word in words if word not in message] == [], message


def test_a_duel_is_given_in_exact_fractions(cli):
    answer = cli.json("micro duel --combat 6,3 --damage 1D,2D")
    chances = [Fraction(answer[key]) for key in ("a_wins", "b_wins", "both_out")]
    assert sum(chances) == 1
    assert chances == pytest.approx([0.792228963872, 0.180523660034, 0.027247376094], abs=1e-11)


def test_an_attack_is_printed_with_its_working_and_its_odds(cli):
    text = cli.text(f"{RIFLE} --armor cloth --dice 4,4,3")
    assert "3D rifle, -2D cloth" in text and "A hit for 3: 3 of 6 left, Fair." in text and "5/18" in text


@pytest.mark.parametrize("name", ["weapons", "Armour", "difficulties", "medicine", "hazards", "tech-levels", "ranges"])
def test_each_list_is_printed_whole(cli, name):
    text = cli.text(f"micro list {name}")
    assert [row for row in cli.json(f"micro list {name}")["rows"] if row[0] not in text] == []


def test_groups_are_simulated_with_an_interval_and_a_seed_repeats_them(cli):
    command = "micro groups --count 1,2 --combat 3,1 --weapon carbine,cutlass --fights 20 --seed 4"
    answer = cli.json(command)
    assert answer == cli.json(command)
    assert answer["wins"]["A"]["low"] < answer["wins"]["A"]["rate"] < answer["wins"]["A"]["high"]


def test_a_classic_fight_takes_its_modifiers_from_a_rules_file(cli):
    example = files("driftline") / "personal/data/example-modifiers.toml"
    command = "classic groups --count 1 --weapon rifle --skill=-3 --armor cloth,none --fights 20 --seed 1"
    assert cli.json(command)["wins"]["B"]["count"] > 0
    assert cli.json(f"{command} --rules '{example}'")["wins"]["B"]["count"] < cli.json(command)["wins"]["B"]["count"]
