"""The editor's server: what it writes for each edit, and where it shows each problem."""

import html
import json
import re
import tomllib
from difflib import ndiff
from random import Random

import pytest
from msgspec import Struct

from driftline.catalog.library import Library
from driftline.intercept.rules.scenario import Scenario
from driftline.web.rooms.editor.parts import members_of
from tests.web.live import until

LIBRARY = Library()
MINE = """\
# My own.
Title = 'Raid'  # for now
"Open Forces" = true
turns = { published = 25 }

[[bodies]]
kind = "Large Planet"
name = "Tarn"
size = 7

[cards.quick]
base = "scout"
drive.g = { inferred = 3 }

[sides.A]
goals = [{ kind = "land", body = "tarn" }, { kind = "put-out", ship = "B2" }]
ships = [{ card = "quick", at = "D2-3-3", damage = { thrust = "light" } }]

# The guard.
[sides.B]
ships = [
  { card = "corsair", at = [3, -9] }, # first
  { card = "scout", zones = [[[-5, -20], [5, -18]]] }, # second
]
"""


class Desk:
    """A draft, as the page keeps it."""

    def __init__(self, server, text=MINE):
        self.server, self.text, self.shown = server, text, ""

    def ask(self, **more):
        body = {"file": "mine.toml", "text": self.text, "shown": self.shown} | more
        return self.server.as_host("POST", "/api/editor", json=body)

    def send(self, **more):
        """Gives the lines that it added."""
        reply, before = self.ask(**more), self.text
        assert reply.status_code == 200, reply.text
        self.text, self.shown, self.html, self.playable = reply.json().values()
        return [line[2:] for line in ndiff(before.splitlines(), self.text.splitlines()) if line[0] == "+"]

    def edit(self, do, path, **more):
        return self.send(edit={"do": do, "path": path} | more)

    def attributes(self, name):
        return [html.unescape(value) for value in re.findall(rf' {name}="([^"]*)"', self.html)]

    @property
    def document(self):
        return tomllib.loads(self.text)


@pytest.mark.parametrize("name", LIBRARY.scenario_names())
def test_a_built_in_scenario_comes_back_from_the_editor_as_it_went_in(server, name):
    text = server.as_host("GET", "/api/editor/file", params={"scenario": name}).json()["text"]
    desk = Desk(server, text)
    desk.send()
    assert (desk.text, desk.playable) == (text, True)
    assert LIBRARY.read_scenario(text, f"{name}.toml").scenario == LIBRARY.scenario(name)
    assert len(desk.send(typed={"title": "Mine"})) == 1
    desk.edit("add", "sides/0/ships")
    desk.edit("remove", desk.shown)
    desk.edit("add", "triggers", kind="turn")
    desk.edit("remove", desk.shown)
    desk.send(typed={"title": LIBRARY.scenario(name).title})
    assert desk.document == tomllib.loads(text)
    assert re.findall("#.*", desk.text) == re.findall("#.*", text)


@pytest.mark.parametrize(
    ("change", "lines"),
    [
        ({"typed": {"title": 'The "raid"'}}, ['Title = "The \\"raid\\""  # for now']),
        ({"typed": {"turns": "25"}}, []),
        ({"typed": {"turns": " 4O"}}, ['turns = "4O"']),
        ({"typed": {"turns": "40"}}, ["turns = 40"]),
        ({"typed": {"bodies/0/earth_masses": "1,5"}}, ["earth_masses = 1.5"]),
        (
            {"edit": {"do": "drag", "grip": "square", "path": "sides/0/ships/0/at", "to": [0, 0]}},
            ['ships = [{ card = "quick", at = "D6-3-3", damage = { thrust = "light" } }]'],
        ),
        (
            {
                "edit": {
                    "do": "drag",
                    "grip": "vector",
                    "path": "sides/1/ships/0/vector",
                    "to": [4, -7],
                    "origin": [3, -9],
                }
            },
            ['  { card = "corsair", at = [3, -9], vector = [1, 2] }, # first'],
        ),
        (
            {"edit": {"do": "drag", "grip": "area", "path": "sides/1/ships/1/zones/0", "to": [99, 1]}},
            ['  { card = "scout", zones = [[[7, -19], [17, -17]]] }, # second'],
        ),
    ],
)
def test_an_edit_writes_only_its_own_line_in_the_files_spelling(server, change, lines):
    assert Desk(server).send(**change) == lines


def test_a_changed_value_is_not_passed_off_as_published(server):
    desk = Desk(server, 'origin = "published"\n' + MINE)
    desk.send(typed={"turns": "40"})
    assert LIBRARY.read_scenario(desk.text, "mine.toml").scenario.origins["turns"] == "house"


def test_a_goal_follows_what_it_names_through_a_new_name_or_id(server):
    desk = Desk(server)
    desk.send(typed={"bodies/0/name": "Verity"})
    desk.edit("remove", "sides/1/ships/0")
    assert desk.document["sides"]["A"]["goals"] == [
        {"kind": "land", "body": "Verity"},
        {"kind": "put-out", "ship": "B1"},
    ]
    desk.edit("add", "sides/1/ships")
    desk.edit("remove", "sides/1/ships/0")
    assert not desk.playable


