"""Attacks being rolled, and their damage landing."""

from collections import Counter

from msgspec.structs import replace

from driftline.core.dice import Faces
from driftline.core.words import counted
from driftline.core.working import Working
from driftline.personal.calendar import format_span
from driftline.personal.classic import damage
from driftline.personal.classic.attack import to_hit
from driftline.personal.classic.stats import format_stats, living
from driftline.personal.classic.wounds import is_first_blood, suggested_effect, wounded
from driftline.personal.fight import aiming
from driftline.personal.fight.aiming import AimedAttack
from driftline.personal.fight.messages import AskEffect, AskModifier, AskPlace, Effect, Modify, Place
from driftline.personal.fight.people import Person
from driftline.personal.fight.run import FightJob, Run
from driftline.personal.fight.scene import Held
from driftline.personal.limits import MOST_TRAIT, within, words
from driftline.personal.micro.arms import weapon_title
from driftline.personal.micro.attack import dice_at, strike
from driftline.personal.micro.health import hurt
from driftline.personal.rules import status

MOST_EFFECTS = 20


def attack(run: Run, aim: AimedAttack) -> None:
    """One throw to hit, compared with everyone caught."""
    if run.terms.system == "classic":
        _classic_attack(run, aim)
        return
    thrown = run.roll("to hit", aim.attacker)(2)
    for victim in aim.caught:
        shot = aiming.shot_at(run.scene, aim, victim)
        purpose = f"{'stun rounds' if aim.non_lethal else 'damage'} on {victim.name}"
        blow = strike(shot, thrown, run.roll(purpose, aim.attacker))
        what = {"miss": "a miss", "hit": "a hit", "critical": "a critical hit"}[blow.result]
        if blow.result != "miss":
            what += f" for {blow.damage}" if blow.damage else "" if blow.stun_rounds else " that does no harm"
        run.say(f"{_attacks(aim, victim)}: {what}.", blow.result, blow.workings, aim.attacker.id, victim.id)
        if blow.damage or blow.stun_rounds:
            _hold(run, Held(victim.id, aim.attacker.id, blow.damage, blow.stun_rounds))
    if len(run.scene.progress.group) == 1:
        land(run)


def _attacks(aim: AimedAttack, victim: Person) -> str:
    if victim.id != aim.caught[0].id:
        return f"The burst reaches {victim.name}"
    verb = "tries to stun" if aim.non_lethal else "attacks"
    return (
        f"{aim.attacker.name} {verb} {victim.name} ({weapon_title(aim.weapon, aim.attacker.natural)}, {aim.metres:g} m)"
    )


def _hold(run: Run, held: Held) -> None:
    run.note(held=(*run.scene.progress.held, held))


def _classic_attack(run: Run, aim: AimedAttack) -> None:
    cases = [aiming.situation(run.scene, aim, victim) for victim in aim.caught]
    values = [_modifier(run, aim, victim, case) for victim, case in zip(aim.caught, cases, strict=True)]
    thrown, count = run.roll("to hit", aim.attacker)(2), dice_at(aim.weapon, aim.metres, run.micro)
    for victim, case, value in zip(aim.caught, cases, values, strict=True):
        throw = to_hit(thrown, aiming.throw_modifiers(aim, case, value), run.classic)
        if throw.outcome == "miss" or not count:
            run.say(f"{_attacks(aim, victim)}: a miss.", "miss", (throw,), aim.attacker.id, victim.id)
            continue
        faces = run.roll(f"damage on {victim.name}", aim.attacker)(count)
        sources = run.micro.sources(f"weapons.{aim.weapon}.dice")
        rolled = Working(label=f"Damage ({count}D)", dice=faces, kept=faces, total=sum(faces), sources=sources)
        run.say(f"{_attacks(aim, victim)}: a hit for {sum(faces)}.", "hit", (throw, rolled), aim.attacker.id, victim.id)
        _hold(run, Held(victim.id, aim.attacker.id, dice=faces, doubles=thrown[0] == thrown[1]))


def _modifier(run: Run, aim: AimedAttack, victim: Person, case: tuple[str, str, str]) -> int:
    if (known := aiming.known_modifier(run.scene, case)) is not None:
        return known
    weapon, armor, band = case
    prompt = AskModifier(
        default=Modify(0), person=aim.attacker.id, target=victim.id, weapon=weapon, armor=armor, range=band
    )
    value = run.ask_for(Modify, run.terms.director, "/".join(case), prompt).value
    remember_modifier(run, case, value)
    return value


