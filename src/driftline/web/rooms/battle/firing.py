"""Attacks, with their exact odds, and the decisions that follow a hit: defence, location and repair."""

from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from driftline.core.words import capitalised
from driftline.draw.chart import plans
from driftline.draw.chart.geometry import around, corners
from driftline.intercept.messages.orders import Attack, Defend, Fire, Locate, Repair
from driftline.intercept.messages.prompts import AttackPrompt, DefendPrompt, LocatePrompt, RepairPrompt
from driftline.intercept.messages.view import View
from driftline.intercept.planning.attacks import AttackOdds, Solution, attack_odds, check_fire, recoil_odds, solve
from driftline.intercept.planning.outlook import defence_odds
from driftline.intercept.planning.standing import check_repairs
from driftline.intercept.rules.armament import attack_name
from driftline.intercept.rules.attack import defence_task, force_in_words
from driftline.intercept.rules.damage import UNHARMED, location_of
from driftline.intercept.rules.hits import armour
from driftline.intercept.rules.repair import jury_rig_task
from driftline.intercept.rules.ship import Ship
from driftline.intercept.rules.tasks import pool_left, task_odds
from driftline.intercept.rules.terms import HITS, RANK, Level
from driftline.intercept.rules.weapons import gunnery
from driftline.web.rooms.battle.draft import DraftOrder, Panel, problem_with

# A shot starts unticked below these chances of doing damage. It is dear if it spends a Snap missile, or if it is a
# beam that would give a hidden ship away.
_WORTH_A_DEAR_SHOT = Fraction(1, 10)
_WORTH_ANY_SHOT = Fraction(1, 100)


class OfferedShot(NamedTuple):
    """One of the attacks on offer. Of its `most` weapons, `firing` do, and with none the odds are for all of them."""

    key: int
    attack: Attack
    firing: int
    most: int
    solution: Solution
    odds: AttackOdds
    # Left in the magazines of the weapons that would spend some.
    rounds: int
    # What a ram does to the ship's own Hull.
    recoil: dict[Level, Fraction] | None

    @property
    def name(self) -> str:
        count = len(self.solution.weapons)
        return capitalised(self.solution.name) + (f" ×{count}" if count > 1 else "")

    @property
    def force(self) -> str:
        return force_in_words(self.solution.aim.pen, self.solution.aim.dam)

    @property
    def likeliest_recoil(self) -> Level | None:
        hurts = {level: chance for level, chance in (self.recoil or {}).items() if chance and level != "none"}
        return max(hurts, key=hurts.__getitem__, default=None)


def attack_panel(view: View, prompt: AttackPrompt, draft: DraftOrder) -> Panel:
    ship, proposal = view.ships[prompt.ship], draft.proposal(Fire)
    offered = {
        key: _fused(view, ship, option, proposal, draft, key) for key, option in enumerate(prompt.options + prompt.rams)
    }
    harm = {key: attack_odds(view, ship, option).harm for key, option in offered.items()}
    best_first = sorted(offered, key=lambda key: (offered[key].ram, -harm[key]))
    # What the player has asked for takes its weapons and dice first, and the defaults share what is left.
    used: set[int | str] = set()
    chosen: dict[int, Attack] = {}
    for key in sorted(best_first, key=lambda key: not draft.has(f"{key}.count")):
        option = offered[key]
        free = tuple(index for index in option.weapons if index not in used)
        most = len(free) if option.weapons else int(used.isdisjoint(option.uses))
        count = draft.number(f"{key}.count", most, _opening_count(view, ship, option, harm[key], proposal))
        if count:
            chosen[key] = replace(option, weapons=free[:count])
            used.update(chosen[key].uses)
    spare, unset = pool_left(ship), []
    for key in sorted(chosen, key=lambda key: not draft.has(f"{key}.pool")):
        wanted = _proposed(offered[key], proposal)
        chosen[key] = replace(chosen[key], pool=draft.number(f"{key}.pool", spare, wanted.pool if wanted else 0))
        spare -= chosen[key].pool
        unset += [] if wanted or draft.has(f"{key}.pool") else [key]
    while spare and unset:
        key = max(unset, key=lambda key: _worth_of_a_die(view, ship, chosen[key]))
        chosen[key], spare = replace(chosen[key], pool=chosen[key].pool + 1), spare - 1
    shots = []
    for key in best_first:
        attack, most = chosen.get(key, offered[key]), len(offered[key].weapons) or 1
        count = (len(attack.weapons) or 1) if key in chosen else 0
        rounds = sum(ship.stores.ammunition[index] for index in offered[key].weapons)
        odds, recoil = attack_odds(view, ship, attack), recoil_odds(view, ship, attack) if attack.ram else None
        shots.append(OfferedShot(key, attack, count, most, solve(view, ship, attack), odds, rounds, recoil))
    order = Fire(attacks=tuple(shot.attack for shot in shots if shot.firing))
    loud = [shot.solution.traits.name for shot in shots if shot.firing and shot.solution.traits.gives_away]
    facts = {
        "ship": ship,
        "shots": shots,
        "order": order,
        "pool_left": pool_left(ship),
        "spare": spare,
        "reveals": loud[0] if loud and not ship.tracked else None,
        "ramming": any(attack.ram for attack in order.attacks),
        "problem": problem_with(check_fire, view, ship, order),
    }
    aims = [plans.shot(shot.solution.origin, shot.solution.target.course.at, "aim") for shot in shots if shot.firing]
    focus = [ship.course.at, *(shot.solution.target.course.at for shot in shots)]
    return Panel(facts, [plans.arcs(view.rules, ship), *aims], focus=focus, needed=corners(around(focus, 1)))


