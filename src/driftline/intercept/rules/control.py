"""An unmanned ship is flown from a friend's bridge."""

from collections.abc import Iterable

from driftline.intercept.rules.design import control_range
from driftline.intercept.rules.grid import distance
from driftline.intercept.rules.ship import Ship
from driftline.intercept.rules.tables import Rules


def _manned_friends(ship: Ship, ships: Iterable[Ship]) -> list[Ship]:
    return [other for other in ships if other.side == ship.side and not other.design.unmanned]


def in_control(rules: Rules, ship: Ship, ships: Iterable[Ship]) -> bool:
    reach, friends = control_range(rules, ship.design), _manned_friends(ship, ships)
    return any(friend.crewed and distance(friend.course.at, ship.course.at) <= reach for friend in friends)


def orphaned(ship: Ship, ships: Iterable[Ship]) -> bool:
    """No friend is left that could ever fly it."""
    return ship.design.unmanned and not any(friend.fighting for friend in _manned_friends(ship, ships))
