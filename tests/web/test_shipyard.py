"""The shipyard's page, without a browser."""

import json
import re
from html import unescape

import pytest
from msgspec.structs import replace

from driftline.catalog.library import Library
from driftline.intercept.rules.design import Stealth, Weapon
from driftline.web.rooms.ships.blueprint import blueprint
from driftline.web.rooms.ships.drawing import drawing
from driftline.web.rooms.ships.sighting import sightings
from driftline.web.rooms.ships.slipway import WHOLE_FORM, OnSlip
from tests.web.live import bearer, until
from tests.web.test_battle_page import text_of

LIBRARY = Library()
SCOUT = LIBRARY.card("scout").design
PICKET = {"name": "Picket", "tons": "200", "g": "2", "turrets": [{"mount": "top", "weapons": ["10MW", "", "sand"]}]}


def drawn(**changes):
    return drawing(LIBRARY, OnSlip(design=PICKET | changes))


def test_every_key_of_a_specification_has_a_control():
    parts = drawn(drive="fusion").parts
    names = re.findall(r' name="([\w.]+)"', parts["title"] + parts["controls"])
    assert {name.partition(".")[0] for name in names} == set(WHOLE_FORM)
    assert {name.split(".")[2] for name in names if "." in name} == set(WHOLE_FORM["turrets"].parts)


def test_a_design_that_does_not_fit_is_drawn_whole_and_says_by_how_much():
    page = drawn(staterooms="100")
    over = float(re.match(r"Volume is over by ([\d.]+)", text_of(page.parts["verdict"]))[1])
    assert f"Volume {round(over, 1):g} over" in text_of(page.parts["gauges"])
    assert text_of(drawn().parts["verdict"]) == "It can be built."
    assert "Size 9" in text_of(page.parts["card"])


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        ({"tons": "4"}, "Tons: Give a whole number from 10"),
        ({"g": "1e"}, "G: Give a number"),
        ({"turrets": [{"count": "-"}]}, "Turret 1 How many: Give"),
        ({"tonnage": 5}, "Unknown key"),
    ],
)
def test_a_half_typed_field_is_named_and_leaves_the_figures_as_they_were(changes, told):
    page = drawn(**changes)
    assert told in text_of(page.parts["verdict"])
    assert (page.read, set(page.parts)) == (False, {"title", "controls", "verdict"})


@pytest.mark.parametrize("odd", [None, 7, "<i>x", [None, [1]], {"a": 1}, [{"weapons": "snap"}], [{"weapons": [{}]}]])
def test_whatever_a_field_holds_the_page_is_drawn_and_text_stays_text(odd):
    for key in ("name", "tons", "hull", "stealth", "drive", "turrets"):
        assert "<i>x" not in "".join(drawn(**{key: odd}).parts.values())


def test_the_arcs_count_the_weapons_that_can_attack_each_way():
    def counts(*weapons):
        design = replace(SCOUT, weapons=tuple(Weapon(mount=mount, kind=kind) for mount, kind in weapons))
        return re.findall(r'class="arc[^>]*><path[^>]*><text[^>]*>(\d+)', blueprint(design))

    assert counts(("top", "sand")) == ["0"]
    # Clockwise from the bow's right.
    assert counts(("top", "snap"), ("top", "snap"), ("left", "snap")) == ["2", "0", "1", "3"]
    assert sorted(counts(("fixed", "snap"))) == ["0", "1"]


def test_a_quiet_ship_is_found_only_by_a_small_scan_from_near_by():
    def dark(stealth):
        found = sightings(LIBRARY, replace(SCOUT, stealth=Stealth(hull=stealth, neutrino=20, mass=20)))
        return next((it.width, it.range) for it in found if it.doing == "In shadow, power off")

    # The hull's signature is 2 less its stealth. A box scans at -1, nine squares at +1, and one at +3.
    assert [dark(stealth) for stealth in (0, 2, 4, 6)] == [(5, 30), (3, 8), (1, 2), (0, 0)]


def test_every_built_in_ship_opens_under_a_name_of_its_own(server):
    for name in LIBRARY.card_names():
        design = server.http.get(f"/api/yard/design?ship={name}").json()["design"]
        assert design["name"].endswith(" II")
        assert drawing(LIBRARY, OnSlip(design=design)).read


def test_every_bare_hull_can_be_built(server):
    hulls = re.findall(r'data-design="([^"]*)"', server.http.get("/api/yard/starts").text)
    assert {text_of(drawn(**json.loads(unescape(hull))).parts["verdict"]) for hull in hulls} == {"It can be built."}


def test_a_design_that_does_not_fit_is_downloaded_and_opened_again_but_not_built(server):
    slip = {"design": PICKET | {"staterooms": "100"}}
    file = server.http.post("/api/yard/file", json=slip).content
    opened = server.http.post("/api/yard/design?name=picket.toml", content=file).json()["design"]
    assert (opened["staterooms"], opened["turrets"][0]["weapons"]) == (100, ["10MW", "sand"])
    for path, more in (("file?built", {}), ("sheets", {}), ("battles", {"against": "scout"})):
        assert "Volume is over by" in server.as_host("POST", f"/api/yard/{path}", json=slip | more).text


def test_a_saved_design_is_offered_for_any_side_and_only_to_the_host(server):
    file = server.http.post("/api/yard/file?built", json={"design": PICKET | {"name": "Night Heron"}}).content
    server.as_host("POST", "/api/files?name=night-heron.toml", content=file).raise_for_status()
    assert server.as_host("GET", "/api/lobby/setup?scenario=duel").text.count(">Night Heron · 200 t") == 2
    assert server.as_host("GET", "/api/yard/design?ship=night-heron").json()["design"]["name"] == "Night Heron"
    sides = "".join(
        f'[sides.{side}]\nships = [{{ card = "Night Heron", at = [{x}, 0] }}]\n' for side, x in ("A1", "B9")
    )
    server.as_host("POST", "/api/files?name=herons.toml", content=sides).raise_for_status()
    seat = server.new_game(scenario="herons", seats={"A": "human", "B": "drifter"})["A"]
    assert seat.view()["ships"]["A1"]["design"]["tons"] == 200
    assert "Heron" not in server.http.get("/api/yard/starts").text
    assert server.http.get("/api/yard/design?ship=night-heron").status_code == 422


def test_sea_trials_are_followed_and_stopped_only_by_whoever_began_them(server):
    body = {"design": PICKET, "against": "scout", "games": 1000}
    path = f"/api/work/{server.as_host('POST', '/api/yard/trials', json=body).json()['id']}"
    stranger = bearer(server.new_toy()["A"].token)
    for method in ("GET", "DELETE"):
        assert server.http.request(method, path, headers=stranger).status_code == 403
    until(lambda: server.as_host("GET", path).json()["done"])
    stopped = server.as_host("DELETE", path).json()
    assert not stopped["running"]
    assert re.match(rf"Stopped after {stopped['done']} of 1,000 battles.*95% interval", text_of(stopped["html"]))
