"""Each reason that a hint gives is true of its order, over whole games and in the corners of random ones."""

import re
from collections import Counter
from itertools import islice

import pytest
from msgspec.structs import replace

from driftline.bots.admiral.hints import hint
from driftline.bots.admiral.judgement import appraise
from driftline.bots.airmanship import burns, split_burns
from driftline.core.odds import percent
from driftline.intercept.messages.orders import Declare, Locate
from driftline.intercept.messages.prompts import HelmPrompt, LocatePrompt
from driftline.intercept.planning.attacks import attack_odds, solve
from driftline.intercept.planning.moves import move_options, plot_move
from driftline.intercept.rules.grid import distance, square_name
from driftline.intercept.rules.space import in_shadow
from tests.bots.arena import LIBRARY, Game
from tests.intercept.scene import PLANET, Scene, seen, ship
from tests.intercept.test_random_games import random_game

FATES = {"off-sheet": "leaves the sheet", "swallowed": "falls into the gas giant", "crashed": "crashes"}


def move_claims(view, own, order, reason):
    """For each thing that a move's reason may say, whether it holds."""
    planned = plot_move(view, own, order)
    at, errand = planned.course.at, appraise(view).plan.errand
    if planned.ending in FATES and errand.purpose != "leave":
        assert FATES[planned.ending] in reason
    if named := re.search(r" to ([A-Z]\d+-\d-\d)", reason):
        assert named[1] == square_name(at, view.space.sheet)
    whole = burns(view, own)
    late = errand.turns_to_go(at, planned.course.vector) - min(
        errand.turns_to_go(burn.at, burn.vector) for burn in (*whole, *split_burns(view, own, whole))
    )
    zones = [zone for goal in view.goals if (zone := goal.zone())]
    return {
        "your quickest way": lambda: late <= 0.25,
        "as near to the scoring zone": lambda: late <= 0.25,
        "not the quickest way": lambda: late > 0,
        "to a landing": lambda: errand.purpose == "land" and planned.ending not in FATES,
        "ends in the scoring zone": lambda: zones[0].holds(at),
        "no other square": lambda: {option.plot.course.at for option in move_options(view, own)} == {at},
        "no move does better": lambda: all(it.plot.ending != "flying" for it in move_options(view, own)),
        "The shadow makes": lambda: in_shadow(view.space, at),
        "weapons should bear": lambda: any(distance(it.course.at, at) <= 40 for it in view.tracks.values()),
        "missiles in flight": lambda: view.volley_tracks,
        "With the power off": lambda: not planned.stance.power,
    }


def fire_claims(view, own, order, reason):
    fired = {index for attack in order.attacks for index in attack.weapons}
    for attack in order.attacks:
        odds = attack_odds(view, own, attack)
        assert odds.hit > 0
        assert f"{percent(odds.hit)} to hit" in reason
    for option in view.prompt.options:
        if option.weapons and fired.isdisjoint(option.weapons):
            assert f"Hold the {solve(view, own, option).name}:" in reason
    return {"give you away": lambda: not own.tracked, "missiles that may follow": lambda: own.tracked}


def checked(views):
    """Check the hint for each view's prompt, and count the claims that were put to the test."""
    met = Counter()
    for view in views:
        if view.prompt and (claims := {"move": move_claims, "attack": fire_claims}.get(view.prompt.kind)):
            order, reason = hint(view)
            for words, holds in claims(view, view.ships[view.prompt.ship], order, reason).items():
                assert words not in reason or holds(), reason
                met[words] += words in reason
    return met


# The advanced school shows hints of its own.
@pytest.mark.parametrize("name", [name for name in LIBRARY.scenario_names() if name != "advanced-school"])
def test_every_reason_is_true_of_its_order(name):
    played = [state.views[seat] for state, seat, _ in Game(LIBRARY.setup(name), "cadet").decisions]
    wild = [view for _, _, step in islice(random_game(name, 2), 60) for view in step.state.views.values()]
    met = checked([*played, *wild])
    assert met["your quickest way"] + met["as near to the scoring zone"]


def test_a_ship_that_cannot_stay_on_the_sheet_is_not_promised_a_landing():
    scene = Scene(PLANET, goals={"A": '{ kind = "land" }'}, A=ship(at=(15, 0), vector=(9, 0)), B=ship(at=(-9, 9)))
    scene.until("A", "move")
    reason = hint(scene.view("A")).reason
    assert reason.endswith("The ship leaves the sheet: no move does better.")
    assert "landing" not in reason


def test_a_missile_that_cannot_hit_is_not_fired_to_draw_a_lasers_fire():
    stricken = "crew.tactics = 6, damage = { surface = 'severe', crew = 'severe' }, crew.skill = 0"
    scene = Scene(A=seen(more=stricken), B=seen(at=(0, 3), facing="s", more="damage.hull = 'critical'"))
    scene.until("A", "attack")
    view = scene.view("A")
    [missile] = [option for option in view.prompt.options if option.weapons == (1,)]
    assert attack_odds(view, scene.ship("A1"), missile).hit == 0
    order, reason = hint(view)
    assert (1,) not in [attack.weapons for attack in order.attacks]
    assert "Hold the Snap missile" in reason


def test_a_ship_that_cannot_turn_is_not_promised_the_initiative():
    sides = {"A": seen(at=(9, 9), more="damage.hull = 'critical'"), "B": seen(at=(9, 12), facing="s")}
    view = Scene(PLANET, goals={"A": '{ kind = "land" }'}, **sides).view("A")
    prompt = HelmPrompt(number=1, ship="A1", default=Declare(roll=True), most_drag=0)
    reason = hint(replace(view, prompt=prompt)).reason
    assert "initiative" not in reason and "cannot turn" in reason


def test_a_location_is_called_the_costliest_only_by_its_figures():
    view = Scene(A=seen(), B=seen(at=(0, 3), facing="s")).view("A")
    prompt = LocatePrompt(number=1, target="T-1", parts=("hull", "core"), hit="fair", default=Locate(part="hull"))
    assert hint(replace(view, prompt=prompt)).reason == "Hit the Hull: the admiral can tell no part to be better."
