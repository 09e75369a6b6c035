"""Whatever a referee does, in whatever order, a campaign stays sound and its pages can be drawn."""

import random
from contextlib import suppress

import pytest

from driftline.campaign.party import places
from driftline.campaign.party.fleet import in_company
from driftline.campaign.party.systems import places_in
from driftline.campaign.recap import recap
from driftline.campaign.travel import fuel
from driftline.core.dice import KeyedDice, secret_from_seed
from driftline.core.errors import DriftlineError
from driftline.intercept.rules.terms import LEVELS, LOCATIONS
from driftline.web.rooms.campaign.page import draw
from tests.campaign.play import ANA, BEN, CARDS, Play, refit_of

WORDS = ("", "0", "1", "7", "-9", "yes", "3 days", "707", "888888", "rifle", "Home, 2", "100-1105")


def some_action(play, chance):
    party, pick = play.party, chance.choice
    people = [*party.characters, *play.screen.characters, "nobody"]
    ships = [*party.ships, *play.screen.ships, "nothing"]
    world = pick(["Mertactor", "Mille Falcs"])
    planets = list(places_in(party, party.place.world))
    supplies = [supply.method for ship in in_company(party)[:1] for supply in fuel.supplies(party, ship)]
    target = pick([*people[:-1], *ships[:-1], *ships[:-1], "campaign", party.place.world])
    target += pick(["", "", "/design", "/stations"]) if target in ships else ""
    sheet, wait = play.sheet(target), chance.random() < 0.5
    key = pick(list(sheet))
    value = pick(LEVELS if key.startswith("damage-") else list(CARDS) if key == "card" else WORDS)
    call = {"call": pick([*party.calls, "none"])}
    trial = {"what": "It", "takes": pick(["", "2 days"]), "grade": ["5:bribe:10"] * wait}
    beast = {"name": "Ox", "members": [{"name": "Ox", "natural": "horns", "weapons": ["claws"]}]}
    return pick(
        [
            ("advance", {"span": pick(["1 min", "5 hours", "3 days", "200 days"]), "regardless": wait}),
            ("advance", {"until": pick(["turn", "stage", "stop", "arrived", "healed", "repaired", "fuelled"])}),
            ("jump", {"world": world, "wait": wait, "at_once": chance.random() < 0.5}),
            ("route", {"world": world, "wait": wait}),
            ("overrule", {"outcome": pick(["clean", "rough", "misjump"])}),
            ("fly", {"planet": pick(planets), "wait": wait}),
            ("refuel", {"method": pick([*supplies, "port"]), "wait": wait}),
            ("repair", {"wait": wait}),
            ("rest", {"tl": pick([None, 7, 13]), "care": pick(["rest", "medic", "facility"]), "wait": wait}),
            (
                "harm",
                {"target": pick(people), "damage": pick(["1D", "3D"]), "hazard": pick(["", "", "cold", "disease"])},
            ),
            ("aid", {"patient": pick(people), "helper": pick(people)}),
            ("battle", {"card": pick(list(CARDS)), "ships": [pick(ships)] * wait, "crew": {"count": 1}}),
            ("fight", {"gang": {"count": 2}, "foes": [pick(people)] * wait}),
            ("add-ship", {"card": pick(list(CARDS)), "hidden": wait}),
            ("refit", {"target": pick(ships), **refit_of(pick(list(CARDS)), tons=pick([100, 900]), turrets=())}),
            ("add-character", {"values": {"name": "Hand"}, "hidden": wait}),
            (pick(["transfer", "remove"]), {"target": pick([*people, *ships])}),
            (pick(["abandon", "undo", "undo", "clear-fallen"]), {}),
            ("leave-behind", {"ship": pick(ships)}),
            ("put", {"world": world}),
            ("call", {"trial": trial, "secret": chance.random() < 0.2}),
            (pick(["throw", "throw", "pay"]), call | {"character": pick(people[:2])}),
            pick([("call-off", call), ("add-strangers", {"strangers": beast})]),
            *[("edit", {"target": target, "was": sheet, "values": {key: value}})] * 4,
        ]
    )


def finish_scene(play, chance):
    if play.game.result(play.state):
        pass  # With no crew able to decide anything, a battle runs to its end by itself.
    elif play.party.scene.kind == "intercept":
        for ship in play.state.ships:
            play.override(ship, f"damage.{chance.choice(LOCATIONS)}", chance.choice(LEVELS))
        play.override("A1", "record.crew_hits", [chance.choice(LEVELS)])
        play.command("end")
    else:
        play.command({"kind": "harm", "person": "c1", "damage": "2D"})
        play.defaults_until(lambda: play.prompt("referee"))
        play.order("referee", "finish")
    play.close()
    while play.party.wanted:
        roll(play, chance)
        play.close()


def roll(play, chance):
    wanted = play.party.wanted
    assert wanted.label in draw(play.party, wanted.role, None, 3, None)
    faces = [chance.randint(1, 6) for _ in range(wanted.count)]
    play.do("roll", wanted.role, key=wanted.key, faces=faces, rest=chance.random() < 0.3)


@pytest.mark.parametrize("seed", range(4))
def test_any_evening_leaves_a_sound_campaign(seed):
    chance, play, done = random.Random(seed), Play(("micro", "classic")[seed % 2]), set()
    play.dice = KeyedDice(secret_from_seed(seed))
    play.add("Imre", ANA)
    play.add("Sol", BEN)
    play.edit(ANA, real_dice="yes" * (seed > 1))
    for _ in range(100):
        kind, fields = some_action(play, chance)
        before = play.party
        with suppress(DriftlineError):
            play.do(kind, **fields)
            done.add(kind)
        assert play.party.now >= before.now or kind in ("undo", "edit")
        assert play.party.revision == before.revision + (play.party != before)
        assert play.party.title in draw(play.party, "referee", None, 3, play.screen)
        while play.party.wanted:
            roll(play, chance)
        if play.party.scene and chance.random() < 0.7:
            finish_scene(play, chance)
    assert len(done) > 8
    assert places.whereabouts(play.party) in recap(play.party)
