import base64
import json
import tracemalloc
from gzip import compress
from hashlib import sha256
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from driftline.core.errors import IllegalError, MalformedError
from driftline.store import json_reader
from driftline.table import transfer
from driftline.table.transfer import export
from tests.table.files import resealed
from tests.table.playing import Played

DIARIES = {"diary": lambda body: json.loads(body)["readers"]}


def exported(table, subject):
    with export(table, subject, reveal=True).file as file:
        return file.read()


def import_file(table, data, source, documents):
    return transfer.import_file(table, BytesIO(data), source, documents)


@pytest.fixture
def game(table):
    game = Played.start(table, referee=True).play(2)
    game.command("referee", "undo", turn=2)
    game.bid("A")
    return game


@pytest.fixture
def data(table, game):
    return exported(table, game.id)


def test_a_game_arrives_the_same_and_plays_on(open_table, game, data):
    other = open_table("other")
    imported = import_file(other, data, "f", {})
    copy = Played(other, imported.id)
    assert exported(other, game.id) == data
    assert other.store.tokens.find(imported.tokens["B"]) == (game.id, "B")
    copy.bid("B")
    copy.command("referee", "undo", turn=1)
    assert copy.play(3).view("A").over


def test_an_unfinished_game_needs_reveal(table, game):
    with pytest.raises(IllegalError, match="--reveal"):
        export(table, game.id)
    game.command("A", "surrender")
    title, file, _ = export(table, game.id)
    file.close()
    assert title == "Toy"


def test_the_file_holds_no_token_and_does_not_foretell_the_dice(table, game):
    token = table.link(game.id, "A")
    text = exported(table, game.id).decode()
    for secret in (game.everything().game.secret, sha256(token.encode()).digest()):
        assert secret.hex() not in text and base64.b64encode(secret).decode() not in text
    assert token not in text


def test_a_practice_game_keeps_its_dice(table):
    game = Played.start(table, seed=4).play(1)
    copy = Played(table, import_file(table, exported(table, game.id), "f", {}).id)
    assert copy.id != game.id
    assert copy.play(1).view("A") == game.play(1).view("A")


def test_a_document_travels_with_its_games_and_a_copy_names_its_own(table):
    diary = table.store.documents.create("diary", "Diary", b"{}")
    game = Played.start(table, referee=True, owner=diary.id, roles={"ann": "A"})
    table.store.documents.save(diary._replace(body=json.dumps({"readers": ["ann"], "game": game.id}).encode()))
    data = exported(table, diary.id)
    with pytest.raises(MalformedError, match="Unknown kind of document"):
        import_file(table, data, "f", {})

    copy = import_file(table, data, "f", DIARIES)
    assert json.loads(table.store.documents.load(copy.id).body)["game"] == copy.games[0].id != game.id
    grant = table.store.tokens.find(copy.tokens["ann"])
    assert (table.seat_of(copy.games[0].id, grant), table.seat_of(game.id, grant)) == (("A", ""), None)

    table.delete(copy.id)
    assert [summary.id for summary in table.summaries()] == [game.id]
    assert table.store.tokens.find(copy.games[0].tokens["A"]) is None


