"""Random games in which, at each prompt, all that the seat may not know is changed."""

from random import Random

from msgspec.structs import replace

from driftline.catalog.library import Library
from driftline.core.jsonable import to_json
from driftline.intercept.rules.space import body_at
from tests.intercept.chaos import random_order
from tests.secrecy.audit import Game, probes, same, unmarked
from tests.secrecy.twins import MARKER


def scrambled(game, seat, luck):
    state, hidden = game.state, {thing.id for thing in game.hidden_from(seat)}

    def changed(ship):
        if ship.side == seat:
            return ship
        ship = replace(
            ship,
            name=f"{MARKER} {luck.random()}",
            crew=replace(ship.crew, skill=luck.randint(0, 6), tactics=luck.randint(0, 2)),
            stores=replace(ship.stores, hydrogen=luck.randint(0, 10)),
            duty=replace(ship.duty, sensed=luck.random() < 0.5),
        )
        at = luck.randint(-17, 17), luck.randint(-27, 27)
        if ship.id not in hidden or body_at(state.space, at):
            return ship
        return replace(ship, course=replace(ship.course, at=at, vector=(luck.randint(-1, 1), 0), landed=None))

    ships = {name: changed(ship) for name, ship in state.ships.items()}
    views = {
        name: replace(view, ships={own: ships[own] for own in view.ships}, prompts=view.prompts + 50 * (name != seat))
        for name, view in state.views.items()
    }
    return replace(state, ships=ships, views=views)


def play_scrambled(scenario, seed):
    """Returns how many answers were compared."""
    game, luck, compared = Game(Library().setup(scenario), seed), Random(seed), 0
    while game.state.result is None and game.state.turn <= 15:
        seat = luck.choice(list(game.state.queues))
        game.audit(seat)
        view, twisted = game.state.views[seat], scrambled(game, seat, luck)
        order = random_order(view, luck)
        for message in [order, *probes(view, game.hidden_from(seat)[:1])]:
            same([game.answer(seat, message)], [game.answer(seat, message, twisted)], f"the answer to {message}")
            compared += 1
        if view.prompt.kind in ("place", "helm", "move") and len(game.state.queues) > 1:
            # Nothing is settled while another side has still to decide, so the reports must match too.
            told = [game.step(seat, order, state).reports[seat] for state in (game.state, twisted)]
            same(*(unmarked(to_json(reports), seed) for reports in told), f"{seat}'s reports")
        game.send(seat, order)
    return compared
