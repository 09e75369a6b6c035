"""Worlds and journals are stored apart, and an action writes only what it changes."""

import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from driftline.campaign import saving
from driftline.campaign.state.draft import CampaignDraft
from driftline.campaign_service.storage import CampaignStorage
from driftline.core.errors import IllegalError
from driftline.store import FILE_NAME, Store
from tests.campaign.play import ANA


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path)) as store:
        yield store


def test_what_is_saved_in_parts_is_read_whole_and_in_order(store, play):
    storage = CampaignStorage(store)
    saved = storage.load(made := storage.create(play.campaign))

    def reverse():
        worlds = dict(reversed(play.party.worlds.items()))
        play.campaign = replace(play.campaign, party=replace(play.party, worlds=worlds))

    for change in (
        lambda: play.do("write", ANA, text="First"),
        lambda: play.do("write", text="Secret", hidden=True),
        lambda: play.do("jump", world="Mille Falcs"),
        lambda: play.edit("entry-2", text="Rewritten"),
        lambda: play.edit("world-1637", name="Falcon", secret="Pirates"),
        lambda: play.do("undo"),
        lambda: play.do("remove", target="world-1637"),
        lambda: play.do("remove", target="hidden-entry-1"),
        reverse,
    ):
        change()
        saved = storage.save(saved, play.campaign)
        assert store.documents.load(made).body == saving.encode(play.campaign)
    assert b"Rewritten" not in saved.head.body and b"Larkhaven" not in saved.head.body.split(b'"history"')[0]


def test_a_note_writes_the_head_and_one_entry(store, play):
    storage = CampaignStorage(store)
    saved = storage.save(storage.load(storage.create(play.campaign)), play.campaign)
    draft = CampaignDraft(saved.campaign, play.dice)
    draft.tell("A note")
    with store.database.writing() as sql:
        rows = sql.total_changes
        storage.save(saved, draft.finish())
        assert sql.total_changes - rows == 2


def test_a_deleted_campaign_leaves_no_part_or_receipt(store, play, tmp_path):
    storage = CampaignStorage(store)
    storage.save(storage.load(made := storage.create(play.campaign)), play.campaign)
    store.documents.add_receipt(made, ANA, "id/1", "digest")
    store.delete(made)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as sql:
        assert [sql.execute(f"SELECT * FROM document_{name}").fetchall() for name in ("parts", "receipts")] == [[], []]


def test_what_could_not_be_read_again_is_never_saved(store, play):
    storage = CampaignStorage(store)
    saved = storage.load(made := storage.create(play.campaign))
    with pytest.raises(IllegalError, match=r"nothing was changed.*party\.now"):
        storage.save(saved, replace(play.campaign, party=replace(play.party, now=-1)))
    assert CampaignStorage(store).load(made).campaign == play.campaign
