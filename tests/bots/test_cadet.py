"""The cadet is the yardstick for every other bot, so its play is frozen."""

from pathlib import Path

import pytest

from tests.bots.arena import Game, setup_of
from tests.intercept.scene import GIANT, PLANET, ship


def contest(head, a, b, goal_a, goal_b='{ kind = "deny" }'):
    sides = f"[sides.A]\ngoals = [{goal_a}]\nships = [{a}]\n[sides.B]\ngoals = [{goal_b}]\nships = [{b}]"
    return f"open_forces = true\n{head}\n{sides}"


HOLD = '{ kind = "hold" }'
# Set-ups of their own, so that tuning a scenario does not move them.
CONTESTS = {
    "hold": contest(PLANET, ship(at=(9, 25)), ship(at=(-4, -26)), HOLD, HOLD),
    "land": contest(PLANET, ship("free-trader", (15, -26)), ship("corsair", (-3, 9)), '{ kind = "land" }'),
    "skim": contest(
        GIANT,
        ship(at=(5, -25), more="hydrogen = 0"),
        ship("system-defence-boat", (0, 15)),
        '{ kind = "skim", percent = 20 }',
    ),
}


FLOWN = Path(__file__).with_name("cadet-courses.txt")


def courses(name, seed):
    """Where the ships are, and what is damaged, at each turn's first decision."""
    lines = {}
    for state, _, _ in Game(setup_of(CONTESTS[name]), "cadet", seed=seed).decisions:
        ships = "; ".join(" ".join([it.id, str(it.course.at), *sorted(it.damage.parts)]) for it in state.ships.values())
        lines.setdefault(state.turn, f"{name} {seed}, turn {state.turn}: {ships}")
    return list(lines.values())


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", CONTESTS)
def test_the_cadet_still_flies_the_same_courses(name, seed):
    """A change of rule may move these. A change to the bots must not."""
    frozen = FLOWN.read_text(encoding="utf-8").splitlines()
    assert courses(name, seed) == [line for line in frozen if line.startswith(f"{name} {seed},")]
