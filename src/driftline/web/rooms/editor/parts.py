"""A scenario's parts and their keys, read from its structs. A new key, or a new list of structs, needs nothing here."""

from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, Literal, NamedTuple, TypeVar, cast, get_args, get_type_hints

from msgspec import NODEFAULT, Struct, defstruct, inspect

from driftline.core.errors import fold
from driftline.core.forms import Field, form_of
from driftline.core.words import capitalised, phrase
from driftline.intercept.rules.goals import KEYS
from driftline.intercept.rules.layout import BODY_KEYS
from driftline.intercept.rules.scenario import (
    Aim,
    BodyEntry,
    Condition,
    Goal,
    Lesson,
    Scenario,
    Script,
    ShipEntry,
    SideEntry,
    Trigger,
    ZoneEntry,
)
from driftline.intercept.rules.terms import LOCATIONS
from driftline.web.rooms.editor.labels import FIELDS, KINDS, NAMES, NOUNS, RIVALS, Named
from driftline.web.rooms.editor.manuscript import Manuscript, Path

T = TypeVar("T")

# A `table` is a few values by fixed words. `toml` is whatever else there is, which is typed as a file has it.
Shape = Literal["plain", "pair", "place", "places", "areas", "toml", "struct", "table", "rows", "named"]

# Each of these is a line of the outline, and has a panel of its own. Other parts are shown in their owner's.
_LISTED = (Scenario, BodyEntry, ZoneEntry, SideEntry, ShipEntry, Goal, Trigger, Lesson)
_SCRIPT_KEYS = {"waypoints": ("waypoints",), "loop": ("waypoints",), "speed": ("waypoints",), "body": ("orbit",)}


class Member(NamedTuple):
    """`struct` is that of the part or parts that it holds."""

    field: Field
    shape: Shape
    default: object
    struct: type | None
    most: int
    names: Named | None


class Part(NamedTuple):
    path: Path
    struct: type

    def is_a(self, *structs: type) -> bool:
        return issubclass(self.struct, structs)

    @property
    def listed(self) -> bool:
        return self.is_a(*_LISTED)

    @property
    def members(self) -> dict[str, Member]:
        return members_of(self.struct)

    @property
    def rivals(self) -> tuple[str, ...]:
        return next((RIVALS[it] for it in self.struct.__mro__ if it in RIVALS), ())

    def at(self, *steps: str | int) -> Path:
        return (*self.path, *steps)


ROOT = Part((), Scenario)


def noun_of(struct: type) -> str:
    return NOUNS.get(struct, struct.__name__.lower())


def kind_words(kind: str) -> str:
    return KINDS.get(kind) or phrase(kind)


def _inherited(table: Mapping[type, Mapping[str, T]], struct: type) -> dict[str, T]:
    """Its own come first."""
    found: dict[str, T] = {}
    for ancestor in struct.__mro__:
        found |= {key: value for key, value in table.get(ancestor, {}).items() if key not in found}
    return found


@cache
def members_of(struct: type) -> dict[str, Member]:
    declared = {one.name: one for one in cast(inspect.StructType, inspect.type_info(struct)).fields}
    declared.pop("origins", None)
    unlabelled = {key: Field(capitalised(key.replace("_", " "))) for key in declared}
    labelled = {key: field for key, field in _inherited(FIELDS, struct).items() if key in declared}
    names, members = _inherited(NAMES, struct), {}
    for key, field in form_of(struct, labelled | {k: f for k, f in unlabelled.items() if k not in labelled}).items():
        kind = _bare(declared[key].type)
        shape, inner = _shape(kind)
        if shape == "table":
            inner = _table_struct(get_args(get_type_hints(struct)[key]))
        if key == "kind":
            field = field._replace(choices=tuple((word, kind_words(word)) for word, _ in field.choices))
        default = None if declared[key].default is NODEFAULT else declared[key].default
        members[key] = Member(field, shape, default, inner, getattr(kind, "max_length", None) or 100, names.get(key))
    return members


def _bare(kind: inspect.Type) -> inspect.Type:
    """Without None."""
    if isinstance(kind, inspect.UnionType):
        kinds = tuple(one for one in kind.types if not isinstance(one, inspect.NoneType))
        return kinds[0] if len(kinds) == 1 else inspect.UnionType(kinds)
    return kind


