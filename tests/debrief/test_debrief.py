"""Grades, chances and luck, and the command that gives them."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from driftline.catalog.library import Library
from driftline.debrief.account import account_of, following
from driftline.debrief.chances import chance
from driftline.debrief.grading import debrief_of
from driftline.debrief.luck import report_on, tosses_in
from driftline.debrief.news import news_of
from driftline.intercept.messages import reports
from driftline.intercept.messages.orders import Attack, Fire, Move, Scans
from driftline.intercept.planning.attacks import attack_odds
from driftline.intercept.rules.damage import struck
from driftline.intercept.rules.sensors import Scan
from driftline.simulation.games import Run, play
from driftline.web.battle.debrief import debrief_html
from tests.debrief.battles import FAR_APART, IN_RANGE, Fought, fire_all, setup_of
from tests.intercept.scene import Scene, ship


def debrief(game, seat="A"):
    return debrief_of(account_of(game.table, game.id, seat))


def test_twins_get_the_same_grades_and_chances_until_they_differ_for_the_seat(table):
    def decide(view):
        radar = Scans(scans=(Scan("A1", "radar", "box", (0, 20)),))
        return {"move": Move(), "scan": radar if (view.seat, view.turn) == ("A", 3) else Scans()}.get(view.prompt.kind)

    lurking = (ship(at=(0, 20)), ship(at=(15, -25)))
    twins = []
    for enemy in lurking:
        # Closed forces, since a fixed start would be in the briefing.
        game = Fought.start(table, {"A": ship(at=(-4, 20)), "B": enemy}, turns=5, open_forces=False)
        twins.append(debrief(game.play(decide)))
    early, late = (
        [[it for it in each.decisions if (it.turn <= 3) == before and it.kind != "attack"] for each in twins]
        for before in (True, False)
    )
    assert len(early[0]) == 6
    assert early[0] == early[1]
    assert twins[0].chances[:3] == twins[1].chances[:3]
    assert twins[0].chances[3] != twins[1].chances[3]
    assert late[0] != late[1]


def test_flying_off_the_sheet_is_the_moment_that_mattered(table):
    def decide(view):
        return Move(thrust=(0, 2)) if (view.seat, view.prompt.kind, view.turn) == ("A", "move", 1) else None

    game = Fought.start(table, FAR_APART | {"A": ship(at=(0, 26))}).play(decide)
    found = debrief(game)
    (moment,) = found.moments
    worst = found.decisions[moment.decision]
    assert (found.outcome, worst.kind, worst.grade, moment.after) == ("lost", "move", "blunder", 0)
    assert worst.reason
    assert worst.best.thrust != worst.order.thrust
    page = debrief_html(account_of(table, game.id, "A"), found)
    assert all(part in page for part in ('<g class="played">', '<g class="better">', "a square off the sheet"))
    assert "data-retry" not in page


def test_a_roll_is_weighed_against_the_odds_that_the_player_was_shown():
    scene = Scene(**IN_RANGE)
    scene.until("A", "attack")
    shot = Attack(target="T-1", weapons=(0,))
    odds = attack_odds(scene.view("A"), scene.ship("A1"), shot).degrees
    scene.script(attack=[6, 6])
    scene.send("A", Fire(attacks=(shot,)))
    toss = next(each for each in tosses_in(following(scene.feeds["A"]), hurts=True) if each.roll == "attack")
    worth = {"fair": 1, "good": 2, "very-good": 3}
    assert toss.worth == worth[scene.told("A", reports.Fired)[0].working.outcome]
    assert toss.luck == pytest.approx(toss.worth - sum(worth[hit] * odds.get(hit, Fraction(0)) for hit in worth))
    assert report_on([toss]).percentile == pytest.approx(1 - toss.odds[toss.worth] / 2, abs=1e-4)


def test_one_sides_luck_is_the_others_ill_luck(table):
    game = Fought.start(table).play()
    assert debrief(game, "A").luck == pytest.approx(-debrief(game, "B").luck) != 0


def test_a_battle_with_no_dice_has_no_luck(table):
    found = debrief(Fought.start(table, diceless=True).play())
    assert (found.luck, found.dice.rolls) == (0, 0)


def test_a_battle_that_keeps_its_secrets_counts_only_rolls_that_the_seat_was_shown(table):
    def decide(view):
        return fire_all(view) if view.seat == "B" else Fire() if view.prompt.kind == "attack" else None

    opened, secret = (Fought.start(table, secret=secret).play(decide) for secret in (False, True))
    theirs = [{it.roll for it in debrief(game).dice.kinds if not it.ours} for game in (opened, secret)]
    assert "attack" in theirs[0]
    assert theirs[1] <= {"damage"}
    assert debrief(opened).decisions == debrief(secret).decisions


def test_a_secret_battles_page_is_the_same_whatever_the_unseen_enemy_rolled(table):
    def page(pilot, secret):
        game = Fought.start(table, FAR_APART, turns=2, secret=secret)
        game.command("B", "standing", pilot=pilot)
        account = account_of(table, game.play().id, "A")
        return debrief_html(account, debrief_of(account))

    assert page("roll", secret=True) == page("default", secret=True)
    assert page("roll", secret=False) != page("default", secret=False)


def test_a_turns_news_says_what_changed_for_the_seat():
    scene = Scene(**IN_RANGE)
    scene.until("A", "attack")
    view = scene.view("A")
    own, track = view.ships["A1"], view.tracks["T-1"]
    hurt = struck(own.design, struck(own.design, own.damage, "hull", "light"), "power", "severe")
    alone = replace(view, tracks={}, ships={"A1": replace(own, tracked=False)})
    hit = replace(view, tracks={}, lost_tracks=(replace(track, hits=hurt),))
    assert news_of(view, view) == ""
    assert news_of(alone, view) == f"You tracked T-1; {own.name} was tracked."
    assert news_of(view, hit) == "You hit T-1 (Severe Power); you lost track of T-1."
    damaged = replace(view, ships={"A1": replace(own, damage=hurt)})
    assert (news_of(view, damaged), news_of(damaged, view)) == (f"{own.name} was damaged (Severe Power).", "")
    wreck = replace(own, damage=hurt, record=replace(own.record, gone="destroyed"))
    assert news_of(view, replace(view, ships={"A1": wreck})) == f"{own.name} was put out of the fight."


def test_damage_lowers_the_chance_and_a_weaker_enemy_raises_it():
    view = next(play(Run(Library().setup("duel"), ("cadet", "cadet"), 1), 1)).step.state.views["A"]
    own = view.ships["A1"]
    hurt = replace(view, ships={"A1": replace(own, damage=struck(own.design, own.damage, "crew", "critical"))})
    assert chance(hurt) + 0.2 < chance(view) == pytest.approx(0.5, abs=0.08)
    assert chance(view, {"A": "captain", "B": "cadet"}) > chance(view) + 0.1


def test_the_chances_foretell_the_winners_of_new_games():
    """A sketch of `benchmarks/chances.py`: three turns from the end, they beat a coin, whose error is 0.25."""
    run, errors = Run(Library().setup("duel"), ("cadet", "cadet"), 99), []
    for number in range(1, 31):
        steps = [decision.step for decision in play(run, number)]
        last = steps[-1].state
        late = next(step.state for step in steps if step.state.turn >= last.turn - 2)
        errors += [(chance(late.views[seat]) - chance(last.views[seat])) ** 2 for seat in "AB"]
    assert sum(errors) / len(errors) < 0.21


def test_the_command_gives_chances_grades_and_luck(table, cli):
    game = Fought.start(table).play()
    told = cli.json(f"debrief {game.id} --seat a")
    assert [each["turn"] for each in told["chances"]] == list(range(game.sitting.record.turn + 1))
    assert all(0 < each["chance"] < 1 for each in told["chances"][:-1])
    assert [each["kind"] for each in told["decisions"]] == [order.kind for _, order in game.given]
    assert all(0 <= each["loss"] <= 1 and each["grade"] for each in told["decisions"])
    assert told["luck"] == pytest.approx(sum(kind["luck"] for kind in told["dice"]["kinds"]), abs=0.01)
    assert "Played:" in cli.text(f"debrief {game.id} --seat A")
    assert "Choose from: A, B" in cli.refusal(f"debrief {game.id} --seat referee")
    assert "not over yet" in cli.refusal(f"debrief {Fought.start(table).id} --seat A")
    assert "no game" in cli.refusal("debrief nothing --seat A")


def test_a_careers_enemy_has_no_debrief(table, cli):
    setup, players = setup_of(IN_RANGE, secret=True), {"A": "human", "B": "drifter"}
    game = Fought(table, table.start("intercept", setup, players, title="Test", owner="a-career").id)
    game.command("A", "surrender")
    assert "side A" in cli.text(f"debrief {game.id} --seat A")
    assert "keeps its secrets" in cli.refusal(f"debrief {game.id} --seat B")


def test_a_player_whose_orders_were_all_given_for_them_is_not_praised(table, cli):
    game = Fought.start(table, FAR_APART, referee=True)
    game.command("referee", "play-default", seat="A")
    game.command("referee", "end")
    told = cli.text(f"debrief {game.id} --seat A")
    assert "You gave no orders" in told and "Skill" not in told
