"""Why a move is the best, or better than another, in a player's words."""

from collections.abc import Iterator

from msgspec.structs import replace

from driftline.bots.admiral.appraisal import against
from driftline.bots.admiral.contrasts import contrasts
from driftline.bots.airmanship import AWAKE, DOOMED, LOST, burns, in_the_air, risk
from driftline.bots.captain.pilot import Merit, Plan, Ratings, Situation
from driftline.bots.errands import Errand, Purpose
from driftline.core.words import counted
from driftline.intercept.messages.orders import Move
from driftline.intercept.messages.view import View
from driftline.intercept.planning.attacks import attack_options
from driftline.intercept.planning.moves import plot_move
from driftline.intercept.planning.outlook import after_drift, after_move
from driftline.intercept.rules.arcs import on_aft_centerline
from driftline.intercept.rules.grid import ZERO, distance, octant, on_sheet, square_name
from driftline.intercept.rules.movement import Plot
from driftline.intercept.rules.ship import Ship
from driftline.intercept.rules.space import blocker, ground_under, in_shadow

_COMPASS = {"n": "north", "e": "east", "s": "south", "w": "west"}
# Each is said only of a move that is as quick as any for that purpose.
_PURPOSES: dict[Purpose, str] = {
    "land": "It is your quickest way to a landing.",
    "skim": "It is your quickest way to a pass through the gas giant's air.",
    "leave": "It is your quickest way off the sheet.",
    "jump": "It is your quickest way to be outside the jump limit.",
    "dock": "It is your quickest way to match course with {quarry}, and dock.",
    "chase": "It is your quickest way to close with {quarry} and match its speed.",
    "flee": "You are outgunned, so it plays for safety against {quarry}.",
    "search": "It heads for where the enemy is most likely to be.",
    "guard": "It is your quickest way to take up a watch.",
    "hold": "It keeps you as near to the scoring zone as any move does.",
    "lurk": "It makes for a place to lie in wait: in the shadow, or with the sun behind you.",
    "escort": "It is your quickest way to keep with the ships that you escort.",
    "reach": "It is your quickest way to where your next step takes you.",
    "shadow": "It keeps {quarry} in sight, from a safe distance.",
    "hide": "It is your quickest way to keep out of the enemy's sight.",
    "drill": "It does most for what this lesson asks.",
    "coast": "This lesson asks you to let the ship drift.",
}
_AIMS: dict[Purpose, str] = dict.fromkeys(_PURPOSES, "on the way to your goal") | {
    "land": "on the way to a landing",
    "skim": "on the way to fuel",
    "jump": "on the way out of the jump limit",
    "dock": "in matching course with {quarry}",
    "chase": "in closing with {quarry}",
    "search": "on the way to where the enemy is most likely to be",
    "guard": "in taking up a watch",
    "hold": "on the way to the scoring zone",
    "escort": "in keeping with the ships that you escort",
}
_DETOURS: dict[Merit, str] = {
    "fire": "gives your weapons a better chance",
    "cover": "exposes you to less fire",
    "sight": "does better at seeing without being seen",
    "outlook": "leaves you better placed for the turns that follow",
    "zone": "ends in the scoring zone",
    "dodge": "keeps you out of reach of the missiles in flight",
    "upkeep": "is easier on the ship",
    "heat": "takes less harm from the sun",
    "safety": "leaves more room to keep clear of planets and edges",
}
_FATES = {"off-sheet": "leaves the sheet", "swallowed": "falls into the gas giant", "crashed": "crashes"}
# A share of the fight that is worth a mention, and a fall in the chance of being tracked that is.
_TELLING = 0.03
_HIDDEN = 0.1
# In turns: the most delay that one move is blamed for.
LATEST = 4


def why_move(view: View, ship: Ship, plan: Plan) -> str:
    planned = plot_move(view, ship, plan.move)
    told = [_manoeuvre(view, ship, plan.move, planned), _choice(view, ship, plan, planned)]
    if planned.ending not in _FATES:
        told += _tactics(view, ship, plan, planned)
        if plan.errand.purpose == "jump" and not (ship.helm.jump or ship.id in view.standing.jump):
            told.append("Prepare the jump too: it takes turns.")
    told += [f"Launch {view.ships[name].name}." for name in plan.move.launch]
    return " ".join(told)


def _way(facing: str) -> str:
    return "-".join(_COMPASS[letter] for letter in facing)


def _ground(view: View, planned: Plot) -> str:
    body = ground_under(view.space, planned.course)
    return body.name if body and (body.rock or body.kind == "moon") else "the planet"


def _manoeuvre(view: View, ship: Ship, move: Move, planned: Plot) -> str:
    at, sheet = planned.course.at, view.space.sheet
    if planned.ending == "landed":
        return "Stay on the ground." if ship.course.landed else f"Come to rest on {_ground(view, planned)}."
    to = f"to {square_name(at, sheet)}" if on_sheet(at, sheet) else "over the edge"
    if thrusts := [thrust for thrust in (move.thrust, move.second_thrust) if thrust != ZERO]:
        words = f"Burn {' and then '.join(f'{distance(it)}G {_way(octant(it))}' for it in thrusts)} {to}"
    else:
        verb = "Aerobrake" if planned.aerobrake else "Float" if move.floating else "Drift"
        words = f"{verb} {to}, facing {_way(planned.course.facing)}"
    return words + (", and roll over." if move.roll else ".")


