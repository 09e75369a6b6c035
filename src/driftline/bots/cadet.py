"""`cadet`: an honest, simple player, and the yardstick for every other. It looks one move ahead."""

from collections.abc import Callable
from functools import lru_cache

from msgspec.structs import replace

from driftline.bots.airmanship import AWAKE, Burn, air_move, burns, declare, in_the_air, safest
from driftline.bots.errands import Errand, Lead, errand_for, expected, spared
from driftline.bots.gunnery import Guns, Mark, aimed, mark_of, shot_worth
from driftline.bots.lookout import latest_lead, search
from driftline.bots.memo import key_of, seeded_number
from driftline.bots.ordnance import missile_orders
from driftline.bots.quests import quest_for
from driftline.core.game import Message
from driftline.intercept.messages import prompts
from driftline.intercept.messages.orders import Attack, Fire, Move, Piloting, Place, Priority, SetStanding
from driftline.intercept.messages.view import Track, View
from driftline.intercept.rules.arcs import bears, on_aft_centerline
from driftline.intercept.rules.grid import ZERO, Facing, Square, distance, facings_within
from driftline.intercept.rules.heat import may_take_sunstance
from driftline.intercept.rules.helm import burn_per_g, floats_against
from driftline.intercept.rules.ship import Course, Ship, Stance
from driftline.intercept.rules.space import blocker, body_at, drift_of, heat_of, in_shadow, pull_at
from driftline.intercept.rules.tasks import pool_left
from driftline.intercept.rules.terms import MOUNTS, Mount
from driftline.intercept.rules.weapons import gunnery, loaded, shot_at

# Each of these is weighed against one turn of delay.
_SHOT = 12.0
_SHOT_IN_PASSING = 1.0
_SUNBURN = 0.2
_TANKFUL = 3.0
# Snap missiles are few, so a poor shot is not taken.
_WORTH_A_MISSILE = 0.04
_AIM: Priority = ("surface", "power", "crew", "hull", "thrust", "core")
_SHUTTERED = Stance(popped_in=True)


class Cadet:
    def __init__(self, seed: int = 0) -> None:
        self._seed = seed

    def order(self, view: View) -> Message:
        match prompt := view.prompt:
            case prompts.MovePrompt():
                return _move(view, view.ships[prompt.ship], self._seed)
            case prompts.ScanPrompt():
                return search(view, self._seed)
            case prompts.AttackPrompt():
                return _fire(view, view.ships[prompt.ship], prompt.options)
            case prompts.MissilePrompt():
                return missile_orders(view)
            case prompts.HelmPrompt():
                ship = view.ships[prompt.ship]
                return declare(view, ship, errand_of(view, ship, latest_lead(view), self._seed), prompt)
            case prompts.PlacePrompt():
                return place(view, prompt, seeded_number(self._seed, prompt.ship))
        assert prompt is not None
        return prompt.default


def place(view: View, prompt: prompts.PlacePrompt, chance: int) -> Place:
    chance, which = divmod(chance, len(prompt.zones))
    zone = prompt.zones[which]
    north, east = divmod(chance, zone.east - zone.west + 1)
    at = zone.west + east, zone.south + north % (zone.north - zone.south + 1)
    return prompt.default if body_at(view.space, at) else Place(at=at)


def _move(view: View, ship: Ship, seed: int) -> Move:
    errand = errand_of(view, ship, None if view.tracks else latest_lead(view), seed)
    standing = _standing(view, ship, errand)
    if in_the_air(view, ship):
        return replace(air_move(view, ship, errand), standing=standing)
    target = errand.quarry or min(
        view.tracks.values(), key=lambda track: distance(track.course.at, ship.course.at), default=None
    )
    choices = burns(view, ship)
    if target:
        choices += _turns_on_the_spot(ship, choices[0])
    burn = safest(view, ship, errand, sorted(choices, key=_cost(view, ship, errand, target)))
    facing, stance = (burn.facing, AWAKE) if target or burn.thrust != ZERO else _at_ease(view, ship, errand, burn)
    alongside = errand.quarry and errand.purpose == "dock" and errand.turns_to_go(burn.at, burn.vector) == 0
    return Move(
        thrust=burn.thrust,
        floating=burn.floating,
        facing=facing,
        stance=stance,
        dock=errand.quarry.label if errand.quarry and alongside else None,
        standing=standing,
    )


def _turns_on_the_spot(ship: Ship, coast: Burn) -> list[Burn]:
    reach = facings_within(ship.helm.steps, coast.facing)
    return [Burn(coast.at, coast.vector, ZERO, False, facing) for facing in reach if facing != coast.facing]


def _cost(view: View, ship: Ship, errand: Errand, target: Track | None) -> Callable[[Burn], float]:
    space, turns_to_go = view.space, errand.turns_to_go
    thirst = 0 if errand.purpose == "jump" else _TANKFUL * burn_per_g(view.rules, space, ship)
    per_g = 0.01 + thirst / max(1, ship.stores.reaction_mass)
    sunburn = _SUNBURN * heat_of(view.rules, space.sun)
    shots = _shots_at(view, ship, target) if target else None
    keenness = _SHOT if errand.purpose == "chase" else _SHOT_IN_PASSING

    def cost(burn: Burn) -> float:
        total = turns_to_go(burn.at, burn.vector) + per_g * burn.used
        if sunburn and not in_shadow(space, burn.at):
            total += sunburn
        return total - keenness * shots(burn) if shots else total

    return cost


