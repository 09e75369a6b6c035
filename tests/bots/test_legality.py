"""The bots give only legal orders, whatever they are asked to play, and remember nothing."""

import os
import subprocess
import sys
from itertools import islice

import msgspec
import pytest

from driftline.bots.admiral.hints import hint
from driftline.bots.captain.belief import enemy_map
from driftline.catalog.battles import KIND, make_bot
from driftline.core.dice import KeyedDice, secret_from_seed
from driftline.intercept.messages.view import View
from driftline.intercept.referee import events
from driftline.intercept.referee.game import INTERCEPT
from tests.bots.arena import BOTS, LIBRARY, Game, setup_of
from tests.intercept.scene import AIRLESS, GIANT, PLANET, seen, ship
from tests.intercept.test_random_games import random_game


def sides(*fleets, goals=""):
    return "".join(
        f"[sides.{name}]\ngoals = [{goals}]\nships = [{fleet}]\n" for name, fleet in zip("ABCDEF", fleets, strict=False)
    )


def refit(changes, head="turns = 8"):
    odd = sides(ship("odd", (-5, 3)), ship("odd", (4, -3)))
    return f'{head}\n{PLANET}\n[cards.odd]\nbase = "scout"\n{changes}\n{odd}'


PAIR = sides(ship(at=(-6, 8)), ship(at=(7, -9)))
FLEETS = (", ".join(ship(card, (x, y)) for x, card in enumerate(LIBRARY.card_names())) for y in (-7, 7))
ODD_SCENARIOS = {
    "empty space, forces unknown": "turns = 12\n" + PAIR,
    "alone": "turns = 3\n" + sides(ship()),
    "a sheet of one box": "turns = 6\nsheet = [5, 5]\n" + sides(ship(at=(-2, 2)), ship(at=(2, -2))),
    "the largest sheet": "turns = 3\nsheet = [125, 125]\n" + sides(ship(at=(-62, 62)), ship(at=(62, -62))),
    "too fast to stop": "turns = 3\n" + sides(seen(vector=(40, -20)), seen(at=(1, 1), vector=(0, 9))),
    "no sun": f"turns = 8\nsun = 0\n{AIRLESS}\n" + PAIR,
    "a hot sun": f"turns = 8\nsun = 10\n{PLANET}\n" + PAIR,
    "a giant at large scale": f'turns = 8\nscale = "large"\n{GIANT}\n'
    + sides(ship(at=(-6, 8), more="hydrogen = 0"), ship("corsair", (7, -9)), goals='{ kind = "skim", percent = 20 }'),
    "a giant and its moon": "turns = 8\nopen_forces = true\nbodies = ["
    + '{ kind = "large-gas-giant", earth_masses = 300, at = [0, -15] },'
    + '{ kind = "small-planet", size = 2, at = [0, 15] }]\n'
    + sides(ship(at=(-6, 8)), ship(at=(9, 0)), goals='{ kind = "land" }'),
    "fleets of every card": "turns = 2\nopen_forces = true\n" + sides(*FLEETS),
    "six sides": "turns = 3\n" + sides(*(ship(at=(3 * n - 8, n % 2 * 5)) for n in range(6))),
    "converted ships": "turns = 6\n"
    + sides(seen("gurps-freighter"), f"{seen(at=(2, 1))}, {seen('gurps-freighter', (0, 2))}"),
    "wrecks": "turns = 4\n"
    + sides(
        seen(more='damage = { power = "critical", core = "destroyed" }'),
        seen(at=(2, 0), more='damage.hull = "critical"'),
    ),
    "a grav drive": refit('drive = { kind = "grav", g = 2 }'),
    "no drive": refit('drive = { kind = "none", g = 0 }'),
    "a quarter of a G": refit("drive.g = 0.25"),
    "twelve G": refit("drive.g = 12", "turns = 3"),
    "a rocket nearly dry": refit('drive = { kind = "fission", g = 2, reaction_mass = 3 }'),
    "unarmed": refit("weapons = []\npool = 0"),
    "unseeable, for longer than a view remembers": refit("stealth.hull = 40", "turns = 48\nopen_forces = true"),
}


@pytest.mark.parametrize("diceless", [False, True])
@pytest.mark.parametrize("name", LIBRARY.scenario_names())
@pytest.mark.parametrize("bot", BOTS)
def test_every_built_in_scenario_is_played_to_its_end_with_legal_orders(bot, name, diceless):
    game = Game(LIBRARY.setup(name, diceless=diceless), bot, seed=2 + diceless)
    assert any(order.thrust != (0, 0) for order in game.orders(kind="move"))


