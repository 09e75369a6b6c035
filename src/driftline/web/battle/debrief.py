"""The debrief as HTML and SVG that ask for nothing: `static/debrief/debrief.css` and `battle/chart.css` dress it."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from markupsafe import Markup

from driftline.core.words import counted
from driftline.debrief.account import Account
from driftline.debrief.grading import Debrief, Graded, KeyMoment, TurnChance, grade_each, summed_up
from driftline.draw.chance_chart import chance_chart
from driftline.draw.chart.plans import likelihood
from driftline.draw.chart.second_thoughts import second_thoughts
from driftline.web.battle.orders_told import order_in_words
from driftline.web.battle.words import unbroken
from driftline.web.pages import render

# Dice that would have gone worse less often than this, or better, are worth a remark.
_REMARKABLE = 0.25
# So are this many turns, if they moved the chance by this much.
_MOST_SWINGS, _LEAST_SWING = 3, 0.1


class Reviewed(NamedTuple):
    decision: Graded
    played: str
    better: str | None


class Scene(NamedTuple):
    moment: KeyMoment
    reviewed: Reviewed
    chart: Markup


def reviewed(account: Account, debrief: Debrief) -> list[Reviewed]:
    return [
        Reviewed(it, order_in_words(view, it.order), None if it.grade == "best" else order_in_words(view, it.best))
        for it, (view, _, _) in zip(debrief.decisions, account.occasions, strict=True)
    ]


def swings(debrief: Debrief) -> list[tuple[TurnChance, float]]:
    """The turns with news that moved the chance most, and by how much. The last is moved by the result instead."""
    moved = [(then, then.chance - first.chance) for first, then in pairwise(debrief.chances[:-1]) if then.news]
    largest = sorted(moved, key=lambda swing: -abs(swing[1]))[:_MOST_SWINGS]
    return [swing for swing in moved if swing in largest and abs(swing[1]) >= _LEAST_SWING]


def dice_in_words(debrief: Debrief) -> str:
    share = debrief.dice.percentile
    if not debrief.dice.rolls:
        return "No dice were rolled"
    return "Cruel dice" if share < _REMARKABLE else "Kind dice" if share > 1 - _REMARKABLE else "Fair dice"


def summary(debrief: Debrief) -> str:
    """Skill and luck, in one sentence."""
    errors = [counted(debrief.grades[grade], grade) for grade in ("blunder", "mistake") if debrief.grades[grade]]
    share, dice = debrief.dice.percentile, "ran close to their odds" if debrief.dice.rolls else "played no part"
    if not _REMARKABLE <= share <= 1 - _REMARKABLE:
        dice = "were with you" if share > 0.5 else "were against you"
    skill = f"You made {' and '.join(errors) or 'no serious mistake'}"
    return f"{skill if debrief.own_orders else 'You gave no orders'}. The dice {dice}."


def debrief_html(account: Account, debrief: Debrief, *, retry: bool = False, why_no_retry: str | None = None) -> Markup:
    """The page must draw `backdrop.definitions()` once. `retry` adds the buttons, which need the table."""
    # The captain brings NumPy, which a table that never asks need not load.
    from driftline.bots.captain.belief import enemy_map

    rows, scenes = reviewed(account, debrief), []
    for moment in debrief.moments:
        row, view = rows[moment.decision], account.occasions[moment.decision].view
        better, key = row.decision.best if row.better else None, f"moment-{debrief.seat}-{moment.turn}-"
        chart = second_thoughts(view, row.decision.order, better, likelihood(enemy_map(view)), key)
        scenes.append(Scene(moment, row, chart))
    worst = {it.turn: f"{it.grade}-grade" for it in sorted(debrief.decisions, key=lambda it: it.loss) if it.own}
    chances, news = [each.chance for each in debrief.chances], [each.news for each in debrief.chances]
    return render(
        "debrief/report.html",
        account=account,
        debrief=debrief,
        side=account.last.briefing.side_titles[debrief.seat],
        summary=summary(debrief),
        dice_in_words=dice_in_words(debrief),
        curve=chance_chart(chances, news, worst, [moment.turn for moment in debrief.moments]),
        swings=swings(debrief),
        scenes=scenes,
        rows=rows,
        retry=retry,
        why_no_retry=why_no_retry,
        unbroken=unbroken,
    )


def debrief_steps(account: Account, retry: bool = False, why_no_retry: str | None = None) -> Iterator[Markup]:
    """For `start_work`: a step for each of the account's occasions, and one more that gives the HTML."""
    decisions = []
    for decision in grade_each(account):
        decisions.append(decision)
        yield Markup()
    yield debrief_html(account, summed_up(account, decisions), retry=retry, why_no_retry=why_no_retry)
