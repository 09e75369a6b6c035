"""A character's roll for a deal or a job: a task in Micro, and a throw with a skill in Classic."""

from collections.abc import Iterable

from msgspec.structs import replace

from driftline.campaign.party.crews import able, best_skill
from driftline.campaign.state.actions import Trait
from driftline.campaign.state.model import Character, Party
from driftline.core.errors import IllegalError
from driftline.core.working import Modifier, total_of
from driftline.personal.micro import tasks
from driftline.personal.micro.health import Health


def task_of(
    party: Party, one: Character, label: str, grades: Iterable[tasks.Grade], trait: Trait, skills: Iterable[str]
) -> tasks.Task:
    if isinstance(one.body, Health):
        micro, level = party.rules.people.micro, getattr(one.traits, trait)
        return tasks.task(
            level, tuple(grades), micro, label=label, trait_name=trait.title(), condition=one.body.condition
        )
    eased = [replace(grade, target=grade.target - party.rules.commerce.classic_easier) for grade in grades]
    skill = Modifier("skill", best_skill(one, skills) or 0, "house")
    return tasks.Task(label, (skill,), tasks.best_first(eased))


def best_first(tried: Iterable[tuple[Character, tasks.Task]]) -> list[tuple[Character, tasks.Task]]:
    return sorted(tried, key=lambda pair: -total_of(pair[1].modifiers))


def fit_for(party: Party, by: str) -> list[Character]:
    """A player sends their own characters, or those whom nobody plays."""
    return [one for one in party.characters.values() if able(one) and (not by or one.player in ("", by))]


def chosen(party: Party, key: str, tried: list[tuple[Character, tasks.Task]]) -> tuple[Character, tasks.Task]:
    """With no `key`, the best of those who can."""
    if found := next((pair for pair in tried if key in ("", pair[0].id)), None):
        return found
    if one := party.characters.get(key):
        raise IllegalError(f"Another player plays {one.name}." if able(one) else f"{one.name} is in no state to do it.")
    raise IllegalError(f"{'That character is not' if key else 'Nobody fit for it is'} with the party.")
