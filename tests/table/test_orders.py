from concurrent.futures import ThreadPoolExecutor
from functools import reduce

import pytest

from driftline.core.errors import IllegalError, MalformedError, StaleError
from driftline.store.tokens import Grant
from tests.table import toy
from tests.table.playing import Played


def test_the_same_order_gets_its_first_receipt_and_a_different_one_is_stale(table):
    game = Played.start(table)
    prompt = game.seen("A").prompt_id
    first = game.bid("A", 4)
    game.bid("B")
    assert table.order(game.id, "A", prompt, {"amount": 4, "kind": "bid"}) == first
    for other in ({"kind": "bid", "amount": 5}, "nonsense"):
        with pytest.raises(StaleError):
            table.order(game.id, "A", prompt, other)
    assert game.view("A").bids == 1


def test_an_order_sent_by_many_at_once_acts_once(table):
    game = Played.start(table)
    prompt = game.seen("A").prompt_id
    with ThreadPoolExecutor(8) as pool:
        receipts = set(pool.map(lambda _: table.order(game.id, "A", prompt, "pass"), range(16)))
    assert (len(receipts), game.view("A").bids) == (1, 1)


def test_a_command_sent_twice_acts_once(table):
    game = Played.start(table)
    assert table.command(game.id, "A", "x", "surrender") == table.command(game.id, "A", "x", {"kind": "surrender"})
    with pytest.raises(StaleError):
        table.command(game.id, "A", "x", "undo")


@pytest.mark.parametrize(
    ("order", "refusal"),
    [
        ({"kind": "bid", "amount": "1"}, MalformedError),
        ({"kind": "bid", "amount": True}, MalformedError),
        ({"kind": "bid", "amount": 1, "extra": 1}, MalformedError),
        ({"amount": 1}, MalformedError),
        ("surrender", MalformedError),
        (None, MalformedError),
        ({"kind": "bid", "amount": 10}, IllegalError),
    ],
)
def test_a_refusal_changes_nothing(table, order, refusal):
    game = Played.start(table)
    before = game.everything()
    with pytest.raises(refusal):
        table.order(game.id, "A", game.seen("A").prompt_id, order)
    assert game.everything() == before


def test_a_seat_cannot_answer_another_seats_prompt(table):
    game = Played.start(table)
    with pytest.raises(StaleError):
        table.order(game.id, "A", game.seen("B").prompt_id, "pass")


def test_what_a_seat_sees_does_not_depend_on_how_busy_the_other_has_been(table):
    def seen_by_a(notes):
        game = Played.start(table, seed=1)
        for _ in range(notes):
            game.command("B", "note", text="secret")
        receipt = game.bid("A")
        game.bid("B", notes)
        return receipt, game.seen("A").fields(), table.store.games.feed(game.id, "A")

    assert seen_by_a(0) == seen_by_a(5)


def test_a_seat_that_was_told_nothing_is_not_woken(table):
    game, woken = Played.start(table), []
    table.listeners.append(lambda _, seats: woken.extend(seats))
    game.bid("B")
    assert woken == ["B"]


def test_opening_a_game_runs_no_rules(open_table):
    class Changed(toy.Toy):
        start = apply = command = fold = None

    game = Played.start(open_table()).play(1)
    game.bid("A")
    again = Played(open_table(kind=toy.KIND._replace(game=Changed())), game.id)
    assert (again.seen("B"), again.feed("A")) == (game.seen("B"), game.feed("A"))
    assert reduce(toy.Toy().fold, again.feed("A"), None) == again.view("A")


def test_two_programs_on_one_file_see_each_others_orders(open_table):
    game = Played.start(open_table())
    other = Played(open_table(), game.id)
    game.bid("A"), other.bid("B"), game.bid("A")
    assert other.view("A").bids == 2


def test_only_a_seed_repeats_the_dice(table):
    def score(seed):
        return Played.start(table, seed=seed).play(3).view("A").score

    assert score(0) == score(0) != score(1)
    assert len({score(None) for _ in range(3)}) > 1
    assert Played.start(table, seed=0).seen("A").seeded


def test_the_whole_record_opens_only_when_the_game_is_over(table):
    ended = []
    table.on_over.append(ended.append)
    game = Played.start(table).play(2)
    with pytest.raises(IllegalError):
        table.history(game.id)
    history = table.history(game.play(1).id)
    assert [state.turn for state in history.states] == [1, 2, 3, 3]
    assert history.feeds["B"][-1].report.kind == history.steps[-1].events[-1]["kind"] == "ended"
    assert history.steps[1].rolls == (("1/0/bid/A", (history.steps[1].events[0]["roll"],)),)
    assert ended == [game.id]


@pytest.mark.parametrize(
    ("players", "cause"),
    [
        ({"A": "human"}, "Seat 'B' needs a player"),
        ({"A": "human", "a": "human"}, "given twice"),
        ({"A": "human", "B": "human", "C": "human"}, "Unknown seat 'C'"),
        ({"A": "human", "B": "os:system"}, "Unknown player for seat B"),
        ({"A": "human", "B": "human", "referee": "bidder"}, "Unknown player for seat referee"),
    ],
)
def test_every_side_needs_one_known_player(table, players, cause):
    with pytest.raises(MalformedError, match=cause):
        table.start("toy", toy.Setup(referee=True), players, title="Toy")
    assert table.summaries() == []


def test_a_documents_token_opens_only_the_seat_that_its_role_was_given(table):
    mine, other = (table.store.documents.create("diary", "Diary", b"{}").id for _ in range(2))
    game = Played.start(table, owner=mine, roles={"ann": "A"})
    grants = [Grant(mine, "ann"), Grant(mine, "B"), Grant(other, "ann")]
    assert [table.seat_of(game.id, grant) for grant in grants] == [("A", ""), None, None]


def test_a_new_link_is_announced_and_may_replace_the_old_ones(table):
    game, find = Played.start(table), table.store.tokens.find
    first, second = table.link(game.id, "A"), table.link(game.id, "A")
    assert find(first) == find(second) == (game.id, "A")
    third = table.link(game.id, "A", replace=True)
    assert [find(first), find(second), find(third)] == [None, None, (game.id, "A")]
    assert game.notices("B")[-1] == "The host made a new link for side A. Its old links no longer work."


def test_a_bots_seat_has_no_link_while_it_plays(table):
    with pytest.raises(IllegalError):
        table.link(Played.start(table, b="bidder").id, "B")
