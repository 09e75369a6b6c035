"""Adding one report to a view."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from driftline.core.mappings import without
from driftline.intercept.messages import reports as r
from driftline.intercept.messages.orders import Plan
from driftline.intercept.messages.view import MEMORY, Contact, Letter, View
from driftline.intercept.rules.damage import struck
from driftline.intercept.rules.space import on_turn


def fold(view: View | None, report: r.Report) -> View:
    if view is None:
        if not isinstance(report, r.Briefed):
            raise ValueError("a seat's first report is its briefing")
        return View(seat=report.seat, briefing=report.briefing, ships={ship.id: ship for ship in report.ships})
    standing = view.standing
    if standing.repeat and (isinstance(report, r.Asked) or _news(report)):
        view = replace(view, standing=replace(standing, repeat=False))
    if standing.plan:
        view = replace(view, standing=replace(view.standing, plan=_plan_after(standing.plan, report)))
    folder = FOLDERS.get(type(report))
    return view if folder is None else folder(view, report)


def _news(report: r.Report) -> str:
    """What has happened, if it is something that ends "repeat my orders until something happens"."""
    match report:
        case r.Scanned(sweep):
            return "A scan has found something." * bool(sweep.indication or sweep.contacts)
        case r.Changed():
            return "You are being tracked." * bool(report.tracked)
        case r.Refuelled():
            return "Refuelling is done." * report.done
        case r.Progressed():
            return "A step of your goal is done." * bool(report.done)
        case r.Hurt():
            return "You have taken damage." * (report.level != "none")
    return _NEWS.get(type(report), "")


_NEWS: dict[type, str] = {
    r.RadarHeard: "A radar has given itself away.",
    r.Tracked: "You have a new track.",
    r.TrackEnded: "A track has ended.",
    r.VolleySeen: "Missiles are in flight.",
    r.FiredOn: "You have been fired on.",
    r.Docking: "There is news of a docking.",
    r.LessonBegan: "A lesson has begun.",
    r.MessageHeard: "A message has come.",
    r.GoalsSet: "You have new goals.",
    r.Arrived: "A ship has joined you.",
    r.JumpFelt: "A ship has come out of jump.",
}


def _plan_after(plan: Plan, report: r.Report) -> Plan | None:
    """A plan lasts for its turn. What the move itself was bound to do is no news."""
    if isinstance(report, r.TurnBegan):
        return None
    if plan.news or (isinstance(report, r.Docking) and report.outcome in ("launched", "undocked")):
        return plan
    return replace(
        plan, news="The referee has changed something." if isinstance(report, r.Overridden) else _news(report)
    )


def _turn_began(view: View, report: r.TurnBegan) -> View:
    view = replace(view, turn=report.turn, step="helm", initiative=())
    if view.briefing.space.turn is not None:
        view = replace(view, briefing=replace(view.briefing, space=on_turn(view.space, report.turn)))
    oldest = report.turn - MEMORY
    if oldest <= 1:
        return view
    return replace(
        view,
        sweeps=tuple(sweep for sweep in view.sweeps if sweep.turn >= oldest),
        contacts=tuple(contact for contact in view.contacts if contact.turn >= oldest),
        lost_tracks=tuple(track for track in view.lost_tracks if track.course.turn >= oldest),
    )


def _changed(view: View, report: r.Changed) -> View:
    ships = view.ships.copy()
    ship = ships[report.ship]
    ships[report.ship] = replace(
        ship,
        course=report.course or ship.course,
        stance=report.stance or ship.stance,
        helm=report.helm or ship.helm,
        leg=report.leg or ship.leg,
        damage=report.damage or ship.damage,
        stores=report.stores or ship.stores,
        duty=report.duty or ship.duty,
        record=report.record or ship.record,
        tracked=ship.tracked if report.tracked is None else report.tracked,
        name=report.name or ship.name,
        design=report.design or ship.design,
        crew=report.crew or ship.crew,
    )
    return replace(view, ships=ships)


def _scanned(view: View, report: r.Scanned) -> View:
    return replace(view, sweeps=(*view.sweeps, report.sweep), contacts=view.contacts + report.sweep.contacts)


def _with_track(view: View, label: str, **changes: Any) -> View:
    return replace(view, tracks={**view.tracks, label: replace(view.tracks[label], **changes)})


def _track_changed(view: View, report: r.TrackChanged) -> View:
    old = view.tracks[report.label]
    trail = old.trail if report.course.turn == old.course.turn else (*old.trail[-1:], old.course.at)
    new = replace(old, course=report.course, stance=report.stance, surrendered=report.surrendered, trail=trail)
    return replace(view, tracks={**view.tracks, report.label: new})


def _track_ended(view: View, report: r.TrackEnded) -> View:
    track = view.tracks.get(report.label)
    if track is None:
        return replace(view, volley_tracks=without(view.volley_tracks, report.label))
    view = replace(
        view,
        tracks=without(view.tracks, report.label),
        initiative=tuple(name for name in view.initiative if name != report.label),
    )
    if report.why == "lost":
        return replace(view, lost_tracks=(*view.lost_tracks, track))
    if report.why == "recovered":
        return view
    wrecked = report.why == "destroyed" and bool(track.hits.parts)
    return replace(view, seen_gone=view.seen_gone + 1, seen_wrecked=view.seen_wrecked + wrecked)


def _hit_landed(view: View, report: r.HitLanded) -> View:
    track = view.tracks.get(report.target)
    if track is None:
        return view
    return _with_track(view, report.target, hits=struck(track.design, track.hits, report.part, report.level))


def _goals_set(view: View, report: r.GoalsSet) -> View:
    progress = {index: made for index, made in view.progress.items() if index < report.kept}
    return replace(view, briefing=replace(view.briefing, goals=report.goals), progress=progress)


def _message_heard(view: View, report: r.MessageHeard) -> View:
    return replace(view, letters=(*view.letters, Letter(view.turn + (view.step != "setup"), report.text)))


def _jump_felt(view: View, report: r.JumpFelt) -> View:
    contact = Contact(view.turn, report.at, None, jump=True)
    return replace(view, contacts=(*view.contacts, contact), jumps_felt=view.jumps_felt + 1)


def _lesson_began(view: View, report: r.LessonBegan) -> View:
    view = replace(view, lesson=report.lesson, lesson_began=report.turn)
    return replace(view, sweeps=(), contacts=(), lost_tracks=()) if report.afresh else view


def _lesson_passed(view: View, report: r.LessonPassed) -> View:
    """A lesson that is passed twice keeps the better time."""
    taken = [*view.lesson_turns, *[0] * (report.lesson + 1 - len(view.lesson_turns))]
    taken[report.lesson] = min(taken[report.lesson] or report.turns, report.turns)
    return replace(view, lesson_turns=tuple(taken), setback=None)


def _ended(view: View, report: r.Ended) -> View:
    others = tuple(ship for ship in report.ships if ship.id not in view.ships)
    return replace(
        view, over=True, result=report.result, prompt=None, step="end", revealed=others, scores=report.scores
    )


# All that `fold` does for a seat that has been briefed and has neither Repeat nor a plan.
FOLDERS: dict[type, Callable[[View, Any], View]] = {
    r.Rebriefed: lambda view, report: replace(view, briefing=report.briefing),
    r.TurnBegan: _turn_began,
    r.Asked: lambda view, report: replace(view, step=report.step, prompt=report.prompt, prompts=report.prompt.number),
    r.PromptClosed: lambda view, _: replace(view, prompt=None),
    r.StandingSet: lambda view, report: replace(view, standing=report.standing),
    r.Changed: _changed,
    r.VolleyChanged: lambda view, report: replace(view, volleys={**view.volleys, report.volley.id: report.volley}),
    r.VolleyEnded: lambda view, report: replace(view, volleys=without(view.volleys, report.volley)),
    r.Ranked: lambda view, report: replace(view, initiative=report.order),
    r.Scanned: _scanned,
    r.RadarHeard: lambda view, report: replace(view, contacts=(*view.contacts, Contact(view.turn, report.at, None))),
    r.Tracked: lambda view, report: replace(view, tracks={**view.tracks, report.track.label: report.track}),
    r.TrackChanged: _track_changed,
    r.TrackRefitted: lambda view, report: _with_track(view, report.label, design=report.design),
    r.VolleySeen: lambda view, report: replace(
        view, volley_tracks={**view.volley_tracks, report.track.label: report.track}
    ),
    r.TrackEnded: _track_ended,
    r.HitLanded: _hit_landed,
    r.FiredOn: lambda view, report: view if report.by else replace(view, ambushed=view.turn),
    r.Held: lambda view, report: replace(view, held=report.turns),
    r.Scored: lambda view, report: replace(view, delivered=report.delivered, boarded=report.boarded),
    r.Progressed: lambda view, report: replace(view, progress={**view.progress, report.goal: report.made}),
    r.GoalsSet: _goals_set,
    r.MessageHeard: _message_heard,
    r.Arrived: lambda view, report: replace(view, ships={**view.ships, report.ship.id: report.ship}),
    r.JumpFelt: _jump_felt,
    r.Overridden: lambda view, report: view if report.what else replace(view, meddled=True),
    r.LessonBegan: _lesson_began,
    r.LessonPassed: _lesson_passed,
    r.LessonDropped: lambda view, report: replace(view, setback=report.why),
    r.Ended: _ended,
}