def test_a_zone_that_is_renamed_stays_chosen_and_stays_the_goal(server):
    desk = Desk(server)
    desk.edit("add", "zones")
    desk.edit("add", "sides/0/goals", kind="reach")
    desk.edit("add", "zones")
    desk.send(shown="zones/0", typed={"zones/0/called": "a.b/c"})
    assert (
        list(desk.document["zones"])[int(desk.shown[-1])] == desk.document["sides"]["A"]["goals"][2]["zone"] == "a.b/c"
    )


def test_a_goal_becomes_steps_and_a_trigger_can_wait_for_one(server):
    desk = Desk(server)
    desk.edit("add", "sides/0/goals/0/steps", kind="survive")
    desk.edit("add", "triggers", kind="done")
    desk.edit("add", "triggers/0/ships")
    steps = desk.document["sides"]["A"]["goals"][0]["steps"]
    assert [step["kind"] for step in steps] == ["land", "survive"]
    assert (desk.document["triggers"][0]["when"], desk.playable) == ({"done": steps[0]["name"]}, True)


def test_each_problem_is_shown_at_its_field_and_on_the_chart(server):
    desk = Desk(server)
    desk.send(shown="sides/1/ships/0", typed={"sides/1/ships/0/at": "3, -90", "sides/0/goals/0/body": "Tran"})
    assert re.search(
        r'name="typed.sides/1/ships/0/at"[^>]*aria-invalid[^>]*>\s*<small[^>]*>[^<]*off the sheet', desk.html
    )
    assert re.search(r'<g transform="translate\(60 560\)" class="danger" data-part="sides/1/ships/0">', desk.html)
    assert "2 problems" in desk.html


@pytest.mark.parametrize(
    "text", ["", "turns = ", "sides = 3\nbodies = [1, {}]\nsheet = [1, true]", "[[sides]]\n[zones.a]"]
)
def test_any_text_is_kept_and_says_what_is_wrong(server, text):
    desk = Desk(server, text)
    desk.send()
    assert (desk.text, desk.playable, "danger" in desk.html) == (text, False, True)


@pytest.mark.parametrize(
    "data",
    [MINE.replace("\n", "\r\n").encode("utf-16"), f"```toml\n{MINE}```".replace(" = ", "\xa0= ").encode()],
    ids=len,
)
def test_a_file_as_people_save_or_paste_it_is_edited_like_any_other(server, data):
    desk = Desk(server, server.as_host("POST", "/api/editor/file?name=mine.toml", content=data).json()["text"])
    desk.send(typed={"sun": "3"})
    assert (desk.document, "# The guard." in desk.text) == (tomllib.loads(MINE) | {"sun": 3}, True)


def test_users_text_stays_text(server):
    desk = Desk(server, re.sub("Raid|[Tt]arn|quick", "<img src=x>", MINE).replace("s.<img src=x>", 's."<img src=x>"'))
    for shown in ("", "bodies/0", "sides/0/goals/0", "sides/0/ships/0", "text"):
        desk.send(shown=shown)
        assert ("<img" in desk.html, "&lt;img" in desk.html) == (False, True)


def test_a_new_key_has_a_field_without_being_listed():
    class Weather(Struct):
        solar_wind: bool = False

    class Later(Scenario, frozen=True, kw_only=True):
        storm_turns: int = 2
        weather: tuple[Weather, ...] = ()

    members = members_of(Later)
    assert (members["storm_turns"].field.label, members["storm_turns"].field.kind) == ("Storm turns", "whole")
    assert members_of(members["weather"].struct)["solar_wind"].field.kind == "flag"


def test_whatever_the_page_offers_can_be_done(server):
    dice, desk = Random(1), Desk(server)
    desk.send()
    for _ in range(40):
        desk.send(shown=dice.choice([desk.shown, *desk.attributes("data-show")]))
        fields = [
            name.removeprefix("typed.").removesuffix("[]") for name in desk.attributes("name") if "typed." in name
        ]
        if fields and dice.random() < 0.4:
            desk.send(
                typed={dice.choice(fields): dice.choice(["", "3", "-4, 5", "x", True, *desk.attributes("value")])}
            )
        else:
            edit = json.loads(dice.choice(desk.attributes("data-edit")))
            desk.send(edit=edit)


def test_bots_try_a_scenario_and_it_says_who_won_how_and_where_ships_died(server):
    doomed = '[[bodies]]\nkind = "large-planet"\nsize = 8\n[sides.A]\nships = [{ card = "scout", at = [9, 20] }]\n'
    doomed += '[sides.B]\ntitle = "<Doomed>"\nships = [{ card = "scout", at = [0, 8], vector = [0, -8] }]\n'
    asked = {"scenario": {"file": "doomed.toml", "text": doomed}, "bot": "cadet", "games": 2}
    work = server.as_host("POST", "/api/editor/trials", json=asked).json()
    done = until(lambda: (now := server.as_host("GET", f"/api/work/{work['id']}").json())["running"] is False and now)
    assert re.search(r"Wins.*Side A.*100%.*How games ended.*&lt;Doomed&gt; lost \d ships? at", done["html"], re.DOTALL)


def test_a_goal_offers_only_the_ships_that_it_can_be_about_and_the_one_that_it_has(server):
    def offered(goal, text=MINE):
        desk = Desk(server, text)
        desk.send(shown=f"sides/0/goals/{goal}")
        return re.findall(r'<option value="([AB][0-9])"', desk.html)

    assert (offered(0), offered(1)) == (["A1"], ["B1", "B2"])
    assert offered(1, MINE.replace('ship = "B2"', 'ship = "A1"')) == ["A1", "B1", "B2"]
