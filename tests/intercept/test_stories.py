"""Goals in steps, triggers, arrivals and scripted sides, played through the referee."""

import pytest
from msgspec.structs import replace

from driftline.catalog.library import Library
from driftline.core.errors import DriftlineError
from driftline.core.jsonable import to_json
from driftline.intercept.messages import orders, reports
from driftline.intercept.rules.deeds import Progress
from driftline.intercept.rules.grid import distance
from tests.intercept.scene import AIRLESS, GIANT, Scene, seen, ship

FAR = ship("corsair", (15, 25))
BUOY = "zones.buoy = { at = [0, 4], within = 1 }"


def steps(*each):
    return f"{{ steps = [{', '.join(each)}] }}"


def trigger(when, effects='messages = [{ to = ["A"], text = "Now." }]'):
    return f"[[triggers]]\nwhen = {{ {when} }}\n{effects}\n"


def wreck(scene, name):
    scene.command("referee", orders.Override(target=name, key="damage.hull", value="destroyed"))


def test_steps_count_only_in_order_and_the_last_one_wins():
    goal = steps('{ kind = "reach", zone = "Buoy" }', '{ kind = "untracked", turns = 2 }')
    scene = Scene(BUOY, goals={"A": goal}, A=ship(vector=(0, 1)), B=FAR)
    scene.finish_turn(2)
    assert scene.view("A").progress == {}
    scene.finish_turn(2)
    assert scene.view("A").progress == {0: Progress(1, 1)}
    assert scene.told("A", reports.Progressed)[0].done == ("Reach buoy",)
    assert not scene.told("B", reports.Progressed)
    assert b"buoy" not in to_json(scene.view("B"))
    scene.finish_turn()
    assert (scene.state.result.winners, scene.state.result.reason) == (
        ("A",),
        "Side A reached buoy, then went untracked.",
    )


def test_a_stay_in_a_zone_must_be_unbroken():
    scene = Scene(BUOY, goals={"A": '{ kind = "reach", zone = "buoy", turns = 4 }'}, A=ship(vector=(0, 1)), B=FAR)
    scene.finish_turn(5)
    assert scene.view("A").progress == {0: Progress(0, 3)}
    scene.finish_turn()
    assert scene.view("A").progress == {0: Progress()}


def test_only_the_named_ship_counts_and_its_name_is_not_told():
    others = [seen(at=(3, 3)), ship("far-trader", (5, 5), more='name = "Quiet Margin"')]
    goals = {"A": '{ kind = "track", ship = "quiet margin", turns = 2 }'}
    scene = Scene(goals=goals, A=ship(), B=others)
    scene.finish_turn(2)
    assert scene.view("A").goals[0].text() == "Track the far trader for 2 turns"
    assert scene.view("A").progress == {}
    assert b"Margin" not in to_json(scene.view("A"))
    scene.scan("A", "radar", "box", (5, 5))
    scene.finish_turn(2)
    assert scene.state.result.winners == ("A",)


def test_a_landing_counts_only_on_the_named_body():
    moon = '{ kind = "moon", name = "There", size = 1, at = [9, 9] }'
    head = f'bodies = [{{ kind = "small-planet", name = "Here", size = 2 }}, {moon}]'
    for body, winners in (("Here", ("A",)), ("There", None)):
        scene = Scene(head, goals={"A": f'{{ kind = "land", body = "{body}" }}'}, A=ship(), B=FAR)
        scene.finish_turn()
        assert (scene.state.result and scene.state.result.winners) == winners


@pytest.mark.parametrize(("lost", "winners"), [(None, ("A",)), ("A1", ("A",)), ("A2", None)])
def test_a_ward_must_be_in_the_fight_on_the_turn(lost, winners):
    goals = {"A": '{ kind = "protect", ship = "A2", turn = 3 }'}
    scene = Scene(goals=goals, options={"referee": True}, A=[ship(), ship(at=(1, 1))], B=FAR)
    if lost:
        wreck(scene, lost)
    scene.finish_turn(3)
    assert (scene.state.result and scene.state.result.winners) == winners


