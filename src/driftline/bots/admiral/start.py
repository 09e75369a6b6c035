"""Where to start: any of the many squares that lose little time, so that there is no column to watch."""

from msgspec.structs import replace

from driftline.bots.admiral.appraisal import Shortfall
from driftline.bots.admiral.lookahead import absence
from driftline.bots.cadet import place
from driftline.bots.errands import zone_to_hold
from driftline.bots.memo import seeded_number
from driftline.core.game import Message
from driftline.intercept.messages.orders import Place
from driftline.intercept.messages.prompts import PlacePrompt
from driftline.intercept.messages.view import View
from driftline.intercept.rules.deeds import Zone
from driftline.intercept.rules.grid import Square, distance
from driftline.intercept.rules.space import body_at

# A start this many squares further from the zone is as good, for being harder to guess.
_SLACK = 3
# Squares that a ship makes in a turn, once it is under way.
_PACE = 5


class StartAppraisal:
    def __init__(self, view: View, prompt: PlacePrompt, seed: int) -> None:
        self._view, self._zone = view, zone_to_hold(view)
        self.best = place(view, prompt, seeded_number(seed, prompt.ship))
        if self._zone:
            squares = [at for zone in prompt.zones for at in zone.squares() if not body_at(view.space, at)]
            squares = squares or [self.best.at]
            self._nearest = min(_way(self._zone, square) for square in squares)
            good = [square for square in squares if _way(self._zone, square) <= self._nearest + _SLACK]
            self.best = replace(self.best, at=good[seeded_number(seed, prompt.ship) % len(good)])

    def near_best(self) -> list[tuple[Message, float]]:
        return [(self.best, 1)]

    def shortfall(self, played: Place) -> Shortfall:
        if not self._zone:
            return Shortfall(0)
        further, nearer = (_way(self._zone, order.at) for order in (played, self.best))
        gap = absence(self._view) * (further - self._nearest - _SLACK) / _PACE
        return Shortfall(gap, f"The better start is {nearer} squares from the scoring zone, against {further}.")


def _way(zone: Zone, square: Square) -> int:
    return max(0, distance(square, zone.centre) - zone.radius)
