"""Attacks, defence and the choice of where a hit lands, with the pool spent where it adds most."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import numpy as np
from msgspec.structs import replace

from driftline.bots.captain.battery import battery, fire
from driftline.bots.captain.doctrine import Doctrine
from driftline.bots.captain.poses import pose_of, ship_behind, start_of
from driftline.bots.captain.ramming import rammed
from driftline.bots.errands import boards, spared, wins_by
from driftline.bots.gunnery import (
    Guns,
    Parry,
    Solved,
    aimed,
    chances,
    hit_odds,
    hit_worth,
    mark_of,
    part_worth,
    shot_worth,
)
from driftline.bots.memo import key_of
from driftline.core.working import total_of
from driftline.intercept.messages.orders import Attack, Defend, Fire, Locate
from driftline.intercept.messages.prompts import AttackPrompt, DefendPrompt, LocatePrompt
from driftline.intercept.messages.view import Track, View
from driftline.intercept.planning.attacks import attack_options
from driftline.intercept.rules.arcs import aspect_from
from driftline.intercept.rules.armament import TRAITS, Traits, guards_against, stopped_by
from driftline.intercept.rules.attack import defence_task, lowered, missile_force, vector_damage
from driftline.intercept.rules.design import Weapon
from driftline.intercept.rules.helm import pilot_task
from driftline.intercept.rules.ship import Ship, Volley
from driftline.intercept.rules.tasks import pool_left
from driftline.intercept.rules.terms import Aspect, AttackKind, Degree, Pen
from driftline.intercept.rules.weapons import (
    attack_vector,
    can_ever_attack,
    defenders,
    gunnery,
    loaded,
    origin_of,
    shot_at,
    why_no_shot,
)

# The chance that a laser which could have fired earlier in this step did.
_FIRED = 0.85
# A missile that hits makes a laser defend, which also spares us that laser's attack.
_DRAWN_FIRE = 0.04
# With no missile to fire unseen, staying hidden is worth this share of what it was.
_UNLOADED = 0.3


class Salvo(NamedTuple):
    attack: Attack
    traits: Traits
    # By the pool dice behind it.
    worth: Callable[[int], float]

    @property
    def offered(self) -> Attack:
        """As the prompt lists it."""
        return replace(self.attack, burst=False)


# Why an attack that is on offer is not made.
Held = Literal["spared", "busy", "poor", "hiding", "guarding"]


class FirePlan(NamedTuple):
    order: Fire
    held: dict[Attack, Held]


class DefencePlan(NamedTuple):
    order: Defend
    # The share of the fight that the best defence would save. None where it cannot tell what hit.
    saves: float | None
    # For any answer: the harm that is left, and that set against what the ship's own attack would then do.
    harm: Callable[[Defend], float] = lambda _: 0
    worth: Callable[[Defend], float] = lambda _: 0


def _solved(
    view: View,
    ship: Ship,
    weapons: tuple[int, ...],
    target: Ship | Track,
    volley: Volley | None = None,
    burst: bool = False,
) -> Solved | None:
    shot = shot_at(ship, weapons, target, volley)
    guns = Guns(key_of(view.rules), key_of(shot.gunnery), key_of(ship.design))
    drifting = shot.attacker_drifting, shot.target_drifting
    return aimed(guns, key_of(target.design), shot.range, shot.vector, *drifting, burst)


def _rammed(view: View, ship: Ship, target: Ship | Track) -> tuple[Solved, Solved]:
    needs, vector = pilot_task(view.rules, ship).needs, attack_vector(ship, target)
    return rammed(key_of(view.rules), key_of(ship.design), needs, key_of(target.design), vector, target.course.drifting)


def _fires_later(view: View, ship: Ship, label: str) -> bool:
    order = view.initiative
    return ship.id in order and label in order and order.index(label) > order.index(ship.id)


def salvo_of(view: View, ship: Ship, attack: Attack, doctrine: Doctrine) -> Salvo:
    rules, track = key_of(view.rules), view.tracks[attack.target]
    volley = view.volleys[attack.volley] if attack.volley else None
    weapons = volley.weapons if volley else attack.weapons
    kind: AttackKind = "ram" if attack.ram else ship.design.weapons[weapons[0]].kind
    traits, origin, other = TRAITS[kind], origin_of(ship, kind, volley), ship_behind(view, track)
    vector, nuclear = attack_vector(volley or ship, track), _nuclear(view, ship, attack)
    able = [defenders(other, it, origin) if (volley or ship).tracked else () for it in guards_against(kind, nuclear)]
    guards, dampers = able[-1] if able else (), able[0] if nuclear else ()

    def parry_by(chosen: tuple[int, ...]) -> Parry | None:
        return Parry(defence_task(view.rules, gunnery(other, chosen), vector).needs, 0) if chosen else None

    solved: Solved | None
    if attack.ram:
        (solved, back), aspect = _rammed(view, ship, track), None
    else:
        solved, back = _solved(view, ship, weapons, track, volley, attack.burst), None
        aspect = aspect_from(track.course, origin)
    price = doctrine.expendable if ship.design.unmanned else doctrine.ram_shy
    mark, own, damper = mark_of(track), mark_of(ship), parry_by(dampers)

    def worth(pool: int, parry: Parry | None = None) -> float:
        dealt = shot_worth(rules, mark, solved, pool, aspect, parry, damper)
        return dealt - price * shot_worth(rules, own, back, pool, None, parry) if back else dealt

    parry, parried, drawn, cost = None, 0.0, 0.0, doctrine.reserve if traits.direct and traits.rounds else 0.0
    if guards:
        parry, parried = parry_by(guards), 1.0
        guard = other.design.weapons[guards[0]]
        could_fire = guard.traits.attacks and not why_no_shot(view.rules, view.space, other, guard, ship)
        if could_fire and not _fires_later(view, ship, track.label):
            parried -= _FIRED
        elif could_fire and not attack.ram:
            drawn = _DRAWN_FIRE

    def net_worth(pool: int) -> float:
        hits = sum(hit_odds(rules, solved[0], pool, None)) if solved and drawn else 0
        return worth(pool) + parried * (worth(pool, parry=parry) - worth(pool)) + drawn * hits - cost

    return Salvo(attack, traits, net_worth)


def _nuclear(view: View, ship: Ship, attack: Attack) -> bool:
    weapons = view.volleys[attack.volley].weapons if attack.volley else attack.weapons
    return any(ship.design.weapons[index].nuclear for index in weapons)


def _salvos(view: View, ship: Ship, options: tuple[Attack, ...], doctrine: Doctrine) -> list[Salvo]:
    """Each weapon at the target that it will hurt most."""
    wanted = [option for option in options if not spared(view, view.tracks[option.target])]
    wanted += [replace(option, burst=True) for option in wanted if _nuclear(view, ship, option)]
    rated = [salvo_of(view, ship, option, doctrine) for option in wanted]
    chosen, pool = [], pool_left(ship)
    used: set[int | str] = set()
    for salvo in sorted(rated, key=lambda salvo: -salvo.worth(pool)):
        needs = salvo.attack.uses
        if used.isdisjoint(needs) and salvo.worth(pool) > 0:
            chosen.append(salvo)
            used.update(needs)
    return chosen


def guard_worth(view: View, ship: Ship, weapons: tuple[int, ...], doctrine: Doctrine) -> float:
    """What these lasers would save by waiting for the missiles of ships that fire after us."""
    total, rules, kind = 0.0, key_of(view.rules), ship.design.weapons[weapons[0]].kind
    stopped = stopped_by(kind)
    for label, track in view.tracks.items() if stopped and ship.tracked else ():
        other, start = ship_behind(view, track), start_of(view, track)
        if not (_fires_later(view, ship, label) and set(weapons) & set(defenders(ship, kind, start))):
            continue
        guns = battery(rules, other, ship, min(pool_left(other), 2), doctrine.their_missiles, 0)
        guns = guns._replace(groups=tuple(group for group in guns.groups if group.kind in stopped))
        they, we = pose_of(track.course, start, track.stance.power), pose_of(ship.course, ship.leg.drift, ship.powered)
        total += float(fire(guns, they, we, np.zeros(1), 0)[0] - fire(guns, they, we, np.ones(1), 0)[0])
    return total


def giveaway_cost(view: View, ship: Ship, doctrine: Doctrine) -> float:
    """A beam gives an untracked firer away."""
    feared = any(can_ever_attack(ship_behind(view, track)) for track in view.tracks.values())
    hiding = doctrine.stealth and feared and not ship.tracked and not wins_by(view, "by-lasting")
    quiet = (n for n, it in enumerate(ship.design.weapons) if it.traits.attacks and not it.traits.gives_away)
    return doctrine.reveal * hiding * (1 if any(loaded(ship, n) for n in quiet) else _UNLOADED)


def plan_fire(view: View, prompt: AttackPrompt, doctrine: Doctrine) -> FirePlan:
    ship = view.ships[prompt.ship]
    # Civilians do not ram, and a ship that means to dock has a better use for its quarry.
    rams = () if ship.design.civilian or (boards(view) and not ship.design.unmanned) else prompt.rams
    salvos, pool = _salvos(view, ship, prompt.options + rams, doctrine), pool_left(ship)
    held: dict[Attack, Held] = {}
    taken = {index for salvo in salvos for index in salvo.attack.weapons}
    for option in set(prompt.options) - {salvo.offered for salvo in salvos}:
        busy = not taken.isdisjoint(option.weapons)
        held[option] = "spared" if spared(view, view.tracks[option.target]) else "busy" if busy else "poor"
    missiles = sum(salvo.worth(0) for salvo in salvos if salvo.traits.use != "beam")
    giveaway = giveaway_cost(view, ship, doctrine)
    too_dear = sum(salvo.worth(pool) for salvo in salvos if salvo.traits.gives_away) < giveaway
    for attack, traits, worth in salvos:
        gain = worth(pool)
        if traits.gives_away and too_dear and not (attack.ram and ship.design.unmanned):
            held[attack] = "hiding"
        elif traits.defence and gain <= guard_worth(view, ship, attack.weapons, doctrine) * (1 - gain - missiles):
            held[attack] = "guarding"
    salvos = [salvo for salvo in salvos if salvo.attack not in held]
    dice = shared_out(salvos, pool)
    # Each was rated with the whole pool behind it, and may be worthless with the share that it gets.
    while poor := [salvo for salvo, count in zip(salvos, dice, strict=True) if salvo.worth(count) <= 0]:
        held[poor[-1].offered] = "poor"
        salvos.remove(poor[-1])
        dice = shared_out(salvos, pool)
    # Beams go first: one that wrecks the target's Surface leaves it no defence against the missiles.
    fired = sorted(zip(salvos, dice, strict=True), key=lambda pair: pair[0].traits.use != "beam")
    return FirePlan(Fire(attacks=tuple(replace(salvo.attack, pool=count) for salvo, count in fired)), held)


def shared_out(salvos: list[Salvo], pool: int) -> list[int]:
    dice = [0] * len(salvos)
    for _ in range(pool if salvos else 0):
        gains = [salvo.worth(count + 1) - salvo.worth(count) for salvo, count in zip(salvos, dice, strict=True)]
        dice[gains.index(max(gains))] += 1
    return dice


def _incoming(view: View, prompt: DefendPrompt, ship: Ship) -> tuple[Pen, int] | None:
    """PEN, and DAM less DAB, as far as the attacker's card or the kind of missile tells."""
    track, traits = view.tracks.get(prompt.by), TRAITS[prompt.against]
    if traits.collides:
        return _rammed(view, ship_behind(view, track), ship)[0][1:] if track else None
    fitted = track.design.weapons if track else ()
    like = [n for n, it in enumerate(fitted) if (it.kind, it.nuclear) == (prompt.against, prompt.nuclear)]
    if traits.use == "beam":
        blow = _solved(view, ship_behind(view, track), (like[0],), ship) if track and like else None
        return blow[1:] if blow else None
    usual = (Weapon(mount="top", kind=it, nuclear=prompt.nuclear) for it in view.rules.missiles if it == prompt.against)
    pen, dam = missile_force(view.rules, fitted[like[0]] if like else next(usual))
    shift = total_of(vector_damage(view.rules, prompt.vector))
    return pen + shift, total_of(dam) + shift - ship.design.dab


