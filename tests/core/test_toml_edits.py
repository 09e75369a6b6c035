"""A change to a person's file touches only the lines that it must."""

import tomllib
from copy import deepcopy
from difflib import ndiff
from importlib.resources import files
from random import Random

import pytest

from driftline.core.toml_edits import rewritten

FILE = """\
# Mine.
Title = 'Raid'  # for now
turns = { published = 0x1E }
plant.signature = -3

[[bodies]]
kind = "moon"
# Its air is thin.

# The attackers.
[sides.A]
goals = [{ kind = "land", Hull = 'light' }]
ships = [
  { card = "scout", name = "One" }, # the leader
  { card = "corsair" }, # the muscle
]

[cards.quick]
base = "scout"

# The defenders.
[sides.B]
title = "Port"

# The guard.
[[sides.B.ships]]
card="boat"

# The reserve.
[[sides.B.ships]]
card="cruiser"
"""
SCENARIOS = sorted(files("driftline").joinpath("intercept/data/scenarios").iterdir(), key=str)


def changed_lines(change):
    wanted = tomllib.loads(FILE)
    change(wanted)
    lines = ndiff(FILE.splitlines(), rewritten(FILE, wanted).splitlines())
    return [line for line in lines if line[0] in "+-" and line[1:].strip()]


@pytest.mark.parametrize(
    ("change", "lines"),
    [
        (lambda it: None, []),
        (lambda it: it.update(Title="War"), ["- Title = 'Raid'  # for now", '+ Title = "War"  # for now']),
        (lambda it: it["plant"].update(kind="other"), ['+ plant.kind = "other"']),
        (lambda it: it["sides"]["A"]["ships"].pop(0), ['-   { card = "scout", name = "One" }, # the leader']),
        (lambda it: it["sides"]["B"]["ships"].pop(0), ["- # The guard.", "- [[sides.B.ships]]", '- card="boat"']),
        (lambda it: it["sides"].update(C={"passive": True}), ["+ [sides.C]", "+ passive = true"]),
        (
            lambda it: it["sides"]["A"]["goals"][0].update(body="Io"),
            [
                """- goals = [{ kind = "land", Hull = 'light' }]""",
                """+ goals = [{ kind = "land", Hull = 'light', body = "Io" }]""",
            ],
        ),
    ],
)
def test_only_what_differs_is_written_again(change, lines):
    assert sorted(changed_lines(change)) == sorted(lines)


def test_a_comment_stays_above_its_table():
    wanted = tomllib.loads(FILE)
    wanted["bodies"][0]["air"] = True
    wanted["bodies"].append({"kind": "comet"})
    wanted["sides"]["B"]["brief"] = "Hold."
    text = rewritten(FILE, wanted)
    assert 'air = true\n\n[[bodies]]\nkind = "comet"\n\n# The attackers.\n[sides.A]' in text
    assert 'brief = "Hold."\n\n# The guard.\n' in text


def test_a_new_file_is_laid_out_as_a_person_would():
    ships = [{"card": "scout", "name": "A ship with a long name", "at": [0, y]} for y in (1, 2)]
    sides = {"A": {"ships": ships}, "B": {"script": {"kind": "still"}}}
    assert rewritten("", {"bodies": [{"kind": "moon"}, {"kind": "comet"}], "sides": sides, "title": 'A "raid"'}) == (
        'title = "A \\"raid\\""\n\n[[bodies]]\nkind = "moon"\n\n[[bodies]]\nkind = "comet"\n\n[sides.A]\nships = [\n'
        '  { card = "scout", name = "A ship with a long name", at = [0, 1] },\n'
        '  { card = "scout", name = "A ship with a long name", at = [0, 2] },\n'
        ']\n\n[sides.B]\nscript = { kind = "still" }\n'
    )


def containers(value):
    if isinstance(value, dict | list):
        yield value
        for item in value.values() if isinstance(value, dict) else value:
            yield from containers(item)


@pytest.mark.parametrize(
    "text", [FILE, 'sides.A.ships = [{ card = "a", crew.skill = 1 }]', *SCENARIOS[:3]], ids=range(5)
)
def test_any_run_of_changes_gives_the_file_that_was_wanted(text):
    dice, text = Random(1), text if isinstance(text, str) else text.read_text("utf-8")
    for turn in range(40):
        wanted = tomllib.loads(text)
        part = dice.choice(list(containers(wanted)))
        key = dice.choice(list(part) if isinstance(part, dict) else range(len(part))) if part else None
        if key is not None and dice.random() < 0.3:
            del part[key]
        elif isinstance(part, dict):
            part[f"key {turn}"] = dice.choice([1, "x # y", [1, 2], {"a": True}, [{"a": 1}], {"a": {"b": 1}}])
        else:
            part.insert(key or 0, deepcopy(part[key]) if part else 1)
        text = rewritten(text, wanted)
        assert tomllib.loads(text) == wanted


def test_a_table_joins_dotted_keys_that_have_other_keys_below_them():
    text = "zones.buoy = { at = [2, -1] } # near\nturns = 3\n"
    wanted = {"zones": {"buoy": {"at": [2, -1]}, "rock": {"at": [1, 1]}}, "turns": 3}
    assert rewritten(text, wanted) == text.replace("turns", "zones.rock = { at = [1, 1] }\nturns")
