from tests.campaign.test_scenes import battle, end


def test_rounds_that_the_magazine_cannot_hold_sit_out_a_battle_and_are_kept(play):
    play.edit("Kestrel", **{"ammunition-1": 9})
    ours, _ = battle(play)
    assert ours.stores.ammunition == (0, 3, 6)
    play.override("A1", "stores.ammunition", [0, 1, 6])
    end(play)
    assert play.ship.stores.ammunition == (0, 7, 6)
