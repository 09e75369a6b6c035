"""A seat's reports in words."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from driftline.core.words import article, counted, signed, term
from driftline.core.working import Working, total_of
from driftline.intercept.messages import reports as r
from driftline.intercept.messages.view import Sweep, View
from driftline.intercept.rules.armament import TRAITS, attack_name
from driftline.intercept.rules.goals import rule_of
from driftline.intercept.rules.grid import ZERO, box_name, distance, on_sheet
from driftline.intercept.rules.ship import Record, volley_name
from driftline.intercept.rules.terms import HITS
from driftline.table import FeedEntry
from driftline.table.messages import Notice, Talk
from driftline.web.battle.words import AREA_NAMES, SENSOR_NAMES, fuel_work_words, name_of, volume, where

_TRACK_ENDS = {
    "lost": "The track on {} is lost.",
    "destroyed": "{} is destroyed.",
    "left": "{} has left the sheet.",
    "jumped": "{} has jumped.",
    "recovered": "{} has gone aboard another ship.",
    "spent": "The missiles {} are gone.",
}
_DOCKING = {
    "asked": "A ship asks to dock with {}.",
    "unmatched": "{} cannot dock: the two must end on one square, with the same vector.",
    "refused": "The other ship refuses to dock with {}.",
    "failed": "{} fails to dock.",
    "docked": "{} has docked.",
    "undocked": "{} has undocked.",
    "launched": "{} is launched, and makes its own move from the next turn.",
    "recovered": "{} is back in the hangar.",
}
FATES = {
    "destroyed": "is destroyed",
    "escaped": "has left the sheet",
    "adrift": "has drifted off the sheet",
    "jumped": "has jumped",
    "surrendered": "has surrendered",
    "dead": "has lost its crew",
    "crippled": "is crippled, and out of the fight",
}
SETBACKS = {
    "wrecked": "Your ship is out of the fight.",
    "found": "You were found.",
    "tracked": "You were tracked.",
    "late": "Time is up.",
}
_GRAVITY = {"danger": 0, "good": 1, "warn": 1, "quiet": 2}
_MOST_NEWS = 5
_CAUSES = {
    "attack": "the hit",
    "collision": "the collision",
    "aerobrake": "the aerobrake",
    "debris": "the debris",
    "crash": "the crash",
    "heat": "heat",
    "continuing": "continuing damage",
}


class Said(NamedTuple):
    """A "plain" line is routine, and is kept out of the news. So is any `detail`."""

    text: str
    tone: str = "plain"
    workings: tuple[Working, ...] = ()
    detail: str = ""
    talk: Talk | None = None


class Line(NamedTuple):
    cursor: int
    turn: int
    said: Said


def turns_of(view: View, feed: Sequence[FeedEntry]) -> Iterator[tuple[int, FeedEntry]]:
    """Each entry with its turn. The set-up is turn 0."""
    began = next((report.turn for _, report in feed if isinstance(report, r.TurnBegan)), None)
    turn = began - 1 if began else 0 if view.step == "setup" else view.turn
    for entry in feed:
        if isinstance(entry.report, r.TurnBegan):
            turn = entry.report.turn
        yield turn, entry


def log_of(view: View, feed: Sequence[FeedEntry]) -> list[Line]:
    """Oldest first."""
    lines = []
    fates: dict[str, str | None] = {}
    uncontrolled: set[str] = set()
    # From here, the lines tell only of a lesson being cleared away.
    cleared = 0
    for turn, (cursor, report) in turns_of(view, feed):
        if isinstance(report, r.Changed) and report.record:
            fate = _fate(report.record)
            if fate and fate != fates.get(report.ship):
                tone = "warn" if report.record.gone in ("escaped", "jumped") else "danger"
                lines.append(Line(cursor, turn, Said(f"{name_of(view, report.ship)} {fate}.", tone)))
            fates[report.ship] = fate
            if report.record.uncontrolled != (report.ship in uncontrolled):
                uncontrolled ^= {report.ship}
                lines.append(Line(cursor, turn, _control(name_of(view, report.ship), report.record)))
        elif said := _say(view, report):
            lines.append(Line(cursor, turn, said))
        if isinstance(report, r.LessonPassed | r.LessonDropped):
            cleared = len(lines)
        elif isinstance(report, r.LessonBegan) and report.afresh and cleared:
            del lines[cleared:]
    return lines


def by_turn(lines: Iterable[Line]) -> list[tuple[int, list[Line]]]:
    """The latest turn first, each in the order that it happened."""
    return [(turn, list(group)) for turn, group in groupby(lines, key=lambda line: line.turn)][::-1]


def last_answer(feed: Sequence[FeedEntry]) -> int:
    """The cursor after which all is news: the seat's last order, leaving out dice and reactions.

    That a deadline gave the order is news itself.
    """
    answered, asked = 0, ""
    for cursor, report in feed:
        if isinstance(report, r.Asked):
            asked = report.prompt.kind
        elif isinstance(report, Notice) and report.lapsed:
            answered, asked = cursor - 1, ""
        elif isinstance(report, r.PromptClosed) and asked in ("place", "move", "scan", "attack"):
            answered = cursor
    return answered


def news_in(lines: Iterable[Line], answered: int) -> list[Line]:
    """What most needs telling since the seat's last order, the gravest first and then the latest."""
    news = {line.said.text: line for line in lines if line.cursor > answered and line.said.tone in _GRAVITY}
    return sorted(news.values(), key=lambda line: (_GRAVITY[line.said.tone], -line.cursor))[:_MOST_NEWS]


