"""Several people at the stations of one seat."""

from contextlib import ExitStack, closing
from itertools import count
from random import Random

import pytest

from driftline.catalog.games import kind_named
from driftline.catalog.library import Library
from driftline.core.errors import IllegalError, MalformedError, StaleError
from driftline.core.jsonable import to_json, to_plain
from driftline.intercept.messages import reports
from driftline.store import Store
from driftline.table import Table, transfer
from driftline.web.rooms.battle.planning import may_plan
from tests.intercept.scene import seen, ship

GUNBOAT = """[cards.gunboat]
base = "corsair"
pool = 2
weapons = [
  { kind = "laser", rating = "20MW", mount = "left" },
  { kind = "laser", rating = "20MW", mount = "right" },
  { kind = "regular", mount = "left" },
  { kind = "regular", mount = "right" },
  { kind = "sand", mount = "left" },
  { kind = "sand", mount = "right" },
]
"""
PILOT, SENSORS, LEFT, RIGHT, ENGINEER = (
    f"A1.{post}" for post in ("pilot", "sensors", "left-gunner", "right-gunner", "engineer")
)
EVERY_STATION = PILOT, SENSORS, LEFT, RIGHT, ENGINEER
SKIPPER = ""
_ids = count()


def gunboats(ours="", theirs=None):
    theirs = theirs or seen("gunboat", (0, 3), facing="s")
    sides = f"sides.A.ships = [{seen('gunboat', more=ours)}]\nsides.B.ships = [{theirs}]\n"
    return sides + GUNBOAT


class Crewed:
    def __init__(self, table, *stations, text=None):
        library = Library()
        setup = library.setup(library.add_scenario(text or gunboats(), "crewed.toml"), referee=True)
        self.table = table
        started = table.start("intercept", setup, {"A": "human", "B": "human"}, title="Crewed", seed=1)
        self.id = started.id
        self.tokens = {station: table.station_link(self.id, "A", station) for station in stations}

    def seen(self, member=SKIPPER, seat="A"):
        return self.table.seen(self.id, seat, member=member)

    def prompt(self, member):
        return self.seen(member).view.prompt

    def awaited(self):
        return set(self.seen().facts.crew.awaited)

    def order(self, member, order=None, prompt=None, seat="A"):
        seen = self.seen(member, seat)
        order = order or seen.view.prompt.default
        return self.table.order(self.id, seat, prompt or seen.prompt_id, order, member=member)

    def command(self, member, kind, /, seat="A", **fields):
        return self.table.command(self.id, seat, str(next(_ids)), {"kind": kind, **fields}, member=member)

    def until(self, kind, seat="A"):
        """Everybody gives their default."""
        for _ in range(60):
            sitting = self.table.sitting(self.id)
            if (prompt := sitting.view(seat).prompt) and prompt.kind == kind:
                return self
            side = next(iter(sitting.awaited()))
            crew = self.seen(seat=side).facts.crew
            self.order(next(iter(crew.awaited)) if crew else SKIPPER, seat=side)
        raise AssertionError(f"no {kind} prompt came")

    def told(self, kind, seat="A"):
        feed = self.table.tail(self.id, seat, self.seen(seat=seat).cursor)
        return [entry.report for entry in feed if isinstance(entry.report, kind)]

    def shots(self):
        return [report.count for report in self.told(reports.Fired)]


def fire(*weapons, pool=0):
    return {"kind": "attack", "attacks": [{"target": "T-1", "weapons": list(weapons), "pool": pool}]}


@pytest.fixture
def open_table(tmp_path):
    with ExitStack() as stack:
        yield lambda: stack.enter_context(closing(Table(stack.enter_context(closing(Store(tmp_path))), kind_named)))