@pytest.mark.parametrize(("victim", "told"), [(seen, 1), (ship, 0)])
def test_a_side_learns_that_a_ship_is_out_only_if_it_was_watching(victim, told):
    goals = {"A": steps('{ kind = "put-out", ship = "B2" }', '{ kind = "survive", turn = 3 }')}
    scene = Scene(goals=goals, options={"referee": True}, A=ship(), B=[FAR, victim(at=(9, 9))])
    wreck(scene, "B2")
    scene.finish_turn()
    assert scene.view("A").progress_of(0).step == told
    scene.finish_turn(2)
    assert scene.state.result.winners == ("A",)


def test_a_message_comes_once_and_only_to_those_addressed():
    scene = Scene(
        tail=trigger("turn = 1") + trigger("turn = 2", 'delay = 1\nmessages = [{ text = "All." }]'), A=ship(), B=FAR
    )
    scene.finish_turn(5)
    assert [(it.turn, it.text) for it in scene.view("A").letters] == [(1, "Now."), (3, "All.")]
    assert [it.text for it in scene.view("B").letters] == ["All."]


@pytest.mark.parametrize("when", ['tracked = "B1"', 'tracked = "B1", by = "A", turn = 2', 'hit = "B1"'])
def test_a_trigger_waits_for_all_of_its_condition(when):
    scene = Scene(tail=trigger(when), A=ship(), B=[ship("free-trader", (0, 1)), FAR])
    scene.finish_turn()
    assert not scene.view("A").letters
    scene.scan("A", "radar", "box", (0, 0))
    scene.script(attack=[6, 6])
    scene.fire("A", 0)
    scene.finish_turn()
    assert len(scene.view("A").letters) == 1


def test_one_trigger_sets_off_another_whatever_their_order():
    tail = trigger('after = "first"') + trigger('done = "out"', 'name = "first"')
    goal = steps('{ kind = "survive", turn = 2, name = "out" }', '{ kind = "survive" }')
    scene = Scene(tail=tail, goals={"A": goal}, A=ship(), B=FAR)
    scene.finish_turn(2)
    assert [it.turn for it in scene.view("A").letters] == [3]


@pytest.mark.parametrize(("replaces", "ends"), [("false", 3), ("true", 5)])
def test_a_new_goal_joins_the_old_ones_or_replaces_them(replaces, ends):
    tail = trigger("turn = 2", f'goals = [{{ side = "A", kind = "survive", turn = 5, replaces = {replaces} }}]')
    scene = Scene("open_forces = true", tail, {"A": '{ kind = "survive", turn = 3 }'}, A=ship(), B=FAR)
    scene.finish_turn(9)
    assert (scene.state.turn, scene.state.result.winners) == (ends, ("A",))
    assert scene.view("A").goals[-1].text() == "Survive to the end of turn 5"
    assert not scene.told("B", reports.GoalsSet)


RELIEF = 'ships = [{ side = "B", card = "scout", zones = [[[4, 4], [6, 6]]], by_jump = true }]'


@pytest.mark.parametrize(
    ("watcher", "felt"),
    [(ship("mercenary-cruiser"), 1), (ship("mercenary-cruiser", more='damage.core = "critical"'), 0), (ship(), 0)],
)
def test_a_ship_that_jumps_in_is_a_contact_on_working_mass_sensors_alone(watcher, felt):
    scene = Scene("open_forces = true", trigger("turn = 2", RELIEF), A=watcher, B=seen("corsair", (15, 25)))
    scene.finish_turn()
    assert [it.at for it in scene.view("A").contacts] == [scene.ship("B2").course.at] * felt
    assert list(scene.view("B").ships) == ["B1", "B2"]
    # Every listed ship is tracked, and there is still something to scan for.
    assert scene.until("A", "scan")


