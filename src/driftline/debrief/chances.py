"""A side's chance of winning, from its view: a logistic model of `signs`, fitted by `benchmarks/chances.py`."""

import tomllib
from collections.abc import Mapping
from functools import cache
from math import exp

from driftline.core.game import REFEREE, Result
from driftline.core.text import built_in_text
from driftline.debrief.signs import role_of, signs_of
from driftline.intercept.messages.view import View

WEIGHTS_FILE = "debrief/data/chances.toml"
# How far each bot plans ahead, with the cadet at 0 and the captain at 1.
_CRAFT = {"cadet": 0, "captain": 1, "admiral": 1.3}
_UNKNOWN_CRAFT = 0.5
# Nothing that a side can see makes the end certain.
_DOUBT = 0.01


def chance(view: View, players: Mapping[str, str] | None = None) -> float:
    """A draw counts as an equal share. `players` is who plays each side, which every seat is told."""
    if view.result:
        return share_won(view, view.result)
    signs, weights = evidence(view, players or {}), _weights()
    tables = [weights.get(group, {}) for group in groups_of(view)]
    log_odds = sum(value * table.get(name, 0) for table in tables for name, value in signs.items())
    return min(1 - _DOUBT, max(_DOUBT, 1 / (1 + exp(-max(-30, min(30, log_odds))))))


def share_won(view: View, result: Result) -> float:
    if result.winners:
        return (view.seat in result.winners) / len(result.winners)
    level = [side for side in view.briefing.sides if side.goals and side.name not in result.behind]
    return (view.seat not in result.behind) / max(2, len(level))


def groups_of(view: View) -> tuple[str, str, str]:
    """The tables whose weights add up for this view. Only a built-in scenario's sides have the last."""
    return "all", role_of(view), f"{view.briefing.scenario}/{view.seat}"


def evidence(view: View, players: Mapping[str, str]) -> dict[str, float]:
    """The view's signs, and who is playing. A person is taken to be a match for the bot that they chose."""
    ours = players.get(view.seat, "")
    others = [player for seat, player in players.items() if seat not in (view.seat, REFEREE)]
    theirs = max((_CRAFT[player] for player in others if player in _CRAFT), default=_CRAFT.get(ours, _UNKNOWN_CRAFT))
    signs = signs_of(view)
    left = 1 - signs.get("clock", 0)
    return signs | {
        "our_craft": _CRAFT.get(ours, theirs) - _UNKNOWN_CRAFT,
        "their_craft": theirs - _UNKNOWN_CRAFT,
        "edge": (_CRAFT.get(ours, theirs) - theirs) * left,
        "drifter": (ours == "drifter") - (set(others) == {"drifter"}),
    }


@cache
def _weights() -> dict[str, dict[str, float]]:
    return tomllib.loads(built_in_text(WEIGHTS_FILE))
