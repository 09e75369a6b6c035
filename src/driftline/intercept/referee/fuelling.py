"""Fuel coming aboard: by scoop, from the ground and the converters, and from another ship."""

from msgspec.structs import replace

from driftline.intercept.messages import reports
from driftline.intercept.referee.play import Play
from driftline.intercept.referee.tracking import by_appearance
from driftline.intercept.rules.fuel import fuel_work, handed_over, with_more
from driftline.intercept.rules.grid import Square
from driftline.intercept.rules.movement import skimmed_from
from driftline.intercept.rules.ship import Ship


def skim(play: Play, name: str, square: Square, percent: float) -> None:
    ship, store = play.state.ships[name], skimmed_from(play.state.space, square)
    if percent:
        record = replace(ship.record, skimmed=ship.record.skimmed + percent)
        play.change(name, stores=with_more(ship.stores, store, percent), record=record)
        play.aboard(reports.Skimmed(name, percent, store))


def run_machines(play: Play, name: str) -> None:
    ship, rules, space = play.state.ships[name], play.state.setup.rules, play.state.space
    if work := fuel_work(rules, space, ship):
        record = replace(ship.record, converted=ship.record.converted + work.made)
        ship = play.change(name, stores=work.stores, record=record)
        told = reports.Refuelled(
            ship=name,
            source=work.source.name if work.source else None,
            feed=work.source.offers if work.source else None,
            loaded=work.loaded,
            made=work.made,
            held=work.stores.hydrogen,
            done=fuel_work(rules, space, ship) is None,
        )
        play.aboard(told)


def hand_over(play: Play) -> None:
    """Between docked ships, and between a carrier and its craft. Nothing flows back to a ship that is giving."""
    ships = play.state.ships
    joined = [pair for pair in play.state.docked if not any(ships[name].record.gone for name in pair)]
    joined += [(ship.id, ship.record.carrier) for ship in ships.values() if ship.aboard and ship.record.carrier]
    flows = [
        (giver, taker)
        for pair in joined
        for giver, taker in (pair, pair[::-1])
        if _giving(play, ships[giver]) > _giving(play, ships[taker])
    ]
    for giver, taker in sorted(flows, key=lambda flow: [by_appearance(ships[name]) for name in flow]):
        given, taken = handed_over(play.state.setup.rules, play.state.ships[giver], play.state.ships[taker])
        for name, percent in ((giver, -given), (taker, taken)) if given else ():
            play.change(name, stores=with_more(play.state.ships[name].stores, "hydrogen", percent))
            play.aboard(reports.HandedOver(name, abs(percent), gave=percent < 0))


def _giving(play: Play, ship: Ship) -> int:
    """A shuttle that is set to hand over still buys from a station."""
    if ship.record.out:
        return 0
    return 2 if ship.sells else ship.id in play.views[ship.side].standing.hand_over
