"""A campaign in the store, when a write or a scene's result goes wrong."""

from contextlib import closing

import pytest

from driftline.campaign.clock.passing import spend
from driftline.campaign.scenes import battles
from driftline.campaign.state import actions
from driftline.campaign_service import CampaignService
from driftline.catalog.games import kind_named
from driftline.core.errors import MalformedError
from driftline.core.game import REFEREE
from driftline.personal.calendar import LONGEST
from driftline.store import Store
from driftline.store.database import new_id
from driftline.store.documents import Documents
from driftline.store.errors import StorageError
from driftline.table import Table
from tests.campaign.play import CARDS

FULL = StorageError("The disk is full.")


class Stored:
    def __init__(self, table, campaign):
        self.table, self.service = table, CampaignService(table)
        self.id, _ = self.service.create(campaign)

    party = property(lambda self: self.service.view(self.id, REFEREE).party)
    screen = property(lambda self: self.service.view(self.id, REFEREE).screen)

    def do(self, action):
        self.service.act(self.id, REFEREE, new_id(), action, CARDS)

    def end_battle(self):
        self.table.command(self.party.scene.game, REFEREE, new_id(), "end")


@pytest.fixture
def stored(tmp_path, play):
    with closing(Store(tmp_path)) as store, closing(Table(store, kind_named)) as table:
        yield Stored(table, play.campaign)


def raising(error):
    def fail(*_):
        raise error

    return fail


def test_a_battle_against_a_bot_is_saved_whole_or_not_at_all(stored, monkeypatch):
    battle = actions.Battle(card="corsair", player="cadet")
    with monkeypatch.context() as patch, pytest.raises(StorageError):
        patch.setattr(Documents, "add_receipt", raising(FULL))
        stored.do(battle)
    assert (stored.party.scene, stored.screen.ships, stored.table.summaries()) == (None, {}, [])
    monkeypatch.setattr(Table, "command", raising(FULL))
    stored.do(battle)
    assert stored.table.summary(stored.party.scene.game).players["B"] == "cadet"


@pytest.mark.parametrize("error", [MalformedError("Wake is too far."), KeyError("Wake")])
def test_a_result_that_cannot_be_taken_in_locks_nothing(stored, monkeypatch, error):
    stored.do(actions.Battle(card="corsair", name="Wake"))
    game = stored.party.scene.game
    monkeypatch.setattr(battles, "close_battle", raising(error))
    stored.end_battle()
    assert (stored.party.scene, stored.party.journal[-1].game) == (None, game)
    assert "could not be taken in" in stored.party.halt and "Wake" not in repr(stored.party)
    assert stored.screen.journal[-1].text.startswith("Why the result")
    stored.do(actions.Advance(span="1 day"))
    stored.do(actions.Undo())


def test_a_fight_that_took_longer_than_any_one_span_is_taken_in(play):
    play.add("Spy", hidden=True)
    play.bring(spend, LONGEST + 1)
    assert play.passed == LONGEST + 1


def test_a_full_disk_keeps_a_result_waiting_and_the_campaign_readable(stored, monkeypatch):
    stored.do(actions.Battle(card="corsair"))
    with monkeypatch.context() as patch:
        patch.setattr(Documents, "save", raising(FULL))
        stored.end_battle()
        assert stored.party.scene
    assert stored.party.journal[-1].text.startswith("Kestrel comes through")
