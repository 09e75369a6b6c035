"""Crowded, unlikely scenarios, with surrenders, standing orders and overrides at any prompt."""

from collections import Counter
from random import Random

import msgspec

from driftline.catalog.library import Library
from driftline.core.dice import KeyedDice, secret_from_seed
from driftline.core.errors import DriftlineError
from driftline.core.game import REFEREE
from driftline.intercept.messages.orders import Override, Surrender
from driftline.intercept.referee.game import INTERCEPT
from driftline.intercept.rules.terms import LEVELS, LOCATIONS
from tests.intercept.chaos import CHOOSERS, random_order, random_standing

CARDS = """
[cards.sectioned]
base = "system-defence-boat"
converted = true
dab = 18
sections.front = ["none", "crew", "surface", "none", "core", "none"]
sections.central = ["none", "surface", "none", "none", "power", "none"]
sections.rear = ["none", "thrust", "thrust", "none", "none", "none"]
sections.core = ["crew", "power"]
sections.arm = [15, 14, 13]

[cards.glider]
base = "corsair"
wings = 3
drive = { kind = "grav", g = 0.6 }
weapons = [{ mount = "top", kind = "regular" }, { mount = "fixed", kind = "cruise" }]
"""
FLOWN = ["scout", "corsair", "free-trader", "subsidized-merchant", "mercenary-cruiser", "sectioned", "glider"]
BODIES = [
    '{ kind = "large-planet", size = 1, air = true }',
    '{ kind = "small-planet", size = 0.1, at = [3, 2] }',
    '{ kind = "small-gas-giant", earth_masses = 0.001, at = [-7, 0] }',
]
STARTS = [
    "at = [0, 0]",
    "at = [1, 0], vector = [0, 2]",
    "at = [-3, 0], vector = [0, 1]",
    "zones = [[[0, 0], [6, 6]]]",
    *["at = [5, 5]"] * 4,
]
GOALS = ["", '{ kind = "points", landed = 1, out = 1 }', '{ kind = "escape" }', '{ kind = "board" }']


def odd_scenario(random):
    def either():
        return random.choice(["true", "false"])

    def ship():
        card, start = random.choice(FLOWN), random.choice(STARTS)
        return f'{{ card = "{card}", {start}, tracked = {either()}, prize = {either()} }}'

    text = f'turns = 6\nscale = "{random.choice(["normal", "large"])}"\nsun = {random.choice([0, 6, 9])}\n'
    text += f"bodies = [{', '.join(random.sample(BODIES, random.randrange(4)))}]\n"
    for side in "ABC":
        text += f"[sides.{side}]\ngoals = [{random.choice(GOALS)}]\nships = [{ship()}, {ship()}]\n"
    return text + f"passive = {either()}\n" + CARDS


def odd_override(random, ship):
    target, key, values = random.choice(
        [
            (ship, f"damage.{random.choice([*LOCATIONS, 'front-2'])}", LEVELS),
            (ship, "course.at", [[0, 0], [5, 5], [17, 0]]),
            (ship, "course.vector", [[0, 0], [3, 1]]),
            (ship, "record.gone", [None, "destroyed"]),
            (ship, "record.out", [None, "surrendered"]),
            (ship, "record.helpless_turns", [999]),
            (ship, "stance.power", [True, False]),
            (ship, "helm.drag", [0, 3]),
            (ship, "design.pool", [0]),
            ("rules", "missiles.regular.g", [0, 2]),
            ("rules", "sensors.scans", [0, 1]),
        ]
    )
    return Override(target=target, key=key, value=random.choice(values))


def next_state(state, seat, random, dice):
    luck, side = random.random(), random.choice(state.setup.scenario.seats)
    if luck < 0.1:
        try:
            return INTERCEPT.command(state, REFEREE, odd_override(random, random.choice(list(state.ships))), dice).state
        except DriftlineError as refusal:
            assert str(refusal).startswith("Override of"), "only the override itself may be refused"
    elif luck < 0.11 and any(ship.fighting for ship in state.views[side].ships.values()):
        return INTERCEPT.command(state, side, Surrender(), dice).state
    elif luck < 0.2:
        return INTERCEPT.command(state, side, random_standing(random), dice).state
    return INTERCEPT.apply(state, seat, random_order(state.views[seat], random), dice).state


def test_an_odd_game_ends_with_every_default_legal_and_can_be_saved():
    asked = Counter()
    for seed in range(30):
        random, dice, library = Random(seed), KeyedDice(secret_from_seed(seed)), Library()
        scenario = library.add_scenario(odd_scenario(random), "odd.toml")
        setup = library.setup(scenario, referee=True, diceless=seed % 5 == 1, stop_at_hit=seed % 7 == 2)
        state = INTERCEPT.start(setup, dice).state
        while state.result is None:
            seat = random.choice([seat for seat, view in state.views.items() if view.prompt])
            asked[state.views[seat].prompt.kind] += 1
            INTERCEPT.apply(state, seat, state.views[seat].prompt.default, dice)
            state = next_state(state, seat, random, dice)
        assert msgspec.json.decode(msgspec.json.encode(state), type=INTERCEPT.types.state) == state
    # Random pilots seldom match courses.
    assert set(asked) >= set(CHOOSERS) - {"dock"}
