"""Words that the command line and the pages share."""

from driftline.core.odds import percent
from driftline.core.words import counted, in_credits
from driftline.intercept.rules.grid import pair_text
from driftline.voyage.jump_routes import JumpRoute
from driftline.voyage.refuelling import Way
from driftline.voyage.routes import Gap, Leg, Plan

_SOURCES = {"water": "seas, ice or a comet", "ammonia": "a cold world or moon", "methane": "a cold world or moon"}


def duration(hours: float) -> str:
    """In its two largest units, such as `2 h 15 min` or `3 d 4 h`."""
    whole, minutes = divmod(round(hours * 60), 60)
    parts = zip(divmod(round(hours), 24), "dh", strict=True) if whole >= 48 else ((whole, "h"), (minutes, "min"))
    return " ".join(f"{count:,} {unit}" for count, unit in parts if count) or "0 min"


def thrust(leg: Leg) -> str:
    return f"{leg.g}G {leg.facing.upper()}" if leg.g else "coast"


def cooling(leg: Leg) -> str:
    if leg.landed:
        return "lands Darkside"
    used = [name for name, open in (("Sunstance", leg.sunstance), ("radiators", leg.radiators)) if open]
    return " + ".join(used) or ("uncooled" if leg.heat else "")


def move(leg: Leg) -> str:
    heat = f", heat +{leg.heat}, {percent(leg.chance)} chance of damage" if leg.heat else ""
    return f"{thrust(leg)} to {pair_text(leg.square)}{heat}{', landing' if leg.landed else ''}"


def proof(plan: Plan) -> str:
    if plan.safest:
        return "No slower route is safer."
    return f"Nothing of up to {plan.searched} turns is better. A slower route may still be safer."


def verdict(gap: Gap) -> str:
    """A hand plot beside the best."""
    behind = f"It is {counted(gap.turns, 'turn')} behind the fastest." if gap.turns else "No route is faster."
    if gap.risk:
        return f"{behind} A route of {gap.best.turns} turns has {float(gap.risk):.2f} less risk."
    if gap.spare_turns:
        return f"{behind} A route that is as safe takes {counted(gap.spare_turns, 'turn')} less."
    return f"{behind} {'Nothing' if gap.proven else 'Nothing found'} is safer in as few turns."


def how(way: Way) -> str:
    if way.why_not:
        return way.why_not
    if way.passes:
        count = f"{way.passes.count} pass{'' if way.passes.count == 1 else 'es'}"
        giant = ", at a gas giant that yields ammonia" if way.method == "skimming-ammonia" else ""
        return f"{count} at speed {way.passes.speed}, brake {way.passes.brake}{giant}."
    if way.method == "hovering":
        return "At rest in a gas giant's air."
    return f"{way.feed_percent:.3g}% of {way.method}, from {_SOURCES[way.method]}."


def jump_figures(route: JumpRoute) -> list[str]:
    days = f"{route.days:,g} days"
    return [counted(route.jumps, "jump"), counted(route.parsecs, "parsec"), days, in_credits(route.cost)]


def jump_dangers(route: JumpRoute) -> list[str]:
    dangers = {"red zone": route.red, "risky jump": route.risky_jumps, "amber zone": route.amber}
    return [counted(count, danger) for danger, count in dangers.items() if count]
