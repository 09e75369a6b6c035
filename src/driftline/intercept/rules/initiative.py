"""Who moves last and shoots first."""

from collections.abc import Iterable, Sequence

from driftline.intercept.rules.ship import Ship

_STATIONS = {"limited": 0, "full": 1, "bridge": 2}


def by_initiative(ships: Iterable[Ship], sides: Sequence[str], turn: int) -> list[Ship]:
    """Highest first. `ships` come in the scenario's order, which settles the last ties."""
    return sorted(
        ships,
        key=lambda ship: (
            ship.tracked,
            -ship.helm.steps,
            -ship.crew.tactics,
            -_STATIONS[ship.crew.stations],
            (sides.index(ship.side) - turn + 1) % len(sides),
        ),
    )
