"""What a player can see on the chart that sets a better move apart from another."""

from collections.abc import Iterator

from msgspec.structs import replace

from driftline.bots.captain.pilot import Merit
from driftline.bots.errands import zone_to_hold
from driftline.core.words import counted
from driftline.intercept.messages.view import Track, View
from driftline.intercept.planning.attacks import attack_options
from driftline.intercept.planning.outlook import after_drift, after_move
from driftline.intercept.rules.arcs import on_aft_centerline
from driftline.intercept.rules.grid import distance
from driftline.intercept.rules.movement import Plot
from driftline.intercept.rules.ship import Ship
from driftline.intercept.rules.space import blocker, drift_of, in_shadow


def contrasts(view: View, ship: Ship, merit: Merit, better: Plot, worse: Plot) -> Iterator[str]:
    """Each is true of `better` alone, and bears on the merit. The most telling comes first."""
    if merit not in ("fire", "cover", "sight", "outlook"):
        return
    if track := min(view.tracks.values(), key=lambda it: distance(it.course.at, ship.course.at), default=None):
        yield from _against(view, ship, track, merit, better, worse)
    space, ours, other = view.space, better.course, worse.course
    onward = [drift_of(space, it).at for it in (ours, other)]
    if merit != "fire" and not ship.tracked:
        if in_shadow(space, ours.at) and not in_shadow(space, other.at):
            yield "It ends in the shadow."
        elif merit == "outlook" and in_shadow(space, onward[0]) and not in_shadow(space, onward[1]):
            yield "Its vector leads into the shadow."
    if merit == "outlook" and (zone := zone_to_hold(view)):
        near, far = (max(0, distance(at, zone.centre) - zone.radius) for at in onward)
        if near < far:
            yield f"Its vector leads {'nearer to' if near else 'into'} the scoring zone."
    if merit == "outlook" and distance(ours.vector) < distance(other.vector):
        yield f"It leaves your speed at {distance(ours.vector)}, against {distance(other.vector)}."


def _against(view: View, ship: Ship, track: Track, merit: Merit, better: Plot, worse: Plot) -> Iterator[str]:
    ours, other, name, moved = better.course, worse.course, track.label, track.course.turn == view.turn
    track = after_drift(view, track)
    there, lead = track.course.at, "It" if moved else f"If {name} drifts, it"
    if moved and on_aft_centerline(track.course, ours.at) and not on_aft_centerline(track.course, other.at):
        yield f"It ends on {name}'s aft centerline."
    if merit != "fire" and (body := blocker(view.space, ours.at, there)) and not blocker(view.space, other.at, there):
        yield f"{lead} puts {body.name} between you and {name}."
    if on_aft_centerline(other, there) and not on_aft_centerline(ours, there):
        yield f"{lead} keeps {name} off your own aft centerline."
    if merit == "fire":
        alone = replace(view, tracks={name: track}, volleys={})
        more, fewer = (len(attack_options(alone, after_move(ship, it))) for it in (better, worse))
        if more > fewer:
            yield f"{lead} brings more of your weapons to bear."
    away, instead = distance(ours.at, there), distance(other.at, there)
    if away != instead and merit in ("fire" if away < instead else "cover", "outlook"):
        yield f"{lead} ends {counted(away, 'square')} from {name}, against {instead}."
    if merit == "cover" and other.drifting and not ours.drifting:
        yield "It does not drift, and a drifting ship is easier to hit."
    if merit == "fire" and ours.drifting and not other.drifting:
        yield "It drifts, which steadies your beams."
    if merit == "outlook" and distance(ours.vector, track.course.vector) < distance(other.vector, track.course.vector):
        yield f"It matches {name}'s vector more nearly."
