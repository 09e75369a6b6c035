"""The battle page, drawn without a browser for every prompt of random games."""

import json
import re
from html import unescape
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from driftline.core.dice import KeyedDice, secret_from_seed
from driftline.core.game import REFEREE
from driftline.intercept.messages.orders import Move, Rolls
from driftline.intercept.planning.outlook import contact_reach
from driftline.intercept.referee.game import INTERCEPT
from driftline.intercept.rules.grid import distance
from driftline.intercept.rules.ship import Stance
from driftline.table import Facts, FeedEntry
from driftline.web.room import Seat
from driftline.web.rooms.battle import ROOM
from tests.formats.test_gurps import battle
from tests.intercept.scene import AIRLESS, GIANT, PLANET, Scene, seen, ship
from tests.intercept.test_random_games import LIBRARY, random_game

DICE = KeyedDice(secret_from_seed("page"))
# A dotted or underscored key, a pair of coordinates, a volley's id, a card's file name, or a term in its stored form.
KEYS = re.compile(
    r"\b[a-z]{2,}[._][a-z]{2,}\b|[(\[]-?\d+, ?-?\d+[)\]]|\b\w+:M\d|\w+-(?:trader|scout|corsair|good|sheet|boxes)"
)
HOSTILE = '<img src=x onerror="alert(1)">'


def page_of(state, name, reports=(), **options):
    seats = INTERCEPT.seats(state)
    facts = Facts(
        kind="intercept",
        title=state.setup.scenario.title,
        seat=name,
        players=dict.fromkeys(seats, "human"),
        referee=REFEREE in seats,
        bots=(),
        first_turn=1,
        rewinds=0,
        undo=None,
        awaited={} if name == REFEREE else None,
    )
    feed = [FeedEntry(*entry) for entry in enumerate(reports, 1)][-ROOM.seat_page.tail :]
    seat = Seat("game", name, state.views[name], "p", False, facts, feed, {"for": "p", **options}, False)
    return str(ROOM.seat_page.render(seat))


def attributes(html, name):
    return [json.loads(unescape(text)) for _, text in re.findall(f""" data-{name}=(["'])(.*?)\\1""", html)]


def situations(name, seed):
    """A state, a seat and its feed, for each kind of moment that the seat meets in a random game."""
    feeds, met = {}, set()
    for _, _, step in random_game(name, seed):
        for seat in INTERCEPT.seats(step.state):
            feeds.setdefault(seat, []).extend(step.reports.get(seat, ()))
            view = step.state.views[seat]
            kind = view.prompt and view.prompt.kind
            moment = seat == REFEREE, kind, view.over, bool(view.tracks), bool(view.volleys)
            if moment not in met:
                met.add(moment)
                yield step.state, seat, feeds[seat]


