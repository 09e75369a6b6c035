"""People and creatures made to suit a world."""

from itertools import product

import pytest
from msgspec import json

from driftline.campaign.party import strangers
from driftline.core.dice import KeyedDice, Roller, secret_from_seed
from driftline.core.errors import MalformedError
from driftline.personal.fight.messages import Attack, Pass
from driftline.personal.fight.tactics import choose
from driftline.personal.strangers.making import Wish, make
from driftline.personal.strangers.tables import Surroundings
from tests.campaign.play import ANA


def made(play, seed=0, world_size=7, atmosphere=6, law=0, tl=12, **wish):
    roll, world = Roller(KeyedDice(secret_from_seed(seed)), "test"), Surroundings(world_size, atmosphere, 5, law, tl)
    return make(Wish(**wish), world, play.party.system, play.party.rules.strangers, roll)


def sent(group):
    return json.decode(json.encode(group))


def carried(play, **world):
    return {item for seed in range(30) for one in made(play, seed, **world).members for item in one.weapons + one.armor}


def test_whoever_is_made_on_any_world_is_a_sound_character(play, classic):
    cases = product((play, classic), ("person", "gang", "creature"), (0, 10), range(16), (0, 15))
    for seed, (table, kind, size, atmosphere, tl) in enumerate(cases):
        for one in made(table, seed, size, atmosphere, seed % 16, tl, kind=kind).members:
            assert not strangers.character_of(table.party, one).body.dead


@pytest.mark.parametrize("kind", ["person", "gang", "creature"])
def test_naming_someone_changes_nothing_else(play, kind):
    plain, named = (made(play, kind=kind, name=name) for name in ("", "Rex"))
    assert named.name == "Rex"
    assert [(it.traits, it.weapons, it.notes) for it in plain.members] == [
        (it.traits, it.weapons, it.notes) for it in named.members
    ]


def test_arms_follow_tech_level_law_and_air(play):
    assert carried(play, tl=0, role="soldier") == {"club", "dagger", "spear"}
    assert carried(play, law=9, role="trader") == {"club"}
    assert "gauss-rifle" in carried(play, law=9, role="soldier")
    assert carried(play, atmosphere=0, role="official") == {"vacc-suit"}


def test_light_worlds_breed_larger_creatures(play):
    light, heavy = (
        sum(made(play, seed, size, kind="creature").members[0].survival for seed in range(40)) for size in (2, 10)
    )
    assert light > 2 * heavy


@pytest.mark.parametrize(
    ("size", "weapon", "dice"),
    [("tiny", "bite", 2), ("huge", "horns", 3), ("gigantic", "hooves", 4), ("small", "stinger", 3)],
)
def test_a_natural_weapon_has_the_dice_of_the_source(play, size, weapon, dice):
    [beast] = made(play, kind="creature", size=size, weapon=weapon, survival=500).members
    assert (play.party.rules.people.micro.weapons[beast.weapons[0]].dice, beast.survival) == (dice, 500)


def test_a_classic_creature_shares_its_hits_among_three_stats(classic):
    assert made(classic, kind="creature", survival=32).members[0].upp[:3] == "BAB"
    with pytest.raises(MalformedError, match="from 3 to 99"):
        made(classic, kind="creature", survival=100)


@pytest.mark.parametrize("system", ["play", "classic"])
def test_a_creature_closes_and_attacks_with_its_own_weapon(request, system):
    play = request.getfixturevalue(system)
    beast = made(play, kind="creature", size="huge", weapon="horns", count=1, name="Ox")
    play.do("fight", strangers=sent(beast), metres=30)
    assert play.state.scene.people["c3"].arms == ("huge-claws",)
    log = ""
    for _ in range(30):
        seat = next(seat for seat in play.game.seats(play.state) if play.prompt(seat))
        order = play.prompt(seat).default
        step = play.game.apply(play.state, seat, Pass() if isinstance(order, Attack) else order, play.dice)
        play.state, log = step.state, log + str(step.events)
        if "Ox attacks" in log:
            break
    assert "(huge horns," in log


def test_a_creature_gives_no_first_aid_and_takes_no_station(play):
    play.do("add-strangers", strangers=sent(made(play, kind="creature", count=3, name="Cub", survival=4)))
    play.do("transfer", target=play["Cub 3"].id)
    assert play["Cub 3"].stations == ()
    play.harm("Cub 1", 9)
    play.do("fight", party=[play["Imre"].id], foes=[play["Cub 1"].id, play["Cub 2"].id], metres=900)
    scene = play.state.scene
    assert scene.people["c2"].dying
    assert choose(scene, scene.people["c3"]).kind != "aid"


def test_templates_are_kept_once_used_again_and_never_seen_by_players(play):
    before, gang = play.party, sent(made(play, kind="gang", role="thug", count=3))
    for _ in range(2):
        play.do("keep-template", strangers=gang)
        [(key, kept)] = play.screen.templates.items()
        play.do("add-strangers", strangers=sent(kept))
    assert len({one.name for one in play.screen.characters.values()}) == 6
    play.edit("Thug 4", survival=20)
    play.do("keep-template", character=play["Thug 4"].id)
    play.do("drop-template", template=key)
    assert [it.members[0].survival for it in play.screen.templates.values()] == [20]
    assert play.party == before
    assert "Only the referee" in play.refusal("add-strangers", ANA, strangers=gang)
    odd = {"name": "X", "members": [{"name": "X", "weapons": ["wand"]}]}
    assert "Unknown weapon" in play.refusal("keep-template", strangers=odd)


@pytest.mark.parametrize(("level", "kept"), [(-2, -2), (500, 99)])
def test_a_template_of_someone_with_any_skill_can_be_stored_and_met(classic, level, kept):
    classic.bring(lambda draft, one: draft.put(one, skills={"Combat": level}), classic["Imre"])
    classic.do("keep-template", character=classic["Imre"].id)
    classic.do("fight", strangers=sent(*classic.screen.templates.values()))
    assert [one.skills for one in classic.screen.characters.values()] == [{"Combat": kept}]


def test_a_skill_below_zero_that_came_out_of_a_fight_keeps_its_sign_on_the_sheet(classic):
    classic.do("fight", gang={"count": 1})
    classic.command({"kind": "add", "recruit": {"name": "Clod", "side": "The party", "skill": -2}})
    classic.defaults_until(lambda: classic.prompt("referee"))
    classic.order("referee", "finish")
    classic.close()
    classic.edit("Clod", skills=classic.sheet(classic["Clod"].id)["skills"] + ", Pilot - 1")
    assert classic["Clod"].skills == {"Combat": -2, "Pilot": 1}


def test_those_who_are_numbered_in_a_fight_have_names_that_fit_the_next_one(play):
    play.do("fight", gang={"count": 1})
    play.command({"kind": "add", "recruit": {"name": "n" * 60, "side": "The party", "count": 2}})
    play.defaults_until(lambda: play.prompt("referee"))
    play.order("referee", "finish")
    play.close()
    play.do("fight", gang={"count": 1})
    assert len(play.party.scene.cast) == 4