def _fate(record: Record) -> str | None:
    return FATES.get(record.gone or record.out or "")


def _control(name: str, record: Record) -> Said:
    if record.uncontrolled:
        return Said(f"{name} has no friend in control range, and drifts.", "warn")
    return Said(f"{name} is under control again.", "good")


def _say(view: View, report: object) -> Said | None:
    return (
        _of_flight(view, report)
        or _of_sensors(view, report)
        or _of_combat(view, report)
        or _of_story(view, report)
        or _of_game(view, report)
    )


def _of_flight(view: View, report: object) -> Said | None:
    match report:
        case r.Changed(ship, course=course, leg=leg) if course and leg and leg.trail:
            name, at = name_of(view, ship), where(view, course.at)
            if course.landed:
                return Said(f"{name} is down on the {term(course.landed)}.")
            burns = " and then ".join(f"{distance(it)}G" for it in (leg.thrust, leg.second_thrust) if it != ZERO)
            how = f"burns {burns}" if burns else "floats" if leg.floating else "coasts"
            how = "aerobrakes" if course.braking else how
            if course.vector == ZERO:
                return Said(f"{name} holds still at {at}." if how == "coasts" else f"{name} {how}, and rests at {at}.")
            to = f"to {at}" if on_sheet(course.at, view.space.sheet) else "off the sheet"
            return Said(f"{name} {how} {to}, at speed {distance(course.vector)}.")
        case r.Rolled(ship, working):
            return _rolled(name_of(view, ship), working)
        case r.Skimmed(ship, percent, store):
            what = "fuel" if store == "hydrogen" else store
            return Said(f"{name_of(view, ship)} skims {volume(percent)} of its hull volume in {what}.", "good")
        case r.Refuelled():
            work = fuel_work_words(report.source, report.feed, report.loaded, report.made, report.held)
            done = " Its machines have finished." * report.done
            return Said(f"{name_of(view, report.ship)} {work}.{done}", "good" if report.done else "quiet")
        case r.HandedOver(ship, percent, gave):
            deed = "hands over" if gave else "is handed"
            return Said(f"{name_of(view, ship)} {deed} {volume(percent)} of its hull volume in hydrogen.", "good")
        case r.Docking(ship, outcome):
            tone = "good" if outcome in ("docked", "launched", "recovered") else "warn"
            return Said(_DOCKING[outcome].format(name_of(view, ship)), tone)
        case r.VolleyChanged(volley):
            return Said(f"Volley {volley_name(volley.id)} is at {where(view, volley.course.at)}.")
        case r.VolleyEnded(volley, why):
            return Said(f"Volley {volley_name(volley)} {'is spent' if why == 'attacked' else why}.")
    return None


def _rolled(name: str, working: Working) -> Said:
    made = working.outcome in HITS
    if working.label == "Pilot":
        result = "a Miss" if working.outcome == "miss" else term(working.outcome)
        return Said(f"{name}'s piloting is {result}.", "plain", (working,))
    rigged = working.label.removeprefix("Jury-rig ")
    task = working.label.lower() if rigged == working.label else f"jury-rig of the {term(rigged)}"
    return Said(f"{name}'s {task} {'works' if made else 'fails'}.", "good" if made else "quiet", (working,))


