"""Who moves last and shoots first."""

from collections.abc import Iterable, Sequence

from driftline.intercept.rules.ship import Ship

_STATIONS = {"limited": 0, "full": 1, "bridge": 2}


def by_initiative(ships: Iterable[Ship], sides: Sequence[str], turn: int) -> list[Ship]:
    """Those on the map, highest first. `ships` come in the scenario's order, which settles the last ties."""
    return sorted(
        [ship for ship in ships if not ship.record.gone],
        key=lambda ship: (
            ship.tracked,
            -ship.helm.steps,
            -ship.crew.tactics,
            -_STATIONS[ship.crew.stations],
            (sides.index(ship.side) - turn + 1) % len(sides),
        ),
    )
