"""A seat's reports as things to watch, in the order that they happened. `static/battle/effects.js` plays them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from driftline.core.words import term
from driftline.draw.chart import effects
from driftline.draw.chart.counters import glyph
from driftline.draw.chart.geometry import Point, centre, layer, placed, rotation
from driftline.draw.chart.knowledge import foe_tone, shape_of, side_tone
from driftline.draw.silhouettes import silhouette
from driftline.draw.svg import points, tag
from driftline.intercept.messages import reports as r
from driftline.intercept.messages.view import Track, View
from driftline.intercept.rules.armament import TRAITS
from driftline.intercept.rules.grid import Facing, pair_text
from driftline.intercept.rules.sensors import bounds
from driftline.intercept.rules.ship import Course, Damage
from driftline.intercept.rules.terms import HITS, RANK, AttackKind, Level
from driftline.table import FeedEntry
from driftline.web.battle.log import turns_of

# Squares by which each of two counters on one square stands aside.
_ASIDE = 0.3


class Effect(NamedTuple):
    """What it `reveals` is kept off the chart until it plays, and what it `removes` is kept on.

    For a move, `start` is where the counter waits until then.
    """

    kind: str
    tone: str
    picture: Markup
    reveals: str | None = None
    removes: str = ""
    start: tuple[Point, Facing] | None = None


class Cue(NamedTuple):
    """`attack` is the cursor of the seat's own attack that it is part of, or 0."""

    cursor: int
    turn: int
    attack: int
    effect: Effect