def test_each_station_is_asked_for_its_own_decisions_under_the_default_standing_orders(table):
    text = gunboats('damage = { surface = "light" }', f"{seen('gunboat', (0, 3), facing='s')}, {ship(at=(15, 15))}")
    game, asked = Crewed(table, *EVERY_STATION, text=text), {}
    for kind in ("move", "missiles", "scan", "attack", "repair"):
        asked[kind] = game.until(kind).awaited()
        assert {member for member in (SKIPPER, *EVERY_STATION) if game.prompt(member)} == asked[kind]
    gunners = {LEFT, RIGHT}
    assert asked == {"move": {PILOT}, "missiles": gunners, "scan": {SENSORS}, "attack": gunners, "repair": {ENGINEER}}


def test_a_refusal_names_the_station(table):
    game = Crewed(table, *EVERY_STATION).until("move")
    with pytest.raises(IllegalError, match="That is for the pilot to decide"):
        game.order(LEFT, {"kind": "move"}, game.seen(PILOT).prompt_id)
    with pytest.raises(IllegalError, match="the engineer"):
        game.order(PILOT, {"kind": "move", "standing": {"kind": "standing", "repair": ["hull"]}})
    for kind, fields in (
        ("surrender", {}),
        ("undo", {}),
        ("standing", {"repeat": True}),
        ("standing", {"stations": []}),
    ):
        with pytest.raises(IllegalError, match="whoever commands"):
            game.command(PILOT, kind, **fields)
    game.command(ENGINEER, "standing", repair=["hull"])
    game.until("missiles")
    with pytest.raises(IllegalError, match="the right gunner"):
        game.order(LEFT, {"kind": "missiles", "launch": [{"ship": "A1", "weapons": [3]}]})
    game.until("attack")
    for order, prompt in ((fire(0, 1), None), (fire(0), game.seen().facts.crew.prompt)):
        with pytest.raises(IllegalError, match="the right gunner"):
            game.order(LEFT, order, prompt)
    with pytest.raises(IllegalError, match="no weapon 40"):
        game.order(LEFT, fire(40))


def test_gunners_choose_for_their_own_mounts_and_like_weapons_fire_as_one_volley(open_table):
    game = Crewed(open_table(), LEFT, RIGHT).until("attack")
    assert [[option.weapons for option in game.prompt(each).options] for each in (LEFT, RIGHT)] == [[(0,)], [(1,)]]
    left, right = game.seen(LEFT).prompt_id, game.seen(RIGHT).prompt_id
    receipt = game.order(LEFT, fire(0, pool=1))
    game.table = open_table()
    assert (game.awaited(), game.seen(RIGHT).prompt_id, game.shots()) == ({RIGHT}, right, [])
    assert game.order(LEFT, fire(0, pool=1), left) == receipt
    with pytest.raises(StaleError):
        game.order(LEFT, fire(0), left)
    with pytest.raises(IllegalError, match="pool"):
        game.order(RIGHT, fire(1, pool=2))
    game.order(RIGHT, fire(1, pool=1))
    assert game.shots() == [2]


def test_each_gunner_launches_and_defends_with_their_own_mount(table):
    game = Crewed(table, LEFT, RIGHT).until("missiles")
    for member, weapon in ((LEFT, 2), (RIGHT, 3)):
        game.order(member, {"kind": "missiles", "launch": [{"ship": "A1", "weapons": [weapon]}]})
    game.until("attack", "B")
    assert [volley.weapons for volley in game.seen().view.volleys.values()] == [(2,), (3,)]
    game.order(SKIPPER, fire(0, 1, pool=2), seat="B")
    assert [(game.prompt(each).kind, game.prompt(each).weapons) for each in (LEFT, RIGHT)] == [
        ("defend", (4,)),
        ("defend", (5,)),
    ]
    before = game.seen().view.ships["A1"].stores.ammunition
    game.order(LEFT, {"kind": "defend"})
    game.order(RIGHT)
    assert game.seen().view.ships["A1"].stores.ammunition[4:] == (before[4], before[5] - 1)


