"""The switches that go with a move, and what each does."""

from collections.abc import Iterator
from typing import NamedTuple

from driftline.core.words import counted
from driftline.intercept.messages.orders import Move
from driftline.intercept.messages.view import View
from driftline.intercept.rules.ship import Ship
from driftline.intercept.rules.terms import DISABLED


class Switch(NamedTuple):
    label: str
    # In the draft, and on the keyboard.
    key: str
    shortcut: str | None
    on: bool
    effect: str


def switches(view: View, ship: Ship, move: Move, hot: bool) -> list[Switch]:
    """A puzzle offers only what can matter in it: the power, against a picket's IR."""
    every = list(_every_switch(view, ship, move, hot))
    if feat := view.briefing.puzzle:
        return [it for it in every if it.on or (it.key == "dark" and feat.watch and feat.watch.sensor == "ir")]
    return every


def _every_switch(view: View, ship: Ship, move: Move, hot: bool) -> Iterator[Switch]:
    stance, runs = move.stance or ship.stance, ship.damage.power not in DISABLED
    yield Switch(
        "Pop in", "popped", "p", stance.popped_in, "behind armour, with no Visual, IR, radar, attack or defence"
    )
    if runs:
        yield Switch(
            "Power off", "dark", "d", not stance.power, "faint to IR, with no lasers, radar or drive but a rocket"
        )
    if hot and not stance.power:
        yield Switch("Radiators out", "radiators", None, stance.radiators, "sheds heat")
    steps = counted(view.rules.pilot.roll_steps, "step")
    yield Switch("Roll over", "roll", "r", move.roll, f"swaps left with right and top with bottom, for {steps} of turn")
