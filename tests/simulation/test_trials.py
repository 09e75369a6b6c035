"""Sea trials, and the field that the shipyard's prices are tuned on."""

from driftline.catalog.library import Library
from driftline.catalog.trials import Entrant, the_field
from driftline.simulation.trials import Record, bout, standings

LIBRARY = Library()


def test_the_field_is_of_one_price_and_its_challenger_of_twice_that():
    entrants, challenger = the_field(LIBRARY)
    assert len(entrants) >= 8
    assert all(73 <= round(each.price, 1) <= 75 for each in entrants), [each.price for each in entrants]
    assert 146 <= challenger.price <= 150


def test_a_win_is_counted_for_the_ship_whichever_side_it_flies():
    cruiser, boat = (Entrant(name, LIBRARY.card(name)) for name in ("patrol-cruiser", "boat"))
    assert [record.wins for record in bout(LIBRARY, cruiser, boat, 2, seed=1)] == [1, 2]


def test_standings_count_both_ends_of_a_bout_and_leave_out_the_challenger():
    a, b = (Entrant(name, LIBRARY.card("scout")) for name in "ab")
    table = standings([a, b], {("a", "b"): Record(1, 2, 5), ("c", "a"): Record(9, 0, 0)})
    assert [(name, record.score) for name, record in table.items()] == [("b", 0.75), ("a", 0.25)]


def test_ships_meet_and_fight_with_legal_orders(cli):
    bouts = cli.json("trials 2xfighter corsair --challenger patrol-cruiser --games 1 --seed 1")["bouts"]
    assert [(each["games"], each["fought"], each["refused"]) for each in bouts] == [(1, 1, 0)] * 3


def test_a_trial_needs_two_different_sides_with_crews(cli, tmp_path):
    (tmp_path / "drone.toml").write_text("tons = 10\nunmanned = true", encoding="utf-8")
    assert "at least two" in cli.refusal("trials scout")
    assert "each only once" in cli.refusal("trials scout scout")
    assert "from 1 to 12 ships" in cli.refusal("trials 13xfighter scout")
    assert "Drone is unmanned" in cli.refusal(f"trials {tmp_path}/drone.toml scout")
