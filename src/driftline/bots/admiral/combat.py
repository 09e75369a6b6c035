"""Attacks, defence and where a hit lands, on the captain's exact odds."""

from itertools import combinations

import numpy as np
from msgspec.structs import replace

from driftline.bots.admiral.appraisal import Shortfall, against
from driftline.bots.admiral.duel import doctrine_for, is_duel
from driftline.bots.admiral.rivalry import edge
from driftline.bots.captain.gunner import (
    FirePlan,
    Held,
    Salvo,
    giveaway_cost,
    guard_worth,
    location_worth,
    plan_defence,
    plan_fire,
    plan_location,
    salvo_of,
    shared_out,
)
from driftline.bots.errands import spared
from driftline.core.game import Message
from driftline.core.odds import percent
from driftline.core.words import term
from driftline.intercept.messages.orders import Attack, Defend, Fire, Locate
from driftline.intercept.messages.prompts import AttackPrompt, DefendPrompt, LocatePrompt
from driftline.intercept.messages.view import View
from driftline.intercept.planning.attacks import attack_odds, solve
from driftline.intercept.rules.tasks import pool_left


class FireAppraisal:
    def __init__(self, view: View, prompt: AttackPrompt) -> None:
        self._view, self._ship, self._doctrine = view, view.ships[prompt.ship], doctrine_for(view)
        self._salvos, self._guards = dict[Attack, Salvo](), dict[tuple[int, ...], float]()
        self._giveaway = giveaway_cost(view, self._ship, self._doctrine)
        self.plan = plan_fire(view, prompt, self._doctrine)
        if is_duel(view):
            self.plan = self._improved(self.plan)
        self.best = self.plan.order

    def near_best(self) -> list[tuple[Message, float]]:
        return [(self.best, 1)]

    def shortfall(self, played: Fire) -> Shortfall:
        return Shortfall(self._worth(self.best) - self._worth(played), self._why_not(played))

    def _salvo(self, attack: Attack) -> Salvo:
        if (plain := replace(attack, pool=0)) not in self._salvos:
            self._salvos[plain] = salvo_of(self._view, self._ship, plain, self._doctrine)
        return self._salvos[plain]

    def _guard(self, attack: Attack) -> float:
        if not self._salvo(attack).traits.defence:
            return 0
        if attack.weapons not in self._guards:
            self._guards[attack.weapons] = guard_worth(self._view, self._ship, attack.weapons, self._doctrine)
        return self._guards[attack.weapons]

    def _harm(self, order: Fire) -> float:
        """Harm to a ship that should be spared counts for nothing."""
        harm = dict.fromkeys(self._view.tracks, 0.0)
        for attack in order.attacks:
            harm[attack.target] += self._salvo(attack).worth(attack.pool)
        wanted = [min(it, 0) if spared(self._view, self._view.tracks[label]) else it for label, it in harm.items()]
        return float(edge(np.array(wanted)).sum())

    def _betrays(self, order: Fire) -> float:
        return self._giveaway * any(self._salvo(attack).traits.gives_away for attack in order.attacks)

    def _worth(self, order: Fire) -> float:
        """Being seen, or having no laser left to defend with, matters only if the enemy survives."""
        harm, unguarded = self._harm(order), sum(map(self._guard, order.attacks))
        return harm - max(0, 1 - harm) * (self._betrays(order) + float(edge(np.array(unguarded))))

    def _improved(self, plan: FirePlan) -> FirePlan:
        """The captain's shots, with each choice of the beams that it has weighed one at a time."""
        fired = [self._salvo(attack) for attack in plan.order.attacks]
        held = [self._salvo(attack) for attack, why in plan.held.items() if why in ("hiding", "guarding")]
        beams = [salvo for salvo in (*fired, *held) if salvo.traits.use == "beam"]
        others, orders = [salvo for salvo in fired if salvo.traits.use != "beam"], [plan.order]
        for chosen in (some for count in range(len(beams) + 1) for some in combinations(beams[:4], count)):
            salvos = [*chosen, *others]
            dice = shared_out(salvos, pool_left(self._ship))
            if all(salvo.worth(count) > 0 for salvo, count in zip(salvos, dice, strict=True)):
                orders.append(
                    Fire(attacks=tuple(replace(it.attack, pool=n) for it, n in zip(salvos, dice, strict=True)))
                )
        best = max(orders, key=lambda order: round(self._worth(order), 9))
        made = {replace(attack, pool=0) for attack in best.attacks}
        why: Held = "guarding" if self._ship.tracked else "hiding"
        reasons = dict.fromkeys((salvo.attack for salvo in beams), why) | plan.held
        return FirePlan(best, {attack: reason for attack, reason in reasons.items() if attack not in made})

    def _why_not(self, played: Fire) -> str:
        view, ship, best = self._view, self._ship, self.best
        used, wanted = ({use for attack in order.attacks for use in attack.uses} for order in (played, best))
        if self._harm(best) > self._harm(played):
            if kept := [attack for attack in best.attacks if used.isdisjoint(attack.uses)]:
                attack = max(kept, key=lambda attack: self._salvo(attack).worth(attack.pool))
                chance = percent(attack_odds(view, ship, attack).hit)
                deed = "ram" if attack.ram else f"use the {solve(view, ship, attack).name} on"
                return f"You did not {deed} {attack.target}. Its chance to hit was {chance}."
            if used == wanted:
                return "The same weapons would have done more, with their targets and pool dice as in the better order."
        if self._betrays(played) > self._betrays(best):
            return "That attack gives you away, and was worth less than staying unseen."
        extra = [attack for attack in played.attacks if wanted.isdisjoint(attack.uses)]
        if guards := [attack for attack in extra if self._guard(attack) > 0]:
            return f"The {solve(view, ship, guards[0]).name} was worth more against the missiles that could follow."
        if extra:
            return f"The {solve(view, ship, extra[0]).name} stood to gain less than it cost."
        return "The better order should do more harm for what it gives up."


class DefenceAppraisal:
    def __init__(self, view: View, prompt: DefendPrompt) -> None:
        self.plan = plan_defence(view, prompt, doctrine_for(view))
        self.best = self.plan.order

    def near_best(self) -> list[tuple[Message, float]]:
        return [(self.best, 1)]

    def shortfall(self, played: Defend) -> Shortfall:
        plan = self.plan
        gap, better, worse = plan.worth(self.best) - plan.worth(played), plan.harm(self.best), plan.harm(played)
        if better < worse:
            figures = against(better, worse)
            return Shortfall(
                gap, f"The better defence lets less of the hit through{f': {figures} of your ship' * bool(figures)}."
            )
        return Shortfall(gap, "What you spent on the defence was worth more in your own attack.")


class LocationAppraisal:
    def __init__(self, view: View, prompt: LocatePrompt) -> None:
        self._worth, self.best = location_worth(view, prompt), plan_location(view, prompt)
        self.telling = len(set(self._worth.values())) > 1

    def near_best(self) -> list[tuple[Message, float]]:
        return [(self.best, 1)]

    def shortfall(self, played: Locate) -> Shortfall:
        better, worse = (self._worth.get(order.part, 0) for order in (self.best, played))
        reason = f"This hit should cost the enemy more on the {term(self.best.part)} than on the {term(played.part)}."
        return Shortfall(better - worse, reason)
