"""The battle page, drawn without a browser for every prompt of random games."""

import json
import re
from html import unescape

import msgspec
import pytest
from msgspec.structs import replace

from driftline.core.dice import KeyedDice, secret_from_seed
from driftline.core.game import REFEREE
from driftline.intercept.referee.game import INTERCEPT
from driftline.table import Entry, Facts
from driftline.web.room import Seat
from driftline.web.rooms.battle import ROOM
from tests.intercept.test_random_games import LIBRARY, random_game

DICE = KeyedDice(secret_from_seed("page"))
HOSTILE = '<img src=x onerror="alert(1)">'


def page_of(state, name, reports=(), **options):
    seats = INTERCEPT.seats(state)
    facts = Facts(
        kind="intercept",
        title=state.setup.scenario.title,
        seat=name,
        players=dict.fromkeys(seats, "human"),
        referee=REFEREE in seats,
        bots=(),
        first_turn=1,
        rewinds=0,
        undo=None,
        awaited={} if name == REFEREE else None,
    )
    feed = [Entry(*entry) for entry in enumerate(reports, 1)][-ROOM.seat_page.tail :]
    seat = Seat("game", name, state.views[name], "p", False, facts, feed, {"for": "p", **options}, False)
    return str(ROOM.seat_page.render(seat))


def attributes(html, name):
    return [json.loads(unescape(text)) for _, text in re.findall(f""" data-{name}=(["'])(.*?)\\1""", html)]


def situations(name, seed):
    """A state, a seat and its feed, for each kind of moment that the seat meets in a random game."""
    feeds, met = {}, set()
    for _, _, step in random_game(name, seed):
        for seat in INTERCEPT.seats(step.state):
            feeds.setdefault(seat, []).extend(step.reports.get(seat, ()))
            view = step.state.views[seat]
            kind = view.prompt and view.prompt.kind
            moment = seat, kind, view.over, bool(view.tracks), bool(view.volleys), bool(view.contacts), view.turn // 12
            if moment not in met:
                met.add(moment)
                yield step.state, seat, feeds[seat]


@pytest.mark.parametrize("name", LIBRARY.scenario_names())
def test_every_order_that_a_page_offers_is_one_the_referee_takes(name):
    sent = 0
    for state, seat, feed in situations(name, 1):
        html = page_of(state, seat, feed)
        for order in attributes(html, "order") + attributes(html, "send")[::9]:
            INTERCEPT.apply(state, seat, msgspec.convert(order, INTERCEPT.types.order), DICE)
            sent += 1
    assert sent > 5


def test_names_stay_text():
    setup = LIBRARY.setup("traders-quarrel", referee=True)
    sides = {
        key: replace(side, title=HOSTILE, brief=HOSTILE, ships=tuple(replace(s, name=HOSTILE) for s in side.ships))
        for key, side in setup.scenario.sides.items()
    }
    cards = {key: replace(card, design=replace(card.design, name=HOSTILE)) for key, card in setup.cards.items()}
    scenario = replace(setup.scenario, title=HOSTILE, summary=HOSTILE, sides=sides)
    step = INTERCEPT.start(replace(setup, scenario=scenario, cards=cards), DICE)
    for seat in INTERCEPT.seats(step.state):
        html = page_of(step.state, seat, step.reports[seat])
        assert "&lt;img src=x" in html
        assert "<img src=x" not in html
