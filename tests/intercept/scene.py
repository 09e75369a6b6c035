"""A small battle for a test, played through the real referee with scripted dice."""

from collections import defaultdict

import pytest

from driftline.catalog.library import Library
from driftline.core.errors import DriftlineError
from driftline.intercept.messages import orders
from driftline.intercept.referee.game import INTERCEPT
from driftline.intercept.rules.sensors import Scan

PLANET = 'bodies = [{ kind = "large-planet", size = 8, air = true }]'
AIRLESS = 'bodies = [{ kind = "large-planet", size = 8 }]'
GIANT = 'bodies = [{ kind = "small-gas-giant", earth_masses = 17 }]'
EVERY_PLACE = """turns = 10
split_movement = true
bodies = [
  { kind = "small-gas-giant", name = "Jove", at = [-8, 12], earth_masses = 0.01, offers = "ammonia" },
  { kind = "ring", of = "Jove", radii = [7, 8], offers = "water" },
  { kind = "moon", name = "Frost", of = "Jove", at = [3, -3], size = 1, offers = "methane" },
  { kind = "comet", name = "Long Tom", at = [8, -8], vector = [0, 1] },
  { kind = "asteroid", at = [-2, -7] },
  { kind = "belt", zones = [[[-17, -13], [17, -12]]] },
]
[cards]
raider = { base = "scout", tons = 100, fuel = { methane = 8, ammonia = 4, converter = 0.15 } }
mother = { base = "far-trader", tons = 200, hangar = 50 }
shuttle = { base = "scout", size = 7, tons = 50, jump = 0, fuel.hydrogen = 60 }
depot = { base = "far-trader", tons = 1000, drive = { kind = "none", g = 0 } }
"""


def ship(card="scout", at=(0, 0), vector=(0, 0), facing="n", more=""):
    return f'{{ card = "{card}", at = {list(at)}, vector = {list(vector)}, facing = "{facing}"{more and ", " + more} }}'


def seen(*arguments, more="", **keywords):
    return ship(*arguments, more="tracked = true" + (more and ", " + more), **keywords)


class PurposeDice:
    """Faces by the purpose of the roll. A roll that the test has not scripted shows 3s."""

    def __init__(self):
        self.faces, self.rolled = defaultdict(list), []

    def roll(self, name, count, sides=6):
        waiting = self.faces[name.purpose.partition(":")[0]]
        self.rolled.append(name)
        if not waiting:
            return (3,) * count
        assert len(waiting) >= count, f"{name} takes {count} dice"
        return tuple(waiting.pop(0) for _ in range(count))


class Scene:
    """Each keyword names a side and gives its ships. `head` and `tail` are more of the scenario's TOML."""

    def __init__(self, head="", tail="", goals=None, options=None, **sides):
        text = head + "\n"
        for name, ships in sides.items():
            listed = ships if isinstance(ships, str) else ", ".join(ships)
            text += f"[sides.{name}]\ngoals = [{(goals or {}).get(name, '')}]\nships = [{listed}]\n"
        library = Library()
        self.begin(library.setup(library.add_scenario(text + tail, "test.toml"), **(options or {})))

    def begin(self, setup):
        self.dice, self.feeds, self.events = PurposeDice(), defaultdict(list), []
        self._take(INTERCEPT.start(setup, self.dice))

    def _take(self, step):
        self.state = step.state
        self.events += step.events
        for seat, reports in step.reports.items():
            self.feeds[seat] += reports

    def script(self, **purposes):
        for purpose, faces in purposes.items():
            self.dice.faces[purpose.replace("_", " ")] += faces

    def view(self, seat):
        return self.state.views[seat]

    def ship(self, name):
        return self.state.ships[name]

    def told(self, seat, kind):
        return [report for report in self.feeds[seat] if isinstance(report, kind)]

    def send(self, seat, order):
        self._take(INTERCEPT.apply(self.state, seat, order, self.dice))

    def command(self, seat, command):
        self._take(INTERCEPT.command(self.state, seat, command, self.dice))

    def standing(self, seat, **changes):
        self.command(seat, orders.SetStanding(**changes))

    def _idle(self):
        """Somebody lets a prompt go by: ships coast, whatever lies ahead, and nobody scans."""
        seat = next(iter(self.state.queues))
        prompt = self.view(seat).prompt
        self.send(seat, {"move": orders.Move(), "scan": orders.Scans()}.get(prompt.kind, prompt.default))

    def until(self, seat, kind):
        """Idle up to this seat's next prompt of a kind, which must come this turn or the next."""
        last = self.state.turn + 1
        while not ((prompt := self.view(seat).prompt) and prompt.kind == kind):
            assert self.state.result is None, self.state.result
            assert self.state.turn <= last, f"{seat} had no {kind} prompt"
            self._idle()
        return prompt

    def finish_turn(self, turns=1):
        last = self.state.turn + turns
        while self.state.turn < last and self.state.result is None:
            self._idle()

    def order(self, seat, order):
        self.until(seat, order.kind)
        self.send(seat, order)

    def refusal(self, seat, order):
        self.until(seat, order.kind)
        with pytest.raises(DriftlineError) as refused:
            self.send(seat, order)
        return str(refused.value)

    def move(self, seat, **fields):
        self.order(seat, orders.Move(**fields))

    def scan(self, seat, sensor, area, at, pool=0):
        self.order(seat, orders.Scans(scans=(Scan(f"{seat}1", sensor, area, at, pool),)))
        return self.view(seat).sweeps[-1]

    def fire(self, seat, *weapons, target="T-1", **more):
        self.order(seat, orders.Fire(attacks=(orders.Attack(target=target, weapons=weapons, **more),)))


def modifiers(working):
    return {modifier.name: modifier.value for modifier in working.modifiers}
