"""The attacks open to a ship, and their exact odds."""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from driftline.core.errors import IllegalError
from driftline.core.working import Modifier, total_of
from driftline.intercept.messages.orders import Attack, Fire
from driftline.intercept.messages.view import Track, View
from driftline.intercept.planning.lookup import own_volley, tracked_ship
from driftline.intercept.planning.standing import best_part, least_harmful_part
from driftline.intercept.rules.armament import TRAITS, Traits
from driftline.intercept.rules.attack import AttackRoll, aim, as_hit, weapon_name
from driftline.intercept.rules.damage import blow_odds, can_do_damage, location_of
from driftline.intercept.rules.design import Design
from driftline.intercept.rules.grid import Square
from driftline.intercept.rules.helm import pilot_task
from driftline.intercept.rules.hits import (
    armour,
    damage_terms,
    exposure,
    location_odds,
    penetrates,
    target_picks,
    weapon_blow,
)
from driftline.intercept.rules.missiles import volley_g
from driftline.intercept.rules.ramming import impact, ram_roll, why_no_ram
from driftline.intercept.rules.ship import Ship, Volley, volley_name
from driftline.intercept.rules.tasks import best_result, check_pool, pool_left, task_odds
from driftline.intercept.rules.terms import HITS, LEVELS, AttackKind, Hit, Level
from driftline.intercept.rules.weapons import (
    alike,
    attack_vector,
    check_ready,
    direct_weapons,
    origin_of,
    refusal,
    shot_at,
    why_disarmed,
    why_no_shot,
    why_unready,
)


class Solution(Struct, frozen=True, gc=False):
    """A legal attack, worked out."""

    target: Track
    kind: AttackKind
    name: str
    weapons: tuple[int, ...]
    origin: Square
    vector: int
    aim: AttackRoll
    nuclear: bool = False
    # For a ram, the terms of the PEN and DAM with which the target strikes back.
    recoil: tuple[Modifier, ...] = ()

    @property
    def traits(self) -> Traits:
        return TRAITS[self.kind]


class AttackOdds(Struct, frozen=True):
    """Before any defence, whose skill and stores the attacker does not know. `levels` counts a miss as "none"."""

    hit: Fraction
    degrees: dict[Hit, Fraction]
    levels: dict[Level, Fraction]
    # The chance of each part and level, for hits that do damage.
    parts: dict[str, dict[Level, Fraction]]

    @property
    def harm(self) -> Fraction:
        """The chance of any damage."""
        return 1 - self.levels["none"]

    @property
    def can_hurt(self) -> bool:
        return self.levels["none"] < 1


def attack_options(view: View, ship: Ship) -> tuple[Attack, ...]:
    """The largest volley of each kind that bears on each tracked ship, and each volley in flight that can strike."""
    if why_disarmed(ship) or (view.briefing.lessons and (lesson := view.current_lesson) and lesson.goal != "hit"):
        return ()
    rules, space, weapons = view.briefing.rules, view.briefing.space, ship.design.weapons
    ready = [index for index in direct_weapons(ship.design) if not why_unready(ship, index)]
    options: list[Attack] = []
    for label, track in view.tracks.items():
        able = tuple([index for index in ready if not why_no_shot(rules, space, ship, weapons[index], track)])
        options += _volleys_of_like(ship.design, able, label)
        for volley in view.volleys.values():
            if _why_no_strike(view, ship, volley, track) is None:
                options.append(Attack(target=label, volley=volley.id))
    return tuple(options)


@lru_cache(maxsize=256)
def _volleys_of_like(design: Design, able: tuple[int, ...], label: str) -> tuple[Attack, ...]:
    likes = (tuple(other for other in able if alike(design.weapons[other], design.weapons[index])) for index in able)
    return tuple(Attack(target=label, weapons=like) for like in dict.fromkeys(likes))


def ram_options(view: View, ship: Ship) -> tuple[Attack, ...]:
    met = [track for track in view.tracks.values() if track.course.at == ship.course.at]
    if not met:
        return ()
    return tuple([Attack(target=track.label, ram=True) for track in met if _why_no_ram(view, ship, track) is None])