def _of_sensors(view: View, report: object) -> Said | None:
    match report:
        case r.Scanned(sweep):
            return _scanned(view, sweep)
        case r.RadarHeard(at):
            return Said(f"A radar gives itself away at {where(view, at)}.", "warn")
        case r.Tracked(track):
            design = track.design.name.replace("-", " ")
            return Said(f"{track.label}, {article(design)}, is tracked at {where(view, track.course.at)}.", "good")
        case r.TrackChanged(label, surrendered=True):
            return Said(f"{label} has surrendered.")
        case r.TrackChanged(label, course):
            return Said(f"{label} is at {where(view, course.at)}, at speed {distance(course.vector)}.")
        case r.VolleySeen(track):
            missiles = counted(track.count, TRAITS[track.missile].name)
            return Said(f"{track.label}, a volley of {missiles}, is at {where(view, track.course.at)}.", "danger")
        case r.TrackEnded(label, why):
            return Said(_TRACK_ENDS[why].format(label), {"destroyed": "good", "spent": "plain"}.get(why, "warn"))
        case r.Changed(ship, tracked=True):
            return Said(f"{name_of(view, ship)} is being tracked.", "danger")
        case r.Changed(ship, tracked=False):
            return Said(f"{name_of(view, ship)} is no longer tracked.", "good")
    return None


def _scanned(view: View, sweep: Sweep) -> Said:
    scan = sweep.scan
    at = box_name(scan.at, view.space.sheet) if "box" in scan.area else where(view, scan.at)
    found = [f"a Contact at {where(view, contact.at)} (signal {contact.signal})" for contact in sweep.contacts]
    if sweep.locks:
        found.insert(0, counted(sweep.locks, "track") if sweep.locks > 1 else "a track")
    if sweep.indication:
        found.append("a trace too faint to place")
    strength = Working(label="Strength", modifiers=sweep.strength, total=total_of(sweep.strength))
    area = at if scan.area in ("square", "box") else f"the {AREA_NAMES[scan.area]} round {at}"
    what = f"{name_of(view, scan.ship)}'s {SENSOR_NAMES[scan.sensor]} scan of {area}"
    workings = (strength, sweep.sense) if sweep.sense else (strength,)
    return Said(f"{what} finds {' and '.join(found) or 'nothing'}.", "warn" if found else "quiet", workings)


def _of_combat(view: View, report: object) -> Said | None:
    match report:
        case r.Fired():
            weapon = f"its {report.weapon}" if report.count == 1 else f"{report.count} × {report.weapon}"
            deed = "tries to ram" if TRAITS[report.weapon_kind].collides else f"fires {weapon} at"
            text = f"{name_of(view, report.ship)} {deed} {name_of(view, report.target)}"
            outcome = report.working.outcome
            return Said(f"{text}: {_hit(outcome)}.", "good" if outcome in HITS else "quiet", (report.working,))
        case r.FiredOn():
            name, weapon = name_of(view, report.ship), attack_name(report.weapon_kind, report.nuclear)
            deed = f"tries to ram {name}" if TRAITS[report.weapon_kind].collides else f"attacks {name} with a {weapon}"
            text = f"{report.by or 'Something unseen'} {deed}"
            how = "Its player typed in" if report.typed else "It rolled"
            rolled = f" {how} {', '.join(map(str, report.dice))}." if report.dice else ""
            pen = "ignores ARM, and has" if report.pen is None else f"has PEN {report.pen} and"
            force = f" It {pen} DAM {report.dam}." if report.dam is not None and report.degree in HITS else ""
            tone = "danger" if report.degree in HITS else "warn"
            return Said(f"{text}: {_hit(report.degree)}.", tone, detail=rolled + force)
        case r.HitLowered(target, hit):
            text = f"lowers the hit to {term(hit)}" if hit else "stops the hit"
            return Said(f"{name_of(view, target)}'s defence {text}.", "good" if target in view.ships else "warn")
        case r.HitLanded():
            part = f"{name_of(view, report.target)}'s {term(report.part)}"
            if report.level == "none":
                return Said(f"The hit on {part} {_no_harm(report.workings)}.", "quiet", report.workings)
            return Said(f"{part} {_harm(report.level)}.", "good", report.workings)
        case r.Hurt():
            return _hurt(view, report)
        case r.TrackAttacks(label):
            return Said(f"{label} attacks another side's ship.", "warn")
    return None


