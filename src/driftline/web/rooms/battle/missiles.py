"""Launching and steering Regular and Cruise missiles."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from driftline.core.words import capitalised, counted
from driftline.draw.chart import plans
from driftline.draw.chart.geometry import around, corners
from driftline.intercept.messages.orders import Launch, Missiles, Steer
from driftline.intercept.messages.prompts import MissilePrompt
from driftline.intercept.messages.view import View
from driftline.intercept.planning.attacks import attack_options
from driftline.intercept.planning.stations import guide_of, gunner_of
from driftline.intercept.planning.volleys import homing_thrust, plan_missiles, volley_reach
from driftline.intercept.rules.attack import weapon_name
from driftline.intercept.rules.courses import coast
from driftline.intercept.rules.grid import ZERO, Square, Vector, distance, plus
from driftline.intercept.rules.missiles import flown, on_the_rail, volley_drift, volley_g, why_lost
from driftline.intercept.rules.ship import Volley, volley_name
from driftline.intercept.rules.weapons import like_the_first, ready_launchers
from driftline.web.battle.words import where
from driftline.web.rooms.battle.draft import DraftOrder, Panel, problem_with

_TURNS_AHEAD = 3


class Slot(NamedTuple):
    """A volley in flight, or one that could be launched. `aim` is a track's label, "steer", "drift" or "hold"."""

    key: str
    name: str
    title: str
    volley: Volley
    launchers: int
    aim: str
    thrust: Vector


def missile_panel(view: View, prompt: MissilePrompt, draft: DraftOrder) -> Panel:
    slots = {slot.key: slot for slot in _slots(view, draft.proposal(Missiles) or prompt.default, draft)}
    launch, steer, ghosts, outcomes = [], [], [], {}
    for slot in slots.values():
        if slot.aim == "hold":
            continue
        volley, home = slot.volley, slot.aim if slot.aim in view.tracks else None
        thrust = None if home else slot.thrust
        if slot.launchers:
            launch.append(Launch(ship=volley.ship, weapons=volley.weapons, cold=volley.cold, thrust=thrust, home=home))
        else:
            steer.append(Steer(volley=volley.id, thrust=thrust, home=home))
        moved = _moved(view, volley, slot.thrust)
        ahead = coast(view.space, moved.course.at, moved.course.vector, min(_TURNS_AHEAD, moved.endurance))
        ghosts += [plans.course_ahead(moved.course.at, ahead), plans.ghost(volley.course.at, moved.course, "volley")]
        outcomes[slot.key] = _outcome(view, moved)
    order = Missiles(launch=tuple(launch), steer=tuple(steer))
    active = slots.get(draft.word("slot", slots, next(iter(slots), "")))
    reach = volley_reach(view, active.volley) if active else {}
    under = []
    notes: list[str] = []
    if active:
        start, targets = volley_drift(view.space, active.volley), {track.course.at for track in view.tracks.values()}
        for at, thrust in reach.items():
            chosen = "" if active.aim != "hold" and at == plus(start, active.thrust) else None
            data = {"note": len(notes), "sets": f"{active.key}.aim", "first": chosen, "chosen": chosen}
            under.append(plans.spot(at, "lit good" if at in targets else "lit ours", None, **data))
            notes.append(_outcome(view, _moved(view, active.volley, thrust)))
        under.append(plans.drift_square(start))
    facts = {
        "slots": list(slots.values()),
        "active": active,
        "g": active and volley_g(view.rules, view.ships[active.volley.ship], active.volley),
        "outcomes": outcomes,
        "notes": notes,
        "order": order,
        "problem": problem_with(plan_missiles, view, order),
    }
    needed = [at for slot in slots.values() for at in _ends(view, slot) if slot is active or slot.aim in view.tracks]
    return Panel(facts, under, ghosts, [*reach, *needed], corners(around(needed, 1)) if needed else ())


