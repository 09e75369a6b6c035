"""The outline of a scenario, and the panel of one of its parts."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from driftline.catalog.library import Library
from driftline.core.forms import Choices, Field, text_of
from driftline.core.words import capitalised
from driftline.draw.chart.knowledge import TONES
from driftline.intercept.rules.scenario import Aim, Condition, Goal, Script, ShipEntry, Trigger, ZoneEntry
from driftline.web.rooms.editor.controls import control_of, kind_choices
from driftline.web.rooms.editor.edits import OWN_NAME, why_not_called
from driftline.web.rooms.editor.faults import Fault
from driftline.web.rooms.editor.labels import NOUNS
from driftline.web.rooms.editor.manuscript import Manuscript, Path, address_of
from driftline.web.rooms.editor.names import design_words, title_of
from driftline.web.rooms.editor.parts import (
    Part,
    applies,
    kind_of,
    members_of,
    noun_of,
    parts_under,
    side_of,
)


class Adder(NamedTuple):
    """A button, or with `kinds` a menu. A kind is the key to add, if `keys`."""

    address: str
    words: str
    kinds: Choices = ()
    keys: bool = False


class PartLine(NamedTuple):
    """A listed part. `alarm` is the tone of its worst problem."""

    address: str
    title: str
    note: str
    icon: str
    tone: str
    alarm: str


class KeyGroup(NamedTuple):
    """What one key holds: `lines` to choose, or `sections` to fill in."""

    address: str
    label: str
    lines: list[PartLine]
    sections: list["Section"]
    adder: Adder | None
    faults: list[Fault]
    numbered: bool
    folded: bool


class Section(NamedTuple):
    """`form` is by the name of each field in the draft."""

    address: str
    noun: str
    title: str
    form: dict[str, Field]
    adders: list[Adder]
    groups: list[KeyGroup]
    faults: list[Fault]
    removable: bool


def tone_of(script: Manuscript, part: Part) -> str:
    side = side_of(script, part)
    return "plain" if side is None else TONES[side % len(TONES)]


class Panels(NamedTuple):
    """`typed` is what is in the fields that are being typed in, by address."""

    script: Manuscript
    library: Library
    faults: Sequence[Fault]
    typed: Mapping[str, object]

    def line(self, part: Part) -> PartLine:
        script = self.script
        warnings = [fault.warning for fault in self.faults if fault.owner == part]
        note = design_words(script.line(part.at("card"))) if script.line(part.at("name")) else ""
        if part.is_a(Trigger):
            note = ", ".join(self._conditions(Part(part.at("when"), Condition)))
        hull = "station" if script.get(part.at("keeps")) else "ship"
        icon = hull if part.is_a(ShipEntry) else "goal" if part.is_a(Goal) else noun_of(part.struct)
        return PartLine(
            address_of(part.path),
            title_of(script, part),
            note,
            kind_of(script, part).rpartition("-")[2] if icon == "place" else icon,
            tone_of(script, part),
            "" if not warnings else "warn" if all(warnings) else "danger",
        )

    def _conditions(self, when: Part) -> Iterator[str]:
        for key in when.members:
            if (value := self.script.get(when.at(key))) is not None:
                yield f"{key} {text_of(value)}" if key in ("turn", "by", "after") else f"{text_of(value)} {key}"

    def group(self, part: Part, key: str) -> KeyGroup:
        member, inner = part.members[key], parts_under(self.script, part, key)
        fixed = member.shape == "table" or (member.field.required and member.shape == "struct")
        if member.struct and fixed:
            inner = [Part(part.at(key), member.struct)]
        return KeyGroup(
            address_of(part.at(key)),
            member.field.label,
            [self.line(it) for it in inner if it.listed],
            [self.section(it, fixed=fixed) for it in inner if not it.listed],
            self._adder(part, key, len(inner)),
            self._at(part.at(key)) if member.shape in ("rows", "named") else [],
            key == "steps",
            member.shape == "table",
        )

    def _adder(self, part: Part, key: str, held: int) -> Adder | None:
        member, address = part.members[key], address_of(part.at(key))
        if member.struct is None or held >= (member.most if member.shape in ("rows", "named") else 1):
            return None
        if member.shape == "named" and member.struct not in NOUNS:
            return None
        kinds: Choices = ()
        if member.struct is Trigger:
            kinds = tuple((name, it.field.label) for name, it in members_of(Condition).items() if name != "by")
        elif "kind" in members_of(member.struct):
            kinds = kind_choices(members_of(member.struct)["kind"], step=member.struct is Aim)
        if key == "steps" and kind_of(self.script, part) not in (*dict(kinds), "steps"):
            return None
        return Adder(address, "Then…" if key == "steps" else capitalised(noun_of(member.struct)), kinds)

    def section(self, part: Part, *, fixed: bool = False) -> Section:
        script, stepped = self.script, kind_of(self.script, part) == "steps"
        given = {key for key in part.members if script.get(part.at(key)) is not None}
        typed = {key for key in part.members if address_of(part.at(key)) in self.typed}
        faulty = {key for key in part.members if self._at(part.at(key))}
        shown = [key for key in part.members if key in given | typed | faulty or applies(script, part, key)]
        form = dict(self._own_name(part))
        for key in shown:
            if part.members[key].struct is None and not (key == "kind" and stepped):
                field = control_of(script, self.library, part, key)
                causes = " ".join(fault.cause for fault in self._at(part.at(key)))
                value = text_of(self.typed.get(address_of(part.at(key)), field.value))
                field = field._replace(
                    value=value, rare=field.rare and not stepped, problem=capitalised(field.problem) or causes
                )
                form[f"typed.{address_of(part.at(key))}"] = field._replace(hidden=field.hidden and not field.problem)
        holders = [key for key, member in part.members.items() if member.struct and (key in shown or key == "steps")]
        return Section(
            address_of(part.path),
            noun_of(part.struct),
            title_of(script, part),
            form,
            list(self._adders(part, given)),
            [self.group(part, key) for key in holders],
            self._at(part.path),
            bool(part.path) and not fixed,
        )

    def _own_name(self, part: Part) -> Iterator[tuple[str, Field]]:
        if part.is_a(ZoneEntry):
            address = address_of(part.at(OWN_NAME))
            name = text_of(self.typed.get(address, self.script.key(part.path)))
            problem = capitalised(why_not_called(self.script, part.path, name.strip()) or "")
            yield f"typed.{address}", Field("Name", value=name, longest=80, wide=True, drafted=True, problem=problem)

    def _adders(self, part: Part, given: set[str]) -> Iterator[Adder]:
        def adder(key: str, words: str) -> Adder:
            return Adder(address_of(part.at(key)), words)

        if part.is_a(ShipEntry):
            yield adder("zones", "Another zone" if "zones" in given else "Start zone")
            yield from [] if "at" in given else [adder("at", "Fixed square")]
        elif part.is_a(Condition):
            kinds = tuple((key, it.field.label) for key, it in part.members.items() if key not in {*given, "by"})
            yield Adder(address_of(part.path), "And…" if given else "Condition", kinds, keys=True)
        elif part.is_a(Script) and applies(self.script, part, "waypoints"):
            yield adder("waypoints", "Waypoint")
        elif kind_of(self.script, part) == "belt":
            yield adder("zones", "Area")

    def _at(self, path: Path) -> list[Fault]:
        return [fault for fault in self.faults if fault.path == path]
