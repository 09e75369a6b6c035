"""What must hold in every game, whatever is played."""

from functools import reduce
from random import Random

import msgspec
import pytest

from driftline.catalog.library import Library
from driftline.core.dice import KeyedDice, secret_from_seed
from driftline.core.game import REFEREE
from driftline.intercept.messages.orders import Surrender
from driftline.intercept.referee.game import INTERCEPT
from tests.intercept.chaos import random_order, random_standing
from tests.intercept.scene import EVERY_PLACE

LIBRARY = Library()
LIBRARY.add_scenario(
    EVERY_PLACE
    + """[sides]
A.ships = [{ card = "mother", at = [8, -8], hydrogen = 2 }, { card = "shuttle", aboard = "A1" }]
B.ships = [{ card = "raider", at = [3, -3], hydrogen = 0, tracked = true }]
C.ships = [{ card = "depot", at = [6, 0], keeps = "square", sells = true, tracked = true }]
""",
    "every-place.toml",
)
GAMES = [(name, seed) for name in LIBRARY.scenario_names() for seed in range(4)]


def reloaded(value, kind):
    return msgspec.json.decode(msgspec.json.encode(value), type=kind)


def random_game(name, seed):
    """Yields each step, with the state before it and a function that takes the same step from any state."""
    random, dice = Random(seed), KeyedDice(secret_from_seed(seed))
    step = INTERCEPT.start(LIBRARY.setup(name, referee=seed % 2 == 1, diceless=seed % 4 == 3), dice)
    yield None, None, step
    while (state := step.state).result is None:
        waiting = [seat for seat in INTERCEPT.seats(state) if state.views[seat].prompt]
        assert waiting, "an unfinished game always has an open prompt"
        seat, luck = random.choice(waiting), random.random()
        if luck < 0.002 and any(ship.fighting for ship in state.views[seat].ships.values()):
            method, sent = INTERCEPT.command, Surrender()
        elif luck < 0.06:
            method, sent = INTERCEPT.command, random_standing(random)
        else:
            method, sent = INTERCEPT.apply, reloaded(random_order(state.views[seat], random), INTERCEPT.types.order)

        def take(state, method=method, seat=seat, sent=sent):
            return method(state, seat, sent, dice)

        step = take(state)
        yield state, take, step


@pytest.mark.parametrize(("name", "seed"), GAMES)
def test_a_random_game_ends_and_every_default_is_legal(name, seed):
    dice = KeyedDice(secret_from_seed("defaults"))
    for _, _, step in random_game(name, seed):
        for seat, view in step.state.views.items():
            if view.prompt:
                after = INTERCEPT.apply(step.state, seat, view.prompt.default, dice).state.views[seat]
                assert after.prompt is None or after.prompt.number > view.prompt.number
    assert step.state.turn <= step.state.setup.scenario.turns
    assert all(view.over and view.prompt is None for view in step.state.views.values())


@pytest.mark.parametrize(("name", "seed"), GAMES[::2])
def test_saving_and_loading_at_any_point_changes_nothing(name, seed):
    for before, take, step in random_game(name, seed + 10):
        if before is not None:
            loaded = reloaded(before, INTERCEPT.types.state)
            assert loaded == before
            assert take(loaded) == step


@pytest.mark.parametrize(("name", "seed"), GAMES[1::2])
def test_a_view_is_the_fold_of_its_reports_and_knows_its_own_ships(name, seed):
    feeds = {}
    for _, _, step in random_game(name, seed + 20):
        for seat, reports in step.reports.items():
            feeds.setdefault(seat, []).extend(reloaded(report, INTERCEPT.types.report) for report in reports)
        state = step.state
        for seat in INTERCEPT.seats(state):
            assert state.views[seat].ships == {k: s for k, s in state.ships.items() if seat in (s.side, REFEREE)}
            assert state.views[seat].volleys == {k: v for k, v in state.volleys.items() if seat in (v.side, REFEREE)}
    assert set(feeds) == set(INTERCEPT.seats(state))
    for seat, feed in feeds.items():
        assert reduce(INTERCEPT.fold, feed, None) == state.views[seat]
