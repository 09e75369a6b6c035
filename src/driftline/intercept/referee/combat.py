"""Step 7: each ship's attacks, and each hit from defence to damage."""

from msgspec.structs import replace

from driftline.core.dice import Roll
from driftline.core.errors import IllegalError
from driftline.core.game import REFEREE
from driftline.core.working import Working, total_of
from driftline.intercept.messages import prompts, reports
from driftline.intercept.messages.orders import Defend, Fire, Locate, Proceed
from driftline.intercept.planning.attacks import (
    attack_options,
    check_fire,
    default_fire,
    ram_options,
    solve,
    worth_asking,
)
from driftline.intercept.planning.standing import best_part, check_defence, least_harmful_part, standing_defence
from driftline.intercept.planning.stations import gunner_of
from driftline.intercept.referee import events
from driftline.intercept.referee.flight import ranked
from driftline.intercept.referee.harm import take_harm
from driftline.intercept.referee.play import Play, answer
from driftline.intercept.referee.state import BattleJob, Strike
from driftline.intercept.referee.tracking import end_volleys, gain_tracks, tell_the_tracked, true_id
from driftline.intercept.rules import hits
from driftline.intercept.rules.armament import TRAITS, guards_against
from driftline.intercept.rules.attack import as_hit, defence_task, lowered
from driftline.intercept.rules.damage import Harm, location_of, passed_on, roll_blow
from driftline.intercept.rules.ship import Ship
from driftline.intercept.rules.tables import Rules
from driftline.intercept.rules.tasks import attempt, degree_of
from driftline.intercept.rules.weapons import defenders, gunnery, spent


def combat_step(play: Play, _: BattleJob) -> None:
    armed = [BattleJob("attack", ship.side, ship.id) for ship in ranked(play) if play.views[ship.side].tracks]
    if armed:
        play.next([*armed, BattleJob("reveal-firers")])


def attack(play: Play, job: BattleJob) -> None:
    view, ship, order = play.views[job.seat], play.state.ships[job.ship], answer(job, Fire)
    if order is None:
        options, rams = attack_options(view, ship), ram_options(view, ship)
        if (options or rams) and not play.script_of(job.seat):
            order = default_fire(view, options)
            if worth_asking(view, ship, options + rams):
                order = play.ask(job, "combat", prompts.AttackPrompt, order, ship=ship.id, options=options, rams=rams)
    if order is not None:
        play.next([BattleJob("shoot", job.seat, ship.id, attack=each) for each in check_fire(view, ship, order)])


def shoot(play: Play, job: BattleJob) -> None:
    state, order = play.state, job.attack
    assert order is not None
    ship, rules = state.ships[job.ship], state.setup.rules
    try:
        solution = solve(play.views[job.seat], ship, order)
    except IllegalError:
        # An earlier attack of the same order has destroyed the target, so this weapon holds its fire.
        return
    target, aimed = state.ships[true_id(state, job.seat, order.target)], solution.aim
    tag = "ram" if order.ram else order.volley or str(order.weapons[0])
    working = attempt(rules, aimed.task, order.pool, play.roller(ship, f"attack:{tag}"))
    stores, duty = spent(ship, order.weapons, order.pool)
    play.change(ship.id, stores=stores, duty=duty)
    fired = events.Attacked(
        attacker=ship.id,
        target=target.id,
        volley=order.volley,
        weapon=solution.name,
        weapon_kind=solution.kind,
        nuclear=solution.nuclear,
        count=len(solution.weapons) or 1,
        pen=aimed.pen,
        dam=aimed.dam,
        working=working,
    )
    play.emit(fired)
    if solution.traits.gives_away:
        play.update(firers=(*state.firers, (ship.id, target.side)))
    if order.volley:
        end_volleys(play, [(state.volleys[order.volley], "attacked")])
    if hit := as_hit(degree_of(working)):
        strike = Strike(
            attacker=ship.id,
            target=target.id,
            tag=tag,
            kind=solution.kind,
            nuclear=solution.nuclear,
            recoil=solution.recoil,
            origin=solution.origin,
            vector=solution.vector,
            pen=aimed.pen,
            dam_terms=aimed.dam_terms,
            hit=hit,
            seen_as=state.sides[target.side].tracks.get(order.volley or ship.id),
        )
        play.update(strike=strike)
        rest = (
            BattleJob("effects", REFEREE)
            if rules.options.stop_at_hit
            else BattleJob("roll-location", job.seat, ship.id)
        )
        guards = guards_against(strike.kind, strike.nuclear)
        play.next([*[BattleJob("defend", target.side, target.id, guard) for guard in guards], rest])


def _live_strike(play: Play) -> Strike | None:
    """None once a defence has turned the hit aside, or an override has removed its target."""
    strike = play.state.strike
    return strike if strike and not play.state.ships[strike.target].record.gone else None


