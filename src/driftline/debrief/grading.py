"""The debrief: each decision judged from the view in which it was made, and the moments that mattered."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, starmap
from typing import Literal

from msgspec import Struct

from driftline.core.game import Finish, Message
from driftline.debrief.account import REPEAT, Account, Occasion
from driftline.debrief.chances import chance, share_won
from driftline.debrief.luck import DiceReport, report_on
from driftline.debrief.news import news_of
from driftline.table import HUMAN

Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder"]
# The least loss that earns each.
GRADES: dict[Grade, float] = {"best": 0, "good": 0.005, "inaccuracy": 0.03, "mistake": 0.08, "blunder": 0.16}
_MOMENTS = 3


class TurnChance(Struct, frozen=True):
    """When the turn was over. Turn 0 is the set-up, and the last is the result."""

    turn: int
    chance: float
    news: str


class Graded(Struct, frozen=True, kw_only=True):
    """`by` is `human`, `repeat`, `referee` or a bot. It is not `own` if it was given in the player's place."""

    turn: int
    kind: str
    loss: float
    grade: Grade
    by: str
    own: bool
    order: Message
    best: Message
    reason: str


class KeyMoment(Struct, frozen=True):
    """`decision` is a place in `decisions`. The chances are those before and after its turn."""

    turn: int
    decision: int
    before: float
    after: float


class Debrief(Struct, frozen=True, kw_only=True):
    """`mean_loss` and `grades` count the player's own decisions."""

    seat: str
    title: str
    outcome: Finish
    chances: tuple[TurnChance, ...]
    decisions: tuple[Graded, ...]
    mean_loss: float
    grades: dict[Grade, int]
    moments: tuple[KeyMoment, ...]
    luck: float
    dice: DiceReport

    @property
    def own_orders(self) -> int:
        """Those given in the player's place are not graded."""
        return sum(self.grades.values())


def debrief_of(account: Account) -> Debrief:
    return summed_up(account, list(grade_each(account)))


def grade_each(account: Account) -> Iterator[Graded]:
    """One for each of the account's occasions. This is the slow part."""
    givers = [occasion.by for occasion in account.occasions]
    player = HUMAN if HUMAN in givers else account.players[account.last.seat]
    return (graded(occasion, own=occasion.by in (player, REPEAT)) for occasion in account.occasions)


def graded(occasion: Occasion, *, own: bool = True) -> Graded:
    # The admiral brings NumPy, which a table that never asks need not load.
    from driftline.bots.admiral.judgement import judge

    view, order, by = occasion
    best, loss, reason = judge(view, order)
    loss = round(float(loss), 4)
    grade = next(grade for grade, least in reversed(GRADES.items()) if loss >= least)
    if grade == "best":
        best, reason = order, ""
    turn = 0 if view.step == "setup" else view.turn
    return Graded(
        turn=turn, kind=order.kind, loss=loss, grade=grade, by=by, own=own, order=order, best=best, reason=reason
    )


def summed_up(account: Account, decisions: Sequence[Graded]) -> Debrief:
    last = account.last
    shares = [*(chance(view, account.players) for view in account.turns), share_won(last, account.result)]
    news = ["", *starmap(news_of, pairwise([*account.turns, last]))]
    chances = [TurnChance(turn, round(share, 4), news[turn]) for turn, share in enumerate(shares)]
    own = [decision for decision in decisions if decision.own]
    return Debrief(
        seat=last.seat,
        title=account.title,
        outcome=account.result.finish_of(last.seat),
        chances=tuple(chances),
        decisions=tuple(decisions),
        mean_loss=round(sum(decision.loss for decision in own) / (len(own) or 1), 5),
        grades={grade: sum(decision.grade == grade for decision in own) for grade in GRADES},
        moments=_moments(decisions, {each.turn: each.chance for each in chances}),
        luck=round(sum((toss.luck for toss in account.tosses), 0.0), 3),
        dice=report_on(account.tosses),
    )


def _moments(decisions: Sequence[Graded], chances: dict[int, float]) -> tuple[KeyMoment, ...]:
    """The costliest orders, one to a turn. Where too few could be bettered, the turns that moved the chance most."""

    def weight(moment: KeyMoment) -> tuple[bool, float, float]:
        decision = decisions[moment.decision]
        if decision.grade == "best":
            return False, abs(moment.after - moment.before), decision.kind == "attack"
        # A slip matters little in a battle that is as good as settled.
        return True, decision.loss * (0.1 + 4 * moment.before * (1 - moment.before)), 0

    every = [
        KeyMoment(each.turn, place, chances.get(each.turn - 1, chances[0]), chances[each.turn])
        for place, each in enumerate(decisions)
        if each.own
    ]
    chosen: dict[int, KeyMoment] = {}
    for moment in sorted(every, key=weight, reverse=True):
        if len(chosen) < _MOMENTS:
            chosen.setdefault(moment.turn, moment)
    return tuple(chosen[turn] for turn in sorted(chosen))