def text_of(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", html)).split())


def drawn(scene, seat="A", **options):
    return page_of(scene.state, seat, scene.feeds[seat], **options)


def outlook(html, square):
    """What the panel says of a lit square."""
    note = re.search(f'data-at="{square[0]},{square[1]}" data-note="(\\d+)"', html)[1]
    return text_of(re.search(f'<div data-shown="{note}"(.*?)(<div data-shown=|<details)', html, re.DOTALL)[1])


def send_what_is_offered(state, seat, html):
    offered = attributes(re.sub(r"<button[^>]* disabled>", "", html), "order") + attributes(html, "send")[::9]
    for order in offered:
        INTERCEPT.apply(state, seat, msgspec.convert(order, INTERCEPT.types.order), DICE)
    return len(offered)


@pytest.mark.parametrize("name", LIBRARY.scenario_names())
def test_every_order_that_a_page_offers_is_one_the_referee_takes(name):
    random = Random(name)
    for state, seat, feed in situations(name, 1):
        html, draft = page_of(state, seat, feed), {}
        assert bool(send_what_is_offered(state, seat, html)) == bool(state.views[seat].prompt)
        assert not KEYS.findall(text_of(html.partition('id="override"')[0] + ">"))
        for _ in range(3 if attributes(html, "set") else 0):
            draft |= {key: str(value) for key, value in random.choice(attributes(html, "set")).items()}
            if spots := re.findall(r'data-at="([^"]*)"[^>]*data-sets="([^"]*)"', html):
                at, key = random.choice(spots)
                draft[key] = at
            html = page_of(state, seat, feed, **draft)
            send_what_is_offered(state, seat, html)


def test_a_query_that_makes_no_sense_draws_the_page_all_the_same():
    keys = ("facing", "dock", "drag", "pool", "slot", "quarry", "A1.optical.at", "0.count", "proposal", "target", "key")
    wrong = [
        '{"kind": "move", "thrust": [9, 9]}',
        '{"kind": "scan", "scans": [{"ship": "B1", "sensor": "ir", "area": "box", "at": [99, 99]}]}',
    ]
    for state, seat, feed in situations("duel", 1):
        for junk in ("\x00", "9" * 5000, "[" * 5000, "99999,0", *wrong):
            send_what_is_offered(state, seat, page_of(state, seat, feed, **dict.fromkeys(keys, junk)))


def test_a_draft_for_an_earlier_prompt_is_ignored():
    scene = Scene(A=ship(), B=ship(at=(9, 9)))
    assert drawn(scene, dark="1") != drawn(scene)
    assert drawn(scene, dark="1", **{"for": "older"}) == drawn(scene)


def test_the_page_is_the_same_wherever_the_unseen_enemy_is():
    pages = []
    for hiding in ((9, 9), (-14, 20)):
        scene = Scene(PLANET, A=ship(at=(0, -20)), B=ship(at=hiding))
        scene.scan("A", "visual", "box", (10, -20))
        scene.until("A", "scan")
        pages.append(drawn(scene))
    assert pages[0] == pages[1]


def test_a_page_does_not_grow_with_the_game():
    scene, sizes = Scene("turns = 400", A=ship(), B=ship(at=(9, 9))), {}
    while scene.state.turn <= 300:
        scene.scan("A", "visual", "box", (-10, -20))
        if scene.state.turn in (60, 300):
            sizes[scene.state.turn] = drawn(scene).count("<")
    assert sizes[300] <= sizes[60]


def test_a_square_says_when_it_is_a_crash_or_leaves_the_sheet():
    scene = Scene(AIRLESS, A=[ship(at=(0, 4), vector=(0, -3)), ship(at=(17, 0))], B=ship(at=(9, 9)))
    assert "Touchdown at speed 4, with only 2G to stop: you will crash." in outlook(drawn(scene), (0, 0))
    scene.move("A")
    html = drawn(scene)
    assert "This move leaves the sheet" in outlook(html, (18, 0))
    assert "leave" not in outlook(html, (17, 0))


def test_an_aerobrake_shows_its_fuel_and_its_exact_odds():
    scene = Scene(GIANT, A=ship(at=(4, 0), vector=(1, 3), more="hydrogen = 0"), B=ship(at=(-15, 20)))
    scene.until("A", "helm")
    html = drawn(scene, drag="2", roll="0")
    # Speed 3 and brake 2 are DAM 3 for a streamlined hull. A Fair pilot adds the lower die, and 1 or 2 is a Scratch.
    assert "Drag 2 speed 1 +20% fuel 56% Scratch" in text_of(html)
    assert 'title="Exactly 5/9"' in html


def test_a_scan_shows_what_it_could_find():
    scene = Scene("open_forces = true", A=ship(), B=ship(at=(9, 9)))
    scene.until("A", "scan")
    text = text_of(drawn(scene, **{"A1.optical.area": "3x3-boxes", "A1.optical.pool": "0"}))
    # Signal 3 tracks on a Good Sense task, which with skill 3 against 8 is 8 or more on two dice.
    assert "In sunlight +3 100% 42% In shadow −3 0% 0%" in text
    assert "−3 sun glare" in text


def scan_reading(html):
    """What the panel says of the scan that is placed."""
    note = re.search(r'data-note="(\d+)"[^>]*data-chosen', html)[1]
    return text_of(re.search(f'<div data-shown="{note}"(.*?)</table>', html, re.DOTALL)[1])


def test_a_scan_promises_nothing_beyond_sensor_range_and_only_a_share_of_what_is_partly_hidden():
    scene = Scene("open_forces = true", A=ship(at=(0, 26)), B=ship(at=(0, -25)))
    scene.until("A", "scan")
    html = drawn(scene, **{"A1.optical.area": "box", "A1.optical.at": "0,-25"})
    assert "All of this area is beyond range" in scan_reading(html)
    assert set(re.findall(r"\d+%", scan_reading(html))) == {"0%"}
    assert "all out of sight" in text_of(html)

    scene = Scene("open_forces = true", A=ship(at=(0, 9)), B=ship(at=(9, -9)))
    scene.move("A", thrust=(0, 1))
    scene.until("A", "scan")
    # The aft centerline is one column of the box's five.
    text = scan_reading(drawn(scene, **{"A1.optical.area": "box", "A1.optical.at": "0,0"}))
    assert "20% of this area is hidden" in text
    assert re.search(r"In sunlight \S+ 80%", text)


def test_a_destroyed_plant_is_not_said_to_be_switched_off():
    scene = Scene(A=ship(more='power = false, damage.power = "destroyed"'), B=ship(at=(9, 9)))
    scene.until("A", "move")
    text = text_of(drawn(scene).partition('id="help"')[0])
    assert "With its Power Destroyed the ship can only drift." in text
    assert not re.search("power (is )?off", text, re.IGNORECASE)


@pytest.mark.parametrize(("skill", "hopeless"), [(0, True), (3, False)])
def test_a_hopeless_shot_says_so_and_even_a_long_one_is_not_fired_unasked(skill, hopeless):
    """Only a Very Good hit gets through, and only the better gunner can make one."""
    # The scout at hand is worth a shot, so the gunner is asked either way.
    enemies = {"B": seen("system-defence-boat", at=(0, 20)), "C": seen(at=(0, 2))}
    scene = Scene(A=ship(more=f"crew = {{ skill = {skill} }}"), **enemies)
    scene.move("B", stance=Stance(popped_in=True))
    scene.until("A", "attack")
    html = drawn(scene)
    assert ("This cannot hurt them" in text_of(html)) == hopeless
    assert {attack["target"] for attack in attributes(html, "order")[0]["attacks"]} == {"T-1"}


def test_the_log_gives_the_working_with_house_values_marked():
    scene = Scene(A=ship(), B=seen(at=(0, 3)))
    scene.script(attack=[3, 4])
    scene.fire("A", 0)
    text = text_of(drawn(scene))
    assert "fires its 10 MW laser at T-1: a Very Good hit." in text
    assert "= 22 against 16 very good beam target number house" in text
    assert "Something unseen attacks" in text_of(drawn(scene, "B"))


def test_the_log_is_written_in_sentences_and_keeps_a_burn_that_stops_the_ship():
    scene = Scene(A=ship(vector=(0, 1), facing="s", more='name = "Kestrel"'), B=ship(at=(9, 9)))
    scene.until("A", "move")
    scene.order("A", Move(thrust=(0, -1)))
    scene.scan("A", "visual", "3x3-boxes", (-10, -20))
    text = text_of(drawn(scene))
    assert "Kestrel burns 1G, and rests at D6-3-3." in text
    assert "Kestrel's Visual scan of the 3×3 boxes round B10 finds nothing." in text


def test_a_design_whose_name_begins_with_a_vowel_takes_an():
    scene = Scene("open_forces = true", '[cards.old-scout]\nbase = "scout"', A=ship(), B=ship("old-scout", at=(9, 9)))
    scene.until("A", "scan")
    text = text_of(drawn(scene))
    assert "An old scout Signal" in text
    assert "Out there: an old scout" in text


def test_the_referees_news_is_of_the_last_turn_only():
    scene = Scene(A=ship(), B=seen(at=(0, 3)), options={"referee": True})
    scene.script(attack=[3, 4])
    scene.fire("A", 0)
    assert 'id="news-' in drawn(scene, REFEREE)
    scene.finish_turn(3)
    news = re.search(r'<ul id="news".*?</ul>', drawn(scene, REFEREE), re.DOTALL)[0]
    assert "fires" not in news
    assert "is being tracked" not in news


def test_the_floater_is_the_pilots_choice_where_gravity_pulls():
    scene = Scene(PLANET, A=ship(at=(0, 5), facing="e"), B=ship(at=(9, 20)))
    scene.until("A", "move")
    for floater, used in (("auto", {True, False}), ("on", {True}), ("off", {False})):
        html = drawn(scene, floater=floater)
        assert {move.get("floating", False) for move in attributes(html, "send")} == used
        assert 'data-at="0,5"' in html
        send_what_is_offered(scene.state, "A", html)
    assert "Floater" not in drawn(Scene(A=ship(), B=ship(at=(9, 9))))


def test_the_result_says_what_the_scores_count():
    *_, (_, _, step) = random_game("duel", 1)
    assert re.search(r"Turns in the scoring zone North \d+ South \d+", text_of(page_of(step.state, "A")))


def test_a_converted_ship_shows_its_sections_and_a_hit_picks_among_them():
    scene = battle("heron", "heron")
    scene.standing("A", ask=("location",))
    scene.script(attack=[6, 6])
    scene.fire("A", 0, 1)
    html = drawn(scene)
    assert html.count('aria-label="Hull sections"') == 2
    parts = [draft["part"] for draft in attributes(html, "set")]
    assert len(set(parts)) == 20
    assert attributes(drawn(scene, part=parts[-1]), "order") == [{"kind": "locate", "part": parts[-1]}]


@pytest.mark.parametrize(("kind", "seat"), [("defend", "B"), ("repair", "B"), ("effects", REFEREE), ("dock", "B")])
def test_the_rarer_prompts_can_be_answered_from_the_page(kind, seat):
    scene = Scene(
        A=seen(), B=seen(more='damage = { core = "light", hull = "light" }'), options={"stop_at_hit": kind == "effects"}
    )
    scene.standing("B", ask=("defence", "repair"))
    scene.script(attack=[6, 6])
    if kind == "dock":
        [docking] = [
            draft for draft in attributes(drawn(scene, next(iter(scene.state.queues))), "set") if draft.get("dock")
        ]
        scene.move("A", **docking)
    elif kind != "repair":
        scene.fire("A", 0)
    scene.until(seat, kind)
    assert send_what_is_offered(scene.state, seat, drawn(scene, seat))


def test_names_stay_text():
    setup = LIBRARY.setup("traders-quarrel", referee=True)
    sides = {
        key: replace(side, title=HOSTILE, brief=HOSTILE, ships=tuple(replace(s, name=HOSTILE) for s in side.ships))
        for key, side in setup.scenario.sides.items()
    }
    cards = {key: replace(card, design=replace(card.design, name=HOSTILE)) for key, card in setup.cards.items()}
    scenario = replace(setup.scenario, title=HOSTILE, summary=HOSTILE, sides=sides)
    step = INTERCEPT.start(replace(setup, scenario=scenario, cards=cards), DICE)
    for seat in INTERCEPT.seats(step.state):
        html = page_of(step.state, seat, step.reports[seat])
        assert "&lt;img src=x" in html
        assert "<img src=x" not in html


def test_the_region_round_a_contact_holds_a_ship_that_burns_flat_out():
    scene = Scene("open_forces = true", A=ship(at=(9, 0)), B=ship(at=(0, 26), facing="s"))
    for turn in range(1, 7):
        scene.move("B", thrust=(0, -2))
        if turn == 4:
            scene.script(Sense_task=[3, 3])
            [contact] = scene.scan("A", "visual", "5x5-boxes", (-5, 5)).contacts
        elif turn > 4:
            reach = contact_reach(scene.view("A"), contact)
            assert distance(scene.ship("B1").course.at, reach.centre) == reach.radius
            assert 'class="reach' in drawn(scene)


def test_the_log_announces_real_dice_and_marks_the_rolls_that_were_typed_in():
    scene = Scene(A=seen(), B=seen(at=(0, -1)))
    scene.standing("B", real_dice=True)
    scene.fire("B", 0)
    scene.send("B", Rolls(dice=(6, 5)))
    assert "The other side now rolls real dice" in text_of(drawn(scene))
    assert "Its player typed in 6, 5." in text_of(drawn(scene))
    assert "typed in" in text_of(drawn(scene, "B"))