def _ends(view: View, slot: Slot) -> list[Square]:
    """Where a volley is and will be, and its target: the track that it homes on, or else the nearest."""
    at = plus(volley_drift(view.space, slot.volley), slot.thrust)
    nearest = sorted(view.tracks.values(), key=lambda track: (track.label != slot.aim, distance(track.course.at, at)))
    return [slot.volley.course.at, at, *(track.course.at for track in nearest[:1])]


def _slots(view: View, first: Missiles, draft: DraftOrder) -> Iterator[Slot]:
    steered = {steer.volley: steer for steer in first.steer}
    for volley in view.volleys.values():
        if not draft.covers(guide_of(view, volley)):
            continue
        name = f"Volley {volley_name(volley.id)}"
        launcher = view.ships[volley.ship].design.weapons[volley.weapons[0]]
        title = f"{name}: {counted(len(volley.weapons), weapon_name(launcher))}"
        given = steered.get(volley.id, Steer(volley=volley.id, home=volley.home))
        yield Slot(volley.id, name, title, volley, 0, *_aim(view, volley.id, volley, given, draft))
    for ship in view.ships.values():
        weapons = ship.design.weapons
        ready = tuple(index for index in ready_launchers(ship) if draft.covers(gunner_of(ship, index)))
        mixed = like_the_first(ship, ready) != ready
        while ready:
            like = like_the_first(ship, ready)
            ready, key = tuple(index for index in ready if index not in like), f"{ship.id}.{like[0]}"
            launch = next(
                (each for each in first.launch if each.ship == ship.id and each.weapons[:1] == like[:1]), None
            )
            number = draft.number(f"{key}.count", len(like), len(launch.weapons if launch else like), least=1)
            volley = on_the_rail(
                view.rules, ship, like[:number], draft.flag(f"{key}.cold", bool(launch and launch.cold))
            )
            left = sum(ship.stores.ammunition[index] for index in like)
            missile = weapon_name(weapons[like[0]])
            title = f"{ship.name}: {missile}s, {left} left"
            sort = capitalised(missile.removesuffix(" missile"))
            name = ship.name if not mixed else f"{ship.name}: {sort}" if len(view.ships) > 1 else sort
            yield Slot(key, name, title, volley, len(like), *_aim(view, key, volley, launch, draft))


def _aim(view: View, key: str, volley: Volley, given: Launch | Steer | None, draft: DraftOrder) -> tuple[str, Vector]:
    reach, name = volley_reach(view, volley), f"{key}.aim"
    if (at := draft.square(name)) in reach:
        return "steer", reach[at]
    if given and given.thrust and given.thrust in reach.values() and not draft.has(name):
        return "steer", given.thrust
    idle = "drift" if volley.id else "hold"
    aim = draft.word(name, (idle, *view.tracks), given.home if given and given.home in view.tracks else idle)
    return aim, homing_thrust(view, volley, view.tracks[aim]) if aim in view.tracks else ZERO


def _moved(view: View, volley: Volley, thrust: Vector) -> Volley:
    return flown(view.rules, view.space, view.ships[volley.ship], volley, thrust, view.turn)


def _outcome(view: View, moved: Volley) -> str:
    at = moved.course.at
    if lost := why_lost(view.rules, view.space, view.ships[moved.ship], moved):
        return f"It would be lost there: it {lost}."
    text = f"{moved.thrust}G to {where(view, at)}"
    if view.tracks:
        target = min(view.tracks.values(), key=lambda track: distance(track.course.at, at))
        if not (away := distance(target.course.at, at)):
            flying = replace(view, volleys={"it": replace(moved, id="it")})
            if any(attack.volley for attack in attack_options(flying, view.ships[moved.ship])):
                return f"{text}: on {target.label}, and can strike this turn."
            return f"{text}: on {target.label}, but its launcher cannot guide it in."
        text += f", {counted(away, 'square')} from {target.label}"
    return f"{text}. Then {counted(moved.endurance, 'turn')} of flight left."
