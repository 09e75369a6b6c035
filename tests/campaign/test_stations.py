"""A campaign's battle, with each player at their characters' stations."""

from contextlib import closing

import pytest
from msgspec.structs import replace

from driftline.campaign import saving
from driftline.campaign.party.crews import able
from driftline.campaign.state import actions
from driftline.catalog.games import kind_named
from driftline.store import Store
from driftline.store.tokens import Grant
from driftline.table import Table, transfer
from tests.campaign.play import ANA, BEN
from tests.campaign.test_service import Stored


@pytest.fixture
def table(tmp_path):
    with closing(Store(tmp_path)) as store, closing(Table(store, kind_named)) as table:
        yield table


def post(play, **stations):
    """Puts each character at just these stations."""
    party = play.party
    for name, posts in stations.items():
        party.characters[play[name].id] = replace(play[name], stations=posts)


def battle(table, play, **more):
    stored = Stored(table, play.campaign)
    stored.do(actions.Battle(card="corsair", opening="search", player="drifter", **more))
    return stored.id, stored.party.scene.game


def seen_by(table, campaign, game, role):
    seat, member = table.seat_of(game, Grant(campaign, role))
    return table.seen(game, seat, member=member)


def held(crew):
    return {member.name: member.stations for member in crew.members.values()}


def test_each_player_holds_their_characters_stations_and_the_pilots_commands(table, play):
    post(play, Imre=("pilot",), Sol=("sensors", "mechanical", "electronic"))
    campaign, game = battle(table, play, stations=True)
    crew = seen_by(table, campaign, game, BEN).facts.crew
    assert (held(crew), crew.commander) == ({"Ana": ("A1.pilot",), "Ben": ("A1.sensors", "A1.engineer")}, ANA)
    assert [bool(seen_by(table, campaign, game, role).view.prompt) for role in (ANA, BEN)] == [True, False]
    late = seen_by(table, campaign, game, "player-3")
    assert (late.view.prompt, held(late.facts.crew)["Player 3"]) == (None, ())

    with transfer.export(table, campaign, reveal=True).file as file:
        copy = transfer.import_file(table, file, "copy.json", {saving.KIND: saving.roles_of})
    assert seen_by(table, copy.id, copy.games[0].id, BEN).facts.crew == crew


def test_tactics_commands_and_the_station_of_somebody_unfit_is_empty(table, play):
    post(play, Imre=("pilot",), Sol=("tactics",))
    play.harm("Imre", 40)
    assert not able(play["Imre"])
    crew = seen_by(table, *battle(table, play, stations=True), BEN).facts.crew
    assert (held(crew), crew.commander, [*crew.awaited]) == ({"Ana": (), "Ben": ()}, BEN, [BEN])


def test_a_battle_that_does_not_ask_for_stations_is_one_seat_for_all(table, play):
    campaign, game = battle(table, play)
    ana, ben = (seen_by(table, campaign, game, role) for role in (ANA, BEN))
    assert ana == ben and ana.view.prompt and ana.facts.crew is None