@lru_cache(maxsize=50_000)
def _covering(facing: Facing, rolled: bool, thrusting: bool, x: int, y: int) -> tuple[tuple[Mount, ...], int]:
    """The mounts that bear on a target this far east and north, and its range."""
    course, offset = Course(at=ZERO, facing=facing, rolled=rolled, thrusting=thrusting), (x, y)
    mounts = () if on_aft_centerline(course, offset) else tuple(it for it in MOUNTS if bears(it, course, offset))
    return mounts, distance(offset)


@lru_cache(maxsize=20_000)
def _worth(guns: Guns, mark: Mark, away: int, vector: int, drifting: bool, target_drifting: bool) -> float:
    return shot_worth(guns.rules, mark, aimed(guns, mark.design, away, vector, drifting, target_drifting), 0)


def _shots_at(view: View, ship: Ship, target: Track) -> Callable[[Burn], float] | None:
    """What its weapons would do to the target after a burn, if it is near enough to matter."""
    there: Square = expected(view, target.course).at
    from_drift = distance(drift_of(view.space, ship.course).at, there)
    if from_drift > 15:
        return None
    moved, rolled, rules, design = target.course.turn == view.turn, ship.course.rolled, view.rules, ship.design
    vector = distance(ship.course.at, target.course.last if moved else target.course.at)
    mark, steady = Mark(key_of(target.design), AWAKE), moved and target.course.drifting
    beams, launchers = [], []
    for index, weapon in enumerate(design.weapons):
        if weapon.traits.attacks and loaded(ship, index):
            guns = Guns(key_of(rules), key_of(gunnery(ship, (index,))), key_of(design))
            if weapon.traits.use == "beam":
                beams.append((weapon.mount, guns))
            else:
                away = 2 if weapon.traits.use == "volley" else from_drift
                launchers.append((weapon.mount, _worth(guns, mark, away, vector, False, steady)))

    def shots(burn: Burn) -> float:
        (x, y), thrusting, total = burn.at, burn.floating or burn.used > 0, 0.0
        covered, away = _covering(burn.facing, rolled, thrusting, there[0] - x, there[1] - y)
        for mount, guns in beams:
            if mount in covered:
                total += _worth(guns, mark, away, 0, not thrusting, steady)
        for mount, worth in launchers:
            if mount in covered:
                total += worth
        return 0 if total and blocker(view.space, burn.at, there) else total

    return shots


def _at_ease(view: View, ship: Ship, errand: Errand, burn: Burn) -> tuple[Facing, Stance]:
    """With no thrust and nobody in sight: Sunstance if it is hot, or a facing that lets it float."""
    design, reach = ship.design, facings_within(ship.helm.steps, burn.facing)
    hot = heat_of(view.rules, view.space.sun) and not in_shadow(view.space, burn.at)
    if hot and errand.running and "n" in reach and may_take_sunstance(design.hull, "front"):
        return "n", _SHUTTERED
    if errand.purpose != "land" and (pull := pull_at(view.space, burn.at)):
        return next((f for f in reach if floats_against(design.drive.lander, f, pull)), burn.facing), AWAKE
    return burn.facing, AWAKE


def _standing(view: View, ship: Ship, errand: Errand) -> SetStanding | None:
    """In a fight it rolls the Pilot task, since more steps win the initiative."""
    now = view.standing
    pilot: Piloting = "roll" if view.tracks else "auto"
    jump = tuple(name for name in now.jump if name != ship.id)
    if errand.purpose == "jump":
        jump = now.jump if ship.id in now.jump else (*jump, ship.id)
    if (now.pilot, now.jump, now.aim) == (pilot, jump, _AIM):
        return None
    return SetStanding(pilot=pilot, jump=jump, aim=_AIM, docking="refuse")


def _fire(view: View, ship: Ship, options: tuple[Attack, ...]) -> Fire:
    """Each weapon at the target that it will hurt most, with the pool behind the best shot."""
    rules, pool, rated = key_of(view.rules), pool_left(ship), []
    for option in options:
        target, volley = view.tracks[option.target], view.volleys[option.volley] if option.volley else None
        shot = shot_at(ship, volley.weapons if volley else option.weapons, target, volley)
        guns, mark = Guns(rules, key_of(shot.gunnery), key_of(ship.design)), mark_of(target)
        solved = aimed(guns, mark.design, shot.range, shot.vector, shot.attacker_drifting, shot.target_drifting)
        worth = shot_worth(rules, mark, solved, pool)
        least = _WORTH_A_MISSILE if shot.gunnery.weapon.traits.use == "missile" else 0
        if worth > least and not spared(view, target):
            rated.append((worth, option))
    attacks: list[Attack] = []
    used: set[int | str] = set()
    for _, option in sorted(rated, key=lambda pair: -pair[0]):
        if used.isdisjoint(option.uses):
            attacks.append(option if attacks else replace(option, pool=pool))
            used.update(option.uses)
    return Fire(attacks=tuple(attacks))


def errand_of(view: View, ship: Ship, lead: Lead | None, seed: int) -> Errand:
    return quest_for(view, ship, lead, seed) or errand_for(view, ship, lead, seed)
