"""What a called roll asks of each character, and how it stands. The referee and the pages both ask here."""

from driftline.campaign.party.crews import skill_named
from driftline.campaign.state.calls import Call, Result, Trial
from driftline.campaign.state.model import Character, Party
from driftline.core.errors import IllegalError, MalformedError, naming
from driftline.core.game import REFEREE
from driftline.core.words import capitalised, counted, in_credits
from driftline.personal.calendar import YEAR, format_period, format_span, parse_span
from driftline.personal.classic import checks
from driftline.personal.classic.wounds import Wounds
from driftline.personal.limits import words
from driftline.personal.micro import tasks


def interval_of(trial: Trial) -> int:
    """The seconds of one try."""
    if trial.every.strip() and trial.takes.strip():
        raise MalformedError("Give the time that it takes, or how often it is repeated, but not both.")
    typed = trial.every.strip() or trial.takes.strip()
    seconds = parse_span(typed) if typed else 0
    if seconds > YEAR or (is_repeated(trial) and not seconds):
        raise IllegalError("Each try takes from a second to a year.")
    return seconds


def is_repeated(trial: Trial) -> bool:
    return bool(trial.every.strip())


def grades_of(party: Party, trial: Trial) -> tuple[tasks.Grade, ...]:
    micro = party.rules.people.micro
    with naming("Difficulty"):
        main = tasks.Grade(tasks.target_named(trial.difficulty, micro), price=trial.price)
    grades = tasks.with_grades(main, trial.grade, micro)
    if party.system == "micro" and (trial.check or trial.skill):
        raise IllegalError("Skills and characteristic checks belong to Classic Traveller. Choose a trait.")
    if trial.check and (grades[1:] or trial.fails_on):
        raise IllegalError("A characteristic check is passed or failed. For graded outcomes, call for a throw.")
    return grades


def can_roll(one: Character) -> bool:
    """Someone Critical still can, at their penalty."""
    return not (one.body.dead or (isinstance(one.body, Wounds) and one.body.out_for))


def task_for(party: Party, trial: Trial, one: Character) -> tasks.Task:
    grades = grades_of(party, trial)
    if not can_roll(one):
        raise IllegalError(f"{one.name} is in no state to roll.")
    if not isinstance(one.body, Wounds):
        return tasks.task(
            getattr(one.traits, trial.trait),
            grades,
            party.rules.people.micro,
            trait_name=trial.trait.title(),
            condition=one.body.condition,
            tool=trial.tool,
            modifier=trial.modifier,
            fails_on=trial.fails_on,
        )
    if trial.check:
        level = checks.characteristic(trial.check, one.upp, one.body)
        return checks.check(trial.check, level, trial.modifier, trial.price)
    skill = words(trial.skill, "A skill")
    return checks.throw(skill, skill_named(one, skill), grades, trial.modifier, trial.fails_on)


def usually_asked(party: Party) -> list[Character]:
    """The players' characters, or with none the whole party."""
    fit = [one for one in party.characters.values() if can_roll(one) and not one.natural]
    return [one for one in fit if one.player] or fit


def awaited(party: Party, call: Call) -> list[Character]:
    """Those who have still to roll or to pay. Whoever has since left or fallen is not waited for."""
    if call.offered or call.until is not None:
        return []
    asked = filter(None, map(party.characters.get, call.who))
    return [one for one in asked if can_roll(one) and not (one.id in call.results and call.results[one.id].settled)]


def waits_for(party: Party, role: str) -> bool:
    calls = party.calls.values()
    if role == REFEREE and any(call.offered for call in calls):
        return True
    return any((one.player or REFEREE) == role for call in calls for one in awaited(party, call))


def seconds_of(call: Call) -> int:
    """They work side by side, so it takes as long as the slowest."""
    return interval_of(call.trial) * max((result.tries for result in call.results.values()), default=0)


def current(party: Party) -> list[Call]:
    """A finished call stays in sight until the clock moves on."""
    return [it for it in party.calls.values() if it.until is None or 0 <= it.until - party.now <= seconds_of(it)]


def terms(party: Party, trial: Trial) -> str:
    """Such as "Worlds 10+, 10 minutes"."""
    used = trial.trait.title() if party.system == "micro" else words(trial.skill, "A skill") or "Throw"
    needs = f"{trial.check.upper()} or under" if trial.check else f"{used} {grades_of(party, trial)[0].target}+"
    seconds = interval_of(trial)
    time = f"a try every {format_period(seconds)}" if is_repeated(trial) else format_span(seconds) if seconds else ""
    return ", ".join(filter(None, [needs, f"{trial.modifier:+d}" if trial.modifier else "", time]))


def grade_name(grade: tasks.Grade | None) -> str:
    if grade is None:
        return capitalised(tasks.FAILURE)
    return capitalised(grade.name) + (f", {in_credits(grade.price)}" if grade.price else "")


def verdict(trial: Trial, result: Result) -> str:
    if result.refused:
        return "Failure, as the price is not paid"
    if not is_repeated(trial):
        return grade_name(result.grade)
    effort = f"{counted(result.tries, 'try', 'tries')} ({format_span(result.tries * interval_of(trial))})"
    return f"{grade_name(result.grade) if result.grade else 'No success'} after {effort}"
