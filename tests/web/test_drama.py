"""What a seat's chart plays, and its ships' silhouettes."""

import re

import pytest

from driftline.catalog.library import Library
from driftline.draw.silhouettes import outline, silhouette
from driftline.intercept.rules.ship import Damage
from driftline.intercept.rules.terms import LOCATIONS
from driftline.table import FeedEntry
from driftline.web.battle.drama import cues_of, drawn
from tests.intercept.scene import Scene, seen, ship
from tests.web.test_battle_page import page_of

LASER, SNAP = 0, 1


def cues(scene, seat):
    return cues_of(scene.view(seat), [FeedEntry(*entry) for entry in enumerate(scene.feeds[seat], 1)])


def kinds(scene, seat):
    return [cue.effect.kind for cue in cues(scene, seat)]


def harm_shown(html):
    return {location: level for location, level in re.findall(r'class="at-(\w+) (\w+)"', html) if level != "none"}


def test_a_scan_sweeps_before_what_it_finds_and_a_shot_flies_before_it_hits():
    scene = Scene(A=ship(facing="e"), B=ship("subsidized-merchant", at=(2, 0)))
    scene.standing("B", defend_with_sand=False)
    scene.scan("A", "radar", "square", (2, 0))
    scene.script(attack=[6, 6], damage=[1, 1])
    scene.fire("A", LASER)
    assert kinds(scene, "A") == ["sweep", "lock", "beam", "hit"]
    assert kinds(scene, "B") == ["ping", "alarm", "hit", "lock"]


@pytest.mark.parametrize("weapon", [LASER, SNAP])
def test_an_attack_from_an_untracked_ship_looks_the_same_from_wherever_it_came(weapon):
    pictures = set()
    for at, facing in (((1, 0), "w"), ((0, 1), "s")):
        scene = Scene(A=ship(at=at, facing=facing), B=seen())
        scene.fire("A", weapon)
        pictures |= {drawn([cue]) for cue in cues(scene, "B") if cue.effect.kind in ("alarm", "beam", "missile")}
    assert len(pictures) == 1 and 'data-cue="alarm"' in pictures.pop()


def test_a_shot_is_drawn_to_where_its_target_was_and_the_target_waits_there():
    scene = Scene(A=ship(facing="e"), B=seen(at=(3, -1), vector=(0, 1)))
    scene.script(attack=[6, 6], damage=[1, 1])
    scene.fire("A", LASER)
    scene.finish_turn()
    effects = [cue.effect for cue in cues(scene, "A")]
    beam = next(effect for effect in effects if effect.kind == "beam")
    assert 'd="M0 0H60"' in beam.picture and "rotate(0)" in beam.picture
    assert (effects[-1].kind, effects[-1].reveals, effects[-1].start) == ("move", "T-1", ((3, 0), "n"))


def test_a_kill_is_shown_to_both_sides_and_the_ship_stays_until_then():
    scene = Scene("[cards]\nfrail = { base = 'scout', dab = 1, weapons = [] }", A=ship(), B=seen("frail", at=(0, 1)))
    scene.script(attack=[6, 6])
    scene.fire("A", LASER)
    assert scene.ship("B1").record.gone == "destroyed"
    for seat in "AB":
        (kill,) = [cue.effect for cue in cues(scene, seat) if cue.effect.kind == "kill"]
        assert "translate(0 -20)" in kill.removes and "silhouette" in kill.removes


def test_an_enemys_silhouette_has_only_the_damage_that_this_side_did():
    scene = Scene(A=ship(), B=seen(at=(0, 1), more='damage = { core = "light" }'))
    assert harm_shown(page_of(scene.state, "A")) == {}
    assert harm_shown(page_of(scene.state, "B")) == {"core": "light"}
    scene.standing("B", defend_with_sand=False)
    scene.script(attack=[4, 4], damage=[4, 4])
    scene.fire("A", LASER)
    landed = next(report for report in scene.feeds["A"] if report.kind == "hit-landed")
    assert harm_shown(page_of(scene.state, "A")) == {landed.part: landed.level}


def test_no_two_built_in_ships_look_alike():
    def shape(design):
        """Its corners' distances from the nose, which a change of breadth leaves alone."""
        return tuple(corner.split(",")[1] for corner in outline(design).split())

    designs = [card.design for card in Library().cards().values()]
    assert len({shape(design) for design in designs}) == len(designs) >= 16


@pytest.mark.parametrize("location", LOCATIONS)
def test_each_location_shows_its_own_damage(location):
    picture = silhouette(Library().card("corsair").design, Damage(**{location: "severe"}))
    assert harm_shown(picture) == {location: "severe"}
