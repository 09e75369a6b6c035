"""What a scenario's parts are called, and the keys in which one part names another."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import assert_never

from driftline.core.errors import fold, unused
from driftline.core.forms import Choices
from driftline.core.words import capitalised, phrase
from driftline.intercept.rules.deeds import may_name_ship
from driftline.intercept.rules.scenario import (
    Aim,
    Arrival,
    BodyEntry,
    Goal,
    Lesson,
    Scenario,
    ShipEntry,
    SideEntry,
    Trigger,
    ZoneEntry,
)
from driftline.web.rooms.editor.labels import Named
from driftline.web.rooms.editor.manuscript import Manuscript, Path, address_of
from driftline.web.rooms.editor.parts import (
    ROOT,
    Part,
    every,
    every_part,
    kind_of,
    kind_words,
    noun_of,
    parts_under,
    side_of,
)

# A choice of a part that has no name yet is this and its address.
UNNAMED = "@/"


def ship_id(script: Manuscript, ship: Part) -> str:
    return "" if ship.is_a(Arrival) else f"{script.key(ship.path[:2])}{int(ship.path[-1]) + 1}"


def design_words(card: str) -> str:
    return phrase(card.removesuffix(".toml"))


def title_of(script: Manuscript, part: Part) -> str:
    name, title = script.line(part.at("name")), script.line(part.at("title"))
    if part.is_a(Scenario):
        return title or "Untitled scenario"
    if part.is_a(SideEntry):
        return title or f"Side {script.key(part.path)}"
    if part.is_a(ZoneEntry):
        return script.key(part.path)
    if part.is_a(ShipEntry):
        return name or f"{design_words(script.line(part.at('card')))} {ship_id(script, part)}".strip()
    if part.is_a(BodyEntry):
        return name or kind_words(kind_of(script, part)) or "Place"
    if part.is_a(Aim):
        return name or _task(script, part)
    if part.is_a(Lesson) and title:
        return title
    if isinstance(number := part.path[-1], int):
        listed = isinstance(script.get(part.path[:-1]), list)
        return name or (f"{capitalised(noun_of(part.struct))} {number + 1}" if listed else script.key(part.path))
    return capitalised(noun_of(part.struct))


def _task(script: Manuscript, aim: Part) -> str:
    if aim.is_a(Goal) and (steps := parts_under(script, aim, "steps")):
        return " → ".join(title_of(script, step) for step in steps)
    kind = kind_of(script, aim)
    place, ship = script.line(aim.at("zone")) or script.line(aim.at("body")), script.line(aim.at("ship"))
    if place and kind in ("land", "reach", "hold"):
        return f"{'Land on' if kind == 'land' else capitalised(kind)} {place}"
    return kind_words(kind).replace("a ship", ship or "a ship")


def _structs(named: Named) -> tuple[type, ...]:
    match named:
        case "side":
            return (SideEntry,)
        case "ship":
            return (ShipEntry,)
        case "body":
            return (BodyEntry,)
        case "zone":
            return (ZoneEntry,)
        case "place":
            return BodyEntry, ZoneEntry
        case "step":
            return (Aim,)
        case "trigger":
            return (Trigger,)
        case "card":
            return ()
        case _:
            assert_never(named)


def _handles(script: Manuscript, part: Part) -> tuple[str, str]:
    """Its name and its id, either of which may be empty."""
    if part.is_a(SideEntry, ZoneEntry):
        return script.key(part.path), ""
    return script.line(part.at("name")), ship_id(script, part) if part.is_a(ShipEntry) else ""


def handle_of(script: Manuscript, part: Part) -> str:
    """What another part calls it. One that has no name is given one."""
    if handle := next(filter(None, _handles(script, part)), ""):
        return handle
    name = unused_name(script, title_of(script, part)[:70])
    script.put(part.at("name"), name)
    return name


def unused_name(script: Manuscript, *wanted: str) -> str:
    return unused((handle for part in every_part(script) for handle in _handles(script, part)), wanted[0], *wanted)


def _may_name(script: Manuscript, asker: Part, part: Part) -> bool:
    if not (asker.is_a(Aim) and part.is_a(ShipEntry)) or (side := side_of(script, asker)) is None:
        return True
    return may_name_ship(kind_of(script, asker), own=side == side_of(script, part))


def choices_named(script: Manuscript, named: Named, chosen: str = "", asker: Part = ROOT) -> Choices:
    """A ship goes by whichever of its name and its id is `chosen` already."""
    choices = []
    for part in every(script, *_structs(named)):
        handles = list(filter(None, _handles(script, part))) or [UNNAMED + address_of(part.path)]
        if not _may_name(script, asker, part) and fold(chosen) not in map(fold, handles):
            continue
        choices.append((next((it for it in handles if fold(it) == fold(chosen)), handles[0]), title_of(script, part)))
    return tuple(choices)


def _mentions(script: Manuscript) -> Iterator[tuple[Path, Named]]:
    for part in every_part(script):
        for key, member in part.members.items():
            if member.names:
                paths = script.items(part.at(key)) or [part.at(key)]
                yield from ((path, member.names) for path in paths if script.line(path))


def _bearers(script: Manuscript) -> list[tuple[object, Part, tuple[str, str]]]:
    return [(script.get(part.path), part, _handles(script, part)) for part in every_part(script)]


@contextmanager
def following_names(script: Manuscript) -> Iterator[None]:
    """Whatever names a part goes on naming it, though the edit renames it or changes its id."""
    before = _bearers(script)
    yield
    after = {id(table): handles for table, _, handles in _bearers(script)}
    for path, named in list(_mentions(script)):
        meant = (
            (id(table), which)
            for table, part, handles in before
            for which, handle in enumerate(handles)
            if part.is_a(*_structs(named)) and fold(handle) == script.word(path)
        )
        if (found := next(meant, None)) is None:
            continue
        table, which = found
        if table in after:
            if (handle := after[table][which] or after[table][1]) and fold(handle) != script.word(path):
                script.put(path, handle)
        elif which:
            # Its id may have passed to the next ship.
            script.put(path, f"{script.line(path)}, removed")
