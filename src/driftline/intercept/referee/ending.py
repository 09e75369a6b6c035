"""Step 8: heat, continuing damage, repairs, fuel, jumps and victory."""

from msgspec.structs import replace

from driftline.core.game import Result
from driftline.intercept.messages import prompts, reports
from driftline.intercept.messages.orders import Repair
from driftline.intercept.planning.standing import check_repairs, standing_repairs
from driftline.intercept.planning.stations import station
from driftline.intercept.referee import events
from driftline.intercept.referee.fuelling import hand_over, run_machines, skim
from driftline.intercept.referee.goals import keep_score, scores, verdict
from driftline.intercept.referee.harm import depart, set_damage, set_out, suffer
from driftline.intercept.referee.lessons import mark_lesson
from driftline.intercept.referee.play import Play, answer
from driftline.intercept.referee.puzzles import mark_puzzle
from driftline.intercept.referee.state import BattleJob
from driftline.intercept.referee.story import carry_on
from driftline.intercept.referee.tracking import end_volleys, in_order_of_appearance
from driftline.intercept.rules.attack import as_hit
from driftline.intercept.rules.checking import story_of
from driftline.intercept.rules.control import orphaned
from driftline.intercept.rules.damage import UNHARMED, burned, with_wound
from driftline.intercept.rules.heat import heat_on
from driftline.intercept.rules.helm import can_ever_thrust
from driftline.intercept.rules.jump import may_jump, prepared
from driftline.intercept.rules.movement import skimmed_hovering
from driftline.intercept.rules.repair import jury_rig_task, jury_rigged, repair_crews, riggable
from driftline.intercept.rules.ship import Ship
from driftline.intercept.rules.space import body_at, heat_of
from driftline.intercept.rules.tasks import attempt, degree_of
from driftline.intercept.rules.weapons import can_ever_attack

_CLOSE = (BattleJob("close-turn"),)
_NEXT_TURN = (BattleJob("helm-step"),)


def end_step(play: Play, _: BattleJob) -> None:
    state = play.state
    hot = heat_of(state.setup.rules, state.space.sun) > 0
    ships = [ship for ship in state.ships.values() if not ship.record.gone and (hot or ship.damage.parts)]
    heating, burning = [], []
    for ship in in_order_of_appearance(ships):
        if hot:
            heating.append(BattleJob("heat", ship.side, ship.id))
        for part, wound in ship.damage.parts.items():
            if wound.continuing:
                burning.append(BattleJob("burn", ship.side, ship.id, part))
    play.next([*heating, *burning, BattleJob("repair-step"), *_CLOSE] if ships else _CLOSE)


def heat(play: Play, job: BattleJob) -> None:
    suffer(play, job.ship, heat_on(play.state.setup.rules, play.state.space, play.state.ships[job.ship]), "heat")


def burn(play: Play, job: BattleJob) -> None:
    ship, part = play.state.ships[job.ship], job.subject
    old = ship.damage.parts.get(part, UNHARMED)
    if ship.record.gone or not old.continuing:
        return
    new, working = burned(play.state.setup.rules, old, play.roller(ship, f"continuing damage:{part}"))
    level = "none" if new.level == old.level else new.level
    play.aboard(reports.Hurt(ship=ship.id, cause="continuing", part=part, level=level, workings=(working,)))
    if new != old:
        set_damage(play, ship.id, with_wound(ship.design, ship.damage, part, new))


def repair_step(play: Play, _: BattleJob) -> None:
    play.together([BattleJob("repair", ship.side, ship.id) for ship in play.state.ships.values() if ship.damage.parts])


