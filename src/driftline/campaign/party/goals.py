"""Ticking off a character's goal, for its XP."""

from msgspec.structs import replace

from driftline.campaign.state import actions
from driftline.campaign.state.draft import CampaignDraft, is_hidden
from driftline.campaign.state.model import Character
from driftline.core.errors import IllegalError, quote
from driftline.personal.micro import characters


def reach(draft: CampaignDraft, by: str, action: actions.ReachGoal) -> str:
    one = draft.character(action.character)
    if by and one.player != by:
        raise IllegalError(f"{one.name} is not your character.")
    if (goal := characters.Goal(action.goal)) not in one.goals:
        raise IllegalError(f"{one.name} is not pursuing {quote(action.goal)}. It may have been reached already.")
    after = characters.achieve(characters.Character("", one.traits, goals=one.goals, xp=one.xp), one.goals.index(goal))
    draft.put(one, goals=after.goals, xp=after.xp)
    draft.tell(f"{one.name} reaches a goal, for 1 XP: {goal.text}", hidden=is_hidden(one.id))
    return f"the goal of {one.name}"


def reached(then: Character, now: Character) -> str | None:
    ticked = (old.text for old, new in zip(then.goals, now.goals, strict=False) if new.achieved and not old.achieved)
    return next(ticked, None)


def take_back(draft: CampaignDraft, one: Character, text: str) -> None:
    """A goal that has since been rewritten keeps its XP."""
    if (goal := characters.Goal(text, achieved=True)) in one.goals:
        at = one.goals.index(goal)
        goals = (*one.goals[:at], replace(goal, achieved=False), *one.goals[at + 1 :])
        draft.put(one, goals=goals, xp=max(0, one.xp - 1))
