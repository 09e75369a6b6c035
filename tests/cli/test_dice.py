import pytest


@pytest.mark.parametrize(
    ("command", "total"),
    [
        ("3D --dice 2,5,1", 8),
        ("3d6k2 --dice 5,6,2", 11),
        ("2d6kl1+3 --dice 2,5", 5),
        ("3D-8 --dice 1,1,1", -5),
        ("2D - 1D + 2 --dice 6,5,4", 9),
        ("d20 --dice 17", 17),
    ],
)
def test_a_roll_adds_the_kept_dice_and_the_modifier(cli, command, total):
    assert cli.json(f"roll {command}")["total"] == total


def test_a_roll_that_meets_its_target_succeeds(cli):
    assert cli.json("roll '2D+1 8+' --dice 3,4")["success"] is True
    assert cli.json("roll 2D+1 8+ --dice 3,3")["success"] is False


def test_a_seed_repeats_a_roll(cli):
    assert cli.json("roll 20D --seed 4") == cli.json("roll 20D --seed 4") != cli.json("roll 20D --seed 5")


def test_odds_are_exact_and_in_lowest_terms(cli):
    odds = cli.json("odds 3d6k2")
    assert odds["mean"] == "203/24"
    assert (odds["p"]["2"], odds["p"]["9"], odds["p"]["12"]) == ("1/216", "1/6", "2/27")
    assert cli.json("odds '2D+1 8+'")["success"] == "7/12"
    assert "58.33%" in cli.text("odds '2D+1 8+'")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("roll 3D --dice 2,5,7", "--dice: A D6 cannot show 7"),
        ("roll 3D --dice 2,5", "--dice: Too few"),
        ("roll 3D --dice 2,5,1,1", "--dice: Too many"),
        ("roll 3D --dice 2,x,1", "'x'"),
        ("roll 999999999d6", "Too many dice"),
        ("odds 900d6", "exact odds"),
        ("roll 0d6", "no dice"),
        ("roll 2d6k3", "cannot keep 3 of 2"),
        ("roll 2d0", "sides"),
        ("roll [/x]", "'[/x]' is not dice notation"),
        ("roll '2D 3'", "not dice notation"),
    ],
)
def test_a_bad_roll_is_refused_with_its_cause(cli, command, cause):
    assert cause in cli.refusal(command)


def test_a_size_may_be_its_letter(cli):
    assert cli.json("calc jump-limit --size a") == cli.json("calc jump-limit --size 10")
    assert "--size" in cli.refusal("calc jump-limit --size big")
