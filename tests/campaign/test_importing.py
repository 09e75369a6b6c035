import json

import pytest

from driftline.campaign.party.crews import weapon_skill
from driftline.catalog.people import people_rules
from driftline.core.working import total_of
from driftline.personal.fight.aiming import AimedAttack, throw_modifiers
from driftline.personal.fight.setup import Recruit, Setup, opening_scene
from tests.campaign.play import Play
from tests.formats.files import actor


def brought(text):
    play = Play("classic")
    [name], _ = play.paste(text)
    return play[name], play.party.rules


@pytest.mark.parametrize(
    ("skills", "weapon", "level"),
    [
        ("Gun Combat (Rifle)-1, Melee (Cutlass)-4", "Rifle", 1),
        ("Gun Combat (Rifle)-1, Melee (Cutlass)-4", "Cutlass", 4),
        ("Gun Combat (Rifle)-1, Gun Combat (SMG)-3", "Rifle", 1),
        ("Gun Combat (slug)-2, Gun Combat (energy)-3", "Revolver", 2),
        ("Gun Combat (Slug Pistol)-3, Gun Combat-1", "Carbine", 1),
        ("Melee (blade)-2, Gun Combat-3", "Dagger", 2),
        ("Melee Combat-4", "Rifle", 0),
    ],
)
def test_a_weapon_is_used_with_the_skill_that_covers_it(skills, weapon, level):
    character, rules = brought(f"Ana 777777\nSkills: {skills}\nGear: {weapon}")
    assert weapon_skill(rules, character, weapon.lower()) == level


def test_an_actor_holds_and_wears_what_is_equipped_however_many_it_has():
    items = [
        ("Dagger", "weapon", {"equipped": "backpack"}),
        ("Shotgun", "weapon", {"equipped": "ship"}),
        ("Revolver", "weapon", {"equipped": "equipped", "quantity": 2}),
        ("Combat Armor", "armor", {"equipped": "backpack"}),
        ("Cloth", "armor", {"equipped": "equipped"}),
    ]
    character, _ = brought(json.dumps(actor(items=items)))
    assert (character.weapons, character.armor) == (("revolver", "dagger"), ("cloth",))


def test_a_fighter_has_a_skill_for_each_weapon():
    recruit = Recruit(name="Ana", skill=4, weapons=("cutlass", "rifle"), weapon_skills={"Rifle": 1})
    [ana] = opening_scene(Setup(rules=people_rules(), system="classic", people=(recruit,))).people.values()
    aims = [AimedAttack(ana, weapon, 1, False, (ana,)) for weapon in ana.weapons]
    assert [total_of(throw_modifiers(aim, (aim.weapon, "none", "close"), 0)) for aim in aims] == [4, 1]
