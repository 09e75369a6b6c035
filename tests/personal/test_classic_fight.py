import pytest

from driftline.core.errors import IllegalError
from driftline.personal.calendar import DAY, MINUTE
from driftline.personal.classic.stats import format_stats
from driftline.personal.fight import messages as m
from driftline.personal.fight.setup import Recruit
from tests.personal.table import Table, played


def fight(*others, ana=None, bo=None, **options):
    return Table(
        played("Ana", "Crew", (0, 0), **{"stats": "867", "weapons": ("rifle",), **(ana or {})}),
        played("Bo", "Pirates", (10, 0), **{"weapons": ("rifle",), **(bo or {})}),
        *others,
        system="classic",
        **{"ask_modifiers": False, **options},
    ).begin()


def stats(table, name):
    return format_stats(table[name].wounds.current)


def test_attacks_are_simultaneous_and_wounds_land_at_the_end_of_the_round():
    table = fight().order(m.Attack("Bo"), 4, 4, 2, 4, 1)
    assert (stats(table, "Bo"), table.prompt.person) == ("777", "Bo")
    table.order(m.Attack("Ana"), 4, 4, 2, 5, 1, 3, 1)
    assert (stats(table, "Bo"), stats(table, "Ana"), table.progress.phase) == ("707", "067", "aftercare")


def test_wounds_land_in_the_order_thrown_so_only_the_first_is_first_blood():
    table = fight(played("Di", "Crew", weapons=("rifle",))).order(m.Attack("Bo"), 4, 4, 1, 1, 1).order(m.Pass())
    table.order(m.Attack("Bo"), 4, 4, 2, 2, 6, 5)
    assert (stats(table, "Bo"), table.prompt.kind, table.prompt.dice) == ("774", "place", (2, 2, 6))
    with pytest.raises(IllegalError, match="END is already at zero"):
        table.order(m.Place(("end", "end", "end")))
    assert stats(table.order(m.Place(("dex", "dex", "str"))), "Bo") == "134"


def test_the_referee_types_a_modifier_once_for_each_weapon_armour_and_range():
    table = fight(ana={"seat": "Ann", "skill": 1}, bo={"armor": ("cloth",)}, ask_modifiers=True).order(m.Attack("Bo"))
    assert (table.state.open.seat, table.prompt.armor, table.prompt.range) == ("referee", "cloth", "medium")
    table.order(m.Modify(-3), 4, 5).order(m.Pass()).order(m.Attack("Bo"), 5, 5, 1, 1, 1)
    assert [entry.tone for entry in table.said("Ana attacks")] == ["miss", "hit"]
    assert table.order(m.Attack("Ana")).prompt.kind == "modifier"


def test_armour_never_changes_the_damage():
    table = fight(bo={"armor": ("battle dress",)}).order(m.Attack("Bo"), 4, 4, 1, 2, 3).order(m.Pass(), 1)
    assert stats(table, "Bo") == "177"


def test_non_player_characters_have_three_stats_and_place_their_own_dice():
    table = fight(Recruit(name="Thug", side="Pirates", count=2, current="677", at=(390, 0)))
    table.order(m.Attack("Thug 1"), 4, 4, 5, 5, 5).order(m.Pass())
    assert (stats(table, "Thug 1"), stats(table, "Thug 2"), table["Thug 1"].standing) == ("122", "677", True)


def test_a_wound_across_two_stats_changes_the_state_once():
    table = fight().order(m.Attack("Bo"), 4, 4, 6, 6, 4).order(m.Pass(), 1, 3, 3)
    assert [entry.text for entry in table.state.log if entry.tone == "down"] == [
        "First blood on Bo: 6 on STR, 6 on STR (5 over), 5 on DEX, 4 on DEX (2 over), 2 on END. "
        "777 becomes 005: seriously wounded."
    ]


@pytest.mark.parametrize(("errata", "asked"), [(False, "place"), (True, "act")])
def test_by_the_errata_the_first_wound_of_each_fight_is_first_blood(errata, asked):
    table = fight(bo={"current": "677"}, errata=errata).order(m.Attack("Bo"), 4, 4, 1, 1, 1)
    assert table.order(m.Pass(), *[3] * errata).prompt.kind == asked


@pytest.mark.parametrize(("doubles", "throw", "effects"), [(True, (4, 4), 1), (True, (5, 3), 0), (False, (4, 4), 0)])
def test_natural_doubles_ask_for_a_special_effect_graded_by_zeros(doubles, throw, effects):
    table = fight(doubles=doubles).order(m.Attack("Bo"), *throw, 3, 3, 1).order(m.Pass(), 1)
    if table.prompt.kind == "effect":
        table.order(table.prompt.default)
    assert table["Bo"].wounds.effects == ("Sprained ankle: half movement until rested",) * effects


def test_the_standing_rally_when_the_fight_ends_and_the_fallen_when_they_wake():
    table = fight().order(m.Attack("Bo"), 4, 4, 2, 4, 1).order(m.Attack("Ana"), 4, 4, 2, 2, 1, 1, 1)
    assert (stats(table, "Ana"), stats(table, "Bo")) == ("567", "077")
    table.command(m.Treat("Bo", care="medic")).order(m.Wait(10 * MINUTE))
    assert stats(table, "Bo") == "377"
    assert (stats(table.order(m.Wait(30 * MINUTE)), "Bo"), stats(table, "Ana")) == ("777", "567")
    assert stats(table.order(m.Wait(3 * DAY)), "Ana") == "867"


def test_hits_already_rolled_land_when_the_referee_calls_a_halt():
    table = fight().order(m.Attack("Bo"), 4, 4, 2, 4, 1).command(m.EndFight(), 1)
    assert (stats(table, "Bo"), table.progress.phase, table.progress.winner) == ("077", "aftercare", "Crew")


def test_a_round_is_one_attack_after_a_move_or_none():
    table = fight().order(m.Move(away="Bo")).order(m.Attack("Bo"), 1, 1)
    assert (table["Ana"].at, table.prompt.person) == ((-25, 0), "Bo")
    with pytest.raises(IllegalError, match="Micro"):
        table.order(m.Evade())