def _fused(view: View, ship: Ship, option: Attack, proposal: Fire | None, draft: DraftOrder, key: int) -> Attack:
    """A nuclear missile starts as a direct hit or a burst, whichever does more."""
    if not solve(view, ship, option).nuclear:
        return option
    either = option, replace(option, burst=True)
    first = _proposed(option, proposal) or max(either, key=lambda attack: _mean_level(view, ship, attack))
    return either[draft.flag(f"{key}.burst", first.burst)]


def _mean_level(view: View, ship: Ship, attack: Attack) -> Fraction:
    return sum((RANK[level] * chance for level, chance in attack_odds(view, ship, attack).levels.items()), Fraction(0))


def _worth_of_a_die(view: View, ship: Ship, attack: Attack) -> Fraction:
    return _mean_level(view, ship, replace(attack, pool=attack.pool + 1)) - _mean_level(view, ship, attack)


def _proposed(option: Attack, proposal: Fire | None) -> Attack | None:
    for attack in proposal.attacks if proposal else ():
        if attack.target == option.target and attack.uses and {*attack.uses} <= {*option.uses}:
            return attack
    return None


def _opening_count(view: View, ship: Ship, option: Attack, harm: Fraction, proposal: Fire | None) -> int:
    if proposal is not None:
        wanted = _proposed(option, proposal)
        return 0 if wanted is None else len(wanted.weapons) or 1
    if option.ram and not ship.design.unmanned:
        return 0
    traits = solve(view, ship, option).traits
    dear = not option.volley and (traits.rounds or (traits.gives_away and not ship.tracked))
    if view.tracks[option.target].surrendered or harm < (_WORTH_A_DEAR_SHOT if dear else _WORTH_ANY_SHOT):
        return 0
    return len(option.weapons) or 1


def defend_panel(view: View, prompt: DefendPrompt, draft: DraftOrder) -> Panel:
    ship, first = view.ships[prompt.ship], draft.proposal(Defend) or prompt.default
    most = len(prompt.weapons)
    weapons = prompt.weapons[: draft.number("count", most, len(first.weapons) or most, least=1)]
    order = Defend(weapons=weapons, pool=draft.number("pool", pool_left(ship), first.pool))
    facts = {
        "ship": ship,
        "order": order,
        "pool_left": pool_left(ship),
        "task": defence_task(view.rules, gunnery(ship, weapons), prompt.vector),
        "against": attack_name(prompt.against, prompt.nuclear),
        "declining": not first.weapons,
        "left": defence_odds(view, ship, weapons, order.pool, prompt.hit, prompt.vector),
    }
    return Panel(facts)


def locate_panel(view: View, prompt: LocatePrompt, draft: DraftOrder) -> Panel:
    own = view.ships.get(prompt.target)
    target = own or view.tracks[prompt.target]
    damage = own.damage if own else view.tracks[prompt.target].hits
    parts = [
        (part, location_of(target.design, part), armour(target, part), damage.parts.get(part, UNHARMED).level)
        for part in prompt.parts
    ]
    first = draft.proposal(Locate)
    part = draft.word("part", prompt.parts, (first if first and first.part in prompt.parts else prompt.default).part)
    return Panel({"own": own, "places": parts, "order": Locate(part=part)})


def repair_panel(view: View, prompt: RepairPrompt, draft: DraftOrder) -> Panel:
    ship, first = view.ships[prompt.ship], draft.proposal(Repair) or prompt.default
    order = Repair(parts=tuple(part for part in prompt.parts if draft.flag(part, part in first.parts)))
    chances = {}
    for part in prompt.parts:
        odds = task_odds(view.rules, jury_rig_task(view.rules, ship, part), 0)
        chances[part] = sum((odds.get(result, Fraction(0)) for result in HITS), Fraction(0))
    problem = problem_with(check_repairs, view, ship, order)
    return Panel({"ship": ship, "order": order, "chances": chances, "problem": problem})