def test_a_volley_is_its_own_gunners_and_a_refusal_calls_it_what_the_chart_does(table):
    game = Crewed(table, LEFT, RIGHT).until("missiles")
    game.order(LEFT, {"kind": "missiles", "launch": [{"ship": "A1", "weapons": [2]}]})
    strike = {"kind": "attack", "attacks": [{"target": "T-1", "volley": "A:M1"}]}
    with pytest.raises(IllegalError, match="the left gunner"):
        game.until("attack").order(RIGHT, strike)
    with pytest.raises(IllegalError, match="Volley M1 is not on the target's square"):
        game.order(LEFT, strike)


def test_an_empty_station_falls_to_the_commander_whose_second_press_answers_for_nobody_else(table):
    game = Crewed(table, LEFT).until("move")
    assert game.awaited() == {SKIPPER}
    own = game.until("attack").seen().prompt_id
    for _ in range(2):
        game.order(SKIPPER, fire(1), own)
    assert game.awaited() == {LEFT}


@pytest.mark.parametrize("by", ["the commander", "a new commander", "the referee"])
def test_nobody_can_stall_the_game_and_what_others_chose_stands(table, by):
    game = Crewed(table, PILOT, LEFT, RIGHT).until("attack")
    game.order(LEFT, fire(0))
    whole = game.seen().facts.crew.prompt
    if by == "the referee":
        table.command(game.id, "referee", "1", {"kind": "play-default", "seat": "A"})
    else:
        member = SKIPPER if by == "the commander" else PILOT
        with pytest.raises(IllegalError, match="whoever commands"):
            game.command(PILOT, "take-over", prompt=whole)
        game.command(member, "take-command")
        game.command(member, "take-over", prompt=whole)
        assert [option.weapons for option in game.prompt(member).options] == [(1,)]
        game.order(member, {"kind": "attack"})
    assert game.shots() == [1]


def test_stations_change_hands(table):
    game = Crewed(table, PILOT, LEFT).until("move")
    with pytest.raises(IllegalError, match="whoever commands"):
        game.command(LEFT, "assign", station=PILOT, member=LEFT)
    game.command(PILOT, "assign", station=PILOT)
    assert game.awaited() == {SKIPPER}
    game.command(LEFT, "assign", station=PILOT, member=LEFT)
    assert game.awaited() == {LEFT}
    with pytest.raises(MalformedError, match="station"):
        game.command(SKIPPER, "assign", station="B1.pilot", member=LEFT)


def test_only_the_sides_own_link_invites_and_reissuing_it_ends_every_stations(table):
    game = Crewed(table, PILOT, LEFT)
    assert table.seat_of(game.id, table.store.tokens.find(game.tokens[LEFT])) == ("A", LEFT)
    with pytest.raises(IllegalError, match="side's own link"):
        table.station_link(game.id, "A", SENSORS, member=PILOT)
    table.station_link(game.id, "A", PILOT, replace=True)
    assert [bool(table.store.tokens.find(token)) for token in game.tokens.values()] == [False, True]
    table.link(game.id, "A", replace=True)
    assert table.store.tokens.find(game.tokens[LEFT]) is None
    assert (game.seen().facts.crew, game.seen().view.standing.stations) == (None, ())


def test_a_gunners_part_stands_when_the_sides_link_is_reissued_and_the_next_gunner_is_not_asked_for_it(table):
    game = Crewed(table, LEFT, RIGHT).until("attack")
    game.order(LEFT, fire(0))
    table.link(game.id, "A", replace=True)
    table.station_link(game.id, "A", LEFT)
    game.until("move")
    assert game.shots() == [1]