def _choice(view: View, ship: Ship, plan: Plan, planned: Plot) -> str:
    """The one thing that decided it."""
    errand, airborne = plan.errand, in_the_air(view, ship)
    others = [] if airborne else burns(view, ship)
    if (fate := _FATES.get(planned.ending)) and not (errand.purpose == "leave" and planned.ending == "off-sheet"):
        lost = all(risk(view, ship, errand, it.at, it.vector, it.facing, it.used) == LOST for it in others)
        return f"The ship {fate}: {'no move does better' if lost else 'it is too late to be sure of saving it'}."
    if airborne:
        return "No other move is safer."
    if len({burn.at for burn in others}) == 1:
        return "You can reach no other square."
    course = planned.course
    if risk(view, ship, errand, course.at, course.vector, course.facing, planned.leg.g) >= DOOMED:
        return "It is too late to be sure of saving the ship."
    if plan.detour:
        return f"It is not the quickest way, but it {_DETOURS[plan.detour]}."
    if errand.purpose == "skim" and any(debris.offers for debris in view.space.debris):
        return "It is your quickest way to fuel."
    unnamed = "the other ship" if errand.purpose == "dock" else "the enemy"
    return _PURPOSES[errand.purpose].format(quarry=errand.quarry.label if errand.quarry else unnamed)


def _tactics(view: View, ship: Ship, plan: Plan, planned: Plot) -> Iterator[str]:
    at, tracks = planned.course.at, {label: after_drift(view, track) for label, track in view.tracks.items()}
    if plan.dealt >= _TELLING and attack_options(replace(view, tracks=tracks, volleys={}), after_move(ship, planned)):
        odds = "with the better of the exchange" if plan.dealt > plan.taken else "but expect to be hit"
        yield f"Your weapons should bear, {odds}."
    stance = plan.move.stance or AWAKE
    if stance.popped_in:
        yield "Pop in with your nose to the sun: Sunstance sheds heat."
    if stance.radiators:
        yield "Put the radiators out: they shed heat while the power is off."
    if not stance.power:
        yield "With the power off you are faint to IR, but a drive that needs it is cold next turn."
    if view.current_lesson or plan.seen > plan.seen_at_worst - _HIDDEN:
        return
    nearest = min(view.tracks.values(), key=lambda track: distance(track.course.at, ship.course.at), default=None)
    if nearest and nearest.course.turn == view.turn and on_aft_centerline(nearest.course, at):
        yield f"You end on {nearest.label}'s aft centerline, where it can neither track you nor fire."
    elif nearest and (body := blocker(view.space, at, tracks[nearest.label].course.at)):
        yield f"It should put {body.name} between you and {nearest.label}."
    elif not ship.tracked and in_shadow(view.space, at):
        yield "The shadow makes you much harder to see."
    elif not ship.tracked:
        yield "Other moves would make you easier to find."


def why_riskier(better: Plot, worse: Plot) -> str:
    if worse.ending in _FATES and worse.ending != better.ending:
        return f"With your move the ship {_FATES[worse.ending]}."
    return f"The better move {_DETOURS['safety']}."


def why_not(situation: Situation, better: Ratings, worse: Ratings, plots: tuple[Plot, Plot]) -> str:
    """What most sets one move above another. Each has the ratings of a single move, and its plot."""
    gains = {merit: float(worth - worse.merits.get(merit, 0)) for merit, worth in better.merits.items()}
    merit, sooner = max(gains, key=gains.__getitem__), float(worse.delay - better.delay)
    if situation.haste * sooner > gains[merit]:
        return _why_quicker(situation.errand, sooner)
    contrast = next(contrasts(situation.view, situation.ship, merit, *plots), None)
    return " ".join(filter(None, (_why_better(situation, merit, better, worse), contrast)))


def _why_quicker(errand: Errand, sooner: float) -> str:
    aim = _AIMS[errand.purpose].format(quarry=errand.quarry.label if errand.quarry else "the other ship")
    # Some errands count a penalty as turns, so the figure is not always a time.
    if round(sooner) >= LATEST or errand.purpose == "guard":
        return f"The better move does more {aim}."
    saved = f"about {counted(round(sooner), 'turn')}" if sooner > 0.5 else "part of a turn"
    return f"The better move saves {saved} {aim}."


def _why_better(situation: Situation, merit: Merit, better: Ratings, worse: Ratings) -> str:
    if merit == "fire" and (figures := against(float(better.dealt), float(worse.dealt))):
        return f"The better move should take more of the enemy's strength this turn: {figures}."
    safer = merit == "cover" and better.taken < worse.taken
    if safer and (figures := against(float(better.taken), float(worse.taken))):
        return f"The better move should lose you less of your strength this turn: {figures}."
    # With a track in hand, the captain's figure also counts the chance of losing it.
    hidden = better.seen < worse.seen - _HIDDEN and not (situation.matches and situation.view.tracks)
    if merit == "sight" and hidden and (figures := against(float(better.seen), float(worse.seen))):
        return f"The better move is less likely to end with you tracked: {figures}."
    return f"The better move {_DETOURS[merit]}."
