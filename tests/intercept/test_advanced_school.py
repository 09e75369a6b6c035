"""Each lesson of the advanced school is passed with its idea, whatever the dice, and not without it."""

from collections import Counter
from itertools import product

import pytest
from msgspec.structs import replace

from driftline.catalog.library import Library
from driftline.core.dice import KeyedDice, secret_from_seed
from driftline.core.errors import DriftlineError
from driftline.intercept.messages import reports
from driftline.intercept.messages.orders import (
    Attack,
    Declare,
    Fire,
    Launch,
    Missiles,
    Move,
    Scans,
    SetStanding,
    TakeLesson,
)
from driftline.intercept.planning.moves import move_options
from driftline.intercept.referee.game import INTERCEPT
from driftline.intercept.rules.arcs import on_aft_centerline
from driftline.intercept.rules.grid import FACINGS, distance, plus, vectors_within
from driftline.intercept.rules.sensors import Scan, bounds, can_see
from driftline.intercept.rules.ship import Course, Stance
from driftline.intercept.rules.signatures import signature_of
from driftline.intercept.rules.space import in_shadow
from tests.intercept.scene import Scene, ship

LIBRARY = Library()
SCHOOL = LIBRARY.setup("advanced-school")
TITLES = [lesson.title for lesson in SCHOOL.scenario.lessons]
COAST, DARK = Move(), Move(stance=Stance(power=False))
PING = Scans(scans=(Scan("A1", "radar", "box", (0, -15)),))
THRUST_FIRST = SetStanding(repair=("thrust", "crew", "power", "surface", "hull", "core"))


def burn(x, y):
    return Move(thrust=(x, y))


def launch(view):
    return Missiles(launch=(Launch(ship="A1", weapons=(1,), home=next(iter(view.tracks))),))


def missile_alone(view):
    return Fire(attacks=tuple(option for option in view.prompt.options if option.volley))


def laser(view):
    return Fire(attacks=(Attack(target=next(iter(view.tracks)), weapons=(0,)),))


# What each lesson's hint says to do.
LINES = {
    "Shadow": [burn(-2, 0), burn(1, 2), burn(1, 0)],
    "Glare": [burn(0, -2), burn(-2, -1), COAST],
    "Running silent": [burn(0, 2), DARK, COAST, COAST],
    "Radar's price": [burn(0, 2), PING, COAST],
    "Aft centerline": [burn(0, -2), COAST, burn(0, 2)],
    "Missiles": [COAST, launch, Fire(), COAST, Missiles(), missile_alone],
    "Floaters": [Move(facing="e"), Move(floating=True), Move(floating=True)],
    "Aerobraking": [COAST, Declare(drag=2), COAST, Declare(drag=1), COAST],
    "Repair": [Move(standing=THRUST_FIRST), burn(0, -1), burn(0, -1)],
}


class Loaded:
    """Every die shows one face, but for those that follow a six, which would never end."""

    def __init__(self, face):
        self.face = face

    def roll(self, name, count, sides=6):
        return (min(self.face, 5) if name.repeat else self.face,) * count


def at_lesson(title, setup=SCHOOL):
    state = INTERCEPT.start(setup, Loaded(3)).state
    return INTERCEPT.command(state, "A", TakeLesson(TITLES.index(title)), Loaded(3)).state


def send(state, order, dice=None):
    """The state after it, and how the try ended, if it did."""
    step = INTERCEPT.apply(state, "A", order(state.views["A"]) if callable(order) else order, dice or Loaded(3))
    ends = [it for it in step.reports["A"] if isinstance(it, reports.LessonPassed | reports.LessonDropped)]
    return step.state, getattr(ends[0], "why", "passed") if ends else None


def fly(title, orders, dice=None):
    """How a try ends that sends these orders, and then the defaults."""
    state, orders, end = at_lesson(title), list(orders), None
    while end is None:
        state, end = send(state, orders.pop(0) if orders else state.views["A"].prompt.default, dice)
    return end


