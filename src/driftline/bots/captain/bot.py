"""The captain's answer to each prompt."""

from msgspec.structs import replace

from driftline.bots.airmanship import declare, in_the_air
from driftline.bots.cadet import place
from driftline.bots.captain.belief import unseen_enemies
from driftline.bots.captain.doctrine import CAPTAIN, Doctrine
from driftline.bots.captain.gunner import plan_defence, plan_fire, plan_location
from driftline.bots.captain.mission import errand_of, suited, zones_to_start_in
from driftline.bots.captain.pilot import plan_move
from driftline.bots.captain.search import plan_scans
from driftline.bots.captain.tenders import shuttles
from driftline.bots.memo import seeded_number
from driftline.bots.ordnance import missile_orders
from driftline.core.game import Message
from driftline.intercept.messages import prompts
from driftline.intercept.messages.orders import Declare, Move, Scans, SetStanding
from driftline.intercept.messages.view import View
from driftline.intercept.rules.grid import distance, plus
from driftline.intercept.rules.jump import why_no_jump
from driftline.intercept.rules.tasks import pool_left

# It answers these reactions itself.
STANDING = SetStanding(ask=("pilot", "defence", "location"), docking="refuse", repeat=False)
# An enemy that will be this near after drifting makes the initiative worth rolling for.
_ACTION_RANGE = 9


def with_standing(view: View, move: Move) -> Move:
    wanted = replace(STANDING, hand_over=shuttles(view) or None)
    return move if wanted.applied_to(view.standing) == view.standing else replace(move, standing=wanted)


class Captain:
    def __init__(self, seed: int = 0, doctrine: Doctrine = CAPTAIN) -> None:
        self._seed, self._doctrine = seed, doctrine

    def order(self, view: View) -> Message:
        doctrine = suited(view, self._doctrine)
        match prompt := view.prompt:
            case prompts.MovePrompt():
                return with_standing(view, self._move(view, prompt, doctrine))
            case prompts.ScanPrompt():
                return Scans(scans=tuple(it.scan for it in plan_scans(view, unseen_enemies(view), doctrine)))
            case prompts.HelmPrompt():
                return self.helm(view, prompt)
            case prompts.AttackPrompt():
                return plan_fire(view, prompt, doctrine).order
            case prompts.DefendPrompt():
                return plan_defence(view, prompt, doctrine).order
            case prompts.LocatePrompt():
                return plan_location(view, prompt)
            case prompts.MissilePrompt():
                return missile_orders(view)
            case prompts.PlacePrompt():
                prompt = replace(prompt, zones=zones_to_start_in(view, prompt.zones, doctrine))
                return replace(place(view, prompt, seeded_number(self._seed, prompt.ship)), standing=STANDING)
        assert prompt is not None
        return prompt.default

    def _move(self, view: View, prompt: prompts.MovePrompt, doctrine: Doctrine) -> Move:
        ship, unseen = view.ships[prompt.ship], unseen_enemies(view)
        errand = errand_of(view, ship, unseen, doctrine, self._seed)
        return plan_move(view, ship, errand, unseen, doctrine).move

    def helm(self, view: View, prompt: prompts.HelmPrompt) -> Declare:
        ship = view.ships[prompt.ship]
        errand = errand_of(view, ship, unseen_enemies(view) if prompt.most_drag else [], self._doctrine, self._seed)
        order = replace(declare(view, ship, errand, prompt), jump=errand.purpose == "jump" and not why_no_jump(ship))
        if order.drag or in_the_air(view, ship):
            return replace(order, roll=True, pool=pool_left(ship))
        ahead = plus(ship.course.at, ship.course.vector)
        near = any(distance(plus(t.course.at, t.course.vector), ahead) <= _ACTION_RANGE for t in view.tracks.values())
        if near and ship.tracked:
            # The first die is worth more behind a shot.
            return replace(order, roll=True, pool=int(pool_left(ship) > 1))
        return replace(order, roll=True) if ship.tracked else order