def _hit(degree: str) -> str:
    return f"a {term(degree)} hit" if degree in HITS else "a miss"


def _harm(level: str) -> str:
    return {"scratch": "takes a Scratch", "destroyed": "is Destroyed"}.get(level, f"takes {term(level)} damage")


def _no_harm(workings: Iterable[Working]) -> str:
    return "is stopped by armour" if any(each.outcome == "stopped" for each in workings) else "does no damage"


def _hurt(view: View, report: r.Hurt) -> Said:
    part, cause = f"{name_of(view, report.ship)}'s {term(report.part)}", _CAUSES[report.cause]
    if report.level == "none":
        tone = "quiet" if report.cause in ("attack", "collision", "aerobrake", "debris") else "plain"
        return Said(f"{cause.capitalize()} on {part} {_no_harm(report.workings)}.", tone, report.workings)
    hull = f" That passes on, and the Hull {_harm(report.passed_on)}." if report.passed_on != "none" else ""
    return Said(f"{part} {_harm(report.level)} from {cause}.{hull}", "danger", report.workings)


def _of_story(view: View, report: object) -> Said | None:
    match report:
        case r.Progressed(done=done) if done:
            return Said(" ".join(f"Done: {step}." for step in done), "good")
        case r.GoalsSet(goals, kept):
            new = "; ".join(rule_of(goal, view.rules, view.space).text() for goal in goals[kept:])
            return Said(f"{'A new way to win' if kept else 'New orders'}: {new}.", "warn")
        case r.MessageHeard(text, to):
            titles = " and ".join(side.title for side in view.briefing.sides if side.name in to)
            return Said(f"Message{titles and ' to '}{titles}: {text}", "ours")
        case r.Arrived(ship):
            return Said(f"{ship.name} joins the battle at {where(view, ship.course.at)}.", "good")
        case r.JumpFelt(at):
            return Said(f"Mass sensors feel a ship come out of jump at {where(view, at)}.", "danger")
    return None


def _looked_for(view: View, report: r.LookedFor) -> Said:
    scan = f"Its {SENSOR_NAMES[report.sensor]} scan"
    if report.blind:
        return Said(f"{scan} misses you: you are {report.blind}.", "good")
    terms = ", ".join(f"{it.name} {signed(it.value)}" for it in report.terms)
    signal = f"signal {signed(total_of(report.terms))}"
    if report.found:
        return Said(f"{scan} finds you at {where(view, report.at)}, with {signal}: {terms}.", "danger")
    return Said(f"{scan} misses you, with {signal}: {terms}.", "good")


def _of_game(view: View, report: object) -> Said | None:
    lessons = view.briefing.lessons
    match report:
        case r.Held(turns):
            return Said(f"That makes {counted(turns, 'turn')} in the scoring zone.")
        case r.LessonBegan(lesson, again=True, afresh=False):
            return Said(f"That ship is wrecked. Here is a new one: try {lessons[lesson].title} again.", "warn")
        case r.LessonDropped(lesson, "left"):
            return Said(f"You leave the {lessons[lesson].title} lesson.")
        case r.LessonDropped(lesson, why):
            return Said(f"{SETBACKS[why]} The {lessons[lesson].title} lesson starts again.", "warn")
        case r.LookedFor():
            return _looked_for(view, report)
        case r.LessonPassed(lesson, turns):
            title, par = lessons[lesson].title, lessons[lesson].par
            return Said(f"You pass the {title} lesson in {counted(turns, 'turn')}. Par is {par}.", "good")
        case r.Overridden(what):
            return Said(f"The referee overrode {what}." if what else "The referee changed something.", "warn")
        case r.RealDiceUsed(on, side):
            titles = view.briefing.side_titles
            who = titles[side] if side else "The other side" if len(titles) == 2 else "Another side"
            return Said(
                f"{who} {'now rolls real dice, and types them in' if on else 'puts its real dice away'}.", "warn"
            )
        case r.Ended(result):
            return Said(result.reason, "ours")
        case Notice(text, talk=Talk() as talk):
            return Said(text, "talk", talk=talk)
        case Notice():
            return Said(report.text) if report.quiet else Said(report.text, "warn")
    return None
