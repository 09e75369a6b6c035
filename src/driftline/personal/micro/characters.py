"""A character: three traits, a past, goals and XP."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from driftline.core.errors import IllegalError, MalformedError
from driftline.personal.limits import MOST_POINTS, MOST_TRAIT, name_of, within, words
from driftline.personal.micro.rules import MicroRules

Trait = Literal["combat", "starships", "worlds"]
TRAITS: tuple[Trait, ...] = ("combat", "starships", "worlds")


class Traits(Struct, frozen=True):
    combat: int = 0
    starships: int = 0
    worlds: int = 0


class Goal(Struct, frozen=True):
    text: str
    achieved: bool = False


class Character(Struct, frozen=True):
    name: str
    traits: Traits
    species: str = "Human"
    service: str = ""
    goals: tuple[Goal, ...] = ()
    xp: int = 0


def check_traits(traits: Traits) -> Traits:
    for trait in TRAITS:
        within(getattr(traits, trait), 0, MOST_TRAIT, trait.title())
    return traits


def new_character(
    name: str,
    traits: Traits,
    rules: MicroRules,
    *,
    species: str = "Human",
    service: str = "",
    goals: Iterable[str] = (),
    any_traits: bool = False,
) -> Character:
    """`any_traits` is for the referee's people, who need not have a new character's values."""
    check_traits(traits)
    ranked = [traits.combat, traits.starships, traits.worlds]
    if not any_traits and sorted(ranked) != sorted(rules.characters.traits):
        best, middle, least = rules.characters.traits
        raise IllegalError(
            f"A new character has {best}, {middle} and {least} in any order, not {', '.join(map(str, ranked))}."
        )
    character = Character(name_of(name), traits, name_of(species, "A species"), words(service, "Past service"))
    for goal in goals:
        character = with_goal(character, goal, rules) if goal.strip() else character
    return character


def with_goal(character: Character, text: str, rules: MicroRules) -> Character:
    if sum(not goal.achieved for goal in character.goals) >= rules.characters.goals:
        raise IllegalError(f"A character pursues at most {rules.characters.goals} goals at a time.")
    return replace(character, goals=(*character.goals, Goal(words(text, "A goal"))))


def achieve(character: Character, index: int) -> Character:
    """Reach a goal, for one XP. `index` counts from 0."""
    if not 0 <= index < len(character.goals):
        raise MalformedError(f"There is no goal {index + 1}: {character.name} has {len(character.goals)}.")
    if character.goals[index].achieved:
        raise IllegalError(f"Goal {index + 1} is already achieved.")
    goals = tuple(replace(goal, achieved=True) if at == index else goal for at, goal in enumerate(character.goals))
    return award(replace(character, goals=goals), 1)


def award(character: Character, xp: int) -> Character:
    return replace(character, xp=within(character.xp + xp, 0, MOST_POINTS, "XP"))


def survival(combat: int, rules: MicroRules) -> int:
    return combat + rules.characters.survival_bonus


def intercept_skill(starships: int, rules: MicroRules) -> int:
    return sum(starships >= needed for needed in rules.characters.intercept_skill)
