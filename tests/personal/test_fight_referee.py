"""The referee's pencil, the clock between fights, and late players."""

import pytest

from driftline.core.errors import IllegalError
from driftline.personal.calendar import MINUTE, YEAR
from driftline.personal.fight import messages as m
from driftline.personal.fight.overrides import override_form
from driftline.personal.micro.timers import soonest_death
from tests.personal.table import MICRO, Table, played

CHANGES = {
    "name": "Bea",
    "side": "C",
    "seat": "",
    "survival": 6,
    "points": -9,
    "combat": 2,
    "starships": 2,
    "worlds": 2,
    "initiative": 4,
    "stunned": 2,
    "dying": 30,
    "stats": "977",
    "current": "157",
    "skill": 3,
    "effects": ("A limp",),
    "at": (1.5, 2),
    "armor": ("cloth",),
    "weapons": ("smg",),
    "damaged": ("club",),
    "cover": True,
    "evading": True,
    "surrendered": True,
}


def pair(system="micro", **values):
    return Table(played("Ana", "A", (0, 0), **values), played("Bo", "B", (5, 0)), system=system)


@pytest.mark.parametrize("system", ["micro", "classic"])
def test_every_field_of_the_pencil_changes_its_value_and_is_told_by_its_label(system):
    def fresh():
        return pair(system, points=-6, weapons=("club",))

    for key, field in override_form(fresh().state.scene, fresh()["Ana"]).items():
        table = fresh().command(m.Override("Ana", **{key: CHANGES[key]}))
        assert override_form(table.state.scene, table["Ana"])[key].value != field.value
        assert table.said(f"{field.label.lower()} from"), key


def test_the_pencil_offers_every_override():
    tables = [pair("micro"), pair("classic")]
    offered = {key for table in tables for key in override_form(table.state.scene, table["Ana"])}
    assert offered == {*m.Override.__struct_fields__} - {"person"}


def test_the_pencil_leaves_a_serious_wound_serious():
    table = pair("classic", current="004").order(m.Wait(3 * 60 * MINUTE)).command(m.Override("Ana", current="115"))
    assert table["Ana"].wounds.state == "seriously-wounded"


def test_cover_lasts_until_they_move_and_leaving_it_is_told():
    table = pair().command(m.Override("Ana", cover=True)).begin(6, 1).order(m.Pass())
    assert table.order(m.Pass())["Ana"].cover
    table.order(m.Move(to=(1, 0)))
    assert not table["Ana"].cover and table.said("Ana leaves cover")


def test_cover_is_as_hard_to_hit_as_evading():
    table = pair().command(m.Override("Ana", cover=True, at=(4, 0))).begin(1, 6)
    assert table.order(m.Attack("Ana"), 4, 4).said("a miss")


def test_care_stabilises_the_dying():
    table = pair(points=-6).command(m.Override("Ana", dying=60)).command(m.Treat("Ana", tl=7))
    assert table.said("and is stable") and not table.order(m.Wait(10 * MINUTE))["Ana"].body.dead


def test_the_soonest_death_counts_the_harm_still_to_come():
    table = pair().command(m.Hazard(("Ana",), "vacuum"))
    left = soonest_death(table["Ana"].health, MICRO)
    assert soonest_death(table["Bo"].health, MICRO) is None
    assert not table.order(m.Wait(left - 1), 1)["Ana"].body.dead
    assert table.order(m.Wait(1))["Ana"].body.dead


def test_a_scene_lasts_no_longer_than_a_campaign_can_take_in():
    table = pair().order(m.Wait(600 * YEAR))
    with pytest.raises(IllegalError, match="at most 999 years"):
        table.order(m.Wait(600 * YEAR))


def test_a_late_player_is_seated_once_and_asked_for_their_person():
    table = pair().begin(6, 1).command(m.Invite("Sam", "Ana"))
    assert table.state.open.seat == "Sam"
    with pytest.raises(IllegalError, match="already has a seat"):
        table.command(m.Invite("sam"))