def test_a_pointer_lasts_until_the_next_turn_is_over_and_a_rewind_keeps_the_crew(table):
    game = Crewed(table, SENSORS, ENGINEER)
    with pytest.raises(IllegalError, match="off the sheet"):
        game.command(SENSORS, "point", at=[900, 0])
    game.command(SENSORS, "point", at=[2, 3])
    shown = []
    for _ in range(3):
        shown.append([each.at for each in game.until("move").seen(ENGINEER).facts.crew.pointers.values()])
        game.until("missiles")
    assert shown == [[(2, 3)], [(2, 3)], []]
    table.command(game.id, "referee", "1", {"kind": "undo", "turn": 1})
    assert (game.seen().facts.crew.pointers, game.seen().view.standing.stations) == ({}, (ENGINEER, SENSORS))


def test_a_crew_and_its_half_made_order_survive_export_and_import(table):
    game = Crewed(table, LEFT, RIGHT).until("attack")
    game.order(LEFT, fire(0))
    with transfer.export(table, game.id, reveal=True).file as file:
        copy = transfer.import_file(table, file, "crewed.json", {}).games[0]
    game.id = copy.id
    opened = [table.seat_of(copy.id, table.store.tokens.find(token)) for token in copy.crew.values()]
    assert opened == [("A", LEFT), ("A", RIGHT)]
    game.order(RIGHT, fire(1))
    assert game.shots() == [2]


def test_the_other_side_is_sent_the_same_bytes_and_woken_as_often_whether_or_not_it_faces_a_crew(table):
    woken, random = [], Random(1)
    table.listeners.append(lambda game_id, seats: woken.extend((game_id, seat) for seat in seats))
    lone, crewed = Crewed(table), Crewed(table, *EVERY_STATION)
    # A lone player who asks to be asked makes the enemy wait at the same moments.
    lone.command(SKIPPER, "standing", stations=EVERY_STATION)

    def what_b_has(game):
        feed = [bytes(entry.body) for entry in table.store.games.feed(game.id, "B")]
        return to_json(game.seen(seat="B").fields()), feed, woken.count((game.id, "B"))

    def everything(prompt):
        """Beams only, so that a crew's order comes to the same as a lone player's."""
        attacks = [to_plain(option) for option in getattr(prompt, "options", ())]
        return (
            {"kind": "attack", "attacks": attacks}
            if attacks
            else {"kind": "defend"}
            if prompt.kind == "defend"
            else None
        )

    parts = 0
    while lone.seen().view.turn < 5 and not lone.seen().view.over:
        side = next(iter(table.sitting(lone.id).awaited()))
        order = everything(lone.seen(seat=side).view.prompt)
        if side == "B":
            crewed.order(SKIPPER, order, seat="B")
        else:
            for member in sorted(crewed.awaited()):
                assert what_b_has(crewed) == what_b_has(lone)
                crewed.command(random.choice(EVERY_STATION), "point", at=[random.randint(-9, 9), 3])
                crewed.command(random.choice(EVERY_STATION), "take-command")
                assert what_b_has(crewed) == what_b_has(lone)
                crewed.order(member, everything(crewed.prompt(member)))
                parts += 1
        lone.order(SKIPPER, order, seat=side)
    assert parts >= 10 and crewed.shots()
    assert what_b_has(crewed) == what_b_has(lone)


def test_a_scan_is_planned_by_the_sensor_operator_and_never_by_the_pilot(table):
    game = Crewed(table, PILOT, SENSORS, text=gunboats(theirs=ship(at=(15, 25))))
    plan = [{"ship": "A1", "sensor": "visual", "area": "box", "at": [-10, 0]}]
    game.until("move")
    assert not may_plan(game.seen(PILOT).view, game.seen(PILOT).facts.crew)
    with pytest.raises(IllegalError, match="for the sensor operator"):
        game.order(PILOT, {"kind": "move", "standing": {"plan": plan}})
    game.command(SENSORS, "standing", plan=plan)
    game.command(SKIPPER, "assign", station=SENSORS, member=PILOT)
    assert may_plan(game.seen(PILOT).view, game.seen(PILOT).facts.crew)
    game.until("scan", "B")
    assert len(game.told(reports.Scanned)) == 1
