"""Names in an order. An id that is somebody else's is refused exactly like one that is nobody's."""

from driftline.core.errors import IllegalError, quote
from driftline.intercept.messages.view import Track, View
from driftline.intercept.rules.ship import Ship, Volley


def own_ship(view: View, name: str) -> Ship:
    ship = view.ships.get(name)
    if ship is None or ship.record.gone:
        raise IllegalError(f"You have no ship {quote(name)} on the map.")
    return ship


def own_volley(view: View, name: str) -> Volley:
    if name not in view.volleys:
        raise IllegalError(f"You have no volley {quote(name)} in flight.")
    return view.volleys[name]


def tracked_ship(view: View, label: str) -> Track:
    if label in view.volley_tracks:
        raise IllegalError("Missiles cannot be attacked, only defended against.")
    if label not in view.tracks:
        raise IllegalError(f"You track no ship labelled {quote(label)}.")
    return view.tracks[label]