@pytest.mark.parametrize(
    "saved",
    [
        compress,
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: data.decode().encode("utf-16"),
        lambda data: json.dumps(json.loads(data), indent=2).replace("\n", "\r\n").encode(),
    ],
)
def test_a_file_may_be_compressed_or_saved_again_by_an_editor(open_table, game, data, saved):
    other = open_table("other")
    import_file(other, saved(data), "f", {})
    assert other.store.games.feed(game.id, "A") == game.table.store.games.feed(game.id, "A")


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: b"", "not a game or campaign"),
        (lambda data: b'{"name": "a character"}', "not a game or campaign"),
        (lambda data: b'{"content":' + b"[" * 100_000, "not a game or campaign"),
        (lambda data: data[:-200], "cut short"),
        (lambda data: compress(data)[:-20], "cut short"),
        (lambda data: data.replace(b'"version":2', b'"version":3'), "newer Driftline"),
        (lambda data: data.replace(b'"bids":1', b'"bids":2'), "checksum"),
        (lambda data: data + data, "more after its end"),
        (lambda data: resealed(data, lambda c: c["games"].append(c["games"][0])), "given twice"),
        (lambda data: resealed(data, lambda c: c["games"][0]["steps"].pop(1)), "gap"),
        (lambda data: resealed(data, lambda c: c["games"].clear()), "one game"),
        (lambda data: resealed(data, lambda c: c["games"][0]["feeds"].pop(1)), "gap"),
        (lambda data: resealed(data, lambda c: c["games"][0]["feeds"].pop()), "cut short"),
        (lambda data: resealed(data, lambda c: c["games"][0]["game"].update(kind="chess")), "Unknown kind"),
        (lambda data: resealed(data, lambda c: c["games"][0]["game"].update(id="host")), "damaged"),
        (lambda data: resealed(data, lambda c: c["games"][0]["game"]["state"].pop("views")), "views"),
        (lambda data: resealed(data, lambda c: c["games"][0]["game"]["state"]["views"].pop("A")), "seats"),
        (lambda data: resealed(data, lambda c: c["games"][0]["game"]["seating"]["players"].update(B="x:y")), "bot"),
    ],
)
def test_a_damaged_or_foreign_file_is_refused_whole(table, data, damage, cause):
    with pytest.raises(MalformedError, match=f"^saved.json: .*{cause}"):
        import_file(table, damage(data), "saved.json", {})
    assert len(table.summaries()) == 1


def test_no_changed_byte_goes_unnoticed(table, data):
    @given(st.integers(0, len(data) - 2), st.integers(1, 255))
    def refused(place, change):
        with pytest.raises(MalformedError):
            import_file(table, data[:place] + bytes([data[place] ^ change]) + data[place + 1 :], "f", {})

    refused()


@pytest.mark.parametrize("chunk", [1, 7, 100])
def test_a_file_reads_the_same_wherever_its_chunks_end(open_table, table, game, monkeypatch, chunk):
    game.command("A", "note", text='a "long" \\ note, \N{ROCKET} ' * 20)
    data, other = exported(table, game.id), open_table("other")
    monkeypatch.setattr(json_reader, "_CHUNK", chunk)
    import_file(other, data, "f", {})
    assert exported(other, game.id) == data


def test_one_part_of_a_file_cannot_take_all_the_memory(table, monkeypatch):
    monkeypatch.setattr(json_reader, "LARGEST_VALUE", 2**20)
    with pytest.raises(MalformedError, match="limit of 1 MB"):
        import_file(table, compress(b'{"format": "' + b"x" * 2**23), "f", {})


def test_a_file_goes_out_and_in_with_far_less_memory_than_its_size(open_table, table, monkeypatch):
    monkeypatch.setattr("driftline.store.archive._KEPT_IN_MEMORY", 1000)
    game, other = Played.start(table, turns=200), open_table("other")
    with table.store.database.writing():
        game.command("A", "note", text="x" * 200_000)
        game.play(200)
    tracemalloc.start()
    try:
        _, file, size = export(table, game.id)
        transfer.import_file(other, file, "f", {})
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert size > 40_000_000 > 4 * peak
    assert Played(other, game.id).view("A") == game.view("A")


def test_a_game_that_a_seat_joined_late_travels_and_goes_back_no_further_than_that(table):
    game = Played.start(table, turns=5, referee=True).play(1)
    game.command("referee", "join", seat="C")
    copy = import_file(table, exported(table, game.play(1).id), "f", {})
    assert "C" in copy.tokens
    with pytest.raises(IllegalError, match="C has joined"):
        Played(table, copy.id).command("A", "undo", turn=2)
    Played(table, copy.id).command("referee", "undo", turn=3)