def remember_modifier(run: Run, case: tuple[str, str, str], value: int) -> None:
    within(value, -MOST_TRAIT, MOST_TRAIT, "A modifier")
    run.note(modifiers={**run.scene.progress.modifiers, "/".join(case): value})


def land(run: Run) -> None:
    """Every held hit lands, in the order thrown. Each Classic wound is a step of its own, since it may ask."""
    held = [hit for hit in run.scene.progress.held if hit.victim in run.scene.people]
    run.note(held=())
    points = Counter[str]()
    for hit in held:
        victim = run.scene.people[hit.victim]
        if hit.dice:
            run.then(FightJob("wound", victim.id, held=hit))
        elif hit.stun:
            victim = run.update(victim, stunned=max(victim.stunned, hit.stun))
            run.say(f"{victim.name} is stunned for {counted(victim.stunned, 'round')}.", "down", on=victim.id)
        else:
            points[victim.id] += hit.damage
    for key, lost in points.items():
        lose_points(run, run.scene.people[key], lost)


def lose_points(run: Run, victim: Person, points: int, workings: tuple[Working, ...] = ()) -> None:
    before = victim.health
    health, dying = hurt(before, points, run.micro, run.roll("minutes to live", victim))
    run.update(victim, body=health)
    run.note(quiet=0)
    changed = status(health) != status(before)
    text = f"{victim.name} is down to {health.points} of {health.maximum}"
    text += f": {status(health).title()}" if changed else ""
    text += f", and dies in {format_span(health.dying or 0)} without aid" if dying else ""
    run.say(f"{text}.", "down" if changed else "note", workings + dying, on=victim.id)


def wound(run: Run, victim: Person) -> None:
    hit, before = run.job.held, victim.wounds
    if hit is None or before.dead:
        return
    first = is_first_blood(before, run.terms.errata)
    placements, workings = _first_blood(run, victim, hit.dice) if first else (_chosen(run, victim, hit.dice), ())
    after = wounded(before, placements, run.classic)
    run.update(victim, body=after)
    run.note(quiet=0)
    text = f"{'First blood on' if first else 'Wound on'} {victim.name}: {damage.describe(placements)}. "
    text += f"{format_stats(before.current)} becomes {format_stats(after.current)}"
    changed = after.state != before.state
    text += f": {after.state.replace('-', ' ')}." if changed else "."
    run.say(text, "down" if changed else "note", workings, hit.by, victim.id)
    if hit.doubles and run.terms.doubles and not after.dead:
        run.then(FightJob("effect", victim.id))


def _first_blood(run: Run, victim: Person, dice: Faces) -> tuple[tuple[damage.Placement, ...], tuple[Working, ...]]:
    roll, seen = run.roll("which stat (1-2 STR, 3-4 DEX, 5-6 END)", victim), list[int]()
    placements = damage.first_blood(victim.wounds.current, dice, lambda stats: damage.rolled_stat(stats, roll, seen))
    return placements, tuple(map(damage.stat_working, seen))


def _chosen(run: Run, victim: Person, dice: Faces) -> tuple[damage.Placement, ...]:
    stats = victim.wounds.current
    best = damage.automatic(stats, dice)
    if not victim.seat or len(living(stats)) == 1 or sum(dice) >= sum(stats):
        return best
    prompt = AskPlace(default=Place(tuple(placed.stat for placed in best)), person=victim.id, dice=dice)
    return damage.assigned(stats, dice, run.ask_for(Place, victim.seat, "place", prompt).stats)


def special_effect(run: Run, victim: Person) -> None:
    suggestion = suggested_effect(victim.wounds, run.classic)
    prompt = AskEffect(default=Effect(suggestion), person=victim.id, suggestion=suggestion)
    if text := words(run.ask_for(Effect, run.terms.director, "effect", prompt).text, "An effect"):
        run.update(victim, body=replace(victim.wounds, effects=(*victim.wounds.effects, text)[-MOST_EFFECTS:]))
        run.say(f"Natural doubles on {victim.name}: {text}", "down", on=victim.id)
