"""Time passing over everyone on the floor."""

from driftline.personal.classic.stats import format_stats
from driftline.personal.classic.wounds import Wounds
from driftline.personal.fight.run import Run
from driftline.personal.rules import Body, elapse, status, timers

_MOST_WORKINGS = 30


def pass_time(run: Run, seconds: int) -> None:
    run.note(seconds=run.scene.progress.seconds + seconds)
    for person in run.scene.people.values():
        before = person.body
        if not (before.dead or timers(before, run.terms.rules)):
            continue
        purpose = "minutes to live" if isinstance(before, Wounds) or before.care_tl is None else "healing"
        after, workings = elapse(before, seconds, run.terms.rules, run.roll(purpose, person))
        run.update(person, body=after)
        if workings:
            worse = after.dead or _strength(after) < _strength(before)
            text = f"{person.name} {_news(before, after)}."
            run.say(text, "down" if worse else "heal", workings[-_MOST_WORKINGS:], on=person.id)


def _strength(body: Body) -> int:
    return sum(body.current) if isinstance(body, Wounds) else body.points


def _news(before: Body, after: Body) -> str:
    if after.dead:
        return f"is {status(after)}"
    if isinstance(after, Wounds):
        stats = format_stats(after.current)
        return f"is back to full health at {stats}" if after.current == after.full else f"wakes at {stats}"
    changed = f": {status(after).title()}" if status(after) != status(before) else ""
    return f"is at {after.points} of {after.maximum}{changed}"
