import pytest

from driftline.core.game import REFEREE
from tests.campaign.play import ANA, BEN
from tests.campaign.test_scenes import battle, end


@pytest.fixture
def real(play):
    play.edit(ANA, ANA, real_dice="yes")
    return play


def roll(play, role, *faces, **fields):
    play.do("roll", role, key=play.party.wanted.key, faces=faces, **fields)


def test_a_player_who_chose_real_dice_is_asked_for_their_own_rolls_and_no_others(real):
    real.harm("Sol", "1D")
    real.harm("Imre", "2D")
    wanted = real.party.wanted
    assert (wanted.role, wanted.label, wanted.count, real["Imre"].body.points) == (ANA, "Imre: damage", 2, 7)
    assert "someone else's" in real.refusal("roll", BEN, key=wanted.key, faces=[6, 6])
    assert "takes 2 dice" in real.refusal("roll", ANA, key=wanted.key, faces=[6])
    assert "Dice are wanted first" in real.refusal("advance", span="1 day")
    roll(real, ANA, 1, 4)
    assert (real["Imre"].body.points, real["Sol"].body.points, real.party.wanted) == (2, 4, None)
    assert "no longer wanted" in real.refusal("roll", ANA, key=wanted.key, faces=[1, 4])


def test_the_referee_may_call_a_move_off_or_have_the_table_roll_for_someone_away(real):
    real.harm("Imre", "5D")
    real.do("undo")
    assert (real["Imre"].body.points, real.party.wanted, real.screen.waiting) == (7, None, None)
    real.harm("Imre", "5D")
    roll(real, REFEREE, rest=True)
    assert (real["Imre"].body.points, bool(real["Imre"].body.dying), real.party.wanted) == (-8, True, None)


def test_a_move_that_can_no_longer_be_made_is_called_off(real):
    real.harm("Imre", "1D")
    real.do("transfer", target=real["Imre"].id)
    roll(real, ANA, 6)
    assert (real["Imre"].body.points, real.party.wanted, "called off" in real.party.halt) == (7, None, True)


def test_a_crew_hit_waits_for_its_victims_dice_and_then_falls_on_the_same_victim_once(real):
    battle(real)
    real.override("A1", "record.crew_hits", ["severe"])
    real.script("lots for crew hit", 1, 2)
    end(real)
    assert (real.party.wanted.label, real.passed) == ("Imre: crew hit", 0)
    assert "Dice are wanted first" in real.refusal("undo")
    roll(real, ANA, 2, 3)
    real.close()
    assert (real["Imre"].body.points, real["Sol"].body.points, real.party.scene) == (2, 7, None)
    assert (real.passed, real.screen.waiting) == (15 * 60, None)


def test_the_choice_of_real_dice_goes_with_a_player_into_a_fight(real):
    real.do("fight", gang={"count": 1})
    assert real.state.scene.progress.real_dice == ("Ana",)


def test_each_typed_roll_shows_its_result_before_the_next_is_asked_for(play):
    play.harm("Sol", 15)
    play.edit(ANA, real_dice="yes")
    play.do("aid", patient=play["Sol"].id, helper=play["Imre"].id)
    assert play.party.wanted.results == ()
    for faces in ([1, 1], [1, 2]):
        play.do("roll", ANA, key=play.party.wanted.key, faces=faces)
        [result] = play.party.wanted.results
        [working] = result.workings
        assert (result.text, working.label, working.dice, bool(working.outcome)) == (
            "Imre",
            "First aid",
            (*faces,),
            True,
        )