def search(title, choices, turns=None):
    """Every way in which tries end that choose from `choices(view)`, and each state that they pass through."""
    start = at_lesson(title)
    waiting, met, ends = [start], {}, Counter()
    while waiting:
        state = waiting.pop()
        for order in choices(state.views["A"]):
            after, end = send(state, order)
            pupil = after.ships["A1"]
            key = (
                after.turn,
                after.views["A"].step,
                after.streak,
                pupil.course,
                pupil.stance,
                pupil.helm,
                pupil.damage.thrust,
            )
            if end:
                ends[end] += 1
            elif key not in met:
                met[key] = after
                if after.turn - start.turn != turns:
                    waiting.append(after)
    return ends, list(met.values())


def moves(view, base=COAST):
    if view.prompt.kind != "move":
        return [view.prompt.default]
    return [option.move for option in move_options(view, view.ships["A1"], base)]


def end_at(state, at, order=COAST):
    """How the turn ends for a pupil whose drift brings it to this square."""
    pupil = replace(state.ships["A1"], course=Course(at=at, anchored=True, turn=state.turn - 1))
    views = {**state.views, "A": replace(state.views["A"], ships={"A1": pupil})}
    return send(replace(state, ships={**state.ships, "A1": pupil}, views=views), order)[1]


@pytest.mark.parametrize("dice", [*map(Loaded, range(1, 7)), *(KeyedDice(secret_from_seed(n)) for n in range(6)), None])
def test_the_hinted_line_passes_every_lesson_at_par_whatever_the_dice(dice):
    state = INTERCEPT.start(LIBRARY.setup("advanced-school", diceless=dice is None), Loaded(3)).state
    for title in TITLES:
        ends = []
        for order in LINES[title]:
            state, end = send(state, order, dice)
            ends.append(end)
        assert ends == [None] * (len(ends) - 1) + ["passed"], title
    assert state.views["A"].lesson_turns == tuple(lesson.par for lesson in SCHOOL.scenario.lessons)
    assert state.result.reason == "Every lesson passed, 9 of 9 at par or better."


@pytest.mark.parametrize("title", TITLES)
def test_defaults_fail_with_advice_and_the_next_try_is_the_same_lesson_afresh(title):
    first = state = at_lesson(title)
    end = None
    while end is None:
        state, end = send(state, state.views["A"].prompt.default)
    view = state.views["A"]
    assert end == view.setback and view.current_lesson.title == title
    assert view.current_lesson.if_seen if end in ("found", "tracked") else view.current_lesson.if_late
    for name, was in first.ships.items():
        assert replace(state.ships[name], course=was.course) == was
        assert replace(state.ships[name].course, turn=was.course.turn) == was.course
    assert not (state.volleys or view.sweeps or view.contacts or state.views["B"].sweeps)
    for order in LINES[title]:
        state, end = send(state, order)
    assert end == "passed"


# A repeated scan only grows stronger, so a square that is found on a try's first turn is found on any.
def test_every_sunlit_square_near_the_beacon_is_found_and_the_first_move_must_choose():
    state = at_lesson("Shadow")
    for at in product(range(-7, 8), range(-22, -7)):
        assert (end_at(state, at) == "found") == (not in_shadow(state.space, at))
    ends, states = search("Shadow", moves, turns=1)
    assert ends["found"] and all(in_shadow(state.space, it.ships["A1"].course.at) for it in states)
    assert fly("Shadow", [DARK]) == fly("Shadow", [Move(stance=Stance(popped_in=True))]) == "found"


def test_the_buoy_finds_every_square_but_those_in_the_boxes_north_of_it():
    state = at_lesson("Glare")
    for x, y in product(range(3, 18), range(8, 28)):
        assert (end_at(state, (x, y)) == "found") == (not (8 <= x <= 12 and y > 12))
    assert fly("Glare", [DARK, COAST, COAST]) == "found"