def test_a_side_fights_on_while_ships_are_sure_to_come():
    for when, over in (("turn = 4", False), ('gone = "B1"', False), ('hit = "A1"', True)):
        scene = Scene(tail=trigger(when, RELIEF), options={"referee": True}, A=ship(), B=FAR)
        wreck(scene, "B1")
        scene.finish_turn(4)
        assert bool(scene.state.result) == over, when


def test_the_referee_adds_a_ship_that_only_its_side_hears_of():
    scene = Scene("open_forces = true", options={"referee": True}, A=ship(), B=seen("corsair", (15, 25)))
    scene.finish_turn()
    card = Library().card("far-trader")
    scene.command("referee", orders.AddShip(side="b", card=card, name="Latecomer", at="D6-1-1", facing="ne", speed=4))
    assert distance(scene.view("B").ships["B2"].course.vector) == 4
    assert b"Latecomer" not in to_json(scene.feeds["A"])
    assert scene.until("A", "scan")
    scene.finish_turn(2)
    assert scene.ship("B2").course.at == (1, 5)


@pytest.mark.parametrize(
    ("seat", "change", "cause"),
    [
        ("A", {}, "Only the referee"),
        ("referee", {"at": (0, 1)}, "inside the gas giant"),
        ("referee", {"at": (99, 0)}, "off the sheet"),
        ("referee", {"side": "Z"}, "Unknown side"),
        ("referee", {"card": "yacht"}, "Unknown card"),
        ("referee", {"name": "scout a1"}, "already a ship"),
    ],
)
def test_a_ship_that_cannot_be_added_is_refused(seat, change, cause):
    scene = Scene(GIANT, options={"referee": True}, A=ship(at=(9, 9)), B=FAR)
    with pytest.raises(DriftlineError, match=cause):
        scene.command(seat, orders.AddShip(**{"side": "A", "card": "scout", "at": (9, -9)} | change))


def scripted(script, flier, head="", tail=""):
    side = f"[sides.B]\nscript = {{ {script} }}\nships = [{flier}]\n"
    return Scene("turns = 60\n" + head, side + tail, A=ship(at=(-16, -26)))


def flown(scene, turns):
    return [scene.finish_turn() or scene.ship("B1").course for _ in range(turns)]


def test_a_script_flies_its_waypoints_and_lands_on_the_last():
    scene = scripted('kind = "waypoints", waypoints = [[10, 10], "the planet"]', ship("free-trader", (-8, 14)), AIRLESS)
    path = flown(scene, 25)
    assert min(distance(it.at, (10, 10)) for it in path) <= 1
    assert max(distance(it.vector) for it in path) <= 4
    assert path[-1].landed and not scene.ship("B1").record.crashed
    assert "B" not in scene.feeds


def test_a_script_circles_a_body_or_comes_to_rest():
    path = flown(scripted('kind = "orbit"', ship(at=(9, 0)), AIRLESS), 24)
    assert {distance(it.at) for it in path} <= {8, 9, 10, 11}
    assert min(it.at[0] for it in path) < -6
    assert flown(scripted('kind = "still"', ship(vector=(3, 0))), 5)[-1].vector == (0, 0)


def test_a_script_watches_holds_its_fire_and_is_handed_over_by_a_trigger():
    watcher, wake = ship("corsair", (-15, -24)), trigger('tracked = "A1"', 'delay = 1\nwakes = ["B"]')
    scene = scripted('kind = "still", watch = [-16, -26]', watcher, tail=wake)
    scene.script(Sense_task=[6, 6])
    scene.finish_turn(2)
    assert not scene.told("B", reports.Asked) or scene.state.turn == 3
    assert not scene.told("A", reports.FiredOn)
    assert scene.until("B", "move")
    assert scene.state.turn == 3


SOUND = """
bodies = [{ kind = "small-planet", name = "Tarn", size = 4 }]
zones.buoy = { at = [5, 5] }
[sides.A]
ships = [{ card = "scout", name = "Kestrel", at = [9, 9] }]
goals = [GOAL]
[sides.B]
ships = [{ card = "station", name = "Keep", at = [-9, 9] }]
"""


