"""What a turn changed for a seat, in a few words, to say why its chance moved."""

from collections.abc import Iterator

from driftline.core.words import capitalised, term
from driftline.intercept.messages.view import View
from driftline.intercept.rules.deeds import beaten
from driftline.intercept.rules.ship import Damage
from driftline.intercept.rules.terms import LOCATIONS, RANK


def news_of(before: View, after: View) -> str:
    """Empty for a quiet turn."""
    told = "; ".join([*_of_others(before, after), *_of_ours(before, after)])
    return told and capitalised(told) + "."


def _of_others(before: View, after: View) -> Iterator[str]:
    known = {track.label: track for track in (*before.lost_tracks, *before.tracks.values())}
    lost = {track.label: track for track in after.lost_tracks if track.label in before.tracks}
    for label, track in (lost | after.tracks).items():
        if label not in before.tracks:
            yield f"you tracked {label}"
        if harm := _worsened(known[label].hits if label in known else Damage(), track.hits):
            yield f"you hit {label} ({harm})"
        if label not in after.tracks:
            yield f"you lost track of {label}"
    if after.seen_wrecked > before.seen_wrecked:
        yield "you destroyed a ship"


def _of_ours(before: View, after: View) -> Iterator[str]:
    for key, ship in after.ships.items():
        if not (was := before.ships.get(key)):
            continue
        if beaten(ship) and not beaten(was):
            yield f"{ship.name} was put out of the fight"
            continue
        if ship.course.landed and not was.course.landed:
            yield f"{ship.name} landed"
        if ship.fighting and ship.tracked != was.tracked:
            yield f"{ship.name} {'was tracked' if ship.tracked else 'slipped from sight'}"
        if harm := _worsened(was.damage, ship.damage):
            yield f"{ship.name} was damaged ({harm})"
    if any(made.step > before.progress_of(goal).step for goal, made in after.progress.items()):
        yield "you did a step of your goal"


def _worsened(before: Damage, after: Damage) -> str:
    """The worst of the locations that got worse."""
    worse = [(getattr(after, it), it) for it in LOCATIONS if RANK[getattr(after, it)] > RANK[getattr(before, it)]]
    return " ".join(map(term, max(worse, key=lambda each: RANK[each[0]]))) if worse else ""