def test_the_beacon_is_not_reached_unseen_with_the_power_on_or_in_time_without_a_burn():
    state = at_lesson("Running silent")
    centre, radius, _ = state.views["A"].current_lesson.zone
    for at in (plus(centre, step) for step in vectors_within(radius)):
        assert (end_at(state, at), end_at(state, at, DARK)) == ("found", "passed")
    assert fly("Running silent", [burn(0, 2), Move(stance=Stance(popped_in=True))]) == "found"
    assert fly("Running silent", [DARK, *[COAST] * 4]) == "late"


def test_no_camera_finds_the_lurker_in_time():
    state = at_lesson("Radar's price")
    rules, lesson = state.setup.rules, state.views["A"].current_lesson
    repeats = lesson.turns - lesson.amount
    best = state.ships["A1"].design.sensors.optical + max(rules.sensors.areas.values()) + repeats
    for sensor in ("visual", "ir"):
        assert best + signature_of(rules, state.space, state.ships["B1"], sensor) < 0


def test_whoever_is_still_in_the_box_that_their_radar_gave_away_is_found():
    start, ends = at_lesson("Radar's price"), Counter()
    for first in moves(start.views["A"]):
        pinged, _ = send(send(start, first)[0], PING)
        box = bounds("box", pinged.ships["A1"].course.at)
        for move, plot in move_options(pinged.views["A"], pinged.ships["A1"]) if pinged.views["A"].tracks else ():
            ends[box.holds(plot.course.at), send(pinged, move)[1] == "found"] += 1
    assert set(ends) == {(True, True), (False, False)}
    assert {fly("Radar's price", [COAST, PING, burn(*thrust)]) for thrust in vectors_within(2)} == {"found"}


def test_nothing_but_the_aft_centerline_breaks_the_freighters_track():
    _, states = search("Aft centerline", lambda view: [*moves(view), DARK], turns=2)
    astern = {(on_aft_centerline(it.ships["B1"].course, it.ships["A1"].course.at), it.streak > 0) for it in states}
    assert astern == {(True, True), (False, False)}
    # A pass must have begun by the third turn, when it can still see every other square in reach.
    last = max(states, key=lambda state: state.turn)
    freighter, pupil = last.ships["B1"].course, at_lesson("Aft centerline").ships["A1"].course
    assert freighter.turn == pupil.turn + 3
    for step in product(range(-12, 13), repeat=2):
        at = plus(plus(pupil.at, (3 * pupil.vector[0], 3 * pupil.vector[1])), step)
        assert on_aft_centerline(freighter, at) or can_see(last.setup.rules, last.space, freighter, Course(at=at))
    assert fly("Aft centerline", [burn(0, -2), COAST, COAST, COAST]) == "late"


@pytest.mark.parametrize("face", [1, 6])
def test_a_laser_fails_the_missile_lesson_hit_or_miss_even_beside_a_missile(face):
    assert fly("Missiles", [COAST, Missiles(), laser], Loaded(face)) == "tracked"

    def both(view):
        return Fire(attacks=(*laser(view).attacks, *missile_alone(view).attacks))

    assert fly("Missiles", [*LINES["Missiles"][:-1], both], Loaded(face)) == "tracked"


def test_a_missile_cannot_strike_while_its_launcher_faces_away():
    away = [COAST, launch, Fire(), Move(facing="s"), Missiles(), COAST, Missiles(), COAST, Missiles()]
    assert fly("Missiles", away) == "late"


def test_only_a_barge_that_turned_side_on_at_once_can_hover():
    def floating(view):
        return [move for facing in FACINGS for move in moves(view, Move(facing=facing))]

    assert set(search("Floaters", lambda view: [it for it in floating(view) if not it.floating])[0]) == {"late"}
    for facing in FACINGS:

        def turned(view, facing=facing):
            return [Move(facing=facing)] if view.turn == view.lesson_began else floating(view)

        assert ("passed" in search("Floaters", turned)[0]) == (facing in ("e", "w"))