class _Watcher:
    """Follows a feed, so that each thing is drawn where the seat then knew it to be."""

    def __init__(self, view: View, feed: Sequence[FeedEntry], prefix: str, own_tone: str | None) -> None:
        self.view, self.prefix, self.own_tone, self.foe = view, prefix, own_tone, foe_tone(view, own_tone)
        self.tracks: dict[str, Track] = {track.label: track for track in view.lost_tracks} | view.tracks
        # The feed may be only its end, so what it never mentions is where the view has it.
        self.courses: dict[str, Course] = {key: each.course for key, each in (view.ships | self.tracks).items()}
        self.wrecks: set[str] = set()
        # An attack does not name its volley, but the volley's end follows it.
        self.spent = [(cursor, it.volley) for cursor, it in feed if isinstance(it, r.VolleyEnded)]

    def tone(self, key: str) -> str:
        ship = self.view.ships.get(key)
        return (self.own_tone or side_tone(self.view, ship.side)) if ship else self.foe

    def watch(self, cursor: int, report: object) -> Iterator[Effect]:
        yield from self._of_flight(report)
        yield from self._of_sensors(cursor, report)
        yield from self._of_combat(cursor, report)

    def _of_flight(self, report: object) -> Iterator[Effect]:
        courses = self.courses
        match report:
            case r.Changed(ship, course=course, record=record) if ship in courses:
                yield from self._moved(ship, course or courses[ship])
                if record and (record.gone == "destroyed") != (ship in self.wrecks):
                    self.wrecks ^= {ship}
                    if ship in self.wrecks:
                        yield self._kill(ship)
            case r.TrackChanged(label, course):
                yield from self._moved(label, course)
            case r.VolleyChanged(volley):
                if volley.id not in courses:
                    flight = effects.missile(volley.course.last, volley.course.at, hits=True)
                    yield Effect("missile", self.tone(volley.ship), flight, volley.id)
                yield from self._moved(volley.id, volley.course)
            case r.VolleySeen(track):
                if track.label not in courses:
                    flight = effects.missile(track.course.last, track.course.at, hits=True)
                    yield Effect("missile", self.foe, flight, track.label)
                yield from self._moved(track.label, track.course)

    def _moved(self, key: str, course: Course) -> Iterator[Effect]:
        old = self.courses.get(key, course)
        if old.turn <= course.turn and (old.at, old.facing) != (course.at, course.facing):
            yield Effect("move", "plain", Markup(), key, start=(self._at(key), old.facing))
        self.courses[key] = course

    def _of_sensors(self, cursor: int, report: object) -> Iterator[Effect]:
        match report:
            case r.Scanned(sweep):
                area, tone = bounds(sweep.scan.area, sweep.scan.at), "warn" if sweep.scan.sensor == "radar" else "good"
                yield Effect("sweep", tone, effects.sweep(sweep.scanner.at, area, f"{self.prefix}{cursor}"))
                for contact in sweep.contacts:
                    yield Effect("ping", "theirs", effects.ping(contact.at), pair_text(contact.at))
            case r.RadarHeard(at) | r.JumpFelt(at):
                yield Effect("ping", "theirs", effects.ping(at), pair_text(at))
            case r.Tracked(track):
                self.tracks[track.label], self.courses[track.label] = track, track.course
                yield Effect("lock", self.foe, effects.lock(track.course.at), track.label)

    def _of_combat(self, cursor: int, report: object) -> Iterator[Effect]:
        known = self.courses
        match report:
            case r.Fired(ship=ship, target=target, weapon_kind=kind) if ship in known and target in known:
                volley = next((key for later, key in self.spent if later > cursor and key in known), ship)
                by = volley if TRAITS[kind].use == "volley" else ship
                yield self._attack(kind, by, target, report.working.outcome in HITS, self.tone(ship))
            case r.FiredOn(ship=ship, by=by) if by in known and ship in known:
                yield self._attack(report.weapon_kind, by or "", ship, report.degree in HITS, self.foe)
            case r.FiredOn(ship=ship) if ship in known:
                missed = effects.word(self._at(ship), "Miss") if report.degree not in HITS else ""
                yield Effect("alarm", "theirs", effects.alarm(self._at(ship)) + missed)
            case r.HitLowered(target, hit) if target in known:
                at = self._at(target)
                picture = effects.shield(at) + effects.word(at, "Blunted" if hit else "Stopped")
                yield Effect("parry", self.tone(target), picture)
            case r.HitLanded(target=target) if target in known:
                yield self._hit(target, report.part, report.level)
            case r.Hurt(ship=ship) if ship in known and (report.level != "none" or report.cause == "attack"):
                yield self._hit(ship, report.part, report.level)
            case r.TrackEnded(label, "destroyed") if label in known:
                yield self._kill(label)

    def _at(self, key: str) -> Point:
        """On a square that it shares with the enemy, the seat's own ship stands to the west."""
        (x, y), own = self.courses[key].at, key in self.view.ships
        others = (self.courses[other] for other in (self.tracks if own else self.view.ships))
        shared = any((other.at, other.turn) == ((x, y), self.courses[key].turn) for other in others)
        return x + shared * (-_ASIDE if own else _ASIDE), y

    def _attack(self, kind: AttackKind, by: str, target: str, hits: bool, tone: str) -> Effect:
        traits, end = TRAITS[kind], self._at(target)
        start = self.courses[by].last if traits.use == "volley" or traits.collides else self._at(by)
        name, draw = ("beam", effects.beam) if traits.use == "beam" else ("missile", effects.missile)
        return Effect(name, tone, draw(start, end, hits) + ("" if hits else effects.word(end, "Miss")))

    def _hit(self, key: str, part: str, level: Level) -> Effect:
        at = self._at(key)
        if level == "none":
            return Effect("parry", "plain", effects.blast(at, 5) + effects.word(at, "No damage"))
        picture = effects.blast(at, 7 + 2 * RANK[level]) + effects.word(at, f"{term(part)}: {term(level)}")
        return Effect("hit", "warn", picture)

    def _kill(self, key: str) -> Effect:
        at, tone, seen = self._at(key), self.tone(key), self.view.ships.get(key) or self.tracks.get(key)
        likeness = silhouette(seen.design, Damage()) if seen else ""
        doomed = placed(at, glyph(self.courses[key], shape_of(tone), likeness), class_=f"doomed {tone}")
        return Effect("kill", "warn", effects.blast(at, 30), reveals=key, removes=doomed)


def cues_of(view: View, feed: Sequence[FeedEntry], prefix: str = "", own_tone: str | None = None) -> list[Cue]:
    """`prefix` and `own_tone` are as for `pieces`."""
    watcher, cues, attack = _Watcher(view, feed, prefix, own_tone), [], 0
    for turn, (cursor, report) in turns_of(view, feed):
        if isinstance(report, r.Fired):
            attack = cursor
        elif isinstance(report, r.FiredOn | r.TurnBegan | r.Tracked):
            attack = 0
        cues += [Cue(cursor, turn, attack, effect) for effect in watcher.watch(cursor, report)]
    return cues


def drawn(cues: Iterable[Cue], prefix: str = "") -> Markup:
    """A layer for a chart, in which nothing shows until it is played."""
    parts, seen = [], dict[int, int]()
    for cursor, _, _, effect in cues:
        seen[cursor], start = seen.get(cursor, 0) + 1, effect.start
        parts.append(
            tag(
                "g",
                effect.removes,
                tag("g", effect.picture, class_=f"action {effect.tone}") if effect.picture else "",
                id=f"{prefix}cue-{cursor}-{seen[cursor]}",
                data_cue=effect.kind,
                data_cursor=cursor,
                data_reveals=effect.reveals,
                data_from=points([centre(start[0])]) if start else None,
                data_facing=rotation(start[1]) if start else None,
                data_keep="class",
            )
        )
    return layer(parts, class_="cues", aria_hidden="true")
