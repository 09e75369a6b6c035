"""Twins for each weapon beyond lasers and plain missiles, and for each pair a leak that it must find."""

import pytest
from msgspec.structs import replace

from driftline.intercept.messages import reports
from driftline.intercept.messages.orders import Attack, Fire, Launch, Missiles
from driftline.intercept.referee import agenda, combat, disclosure, events
from driftline.intercept.rules.armament import TRAITS
from driftline.intercept.rules.attack import weapon_name
from tests.intercept.arsenal import ARSENAL
from tests.intercept.scene import seen, ship
from tests.secrecy.audit import Leak, compare
from tests.secrecy.leaks import retell
from tests.secrecy.twins import STILL, Pair, ghost, named, watching

_FITS = {
    "meson": 'kind = "meson", rating = "100MW"',
    "great-meson": 'kind = "meson", rating = "1000MW"',
    "particle": 'kind = "particle", rating = "10MW"',
    "gun": 'kind = "gun", rating = "light"',
    "nuke": 'kind = "snap", nuclear = true, magazine = 40',
    "homing-nuke": 'kind = "snap", nuclear = true, homing = true, magazine = 40',
    "nuclear-volley": 'kind = "regular", nuclear = true, magazine = 40',
    "homing-volley": 'kind = "regular", homing = true, magazine = 40',
}
HEAD = ARSENAL.replace("[cards.bastion]", "[cards.rock]\ndab = 99")
HEAD += "".join(
    f'[cards.{name}]\nbase = "scout"\nstealth.hull = 40\nweapons = [{{ mount = "top", {fit} }}]\n'
    for name, fit in _FITS.items()
)
_ROCK = [seen("rock")]
_IDLE = STILL | {"attack": Fire()}
_SHOOTING = STILL | {"attack": Fire(attacks=(Attack(target="T-1", weapons=(0,)),))}
_RAMMING = STILL | {"attack": Fire(attacks=(Attack(target="T-1", ram=True),))}
_LAUNCHING = STILL | {"missiles": Missiles(launch=(Launch(ship="B1", weapons=(0,), thrust=(1, 0)),))}

CASES = {}


def leak_between(one, other, routine, least_turns=4):
    def add(plant):
        CASES[plant.__name__] = Pair(plant.__name__, one, other, routine, HEAD, 1, least_turns, turns=6), plant

    return add


def hidden(card, at, more="crew.skill = 12"):
    return ship(card, at, facing="s", more=named(f"{card} at {at}", more))


@leak_between(
    {"A": _ROCK, "B": [hidden("meson", (0, 2))]},
    {"A": _ROCK, "B": [hidden("great-meson", (-1, 3))]},
    {"A": _IDLE, "B": _SHOOTING},
)
def a_meson_gun_that_gives_its_firer_away(patch):
    patch.setitem(TRAITS, "meson", replace(TRAITS["meson"], gives_away=True))


def _seen_by_everyone(patch):
    def reveal(play, job):
        firers = [firer for firer, _ in play.state.firers]
        play.update(firers=tuple((firer, side) for firer in firers for side in play.state.sides if side != firer[0]))
        combat.reveal_firers(play, job)

    patch.setitem(agenda._WORK, "reveal-firers", reveal)


def _bystander(card):
    """B fires on C. A sees C, and nothing else."""
    watcher, victim = [ship(at=(9, 9))], [seen("rock", more=named("victim"))]
    one, other = ({"A": watcher, "B": [hidden(card, at)], "C": victim} for at in ((0, 1), (1, 1)))
    return one, other, {"A": _IDLE, "B": _SHOOTING, "C": _IDLE}


@leak_between(*_bystander("particle"))
def a_particle_beam_that_shows_its_firer_to_a_bystander(patch):
    _seen_by_everyone(patch)


@leak_between(*_bystander("gun"))
def a_gun_that_shows_its_firer_to_a_bystander(patch):
    _seen_by_everyone(patch)


@leak_between(
    {"A": _ROCK, "B": [hidden("nuke", (0, 3), "crew.skill = 0")]},
    {"A": _ROCK, "B": [hidden("homing-nuke", (0, 2))]},
    {"A": _IDLE, "B": _SHOOTING},
)
def the_whole_name_of_an_unseen_missile(patch):
    retell(patch, events.Attacked, reports.FiredOn, lambda _, event, told: replace(told, weapon_kind=event.weapon))


@leak_between(
    {"A": _ROCK, "B": [hidden("nuclear-volley", (9, 0))]},
    {"A": _ROCK, "B": [hidden("homing-volley", (9, 0))]},
    {"A": watching("radar", "box", (10, 0))["A"] | {"attack": Fire()}, "B": _LAUNCHING},
)
def the_fittings_of_a_volley_in_flight(patch):
    def fitted(state, event, told):
        volley = state.volleys[event.target]
        name = weapon_name(state.ships[volley.ship].design.weapons[volley.weapons[0]])
        return reports.VolleySeen(replace(told.track, missile=name))

    retell(patch, events.TrackGained, reports.VolleySeen, fitted)


@leak_between(
    {"A": [seen("tank")], "B": [hidden("tank", (0, 0))]},
    {"A": [seen("tank")], "B": [hidden("tank", (0, 0), 'crew.skill = 12, damage.hull = "scratch"')]},
    {"A": _IDLE, "B": _RAMMING},
)
def a_rammer_s_own_damage(patch):
    real = disclosure.TELLERS[events.Aboard]

    def teller(state, event):
        told, rammer = list(real(state, event)), state.ships[event.report.ship]
        if getattr(event.report, "cause", None) == "collision":
            told.append(("A", reports.HitLanded(target="T-1", part="hull", level=rammer.damage.hull, workings=())))
        return told

    patch.setitem(disclosure.TELLERS, events.Aboard, teller)


@leak_between(
    {"A": [ship(at=(9, 9))], "B": [seen("drone", more=named("drone")), ghost((0, -5))]},
    {"A": [ship(at=(9, 9))], "B": [seen("drone", more=named("drone")), ghost((0, -25))]},
    {"A": _IDLE, "B": STILL},
)
def an_unmanned_ship_that_shows_when_no_friend_is_near(patch):
    def listless(state, event, told):
        return replace(told, surrendered=not state.ships[event.change.ship].crewed)

    retell(patch, events.ShipChanged, reports.TrackChanged, listless)


@pytest.mark.parametrize("name", CASES)
def test_twins_are_told_the_same_until_the_leak_is_planted(monkeypatch, name):
    pair, plant = CASES[name]
    assert compare(pair, seed=0).turns >= pair.least_turns
    plant(monkeypatch)
    with pytest.raises(Leak):
        compare(pair, seed=0)
