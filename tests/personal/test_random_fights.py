"""The promises of the Game protocol, and of the page, in any fight at all."""

import itertools
import random

import msgspec
import pytest

from driftline.core.game import REFEREE
from driftline.personal.fight import messages as m
from driftline.personal.fight.aiming import forecasts, take_aim
from driftline.personal.fight.game import FIGHT, State, outcome
from driftline.table import Facts, FeedEntry
from driftline.web.room import Seat
from driftline.web.rooms.fight.page import draw
from tests.personal.chaos import SEATS, random_steps

both_systems = pytest.mark.parametrize("system", ["micro", "classic"])


def saved(value, into):
    return msgspec.json.decode(msgspec.json.encode(value), type=into)


@both_systems
@pytest.mark.parametrize("seed", range(12))
def test_any_fight_ends_saves_and_tells_each_seat_its_view(system, seed):
    views = dict.fromkeys(SEATS)
    for step in random_steps(system, seed):
        assert saved(step.state, State) == step.state
        for seat in SEATS:
            for report in step.reports[seat]:
                views[seat] = FIGHT.fold(views[seat], saved(report, m.Report))
            assert views[seat] == FIGHT.view(step.state, seat)
        assert sum(view.prompt is not None for view in views.values()) == (FIGHT.result(step.state) is None)
    assert all(view.over for view in views.values())
    assert outcome(step.state).bodies.keys() == step.state.scene.people.keys()


@both_systems
def test_the_odds_of_an_attack_add_up_to_one(system):
    states = [step.state for seed in range(4) for step in itertools.islice(random_steps(system, seed), 20)]
    asked = [(state.scene, state.open.prompt) for state in states if state.open]
    attacks = [(scene, prompt) for scene, prompt in asked if isinstance(prompt.default, m.Attack)]
    assert len(attacks) > 5
    for scene, prompt in attacks:
        for forecast in forecasts(scene, take_aim(scene, scene.people[prompt.person], prompt.default)):
            assert sum(forecast.after.values()) == 1


@both_systems
@pytest.mark.parametrize("seed", range(4))
def test_any_fight_can_be_drawn_with_any_options_and_names_stay_text(system, seed):
    chance = random.Random(seed)
    for step in random_steps(system, seed, wild=40):
        name = chance.choice([REFEREE, step.state.scene.progress.awaited or "Ann"])
        players, awaited = dict.fromkeys(SEATS, "human"), {} if name == REFEREE else None
        table = {"players": players, "referee": True, "bots": (), "first_turn": 0, "rewinds": 0, "undo": None}
        facts = Facts(kind="fight", title="<b>", seat=name, awaited=awaited, **table)
        options = {
            "target": chance.choice(["", "p2", "p3", "gone"]),
            "edit": chance.choice(["p1", *step.state.scene.people]),
            "weapon": chance.choice(["bare-hands", "nonsense"]),
            "spot": chance.choice(["", "3,4", "nan,1", "1e99,0"]),
            "place": chance.choice(["", "str", "str,str,str,str", "what"]),
            "size": chance.choice(["370,240", "-5,0", "x"]),
        }
        feed = [FeedEntry(cursor, report) for cursor, report in enumerate(step.reports[name])]
        page = draw(Seat("game", name, FIGHT.view(step.state, name), None, False, facts, feed, options, False))
        assert "&lt;i&gt;" in page or not any("<i>" in person.name for person in step.state.scene.people.values())
        assert "<i>" not in page
