"""The cadet is the yardstick for every other bot, so its play is frozen."""

from hashlib import sha256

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


@pytest.mark.parametrize(
    ("name", "fingerprint"), [("hold", "af9f66418796"), ("land", "17b9e394f8bc"), ("skim", "a712dfc15bc8")]
)
def test_the_cadet_still_flies_the_same_courses(name, fingerprint):
    """A change of rule may move these. A change to the bots must not."""
    ends = [
        [(it.course.at, sorted(it.damage.parts)) for it in state.ships.values()]
        for seed in range(4)
        for state, _, _ in Game(setup_of(CONTESTS[name]), "cadet", seed=seed).decisions
    ]
    assert sha256(repr(ends).encode()).hexdigest()[:12] == fingerprint