def repair(play: Play, job: BattleJob) -> None:
    view, ship, order = play.views[job.seat], play.state.ships[job.ship], answer(job, Repair)
    rules = view.briefing.rules
    if not (parts := riggable(rules, ship)) or not (crews := repair_crews(ship)):
        return
    if order is None:
        order = standing_repairs(view, ship)
        manned = station(ship.id, "engineer") in view.standing.stations
        if manned or ("repair" in view.standing.ask and len(parts) > crews):
            order = play.ask(job, "end", prompts.RepairPrompt, order, ship=ship.id, parts=parts, crews=crews)
        if order is None:
            return
    else:
        check_repairs(view, ship, order)
    for part in order.parts:
        # The crews work at the same time, so each task is set by the damage as it was.
        working = attempt(rules, jury_rig_task(rules, ship, part), 0, play.roller(ship, f"jury-rig:{part}"))
        play.aboard(reports.Rolled(ship.id, working))
        if as_hit(degree_of(working)):
            set_damage(play, ship.id, jury_rigged(play.state.ships[ship.id], part))


def close_turn(play: Play, _: BattleJob) -> None:
    state = play.state
    if state.volleys:
        spent = [v for v in state.volleys.values() if v.endurance <= 0 or body_at(state.space, v.course.at)]
        end_volleys(play, [(v, "ran out" if v.endurance <= 0 else "struck the planet") for v in spent])
    rules = state.setup.rules
    if state.docked or [ship for ship in state.ships.values() if ship.record.carrier]:
        hand_over(play)
    staying: list[Ship] = []
    leaving: list[Ship] = []
    for ship in state.ships.values():
        if ship.fighting:
            if skimmed := skimmed_hovering(rules, state.space, ship):
                skim(play, ship.id, ship.course.at, skimmed)
            stores = play.state.ships[ship.id].stores
            if ship.course.landed or state.space.debris or stores.water or stores.ammonia or stores.methane:
                run_machines(play, ship.id)
            now = play.state.ships[ship.id]
            if now.course.jumping or now.record.jump_turns:
                now = _count_preparation(play, now)
            (leaving if now.record.jump_turns and may_jump(rules, state.space, now) else staying).append(now)
    for ship in in_order_of_appearance(leaving):
        depart(play, ship.id, "jumped")
    for ship in staying:
        _count_helplessness(play, ship)
    keep_score(play)
    if story_of(state.setup).moves:
        carry_on(play, coming=state.turn + 1)
    if state.setup.puzzle:
        result = mark_puzzle(state.setup.puzzle, play.state)
    else:
        result = mark_lesson(play) if state.setup.scenario.lessons else verdict(play.state, turn_ended=True)
    if result:
        end_game(play, result)
    else:
        play.update(turn=state.turn + 1, typed={})
        play.next(_NEXT_TURN)


def _count_preparation(play: Play, ship: Ship) -> Ship:
    later = prepared(ship)
    return ship if later is ship else play.change(ship.id, record=later.record)


def _count_helplessness(play: Play, ship: Ship) -> None:
    if _helpless(play, ship):
        limit = play.state.setup.rules.damage.helpless_turns
        turns = min(ship.record.helpless_turns + 1, limit)
        play.change(ship.id, record=replace(ship.record, helpless_turns=turns))
        if turns == limit:
            set_out(play, ship.id, "crippled")
    elif ship.record.helpless_turns:
        play.change(ship.id, record=replace(ship.record, helpless_turns=0))


def _helpless(play: Play, ship: Ship) -> bool:
    state = play.state
    if ship.record.uncontrolled and orphaned(ship, state.ships.values()):
        return True
    if can_ever_thrust(state.setup.rules, state.space, ship):
        return False
    if can_ever_attack(ship, guiding=any(volley.ship == ship.id for volley in state.volleys.values())):
        return False
    # A hull built with neither drive nor weapon wants for nothing.
    return bool(ship.design.drive.g) or any(weapon.traits.attacks for weapon in ship.design.weapons)


def end_game(play: Play, result: Result) -> None:
    play.update(result=result, strike=None)
    play.agenda, play.queues = (), {}
    play.emit(events.Ended(result, scores(play.state)))
