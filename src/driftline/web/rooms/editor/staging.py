"""A half-made scenario on the chart. Whatever has a square is drawn, even where the rules refuse it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, cast

from markupsafe import Markup

from driftline.core.documents import convert
from driftline.core.errors import DriftlineError, fold
from driftline.draw.chart.counters import Counter, drift_mark, set_out
from driftline.draw.chart.geometry import around, caption, layer, line, outlined, rect, whole, within
from driftline.draw.chart.grips import alarm, arrow, halo, hold, knob, stub
from driftline.draw.chart.knowledge import chart
from driftline.intercept.rules.checking import workable_space
from driftline.intercept.rules.deployment import facing_inward
from driftline.intercept.rules.grid import FACINGS, ZERO, Facing, Square, pair_text, plus
from driftline.intercept.rules.problems import Problems
from driftline.intercept.rules.scenario import Aim, Arrival, BodyEntry, Scenario, Script, Setup, ShipEntry, ZoneEntry
from driftline.intercept.rules.sensors import Bounds
from driftline.intercept.rules.ship import Course
from driftline.intercept.rules.space import Space
from driftline.intercept.rules.tables import Rules
from driftline.web.rooms.editor.faults import Fault
from driftline.web.rooms.editor.manuscript import Manuscript, Path, address_of
from driftline.web.rooms.editor.names import title_of
from driftline.web.rooms.editor.panels import tone_of
from driftline.web.rooms.editor.parts import ROOT, Part, applies, every, every_part, kind_of, owner_of, parts_under


def _space(script: Manuscript, rules: Rules) -> Space:
    """The map of as much as can be read."""
    bodies = []
    for part in parts_under(script, ROOT, "bodies"):
        with suppress(DriftlineError):
            bodies.append(convert(script.get(part.path), BodyEntry, ""))
    sun = script.get(("sun",))
    scenario = Scenario(
        name=script.file,
        turns=1,
        sheet=script.sheet,
        scale="large" if script.word(("scale",)) == "large" else "normal",
        sun=sun if isinstance(sun, int) else cast(int, ROOT.members["sun"].default),
        bodies=tuple(bodies),
        sides={},
    )
    return workable_space(Setup(rules=rules, scenario=scenario, cards={}), Problems())


def staged(script: Manuscript, rules: Rules, chosen: Part | None, faults: Sequence[Fault]) -> Markup:
    stage = _Stage(script, _space(script, rules), chosen)
    for part in every_part(script):
        stage.set(part)
    alarms = {fault.owner: fault for fault in reversed(faults) if fault.owner in stage.spots}
    marks = [
        alarm(stage.spots[part], it.cause, class_="warn" if it.warning else "danger", data_part=address_of(part.path))
        for part, it in alarms.items()
    ]
    layers = (
        layer(stage.areas, class_="areas"),
        layer(stage.clues, class_="clues"),
        layer([], id="graves", data_client=""),
        layer(set_out(stage.counters), class_="pieces"),
        layer(stage.holds),
        layer([*stage.knobs, *marks]),
        layer([rect(Bounds(0, 0, 0, 0))], id="cursor", data_keep="class transform"),
    )
    return chart(stage.space, "The scenario's chart", whole(script.sheet), *layers, id="stage-chart")


class _Stage:
    """The layers, from the lowest. `spots` has the square of each listed part that has one."""

    def __init__(self, script: Manuscript, space: Space, chosen: Part | None) -> None:
        self.script, self.space, self.chosen = script, space, chosen
        self.areas: list[Markup] = []
        self.clues: list[Markup] = []
        self.counters: list[Counter] = []
        self.holds: list[Markup] = []
        self.knobs: list[Markup] = []
        self.spots: dict[Part, Square] = {}

    def set(self, part: Part) -> None:
        if part.is_a(BodyEntry):
            self._body(part)
        elif part.is_a(ShipEntry):
            self._ship(part)
        elif part.is_a(ZoneEntry, Aim):
            self._zone(part)
        elif part.is_a(Script):
            self._route(part)

    def _square(self, path: Path) -> Square | None:
        """One that is off the sheet is shown just beyond the edge, where it can be dragged back."""
        if (square := self.script.square(path)) is None:
            return None
        west, south, east, north = whole(self.script.sheet)
        return max(west - 1, min(east + 1, square[0])), max(south - 1, min(north + 1, square[1]))

    def _named(self, path: Path, *structs: type) -> Square | None:
        for part in every(self.script, *structs) if (name := self.script.word(path)) else ():
            if fold(title_of(self.script, part)) == name:
                return self._square(part.at("at")) or ZERO
        return None

    def _is_chosen(self, part: Part) -> bool:
        return owner_of(self.script, part.path) == self.chosen

    def _grip(self, part: Part, grip: str, path: Path, at: Square, origin: Square = ZERO) -> dict[str, Any]:
        owner = owner_of(self.script, part.path)
        self.spots.setdefault(owner, at)
        return {
            "class_": tone_of(self.script, part),
            "data_part": address_of(owner.path),
            "data_grip": grip,
            "data_path": address_of(path),
            "data_at": pair_text(at),
            "data_origin": pair_text(origin),
        }

    def _hold(self, part: Part, at: Square, grip: dict[str, Any], radius: float = 0) -> None:
        chosen = self._is_chosen(part)
        self.holds.append(hold(at, radius, data_main="" if chosen else None, **grip))
        if chosen:
            self.clues.append(halo(at, radius))

    def _body(self, part: Part) -> None:
        script, at = self.script, self._square(part.at("at")) or ZERO
        if kind_of(script, part) == "belt":
            self._areas(part, "belt-area")
            return
        if kind_of(script, part) == "ring":
            at = self._named(part.at("of"), BodyEntry) or at
            radii = [min(radius, max(script.sheet)) for radius in script.pair(part.at("radii")) or ()]
            for end, radius in enumerate(radii):
                edge = plus(at, (radius if end else -radius, 0))
                grip = self._grip(part, "radius", part.at("radii", end), edge, at)
                self.knobs.append(knob(edge, **grip) if self._is_chosen(part) else hold(edge, **grip))
            if not applies(script, part, "at"):
                return
        body = next((it for it in self.space.bodies if it.at == at and it.kind == kind_of(script, part)), None)
        if body is None and kind_of(script, part) != "ring":
            self.clues += [halo(at, 0.3), caption(at, title_of(script, part), "name below")]
        self._hold(
            part, at, self._grip(part, "square", part.at("at"), at), body.solid + 0.7 if body and body.solid > 0 else 0
        )
        # The chart shows a rock's course already.
        if applies(script, part, "vector") and self._is_chosen(part):
            self._vector(part, at, "e")

    def _areas(self, part: Part, kind: str) -> list[tuple[Path, Square]]:
        """Gives each one's path and middle. Only the chosen part's can be dragged, so that the chart still pans."""
        found, chosen = [], self._is_chosen(part)
        for path in self.script.items(part.at("zones")):
            corners = {end: square for end in self.script.items(path) if (square := self._square(end))}
            if len(corners) != 2:
                continue
            area = around(corners.values())
            middle = (area.west + area.east) // 2, (area.south + area.north) // 2
            grip = self._grip(part, "area", path, middle, middle)
            grip |= {"class_": f"{kind} {grip['class_']}{' chosen' * chosen}", "data_grip": "area" if chosen else None}
            self.areas.insert(len(self.areas) if chosen else 0, rect(area, **grip))
            self.knobs += [knob(at, **self._grip(part, "square", end, at)) for end, at in corners.items() if chosen]
            found.append((path, middle))
        return found

    def _ship(self, part: Part) -> None:
        script, tone = self.script, tone_of(self.script, part)
        areas = self._areas(part, "start-area")
        if at := self._square(part.at("at")):
            grip = self._grip(part, "square", part.at("at"), at)
        elif areas:
            path, at = areas[0]
            grip = self._grip(part, "area", path, at, at)
        else:
            return
        facing = next((it for it in FACINGS if it == script.word(part.at("facing"))), None) or facing_inward(at)
        course = Course(at=at, vector=self._vector(part, at, facing), facing=facing)
        kind = tone + (" ghost" if part.is_a(Arrival) else " dark" if script.get(part.at("power")) is False else "")
        name = title_of(script, part) + ", later" * part.is_a(Arrival)
        shape, station = "ours" if tone == "ours" else "theirs", bool(script.get(part.at("keeps")))
        self.counters.append(Counter(None, course, shape, name, kind, station=station))
        self._hold(part, at, grip)
        if self._is_chosen(part) and not station:
            self.clues.append(drift_mark(self.space, course, tone))

    def _vector(self, part: Part, at: Square, facing: Facing) -> Square:
        vector = self.script.pair(part.at("vector")) or ZERO
        vector = ZERO if max(map(abs, vector)) > max(self.script.sheet) else vector
        tip = plus(at, vector)
        grip = self._grip(part, "vector", part.at("vector"), tip, at)
        if vector != ZERO:
            self.clues.append(layer([arrow(at, tip)], class_=grip["class_"]))
        if self._is_chosen(part):
            self.knobs.append(stub(at, facing, **grip) if vector == ZERO else hold(tip, **grip))
        return vector

    def _zone(self, part: Part) -> None:
        script, chosen = self.script, self._is_chosen(part)
        own = self._square(part.at("at"))
        at = own or self._named(part.at("body"), BodyEntry) or self._named(part.at("zone"), ZoneEntry)
        if at is None or not (own or chosen):
            return
        tone = "warn" if part.is_a(ZoneEntry) else tone_of(script, part)
        if part.path[-2:-1] == ("steps",) and chosen:
            self.clues.append(layer([knob(plus(at, (-1, 1)), str(int(part.path[-1]) + 1))], class_=tone))
        if own:
            grip = self._grip(part, "square", part.at("at"), at) | {"class_": tone}
            self.holds.append(knob(at, data_main="" if chosen else None, **grip))
        radius = (
            script.get(part.at("within"))
            if script.get(part.at("within")) is not None
            else part.members["within"].default
        )
        if not (applies(script, part, "within") and isinstance(radius, int) and 0 <= radius <= max(script.sheet)):
            return
        name = caption((at[0], at[1] + radius + 0.5), title_of(script, part), "goal-name above")
        self.clues.append(
            layer([outlined(within(at, radius, script.sheet), "goal-zone"), name], class_="chosen" if chosen else None)
        )
        if chosen:
            edge = plus(at, (max(radius, 1), 0))
            self.knobs.append(knob(edge, **self._grip(part, "radius", part.at("within"), edge, at) | {"class_": tone}))

    def _route(self, part: Part) -> None:
        route: list[Square] = []
        for number, path in enumerate(self.script.items(part.at("waypoints")), 1):
            if at := self._square(path):
                self.knobs.append(knob(at, str(number), **self._grip(part, "square", path, at)))
            route += filter(None, [at or self._named(path, BodyEntry, ZoneEntry)])
        route += route[:1] if self.script.get(part.at("loop")) is True else []
        self.clues.append(layer([line(route, "route")] if route else [], class_=tone_of(self.script, part)))
