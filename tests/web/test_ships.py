from tests.formats.test_gurps import FREIGHTER, LASER


def test_the_form_names_its_fields_by_their_labels(server):
    def refusal(**changes):
        design = {key: value for key, value in (FREIGHTER | changes).items() if value is not None}
        return server.http.post("/api/gurps/steps", json={"design": design}).json()["error"]["message"]

    assert refusal(tl=None, ddr="") == "Still to fill in: TL, dDR."
    assert refusal(weapon=[LASER, {"damage": "4d"}]) == "Weapon 2: Fill in 1/2D."
    assert refusal(sensor_level=99).startswith("Sensor level: Expected")


def test_a_ship_takes_anothers_name_only_when_the_host_agrees(server):
    def add(name, text, replace="no"):
        return server.as_host("POST", f"/api/files?name={name}&replace={replace}", content=text)

    first, second = 'base = "scout"', 'base = "scout"\nsummary = "Refitted."'
    assert "built-in" in add("Scout.toml", second).json()["error"]["message"]
    assert [add("wren.toml", text).status_code for text in (first, first, second)] == [201, 201, 409]
    assert "Refitted." not in server.as_host("GET", "/api/ships").text
    assert add("wren.toml", second, replace="yes").status_code == 201
    assert "Refitted." in server.as_host("GET", "/api/ships").text
