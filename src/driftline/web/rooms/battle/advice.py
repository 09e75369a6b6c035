"""The bots' help, worked out only when a player asks: a hint, and a map of where the enemy may be."""

from markupsafe import Markup
from msgspec import Struct

from driftline.core.errors import IllegalError
from driftline.intercept.messages.orders import Move, Order
from driftline.intercept.messages.view import View
from driftline.intercept.planning.stations import STATIONS, Part
from driftline.store.errors import NotFoundError
from driftline.table import Seen
from driftline.web.battle.replay import belief_map
from driftline.web.room import Access, route
from driftline.web.rooms.battle.draft import DraftOrder, whole_number
from driftline.web.rooms.battle.planning import at_the_scan
from driftline.web.visit import Visit


class Advice(Struct):
    prompt: str
    order: Order
    reason: str


def battle_seen(visit: Visit) -> Seen:
    seen = visit.seen()
    if not isinstance(seen.view, View):
        raise NotFoundError("Only a space battle has that.")
    return seen


@route("GET", "/api/games/{game_id}/hint", Access.SEAT, reply=Advice)
def hint(visit: Visit) -> dict[str, object]:
    """The admiral's answer to this seat's prompt, and why. `?seed=` varies what an enemy must not be able to guess."""
    from driftline.bots.admiral import hints

    seen = battle_seen(visit)
    if seen.view.briefing.puzzle:
        raise IllegalError("A puzzle has no hints, but its page can show the answer.")
    # Given a `move`, it is for the scan that is to be sent with it.
    view = at_the_scan(seen.view, DraftOrder(visit.query, None).order("move", Move)) or seen.view
    order, reason = hints.hint(view, whole_number(visit.query.get("seed", ""), 0))
    if (crew := seen.facts.crew) and crew.answering is not None and isinstance(order, Part):
        order = STATIONS.cut(seen.view, crew.answering, order)
    return {"prompt": seen.prompt_id, "order": order, "reason": reason}


@route("GET", "/api/games/{game_id}/overlay", Access.SEAT)
def overlay(visit: Visit) -> Markup:
    """Where an unseen enemy may be, from what this seat knows, as shapes for its chart."""
    view = battle_seen(visit).view
    return Markup() if view.over else belief_map(view)
