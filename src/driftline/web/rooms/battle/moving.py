"""The move: every square in reach, with all that follows from it."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from driftline.core.jsonable import to_json
from driftline.core.words import capitalised, counted, term
from driftline.draw.chart import plans
from driftline.draw.chart.geometry import line
from driftline.intercept.messages.orders import Move
from driftline.intercept.messages.prompts import MovePrompt
from driftline.intercept.messages.view import Track, View
from driftline.intercept.planning.attacks import attack_odds, attack_options, ram_options, solve
from driftline.intercept.planning.moves import Option, is_safe, move_options, plot_move
from driftline.intercept.planning.outlook import aerobrake_odds, after_drift, after_move, course_after_drift
from driftline.intercept.rules.arcs import bears
from driftline.intercept.rules.attack import weapon_name
from driftline.intercept.rules.control import in_control
from driftline.intercept.rules.courses import Coast, coast
from driftline.intercept.rules.debris import debris_hazard
from driftline.intercept.rules.feats import Feat, why_ruled_out
from driftline.intercept.rules.goals import Jump
from driftline.intercept.rules.grid import FACINGS, ZERO, distance, turned
from driftline.intercept.rules.hangars import craft_aboard
from driftline.intercept.rules.hazards import crash, hazard_odds
from driftline.intercept.rules.heat import heat_on
from driftline.intercept.rules.helm import g_this_turn, matched, most_drag, why_no_float
from driftline.intercept.rules.jump import outside_jump_limits
from driftline.intercept.rules.movement import MISHAPS, Plot, skimmed_from, skimmed_hovering
from driftline.intercept.rules.ship import Course, Ship, Stance, volley_name
from driftline.intercept.rules.space import air_at, body_at, drift_of, heat_of, sunlit
from driftline.intercept.rules.terms import DISABLED, Face, Level
from driftline.intercept.rules.weapons import why_disarmed, why_no_shot, why_unready
from driftline.web.battle.words import Remark, burn_words, name_of, volume
from driftline.web.rooms.battle.draft import DraftOrder, Panel, problem_with
from driftline.web.rooms.battle.goals import meanings, offers_jump
from driftline.web.rooms.battle.lessons import lesson_remark
from driftline.web.rooms.battle.places import docking_words, givers, landing_site, place_remarks
from driftline.web.rooms.battle.planning import scan_follows
from driftline.web.rooms.battle.stances import switches

_TURNS_AHEAD = 6
# The exact odds of a shot from each square are worked out only for this many squares.
_MOST_PRICED = 70
_FLOATER = {"auto": None, "on": True, "off": False}
_FACES: tuple[Face, ...] = ("darkside", "sunside")


class Choice(NamedTuple):
    """A lit square. `verdict` is the one thing that most needs saying of it, and gives it its colour."""

    move: Move
    plot: Plot
    title: str
    ahead: Coast
    verdict: Remark | None
    remarks: list[Remark]
    risks: dict[str, dict[Level, Fraction]]
    target: Track | None
    shots: list[tuple[str, Fraction]]


def move_panel(view: View, prompt: MovePrompt, draft: DraftOrder) -> Panel:
    ship = view.ships[prompt.ship]
    proposal = draft.proposal(Move)
    if proposal and problem_with(plot_move, view, ship, proposal):
        proposal = None
    first = proposal or prompt.default
    partners = _partners(view, ship, first)
    craft = craft_aboard(ship, view.ships.values())
    base = _manner(ship, first, draft, partners, craft)
    drifted = drift_of(view.space, ship.course)
    may_float = not why_no_float(ship, view.turn, drifted.pull, ship.stance.power and not ship.course.landed)
    floater = draft.word("floater", _FLOATER, "auto") if may_float else "auto"
    options = {option.plot.course.at: option for option in move_options(view, ship, base, _FLOATER[floater])}
    opening = replace(
        base, thrust=first.thrust, second_thrust=first.second_thrust, floating=first.floating, brake_to=first.brake_to
    )
    if not draft.has("facing"):
        opening = replace(opening, facing=first.facing)
    start = next(iter(options), None)
    if _FLOATER[floater] in (None, opening.floating) and not problem_with(plot_move, view, ship, opening):
        planned = plot_move(view, ship, opening)
        start = planned.course.at
        options[start] = Option(opening, planned)
    tracks = [after_drift(view, track) for track in view.tracks.values() if not track.surrendered]
    if (lesson := view.current_lesson) and lesson.turns and lesson.goal != "hit":
        # Arcs and ranges would only clutter a lesson in which nobody shoots.
        tracks = []
    choices = [_choice(view, ship, option, tracks, len(options) <= _MOST_PRICED) for option in options.values()]
    if feat := view.briefing.puzzle:
        choices = [_unaided(view, feat, ship, choice) for choice in choices]
    facing, hot = base.facing or ship.course.facing, heat_of(view.rules, view.space.sun) > 0
    facts = {
        "ship": ship,
        "base": base,
        "choices": choices,
        "problem": None if choices else problem_with(plot_move, view, ship, replace(base, floating=floater == "on")),
        "floater": floater if may_float else None,
        "g": g_this_turn(view.rules, view.space, ship, view.turn, ship.stance.power),
        "landing": landing_site(view, ship),
        "craft": craft,
        "givers": givers(view, ship, partners),
        "docking": docking_words(view, ship, base.dock) if base.dock else "",
        "hot": hot,
        "scan_follows": any(scan_follows(view, choice.plot) for choice in choices),
        "plant_out": ship.damage.power in DISABLED,
        "stances": switches(view, ship, base, hot),
        "may_jump": offers_jump(view, ship),
        "must_jump": any(isinstance(goal.now, Jump) for goal in view.goals),
        "partners": partners,
        "turn_keys": {turned(facing, -1): "q", turned(facing, 1): "e"},
        "unmoved": [label for label, track in view.tracks.items() if track.course.turn < view.turn],
    }
    spots = [_spot(view, index, it, it.plot.course.at == start, len(choices)) for index, it in enumerate(choices)]
    signs = [plans.sign(choice.plot.course.at, choice.verdict.tone) for choice in choices if choice.verdict]
    previews = [_preview(view, ship, index, choice) for index, choice in enumerate(choices)]
    soon = [at for choice in choices if choice.plot.course.at == start for at in choice.ahead.path[:1]]
    focus = [ship.course.at, *options, *soon]
    return Panel(
        facts,
        [*spots, *signs, plans.drift_square(drifted.at, named=bool(view.briefing.lessons) or view.turn <= 3)],
        previews,
        focus,
        list(options),
    )


def _partners(view: View, ship: Ship, first: Move) -> list[str]:
    """The ships that it could dock with this turn."""
    friends = {key: other for key, other in view.ships.items() if key != ship.id and not other.record.gone}
    courses = {key: other.course for key, other in (view.tracks | friends).items()}
    # Equal vectors that end on one square began on one square.
    began = {key: course.last if course.turn == view.turn else course.at for key, course in courses.items()}
    return [key for key, at in began.items() if at == ship.course.at or key == first.dock]


def _manner(ship: Ship, first: Move, draft: DraftOrder, partners: list[str], craft: list[Ship]) -> Move:
    """All of a move but its square."""
    old = first.stance or ship.leg.ordered
    power = not draft.flag("dark", not old.power)
    stance = Stance(
        popped_in=draft.flag("popped", old.popped_in),
        power=power,
        radiators=not power and draft.flag("radiators", old.radiators),
    )
    return Move(
        stance=stance,
        roll=draft.flag("roll", first.roll),
        facing=next((facing for facing in FACINGS if facing == draft.word("facing", FACINGS, "")), None),
        landing=draft.word("landing", _FACES, first.landing),
        dock=draft.word("dock", ["", *partners], first.dock or "") or None,
        launch=tuple(it.id for it in craft if draft.flag(f"launch.{it.id}", it.id in first.launch)),
    )


def _spot(view: View, index: int, choice: Choice, first: bool, choices: int) -> str:
    verdict = choice.verdict
    return plans.spot(
        choice.plot.course.at,
        f"lit {verdict.tone if verdict else 'ours'}",
        note=index,
        send=to_json(choice.move).decode(),
        scans="" if scan_follows(view, choice.plot) else None,
        first="" if first else None,
        warning=verdict.text if verdict and verdict.tone == "danger" and choices > 1 else None,
    )


def _preview(view: View, ship: Ship, index: int, choice: Choice) -> str:
    course = choice.plot.course
    moved = after_move(ship, choice.plot)
    arcs = plans.arcs(view.rules, moved) if choice.target and not why_disarmed(moved) else ""
    bearing = line([course.at, choice.target.course.at], "bearing") if choice.target else ""
    # A ship that holds still needs no ghost, which would only hide it.
    still = (course.at, course.facing) == (ship.course.at, ship.course.facing) and not course.thrusting
    ghost = "" if still else plans.ghost(ship.course.at, course)
    return plans.preview(index, [arcs, bearing, plans.course_ahead(course.at, choice.ahead), ghost])


def _choice(view: View, ship: Ship, option: Option, tracks: list[Track], priced: bool) -> Choice:
    move, planned = option
    course, moved = planned.course, after_move(ship, planned)
    flying = planned.ending == "flying"
    ahead = coast(view.space, course.at, course.vector, _TURNS_AHEAD if flying and not course.anchored else 0)
    risks = {}
    if planned.aerobrake:
        risks["Aerobrake damage"] = aerobrake_odds(view, ship, planned.aerobrake, {ship.helm.result: Fraction(1)})
    if rubble := debris_hazard(view.rules, view.space, ship.design.hull, ship.course.at, course.at, ship.helm.result):
        risks["Debris damage"] = hazard_odds(view.rules, rubble)
    if planned.ending == "crashed":
        risks["Crash damage to the Hull"] = hazard_odds(view.rules, crash(view.rules, planned.crash_speed))
    if heat := heat_on(view.rules, view.space, moved):
        risks["Heat damage this turn"] = hazard_odds(view.rules, heat)
    meant = [(it.final, Remark("good" if it.helps else "warn", it.text)) for it in meanings(view, ship, planned)]
    settled = next((remark for final, remark in meant if final), None)
    verdict = settled or _verdict(view, ship, planned, ahead)
    if rubble and not (verdict and verdict.tone == "danger"):
        verdict = Remark("warn", f"Crosses debris at speed {distance(course.vector)}, which is a damage roll.")
    others = {track.label: track.course for track in tracks} | _friends(view, ship)
    alongside = [key for key, other in others.items() if matched(other, course) and not course.docked]
    remarks = [remark for final, remark in meant if not final]
    remarks += _remarks(view, moved, planned, ahead, quiet=verdict is not None)
    remarks += place_remarks(view, moved, planned)
    if move.dock and move.dock in alongside and not verdict:
        verdict = Remark("good", f"Matches course with {name_of(view, move.dock)}, to dock.")
    elif alongside:
        remarks.append(Remark("good", f"Matches course with {name_of(view, alongside[0])}: you could dock."))
    elif met := next((track for track in tracks if track.course.at == course.at), None):
        remarks.append(Remark("plain", f"On {met.label}'s square. Follow it next turn, and you can dock."))
    shots = []
    target = min(tracks, key=lambda track: distance(track.course.at, course.at), default=None)
    if target and planned.ending not in ("off-sheet", "swallowed"):
        remarks.append(Remark("plain", f"Range {distance(target.course.at, course.at)} to {target.label}."))
        aimed = replace(view, tracks={target.label: target}, volleys={})
        attacks = attack_options(aimed, moved) + ram_options(aimed, moved)
        for attack in attacks if priced else ():
            name = solve(aimed, moved, attack).name
            shots.append((name, attack_odds(aimed, moved, attack).harm))
        if not attacks:
            remarks[-1] = Remark("plain", f"{remarks[-1].text} {_why_no_fire(view, moved, target)}")
        remarks += _guidance(view, moved, tracks)
    if ship.design.unmanned and not in_control(view.rules, moved, view.ships.values()):
        remarks.append(Remark("warn", "Beyond control range: it drifts next turn, unless a friend closes."))
    return Choice(move, planned, _title(ship, move, planned), ahead, verdict, remarks, risks, target, shots)


def _unaided(view: View, feat: Feat, ship: Ship, choice: Choice) -> Choice:
    """In a puzzle a square says what this move does, and nothing of what could follow it."""
    planned, mishap = choice.plot, why_ruled_out(feat, view.space, choice.plot.course)
    verdict = choice.verdict if planned.ending in MISHAPS else None
    if mishap and not verdict:
        verdict = Remark("danger", "This move ends on a body, which fails the puzzle.")
    remarks = [Remark("plain", f"Turns {planned.leg.steps} of your {counted(ship.helm.steps, 'step')}.")]
    if planned.leg.floating:
        remarks.append(Remark("plain", "The floater cancels gravity's pull."))
    turns_left = min(view.briefing.turns - view.turn, len(choice.ahead.path))
    ahead = coast(view.space, planned.course.at, planned.course.vector, turns_left)
    return choice._replace(ahead=ahead, verdict=verdict, remarks=remarks, target=None, shots=[])


def _friends(view: View, ship: Ship) -> dict[str, Course]:
    """Where each other ship of the side has moved to, or will drift to."""
    others = (other for other in view.ships.values() if other.id != ship.id and not other.record.gone)
    return {other.id: course_after_drift(view, other.course) for other in others}


def _why_no_fire(view: View, moved: Ship, target: Track) -> str:
    if reason := why_disarmed(moved):
        return f"No shot: the ship {reason}."
    for index, weapon in enumerate(moved.design.weapons):
        reason = why_no_shot(view.rules, view.space, moved, weapon, target) or why_unready(moved, index)
        if reason and weapon.traits.direct:
            return f"No shot: the {weapon.mount} {weapon_name(weapon)} {reason}."
    return ""


def _guidance(view: View, moved: Ship, tracks: list[Track]) -> Iterator[Remark]:
    """A volley strikes only while its launcher bears on the target, unless it has a seeker."""
    squares = {track.label: track.course.at for track in tracks}
    for volley in view.volleys.values():
        if volley.ship == moved.id and volley.home in squares:
            launchers = [moved.design.weapons[index] for index in volley.weapons]
            if not any(it.homing or bears(it.mount, moved.course, squares[volley.home]) for it in launchers):
                yield Remark("warn", f"Facing this way, you cannot guide {volley_name(volley.id)} onto {volley.home}.")


def _title(ship: Ship, move: Move, planned: Plot) -> str:
    burn, second = burn_words(move.thrust), burn_words(move.second_thrust)
    deeds = [deed for deed in ("float" * move.floating, burn, "aerobrake" * bool(planned.aerobrake)) if deed]
    if ship.course.landed:
        deeds = ["stay on the ground"] if planned.course.landed else ["take off", *deeds]
    title = ", then ".join(filter(None, (" and ".join(deeds), second))) or (
        "hold still" if planned.course.vector == ZERO else "coast"
    )
    return capitalised(title)


def _verdict(view: View, ship: Ship, planned: Plot, ahead: Coast) -> Remark | None:
    course, speed = planned.course, distance(planned.course.vector)
    match planned.ending:
        case "swallowed":
            return Remark("danger", "This move destroys the ship in the gas giant.")
        case "off-sheet":
            return Remark("danger", "This move leaves the sheet, and the ship is out of the game.")
        case "crashed":
            return Remark("danger", f"This move is a crash, at speed {planned.crash_speed}.")
        case "landed":
            return None if ship.course.landed else Remark("good", f"You land on the {term(course.landed or '')}.")
        case "touchdown":
            moved = after_move(ship, planned)
            g = g_this_turn(view.rules, view.space, moved, view.turn + 1, planned.stance.power)
            if speed <= g:
                return Remark("good", f"Touchdown at speed {speed}. Stop here next turn, and you have landed.")
            if most_drag(view.space, moved):
                return Remark("warn", f"Touchdown at speed {speed}, with {g}G to stop. The rest must be drag.")
            return Remark("danger", f"Touchdown at speed {speed}, with only {g}G to stop: you will crash.")
    leaving = ahead.ending == "off-sheet" and any(it.final for it in meanings(view, ship, planned, "off-sheet"))
    # A timed lesson ends before the ship's course can catch up with it.
    timed = (lesson := view.current_lesson) and lesson.turns
    if leaving or timed or is_safe(view, ship, planned):
        return lesson_remark(view, course)
    if ahead.ending in ("crashed", "touchdown"):
        return Remark("warn", f"After this you cannot pull away from {_in_the_way(view, ahead)}: land, or crash.")
    doom = "falling into the gas giant" if ahead.ending == "swallowed" else "leaving the sheet"
    return Remark("danger", f"After this your drive cannot keep you from {doom}.")


def _in_the_way(view: View, ahead: Coast) -> str:
    body = body_at(view.space, ahead.path[-1]) if ahead.path else None
    return body.name if body and body.kind == "moon" else "the planet"


def _remarks(view: View, moved: Ship, planned: Plot, ahead: Coast, quiet: bool) -> Iterator[Remark]:
    space, course, turns = view.space, planned.course, counted(len(ahead.path), "turn")
    if ahead.ending != "flying" and not quiet:
        fate = {"off-sheet": "leave the sheet", "swallowed": "fall into the gas giant"}
        doom = fate.get(ahead.ending) or f"hit {_in_the_way(view, ahead)}"
        yield Remark("warn", f"Coasting on, you would {doom} in {turns}.")
    if fuel := planned.skimmed + skimmed_hovering(view.rules, space, moved):
        store = skimmed_from(space, course.last)
        yield Remark("good", f"Skims {volume(fuel)} of hull volume in {'fuel' if store == 'hydrogen' else store}.")
    if planned.aerobrake and planned.aerobrake.forced:
        yield Remark("warn", "The air forces you round, so your hull counts one class worse.")
    if planned.leg.second_thrust != ZERO:
        yield Remark("plain", f"Only a split move gets here: it turns twice, and uses {planned.leg.g}G in all.")
    if planned.leg.floating:
        yield Remark("plain", "The floater cancels gravity's pull, which counts as thrusting.")
    if planned.burn:
        yield Remark("plain", f"Burns {planned.burn} of your {moved.stores.reaction_mass} G-turns of reaction mass.")
    if planned.ending == "flying" and air_at(space, course.at) and course.vector != ZERO:
        yield Remark("plain", "Ends in the air, so you may aerobrake next turn.")
    if not sunlit(space, course):
        yield Remark("good", "In shadow, and much harder to see.")
    if (
        course.jumping
        and outside_jump_limits(space, course.at)
        and not any(isinstance(it.now, Jump) for it in view.goals)
    ):
        yield Remark("good", "Outside the jump limit.")
