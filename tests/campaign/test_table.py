"""A campaign at the server: results come back once, links, real dice, and the file."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from driftline.catalog.games import kind_named
from driftline.personal.calendar import DAY, MINUTE
from driftline.store import Store
from driftline.table import Table
from tests.campaign.play import SECTOR
from tests.campaign.table import new_table, override, roles_of
from tests.table.files import resealed
from tests.web.live import until


def test_an_action_sent_twice_acts_once(server):
    referee, _, _ = new_table(server)
    start = referee.party()["now"]
    assert [referee.send("advance", id="once", span="1 day").status_code for _ in range(2)] == [200, 200]
    assert referee.party()["now"] == start + DAY


def test_an_action_is_remembered_however_many_follow_it(server):
    referee, _, _ = new_table(server)
    referee.do("advance", id="first", span="1 day")
    for number in range(101):
        referee.do("write", text=f"Note {number}")
    before = referee.party()
    assert referee.send("advance", id="first", span="1 day").status_code == 200
    assert referee.send("advance", id="first", span="2 days").status_code == 409
    assert referee.party() == before


@pytest.mark.parametrize(
    "action", [{"kind": "undo"}, {"kind": "advance", "span": "1 week"}, {"kind": "add-ship", "card": "scout"}]
)
def test_two_presses_on_one_page_act_once(server, action):
    referee, _, _ = new_table(server)
    referee.do("advance", span="1 day")
    seen, before = referee.seen(), referee.party()
    referee.do(**action, seen=seen)
    once = referee.party()
    referee.do(**action, seen=seen)
    assert before != once == referee.party()
    referee.do(**action, seen=referee.seen())
    assert referee.party() != once


def test_a_move_is_stale_after_another_move_and_not_after_notes_or_sheets(server):
    referee, ana, _ = new_table(server)
    seen, hers = referee.seen(), ana.seen()
    assert f'data-seen="{seen}"' in referee.get("page").json()["html"]
    assert f'data-seen="{seen}"' in referee.get("forms/jump").text
    ana.do("write", text="Hello")
    ana.do("edit", target=ana.find("Imre")["id"], was={"gear": ""}, values={"gear": "Rope"})
    referee.do("advance", span="1 day", seen=seen)
    assert referee.send("undo", seen=seen).status_code == 409
    referee.do("write", text="Still welcome", seen=seen)
    ana.do("write", text="So is this", seen=hers)


def test_setting_the_scene_again_makes_no_second_fight(server):
    referee, _, _ = new_table(server)
    seen = referee.seen()
    referee.do("fight", gang={"count": 1}, seen=seen)
    server.as_host("DELETE", f"/api/saved/{referee.seat().game_id}").raise_for_status()
    referee.do("fight", gang={"count": 1}, seen=seen)
    assert (referee.party()["scene"], len(referee.get().json()["screen"]["characters"])) == (None, 1)


def test_secret_notes_are_drawn_only_inside_the_folded_screen(server):
    referee, _, _ = new_table(server)
    for target in (referee.find("Imre")["id"], "ship-1", "world-1537", "campaign"):
        referee.do("edit", target=target, was={"secret": ""}, values={"secret": "Traitor"})
    referee.do("add-character", values={"name": "Traitor"}, hidden=True)
    referee.do("harm", target=referee.find("Traitor")["id"], damage="1")
    before, rest = referee.get("page").json()["html"].split('<details id="screen"')
    inside, after = rest.split('<section id="journal"')
    assert "Traitor" not in before + after and inside.count("</b> Traitor") == 4
    for form in ("world?world=Mertactor", "sheet?target=ship-1"):
        assert "Traitor" not in referee.get(f"forms/{form}").text.split("<summary>Secret notes")[0]


def test_a_ship_that_cannot_jump_can_be_left_from_the_jump_dialog(server):
    referee, _, _ = new_table(server)
    referee.do("add-ship", card="system-defence-boat", name="Boat")
    assert "Leave Boat behind" in referee.get("forms/jump").text
    referee.do("leave-behind", ship=referee.find("Boat")["id"])
    assert "Jump and arrive" in referee.get("forms/jump").text


def test_notes_written_at_the_same_moment_are_all_kept(server):
    roles = new_table(server)
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda number: roles[number % 3].do("write", text=f"Note {number}"), range(18)))
    notes = [entry["text"] for entry in roles[0].party()["journal"] if entry.get("by")]
    assert sorted(notes) == sorted(f"Note {number}" for number in range(18))


def test_a_result_that_a_crash_kept_from_the_campaign_comes_back_once(server):
    referee, ana, ben = new_table(server)
    start = referee.party()["now"]
    referee.do("battle", card="corsair")
    override(referee, "A1", "record.crew_hits", ["light"])
    seat = referee.seat()
    # Another table ends the game and tells nobody, as if the server had died just after saving it.
    with closing(Store(server.data)) as store, closing(Table(store, kind_named)) as table:
        table.command(seat.game_id, "referee", "ending", "end")
    with ThreadPoolExecutor(6) as pool:
        parties = list(pool.map(lambda role: role.party(), [referee, ana, ben] * 2))
    assert all(party == parties[0] for party in parties)
    assert (parties[0]["now"], parties[0]["scene"]) == (start + 15 * MINUTE, None)
    assert sum("hit on the Crew" in entry["text"] for entry in parties[0]["journal"]) == 1
    assert seat.command({"kind": "undo", "turn": 1}).status_code == 422
    assert referee.send("undo").status_code == 422


def test_what_a_rewind_undid_never_comes_back(server):
    referee, _, _ = new_table(server)
    referee.do("battle", card="corsair")
    override(referee, "A1", "damage.hull", "severe")
    referee.seat().command({"kind": "undo", "turn": 1}).raise_for_status()
    referee.seat().command("end").raise_for_status()
    assert referee.find("Kestrel")["condition"]["damage"]["parts"] == {}


def test_a_bot_flies_the_enemy_and_the_title_says_whose_move_it_is(server):
    referee, ana, _ = new_table(server)
    assert referee.send("battle", card="corsair", player="commodore").status_code == 422
    assert (referee.party()["scene"], referee.get().json()["screen"]["ships"]) == (None, {})
    referee.do("battle", card="corsair", opening="search", player="cadet")
    until(lambda: ana.get("page").json()["title"] == "● Your move · Twin · Driftline")
    assert referee.get("page").json()["title"] == "Twin · Driftline"
    while ana.seat().view()["turn"] < 2:
        ana.seat().order().raise_for_status()


def test_a_scene_whose_game_was_deleted_leaves_the_campaign_playable(server):
    referee, _, _ = new_table(server)
    referee.do("fight", gang={"count": 1})
    server.as_host("DELETE", f"/api/saved/{referee.seat().game_id}").raise_for_status()
    referee.do("advance", span="1 hour")
    assert "its game was deleted" in referee.get("recap").text


def test_real_dice_are_asked_for_one_roll_at_a_time(server):
    referee, _, _ = new_table(server)
    referee.do("edit", target="campaign", was={"real_dice": ""}, values={"real_dice": "yes"})
    asked, wanted = [], referee.do("harm", target=referee.find("Imre")["id"], damage="3D")["wanted"]
    for faces in ([6, 6, 3], [2]):
        asked.append((wanted["label"], wanted["count"], referee.find("Imre")["body"]["points"]))
        wanted = referee.do("roll", key=wanted["key"], faces=faces)["wanted"]
    assert asked == [("Imre: damage", 3, 7), ("Imre: minutes to live", 1, 7)]
    assert [referee.find("Imre")["body"][key] for key in ("points", "dying")] == [-8, 2 * MINUTE]


def test_a_battles_result_waits_for_a_players_dice_and_arrives_with_them(server):
    referee, ana, _ = new_table(server)
    ana.do("edit", target="player-1", was={"real_dice": ""}, values={"real_dice": "yes"})
    referee.do("battle", card="corsair", name="Wake")
    referee.seat().command({"kind": "override", "target": "A1", "key": "record.crew_hits", "value": ["light"]})
    referee.seat().command("end").raise_for_status()
    assert (wanted := ana.party()["wanted"])["label"] == "Imre: crew hit" and "Wake" not in ana.get("page").text
    assert ana.do("roll", key=wanted["key"], faces=[5]) == {"wanted": None}
    assert (ana.party()["scene"], referee.find("Imre")["body"]["points"]) == (None, 2)


def test_a_reissued_or_removed_players_link_stops_working(server):
    referee, ana, ben = new_table(server)
    referee.request("POST", "links", json={"seat": "player-1", "replace": True}).raise_for_status()
    referee.do("remove", target="player-2")
    assert [role.request("GET").status_code for role in (ana, ben)] == [401, 401]


def test_the_journal_says_when_the_host_makes_a_referees_link(server):
    _, ana, _ = new_table(server)
    server.as_host("POST", f"/api/campaigns/{ana.id}/referee-link").raise_for_status()
    assert "The host made a new link for the referee." in ana.get("recap").text


def test_an_import_beside_its_original_is_a_copy_with_its_own_battle(server):
    referee, _, _ = new_table(server)
    referee.do("battle", card="corsair")
    copy, _, _ = roles_of(server, server.as_host("POST", "/api/imports", content=referee.get("export").content).json())
    copy.seat().command("end").raise_for_status()
    assert (copy.party()["scene"], referee.seat().view()["over"]) == (None, False)


DAMAGE = {
    "newer Driftline": lambda body: body.update(version=99),
    "missing required field `place`": lambda body: body["party"].pop("place"),
    "unknown field `extra`": lambda body: body["screen"].update(extra=1),
    "a place that it does not have": lambda body: body["party"]["worlds"].pop("world-1537"),
    "a ship or a player that is missing": lambda body: body["party"]["ships"].clear(),
    "wrong id": lambda body: body["screen"].update(ships=body["party"]["ships"]),
    "not from the classic system": lambda body: body["party"].update(system="classic"),
    "entry of its journal": lambda body: body["party"]["journal"].append(body["party"]["journal"][0]),
    "role is wrong": lambda body: body["party"]["players"].update(host="Eve"),
    "do not fit its card": lambda body: body["party"]["ships"]["ship-1"]["condition"]["stores"].update(ammunition=[]),
}


@pytest.mark.parametrize("cause", DAMAGE)
def test_a_damaged_campaign_is_refused_whole_even_with_a_true_checksum(server, cause):
    exported = new_table(server)[0].get("export").content
    damaged = resealed(exported, lambda content: DAMAGE[cause](content["document"]["body"]))
    before = server.as_host("GET", "/api/lobby").text
    reply = server.as_host("POST", "/api/imports", content=damaged)
    assert (reply.status_code, cause in reply.json()["error"]["message"]) == (422, True), reply.text
    assert server.as_host("GET", "/api/lobby").text == before


@pytest.mark.parametrize("system", ["micro", "classic"])
def test_every_dialog_is_drawn_and_users_text_stays_text(server, system):
    referee, ana, _ = new_table(server, system)
    name = '<i>"x'
    referee.do("add-character", values={"name": name, "notes": name})
    referee.do("add-ship", card="corsair", name=name, hidden=True)
    referee.do("add-character", values={"name": name}, hidden=True)
    referee.do("edit", target="world-1537", was={"name": "Mertactor"}, values={"name": name})
    referee.do("edit", target="ship-1", was={"damage-hull": "none"}, values={"damage-hull": "light"})
    referee.do("harm", target=(hurt := referee.find(name)["id"]), damage="15")
    forms = [
        "jump",
        "travel",
        "refuel",
        "repair",
        "rest",
        "battle",
        "fight",
        "new-ship",
        "worlds",
        f"harm?target={hurt}",
    ]
    forms += [f"sheet?target={key}" for key in (hurt, "ship-1", "hidden-ship-1", "world-1537", "campaign")]
    drawn = "".join(referee.get(f"forms/{form}").text for form in forms)
    drawn += ana.get("stars?world=Mille Falcs").text + ana.get("stars?view=2 0 0 3000 4000").text
    referee.do("fly", planet="Ember", wait=False)
    drawn += referee.get("page").json()["html"] + ana.get("page").json()["html"]
    assert "<i>" not in drawn and "&lt;i&gt;" in drawn


def test_sectors_with_the_same_hexes_and_names_are_told_apart(server):
    referee, _, _ = new_table(server)
    for name in ("North", "South"):
        referee.request("POST", f"worlds?sector={name}", content=SECTOR.read_bytes()).raise_for_status()
    referee.do("put", world="Larkhaven")
    assert "Ask for 'Unnamed 1637' or 'North 1637' or 'South 1637'." in referee.send("put", world="Mille Falcs").text
    referee.do("put", world="unnamed 1637")
    referee.do("put", world="south 1637")
    referee.do("jump", world="Mertactor")
    assert referee.party()["place"]["world"] == "world-South-1537"


def test_the_command_line_adds_to_a_campaign_while_the_table_runs(server, cli, tmp_path):
    referee, _, _ = new_table(server)
    into = f"--campaign {referee.id} --data {server.data}"
    (tmp_path / "crew.csv").write_text("Name,UPP,Skills\nOda,9A8765,Pilot-1\nImre,777777,\n")
    (tmp_path / "more.tab").write_text(SECTOR.read_text() + "1538\tNewfound\tC430200-6\t\t100\t\n")
    added = cli.json(f"import characters {tmp_path}/crew.csv {into}")
    assert (added["added"], added["warnings"][0]) == (1, "Imre is here already, and was left as they are.")
    assert f"Added 1 to the campaign {referee.id}." in cli.text(f"import sector {tmp_path}/more.tab {into}")
    assert (referee.find("Oda")["skills"], referee.party()["worlds"]["world-1538"]["name"]) == (
        {"Pilot": 1},
        "Newfound",
    )
    (tmp_path / "ships.txt").write_text("TL9 Mule\nUsing a 200-ton hull, it makes Jump-1 and 1-G acceleration.")
    first, again = (cli.json(f"import ships {tmp_path}/ships.txt {into}") for _ in range(2))
    assert (first["added"], again["added"], again["warnings"][0]) == (
        1,
        0,
        "Mule is here already, and was left as it is.",
    )
    assert [ship["card"]["design"]["tons"] for ship in referee.party()["ships"].values() if ship["name"] == "Mule"] == [
        200
    ]
    assert "--campaign: There is no campaign 'nope'" in cli.refusal(f"import sector {SECTOR} --campaign nope")


def test_a_jump_that_would_strand_the_party_says_so_first(server):
    body = {"title": "Dry", "players": ["Ana", "Ben"], "card": "free-trader"}
    referee, _, _ = roles_of(server, server.as_host("POST", "/api/campaigns", json=body).json())
    worlds = "Home 0101 A400700-B 100\nPuddle 0102 E433532-9 100\nMart 0201 B433532-9 100\n"
    referee.request("POST", "worlds?start=Home&sector=Dry", content=worlds).raise_for_status()
    keys = {world["name"]: key for key, world in referee.party()["worlds"].items()}
    puddle, mart = (referee.get(f"forms/jump?world={keys[name]}").text for name in ("Puddle", "Mart"))
    assert "too little to jump again" in puddle and "sells no fuel" not in mart
    assert "Puddle sells no fuel" in referee.get("stars?world=Puddle").text
    assert "Bills are off" in referee.get("stars?world=Mart").text
    referee.do("open-business")
    assert "Bills are off" not in referee.get("stars?world=Mart").text
    assert referee.get("page").json()["html"].count("Nowhere to refuel") == 1


def test_worlds_that_are_not_joined_to_the_partys_can_be_found_without_knowing_a_name(server):
    referee, ana, _ = new_table(server)
    far = "Yonder 0101 A400700-B 100\n"
    assert referee.request("POST", "worlds?sector=Far", content=far).json()["apart"] == "Far 0101"
    assert 'data-world="Far 0101">Far<' in referee.get("stars").text
    assert ["Put the party here" in it.get("stars?world=Far 0101").text for it in (referee, ana)] == [True, False]
    assert "apart" not in referee.request("POST", "worlds", content=SECTOR.read_bytes()).json()


def test_the_referee_pastes_ships_into_either_half_and_a_second_paste_adds_none(server):
    referee, ana, _ = new_table(server)
    sloop = "TL12 Customs Sloop\nUsing a 200-ton hull, it makes Jump-1 and 5-G acceleration."
    assert ana.request("POST", "ships", content=sloop).status_code == 403
    replies = [referee.request("POST", "ships?hidden=true", content=sloop).json()["message"] for _ in range(2)]
    assert replies == ["Added Customs Sloop.", "Added 0 ships."] and "Sloop" not in ana.get().text
    referee.request("POST", "ships", content=sloop).raise_for_status()
    assert ana.find("Customs Sloop")["card"]["design"]["jump"] == 1


def test_any_yes_in_a_query_hides_and_a_word_that_is_no_answer_adds_nobody(server):
    referee, ana, _ = new_table(server)
    for name, yes in {"Abel": "1", "Bede": "True", "Cato": "yes"}.items():
        referee.request("POST", f"characters?hidden={yes}", content=f"{name} 777777").raise_for_status()
        assert name in referee.get().text and name not in ana.get().text
    refused = referee.request("POST", "characters?hidden=ture", content="Dido 777777")
    assert refused.is_client_error and "?hidden" in refused.text and "Dido" not in referee.get().text


def test_a_full_tank_is_offered_stores_and_no_choice_of_fuel(server):
    referee, _, _ = new_table(server)
    full = referee.get("forms/refuel").text
    assert "Restock Kestrel" in full and "unpurified" not in full
    referee.do("jump", world="Mille Falcs")
    assert "Buy unpurified fuel" in referee.get("forms/refuel").text