def problems(goal="", tail="", text=SOUND):
    return Library().scenario_problems(text.replace("GOAL", goal) + tail, "story.toml")


@pytest.mark.parametrize(
    ("goal", "tail", "key", "cause"),
    [
        ('{ kind = "reach", zone = "boy" }', "", "sides.A.goals[0].zone", "Did you mean 'buoy'"),
        ('{ kind = "reach" }', "", "sides.A.goals[0]", "give one place"),
        ("{ hull = 'light' }", "", "sides.A.goals[0]", "'kind' or its 'steps'"),
        (steps('{ kind = "deny" }'), "", "sides.A.goals[0].steps[0].kind", "not a step"),
        (steps(*['{ kind = "survive" }'] * 9), "", "sides.A.goals[0].steps", "length <= 8"),
        ('{ kind = "put-out", ship = "A1" }', "", "sides.A.goals[0].ship", "this side's own"),
        ('{ kind = "fuel", percent = 50 }', "", "sides.A.goals[0]", "holds only 20%"),
        ('{ kind = "survive", turn = 31 }', "", "sides.A.goals[0]", "only 30"),
        (steps(*['{ kind = "untracked", turns = 16 }'] * 2), "", "sides.A.goals[0].steps[1]", "before turn 32"),
        (steps('{ kind = "escape" }', '{ kind = "land" }'), "", "sides.A.goals[0].steps[0]", "must be the last"),
        (steps('{ kind = "jump" }'), "", "sides.A.goals[0].steps[0]", "inside the jump limit"),
        ("", 'goals = [{ kind = "reach", zone = "buoy" }]', "sides.B.goals[0]", "can get to buoy"),
        ("", 'script = { kind = "waypoints", waypoints = ["Tarm"] }', "sides.B.script.waypoints[0]", "'Tarn'"),
        ("", trigger('gone = "Kestral"'), "triggers[0].when.gone", "'Kestrel'"),
        ("", trigger('done = "nothing"'), "triggers[0].when.done", "Unknown step"),
        ("", trigger(""), "triggers[0].when", "give a 'turn'"),
        ("", trigger("turn = 31"), "triggers[0].when", "only 30"),
        (
            '{ kind = "survive", turn = 28, name = "held" }',
            trigger('done = "held"', "delay = 5"),
            "triggers[0].when",
            "before turn 33",
        ),
        (
            "",
            trigger("turn = 25", 'goals = [{ side = "A", kind = "untracked", turns = 7 }]'),
            "triggers[0].goals[0]",
            "before turn 31",
        ),
        (
            '{ kind = "put-out", ship = "B2" }',
            trigger("turn = 2", 'ships = [{ side = "B", card = "scout", at = [1, 5] }]'),
            "sides.A.goals[0].ship",
            "arrives later needs a 'name'",
        ),
        ("", trigger("turn = 2", 'wakes = ["B"]'), "triggers[0].wakes", "no 'script'"),
        (
            "",
            trigger('after = "b"', 'name = "a"') + trigger('after = "a"', 'name = "b"'),
            "triggers[0].when",
            "for ever",
        ),
        (
            "",
            trigger('gone = "X"', 'ships = [{ side = "B", card = "scout", name = "X", at = [1, 5] }]'),
            "triggers[0].when",
            "for ever",
        ),
    ],
)
def test_a_story_that_cannot_work_is_refused_with_its_key_and_cause(goal, tail, key, cause):
    first = problems(goal, tail)[0]
    assert (first.key, first.warning) == (key, False)
    assert cause in first.cause
    with pytest.raises(DriftlineError, match="toml: key"):
        Library().add_scenario(SOUND.replace("GOAL", goal) + tail, "story.toml")