def defend(play: Play, job: BattleJob) -> None:
    strike, ship, standing = _live_strike(play), play.state.ships[job.ship], play.views[job.seat].standing
    if strike is None or not strike.seen_as:
        return
    # A job that was saved before there were dampers names no kind.
    guard = next(kind for kind in guards_against(strike.kind, strike.nuclear) if job.subject in (kind, ""))
    if not (able := defenders(ship, guard, strike.origin)):
        return
    order = answer(job, Defend)
    if order is None:
        order = standing_defence(standing, ship, able)
        if "defence" in standing.ask or any(gunner_of(ship, index) in standing.stations for index in able):
            facts = {"by": strike.seen_as, "against": strike.kind, "hit": strike.hit, "vector": strike.vector}
            facts["nuclear"] = strike.nuclear
            order = play.ask(job, "combat", prompts.DefendPrompt, order, ship=ship.id, weapons=able, **facts)
    if order is None or not order.weapons:
        return
    check_defence(ship, able, order)
    rules = play.state.setup.rules
    task = defence_task(rules, gunnery(ship, order.weapons), strike.vector)
    working = attempt(rules, task, order.pool, play.roller(ship, f"defence:{order.weapons[0]}"))
    stores, duty = spent(ship, order.weapons, order.pool)
    play.change(ship.id, stores=stores, duty=duty)
    play.aboard(reports.Rolled(ship.id, working))
    hit = lowered(rules, strike.hit, degree_of(working))
    if hit != strike.hit:
        play.emit(events.Defended(strike, hit))
        play.update(strike=replace(strike, hit=hit) if hit else None)


def effects(play: Play, job: BattleJob) -> None:
    strike, met = _live_strike(play), play.state.strike
    if strike and job.order is None:
        play.ask(job, "combat", prompts.EffectsPrompt, Proceed(), ship=strike.target, hit=strike.hit)
        return
    if strike and strike.target != strike.attacker:
        play.update(blame={**play.state.blame, strike.target: play.state.ships[strike.attacker].side})
    play.update(strike=None)
    # The override may have removed the target, and the rammer is hurt all the same.
    if met and met.recoil:
        play.update(strike=replace(met, target=met.attacker, recoil=()))
        play.next([BattleJob("effects", REFEREE)])


def roll_location(play: Play, job: BattleJob) -> None:
    strike, rules = _live_strike(play), play.state.setup.rules
    if strike is None:
        return
    ship, target = play.state.ships[job.ship], play.state.ships[strike.target]
    exposed = hits.exposure(rules, target, strike.origin, TRAITS[strike.kind].collides)
    parts, located = hits.roll_location(rules, exposed, strike.hit, play.roller(ship, f"hit location:{strike.tag}"))
    play.update(strike=replace(strike, parts=parts, located=located))
    chooser = target if hits.target_picks(rules, strike.hit) else ship
    play.next([BattleJob("locate", chooser.side, chooser.id), BattleJob("damage", job.seat, ship.id)])


def locate(play: Play, job: BattleJob) -> None:
    strike, view, order = _live_strike(play), play.views[job.seat], answer(job, Locate)
    if strike is None or len(strike.parts) == 1:
        return
    if order is None:
        if job.ship == strike.target:
            name, part = job.ship, least_harmful_part(view.ships[job.ship], strike.parts)
        else:
            name = play.state.sides[job.seat].tracks[strike.target]
            part = best_part(view, view.tracks[name], strike.parts, strike.pen, strike.hit)
        order = Locate(part=part)
        if "location" in view.standing.ask and view.ships[job.ship].fighting:
            order = play.ask(
                job, "combat", prompts.LocatePrompt, order, target=name, hit=strike.hit, parts=strike.parts
            )
    if order is None:
        return
    if order.part not in strike.parts:
        raise IllegalError(f"This hit may land on: {', '.join(strike.parts)}.")
    play.update(strike=replace(strike, parts=(order.part,)))


def damage(play: Play, job: BattleJob) -> None:
    strike, rules = _live_strike(play), play.state.setup.rules
    play.update(strike=None)
    if strike is None:
        return
    ship, target, part = play.state.ships[job.ship], play.state.ships[strike.target], strike.parts[0]
    harm, workings = _harm(rules, strike, ship, target, play.roller(ship, f"damage:{strike.tag}"))
    level, onward = (harm.level, passed_on(target.damage, harm)) if harm else ("none", "none")
    play.emit(events.Struck(strike=strike, part=part, level=level, passed_on=onward, workings=workings))
    if level != "none" and target.fighting:
        play.update(blame={**play.state.blame, target.id: ship.side})
    if harm:
        take_harm(play, target, harm)
    if strike.recoil:
        _recoil(play, strike, target, ship)


def _recoil(play: Play, strike: Strike, rammed: Ship, ship: Ship) -> None:
    """Only the rammer's side learns of it."""
    back = replace(strike, pen=total_of(strike.recoil), dam_terms=strike.recoil)
    harm, workings = _harm(play.state.setup.rules, back, rammed, ship, play.roller(ship, "collision damage"))
    level = harm.level if harm else "none"
    play.aboard(reports.Hurt(ship=ship.id, cause="collision", part=strike.parts[0], level=level, workings=workings))
    if harm:
        take_harm(play, ship, harm)


def _harm(rules: Rules, strike: Strike, by: Ship, target: Ship, roll: Roll) -> tuple[Harm | None, tuple[Working, ...]]:
    """None where the armour stops it."""
    part = strike.parts[0]
    arm = hits.armour(target, part)
    workings = (*([strike.located] if strike.located else []), *hits.penetration(rules, strike.pen, arm, strike.hit))
    if not hits.penetrates(rules, strike.pen, arm, strike.hit):
        return None, workings
    blow = hits.weapon_blow(rules, strike.hit, hits.damage_terms(rules, strike.dam_terms, by.design, target.design))
    harm = roll_blow(rules, blow, part, location_of(target.design, part), roll)
    return harm, (*workings, harm.working)


def reveal_firers(play: Play, _: BattleJob) -> None:
    firers = play.state.firers
    if not firers:
        return
    play.update(firers=())
    for side in play.state.sides:
        gain_tracks(play, side, [firer for firer, victim in firers if victim == side])
    tell_the_tracked(play)
