"""`driftline replay`, and the file that it writes."""

import re
from base64 import b64encode

import pytest

from driftline.catalog.library import Library
from driftline.web.battle.replay import draw_replay, moments_of
from tests.debrief.battles import IN_RANGE, Fought, setup_of
from tests.intercept.scene import Scene, seen, ship
from tests.intercept.test_fuel import CARDS, carried
from tests.web.test_battle_page import HOSTILE


def test_a_duel_that_runs_its_full_length_fits_in_two_megabytes_and_asks_for_nothing(table, cli, tmp_path):
    started = table.start("intercept", Library().setup("duel"), {"A": "human", "B": "human"}, title="Duel", seed=1)
    battle = Fought(table, started.id).play()
    told = cli.json(f"replay {battle.id} {tmp_path / 'duel.html'} --seat b")
    html = (tmp_path / "duel.html").read_text(encoding="utf-8")
    assert battle.sitting.record.turn == 30 and html.count('class="turn-drawn"') == 31
    assert told["seat"] == "B" and told["bytes"] == len(html.encode()) < 2_000_000
    assert "Debrief of South" in html and "What North knew" in html
    secret = battle.sitting.record.secret
    for hidden in (battle.id, *started.tokens.values(), secret.hex(), b64encode(secret).decode()):
        assert hidden not in html
    assert set(re.findall(r'(?:src=|href=|url\()"?(data:|#|.)', html)) == {"data:", "#"}


def test_users_text_stays_text(table, cli, tmp_path):
    words = f"</script></template></title>{HOSTILE}"
    setup = setup_of(IN_RANGE | {"A": seen(more=f"name = '{words}'")}, turns=1)
    battle = Fought(table, table.start("intercept", setup, {"A": "human", "B": "human"}, title=words).id).play()
    cli.text(f"replay {battle.id} {tmp_path / 'it.html'}")
    html = (tmp_path / "it.html").read_text(encoding="utf-8")
    assert "<img src=x" not in html and html.count("</script>") == 2 and "&lt;/script&gt;" in html


def test_the_true_chart_has_every_sides_shots_in_the_order_that_they_were_fired(table):
    battle = Fought.start(table, IN_RANGE | {"C": seen(at=(1, 2), facing="s")}, turns=2, referee=True).play()
    moments = moments_of(table.history(battle.id), battle.sitting.view("A"))
    tones = {"A1": "ours", "B1": "theirs", "C1": "third"}
    fired = [tones[report.ship] for report in battle.reports("referee") if report.kind == "fired"]
    shown = [cue.effect.tone for each in moments for cue in each.attacks if cue.effect.kind in ("beam", "missile")]
    assert shown == fired != sorted(fired, key=list(tones.values()).index)


@pytest.mark.parametrize(
    ("which", "why"),
    [
        ("unfinished", "not over yet"),
        ("campaign", "is a campaign. Give the id of one of its battles"),
        ("career", "keeps its secrets"),
        ("unknown", "There is no game"),
    ],
)
def test_only_a_finished_battle_whose_secrets_are_out_has_a_file(table, cli, tmp_path, which, why):
    campaign = table.store.documents.create("campaign", "The long haul", b"{}").id
    career = table.start("intercept", setup_of(IN_RANGE), {"A": "human", "B": "human"}, title="T", owner=campaign).id
    Fought(table, career).command("A", "surrender")
    ids = {"unfinished": Fought.start(table).id, "campaign": campaign, "career": career, "unknown": "nope"}
    assert why in cli.refusal(f"replay {ids[which]} {tmp_path / 'it.html'}")
    assert not (tmp_path / "it.html").exists()


def test_it_is_not_written_over_the_saved_games(table, cli):
    battle = Fought.start(table, turns=1).play()
    assert "every game is saved" in cli.refusal(f"replay {battle.id} {table.store.database.path}")


def test_a_craft_that_never_left_its_hangar_is_drawn_nowhere(table):
    def truth(craft):
        setup = Scene("turns = 1\n" + CARDS.partition("\n")[2], A=[ship("mother", (12, 20)), *craft]).state.setup
        battle = Fought(table, table.start("intercept", setup, {"A": "human"}, title="T").id).play()
        view = battle.sitting.view("A")
        html = draw_replay(view, moments_of(table.history(battle.id), view), 1, beliefs=False)
        return re.findall(r'viewBox="[^"]*"|<path d="[^"]+" class="flown', html)

    assert truth([carried()]) == truth([])
