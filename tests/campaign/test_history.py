"""Take back undoes the referee's move, all of it, and nothing else."""

import pytest
from msgspec.structs import replace

from driftline.formats.sectors import read_sector
from tests.campaign.play import ANA, SECTOR, add_worlds, refit_of


def test_a_players_edit_is_no_move_and_stays_whole(play):
    play.do("jump", world="Mille Falcs")
    play.edit("Imre", ANA, combat=6, starships=3)
    play.do("undo")
    play.do("undo")
    imre = play["Imre"]
    assert (imre.traits.combat, imre.body.points, imre.body.maximum, play.passed) == (6, 10, 10, 0)


@pytest.mark.parametrize("role", [ANA, "referee"])
def test_wounds_go_back_onto_the_strength_that_the_sheet_has_now(play, role):
    play.harm("Imre", 3)
    play.do("rest", tl=12)
    play.edit("Imre", role, combat=6, starships=3)
    play.do("undo")
    assert (play["Imre"].body.points, play["Imre"].body.maximum) == (7, 10)
    play.do("undo")
    assert (play["Imre"].body.points, play["Imre"].body.maximum) == (10, 10)


def test_a_new_upp_outlasts_the_taking_back_of_a_wound(classic):
    classic.harm("Imre", 2)
    classic.edit("Imre", ANA, upp="999777")
    classic.do("undo")
    assert (classic["Imre"].body.full, classic["Imre"].body.current) == ((9, 9, 9), (9, 9, 9))


def test_the_taking_back_of_an_edit_says_what_goes_back(play):
    credits = play.party.credits
    play.edit("campaign", gain=-500, title="Renamed")
    play.edit("Imre", points=2)
    assert [move.label for move in play.screen.history[-2:]] == ["the change to the credits", "the change to Imre"]
    play.do("undo")
    play.do("undo")
    assert (play.party.credits, play.party.title, play["Imre"].body.points) == (credits, "Renamed", 7)
    assert play.told.endswith("The referee takes back the change to the credits.")


def test_editing_and_importing_worlds_keeps_take_back(play):
    play.do("jump", world="Mille Falcs")
    play.wait("1 day")
    play.edit("world-1637", name="Falcon", zone="red")
    play.bring(
        add_worlds, read_sector(SECTOR.read_bytes() + b"1538\tNewfound\tC430200-6\t\t100\t\n", "more").worlds[-1:]
    )
    play.do("undo")
    assert play.party.place.planet == "Falcon"
    play.do("undo")
    assert (play.party.place.planet, play.passed, play.party.worlds["world-1637"].zone) == ("Mertactor", 0, "red")


def test_renaming_a_world_leaves_the_party_at_its_gas_giant(play):
    play.edit("world-1637", planets="Home, 3, 0\nBig, 5, 90, gas giant")
    play.do("put", world="1637", planet="Big")
    play.edit("world-1637", planets="Home, 3, 0\nJove, 5, 90, gas giant")
    assert play.party.place.planet == "Jove"


def test_deleting_a_world_loses_only_the_moves_that_need_it_and_says_so(play):
    play.do("jump", world="Mille Falcs")
    play.wait("1 day")
    play.do("remove", target="world-1537")
    assert "2 moves can no longer be taken back" in play.screen.journal[-1].text
    play.do("undo")
    assert "nothing to take back" in play.refusal("undo")


def test_taking_back_refunds_what_a_move_cost(play):
    play.do("refuel", method="port", price=500)
    assert play.party.credits == -500
    play.do("undo")
    assert (play.party.credits, play.passed) == (0, 0)


def test_a_move_of_the_released_kind_is_refunded_by_a_line_of_its_own(play):
    play.edit("campaign", gain=800)
    play.do("refuel", method="port", price=500)
    history = [replace(move, lines=None) for move in play.screen.history]
    play.campaign = replace(play.campaign, screen=replace(play.screen, history=tuple(history)))
    play.do("undo")
    assert (play.party.credits, play.party.ledger[-1].amount) == (800, 500)


def test_a_ship_s_fuel_and_specification_go_back(play):
    play.do("jump", world="Mille Falcs")
    play.do("refit", target=play["Kestrel"].id, **refit_of("scout", armour=4))
    play.do("undo")
    assert (play["Kestrel"].specification, play.ship.stores.hydrogen) == (None, 10)
    play.do("undo")
    assert play.ship.stores.hydrogen == 20


def test_only_the_move_s_own_entries_leave_the_journals(play):
    play.add("Lurker", hidden=True)
    play.do("write", text="Kept")
    for name, journal in (("Imre", "party"), ("Lurker", "screen")):
        before = getattr(play, journal).journal
        play.harm(name, 1)
        assert getattr(play, journal).journal != before
        play.do("undo")
        assert getattr(play, journal).journal[:-1] == before


def test_the_reason_that_the_clock_stopped_goes_back_with_the_move(play):
    play.harm("Imre", 15)
    play.wait("1 day")
    assert play.party.halt
    play.do("undo")
    assert not play.party.halt


@pytest.mark.parametrize("removed", [False, True])
def test_a_ship_goes_back_to_refuelling_unless_it_is_gone(play, removed):
    play.do("add-ship", card="scout", name="Tender")
    play.edit("Tender", hydrogen=0)
    play.do("refuel", method="water", ship=play["Tender"].id, wait=False)
    play.wait("1 day")
    if removed:
        play.do("remove", target=play["Tender"].id)
    play.do("undo")
    assert (play.party.journey is None) == removed


@pytest.mark.parametrize(
    ("since", "aboard"), [("nothing", "Prize"), ("took a station", "Kestrel"), ("lost the prize", "Kestrel")]
)
def test_those_who_left_a_ship_behind_go_back_aboard_if_they_can(play, since, aboard):
    play.do("add-ship", card="corsair", name="Prize")
    play.edit("Sol", ship=play["Prize"].id, stations="pilot")
    play.do("leave-behind", ship=play["Prize"].id)
    assert list(play.screen.history[-1].berths) == [play["Sol"].id]
    if since == "took a station":
        play.edit("Sol", stations="sensors")
    if since == "lost the prize":
        play.do("remove", target=play["Prize"].id)
    play.do("undo")
    assert play["Sol"].ship == play[aboard].id
