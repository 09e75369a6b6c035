import json

import pytest

from driftline.campaign.party.crews import weapon_skill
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
