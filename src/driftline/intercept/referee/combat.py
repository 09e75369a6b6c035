"""Step 7: each ship's attacks, and each hit from defence to damage."""

from msgspec.structs import replace

from driftline.core.errors import IllegalError
from driftline.core.game import REFEREE
from driftline.intercept.messages import prompts, reports
from driftline.intercept.messages.orders import Defend, Fire, Locate, Proceed
from driftline.intercept.planning.attacks import attack_options, check_fire, default_fire, solve, worth_asking
from driftline.intercept.planning.standing import best_part, check_defence, least_harmful_part, standing_defence
from driftline.intercept.referee import events
from driftline.intercept.referee.flight import ranked
from driftline.intercept.referee.harm import take_harm
from driftline.intercept.referee.play import Play, answer
from driftline.intercept.referee.state import BattleJob, Strike
from driftline.intercept.referee.tracking import end_volleys, gain_tracks, tell_the_tracked, true_id
from driftline.intercept.rules import hits
from driftline.intercept.rules.attack import as_hit, defence_task, lowered, weapon_name
from driftline.intercept.rules.damage import location_of, passed_on, roll_blow
from driftline.intercept.rules.tasks import attempt, degree_of
from driftline.intercept.rules.weapons import defenders, gunnery, spent


def combat_step(play: Play, _: BattleJob) -> None:
    armed = [BattleJob("attack", ship.side, ship.id) for ship in ranked(play) if play.views[ship.side].tracks]
    if armed:
        play.next([*armed, BattleJob("reveal-firers")])


def attack(play: Play, job: BattleJob) -> None:
    view, ship, order = play.views[job.seat], play.state.ships[job.ship], answer(job, Fire)
    if order is None and (options := attack_options(view, ship)):
        order = default_fire(view, options)
        if worth_asking(view, ship, options):
            order = play.ask(job, "combat", prompts.AttackPrompt, order, ship=ship.id, options=options)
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
    tag = order.volley or str(order.weapons[0])
    working = attempt(rules, aimed.task, order.pool, play.roller(ship, f"attack:{tag}"))
    stores, duty = spent(ship, order.weapons, order.pool)
    play.change(ship.id, stores=stores, duty=duty)
    fired = events.Attacked(
        attacker=ship.id,
        target=target.id,
        volley=order.volley,
        weapon=weapon_name(solution.weapon),
        weapon_kind=solution.weapon.kind,
        count=len(solution.weapons),
        pen=aimed.pen,
        dam=aimed.dam,
        working=working,
    )
    play.emit(fired)
    if solution.weapon.traits.gives_away:
        play.update(firers=(*state.firers, (ship.id, target.side)))
    if order.volley:
        end_volleys(play, [(state.volleys[order.volley], "attacked")])
    if hit := as_hit(degree_of(working)):
        strike = Strike(
            attacker=ship.id,
            target=target.id,
            tag=tag,
            kind=solution.weapon.kind,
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
        play.next([BattleJob("defend", target.side, target.id), rest])


def _live_strike(play: Play) -> Strike | None:
    """None once a defence has turned the hit aside, or an override has removed its target."""
    strike = play.state.strike
    return strike if strike and not play.state.ships[strike.target].record.gone else None


def defend(play: Play, job: BattleJob) -> None:
    strike, ship, standing = _live_strike(play), play.state.ships[job.ship], play.views[job.seat].standing
    able = defenders(ship, strike.kind, strike.origin) if strike and strike.seen_as else ()
    if strike is None or not able:
        return
    order = answer(job, Defend)
    if order is None:
        order = standing_defence(standing, ship, able)
        if "defence" in standing.ask:
            facts = {"by": strike.seen_as, "against": strike.kind, "hit": strike.hit, "vector": strike.vector}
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
    strike = _live_strike(play)
    if strike and job.order is None:
        play.ask(job, "combat", prompts.EffectsPrompt, Proceed(), ship=strike.target, hit=strike.hit)
        return
    if strike:
        play.update(blame={**play.state.blame, strike.target: play.state.ships[strike.attacker].side})
    play.update(strike=None)


def roll_location(play: Play, job: BattleJob) -> None:
    strike, rules = _live_strike(play), play.state.setup.rules
    if strike is None:
        return
    ship, target = play.state.ships[job.ship], play.state.ships[strike.target]
    exposed = hits.exposure(rules, target, strike.origin)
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
    arm = hits.armour(target, part)
    workings = (*([strike.located] if strike.located else []), *hits.penetration(rules, strike.pen, arm, strike.hit))
    if not hits.penetrates(rules, strike.pen, arm, strike.hit):
        play.emit(events.Struck(strike=strike, part=part, level="none", passed_on="none", workings=workings))
        return
    blow = hits.weapon_blow(rules, strike.hit, hits.damage_terms(rules, strike.dam_terms, ship.design, target.design))
    harm = roll_blow(rules, blow, part, location_of(target.design, part), play.roller(ship, f"damage:{strike.tag}"))
    onward, workings = passed_on(target.damage, harm), (*workings, harm.working)
    play.emit(events.Struck(strike=strike, part=part, level=harm.level, passed_on=onward, workings=workings))
    if harm.level != "none" and target.fighting:
        play.update(blame={**play.state.blame, target.id: ship.side})
    take_harm(play, target, harm)


def reveal_firers(play: Play, _: BattleJob) -> None:
    firers = play.state.firers
    if not firers:
        return
    play.update(firers=())
    for side in play.state.sides:
        gain_tracks(play, side, [firer for firer, victim in firers if victim == side])
    tell_the_tracked(play)