def _why_no_ram(view: View, ship: Ship, target: Track) -> str | None:
    return "no lesson calls for it" if view.current_lesson else why_no_ram(view.rules, ship, target)


def _why_no_strike(view: View, ship: Ship, volley: Volley, target: Track) -> str | None:
    if volley.ship != ship.id:
        return "belongs to another of your ships"
    if volley.course.at != target.course.at:
        return "is not on the target's square"
    if volley.thrust > volley_g(view.rules, ship, volley):
        return "has used more thrust than the rules now give it"
    reasons = [why_no_shot(view.rules, view.space, ship, ship.design.weapons[i], target) for i in volley.weapons]
    return None if None in reasons else f"cannot be guided: its launcher {reasons[0]}"


def solve(view: View, ship: Ship, attack: Attack) -> Solution:
    """Raises `IllegalError` for an attack that the ship cannot make."""
    check_pool(ship, attack.pool)
    _checked(view, ship, attack)
    return _solved(view, ship, attack)


def _solved(view: View, ship: Ship, attack: Attack) -> Solution:
    rules, target = view.briefing.rules, view.tracks[attack.target]
    if attack.ram:
        vector, origin = attack_vector(ship, target), origin_of(ship, "ram")
        roll = ram_roll(rules, pilot_task(rules, ship), ship.design.dab, vector, target.course.drifting)
        return Solution(target, "ram", "ram", (), origin, vector, roll, recoil=impact(rules, target.design.dab, vector))
    volley = view.volleys[attack.volley] if attack.volley else None
    weapons = volley.weapons if volley else attack.weapons
    weapon, shot = ship.design.weapons[weapons[0]], shot_at(ship, weapons, target, volley, attack.burst)
    name, origin = weapon_name(weapon), origin_of(ship, weapon.kind, volley)
    return Solution(target, weapon.kind, name, weapons, origin, shot.vector, aim(rules, shot), weapon.nuclear)


def _checked(view: View, ship: Ship, attack: Attack) -> Traits:
    """What a legal attack is made with. Its pool is for the caller to check."""
    target = tracked_ship(view, attack.target)
    if attack.ram:
        if attack.weapons or attack.volley or attack.burst:
            raise IllegalError("A ram is an attack of its own, with no weapons, volley or burst.")
        if reason := _why_no_ram(view, ship, target):
            raise IllegalError(f"{ship.name} cannot ram {target.label}: {reason}.")
        return TRAITS["ram"]
    if attack.volley is None:
        weapons, weapon = attack.weapons, check_ready(ship, attack.weapons)
        if not weapon.traits.direct:
            raise refusal(ship, weapon, "is launched in the missile step" if weapon.traits.attacks else "only defends")
        rules, space = view.briefing.rules, view.briefing.space
        for index in weapons:
            if reason := why_no_shot(rules, space, ship, ship.design.weapons[index], target):
                raise refusal(ship, ship.design.weapons[index], reason)
    else:
        volley = own_volley(view, attack.volley)
        if attack.weapons:
            raise IllegalError("An attack is made by weapons or by a volley in flight, not both.")
        if reason := why_disarmed(ship):
            raise IllegalError(f"{ship.name} {reason}.")
        if reason := _why_no_strike(view, ship, volley, target):
            raise IllegalError(f"Volley {volley_name(volley.id)} {reason}.")
        weapon = ship.design.weapons[volley.weapons[0]]
    if attack.burst and not weapon.nuclear:
        raise refusal(ship, weapon, "is not nuclear, so it makes no proximity burst")
    return weapon.traits


def check_fire(view: View, ship: Ship, order: Fire) -> list[Attack]:
    """The attacks in the order that they are made: beams, then missiles, then a ram."""
    pool, volleys, rams = 0, [], []
    for attack in order.attacks:
        pool += attack.pool
        if attack.volley:
            volleys.append(attack.volley)
        if attack.ram:
            rams.append(attack)
    check_pool(ship, pool)
    if len(set(volleys)) < len(volleys):
        raise IllegalError("A volley attacks only once.")
    if len(rams) > 1:
        raise IllegalError("A ship rams only once a turn.")
    beams: list[Attack] = []
    missiles: list[Attack] = []
    for attack in order.attacks:
        traits = _checked(view, ship, attack)
        if not attack.ram:
            (beams if traits.use == "beam" else missiles).append(attack)
        ship = replace(ship, duty=replace(ship.duty, weapons=ship.duty.weapons + attack.weapons))
    return beams + missiles + rams