@pytest.mark.parametrize("name", ODD_SCENARIOS)
@pytest.mark.parametrize("bot", BOTS)
def test_a_users_odd_scenario_is_played_to_its_end_with_legal_orders(bot, name):
    # A ship with no drive may never have a move to choose.
    assert Game(setup_of(ODD_SCENARIOS[name]), bot).orders(kind="scan" if name == "no drive" else "move")


@pytest.mark.parametrize(
    "name", ["a sheet of one box", "a hot sun", "wrecks", "no drive", "twelve G", "a rocket nearly dry", "six sides"]
)
def test_the_admiral_plays_an_odd_scenario_to_its_end_with_legal_orders(name):
    assert Game(setup_of(ODD_SCENARIOS[name]), "admiral").decisions


@pytest.mark.parametrize("name", ["duel", "convoy", "skim-and-run"])
def test_a_hint_is_a_legal_order_with_a_reason_and_leaves_standing_orders_alone(name):
    dice = KeyedDice(secret_from_seed(1))
    for state, seat, _ in Game(LIBRARY.setup(name), "captain", "cadet").decisions:
        order, reason = hint(state.views[seat])
        assert reason[0].isupper() and reason.endswith(".")
        assert INTERCEPT.apply(state, seat, order, dice).state.views[seat].standing == state.views[seat].standing
        assert all(0 < chance <= 1 for chance in enemy_map(state.views[seat]).values())


@pytest.mark.parametrize("name", LIBRARY.scenario_names())
@pytest.mark.parametrize("seed", [1, 3])
def test_a_bot_or_a_hint_can_take_over_from_any_play_at_all(name, seed):
    dice, bots = KeyedDice(secret_from_seed(1)), [make_bot(bot, 0) for bot in BOTS]
    for state in (step.state for _, _, step in islice(random_game(name, seed), 90)):
        for seat, view in state.views.items():
            if view.prompt:
                for order in (hint(view).order, *(bot.order(view) for bot in bots)):
                    assert INTERCEPT.apply(state, seat, order, dice).state.views[seat].prompt != view.prompt


@pytest.mark.parametrize("bot", BOTS)
def test_no_ship_is_flown_off_the_sheet_or_into_a_body_in_a_quiet_game(bot):
    for body in (PLANET, GIANT):
        text = f'turns = 20\n{body}\n[cards.odd]\nbase = "system-defence-boat"\nweapons = []\n'
        game = Game(setup_of(text + sides(ship("odd", (-9, 20), (2, -5)), ship("odd", (12, -20), (3, 3)))), bot)
        assert not game.happened(events.Departed)
        assert not any(it.record.crashed for it in game.state.ships.values())


@pytest.mark.parametrize("bot", BOTS)
def test_the_same_seed_gives_the_same_orders_and_another_does_not(bot):
    first, again, other = (Game(LIBRARY.setup("duel"), bot, seed=seed).orders() for seed in (4, 4, 5))
    assert first == again != other


@pytest.mark.parametrize("bot", [*BOTS, "admiral"])
def test_a_bot_made_afresh_in_another_process_gives_the_same_orders(bot):
    """The views go in backwards, so no cache is filled as it was in play."""
    decisions = Game(LIBRARY.setup("duel"), bot, seed=6).decisions[::-1]
    program = (
        "import sys, msgspec; from driftline.catalog.battles import make_bot;"
        f"from {View.__module__} import View;"
        "views = msgspec.json.decode(sys.stdin.buffer.read(), type=list[View]);"
        f"sys.stdout.buffer.write(msgspec.json.encode([make_bot({bot!r}, 6).order(view) for view in views]))"
    )
    views = msgspec.json.encode([state.views[seat] for state, seat, _ in decisions])
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    done = subprocess.run(
        [sys.executable, "-c", program], input=views, capture_output=True, check=True, env=environment
    )
    assert done.stdout == msgspec.json.encode([order for _, _, order in decisions])


def test_a_table_offers_every_bot_but_the_captains_overt_twin():
    assert KIND.bots == ("drifter", "cadet", "captain", "admiral")
    assert type(make_bot("captain-overt", 0)) is type(make_bot("captain", 0))