def test_the_glider_cannot_land_without_drag():
    ends, _ = search("Aerobraking", lambda view: [Declare()] if view.prompt.kind == "helm" else moves(view))
    assert set(ends) == {"late"}
    assert fly("Aerobraking", [COAST, Declare(drag=2), COAST, Declare(), COAST]) == "wrecked"


@pytest.mark.parametrize("face", [1, 6])
def test_a_ship_whose_thrust_is_not_mended_first_cannot_stop_in_time(face):
    state, _ = send(at_lesson("Repair"), COAST, Loaded(face))
    assert [move.thrust for move in moves(state.views["A"])] == [(0, 0)]
    state, _ = send(state, Move(standing=THRUST_FIRST), Loaded(face))
    assert distance(state.ships["A1"].course.vector) == 2
    assert {send(state, move)[1] for move in moves(state.views["A"])} == {"late"}


def test_a_lesson_may_be_taken_in_the_middle_of_a_turn_and_the_end_counts_those_skipped():
    state = at_lesson("Missiles")
    for order in LINES["Missiles"][:2]:
        state, _ = send(state, order)
    assert state.volleys and state.views["A"].prompt.kind == "attack"
    state = INTERCEPT.command(state, "A", TakeLesson(8), Loaded(3)).state
    assert not (state.volleys or state.views["A"].volleys or state.views["A"].tracks)
    for order in LINES["Repair"]:
        state, _ = send(state, order)
    assert state.views["A"].lesson_turns == (0,) * 8 + (3,)
    assert state.result.reason == "You passed 1 of 9 lessons, 1 at par or better."


def test_flight_school_can_be_begun_at_any_lesson_too():
    state = INTERCEPT.start(LIBRARY.setup("flight-school"), Loaded(3)).state
    state = INTERCEPT.command(state, "A", TakeLesson(2), Loaded(3)).state
    assert send(send(state, burn(0, -2))[0], burn(0, -1))[1] == "passed"


def test_a_lesson_that_is_not_there_or_has_no_turn_left_is_refused():
    with pytest.raises(DriftlineError, match="numbered from 0 to 8"):
        INTERCEPT.command(at_lesson("Shadow"), "A", TakeLesson(9), Loaded(3))
    with pytest.raises(DriftlineError, match="last turn"):
        INTERCEPT.command(replace(at_lesson("Shadow"), turn=SCHOOL.scenario.turns), "A", TakeLesson(1), Loaded(3))
    with pytest.raises(DriftlineError, match="no lessons"):
        Scene(A=ship(), B=ship(at=(9, 9))).command("A", TakeLesson(0))


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ('goal = "reach"', "give the 'zone' to reach"),
        ('goal = "reach"\nzone = "nowhere"', "nowhere"),
        ('goal = "hide"\namount = 3\nturns = 2', "takes 3 turns, and 'turns' allows only 2"),
        ('goal = "stop"\nstarts.A1 = { at = [1, 1], burn = [1, 0] }', "the pupil flies A1"),
        ('goal = "stop"\nstarts.B1 = { at = [1, 1], burn = [3, 0] }', "takes 3G, and B1 has 2G"),
        ('goal = "stop"\nstarts.B1 = { at = [1, 1], card = "corsiar" }', "Did you mean 'corsair'"),
        ('goal = "stop"\nstarts.B1 = { at = [1, 1], lookout = { sensor = "mass", area = "box" } }', "no mass sensor"),
        ('goal = "stop"\nstarts.B1 = { at = [1, 1], lookout = { sensor = "ir", area = "box", at = "Z9" } }', "Z9"),
    ],
)
def test_a_lesson_that_cannot_work_is_refused_by_its_key(keys, words):
    text = f"""sides.A.ships = [{ship()}]
sides.B = {{ passive = true, ships = [{ship(at=(9, 9))}] }}
[[lessons]]
title = "Go"
text = "Go."
par = 1
{keys}"""
    with pytest.raises(DriftlineError, match=r"lessons\[0\]") as refused:
        LIBRARY.read_scenario(text, "bad.toml")
    assert words in str(refused.value)