def _shape(kind: inspect.Type) -> tuple[Shape, type | None]:
    match kind:
        case inspect.StructType():
            return "struct", kind.cls
        case inspect.DictType(value_type=inspect.StructType() as value):
            return "named", value.cls
        case inspect.DictType():
            return "table", None
        case inspect.CollectionType(item_type=inspect.StructType() as item):
            return "rows", item.cls
        case inspect.CollectionType(item_type=inspect.TupleType(item_types=(corner, _))) if _is_place(corner):
            return "areas", None
        case inspect.CollectionType():
            return "places" if _is_place(kind.item_type) else "plain" if _is_plain(kind.item_type) else "toml", None
        case inspect.TupleType(item_types=(inspect.IntType(), inspect.IntType())):
            return "pair", None
        case _:
            return "place" if _is_place(kind) else "plain" if _is_plain(kind) else "toml", None


def _is_place(kind: inspect.Type) -> bool:
    return isinstance(kind, inspect.UnionType) and set(map(type, kind.types)) == {inspect.TupleType, inspect.StrType}


def _is_plain(kind: inspect.Type) -> bool:
    return isinstance(
        kind, inspect.LiteralType | inspect.IntType | inspect.FloatType | inspect.BoolType | inspect.StrType
    )


def _table_struct(types: tuple[Any, ...]) -> type[Struct]:
    """The only table whose keys are not fixed words is a ship's damage."""
    key, value = types
    return defstruct("Table", [(word, value | None, None) for word in get_args(key) or LOCATIONS])


def parts_under(script: Manuscript, part: Part, key: str) -> list[Part]:
    member = part.members[key]
    if member.struct is None:
        return []
    paths = script.items(part.at(key)) if member.shape in ("rows", "named") else [part.at(key)]
    return [Part(path, member.struct) for path in paths[: member.most + 1] if isinstance(script.get(path), dict)]


def every_part(script: Manuscript, part: Part = ROOT) -> Iterator[Part]:
    yield part
    for key in part.members:
        for inner in parts_under(script, part, key):
            yield from every_part(script, inner)


def every(script: Manuscript, *structs: type) -> list[Part]:
    return [part for part in every_part(script) if part.is_a(*structs)]


def parts_along(path: Path) -> Iterator[Part]:
    """The parts that a path runs through, whether or not they exist yet, from the scenario inwards."""
    part = ROOT
    while True:
        yield part
        rest = path[len(part.path) :]
        member = part.members.get(str(rest[0])) if rest else None
        if member is None or member.struct is None:
            return
        steps = rest[: 2 if member.shape in ("rows", "named") else 1]
        if member.shape in ("rows", "named") and not isinstance(steps[-1], int):
            return
        part = Part(part.at(*steps), member.struct)


def owner_of(script: Manuscript, path: Path) -> Part:
    """The listed part whose panel shows a path."""
    return [part for part in parts_along(path) if part.listed and isinstance(script.get(part.path), dict)][-1]


def kind_of(script: Manuscript, part: Part) -> str:
    return script.word(part.at("kind")) or ("steps" if part.is_a(Goal) else "")


def applies(script: Manuscript, part: Part, key: str) -> bool:
    """Whether the rules would read this key of the part, as it now is."""
    kind = kind_of(script, part)
    if part.is_a(Aim):
        reads = cast(dict[str, tuple[str, ...]], KEYS)
        if key == "within" and script.get(part.at("zone")) is not None:
            return False
        return key in reads.get(kind, ()) or not any(key in keys for keys in reads.values())
    if part.is_a(BodyEntry):
        placed = kind != "belt" and not (kind == "ring" and script.get(part.at("of")))
        return placed if key == "at" else kind in BODY_KEYS.get(key, (kind,)) and not (key == "air" and "giant" in kind)
    if part.is_a(Script):
        return kind in _SCRIPT_KEYS.get(key, (kind,))
    if part.is_a(ShipEntry) and key in ("at", "zones"):
        return key == ("zones" if script.get(part.at("zones")) else "at")
    if part.is_a(Trigger) and key == "wakes":
        return any(script.get((*side, "script")) for side in script.items(("sides",)))
    if part.is_a(Condition):
        return key == "by" and script.get(part.at("tracked")) is not None
    return True


def side_of(script: Manuscript, part: Part) -> int | None:
    """By its place among the sides."""
    if part.path[:1] == ("sides",):
        return cast(int, part.path[1])
    names = [fold(script.key(path)) for path in script.items(("sides",))]
    named = next((script.word(it.at("side")) for it in parts_along(part.path) if "side" in it.members), None)
    return names.index(named) if named in names else None