@pytest.mark.parametrize(
    ("goal", "tail"),
    [
        (steps('{ kind = "protect", ship = "B1" }', '{ kind = "reach", zone = "buoy" }'), ""),
        ("", trigger("turn = 25", 'goals = [{ side = "A", kind = "untracked", turns = 6 }]')),
    ],
    ids=["a ward may get away early", "the last turn counts"],
)
def test_a_story_that_can_be_done_in_time_is_not_refused(goal, tail):
    assert problems(goal, tail) == []


@pytest.mark.parametrize("goal", ['{ kind = "reach", zone = "buoy", within = 9 }', '{ kind = "track", within = 3 }'])
def test_a_key_that_its_goal_does_not_read_is_warned_of(goal):
    assert [(it.key, it.warning) for it in problems(goal)] == [("sides.A.goals[0].within", True)]


def test_every_problem_is_found_at_once():
    text = SOUND.replace("size = 4", "size = 4, at = [99, 0]").replace('"scout"', '"scoot"').replace("-9, 9", "0, 77")
    found = problems('{ kind = "reach", zone = "x" }', trigger('hit = "Q"'), text)
    assert {it.key for it in found} == {
        "bodies[0]",
        "sides.A.ships[0].card",
        "sides.B.ships[0].at",
        "sides.A.goals[0].zone",
        "triggers[0].when.hit",
    }


@pytest.mark.parametrize(
    ("when", "text", "secret"),
    [
        ('gone = "B1"', "Go.", "Keep is out"),
        ("turn = 2", "Mind the keep.", "name of Keep"),
        ('hit = "A1"', "Kestrel!", ""),
    ],
)
def test_a_message_that_tells_a_secret_is_warned_of(when, text, secret):
    found = problems(tail=trigger(when, f'messages = [{{ to = ["A"], text = "{text}" }}]'))
    assert [(it.key, it.warning, secret in it.cause) for it in found] == [
        ("triggers[0].messages[0]", True, True)
    ] * bool(secret)


def test_a_plain_goal_that_is_out_of_reach_still_loads():
    assert [it.warning for it in problems('{ kind = "jump" }')] == [True]


def test_a_side_that_has_surrendered_does_no_more_steps():
    goals = {"A": '{ kind = "protect", ship = "C1", turn = 1 }'}
    scene = Scene(goals=goals, A=ship(), B=FAR, C=ship(at=(-9, 9)))
    scene.command("A", orders.Surrender())
    scene.finish_turn()
    assert scene.state.result is None


def test_no_ship_arrives_once_time_is_up():
    relief = trigger('gone = "B1"', 'ships = [{ side = "B", card = "scout", at = [9, 9] }]')
    scene = Scene("turns = 2", relief, options={"referee": True}, A=ship(), B=FAR)
    scene.finish_turn()
    wreck(scene, "B1")
    scene.finish_turn()
    assert (scene.state.result.winners, list(scene.state.ships)) == (("A",), ["A1", "B1"])


def test_the_referee_rolls_for_a_scripted_side_until_it_is_woken():
    tail = 'script = { kind = "still", watch = [3, 3] }\n' + trigger("turn = 9", 'wakes = ["B"]')
    scene = Scene(tail=tail, A=ship(at=(3, 3)), B=ship("corsair"))
    scene.standing("B", real_dice=True)
    scene.finish_turn()
    assert [sweep.sense is not None for sweep in scene.view("B").sweeps] == [True]


@pytest.mark.parametrize("lasting", [True, False])
def test_the_result_names_no_ship_where_secrets_last(lasting):
    goals = {"A": '{ kind = "put-out", ship = "B1" }'}
    scene = Scene(goals=goals, A=ship(), B=ship("corsair", (9, 9), more='name = "Quiet Margin"'))
    scene.begin(replace(scene.state.setup, referee=True, lasting_secrets=lasting))
    wreck(scene, "B1")
    scene.finish_turn()
    assert (
        scene.view("A").result.reason == f"Side A put {'the corsair' if lasting else 'Quiet Margin'} out of the fight."
    )
