"""A campaign's ships in the shipyard, and under load."""

import pytest
from msgspec.structs import asdict, replace

from driftline.campaign.party.fleet import loaded_card, thrust_of
from driftline.shipyard.assessment import built
from driftline.shipyard.specification import Specification, Turret
from tests.campaign.play import ANA, CARDS, LIBRARY, Play, refit_of
from tests.campaign.table import new_table


def refit(play, **changes):
    play.do("refit", target=play["Kestrel"].id, **refit_of("scout", **changes))
    return play["Kestrel"].card.design


@pytest.mark.parametrize("card", CARDS)
def test_a_new_name_changes_nothing_else_on_any_card(card):
    play = Play(card=card)
    before = play["Kestrel"]
    play.do("refit", target=before.id, **refit_of(card, name="Wren"))
    after = play["Kestrel"]
    assert (
        replace(after.card.design, name=before.card.design.name, origins=before.card.design.origins)
        == before.card.design
    )
    assert (after.card.design.name, after.condition, after.card.crew) == ("Wren", before.condition, before.card.crew)


def test_armour_changes_arm_and_its_cost_and_the_ship_keeps_its_damage_and_stores(play):
    play.edit("Kestrel", damage_core="light", hydrogen=5, **{"ammunition-2": 4})
    before = play["Kestrel"]
    after = refit(play, armour=10)
    changed = {key for key, value in asdict(after).items() if value != getattr(before.card.design, key)}
    assert {"arm", "price"} <= changed <= {"arm", "price", "cargo", "origins"}
    assert (after.arm.hull, after.origins.get("arm.hull", "house")) == (23, "house")
    assert (play.ship, play["Kestrel"].specification.armour) == (before.condition, 10)
    play.do("undo")
    assert play["Kestrel"] == before


def test_a_launcher_that_is_moved_is_no_fuller_and_a_new_one_is_loaded(play):
    play.edit("Kestrel", **{"ammunition-2": 4})
    after = refit(play, turrets=(Turret(mount="left", weapons=("sand", "sand")),))
    assert ([weapon.mount for weapon in after.weapons], play.ship.stores.ammunition) == (["left", "left"], (4, 6))


def test_a_refit_that_no_ship_could_have_is_refused(play):
    fields = {"target": play["Kestrel"].id, **refit_of("scout", armour=10)}
    assert "tons" in play.refusal("refit", **fields | {"specification": {"tons": 0}})
    rocket = fields["after"] | {"drive": {"kind": "fusion", "g": 2}, "cargo": None}
    assert "reaction mass" in play.refusal("refit", **fields | {"after": rocket})


def test_only_the_referee_refits_and_not_in_a_battle(play):
    fields = {"target": play["Kestrel"].id, **refit_of("scout", armour=10)}
    assert "referee" in play.refusal("refit", ANA, **fields)
    play.do("battle", card="corsair")
    assert "in the scene" in play.refusal("refit", **fields)


def test_cargo_and_water_aboard_set_g_and_the_floater_on_a_journey_and_in_battle():
    rocket = {"drive": "fusion", "reaction_mass": 9, "floater": True}
    spec = Specification(tons=200, g=1.5, water=20, imported=True, cargo=60, **rocket)
    play = Play(card="tanker", cards=CARDS | {"tanker": built(LIBRARY.yard, spec).card})

    def drive(**aboard):
        play.edit("Kestrel", **aboard)
        loaded = loaded_card(play.party.rules, play["Kestrel"]).design.drive
        assert thrust_of(play.party, play["Kestrel"]) == loaded.g
        return loaded.g, loaded.floater

    assert [drive(water=20), drive(cargo=0, water=0), drive(cargo=17.5, water=10)] == [(1.5, 60), (2.5, 100), (2, 80)]
    play.do("battle", card="corsair")
    assert (play.state.ships["A1"].design.drive.g, play.state.ships["A1"].design.drive.floater) == (2, 80)


def test_a_refit_from_a_page_acts_once_and_never_over_another_unawares(server):
    referee, ana, _ = new_table(server)
    path = f"ships/{referee.find('Kestrel')['id']}/design"
    was = referee.get(path).json()["docked"]["was"]

    def send(role, key, **changes):
        return role.request("PUT", path, json={"id": key, "was": was, "design": was | {"imported": True} | changes})

    assert (ana.request("GET", path).status_code, send(ana, "a", armour=9).status_code) == (403, 403)
    price = send(referee, "b", armour=9).json()["docked"]["card"]["design"]["price"]
    assert send(referee, "c", armour=9).json()["docked"]["card"]["design"]["price"] == price
    assert send(referee, "d", jump=1).status_code == 409