def default_fire(view: View, options: tuple[Attack, ...]) -> Fire:
    """Hold fire, but let a homing volley strike the track that it was sent at."""
    return Fire(attacks=tuple(a for a in options if a.volley and view.volleys[a.volley].home == a.target))


def worth_asking(view: View, ship: Ship, options: tuple[Attack, ...]) -> bool:
    """Some attack could do harm, with the whole pool behind it. Where the referee enters damage, any hit might."""
    for attack in options:
        solution = _solved(view, ship, attack)
        if _could_harm(view, ship, solution):
            return True
        if solution.nuclear and _could_harm(view, ship, _solved(view, ship, replace(attack, burst=True))):
            return True
    return False


def _could_harm(view: View, ship: Ship, solution: Solution) -> bool:
    """Judged by its best hit, since exact odds would take longer than all the rest of a turn."""
    rules, target, pen = view.rules, solution.target, solution.aim.pen
    hit = as_hit(best_result(rules, solution.aim.task, pool_left(ship)))
    if hit is None or rules.options.stop_at_hit:
        return hit is not None
    terms = damage_terms(rules, solution.aim.dam_terms, ship.design, target.design)
    if not can_do_damage(rules, weapon_blow(rules, hit, terms)):
        return False
    for choices in location_odds(rules, exposure(rules, target, solution.origin, solution.traits.collides), hit):
        for part in [least_harmful_part(target, choices)] if target_picks(rules, hit) else choices:
            if penetrates(rules, pen, armour(target, part), hit):
                return True
    return False


def attack_odds(view: View, ship: Ship, attack: Attack) -> AttackOdds:
    """Locations are chosen as the seat's standing orders would choose them."""
    rules, solution = view.rules, solve(view, ship, attack)
    target, pen = solution.target, solution.aim.pen
    results = task_odds(rules, solution.aim.task, attack.pool)
    degrees = {hit: results.get(hit, Fraction(0)) for hit in HITS}
    terms = damage_terms(rules, solution.aim.dam_terms, ship.design, target.design)
    exposed = exposure(rules, target, solution.origin, solution.traits.collides)
    parts: dict[str, dict[Level, Fraction]] = defaultdict(lambda: defaultdict(Fraction))
    for hit, hit_chance in degrees.items():
        for choices, chance in location_odds(rules, exposed, hit).items() if hit_chance else ():
            picks = target_picks(rules, hit)
            part = least_harmful_part(target, choices) if picks else best_part(view, target, choices, pen, hit)
            if penetrates(rules, pen, armour(target, part), hit):
                blow = blow_odds(rules, weapon_blow(rules, hit, terms), location_of(target.design, part))
                for level in blow.keys() - {"none"}:
                    parts[part][level] += hit_chance * chance * blow[level]
    levels = {level: sum((odds.get(level, Fraction(0)) for odds in parts.values()), Fraction(0)) for level in LEVELS}
    levels["none"] = 1 - sum(levels.values(), Fraction(0))
    by_part = {part: {level: odds[level] for level in LEVELS if level in odds} for part, odds in parts.items()}
    return AttackOdds(sum(degrees.values(), Fraction(0)), degrees, levels, by_part)


def recoil_odds(view: View, ship: Ship, attack: Attack) -> dict[Level, Fraction]:
    """What a ram does to the rammer's own Hull, before any defence. A miss counts as "none"."""
    rules, solution = view.rules, solve(view, ship, attack)
    terms = damage_terms(rules, solution.recoil, solution.target.design, ship.design)
    levels = dict.fromkeys(LEVELS, Fraction(0))
    for result, chance in task_odds(rules, solution.aim.task, attack.pool).items():
        hit = as_hit(result)
        if hit and penetrates(rules, total_of(solution.recoil), armour(ship, "hull"), hit):
            for level, share in blow_odds(rules, weapon_blow(rules, hit, terms), "hull").items():
                levels[level] += chance * share
        else:
            levels["none"] += chance
    return levels