def plan_defence(view: View, prompt: DefendPrompt, doctrine: Doctrine) -> DefencePlan:
    """Lasers and pool dice that defend cannot attack later in the turn, so the two uses are weighed."""
    ship, rules = view.ships[prompt.ship], key_of(view.rules)
    if (blow := _incoming(view, prompt, ship)) is None:
        return DefencePlan(prompt.default, None)
    aspect: Aspect | None = None if TRAITS[prompt.against].collides else "side"
    needs, pool = defence_task(view.rules, gunnery(ship, prompt.weapons), prompt.vector).needs, pool_left(ship)
    waiting = prompt.by in view.tracks and not _fires_later(view, ship, prompt.by)
    salvos = _salvos(view, ship, attack_options(view, ship), doctrine) if waiting else []

    def harm(order: Defend) -> float:
        results: dict[Degree, float] = chances(rules, needs, order.pool) if order.weapons else {"miss": 1.0}
        hits = [(lowered(view.rules, prompt.hit, result), chance) for result, chance in results.items()]
        return sum(chance * hit_worth(rules, mark_of(ship), aspect, hit, *blow) for hit, chance in hits if hit)

    def worth(order: Defend) -> float:
        left = [salvo for salvo in salvos if set(salvo.attack.weapons).isdisjoint(order.weapons)]
        answer = sum(salvo.worth(0 if n else pool - order.pool) for n, salvo in enumerate(left))
        return answer * max(0, 1 - harm(order)) - harm(order)

    orders = [Defend(), *(Defend(weapons=prompt.weapons, pool=dice) for dice in range(pool + 1))]
    return DefencePlan(max(orders, key=worth), harm(orders[0]) - harm(orders[-1]), harm, worth)


def plan_location(view: View, prompt: LocatePrompt) -> Locate:
    worth = location_worth(view, prompt)
    return Locate(part=max(worth, key=worth.__getitem__)) if worth else prompt.default


def location_worth(view: View, prompt: LocatePrompt) -> dict[str, float]:
    """By part, if it can tell. The prompt does not say which weapon hit, but it is the last that we have used."""
    track = view.tracks.get(prompt.target)
    firers = [view.ships[name] for name in view.initiative if name in view.ships and view.ships[name].duty.weapons]
    if track is None or not firers or not firers[-1].design.weapons[firers[-1].duty.weapons[-1]].traits.attacks:
        return {}
    blow = _solved(view, firers[-1], firers[-1].duty.weapons[-1:], track)
    if blow is None:
        return {}
    rules, mark = key_of(view.rules), mark_of(track)
    return {part: part_worth(rules, mark, part, prompt.hit, *blow[1:]) for part in prompt.parts}
